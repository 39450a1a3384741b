"""Pictures of a tuning run: its trace, and size against effort."""

from __future__ import annotations

import importlib.util
from collections.abc import Callable
from io import BytesIO

from milpkit import MilpkitError, Tuned

AXES = {"seconds": "Solve time (CPU seconds)", "nodes": "Nodes", "work": "Solver work"}


def plotter() -> Callable[[Tuned], dict[str, bytes]]:
    if importlib.util.find_spec("matplotlib") is None:
        raise MilpkitError("Plots need matplotlib: pip install 'milpkit[plot]'.")
    return lambda tuned: {"trace.png": _plot(tuned, by_size=False), "sizes.png": _plot(tuned, by_size=True)}


def _plot(tuned: Tuned, by_size: bool) -> bytes:
    from matplotlib.figure import Figure

    trials = list(enumerate([*tuned.searched, *tuned.confirmed], 1))
    searched, fresh = trials[: len(tuned.searched)], trials[len(tuned.searched) :]
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for label, chosen, style in (
        ("solved", [(n, t) for n, t in searched if t.outcome == "solved"], {"color": "tab:blue"}),
        ("fresh seed", [(n, t) for n, t in fresh if t.outcome == "solved"], {"color": "tab:green"}),
        ("cut off", [(n, t) for n, t in trials if t.outcome == "limit"], {"color": "tab:red", "marker": "^"}),
        (
            "kept",
            [(n, t) for n, t in searched if t in tuned.kept],
            {"facecolors": "none", "edgecolors": "black", "s": 110},
        ),
    ):
        points = [(t.nonzeros if by_size else n, t.effort) for n, t in chosen]
        if points := [point for point in points if all(point)]:  # A log scale has no place for zero.
            axes.scatter(*zip(*points, strict=True), label=label, **style)
    if tuned.goal.target:
        axes.axhline(tuned.goal.target, color="grey", linestyle="--", label="target")
    axes.set(xlabel="Nonzeros" if by_size else "Trial", ylabel=AXES[tuned.goal.measure])
    if axes.collections:
        axes.set(xscale="log" if by_size else "linear", yscale="log")
        figure.legend(loc="outside upper center", ncols=5, frameon=False)
    picture = BytesIO()
    figure.savefig(picture, format="png", dpi=130)
    return picture.getvalue()

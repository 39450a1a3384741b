"""The checks of what a solver meets: feasibility, LP gap, presolve, effort and time."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from .check import Check, Figures, advised, span

EFFORT_FACTOR, TIME_FACTOR, PRESOLVE_POINTS = 2.5, 3.0, 0.15
INSTANT = 0.1
"""CPU seconds below which effort is noise."""
Range = tuple[float, float]


def solver_checks(figures: Figures) -> Iterator[Check]:
    if not figures["solver"]:
        for name in ("feasibility", "LP gap", "presolve", "effort"):
            yield Check(name, None, note="No solver was run; leave out --no-probe.")
        return
    real, made = (
        [f["solve"] for f in figures["files"][group] if "solve" in f] for group in ("targets", "generated")
    )

    def compared(
        name: str, bounds: Callable[[Figures], Range], band: Callable[[float], Range], form: str
    ) -> Check:
        return _compared(name, list(map(bounds, real)), list(map(bounds, made)), band, form)

    def spent(key: str) -> Callable[[Figures], Range]:
        return lambda r: _known(
            r[key], r[key] if r["status"] in ("optimal", "infeasible", "unbounded") else None
        )

    yield _feasibility(real, made)
    gap = compared(
        "LP gap",
        lambda r: _known(r["least_root_gap"], r["root_gap"]),
        lambda usual: (0.67 * usual - 0.02, 1.33 * usual + 0.02),
        ".1%",
    )
    yield advised(gap, "The solver meets another problem. Try another --library.")
    presolve = compared(
        "presolve",
        lambda r: _known(r["presolved"], r["presolved"]),
        lambda usual: (usual - PRESOLVE_POINTS, usual + PRESOLVE_POINTS),
        ".0%",
    )
    if all(result["presolved"] is None for result in real + made):
        presolve = Check("presolve", None, note="The solver does not report it.", needed=False)
    yield advised(presolve, "The models differ in what is redundant. Try another --library.")
    instant = all(np.median([spent("seconds")(r)[1] for r in group]) < INSTANT for group in (real, made))
    for name, key, factor, form in (
        ("effort", "work", EFFORT_FACTOR, ",.5g"),
        ("solve time", "seconds", TIME_FACTOR, ".2f"),
    ):
        if name == "effort" or figures["solved"]:
            check = compared(name, spent(key), partial(_within, factor), form)
            if instant and not check.passed:
                check = replace(check, passed=True, note=f"Both solve in under {INSTANT} s.")
            yield advised(check, "Generate with --solve-time same.")


def _within(factor: float, usual: float) -> Range:
    return usual / factor, usual * factor


def _known(low: float | None, high: float | None) -> Range:
    return low or 0.0, math.inf if high is None else high


def _compared(
    name: str, real: list[Range], made: list[Range], band: Callable[[float], Range], form: str
) -> Check:
    """The generated median must lie among the targets, or in the band about their median.

    A solve that was cut short gives only a range, and the check decides only if all of it agrees.
    """
    (lows, highs), (low, high) = np.transpose(real), np.median(made, axis=0).tolist()

    def allowed(values: np.ndarray) -> Range:
        middle = float(np.median(values))
        below, above = band(middle) if middle < math.inf else (middle, middle)
        return min(below, values.min()), max(above, values.max())

    passed = None
    if high < math.inf and allowed(highs)[0] <= low and high <= allowed(lows)[1]:
        passed = True
    elif high < allowed(lows)[0] or low > allowed(highs)[1]:
        passed = False
    middle = span(low, high, form)
    targets = span(lows.min(), highs.max(), form).replace("unknown", "not all known")
    if len(real) > 2 and lows.min() < highs.max() and np.median(highs) < math.inf:
        targets += f", median {span(np.median(lows), np.median(highs), form)}"
    return Check(name, passed, middle if middle == "unknown" else f"median {middle}", targets)


def _feasibility(real: list[Figures], made: list[Figures]) -> Check:
    def counts(results: list[Figures]) -> tuple[int, int, str]:
        faulty = sum(result["status"] in ("infeasible", "unbounded") for result in results)
        solved = sum(result["feasible"] for result in results)
        words = f"{solved} of {len(results)} have a solution"
        return faulty, solved, f"{words}; {faulty} infeasible or unbounded" if faulty else words

    faulty, solved, words = counts(made)
    passed = False if faulty else True if solved == len(made) else None
    return advised(Check("feasibility", passed, words, counts(real)[2]), "See the list of files.")

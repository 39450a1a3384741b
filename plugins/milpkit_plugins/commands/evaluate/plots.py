"""The experiments' figures. They need the `plot` extra; the numbers do not."""

from __future__ import annotations

import logging
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from milpkit import atomic_write
from milpkit_plugins.commands.evaluate.study import Table


def matrices(path: Path, by_measure: Mapping[str, np.ndarray], labels: np.ndarray) -> None:
    if figure := _figure(path, 6 * len(by_measure), 5.5):
        names, firsts = np.unique(labels, return_index=True)
        for axes, (name, matrix) in zip(figure.subplots(1, len(by_measure)), by_measure.items(), strict=True):
            figure.colorbar(axes.imshow(matrix, cmap="coolwarm"), shrink=0.8)
            axes.set(title=name, xticks=[])
            axes.set_yticks(firsts, names, fontsize=6, parse_math=False)
        _save(figure, path)


def curves(path: Path, rows: Table, across: str, columns: Sequence[str]) -> None:
    if figure := _figure(path, 6, 4):
        axes = figure.subplots()
        for name in columns:
            x, y, spread = ([row[key] for row in rows] for key in (across, name, f"{name} std"))
            axes.errorbar(x, y, spread, marker="o", label=name)
        axes.set(xlabel=across, xscale="log", ylabel="likeness to the targets")
        axes.legend()
        _save(figure, path)


def _figure(path: Path, width: float, height: float) -> Any:
    if not find_spec("matplotlib"):
        logging.getLogger("milpkit").warning("%s is not drawn; that needs the `plot` extra.", path.name)
        return None
    from matplotlib.figure import Figure

    return Figure((width, height), layout="constrained")


def _save(figure: Any, path: Path) -> None:
    with atomic_write(path) as file:
        figure.savefig(file, format="png", dpi=130)

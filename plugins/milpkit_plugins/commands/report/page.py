"""Draws the figures as one HTML page with inline SVG, no script and no outside file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any

import jinja2
import numpy as np

from milpkit import Instance, Target

from .numbers import HUGE

LOG_SPAN = 50
CELLS = 120
PICTURES = 3


def render(figures: dict[str, Any], groups: Mapping[str, Sequence[Target]]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["basename"] = lambda name: PurePath(name).name
    return environment.get_template("page.html").render(
        **figures,
        pictures={
            name: [(t.name, *_sparsity(t.instance)) for t in group[:PICTURES]]
            for name, group in groups.items()
        },
        charts=[table | _chart(table) for table in figures["variation"]["tables"]],
        shares={key: _shares(figures["files"], key) for key in ("constraint_classes", "variable_types")},
    )


def _chart(table: Mapping[str, Any]) -> dict[str, Any]:
    """Each file's line in a box 100 wide and high. The scale is logarithmic if the values span much."""
    values = np.concatenate(table["targets"] + table["generated"])
    values = values[abs(values) < HUGE]
    low, high = (values.min(), values.max()) if len(values) else (0.0, 0.0)
    logarithmic = bool(0 < LOG_SPAN * low < high)
    scaled = np.log if logarithmic else np.asarray

    def points(line: list[float]) -> str:
        span = scaled(high) - scaled(low)
        heights = (scaled(np.clip(line, low, high)) - scaled(low)) / span if span else np.full(len(line), 0.5)
        heights = np.resize(heights, max(2, len(heights)))
        return " ".join(map("{:.1f},{:.1f}".format, np.linspace(0, 100, len(heights)), 100 - 100 * heights))

    lines = {group: list(map(points, table[group])) for group in ("generated", "targets")}
    return {"low": low, "high": high, "logarithmic": logarithmic, "lines": lines}


def _sparsity(instance: Instance) -> tuple[int, int, str]:
    """The width and height of a coarse grid over the matrix, and an SVG path along its occupied cells."""
    height, width = np.clip(instance.matrix.shape, 1, CELLS).tolist()
    rows, columns = (index.astype(np.int64) for index in instance.matrix.nonzero())
    grid = np.zeros((height, width + 2), np.int8)
    grid[
        rows * height // max(1, instance.size.constraints),
        1 + columns * width // max(1, instance.size.variables),
    ] = 1
    (y, starts), (_, ends) = (np.nonzero(np.diff(grid) == step) for step in (1, -1))
    return width, height, "".join(map("M{} {}.5H{}".format, starts, y, ends))


def _shares(files: Mapping[str, list[dict]], key: str) -> dict[str, dict[str, float]]:
    """For each class that occurs, its share in each group."""
    totals = {
        group: sum((Counter(facts[key]) for facts in members), Counter()) for group, members in files.items()
    }
    return {
        name: {group: counts[name] / max(1, counts.total()) for group, counts in totals.items()}
        for name, _ in sum(totals.values(), Counter()).most_common()
    }

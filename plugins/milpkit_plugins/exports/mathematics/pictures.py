"""The page's pictures, as the coordinates of SVG shapes: the matrix by family, and each table's values."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from milpkit_plugins.algebra import Algebra, Data, Keys, Table, flatten

WIDTH, HEIGHT, LEAST_HEIGHT, LEAST_WIDTH = 330, 200, 8, 8
"""In cells. Every family gets its least height or width, however small it is."""
POINTS, MOST_LINES = 120, 12


@dataclass(frozen=True)
class Strip:
    """The cells of one family of rows or variables, and how many members it has."""

    family: int
    start: int
    length: int
    size: int


@dataclass(frozen=True)
class MatrixPicture:
    rows: list[Strip]
    columns: list[Strip]
    paths: list[str]
    """For each strip of columns, the cells that hold a nonzero."""
    width: int
    height: int
    nonzeros: int


@dataclass(frozen=True)
class Plot:
    lines: list[str]
    """The points of each target, in a box 100 wide and high."""
    kind: str
    is_constant: bool


def matrix_of(model: Algebra, data: Data) -> MatrixPicture:
    """That of the first target, with the rows and the variables in the order of their families."""
    flat = flatten(model, data.file(0))
    row_cells, rows = _cells(flat.rows, flat.row_keys, HEIGHT, LEAST_HEIGHT)
    column_cells, columns = _cells(flat.columns, flat.column_keys, WIDTH, LEAST_WIDTH)
    height, width = (sum(strip.length for strip in strips) for strips in (rows, columns))
    entries = flat.instance.matrix.tocoo()
    # A member may span several cells, so each nonzero adds a rectangle: its corners, summed up.
    corners = np.zeros((height + 1, width + 1), int)
    for row_end, column_end in np.ndindex(2, 2):
        places = row_cells[row_end][entries.row], column_cells[column_end][entries.col]
        np.add.at(corners, places, (-1) ** (row_end + column_end))
    grid = corners.cumsum(axis=0).cumsum(axis=1) > 0
    paths = []
    for strip in columns:
        edges = np.diff(grid[:, strip.start : strip.start + strip.length].astype(int), prepend=0, append=0)
        (y, starts), (_, ends) = np.nonzero(edges == 1), np.nonzero(edges == -1)
        paths.append("".join(map("M{} {}.5h{}".format, strip.start + starts, y, ends - starts)))
    return MatrixPicture(rows, columns, paths, width, height, entries.nnz)


def _cells(places: np.ndarray, keys: Sequence[Keys], room: int, least: int) -> tuple[np.ndarray, list[Strip]]:
    """The first cell and the end of each row or variable. A family's room grows as the root of its size."""
    family = np.repeat(np.arange(len(keys)), list(map(len, keys)))[places]
    sizes = np.bincount(family, minlength=len(keys))
    lengths = np.where(
        sizes > 0, np.maximum(least, room * sizes**0.5 // max(1, (sizes**0.5).sum())), 0
    ).astype(int)
    starts = lengths.cumsum() - lengths
    rank = np.argsort(np.argsort(places)) - (sizes.cumsum() - sizes)[family]
    first, end = (starts[family] + (rank + step) * lengths[family] // sizes[family] for step in (0, 1))
    strips = [Strip(int(k), int(starts[k]), int(lengths[k]), int(sizes[k])) for k in np.flatnonzero(sizes)]
    return np.array([first, np.maximum(end, first + 1)]), strips


def plot_of(table: Table, data: Data) -> Plot:
    """A line for each target: along the table's set or, with several indices, through its sorted values."""
    entries = data.tables[table.name]
    files = [entries.values[entries.keys.columns[0] == file] for file in range(data.files)]
    is_constant = data.files > 1 and all(np.array_equal(files[0], values) for values in files)
    lines = [values[np.isfinite(values)] for values in files[: 1 if is_constant else MOST_LINES]]
    kind = "one number" if not table.indices else f"along {table.indices[0].set}"
    if len(table.indices) > 1:
        lines, kind = list(map(np.sort, lines)), "sorted"
    shown = np.concatenate(lines)
    points = []
    for values in filter(len, lines):
        values = values[np.linspace(0, len(values) - 1, np.clip(len(values), 2, POINTS)).round().astype(int)]
        heights = (values - shown.min()) / np.ptp(shown) if np.ptp(shown) else np.full(len(values), 0.5)
        points.append(
            " ".join(map("{:.1f},{:.1f}".format, np.linspace(0, 100, len(values)), 100 - 100 * heights))
        )
    return Plot(points, kind, is_constant)

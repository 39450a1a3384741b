"""Finds a feasible point block by block, since a solver's time grows faster than the number of blocks."""

from __future__ import annotations

import time

import numpy as np
from scipy import sparse

from milpkit import Instance, Solver, find_point
from milpkit_plugins.structure.hashing import components
from milpkit_plugins.structure.selection import COLUMN_FIELDS

NONZEROS_PER_SOLVE, FEWEST_SOLVES = 1000, 5


def point_by_blocks(instance: Instance, solver: Solver, seconds: float) -> np.ndarray | None:
    """None unless the rows fall into many blocks that share no variable, and each has a point in time."""
    matrix, deadline = instance.matrix, time.monotonic() + seconds
    entries, (variables, constraints, _) = matrix.tocoo(), instance.size
    blocks = components(entries.row, constraints + entries.col, constraints + variables)[:constraints]
    batches = (np.bincount(blocks, np.diff(matrix.indptr)).cumsum() // NONZEROS_PER_SOLVE)[blocks]
    order = np.argsort(batches, kind="stable")
    parts = np.split(order, np.flatnonzero(np.diff(batches[order])) + 1)
    if len(parts) < FEWEST_SOLVES:
        return None
    x = instance.snapped(np.zeros(variables))
    for rows in parts:
        lines, left = matrix[rows], deadline - time.monotonic()
        columns, places = np.unique(lines.indices, return_inverse=True)
        if not len(columns):
            continue
        # `keep_rows` and `keep_columns` pass over every column, which would make this loop quadratic.
        part = Instance(
            sparse.csr_array((lines.data, places, lines.indptr), (len(rows), len(columns))),
            instance.row_lower[rows],
            instance.row_upper[rows],
            **{name: getattr(instance, name)[columns] for name in COLUMN_FIELDS},
        )
        if left <= 0 or (found := find_point(part, solver, left).solution) is None:
            return None
        x[columns] = found
    return x

"""An instance as a bipartite graph, in one form however its rows and its objective were stated."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from milpkit import Instance

CONTINUOUS, BINARY, INTEGER = range(3)


@dataclass(frozen=True, eq=False)
class Side:
    """The rows or the variables, as *nodes*, with their nonzeros in the order of the nodes."""

    degree: np.ndarray
    node: np.ndarray
    neighbour: np.ndarray
    value: np.ndarray

    @classmethod
    def of(cls, matrix: sparse.csr_array | sparse.csc_array) -> Side:
        degree = np.diff(matrix.indptr)
        return cls(
            degree, np.repeat(np.arange(len(degree)), degree), matrix.indices.astype(np.intp), matrix.data
        )

    def reduced(self, operation: np.ufunc, entries: np.ndarray) -> np.ndarray:
        """One result for each node; 0 for a node with no nonzero."""
        result = np.zeros(len(self.degree), entries.dtype)
        operation.at(result, self.node, entries)
        return result


class Graph:
    """Minimise `cost`, where each row is at most its `rhs`, or `equal` to it.

    A row with two sides becomes two rows, and one with none is left out.
    """

    def __init__(self, instance: Instance) -> None:
        low, high = instance.row_lower, instance.row_upper
        has_low, has_high = np.isfinite(low) & (low != high), np.isfinite(high)
        matrix, self.origin = instance.matrix, np.arange(len(low))
        if (has_low == has_high).any():
            self.origin = np.concatenate([np.flatnonzero(has_high), np.flatnonzero(has_low)])
            matrix, has_low = matrix[self.origin], np.arange(len(self.origin)) >= has_high.sum()
            low, high = low[self.origin], high[self.origin]
        if has_low.any():
            values = matrix.data * np.repeat(1.0 - 2 * has_low, np.diff(matrix.indptr))
            matrix = sparse.csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)
        self.rows, self.columns = Side.of(matrix), Side.of(matrix.tocsc())
        self.rhs, self.equal = np.where(has_low, -low, high), low == high
        self.cost = instance.cost if instance.sense == "min" else -instance.cost
        self.lower, self.upper = instance.lower, instance.upper
        self.type = np.where(instance.binary, BINARY, INTEGER * instance.integral)
        self._names = instance.row_names, instance.column_names

    def row_name(self, row: int) -> str:
        return _name(self._names[0], int(self.origin[row]))

    def column_name(self, column: int) -> str:
        return _name(self._names[1], column)


def _name(names: Sequence[str] | None, place: int) -> str:
    return f"number {place + 1}" if names is None else names[place]

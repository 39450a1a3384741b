"""Sorts an instance's rows, variables and nonzeros into classes, by their kind and their neighbours'."""

from __future__ import annotations

import numpy as np

from milpkit import Instance

from .hashing import colour, components, set_colour


class Structure:
    """The bipartite graph, with a class for every node and edge.

    A class is a hash of what it means, so it is the same in every instance of a model, at any size.
    """

    def __init__(self, instance: Instance) -> None:
        matrix = instance.matrix
        self.rows, self.columns = matrix.shape
        self.length = np.diff(matrix.indptr)
        self.row, self.column = np.repeat(np.arange(self.rows), self.length), matrix.indices
        self.equality = instance.row_lower == instance.row_upper
        positive = matrix.data > 0
        kind = colour(instance.integral, instance.binary)
        self.term = colour(kind[self.column], positive)
        all_unit = self.per_row(abs(matrix.data) != 1) == 0
        sense = colour(np.isfinite(instance.row_lower), np.isfinite(instance.row_upper), self.equality)
        terms = set_colour(self.row, self.term, self.rows)
        self.row_class = colour(sense, all_unit, np.minimum(self.length, 3), terms)
        self.role = colour(self.row_class[self.row], positive)
        self.column_class = colour(kind, set_colour(self.column, self.role, self.columns))
        self.entry_class = colour(self.role, self.column_class[self.column])

    def per_row(self, entries: np.ndarray) -> np.ndarray:
        return np.bincount(self.row, entries, self.rows)

    def per_column(self, entries: np.ndarray) -> np.ndarray:
        return np.bincount(self.column, entries, self.columns)

    def blocks(self, joining: np.ndarray | slice = slice(None)) -> np.ndarray:
        """A label for each variable, shared by those that the chosen nonzeros connect."""
        links = self.column[joining], self.columns + self.row[joining]
        return components(*links, self.columns + self.rows)[: self.columns]

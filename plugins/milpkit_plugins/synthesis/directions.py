"""Keeps the two directions of a pair as alike as in the targets: a road is a major one both ways."""

from __future__ import annotations

import itertools

import numpy as np

from milpkit_plugins.algebra import Keys

from .table.ties import Anova
from .table_profile import TableProfile

LEAST_OF_PAIRS = 0.2
"""The share of the residuals' variance that the two directions must have in common."""


class Directions:
    def __init__(self, table: TableProfile, residuals: np.ndarray) -> None:
        pairs = itertools.combinations(enumerate(table.sets, 1), 2)
        self._columns = next(([one, other] for (one, a), (other, b) in pairs if a == b), None)
        self._reverses = self._reverses_among(table.keys)
        first = np.flatnonzero(self._reverses > np.arange(len(residuals)))
        both, pair = np.append(first, self._reverses[first]), np.tile(np.arange(len(first)), 2)
        self.are_tied = len(first) > 0 and Anova(residuals[both], pair).explains(LEAST_OF_PAIRS)

    def paired(self, donors: np.ndarray, keys: Keys) -> np.ndarray:
        """Donors such that the two directions of a pair take after those of one pair."""
        reverses = self._reverses_among(keys)
        wanted = self._reverses[donors[..., reverses]]
        return np.where((reverses > np.arange(len(keys))) & (wanted >= 0), wanted, donors)

    def _reverses_among(self, keys: Keys) -> np.ndarray:
        """For each key, the one with its two members of one set the other way round; or -1."""
        if self._columns is None:
            return np.full(len(keys), -1)
        columns, (one, other) = list(keys.columns), self._columns
        columns[one], columns[other] = columns[other], columns[one]
        return keys.find(columns)

"""Tuples of whole numbers, held by column, that can be looked up and joined."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

Columns = Sequence[np.ndarray]
NOWHERE = np.iinfo(np.int32).min
"""Stands in a key for a member that does not exist."""
MIXER = 0x5851F42D4C957F2D


class Keys:
    """The first column is the file, so that one object can hold the tuples of several."""

    def __init__(self, columns: Columns) -> None:
        self.columns = tuple(np.asarray(column, np.int64) for column in columns)
        self._projections: dict[tuple[int, ...], Keys] = {}
        self._groups: dict[tuple[int, ...], tuple[Keys, np.ndarray, np.ndarray]] = {}

    def __len__(self) -> int:
        return len(self.columns[0])

    def __reduce__(self) -> tuple[Any, ...]:
        return Keys, (self.columns,)

    def take(self, rows: np.ndarray) -> Keys:
        return Keys([column[rows] for column in self.columns])

    def find(self, columns: Columns) -> np.ndarray:
        """Where each tuple is, or -1. Of equal tuples, the first is found."""
        if not len(self):
            return np.full(len(columns[0]), -1)
        codes, inside = self._encode(columns)
        if self._is_dense:
            return self._places[codes if inside is None else np.where(inside, codes, -1)]
        ordered, order = self._sorted
        place = np.minimum(np.searchsorted(ordered, codes), len(self) - 1)
        found = ordered[place] == codes
        return np.where(found if inside is None else found & inside, order[place], -1)

    def distinct(self) -> tuple[np.ndarray, np.ndarray]:
        """The first row of each different tuple, in sorted order, and each row's place among those."""
        if not len(self):
            return np.empty(0, int), np.empty(0, int)
        if self._is_dense:
            taken = self._places >= 0
            return self._places[taken], (np.cumsum(taken) - 1)[self._codes]
        ordered, order = self._sorted
        new = np.append(True, ordered[1:] != ordered[:-1])
        inverse = np.empty(len(self), int)
        inverse[order] = np.cumsum(new) - 1
        return order[new], inverse

    def unique(self) -> Keys:
        """The different tuples, in sorted order."""
        return self.take(self.distinct()[0])

    def count_unique(self) -> int:
        return len(self.distinct()[0])

    def has_repeats(self) -> bool:
        return self.count_unique() < len(self)

    def followed_by(self, columns: Columns) -> Keys:
        return Keys([np.append(*pair) for pair in zip(self.columns, columns, strict=True)])

    def project(self, positions: tuple[int, ...]) -> Keys:
        """The different tuples of these columns."""
        if positions not in self._projections:
            self._projections[positions] = Keys([self.columns[position] for position in positions]).unique()
        return self._projections[positions]

    def matching(self, positions: tuple[int, ...], columns: Columns) -> tuple[np.ndarray, ...]:
        """The rows that have tuple `k` at these positions are `order[starts[k]:][:counts[k]]`."""
        if positions not in self._groups:
            part = Keys([self.columns[position] for position in positions])
            first, group = part.distinct()
            order = np.argsort(group.astype(np.min_scalar_type(len(first))), kind="stable")
            self._groups[positions] = part.take(first), np.bincount(group), order
        groups, sizes, order = self._groups[positions]
        group = groups.find(columns)
        return np.append(sizes.cumsum() - sizes, 0)[group], np.append(sizes, 0)[group], order

    @cached_property
    def _ranges(self) -> list[tuple[int, int]]:
        return [(low := int(column.min()), int(column.max()) - low + 1) for column in self.columns]

    @cached_property
    def _volume(self) -> int:
        return math.prod(span for _, span in self._ranges)

    @cached_property
    def _is_dense(self) -> bool:
        return self._volume <= 8 * len(self) + 4096

    @cached_property
    def _codes(self) -> np.ndarray:
        return self._encode(self.columns, checked=False)[0]

    @cached_property
    def _places(self) -> np.ndarray:
        places = np.full(self._volume + 1, -1, np.int32)
        places[self._codes[::-1]] = np.arange(len(self), dtype=np.int32)[::-1]
        return places

    @cached_property
    def _sorted(self) -> tuple[np.ndarray, np.ndarray]:
        order = np.argsort(self._codes, kind="stable")
        return self._codes[order], order

    def _encode(self, columns: Columns, checked: bool = True) -> tuple[np.ndarray, np.ndarray | None]:
        """One number for each tuple, and which are within our ranges; None if all are."""
        codes, inside = np.zeros(len(columns[0]), np.int64), None
        for column, (low, span) in zip(columns, self._ranges, strict=True):
            if checked and len(column) and (column.min() < low or column.max() >= low + span):
                within = (column >= low) & (column < low + span)
                inside = within if inside is None else inside & within
            if span > 1:
                # Too many columns for an exact code wrap round into a hash.
                codes *= span if self._volume < 2**62 else MIXER
                codes += column
                codes -= low
        return codes, inside


def spans(starts: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For the ranges of `counts[k]` numbers from `starts[k]`: each number's range, and the number."""
    owner = np.repeat(np.arange(len(counts)), counts)
    return owner, np.arange(len(owner)) + np.repeat(starts - counts.cumsum() + counts, counts)

"""Tells an instance's data from its structure, and draws new data."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from milpkit import Instance

from .structure import Structure, bag_colour, colour, components, group_sizes, numbered, varies

VECTORS = ("row_lower", "row_upper", "lower", "upper", "cost")
LONGEST_BIG_M_ROW = 6
MOST_DECIMALS = 9


class Data:
    """Every number of an instance, in one vector: the nonzeros, then each of VECTORS.

    Equal magnitudes that belong together, such as a demand and the big-Ms that repeat it, are one *datum*.
    Zeros, signs and unit coefficients are structure, and belong to none.
    """

    def __init__(self, instance: Instance) -> None:
        self.instance, self.structure = instance, Structure(instance)
        parts = [instance.matrix.data, *(getattr(instance, name) for name in VECTORS)]
        self.numbers, self.ends = np.concatenate(parts), np.cumsum([len(part) for part in parts])
        magnitude = abs(self.numbers)
        is_data = np.isfinite(magnitude) & (magnitude != 0)
        is_data[: self.ends[-2]] &= magnitude[: self.ends[-2]] != 1
        self.places = np.flatnonzero(is_data)
        classes = self._classes()[self.places]
        datum = numbered(self._ties(is_data, classes)[self.places])
        self.datum = np.full(len(magnitude), -1)
        self.datum[self.places] = datum
        # A datum is drawn like its last place: a side or a bound, rather than a coefficient that repeats it.
        _, from_end = np.unique(datum[::-1], return_index=True)
        self.value, self.kind = magnitude[self.places][::-1][from_end], classes[::-1][from_end]
        self.held = np.bincount(datum, self._computed()[self.places]) > 0

    def split(self, vector: np.ndarray) -> list[np.ndarray]:
        return np.split(vector, self.ends[:-1])

    def with_values(self, values: np.ndarray) -> Instance:
        numbers = self.numbers.copy()
        numbers[self.places] = np.copysign(values[self.datum[self.places]], numbers[self.places])
        entries, *vectors = self.split(numbers)
        old = self.instance.matrix
        matrix = sparse.csr_array((entries, old.indices, old.indptr), shape=old.shape)
        return replace(self.instance, matrix=matrix, **dict(zip(VECTORS, vectors, strict=True)))

    def draw(self, peers: Sequence[Data], variation: float, rng: np.random.Generator) -> np.ndarray:
        """New values from each class's distribution, here and in the peers."""
        values = np.concatenate([data.value for data in (self, *peers)])
        kinds = np.concatenate([data.kind for data in (self, *peers)])
        return np.where(self.held, self.value, jitter(values, kinds, variation, rng)[: len(self.value)])

    def _classes(self) -> np.ndarray:
        s = self.structure
        owners = (s.entry_class, s.row_class, s.row_class, s.column_class, s.column_class, s.column_class)
        return colour(np.concatenate([colour(o, part) for part, o in enumerate(owners)]), self.numbers > 0)

    def _ties(self, is_data: np.ndarray, classes: np.ndarray) -> np.ndarray:
        """A label for each number, shared by equal magnitudes that meet at a row, a variable or a class."""
        s, magnitude = self.structure, abs(self.numbers)
        entry, row_lower, row_upper, lower, upper, cost = self.split(np.arange(len(magnitude)))
        rows, columns = s.columns + np.arange(s.rows), np.arange(s.columns)
        meetings = [(entry, s.column), (entry, rows[s.row]), (row_lower, rows), (row_upper, rows)]
        meetings += [(place, columns) for place in (lower, upper, cost)]
        meetings += [(side[s.row], s.column) for side in (row_lower, row_upper)]
        # In `x <= M y`, M also meets the numbers of x.
        pair = self.instance.matrix.indptr[:-1][s.length == 2]
        meetings += [(pair, s.column[pair + 1]), (pair + 1, s.column[pair])]
        weights = bag_colour(s.column[is_data[entry]], magnitude[entry][is_data[entry]], s.columns)
        meetings += [(entry, colour(self._siblings(weights), 0)[s.column])]
        meetings += [(cost, colour(self._siblings(magnitude[cost]), 1))]
        constant = ~varies(classes, magnitude[self.places])
        meetings += [(self.places[constant], classes[constant])]
        places = np.concatenate([place[is_data[place]] for place, _ in meetings])
        keys = [colour(node[is_data[place]], magnitude[place[is_data[place]]]) for place, node in meetings]
        return components(
            places, len(magnitude) + numbered(np.concatenate(keys)), len(magnitude) + len(places)
        )

    def _siblings(self, numbers: np.ndarray) -> np.ndarray:
        """Joins the variables of rows that have the same numbers throughout, as one item has in every bin."""
        s = self.structure
        return s.blocks(~varies(s.row, numbers[s.column]))

    def _computed(self) -> np.ndarray:
        """The numbers that a modeller works out from others: counts of terms, and big-Ms of disjunctions."""
        s, instance = self.structure, self.instance
        entries, row_lower, row_upper, *_ = self.split(abs(self.numbers))
        binary = instance.binary[s.column]
        side = np.where(np.isfinite(row_upper), row_upper, row_lower)
        disjunction = ~s.equality & (side != 0) & (s.length <= LONGEST_BIG_M_ROW) & (s.per_row(~binary) > 0)
        big_m = disjunction[s.row] & binary & (entries > 1)
        # Beside one M for all rows, the side holds the data; beside the row's own M, it is part of that sum.
        own_m = s.per_row(big_m & varies(s.entry_class, entries)) > 0
        counts = s.per_row(entries != 1) <= 1
        counting_entry = counts[s.row] & (entries == s.length[s.row] - 1)
        sides = own_m | (counts & (side == s.length - 1))
        return np.concatenate([big_m | counting_entry, sides, sides, np.zeros(3 * s.columns, bool)])


def jitter(values: np.ndarray, kinds: np.ndarray, variation: float, rng: np.random.Generator) -> np.ndarray:
    """Move each positive value up or down the ranking of its kind.

    That keeps each kind's distribution and, for small steps, its correlation with other kinds.
    """
    order = np.lexsort((rng.random(len(values)), values, kinds))
    ranked, kinds = values[order], kinds[order]
    first, count = np.searchsorted(kinds, kinds), group_sizes(kinds)
    quantile = (np.arange(len(ranked)) - first + 0.5) / count + rng.normal(0, variation, len(ranked))
    reflected = 1 - abs(quantile % 2 - 1)
    position = first + np.clip(reflected * count - 0.5, 0, count - 1)
    below, above = np.floor(position).astype(int), np.ceil(position).astype(int)
    digits = decimals(ranked)
    between = ranked[below] + (position - below) * (ranked[above] - ranked[below])
    between = rounded(between, np.maximum(digits[below], digits[above]))
    # A kind that repeats its values, such as module sizes, gets no others.
    repeats = group_sizes(kinds, 1 / group_sizes(colour(kinds, ranked))) <= count / 2
    drawn = np.where(repeats, ranked[np.round(position).astype(int)], between)
    # A leap, as from an ordinary cost to a penalty, would change the number's meaning.
    widest = np.exp(5 * variation)
    result = np.empty_like(values)
    result[order] = np.where((drawn < ranked * widest) & (drawn > ranked / widest), drawn, ranked)
    return result


def decimals(values: np.ndarray) -> np.ndarray:
    """How many decimal places each value is written with."""
    inexact = (
        abs(np.round(values, places) - values) > 1e-12 * abs(values) for places in range(MOST_DECIMALS)
    )
    return sum(inexact, np.zeros(len(values), int))


def rounded(values: np.ndarray, places: np.ndarray) -> np.ndarray:
    return np.round(values * 10.0**places) / 10.0**places

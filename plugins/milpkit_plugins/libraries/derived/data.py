"""Tells an instance's data from its structure, and draws new data."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from milpkit import Instance
from milpkit_plugins.structure.classes import Structure
from milpkit_plugins.structure.hashing import bag_colour, colour, components, grouped, numbered, varies
from milpkit_plugins.synthesis.table import Pool
from milpkit_plugins.synthesis.table.domain import rounded
from milpkit_plugins.synthesis.table.ties import correlated_steps

VECTORS = ("row_lower", "row_upper", "lower", "upper", "cost")
NUMBERS = ("the coefficients", *["the right-hand sides"] * 2, *["the bounds"] * 2, "the costs")
"""What the user calls the nonzeros and each of VECTORS."""
EQUALS = "the ties among equal numbers"
LONGEST_DISJUNCTION = 8


class InstanceData:
    """Every number of an instance, in one vector: the nonzeros, then each of VECTORS.

    Equal magnitudes that belong together, such as a demand and the big-Ms that repeat it, are one *datum*.
    Zeros, signs and unit coefficients are structure, and belong to none. A side like `M - duration` counts
    from its `base`, M, so that it is the duration that ties and varies.
    """

    def __init__(self, instance: Instance, held: Collection[str] = ()) -> None:
        """`held` has some of NUMBERS, which then stay, and perhaps EQUALS, so that all equal numbers tie."""
        self.instance, self.structure = instance, Structure(instance)
        parts = [instance.matrix.data, *(getattr(instance, name) for name in VECTORS)]
        self.ends = np.cumsum([len(part) for part in parts])
        self.big_m, switched_off = _big_ms(instance, self.structure)
        self.base = np.zeros(self.ends[-1])
        self.sides(self.base)[:] = switched_off
        self.original = np.concatenate(parts)
        # Subtracting a large M leaves noise in the last digits, which would hide equal durations.
        places = np.clip(14 - np.ceil(np.log10(np.maximum(abs(self.base), 1))), 0, 9)
        self.numbers = np.where(self.base == 0, self.original, rounded(self.original - self.base, places))
        magnitude = abs(self.numbers)
        is_data = np.isfinite(magnitude) & (magnitude != 0)
        is_data[: self.ends[-2]] &= magnitude[: self.ends[-2]] != 1
        self.places = np.flatnonzero(is_data)
        classes = self._classes()[self.places]
        datum = numbered((magnitude if EQUALS in held else self._ties(is_data, classes))[self.places])
        self.datum = np.full(len(magnitude), -1)
        self.datum[self.places] = datum
        # A datum is drawn like its last place: a side or a bound, rather than a coefficient that repeats it.
        last = _last_places(datum)
        self.value, self.kind = magnitude[self.places[last]], classes[last]
        is_held = np.repeat([name in held for name in NUMBERS], np.diff(self.ends, prepend=0))
        self.held = np.bincount(datum, (self._computed() | is_held)[self.places]) > 0

    def split(self, vector: np.ndarray) -> list[np.ndarray]:
        return np.split(vector, self.ends[:-1])

    def sides(self, vector: np.ndarray) -> np.ndarray:
        """A view of the parts for the rows' lower and upper sides."""
        return vector[self.ends[0] : self.ends[2]].reshape(2, -1)

    def with_values(self, values: np.ndarray) -> Instance:
        numbers = self.original.copy()
        changed = self.places[(values != self.value)[self.datum[self.places]]]
        numbers[changed] = self.base[changed] + np.copysign(
            values[self.datum[changed]], self.numbers[changed]
        )
        entries, *vectors = self.split(numbers)
        old = self.instance.matrix
        matrix = sparse.csr_array((entries, old.indices, old.indptr), shape=old.shape)
        fields: dict[str, Any] = dict(zip(VECTORS, vectors, strict=True))
        return replace(self.instance, matrix=matrix, **fields)

    def changes(self, values: np.ndarray) -> int:
        """How many data differ, apart from bounds, which may never bind."""
        entries, row_lower, row_upper, _, _, cost = self.split(self.datum)
        counted = np.zeros(len(values) + 1, bool)  # The last is datum -1.
        counted[np.concatenate([entries, row_lower, row_upper, cost])] = True
        return int((counted[:-1] & (values != self.value)).sum())

    def varied(self, peers: Sequence[InstanceData]) -> set[str]:
        """Those of NUMBERS that `draw` can change."""
        values, kinds = _pooled([self, *peers])
        moves = np.append(varies(kinds, values)[: len(self.value)] & ~self.held, False)
        return {
            name for name, datum in zip(NUMBERS, self.split(self.datum), strict=True) if moves[datum].any()
        }

    def draw(self, peers: Sequence[InstanceData], variation: float, rng: np.random.Generator) -> np.ndarray:
        """New values from each class's distribution, here and in the peers."""
        pool = Pool(*_pooled([self, *peers]))
        drawn = pool.jittered(correlated_steps(pool, self.kind, self._leaders(), rng), variation, rng)
        # Weights that all became equal would turn a knapsack row into a count.
        flattened = varies(self.kind, self.value) & ~varies(self.kind, drawn)
        return np.where(self.held | flattened, self.value, drawn)

    def _leaders(self) -> np.ndarray:
        """For each datum, the last one of its variable, and the last one of its row."""
        s, datum = self.structure, self.datum[self.places]
        rows, columns = np.arange(s.rows), np.arange(s.columns)
        no_row, no_column = np.full(3 * s.columns, -1), np.full(2 * s.rows, -1)
        leaders = []
        for parts in ([s.column, no_column, columns, columns, columns], [s.row, rows, rows, no_row]):
            owner = np.concatenate(parts)[self.places]
            last = _last_places(owner)[numbered(owner)]
            leaders.append(np.where(owner < 0, datum, datum[last])[_last_places(datum)])
        return np.array(leaders)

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
            places, len(magnitude) + grouped(np.concatenate(keys)), len(magnitude) + len(places)
        )

    def _siblings(self, numbers: np.ndarray) -> np.ndarray:
        """Joins the variables of rows that have the same numbers throughout, as one item has in every bin."""
        s = self.structure
        return s.blocks(~varies(s.row, numbers[s.column]))

    def _computed(self) -> np.ndarray:
        """The numbers that a modeller works out from others: big-Ms, and the n of `sum(x) <= n y`."""
        s = self.structure
        entries, *sides = self.split(abs(self.numbers))[:3]
        count = np.where(s.per_row(entries != 1) <= 1, s.length - 1, 0)
        counting = [self.big_m | (entries == count[s.row]), *(side == count for side in sides)]
        return np.concatenate([*counting, np.zeros(3 * s.columns, bool)])


def _pooled(files: Sequence[InstanceData]) -> tuple[np.ndarray, np.ndarray]:
    return np.concatenate([data.value for data in files]), np.concatenate([data.kind for data in files])


def _big_ms(instance: Instance, s: Structure) -> tuple[np.ndarray, np.ndarray]:
    """The nonzeros that switch a short inequality on and off, and how much of its side they make up."""
    entries, binary = instance.matrix.data, instance.binary[s.column]
    side = np.where(np.isfinite(instance.row_upper), instance.row_upper, instance.row_lower)
    one_sided = np.isfinite(instance.row_lower) != np.isfinite(instance.row_upper)
    disjunction = one_sided & (side != 0) & (s.length <= LONGEST_DISJUNCTION) & (s.per_row(~binary) > 0)
    largest = np.zeros(s.rows)
    np.maximum.at(largest, s.row, abs(entries))
    big_m = disjunction[s.row] & binary & (abs(entries) > 1) & (abs(entries) == largest[s.row])
    orientation = np.where(np.isfinite(instance.row_upper), 1, -1)
    binds_at_one = big_m & (orientation[s.row] * entries > 0) & (orientation * side > 0)[s.row]
    return big_m, s.per_row(entries * binds_at_one)


def _last_places(labels: np.ndarray) -> np.ndarray:
    """Where each label last occurs, in the order of the labels."""
    group = numbered(labels)
    last = np.zeros(group.max(initial=-1) + 1, int)
    np.maximum.at(last, group, np.arange(len(labels)))
    return last

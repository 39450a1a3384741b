"""Finds the indices of each family of variables, as partitions of it that the rows respect.

Each sum partitions its variables, and rows carry a partition from one family to the next. The indices are the
coarsest partitions that this gives. What they leave open is settled by equal numbers, or else by order.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Any

import numpy as np

from milpkit_plugins.structure.hashing import colour, components, first_places, grouped, ranks, set_colour

from .incidence import RowClass, Term, Wiring
from .partitions import NONE, Partition, Pool, carried, ends

ROUNDS = 6
MOST_CANDIDATES = 8
SMALLEST_GROUP = 3
NEARLY_A_CHAIN = 0.9
"""Edges with so many different ends for their number are known by one end, or by none."""
RECURRING = 0.75
"""Numbers name members if they are at most this many for each part that they tell apart."""
SPARSEST = 2
"""An index within cells may leave all but one in so many of its places empty."""


class IndexSearch:
    """A `bold` search takes more for indices: groups of unequal sizes, and groups that only numbers show.

    So each unit's segments are counted anew. Otherwise they are one set, as the plants of all regions are.
    """

    def __init__(self, wiring: Wiring, bold: bool = False) -> None:
        self.wiring, self._bold = wiring, bold
        self.has_bolder_reading = False
        self._pools = [Pool(wiring.file(family)) for family in range(len(wiring.families))]
        self._carried: set[tuple[Term, int]] = set()
        self._given: dict[int, dict[int, Partition]] = defaultdict(dict)
        """For each family, the indices of its neighbours, which are sets already."""
        for family, pool in enumerate(self._pools):
            pool.add(labels for rows in wiring.classes for labels in self._connected(rows, family))

    def indices(self) -> list[list[Partition]]:
        """For each family, partitions that between them tell its variables apart, the slowest first."""
        found: list[list[Partition]] = [[] for _ in self._pools]
        waiting = list(range(len(self._pools)))
        while waiting:
            self._spread()
            # What is guessed for a full grid is safest, so the sparse families take their indices from those.
            family = max(waiting, key=lambda k: (self._pools[k].is_even, len(self._pools[k].file)))
            waiting.remove(family)
            axes = _fewest(self._candidates(family), self._pools[family].file)
            found[family] = sorted(axes, key=lambda axis: np.count_nonzero(np.diff(axis.labels)))
            self._pools[family].add(axis.labels for axis in axes)
            for rows, term in self.wiring.terms_of(family):
                for axis in axes:
                    for other, labels in self._across(rows, term, axis):
                        given = Partition(labels)
                        self._given[other][given.key] = given
        return found

    def _connected(self, rows: RowClass, family: int) -> Iterator[np.ndarray]:
        """The groups of variables that the rows connect: through each term, and through both of its signs."""
        terms, count = (
            [term for term in rows.terms if term.family == family],
            len(self.wiring.families[family]),
        )
        for some in [[term] for term in terms] + [terms] * (len(terms) > 1):
            row = np.concatenate([term.rows for term in some])
            column = np.concatenate([term.columns for term in some])
            labels = np.full(count, NONE)
            labels[column] = components(column, count + row, count + len(rows))[column]
            yield labels

    def _spread(self) -> None:
        for _ in range(ROUNDS):
            found = defaultdict(list)
            for family, pool in enumerate(self._pools):
                for rows, term in self.wiring.terms_of(family):
                    for partition in pool.kept:
                        if (term, partition.key) not in self._carried:
                            self._carried.add((term, partition.key))
                            for other, labels in self._across(rows, term, partition):
                                found[other].append(labels)
            if not found:
                return
            for family, labellings in found.items():
                self._pools[family].add(labellings)

    def _across(self, rows: RowClass, term: Term, partition: Partition) -> Iterator[tuple[int, np.ndarray]]:
        """The other families to which the rows carry the partition, each with its labels there."""
        own = carried(partition.labels, term.columns, term.rows, len(rows))
        if own is None or _is_shifted(partition.labels, rows, term):
            return
        for other in rows.terms:
            if other.family != term.family:
                labels = carried(own, other.rows, other.columns, len(self._pools[other.family].file))
                if labels is not None and not _is_shifted(labels, rows, other):
                    yield other.family, labels

    def _candidates(self, family: int) -> Sequence[Partition]:
        """Partitions of which none lies within another, and that between them tell the variables apart."""
        pool, given = self._pools[family], self._given[family]
        files, count = Partition(pool.file), len(pool.file)
        alone = Partition(np.arange(count))
        axes: list[Partition] = []
        for partition in self._known(family):
            coarser = [axis for axis in axes if partition.refines(axis)]
            blurs_a_set = partition.key not in given and any(
                axis.key in given and not partition.tells_something(axis.labels) for axis in coarser
            )
            if not (blurs_a_set or partition.follows_from([files, *coarser])):
                axes = self._refined(axes, partition, family)
        if not axes and alone.key not in given and (alike := self._alike(family)):
            self.has_bolder_reading = True
            axes = [alike] * self._bold
        if not alone.follows_from([files, *axes]):
            if alone.key not in given:
                edges = ([*axes, *pair] for pair in self._pairs(family))
                found = [_fewest(each, pool.file) for each in edges if alone.follows_from(each)]
                if found:
                    return min(found, key=lambda each: _places(each, pool.file))
            starts = sorted(self._windows(family), key=lambda each: not alone.follows_from([*axes, each]))
            for partition in (*starts[:1], alone):
                if not alone.follows_from([files, *axes]):
                    axes = self._refined(axes, partition, family)
        return axes

    def _known(self, family: int) -> list[Partition]:
        """The coarsest first. Those that leave variables out count only if the others do not suffice."""
        pool, given = self._pools[family], self._given[family]
        count, distinct = len(pool.file), {each.key: each for each in (*pool.kept, *given.values())}
        known = [each for each in distinct.values() if len(each) < len(each.covered) >= count / 2]
        whole = [each for each in known if len(each.covered) == count]
        is_enough = _cells(pool.file, whole).max() == count - 1
        return sorted(whole if is_enough else known, key=lambda each: (len(each), -len(each.covered)))

    def _alike(self, family: int) -> Partition | None:
        """Groups of one size with the same cost and limit, as a crew has on all its days."""
        file = self._pools[family].file
        cost, *others = numbers_of(self.wiring, family)
        for values in others:
            partition = Partition(grouped(colour(file, cost, values)))
            is_grid = SMALLEST_GROUP * len(partition) <= len(file) and _fill(partition.labels, file) == 1
            if is_grid and partition.tells_something(file):
                return partition
        return None

    def leaves_groups(self, indices: Sequence[Sequence[Partition]]) -> bool:
        """Whether the rows put the members of an index into groups of unequal sizes, which no index names."""
        return any(
            len(coarser) < len(axis)
            and axis.refines(coarser)
            and _fill(coarser.labels[axis.first], pool.file[axis.first]) < 1
            for pool, axes in zip(self._pools, indices, strict=True)
            for axis in axes
            for coarser in pool.kept
        )

    def _windows(self, family: int) -> Iterator[Partition]:
        """Where each variable's run of rows starts or ends, as when a job holds a machine for a while."""
        count = len(self._pools[family].file)
        for rows, term in self.wiring.terms_of(family):
            first, last = np.full(count, len(rows)), np.full(count, NONE)
            np.minimum.at(first, term.columns, term.rows)
            np.maximum.at(last, term.columns, term.rows)
            if np.array_equal(last - first + 1, np.bincount(term.columns, minlength=count)):
                for end in (first, last):
                    if 2 * len(partition := Partition(end, order=end)) <= count:
                        yield partition

    def _pairs(self, family: int) -> Iterator[list[Partition]]:
        """The two ends of variables that are edges: the two rows that hold each, or two members there."""
        count = len(self._pools[family].file)
        for rows, term in self.wiring.terms_of(family):
            found: list[Sequence[Any]] = [ends(np.arange(len(rows)), term.rows, term.columns, count)]
            for other in {other.family: None for other in rows.terms if other.family != family}:
                for of_rows in _ends_of_rows(rows, other, self._pools[other]):
                    found.append([carried(end, term.rows, term.columns, count) for end in of_rows])
            for pair in found:
                if pair and all(end is not None and end.min() != NONE for end in pair):
                    partitions = [Partition(end) for end in pair]
                    if min(map(len, partitions)) < NEARLY_A_CHAIN * count:
                        yield partitions

    def _refined(self, axes: list[Partition], partition: Partition, family: int) -> list[Partition]:
        """The axes with one more. Those that the partition lies within either factor it or give way to it."""
        file = self._pools[family].file
        others = [axis for axis in axes if not partition.refines(axis)]
        parents: list[Partition] = []
        for axis in axes if partition.key not in self._given[family] else ():
            if axis not in others:
                fill = _fill(_cells(file, [*parents, axis])[partition.first], file[partition.first])
                self.has_bolder_reading |= 1 / SPARSEST <= fill < 1
                if fill >= (1 / SPARSEST if self._bold else 1):
                    parents.append(axis)
        cell = _cells(file, parents)
        # What it leaves out, such as the depot, is one more member.
        labels = np.where(partition.labels == NONE, len(partition) + cell, partition.labels)
        whole = Partition(labels, partition.order)
        return [*others, *parents, self._within(whole, parents, others, family) if parents else whole]

    def _within(
        self, partition: Partition, parents: Sequence[Partition], others: Sequence[Partition], family: int
    ) -> Partition:
        """The index that tells the parts within each cell apart: the store, in parts by store and good.

        Parts with the same numbers have the same member, throughout a file or else within one of the parents.
        """
        file, first = self._pools[family].file, partition.first
        cell = _cells(file, parents)[first]
        rank = ranks(cell, None if partition.order is None else partition.order[first])
        by_order = Partition(colour(file[first], rank).view(np.int64)[partition.labels], partition.order)
        context = colour(0 * partition.labels, *(axis.labels for axis in others))
        marks = [
            set_colour(partition.labels, colour(context, values), len(partition))
            for values in numbers_of(self.wiring, family)
        ]
        for scope, mark in product([file[first], *(parent.labels[first] for parent in parents)], marks):
            alike = Partition(grouped(colour(scope, mark)))
            member = grouped(colour(file[first], ranks(scope[alike.first])[alike.labels]))
            recurs = len(alike) <= RECURRING * len(partition) and member.max() < SPARSEST * len(by_order)
            if recurs and grouped(colour(cell, member)).max() == len(partition) - 1:
                return Partition(member[partition.labels])
        return by_order


def numbers_of(wiring: Wiring, family: int) -> Iterator[np.ndarray]:
    """For each variable, a hash of its cost, of its bounds, and of its numbers in each class of rows."""
    stack, columns = wiring.incidence.stack, wiring.families[family]
    yield colour(stack.cost[columns])
    yield colour(stack.lower[columns], stack.upper[columns])
    for rows in wiring.classes:
        if terms := [term for term in rows.terms if term.family == family]:
            column = np.concatenate([term.columns for term in terms])
            row = rows.rows[np.concatenate([term.rows for term in terms])]
            yield set_colour(
                column, colour(abs(np.concatenate([term.values for term in terms]))), len(columns)
            )
            yield set_colour(column, colour(stack.row_lower[row], stack.row_upper[row]), len(columns))


def _is_shifted(labels: np.ndarray, rows: RowClass, term: Term) -> bool:
    """Whether the term has other labels than its rows do, as with `t - 1`."""
    if term not in rows.steps:
        return False
    earlier, own = labels[rows.steps[term]]
    return bool(((earlier != own) & (own != NONE)).any())


def _ends_of_rows(rows: RowClass, family: int, pool: Pool) -> Iterator[list[np.ndarray]]:
    """Labels for rows that each join two members, or two variables, of a family.

    If an index tells the two apart, as time does in `y[a, t - 1] + y[b, t]`, each brings all its labels.
    """
    (row, column), count = rows.places(family), len(pool.file)
    for partition in pool.kept:
        yield ends(partition.labels, column, row, len(rows))
        if len(pool.kept) > 1 and len(partition.covered) == count:
            both = ends(partition.labels * count + np.arange(count), column, row, len(rows))
            yield [each.labels[end % count] for end in both for each in pool.kept]
    yield ends(np.arange(count), column, row, len(rows))


def _cells(file: np.ndarray, axes: Sequence[Partition]) -> np.ndarray:
    return grouped(colour(file, *(axis.labels for axis in axes)))


def _fill(cell: np.ndarray, file: np.ndarray) -> float:
    """The number of parts, over what it would be if each cell had as many as the fullest in its file."""
    cell = grouped(cell)
    cell_file, most = file[first_places(cell)], np.zeros(file.max() + 1, int)
    np.maximum.at(most, cell_file, np.bincount(cell))
    return float(len(cell) / most[cell_file].sum())


def _places(axes: Sequence[Partition], file: np.ndarray) -> float:
    """How many variables a full grid of these axes would have."""
    sizes = [np.bincount(file[axis.first], minlength=file.max() + 1) for axis in axes]
    return float(np.prod(sizes, 0, float).sum())


def _fewest(axes: Sequence[Partition], file: np.ndarray) -> Sequence[Partition]:
    """Of the axes that tell the variables apart, those with the fewest places between them."""
    if len(axes) > MOST_CANDIDATES:
        return [Partition(np.arange(len(file)))]
    choices = [some for count in range(1, len(axes)) for some in combinations(axes, count)]
    places = {some: _places(some, file) for some in choices}
    for some in sorted(choices, key=places.__getitem__):
        if places[some] >= len(file) and _cells(file, some).max() == len(file) - 1:
            return some
    return axes

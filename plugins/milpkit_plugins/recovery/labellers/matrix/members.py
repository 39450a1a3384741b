"""Works out which indices range over one set, and numbers the members of each set."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np

from milpkit_plugins.structure.hashing import (
    bag_colour,
    colour,
    components,
    first_places,
    group_sizes,
    grouped,
    groups,
    ranks,
    set_colour,
)

from .incidence import RowClass, Wiring
from .indices import numbers_of
from .lasting import matched
from .ordering import along_path, in_sequence
from .partitions import NONE, Partition, carried, ends


@dataclass(eq=False)
class Axis:
    """One index of one family. Its parts are the nodes from `start` on, among those of all the axes."""

    family: int
    partition: Partition
    start: int
    file: np.ndarray
    """Of each part."""

    @property
    def nodes(self) -> np.ndarray:
        return self.start + self.partition.labels


@dataclass(eq=False)
class Index:
    """The number of an index's set, and each variable's member of it."""

    set: int
    members: np.ndarray


def numbered_indices(wiring: Wiring, partitions: Sequence[Sequence[Partition]]) -> list[list[Index]]:
    axes: list[Axis] = []
    for family, own in enumerate(partitions):
        for partition in own:
            start = sum(len(axis.partition) for axis in axes)
            axes.append(Axis(family, partition, start, wiring.file(family)[partition.first]))
    found: list[list[Index]] = [[] for _ in partitions]
    if not axes:
        return found
    owner = np.repeat(np.arange(len(axes)), [len(axis.partition) for axis in axes])
    ties = [*_ties(wiring, axes), *_diagonals(axes), *_mirrors(wiring, axes)]
    member = _members(owner, np.concatenate([axis.file for axis in axes]), ties)
    set_of = grouped(components(owner, len(axes) + member, len(axes) + len(member))[: len(axes)])
    indices: dict[Axis, Index] = {}
    for number, places in enumerate(groups(set_of)):
        same = [axes[place] for place in places]
        labels = [member[axis.nodes] for axis in same]
        labels = np.split(grouped(np.concatenate(labels)), np.cumsum([len(each) for each in labels])[:-1])
        numbers = _numbers(wiring, dict(zip(same, labels, strict=True)), partitions)
        indices |= {axis: Index(number, numbers[own]) for axis, own in zip(same, labels, strict=True)}
    for axis in axes:
        found[axis.family].append(indices[axis])
    return found


def _members(owner: np.ndarray, file: np.ndarray, ties: list[np.ndarray]) -> np.ndarray:
    """Each node's member. A tie that would make one of two members of an axis is a step, as to `t - 1`."""
    member = np.arange(len(owner))
    # Of `t` and `t - 1`, which both pair off the periods, the one that makes the last ones meet comes first.
    to_end = ranks(colour(owner, file), -member)
    for first, second in sorted(
        ties, key=lambda tie: (-tie.shape[1], np.count_nonzero(np.diff(to_end[tie], axis=0)))
    ):
        if not np.array_equal(member[first], member[second]):
            joined = components(member[first], member[second], len(owner))[member]
            if grouped(colour(owner, joined)).max() == len(owner) - 1:
                member = joined
    return member


def _ties(wiring: Wiring, axes: Sequence[Axis]) -> Iterator[np.ndarray]:
    """The pairs of nodes, for each two axes whose members a class of rows pairs off."""
    for rows in wiring.classes:
        seen = []
        for term, axis in product(rows.terms, axes):
            if axis.family == term.family:
                links = axis.nodes, term.columns, term.rows, len(rows)
                nodes = carried(*links)
                seen += [(axis, each) for each in (ends(*links) if nodes is None else [nodes])]
        for (a, ours), (b, theirs) in combinations(seen, 2):
            if a is not b:
                yield from _paired_off(a, b, ours, theirs)
        yield from _ends_of_edges(rows, axes)
        yield from _starts_of_windows(rows, axes, seen)
        yield from _ever_present(rows, axes, seen)


def _ever_present(
    rows: RowClass, axes: Sequence[Axis], seen: Sequence[tuple[Axis, np.ndarray]]
) -> Iterator[np.ndarray]:
    """Of the two members in a row, the one that is in all rows of another axis's member is that member."""
    for term, axis in product(rows.terms, axes):
        if axis.family != term.family or sum(axis is other for other, _ in seen) != 2:
            continue
        row, member = np.tile(np.arange(len(rows)), 2), np.concatenate([n for a, n in seen if a is axis])
        for other, nodes in seen:
            if other is not axis:
                always = group_sizes(colour(nodes[row], member)) == group_sizes(nodes)[row]
                if always.any():
                    yield from _paired_off(axis, other, member[always], nodes[row[always]])


def _starts_of_windows(
    rows: RowClass, axes: Sequence[Axis], seen: Sequence[tuple[Axis, np.ndarray]]
) -> Iterator[np.ndarray]:
    """A job that starts on some day is in that day's row first. `seen` has the rows' members of some axes."""
    for term, axis in product(rows.terms, axes):
        if axis.family == term.family and all(axis is not other for other, _ in seen):
            first = first_places(grouped(term.columns))
            for other, nodes in seen:
                yield from _paired_off(axis, other, axis.nodes[term.columns[first]], nodes[term.rows[first]])


def _ends_of_edges(rows: RowClass, axes: Sequence[Axis]) -> Iterator[np.ndarray]:
    """A variable that is in two rows of a class is an edge, and both of its ends are such rows."""
    for term in rows.terms:
        own = [axis for axis in axes if axis.family == term.family]
        if own and (pair := ends(np.arange(len(rows)), term.rows, term.columns, len(own[0].nodes))):
            low, high = ([a for a in own if a.partition.key == Partition(end).key] for end in pair)
            if low and high:
                nodes = np.full((2, len(rows)), NONE)
                nodes[0, pair[0]], nodes[1, pair[1]] = low[0].nodes, high[0].nodes
                yield from _paired_off(low[0], high[0], *nodes)


def _paired_off(a: Axis, b: Axis, ours: np.ndarray, theirs: np.ndarray) -> Iterator[np.ndarray]:
    both = (ours != NONE) & (theirs != NONE)
    pairs = np.array([ours[both], theirs[both]])
    pairs = pairs[:, first_places(grouped(pairs[0] * (b.start + len(b.file)) + pairs[1]))]
    count = pairs.shape[1]
    is_enough = 2 * count >= min(len(a.file), len(b.file)) and count > a.file[-1] + 1
    if is_enough and all(grouped(side).max() == count - 1 for side in pairs):
        yield pairs


def _diagonals(axes: Sequence[Axis]) -> Iterator[np.ndarray]:
    """Two indices of a family that occur in all pairs but one for each member are `i != j`."""
    for a, b in combinations(axes, 2):
        if a.family != b.family or not np.array_equal(a.file, b.file):
            continue
        first = first_places(grouped(colour(a.partition.labels, b.partition.labels)))
        ours, theirs = a.partition.labels[first], b.partition.labels[first]
        size = np.bincount(a.file)[a.file]
        if size.min() > 2 and all(np.array_equal(np.bincount(side), size - 1) for side in (ours, theirs)):
            missing = np.bincount(b.file, np.arange(len(b.file)))[a.file] - np.bincount(ours, theirs)
            yield np.array([a.start + np.arange(len(size)), b.start + missing.astype(int)])


def _mirrors(wiring: Wiring, axes: Sequence[Axis]) -> Iterator[np.ndarray]:
    """In a symmetric table, such as of distances, a member has the same numbers along both indices."""
    for a, b in combinations(axes, 2):
        if a.family != b.family or not np.array_equal(a.file, b.file):
            continue
        for values in numbers_of(wiring, a.family):
            ours, theirs = (
                colour(a.file, bag_colour(x.partition.labels, values, len(a.file))) for x in (a, b)
            )
            if len(np.unique(ours)) == len(ours) and np.array_equal(np.sort(ours), np.sort(theirs)):
                yield np.array([a.start + np.argsort(ours), b.start + np.argsort(theirs)])


def _numbers(
    wiring: Wiring, labels: dict[Axis, np.ndarray], partitions: Sequence[Sequence[Partition]]
) -> np.ndarray:
    """The number of each member of a set, which `labels` gives for each variable of each of its axes."""
    count = max(own.max() for own in labels.values()) + 1
    file, steps = np.zeros(count, np.intp), []
    for axis, own in labels.items():
        file[own] = wiring.file(axis.family)
    for axis in [axis for axis in labels if axis.partition.order is not None] or labels:
        own, key = labels[axis], axis.partition.order
        others = [each.labels for each in partitions[axis.family] if each is not axis.partition]
        line = grouped(colour(file[own], *others))
        order = np.argsort(line, kind="stable") if key is None else np.lexsort([key, line])
        steps.append(np.array([own[order[:-1]], own[order[1:]]])[:, np.diff(line[order]) == 0])
    rank = in_sequence(np.concatenate(steps, axis=1), file)
    for rows in wiring.classes:
        if (path := along_path(_neighbours(rows, labels, rank), rank, file)) is not None:
            return ranks(file, path)
    marks = (
        set_colour(own, values, count)
        for axis, own in labels.items()
        for values in numbers_of(wiring, axis.family)
    )
    return matched(ranks(file, rank), file, marks)


def _neighbours(rows: RowClass, labels: dict[Axis, np.ndarray], rank: np.ndarray) -> np.ndarray:
    """The pairs of members that are alone together in a row."""
    seen = [
        (term.rows, own[term.columns])
        for term in rows.terms
        for axis, own in labels.items()
        if axis.family == term.family
    ]
    if not seen:
        return np.zeros((2, 0), np.intp)
    row, member = map(np.concatenate, zip(*seen, strict=True))
    first = first_places(grouped(row * len(rank) + member))
    first = first[np.bincount(row[first])[row[first]] == 2]
    return member[first[np.argsort(row[first], kind="stable")]].reshape(-1, 2).T

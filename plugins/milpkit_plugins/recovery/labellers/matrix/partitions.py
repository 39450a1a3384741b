"""Partitions of one family of variables, such as by customer or by period, and what follows from several."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from milpkit_plugins.structure.hashing import colour, components, first_places, grouped

NONE = -1
LOPSIDED = 2 / 3
"""A partition tells nothing if two variables of a file are in one part more often than this."""
OVERLAP = 3 / 4
"""Two partitions are joined only if the variables that both cover reach this share of the parts of each."""
MOST_KEPT = 16


class Partition:
    """`labels` counts the parts as they first occur, and is NONE for a variable that is in no part.

    `order` has a number for each variable that sorts the parts, if the rows show their order.
    """

    def __init__(self, labels: np.ndarray, order: np.ndarray | None = None) -> None:
        self.order = order
        self.covered = np.flatnonzero(labels != NONE)
        self.parts = grouped(labels[self.covered])
        self.labels = np.full(len(labels), NONE)
        self.labels[self.covered] = self.parts
        self.first = self.covered[first_places(self.parts)]

    def __len__(self) -> int:
        return len(self.first)

    @cached_property
    def key(self) -> int:
        return hash(self.labels.tobytes())

    def tells_something(self, file: np.ndarray) -> bool:
        parts, files = self.sizes**2.0, np.bincount(file[self.covered]) ** 2.0
        return bool(len(self) and parts.sum() <= LOPSIDED * files.sum())

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.parts)

    def is_even(self, file: np.ndarray) -> bool:
        """Whether its parts are of one size in each file."""
        return not np.diff(self.sizes)[np.diff(file[self.first]) == 0].any()

    def blurs(self, other: Partition, file: np.ndarray) -> bool:
        """Whether it is an even partition but for a few parts that are split or joined, as at a boundary."""
        if len(self.covered) > len(other.covered) or self.is_even(file) or not other.is_even(file):
            return False
        pairs = ((self, other), (other, self))
        return any(fine.refines(coarse) and not fine.tells_something(coarse.labels) for fine, coarse in pairs)

    def refines(self, other: Partition) -> bool:
        """Whether each of its parts lies within one of the other's."""
        outer = other.labels[self.first]
        return bool((outer != NONE).all() and np.array_equal(outer[self.parts], other.labels[self.covered]))

    def follows_from(self, others: Sequence[Partition]) -> bool:
        """Whether variables that are together in all the others are together here."""
        if not others:
            return False
        cell = grouped(colour(*(other.labels[self.covered] for other in others)))
        return np.array_equal(self.parts[first_places(cell)][cell], self.parts)

    def join(self, other: Partition) -> Partition | None:
        """What the two have in common: the goods, of one by store and good and one by depot and good."""
        both = (self.labels != NONE) & (other.labels != NONE)
        ours, theirs = self.labels[both], other.labels[both]
        met = [np.count_nonzero(np.bincount(labels)) for labels in (ours, theirs)]
        if met[0] < OVERLAP * len(self) or met[1] < OVERLAP * len(other):
            return None
        joined = components(ours, len(self) + theirs, len(self) + len(other))
        if max(met) > min(met) == np.count_nonzero(np.bincount(joined[ours])):
            return None  # One only refines the other, and says nothing of what that leaves out.
        labels = np.full(len(both), NONE)
        labels[self.covered], labels[other.covered] = joined[self.parts], joined[len(self) + other.parts]
        labels[~np.isin(labels, joined[ours])] = (
            NONE  # Such as the first period, where one of the two is silent.
        )
        return Partition(labels)


class Pool:
    """The partitions of a family that do not follow from coarser ones, as a pair does from its halves."""

    def __init__(self, file: np.ndarray) -> None:
        self.file = file
        self.kept: list[Partition] = []
        self._seen: set[int] = set()
        self._coarser: dict[Partition, list[Partition]] = {}

    def add(self, labellings: Iterable[np.ndarray]) -> None:
        waiting = [Partition(labels) for labels in labellings]
        while waiting:
            waiting.sort(key=lambda each: (-len(each.covered), len(each)))
            new = waiting.pop(0)
            if new.key in self._seen or not new.tells_something(self.file):
                continue
            self._seen.add(new.key)
            if any(new.blurs(old, self.file) for old in self.kept):
                continue
            self.kept = [old for old in self.kept if not old.blurs(new, self.file)]
            self._coarser[new] = [old for old in self.kept if new.refines(old)]
            if self._is_implied(new) or len(self.kept) >= MOST_KEPT:
                continue
            finer = [old for old in self.kept if old.refines(new)]
            apart = [old for old in self.kept if old not in finer and old not in self._coarser[new]]
            waiting += filter(None, map(new.join, apart))
            for old in finer:
                self._coarser[old].append(new)
            self.kept = [old for old in self.kept if not (old in finer and self._is_implied(old))] + [new]

    @property
    def is_even(self) -> bool:
        """Whether the family looks like a full grid."""
        whole = [each for each in self.kept if len(each) < len(each.covered) == len(self.file)]
        return bool(whole) and all(each.is_even(self.file) for each in whole)

    def _is_implied(self, partition: Partition) -> bool:
        coarser = [each.labels[partition.first] for each in self._coarser[partition]]
        return bool(coarser) and grouped(colour(*coarser)).max() == len(partition) - 1


def carried(labels: np.ndarray, source: np.ndarray, target: np.ndarray, count: int) -> np.ndarray | None:
    """The label that each of `count` targets takes from its sources; None if some target's disagree."""
    seen, found = labels[source], np.full(count, NONE)
    found[target] = seen
    return found if seen.max() != NONE and np.array_equal(found[target], seen) else None


def ends(labels: np.ndarray, source: np.ndarray, target: np.ndarray, count: int) -> list[np.ndarray]:
    """The lower and the higher label of each target, if each has two among its sources, as an edge has."""
    seen, low = labels[source], np.full(count, NONE)
    low[target] = seen
    high = low.copy()
    np.minimum.at(low, target, seen)
    np.maximum.at(high, target, seen)
    is_end = (seen == low[target]) != (seen == high[target])
    return [low, high] if is_end.all() and seen.min() != NONE else []

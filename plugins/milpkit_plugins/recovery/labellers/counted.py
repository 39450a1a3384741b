"""Keys for rows that have no names, from the labels that their variables share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from milpkit_plugins.algebra import Keys
from milpkit_plugins.recovery.placements import FARTHEST
from milpkit_plugins.recovery.stack import Block, Family, Matrix
from milpkit_plugins.structure.hashing import groups, ranks

ABSENT = np.iinfo(np.int64).min // 2
MOST_CLUSTERS = 200
MOST_REPEATS, MOST_SINGLE_ROWS = 6, 3
"""So many rows alike may each be a family: with keys, and with none."""
MOST_APART = 4
LEAST_FAMILY_SHARE, MANY_ROWS = 0.2, 200


class SignedBlock:
    """What each row has of one family of variables, with one sign."""

    def __init__(self, block: Block, count: int) -> None:
        self.block, self.count = block, np.bincount(block.rows, minlength=count)
        self.present, self.starts = self.count > 0, self.count.cumsum() - self.count
        self.low, self.high = (
            [self._per_row(f, c) for c in block.variables.labels] for f in (np.minimum, np.maximum)
        )
        self.shared = [low == high for low, high in zip(self.low, self.high, strict=True)]
        self.hubs = [self._hub(*axes) for axes in combinations(range(len(self.low)), 2)]

    def _hub(self, first: int, second: int) -> RowLabel:
        """The label that each variable has on one of two axes, as the edges at a node do."""
        ends = [self.block.variables.labels[axis][self.block.columns] for axis in (first, second)]
        hub, valid = np.full(len(self.count), ABSENT), np.zeros(len(self.count), bool)
        for end in ends[::-1]:
            label = end[np.minimum(self.starts, len(end) - 1)]
            misses = (ends[0] != label[self.block.rows]) & (ends[1] != label[self.block.rows])
            fits = self.present & (np.bincount(self.block.rows, misses, len(hub)) == 0)
            hub, valid = np.where(fits | (self.present & ~valid), label, hub), valid | fits
        return RowLabel(hub, valid, self.block.variables, first)

    def two_labels(self, rows: np.ndarray) -> list[RowLabel]:
        """The two members of an axis that each of these rows is about, as a sum over both ways round is."""
        for axis, (low, high) in enumerate(zip(self.low, self.high, strict=True)):
            labels = self.block.variables.labels[axis][self.block.columns]
            between = (labels != low[self.block.rows]) & (labels != high[self.block.rows])
            valid = (low < high) & (np.bincount(self.block.rows, between, len(low)) == 0)
            if valid[rows].all():
                return [RowLabel(end, valid, self.block.variables, axis) for end in (low, high)]
        return []

    def nth(self, rank: int) -> list[np.ndarray]:
        """The labels of each row's variable of this rank, in the order of their labels."""
        labels = [column[self.block.columns] for column in self.block.variables.labels]
        order = np.lexsort([*labels[::-1], self.block.rows])
        at = order[np.minimum(self.starts + rank, len(order) - 1)]
        return [np.where(self.count > rank, column[at], ABSENT) for column in labels]

    def _per_row(self, extreme: np.ufunc, labels: np.ndarray) -> np.ndarray:
        found = np.full(len(self.count), ABSENT)
        found[self.present] = extreme.reduceat(labels[self.block.columns], self.starts[self.present])
        return found


@dataclass(eq=False)
class RowLabel:
    """A label that can be read off each row: `ABSENT` where its part is, and not `valid` where it varies."""

    labels: np.ndarray
    valid: np.ndarray
    variables: Family
    axis: int


Key = list[tuple[RowLabel, int]]
"""Labels that agree, each with its shift from the first."""


def keyed_by_variables(rows: Family, matrix: Matrix, windows: bool) -> tuple[list[Family], int]:
    """The families, and how many of them had to be numbered for want of labels.

    With `windows`, a run of neighbouring members is known by its first or its last.
    """
    parts = [SignedBlock(block, len(rows)) for block in matrix.signed_blocks(rows)]
    present = np.array([part.present for part in parts]).reshape(-1, len(rows))
    shared = np.array([each & part.present for part in parts for each in part.shared]).reshape(-1, len(rows))
    pairs = np.array([part.count == 2 for part in parts]).reshape(-1, len(rows))
    clusters = groups(np.zeros(len(rows), int), *present, *shared, *pairs)
    if len(clusters) > MOST_CLUSTERS:
        return [_numbered(rows, np.arange(len(rows)), [], [])], 1
    # Rows at a boundary lack a part, and short sums share labels by accident, so both come later.
    clusters.sort(
        key=lambda c: (-present[:, c[0]].sum(), shared[:, c[0]].sum(), pairs[:, c[0]].sum(), -len(c))
    )
    found, unkeyed = [], 0
    while clusters:
        cluster = clusters.pop(0)
        mine = np.flatnonzero(present[:, cluster[0]])
        for members, keys, fixed in _keyings(rows, cluster, [parts[k] for k in mine], windows):
            labels = [key[0][0].labels[members] for key in keys]
            for place, other in enumerate(clusters):
                if not keys or np.delete(present[:, other[0]], mine).any():
                    continue
                fits, theirs = _fitting(rows, other, keys, fixed)
                own, new = Keys([rows.file[members], *labels]), Keys([rows.file[other[fits]], *theirs])
                if (
                    fits.any()
                    and _most_repeats(new) <= _most_repeats(own)
                    and (own.find(new.columns) < 0).all()
                ):
                    members = np.append(members, other[fits])
                    labels = [np.append(*pair) for pair in zip(labels, theirs, strict=True)]
                    clusters[place] = other[~fits]
            clusters = [c for c in clusters if len(c)]
            order = np.argsort(members)
            spellings = [key[0][0].variables.spellings[key[0][0].axis] for key in keys]
            families, numbered = _repeats_apart(rows, members[order], [c[order] for c in labels], spellings)
            found += families
            unkeyed += numbered
    return found, unkeyed


def _keyings(
    rows: Family, cluster: np.ndarray, parts: Sequence[SignedBlock], windows: bool
) -> Iterator[tuple[np.ndarray, list[Key], Key]]:
    """The rows of each family in a cluster, its keys, and the labels that all of its rows have."""
    shared, ends, apart = [], [], []
    for part in parts:
        variables, count = part.block.variables, part.count[cluster]
        for axis, same in enumerate(part.shared):
            if same[cluster[0]]:
                shared.append(RowLabel(part.low[axis], same, variables, axis))
            elif (
                windows
                and variables.is_numeric(axis)
                and np.median((part.high[axis] - part.low[axis])[cluster] / count) <= 2
            ):
                ends += [
                    [RowLabel(end[axis], np.ones_like(same), variables, axis)]
                    for end in (part.high, part.low)
                ]

    def tells_apart(row_labels: Sequence[RowLabel], repeats: int) -> bool:
        keys = Keys([rows.file[cluster], *(row_label.labels[cluster] for row_label in row_labels)])
        sizes = np.bincount(keys.distinct()[1])
        return sizes.max() <= repeats and (sizes == sizes.max()).mean() > 0.9

    if not tells_apart(shared, 1):
        hubs = [hub for part in parts for hub in part.hubs if hub.valid[cluster].all()]
        for part in parts:
            if 1 < (count := part.count[cluster]).min() == count.max() <= MOST_APART:
                for rank in range(count[0]):
                    valid, variables = part.count == count[0], part.block.variables
                    apart += [RowLabel(c, valid, variables, axis) for axis, c in enumerate(part.nth(rank))]
        twos = [part.two_labels(cluster) for part in parts]
        choices = [
            (extra, repeats) for repeats in (1, MOST_REPEATS) for extra in ([], hubs, *ends, apart, *twos)
        ]
        shared += next((extra for extra, repeats in choices if tells_apart(shared + extra, repeats)), apart)
    yield from _distinct_keys(cluster, shared)


def _distinct_keys(
    members: np.ndarray, row_labels: Sequence[RowLabel]
) -> Iterator[tuple[np.ndarray, list[Key], Key]]:
    keys: list[Key] = []
    fixed: Key = []
    for row_label in sorted(row_labels, key=lambda row_label: -len(row_label.variables.labels)):
        labels = row_label.labels[members]
        if labels.min() == labels.max():
            fixed.append((row_label, int(labels[0])))
            continue
        gaps = [labels - key[0][0].labels[members] for key in keys]
        same = [k for k, gap in enumerate(gaps) if gap.min() == gap.max() and abs(gap[0]) <= FARTHEST]
        if same:
            keys[same[0]].append((row_label, int(gaps[same[0]][0])))
            continue
        # `x[i, j] <= y[i]` and `x[i, j] <= y[j]` look alike, and are two families.
        hits = [gap == shift for gap in gaps for shift in (0, -1, 1)]
        for a, b in combinations([hit for hit in hits if _is_one_of_two_families(hit)], 2):
            if (a | b).all() and len(members) > 12 and len(np.unique(labels)) > 2:
                yield from _distinct_keys(members[a], row_labels)
                yield from _distinct_keys(members[~a], row_labels)
                return
        keys.append([(row_label, 0)])
    for number, key in enumerate(keys):
        # A row that joins `t - 1` and `t` belongs to `t`.
        key.sort(key=lambda pair: -pair[1])
        keys[number] = [(row_label, shift - key[0][1]) for row_label, shift in key]
    yield members, keys, fixed


def _is_one_of_two_families(rows: np.ndarray) -> bool:
    """Whether neither the marked rows nor the others are so few that they may be chance or a boundary."""
    most = 1 if len(rows) > MANY_ROWS else 1 - LEAST_FAMILY_SHARE
    return bool(LEAST_FAMILY_SHARE < rows.mean() < most)


def _fitting(
    rows: Family, others: np.ndarray, keys: Sequence[Key], fixed: Key
) -> tuple[np.ndarray, list[np.ndarray]]:
    """Which of the other rows could be of this family, and their labels if so."""
    fits, found = np.ones(len(others), bool), []
    for row_label, label in fixed:
        labels = row_label.labels[others]
        fits &= (labels == ABSENT) | (row_label.valid[others] & (labels == label))
    for key in keys:
        agreed = np.full(len(others), ABSENT)
        for row_label, shift in key:
            there = row_label.labels[others] != ABSENT
            labels = row_label.labels[others] - shift
            fits &= ~there | (row_label.valid[others] & ((agreed == ABSENT) | (agreed == labels)))
            agreed = np.where(there, labels, agreed)
        ends = [row_label.variables.ends[row_label.axis] for row_label, _ in key]
        file = np.minimum(rows.file[others], min(len(low) for low, _ in ends) - 1)
        low, high = np.min([e[0][file] for e in ends], axis=0), np.max([e[1][file] for e in ends], axis=0)
        fits &= (agreed >= low) & (agreed <= high)
        found.append(agreed)
    return fits, [labels[fits] for labels in found]


def _most_repeats(keys: Keys) -> int:
    return int(np.bincount(keys.distinct()[1]).max(initial=0))


def _repeats_apart(
    rows: Family, members: np.ndarray, labels: list[np.ndarray], spellings: list[dict[int, str]]
) -> tuple[list[Family], bool]:
    """Rows with one key are of different families if there are a few, or else of a set that no name shows."""
    family = _numbered(rows, members, labels, spellings)
    rank = family.labels[-1]
    most = np.zeros(rows.file[-1] + 1, int)
    np.maximum.at(most, family.file, rank)
    is_many = rank.max() >= (MOST_REPEATS if labels else MOST_SINGLE_ROWS)
    if is_many or (rank.max() > 0 and np.ptp(most[family.file])):
        return [family], True
    unnumbered = replace(family, labels=labels, spellings=spellings)
    return [unnumbered.take(repeats) for repeats in groups(rank)], not labels and rank.max() > 0


def _numbered(
    rows: Family, members: np.ndarray, labels: list[np.ndarray], spellings: list[dict[int, str]]
) -> Family:
    """With one more label, which counts the rows that share the others."""
    family = rows.take(members)
    rank = ranks(Keys([family.file, *labels]).distinct()[1])
    counting = {k: str(k) for k in range(rank.max() + 1)}
    return replace(family, labels=[*labels, rank], spellings=[*spellings, counting])

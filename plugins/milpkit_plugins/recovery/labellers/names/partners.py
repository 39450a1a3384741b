"""Variables that rows pair off have the same labels, however their names spell them."""

from __future__ import annotations

import string
from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations, product

import numpy as np

from milpkit_plugins.algebra import Keys
from milpkit_plugins.recovery.stack import Family
from milpkit_plugins.structure.hashing import groups

from .reading import Reading


def borrow_labels(reading: Reading) -> None:
    """Leaves no counted variables that rows pair off with labelled ones. They take their partners' labels."""
    labelled = [family for family in reading.variables if len(family.labels) > 1]
    for place, family in enumerate(reading.variables):
        if (numbers := reading.only_numbers(family)) is None:
            continue
        for other in (each for each in labelled if len(each) == len(family)):
            found = (_matching(pairs, len(family)) for pairs in _partners(family, other, reading))
            partners = next((each for each in found if each is not None), None)
            if partners is not None and reading.assume(f"the number in {family.example()} only counts", True):
                labels = [column[partners] for column in other.labels]
                reading.variables[place] = reading.relabelled(family, numbers, labels)
                break


def drop_prefixes(reading: Reading) -> None:
    """Leaves `3` for the label `t3`, and its `t` in the pattern, if the rows pair it with a `3`."""
    words = reading.words
    axes = {(f, k): frozenset(words.of(c)) for f in reading.variables for k, c in enumerate(f.labels)}
    prefixes = {axis: min(labels).rstrip(string.digits) for axis, labels in axes.items()}
    bare = {axis: {label.removeprefix(prefixes[axis]) for label in axes[axis]} for axis in axes}
    for (family, a), (other, b) in permutations(axes, 2):
        prefix, labels = prefixes[family, a], axes[family, a]
        if family is other or not prefix or bare[family, a] != axes[other, b] or labels & axes[other, b]:
            continue
        own = _without_prefix(family, labels, prefix, reading).labels[a]
        pairs = _partners(family, other, reading)
        if any((own[pair.columns[0]] == other.labels[b][pair.columns[1]]).all() for pair in pairs):
            reading.variables = [_without_prefix(f, labels, prefix, reading) for f in reading.variables]
            reading.rows = [_without_prefix(f, labels, prefix, reading) for f in reading.rows]
            return drop_prefixes(reading)


def _without_prefix(family: Family, labels: frozenset[str], prefix: str, reading: Reading) -> Family:
    pieces, columns = list(family.pieces), list(family.labels)
    for axis, column in enumerate(family.labels):
        if labels.issuperset(reading.words.of(column)) and not family.counted:
            pieces[axis] += prefix
            columns[axis] = reading.words.changed(column, lambda text: text.removeprefix(prefix))
    return replace(family, pieces=pieces, labels=columns)


def _partners(family: Family, other: Family, reading: Reading) -> Iterator[Keys]:
    """For each kind of row that has one term from each family, the pairs of their variables' places."""
    for own, theirs in product(_alone(family, reading), _alone(other, reading)):
        rows, a, b = np.intersect1d(own[0], theirs[0], assume_unique=True, return_indices=True)
        if not len(rows):
            continue
        for kind in groups(reading.parsed.row_kinds[rows]):
            yield Keys([own[1][a[kind]], theirs[1][b[kind]]]).unique()


def _alone(family: Family, reading: Reading) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each sign, the rows with just one such variable of the family, and its place."""
    entries, places = reading.parsed.entries(family)
    for side in (reading.stack.values[entries] > 0, reading.stack.values[entries] < 0):
        rows = reading.parsed.entry_rows[entries[side]]
        is_alone = np.bincount(rows)[rows] == 1
        yield rows[is_alone], places[side][is_alone]


def _matching(pairs: Keys, count: int) -> np.ndarray | None:
    """Each variable's partner. Some may lack a row, as in a first period, if both families have one order."""
    own, theirs = pairs.columns
    if np.array_equal(own, theirs) and 2 * len(pairs) > count:
        return np.arange(count)
    is_complete = len(np.unique(own)) == len(np.unique(theirs)) == len(pairs) == count
    return theirs[np.argsort(own)] if is_complete else None

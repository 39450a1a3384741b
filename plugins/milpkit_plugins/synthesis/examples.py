"""The targets' data, with members told apart by place within a file and by label across files."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from milpkit_plugins.algebra import Algebra, Data, Index, Keys
from milpkit_plugins.algebra.keys import Columns

from .usage import Usage

MOST_EMBEDDINGS = 6
SAMPLE = 20_000
"""So many entries show enough of any table."""


class Examples:
    def __init__(self, model: Algebra, data: Data) -> None:
        self.model, self.data, self.files = model, data, data.files
        self.usage = Usage(model)
        self.sizes = {name: data.sets[name].size for name in model.sets}
        self._identities: dict[str, np.ndarray] = {}

    def rows(self, name: str, file: int) -> slice:
        """Where a file's members are among all the files'."""
        start = int(self.sizes[name][:file].sum())
        return slice(start, start + int(self.sizes[name][file]))

    def labels(self, name: str, file: int) -> np.ndarray:
        return self.data.sets[name].labels[self.rows(name, file)]

    def numbers(self, name: str, file: int) -> np.ndarray:
        return self.data.sets[name].keys.columns[1][self.rows(name, file)]

    def places(self, name: str, files: np.ndarray, numbers: np.ndarray) -> np.ndarray:
        starts = self.sizes[name].cumsum() - self.sizes[name]
        return self.data.sets[name].keys.find([files, numbers]) - starts[files]

    def identities(self, name: str) -> np.ndarray:
        """A number for each member of each file, which is the same wherever the label is.

        Where each file has dates of its own, it is their places that correspond.
        """
        if name not in self._identities:
            members, seen = self.data.sets[name], dict[str, int]()
            if self.model.sets[name].numbered:
                found = np.unique(members.keys.columns[1], return_inverse=True)[1]
            else:
                found = np.array([seen.setdefault(label, len(seen)) for label in members.labels], int)
            if name in self.usage.timelike and np.bincount(found).max(initial=0) < self.files:
                found = self.places(name, *members.keys.columns)
            self._identities[name] = found
        return self._identities[name]

    def identified(self, sets: Sequence[str], columns: Columns) -> list[np.ndarray]:
        """Keys by identity, without their file."""
        return [
            self.identities(name)[self.data.sets[name].keys.find([columns[0], column])]
            for name, column in zip(sets, columns[1:], strict=True)
        ]

    def tuples(self, relation: str, file: int) -> np.ndarray:
        """A line of places for each tuple."""
        keys, sets = self.data.relations[relation], set_names(self.model.relations[relation].indices)
        rows = keys.columns[0] == file
        places = [
            np.searchsorted(self.numbers(name, file), column[rows])
            for name, column in zip(sets, keys.columns[1:], strict=True)
        ]
        return np.column_stack(places)


def set_names(indices: Sequence[Index]) -> tuple[str, ...]:
    return tuple(index.set.name for index in indices)


def embeddings(few: Sequence[str], many: Sequence[str]) -> Iterator[tuple[int, ...]]:
    """The ways to find each of a few sets at its own position among many."""
    ways = itertools.product(*([k for k, other in enumerate(many) if other == name] for name in few))
    return itertools.islice((way for way in ways if len(set(way)) == len(way)), MOST_EMBEDDINGS)


def one_file(columns: Sequence[np.ndarray], count: int | None = None) -> Keys:
    return Keys([np.zeros(len(columns[0]) if count is None else count, int), *columns])


def sample(count: int, most: int) -> np.ndarray:
    """All of some rows, or at most `most` of them, the same each time."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, most, replace=False))

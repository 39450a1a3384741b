"""The members of a model's sets and the contents of its tables, for one file or for several at once."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from .keys import NOWHERE, Columns, Keys

NUMBER = re.compile(r"(^-)?\d{1,9}(?=\D*$)")


def number_in(label: str) -> int | None:
    """The last number in a label, such as the 12 of `t12`."""
    found = NUMBER.search(label)
    return int(found[0]) if found else None


def unknown(table: Any, keys: Columns) -> np.ndarray:
    """A `supply` for those who can do without an entry."""
    return np.full(len(keys[0]), np.nan)


@dataclass(eq=False)
class Members:
    """Keys hold a member as a number: the one in its label if the set is numbered, or else its place."""

    keys: Keys
    labels: np.ndarray
    files: int = 1

    @classmethod
    def of(cls, labels_by_file: Sequence[Sequence[str]], numbered: bool) -> Members:
        labels = [label for part in labels_by_file for label in part]
        sizes = list(map(len, labels_by_file))
        numbers = list(map(number_in, labels)) if numbered else [k for size in sizes for k in range(size)]
        keys = Keys([np.repeat(np.arange(len(sizes)), sizes), np.array(numbers)])
        order = np.lexsort(keys.columns[::-1])
        return cls(keys.take(order), np.array(labels, object)[order], len(sizes))

    @cached_property
    def size(self) -> np.ndarray:
        return np.bincount(self.keys.columns[0], minlength=self.files)

    @cached_property
    def first(self) -> np.ndarray:
        return self._numbers_at(self.size.cumsum() - self.size)

    @cached_property
    def last(self) -> np.ndarray:
        return self._numbers_at(self.size.cumsum() - 1)

    def labels_by_file(self) -> list[list[str]]:
        return [list(part) for part in np.split(self.labels, self.size.cumsum()[:-1])]

    def number_of(self, label: str) -> np.ndarray:
        """The number of the member with this label in each file, or NOWHERE."""
        numbers, found = np.full(self.files, NOWHERE), self.labels == label
        numbers[self.keys.columns[0][found]] = self.keys.columns[1][found]
        return numbers

    def examples(self) -> str:
        """The labels of the first file that has any, in short: `1, 2, ..., 16`."""
        labels = list(self.labels[: self.size[np.argmax(self.size > 0)]])
        return ", ".join(labels if len(labels) <= 4 else [*labels[:2], "...", labels[-1]])

    def _numbers_at(self, rows: np.ndarray) -> np.ndarray:
        return np.append(self.keys.columns[1], NOWHERE)[np.where(self.size > 0, rows, -1)]


@dataclass(eq=False)
class Entries:
    keys: Keys
    values: np.ndarray


@dataclass(eq=False)
class Data:
    """A model's sets, relations and tables, each by its name."""

    files: int = 1
    sets: dict[str, Members] = field(default_factory=dict)
    relations: dict[str, Keys] = field(default_factory=dict)
    tables: dict[str, Entries] = field(default_factory=dict)
    orders: Sequence[Mapping[str, Any]] = ()
    """For each file, the order of its `columns` and `rows`, and the counters in their names."""
    aliases: Sequence[Mapping[str, Mapping[str, str]]] = ()
    """For each file, what it calls those `columns` and `rows` that the model spells in another way."""
    supply: Callable[[Any, Columns], np.ndarray] | None = None
    """Gives a table's values at keys that it lacks. Without it, such a key is an error."""
    variables: dict[str, Keys] = field(default_factory=dict)
    """Which variables exist, by their families' patterns. A build works this out."""
    point: np.ndarray | None = None
    """A feasible value for each of those variables, if drawing the data has found one."""

    def file(self, number: int) -> Data:
        """The data of one of the files."""

        def part(keys: Keys) -> tuple[Keys, np.ndarray]:
            rows = np.flatnonzero(keys.columns[0] == number)
            return Keys([np.zeros(len(rows), int), *(column[rows] for column in keys.columns[1:])]), rows

        alone = Data(orders=self.orders[number : number + 1], aliases=self.aliases[number : number + 1])
        for name, members in self.sets.items():
            keys, rows = part(members.keys)
            alone.sets[name] = Members(keys, members.labels[rows])
        alone.relations = {name: part(keys)[0] for name, keys in self.relations.items()}
        for name, entries in self.tables.items():
            keys, rows = part(entries.keys)
            alone.tables[name] = Entries(keys, entries.values[rows])
        return alone

    @classmethod
    def stacked(cls, parts: Sequence[Data]) -> Data:
        """The data of single files, as one."""

        def stack(keys: list[Keys]) -> Keys:
            files = np.repeat(np.arange(len(keys)), list(map(len, keys)))
            return Keys([files, *map(np.concatenate, zip(*(k.columns[1:] for k in keys), strict=True))])

        whole = cls(len(parts), orders=[part.orders[0] if part.orders else {} for part in parts])
        whole.aliases = [part.aliases[0] if part.aliases else {} for part in parts]
        for name in parts[0].sets:
            sets = [part.sets[name] for part in parts]
            labels = np.concatenate([members.labels for members in sets])
            whole.sets[name] = Members(stack([members.keys for members in sets]), labels, len(parts))
        whole.relations = {name: stack([p.relations[name] for p in parts]) for name in parts[0].relations}
        for name in parts[0].tables:
            tables = [part.tables[name] for part in parts]
            values = np.concatenate([entries.values for entries in tables])
            whole.tables[name] = Entries(stack([entries.keys for entries in tables]), values)
        return whole

"""What a model's formulas refer to: sets, their indices, relations and tables."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from milpkit import MilpkitError

from .data import Data, Members
from .keys import Columns, Keys
from .values import Frame, Value, as_value


class Set:
    """The members of a `numbered` set are the numbers in their labels, so `t - 1` is a member too.

    Those of an `ordered` set are numbered from 0 as they are listed, whatever their labels. `fixed` says why
    the set cannot change its size.
    """

    def __init__(self, name: str, numbered: bool = False, fixed: str = "", ordered: bool = False) -> None:
        self.name, self.fixed = name, fixed
        self.numbered, self.ordered = numbered or ordered, ordered
        self.indices: dict[str, Index] = {}
        self.first, self.last, self.size = (SetFact(self, fact) for fact in ("first", "last", "size"))
        self.end: Value | None = None

    def ends_at(self, last: Value) -> None:
        """The members are then the whole numbers from the first to this one, whatever the data list."""
        self.end, self.fixed = last, f"it ends at {last}"

    def members(self, data: Data) -> Members:
        """Those of one file."""
        listed = data.sets[self.name]
        if self.end is None:
            return listed
        last = int(self.end.evaluate(Frame.of(data))[0])
        return Members.of([list(map(str, range(listed.first[0], last + 1)))], numbered=True)

    def index(self, name: str) -> Index:
        return self.indices.setdefault(name, Index(name, self))

    def __getitem__(self, label: str) -> Member:
        return Member(self, label)

    def __repr__(self) -> str:
        return self.name


class Index(Value):
    def __init__(self, name: str, over: Set) -> None:
        self.name, self.set, self.free = name, over, frozenset([name])

    def evaluate(self, frame: Frame) -> np.ndarray:
        if self.name not in frame.columns:
            raise MilpkitError(f"The index {self.name} is neither in its family's name nor summed over.")
        return frame.columns[self.name]

    def substituted(self, indices: Mapping[str, Value]) -> Value:
        return indices.get(self.name, self)

    def __str__(self) -> str:
        return self.name


class SetFact(Value):
    def __init__(self, of: Set, fact: str) -> None:
        self.set, self.fact = of, fact

    def evaluate(self, frame: Frame) -> np.ndarray:
        return getattr(frame.data.sets[self.set.name], self.fact)[frame.file]

    def __str__(self) -> str:
        return f"{self.set}.{self.fact}"


class Member(Value):
    def __init__(self, of: Set, label: str) -> None:
        self.set, self.label = of, label

    def evaluate(self, frame: Frame) -> np.ndarray:
        return frame.data.sets[self.set.name].number_of(self.label)[frame.file]

    def __str__(self) -> str:
        return f"{self.set}[{text_literal(self.label)}]"


class Indexed:
    name: str
    indices: tuple[Index, ...]

    def subscripts(self, given: Any) -> tuple[Any, ...]:
        given = given if isinstance(given, tuple) else (given,)
        if len(given) != len(self.indices):
            raise MilpkitError(f"{self.name} has {len(self.indices)} indices, not {len(given)}.")
        return tuple(
            index.set[part] if isinstance(part, str) else part if part is ... else as_value(part)
            for index, part in zip(self.indices, given, strict=True)
        )

    def applied(self, formula: Value, subscripts: Sequence[Value]) -> Value:
        """A formula over its own indices, with these subscripts in their place."""
        pairs = zip(self.indices, subscripts, strict=True)
        return formula.substituted({index.name: part for index, part in pairs})

    def spell(self, data: Data, columns: Columns, row: int) -> str:
        """One key in the user's labels, for a message."""
        labels = []
        for index, column in zip(self.indices, columns[1:], strict=True):
            members = data.sets[index.set.name]
            [place] = members.keys.find([columns[0][[row]], column[[row]]])
            labels.append(members.labels[place] if place >= 0 else str(column[row]))
        return ", ".join(labels)


class Listing(Indexed, ABC):
    """Some of the tuples that its indices allow."""

    @abstractmethod
    def keys(self, data: Data) -> Keys: ...


class Relation(Listing):
    """`lanes[a, b]` holds for the listed tuples, and `lanes[a, ...]` is the one member that completes one.

    New tuples are drawn only `within` a condition. A `listed` one is a list of entries that no rule explains.
    """

    def __init__(
        self, name: str, indices: Sequence[Index], within: Value | None = None, listed: bool = False
    ) -> None:
        self.name, self.indices, self.within, self.listed = name, tuple(indices), within, listed

    def keys(self, data: Data) -> Keys:
        return data.relations[self.name]

    def __getitem__(self, given: Any) -> Value:
        subscripts = self.subscripts(given)
        return Partner(self, subscripts) if any(part is ... for part in subscripts) else Has(self, subscripts)


class Has(Value):
    def __init__(self, listing: Listing, subscripts: Sequence[Value]) -> None:
        self.listing, self.parts = listing, tuple(subscripts)

    def evaluate(self, frame: Frame) -> np.ndarray:
        return self.listing.keys(frame.data).find(frame.locate(self.parts)) >= 0

    def __str__(self) -> str:
        inside = ", ".join(map(str, self.parts))
        name = self.listing.name
        return f"{name}[{inside}]" if isinstance(self.listing, Relation) else f"{name}.has({inside})"


class Partner(Value):
    def __init__(self, relation: Relation, subscripts: Sequence[Any]) -> None:
        self.listing, self.parts = relation, tuple(part for part in subscripts if part is not ...)
        self.gap = 1 + [part is ... for part in subscripts].index(True)

    def evaluate(self, frame: Frame) -> np.ndarray:
        keys = self.listing.keys(frame.data)
        known = tuple(position for position in range(len(keys.columns)) if position != self.gap)
        starts, counts, order = keys.matching(known, frame.locate(self.parts))
        return np.append(keys.columns[self.gap][order], np.nan)[np.where(counts == 1, starts, -1)]

    def __str__(self) -> str:
        words = list(map(str, self.parts))
        words.insert(self.gap - 1, "...")
        return f"{self.listing.name}[{', '.join(words)}]"


class Table(Indexed, Value):
    """Numbers by key; with no index, one number. A pair of `symmetric` indices is stored one way round."""

    def __init__(self, name: str, indices: Sequence[Index], symmetric: Sequence[Index] = ()) -> None:
        self.name, self.indices, self.symmetric = name, tuple(indices), tuple(symmetric)

    def __getitem__(self, given: Any) -> Value:
        return Entry(self, self.subscripts(given))

    def evaluate(self, frame: Frame) -> np.ndarray:
        return self[()].evaluate(frame)

    def __str__(self) -> str:
        return self.name

    def at(self, data: Data, columns: Columns) -> np.ndarray:
        columns, entries = self.stored_keys(columns), data.tables[self.name]
        rows = entries.keys.find(columns)
        if not (absent := rows < 0).any():
            return entries.values[rows]
        if data.supply is None:
            key = self.spell(data, columns, int(absent.argmax()))
            raise MilpkitError(f"{self.name}.csv has no row for {key or 'its value'}. Add one.")
        values = np.append(entries.values, np.nan)[rows]
        values[absent] = data.supply(self, [column[absent] for column in columns])
        return values

    def stored_keys(self, columns: Columns) -> Columns:
        if not self.symmetric:
            return columns
        names, columns = [index.name for index in self.indices], list(columns)
        a, b = sorted(1 + names.index(index.name) for index in self.symmetric)
        columns[a], columns[b] = np.minimum(columns[a], columns[b]), np.maximum(columns[a], columns[b])
        return columns


class Definition(Table):
    """A table that a formula gives."""

    def __init__(self, name: str, indices: Sequence[Index], formula: Value) -> None:
        super().__init__(name, indices)
        self.formula = formula

    def walk(self) -> Iterator[Value]:
        yield self
        yield from self.formula.walk()

    def at(self, data: Data, columns: Columns) -> np.ndarray:
        keys = Keys(columns)
        first, place = keys.distinct()
        return self.formula.evaluate(Frame.of(data, self.indices, keys.take(first)))[place]


class Entry(Value):
    def __init__(self, table: Table, subscripts: Sequence[Value]) -> None:
        self.table, self.parts = table, tuple(subscripts)

    def evaluate(self, frame: Frame) -> np.ndarray:
        return self.table.at(frame.data, frame.locate(self.parts))

    def walk(self) -> Iterator[Value]:
        yield from super().walk()
        yield from self.table.walk()

    def __str__(self) -> str:
        return f"{self.table.name}[{', '.join(map(str, self.parts))}]" if self.parts else self.table.name


def tables_in(value: Value) -> list[Table]:
    """The tables of data that a formula reads, through any definitions."""
    found = (part for part in value.walk() if isinstance(part, Table) and not isinstance(part, Definition))
    return list({table.name: table for table in found}.values())


def relations_in(value: Value) -> list[Relation]:
    """The relations that a formula reads, each as often as it does."""
    listings = (part.listing for part in value.walk() if isinstance(part, Has | Partner))
    return [listing for listing in listings if isinstance(listing, Relation)]


def sets_in(value: Value) -> list[Set]:
    """The sets whose indices, members, ends or sizes a formula names."""
    return [part.set for part in value.walk() if isinstance(part, Index | Member | SetFact)]


def possible_tuples(data: Data, indices: Sequence[Index]) -> np.ndarray:
    """How many tuples the indices allow in each file."""
    return np.prod([data.sets[index.set.name].size for index in indices], axis=0, dtype=float)


def text_literal(text: str) -> str:
    """Python code for the text, in double quotes where that needs no escape."""
    code = repr(text)
    return f'"{code[1:-1]}"' if '"' not in text else code

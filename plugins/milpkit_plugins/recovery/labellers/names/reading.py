"""The names cut at every separator, and a reading of them in progress."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
import pyarrow as pa

from milpkit import MilpkitError
from milpkit_plugins.algebra import Keys
from milpkit_plugins.recovery.stack import Family, Stack
from milpkit_plugins.structure.hashing import colour, groups, set_colour
from milpkit_plugins.structure.names.parsing import TEXT, name_forms

MOST_DIGITS = 9
BRACKET, PAIR = re.compile(r"[()\[\]]"), re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


class Vocabulary(dict[int, str]):
    """The spelling of every axis until the labels get their codes: each word by its number."""

    def __init__(self, words: Sequence[str]) -> None:
        super().__init__(enumerate(words))
        self._numbers = dict(zip(words, self, strict=True))

    def numbers(self, texts: Iterable[str]) -> np.ndarray:
        found = []
        for text in texts:
            found.append(self._numbers.setdefault(text, len(self)))
            self[found[-1]] = text
        return np.array(found, int)

    def of(self, column: np.ndarray) -> list[str]:
        """The different words of a column."""
        return [self[number] for number in present(column).tolist()]

    def changed(self, column: np.ndarray, change: Callable[[str], str]) -> np.ndarray:
        """The column with each word changed."""
        return self.numbers(map(change, self.of(column)))[np.searchsorted(present(column), column)]

    def integers(self, column: np.ndarray) -> np.ndarray | None:
        """The whole numbers that the column's words spell, if they all do."""
        texts = self.of(column)
        if not all(text.isdecimal() and len(text) <= MOST_DIGITS for text in texts):
            return None
        return np.array(texts).astype(int)[np.searchsorted(present(column), column)]

    def joined(self, family: Family, start: int, stop: int) -> Family:
        """With one label in place of these axes and the text between them."""
        keys = Keys(family.labels[start:stop])
        first, place = keys.distinct()
        column = self.numbers(self.texts(family.take(first), start, stop))[place]
        labels = [*family.labels[:start], column, *family.labels[stop:]]
        pieces = [*family.pieces[: start + 1], *family.pieces[stop:]]
        return replace(family, pieces=pieces, labels=labels, spellings=[self] * len(labels))

    def texts(self, family: Family, start: int, stop: int) -> list[str]:
        """What each name has from one axis up to another."""
        joints = ["", *family.pieces[start + 1 : stop]]
        names = zip(*(column.tolist() for column in family.labels[start:stop]), strict=True)
        return ["".join(joint + self[k] for joint, k in zip(joints, name, strict=True)) for name in names]


class ParsedNames:
    """A family for each form of name, and what the matrix says about the members.

    Members are of one *kind* if they meet the same first words of names, with the same senses and signs.
    """

    def __init__(self, stack: Stack) -> None:
        parts = [pa.array(t.column_names, TEXT) for t in stack.targets]
        parts += [pa.array(t.row_names, TEXT) for t in stack.targets]
        try:
            names = pa.concat_arrays(parts)
            encoded = names.dictionary_encode()
        except (pa.ArrowException, UnicodeError):
            raise MilpkitError("Some names are not UTF-8 text.") from None
        self.column_names, self.row_names = names[: len(stack.cost)], names[len(stack.cost) :]
        forms, words = name_forms(encoded.dictionary)
        self.stack, self.words = stack, Vocabulary(words)
        form_of, place = np.zeros((2, len(encoded.dictionary)), int)
        for number, form in enumerate(forms):
            form_of[form.names], place[form.names] = number, np.arange(len(form.names))

        def family(members: np.ndarray, names: np.ndarray, file: np.ndarray) -> Family:
            form = forms[form_of[names[members[0]]]]
            labels = [column[place[names[members]]].astype(int) for column in form.tokens]
            return Family(form.pieces, members, file[members], labels, [self.words] * len(labels))

        columns, rows = np.split(encoded.indices.to_numpy(), [len(stack.cost)])
        self.variables = [family(members, columns, stack.column_file) for members in groups(form_of[columns])]
        self.rows = [family(members, rows, stack.row_file) for members in groups(form_of[rows])]
        heads = np.unique([stem(form.pieces[0]) for form in forms], return_inverse=True)[1]
        self._column_heads, self._row_heads = heads[form_of[columns]], heads[form_of[rows]]

    @cached_property
    def entry_rows(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.stack.lengths), dtype=np.int32), self.stack.lengths)

    @cached_property
    def row_kinds(self) -> np.ndarray:
        return self._row_kinds(self._column_heads)

    @cached_property
    def column_kinds(self) -> np.ndarray:
        return self._column_kinds(colour(self.row_kinds, self._row_heads))

    @cached_property
    def nameless_kinds(self) -> np.ndarray:
        """Of the variables, for when the first words may be labels."""
        return self._column_kinds(self._row_kinds(self.stack.integral.astype(int)))

    def _row_kinds(self, columns: np.ndarray) -> np.ndarray:
        stack = self.stack
        met = 2 * columns[stack.columns] + (stack.values > 0)
        return colour(stack.senses, set_colour(self.entry_rows, met, len(stack.lengths)))

    def _column_kinds(self, rows: np.ndarray) -> np.ndarray:
        stack = self.stack
        met = rows[self.entry_rows] + (stack.values > 0)
        return colour(stack.integral, set_colour(stack.columns, met, len(stack.cost)))

    def entries(self, family: Family) -> tuple[np.ndarray, np.ndarray]:
        """The places of the nonzeros of a family of variables, and of their variables in the family."""
        places = np.full(len(self.stack.cost), -1, np.int32)
        places[family.members] = np.arange(len(family))
        found = np.flatnonzero(places[self.stack.columns] >= 0)
        return found, places[self.stack.columns[found]]


class Reading:
    """The passes change `variables` and `rows`. Where the evidence is mixed, they `assume`."""

    def __init__(self, parsed: ParsedNames, answers: Mapping[str, bool]) -> None:
        self.parsed, self.stack, self.words, self._answers = parsed, parsed.stack, parsed.words, answers
        self.variables, self.rows = list(parsed.variables), list(parsed.rows)
        self.questions: dict[str, bool] = {}
        """The claims that description length should decide, each with the guess."""
        self.misnamed = np.empty(0, int)
        """The variables whose names hid their families."""

    def assume(self, claim: str, guess: bool, *, sure: bool = False) -> bool:
        if not sure:
            self.questions.setdefault(claim, bool(guess))
        return self._answers.get(claim, guess)

    def change(self, function: Callable[[Family], Family]) -> None:
        self.variables, self.rows = list(map(function, self.variables)), list(map(function, self.rows))

    def only_numbers(self, family: Family) -> np.ndarray | None:
        """The number in each name, if that is its only label."""
        return (
            self.words.integers(family.labels[0]) if len(family.labels) == 1 and not family.counter else None
        )

    def relabelled(self, family: Family, numbers: np.ndarray, labels: list[np.ndarray]) -> Family:
        """With these labels, and the numbers in its names as a counter."""
        counted = family.pattern([f"#{self.words[int(family.labels[0][numbers.argmin()])]}"])
        spellings: list[dict[int, str]] = [self.words] * len(labels)
        return replace(family, labels=labels, spellings=spellings, counted=counted, numbers=numbers)

    def kinds(self, family: Family) -> np.ndarray:
        """Of the members of one of the present families."""
        is_row = any(family is each for each in self.rows)
        return (self.parsed.row_kinds if is_row else self.parsed.column_kinds)[family.members]


def present(column: np.ndarray) -> np.ndarray:
    """The different numbers of words."""
    return np.flatnonzero(np.bincount(column))


def crosses_a_bracket(label: str) -> bool:
    """As `fuel)|flow` does, and `Frankfurt_(Main)` does not."""
    return bool(BRACKET.search(PAIR.sub("", label)))


def stem(piece: str) -> str:
    return piece.strip("_#;:,$@ .|-[]()'\"")


def merged(families: Sequence[Family]) -> Family:
    """The members of all, under the pieces of the first."""
    members = np.concatenate([family.members for family in families])
    whole = replace(
        families[0],
        members=members,
        file=np.concatenate([family.file for family in families]),
        labels=[np.concatenate(each) for each in zip(*(family.labels for family in families), strict=True)],
        numbers=np.concatenate([family.numbers for family in families]),
    )
    return whole.take(np.argsort(members, kind="stable"))


def grouped_by(families: Iterable[Family], key: Callable[[Family], object]) -> list[list[Family]]:
    found: dict[object, list[Family]] = {}
    for family in families:
        found.setdefault(key(family), []).append(family)
    return list(found.values())


def usual_kinds(labels: np.ndarray, kinds: np.ndarray) -> np.ndarray:
    """For each different label, in ascending order, the kind that most of its members have."""
    pairs = Keys([labels, np.unique(kinds, return_inverse=True)[1]])
    first, place = pairs.distinct()
    first = first[np.argsort(-np.bincount(place), kind="stable")]
    return kinds[first[np.unique(labels[first], return_index=True)[1]]]

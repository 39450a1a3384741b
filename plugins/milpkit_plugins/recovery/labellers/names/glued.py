"""Labels with no separator between them: `x_i3t7`, or the row `cap_3427` of the variables `x_342_7`."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import permutations, takewhile

import numpy as np

from milpkit_plugins.recovery.stack import Family, spread_sample

from .heads import FEW_WORDS
from .reading import Reading, Vocabulary, present

GLUED = re.compile(r"([^\W\d_]*\d+)([^\W\d_]+\d+)")
SAMPLE = 30


def split_glued(reading: Reading) -> None:
    """Leaves two labels for one such as `i3t7`, if most of its first halves go with most of its second."""
    words = reading.words
    columns = (column for family in reading.variables for column in family.labels)
    glued = {label for column in columns if _is_grid(labels := words.of(column)) for label in labels}

    def split(family: Family) -> Family:
        for axis in reversed(range(len(family.labels))):
            if glued.issuperset(words.of(family.labels[axis])):
                family = _cut(family, axis, lambda label: len(GLUED.sub(r"\1", label)), words)
        return family

    if glued and reading.assume(f"{min(glued)} is two labels", True):
        reading.change(split)


def _is_grid(labels: Sequence[str]) -> bool:
    halves = [match.groups() for match in takewhile(bool, map(GLUED.fullmatch, labels)) if match]
    sizes = [len(set(half)) for half in zip(*halves, strict=True)]
    return len(halves) == len(labels) and min(sizes) > 1 and 2 * len(labels) > sizes[0] * sizes[1]


def split_glued_rows(reading: Reading) -> None:
    """Leaves two labels for that of a row, if it is two labels of the row's variables end to end."""
    found = []
    for rows in reading.rows:
        # The first number may name the family, as in `con2_3427`.
        is_numbered = len(rows.labels) == 2 and len(present(rows.labels[0])) <= FEW_WORDS
        parts = rows.split(0) if is_numbered and rows.pieces[0][-1:].isalpha() else [rows]
        cut = [_unglued(part, reading) for part in parts]
        found += [rows] if cut == parts else cut
    reading.rows = found


def _unglued(rows: Family, reading: Reading) -> Family:
    stack, words = reading.stack, reading.words
    is_filled = stack.lengths[rows.members] > 0
    if len(rows.labels) != 1 or not is_filled.any():
        return rows
    filled = rows.take(is_filled)
    if not _halves(filled.take(spread_sample(len(filled), SAMPLE)), reading):
        return rows
    if not (halves := _halves(filled, reading)):
        return rows
    if is_filled.all():
        pieces = [rows.pieces[0], "", rows.pieces[1]]
        return replace(rows, pieces=pieces, labels=halves, spellings=[words, words])
    # An empty row has no variable to show the cut.
    width, *others = set(map(len, words.of(halves[1])))
    is_clear = not others and min(map(len, words.of(rows.labels[0]))) > width
    return _cut(rows, 0, lambda label: -width, words) if is_clear else rows


def _halves(rows: Family, reading: Reading) -> list[np.ndarray]:
    """The two labels of each row's first variable that make up its own, if there are such."""
    stack, words = reading.stack, reading.words
    columns = stack.columns[stack.starts[rows.members]]
    for family in reading.variables:
        places = np.searchsorted(family.members, columns).clip(max=len(family) - 1)
        if np.array_equal(family.members[places], columns):
            for first, second in permutations((column[places] for column in family.labels), 2):
                labels = zip(rows.labels[0].tolist(), first.tolist(), second.tolist(), strict=True)
                if all(words[own] == words[a] + words[b] for own, a, b in labels):
                    return [first, second]
    return []


def _cut(family: Family, axis: int, where: Callable[[str], int], words: Vocabulary) -> Family:
    column, pieces, labels = family.labels[axis], list(family.pieces), list(family.labels)
    first = words.changed(column, lambda label: label[: where(label)])
    labels[axis : axis + 1] = [first, words.changed(column, lambda label: label[where(label) :])]
    pieces.insert(axis + 1, "")
    return replace(family, pieces=pieces, labels=labels, spellings=[words] * len(labels))

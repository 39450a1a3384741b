"""What tools add to names: quotes, marks for a minus, and running numbers."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from milpkit_plugins.algebra import Keys
from milpkit_plugins.recovery.stack import COUNTER, Family

from .reading import Reading, Vocabulary, grouped_by, merged, stem

QUOTES = re.compile("['\"]")


def merge_forms(reading: Reading) -> None:
    """Leaves one family for names that differ only in quotes, or in marks that belong to their labels."""
    reading.variables = list(aligned(reading.variables, reading.words))
    reading.rows = list(aligned(reading.rows, reading.words))


def aligned(families: Sequence[Family], words: Vocabulary) -> Iterator[Family]:
    for group in grouped_by(families, lambda family: (stem(family.pieces[0]), len(family.labels))):
        group.sort(key=lambda family: (len(QUOTES.sub("", "".join(family.pieces))), -len(family)))
        while group:
            fitted = [_with_pieces(family, group[0].pieces, words) for family in group]
            alike = [family for family in fitted if family is not None]
            yield merged(alike) if len(alike) > 1 else group[0]
            group = [family for family, each in zip(group, fitted, strict=True) if each is None]


def _with_pieces(family: Family, pieces: Sequence[str], words: Vocabulary) -> Family | None:
    """The further marks go to a label, as in `stock__3` for -3 and `x[Frankfurt_(Main),3]`."""
    labels = list(family.labels)
    for place, pair in enumerate(zip(family.pieces, pieces, strict=True)):
        own, wanted = (QUOTES.sub("", piece) for piece in pair)
        if own == wanted:
            continue
        if place < len(labels) and own[:-1] == wanted and own[-1] in "_-" and not wanted[-1:].isalnum():
            labels[place] = words.changed(labels[place], f"{own[-1]}{{}}".format)
        elif place and wanted and own[1:] == wanted and own[0] in ")]":
            labels[place - 1] = words.changed(labels[place - 1], f"{{}}{own[0]}".format)
        else:
            return None
    return replace(family, pieces=list(pieces), labels=labels)


def drop_counters(reading: Reading) -> None:
    """Leaves no label that only runs through all the variables, or all the rows, as in `make(a,3)#17`."""
    reading.variables = _without_counter(reading.variables, reading)
    reading.rows = _without_counter(reading.rows, reading)


def _without_counter(families: list[Family], reading: Reading) -> list[Family]:
    for end in (-1, 0):
        counts = {f: found for f in families if (found := _counts(f, end, reading.words)) is not None}
        if sum(map(len, counts)) <= sum(map(len, families)) / 2:
            continue
        together = Keys([np.concatenate([f.file for f in counts]), np.concatenate(list(counts.values()))])
        if together.has_repeats():
            continue
        if reading.assume(f"{next(iter(counts)).example()} holds a counter", True, sure=len(counts) > 1):
            start = min(int(numbers.min()) for numbers in counts.values())
            return [counted(f, end, counts[f], start) if f in counts else f for f in families]
    return families


def _counts(family: Family, end: int, words: Vocabulary) -> np.ndarray | None:
    """The numbers at this end of the names, if they tell the members apart and so does the rest."""
    if not family.labels or Keys([family.file, family.labels[end]]).has_repeats():
        return None
    rest = family.labels[1:] if end == 0 else family.labels[:-1]
    return None if Keys([family.file, *rest]).has_repeats() else words.integers(family.labels[end])


def counted(family: Family, end: int, numbers: np.ndarray, start: int) -> Family:
    pieces, labels, axis = list(family.pieces), list(family.labels), end % len(family.labels)
    pieces[axis : axis + 2] = [pieces[axis] + COUNTER + pieces[axis + 1]]
    del labels[axis]
    spellings, counter = family.spellings[1:], f"{{##{start}}}"
    return replace(
        family, pieces=pieces, labels=labels, spellings=spellings, numbers=numbers, counter=counter
    )

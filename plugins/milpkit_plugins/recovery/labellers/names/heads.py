"""Tells the words that name a family, as `min` in `spec_min_3`, from those that are labels."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from milpkit_plugins.recovery.stack import Family

from .reading import Reading, Vocabulary, grouped_by, merged, present, stem, usual_kinds

FEW_WORDS = 8
"""So many may name families without the matrix's support."""
MOST_KINDS = 40
FEWEST_HEADS = 4
"""Fewer families that are built alike, such as `buy`, `rent` and `lease`, are the author's own."""
HEAD = re.compile(r"_*[^\W\d_]*")


def complete_heads(reading: Reading) -> None:
    """Leaves no word of a family's name among its first labels."""
    heads = defaultdict(set)
    for family in (*reading.variables, *reading.rows):
        for column in family.labels:
            for word in present(column).tolist():
                heads[word].add(stem(family.pieces[0]))
    recurring = {word for word, found in heads.items() if len(found) > 1}
    reading.variables = list(_completed(reading.variables, recurring, reading, are_rows=False))
    reading.rows = list(_completed(reading.rows, recurring, reading, are_rows=True))


def _completed(
    families: Sequence[Family], recurring: set[int], reading: Reading, are_rows: bool
) -> Iterator[Family]:
    for group in grouped_by(families, lambda family: family.pieces[0]):
        labelled = [family for family in group if family.labels]
        is_bracketed = re.search(r"[\[(]", group[0].pieces[0])
        names = [] if is_bracketed or not labelled else _naming(labelled, recurring, reading, are_rows)
        parts = []
        for family in group:
            is_named = np.isin(family.labels[0], names) if family.labels else np.zeros(1, bool)
            if not is_named.any():
                yield family
                continue
            parts += family.take(is_named).split(0)
            if not is_named.all():
                yield family.take(~is_named)
        yield from _completed(parts, recurring, reading, are_rows)


def _naming(group: Sequence[Family], recurring: set[int], reading: Reading, are_rows: bool) -> list[int]:
    """The first words that name families. Labels recur in other names, and their members are of one kind."""
    firsts = {family: present(family.labels[0]).tolist() for family in group}
    every = sorted(set().union(*firsts.values()))
    own, is_usual = set[int](), False
    for family, words in firsts.items():
        if are_words(family.labels[0], reading.words):
            found = {word for word in words if word not in recurring and not reading.words[word].isdecimal()}
            found |= _prefixes(family, every) if len(group) > 1 else set()
            own, is_usual = own | found, is_usual or 2 * len(found) >= len(words)
    if not own or len(own) > MOST_KINDS:
        return []
    if len(every) == 1:
        return every
    all_kinds = reading.parsed.row_kinds if are_rows else reading.parsed.column_kinds
    kinds = usual_kinds(
        *map(np.concatenate, zip(*((f.labels[0], all_kinds[f.members]) for f in group), strict=True))
    )
    alone = sum((kinds == kind).sum() == 1 for kind in kinds[np.isin(every, list(own))])
    by_names, by_matrix = is_usual and len(own) <= FEW_WORDS, 2 * alone > len(own)
    claim = f"{group[0].pieces[0]}{min(reading.words[word] for word in own)} is a family of its own"
    # A row's label that no variable has is suspect, whatever its kind.
    sure = by_names == by_matrix and (is_usual or not are_rows)
    return sorted(own) if reading.assume(claim, is_usual and (by_names or by_matrix), sure=sure) else []


def _prefixes(family: Family, first_words: Sequence[int]) -> set[int]:
    """The words before labels that also come first, as `max` in `stock_max_a` beside `stock_a`."""
    if len(family.labels) < 2:
        return set()
    following: Mapping[int, set[int]] = defaultdict(set)
    for first, second in np.unique(family.labels[:2], axis=1).T.tolist():
        following[first].add(second)
    seconds = set().union(*following.values())
    return {
        word
        for word, after in following.items()
        if word not in seconds and len(after) > 1 and after.issubset(first_words)
    }


def are_words(column: np.ndarray, words: Vocabulary) -> bool:
    """Whether the labels differ in more than a number."""
    texts = words.of(column)
    return len({re.sub(r"^[-_]?\d+|\d+", "#", text) for text in texts}) > 1 or not re.search(r"\d", texts[0])


def join_heads(reading: Reading) -> None:
    """Leaves no label as the first word of a family's name, as `bolt` would be in `bolt_make_3`."""
    words, parsed = reading.words, reading.parsed
    elsewhere = {_head(family) for family in reading.rows}
    elsewhere |= {word for family in reading.rows for column in family.labels for word in words.of(column)}
    labels = set[str]()
    for group in grouped_by((f for f in reading.variables if _head(f) in elsewhere), _headless):
        if len(group) >= FEWEST_HEADS:
            kinds = {frozenset(parsed.nameless_kinds[family.members].tolist()) for family in group}
            if 2 * len(kinds) <= len(group) and reading.assume(f"{_head(group[0])} is a label", True):
                labels |= set(map(_head, group))
    reading.variables = _joined_heads(reading.variables, labels, words)
    reading.rows = _joined_heads(reading.rows, labels, words)
    # Many single rows of one kind, such as `protein` and `fat`, are named by their labels alone.
    single = (f for f in reading.rows if not f.labels and len(f) <= reading.stack.files)
    for group in grouped_by(single, lambda family: (_headless(family), parsed.row_kinds[family.members[0]])):
        if len(group) > FEW_WORDS and reading.assume(f"{_head(group[0])} is a label", True):
            others = [family for family in reading.rows if family not in group]
            reading.rows = others + _joined_heads(group, set(map(_head, group)), words)


def _head(family: Family) -> str:
    return HEAD.match(family.pieces[0])[0]  # type: ignore[index]


def _headless(family: Family) -> tuple[str, ...]:
    return family.pieces[0].removeprefix(_head(family)), *family.pieces[1:]


def _joined_heads(families: Sequence[Family], heads: set[str], words: Vocabulary) -> list[Family]:
    freed = [
        replace(
            family,
            pieces=["", *_headless(family)],
            labels=[words.numbers([_head(family)]).repeat(len(family)), *family.labels],
            spellings=[words, *family.spellings],
        )
        for family in families
        if _head(family) in heads - {""}
    ]
    joined = [merged(group) for group in grouped_by(freed, lambda family: tuple(family.pieces))]
    return [family for family in families if _head(family) not in heads - {""}] + joined


def split_kinds(reading: Reading) -> None:
    """Leaves no label that never changes, and none that tells variables of different kinds apart."""
    reading.variables = [part for family in reading.variables for part in _by_kind(family, reading)]
    reading.rows = list(map(without_constants, reading.rows))


def _by_kind(family: Family, reading: Reading) -> Iterator[Family]:
    family, parsed = without_constants(family), reading.parsed
    # Between commas stand the author's own indices.
    is_unclear = len(family.labels) > 1 and "," not in "".join(family.pieces)
    for axis, column in enumerate(family.labels if is_unclear else ()):
        count, is_word = len(present(column)), are_words(column, reading.words)
        if count > (MOST_KINDS if is_word else FEW_WORDS * (axis == 0)):
            continue
        every = parsed.column_kinds if family.name else parsed.nameless_kinds
        kinds = len(np.unique(usual_kinds(column, every[family.members])))
        claim = f"{reading.words[column[0]]} in {family.example()} names a family"
        # `x1` and `x2` are two families more often than `x_1` and `x_2` are.
        guess = not family.name or (not is_word and family.pieces[0][-1:].isalpha())
        if (2 * kinds > count if is_word else kinds == count) and reading.assume(claim, guess):
            yield from (each for part in family.split(axis) for each in _by_kind(part, reading))
            return
    yield family


def without_constants(family: Family) -> Family:
    for axis in reversed(range(len(family.labels))):
        if family.labels[axis].min() == family.labels[axis].max():
            [family] = family.split(axis)
    return family

"""Pieces that always go together are one label: `AB_100`, `115_STEAM_1`, `2025_01_27`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from milpkit_plugins.algebra import Keys
from milpkit_plugins.recovery.stack import Family, spread_sample
from milpkit_plugins.structure.hashing import first_places, grouped, varies
from milpkit_plugins.structure.names.calendars import Calendar
from milpkit_plugins.structure.names.parsing import WORD, bare_words

from .heads import are_words
from .reading import Reading, Vocabulary, crosses_a_bracket

SAMPLE = 20


def join_dates(reading: Reading) -> None:
    """Leaves each date or time as one label, also where its year and month never change."""
    reading.change(partial(_with_dates, reading=reading))


def _with_dates(family: Family, reading: Reading) -> Family:
    words, first = reading.words, family.take(np.arange(1))
    for start, stop in _spans(family):
        [text] = words.texts(first, start, stop)
        if re.search(rf"datetime\.\w+\({re.escape(text)}\)", first.example()):
            return _with_dates(words.joined(family, start, stop), reading)
        if _is_date([text], stop - start):
            joined = words.joined(family, start, stop)
            labels = words.of(joined.labels[start])
            sure = any(re.search(r"\b0\d|_0\d|:", each) for each in labels)
            if _is_date(labels, stop - start) and reading.assume("the names hold dates", True, sure=sure):
                return _with_dates(joined, reading)
    return family


def _is_date(texts: Sequence[str], pieces: int) -> bool:
    """Whether each piece is a field. A number after a date is an index, unless minutes follow it."""
    calendar = Calendar.of(texts)
    if calendar is None or not calendar.is_evident:
        return False
    # Other text may only mark a field, as the T of an ISO time and the Q of a quarter do.
    fields, other = calendar.fields, re.sub(r"[^\W\d_]{0,2}{.*?}", "", calendar.template)
    is_clock = ":{M" in calendar.template
    if len(fields) < pieces or WORD.search(other) or not (is_clock or fields & set("Yb")):
        return False
    if is_clock and "S" in fields and ":{S" not in calendar.template:
        return False  # That number follows the time, and is no part of it.
    if "H" not in fields:
        return "Y" in fields or bool(re.search(r"(?<!\d)0\d", " ".join(texts)))
    is_round = "M" in fields and all(each.minute % 5 == each.second == 0 for each in calendar.moments)
    return is_clock or is_round or "T{H" in calendar.template


def _spans(family: Family) -> Iterator[tuple[int, int]]:
    """Runs of two or more axes, the longest first."""
    count = len(family.labels)
    return ((start, start + size) for size in range(count, 1, -1) for start in range(count - size + 1))


@dataclass(frozen=True, eq=False)
class Pair:
    """Two axes of a family with no changing label between them. At the ends of a name, one has no words."""

    family: Family
    axes: tuple[int, int]
    words: tuple[frozenset[str], frozenset[str]]
    constants: frozenset[str]
    """The family's labels that never change."""


def join_pieces(reading: Reading) -> None:
    """Leaves two pieces of a name apart only if one of them is an index without the other."""
    _join_known(reading)
    settled: set[tuple[frozenset[str], frozenset[str]]] = set()
    while True:
        pairs = [
            pair for family in (*reading.variables, *reading.rows) for pair in _pairs(family, reading.words)
        ]
        for pair in (each for each in pairs if all(each.words) and each.words not in settled):
            if _is_one_label(pair, pairs, reading):
                joined = reading.words.joined(pair.family, pair.axes[0], pair.axes[1] + 1)
                reading.change(lambda family, old=pair.family, new=joined: new if family is old else family)  # type: ignore[misc]
                _join_known(reading)
                break
            settled.add(pair.words)
        else:
            return


def _join_known(reading: Reading) -> None:
    """Joins the pieces of labels that stand whole in other names, however they are punctuated."""
    words = reading.words
    columns = (column for family in (*reading.variables, *reading.rows) for column in family.labels)
    known = {bare_words(word) for column in columns for word in words.of(column) if not word.isalnum()}

    def joined(family: Family) -> Family:
        some = family.take(spread_sample(len(family), SAMPLE))
        for start, stop in _spans(family):
            texts = set(words.texts(some, start, stop))
            if 2 * sum(bare_words(text) in known for text in texts) > len(texts):
                return joined(words.joined(family, start, stop))
        return family

    if known:
        reading.change(joined)


def _pairs(family: Family, words: Vocabulary) -> Iterator[Pair]:
    axes = {axis: frozenset(words.of(column)) for axis, column in enumerate(family.labels)}
    changing = [(axis, each) for axis, each in axes.items() if len(each) > 1]
    constants = frozenset(word for each in axes.values() if len(each) == 1 for word in each)
    for (a, first), (b, second) in pairwise([(-1, frozenset[str]()), *changing, (-1, frozenset[str]())]):
        yield Pair(family, (a, b), (first, second), constants)


def _are_alike(first: frozenset[str], second: frozenset[str]) -> bool:
    """Whether they seem to be of one set. Small numbers coincide too easily for a part to count."""
    are_numbers = all(word.isdecimal() for word in first)
    whole = len(first | second) if are_numbers else min(len(first), len(second))
    return 2 * len(first & second) > whole


def _is_one_label(pair: Pair, pairs: Sequence[Pair], reading: Reading) -> bool:
    family, (a, b), words = pair.family, pair.axes, reading.words
    between = "".join(family.pieces[a + 1 : b + 1])
    if "," in between or crosses_a_bracket(between) or family.pieces[b].startswith((")", "]")):
        return False
    likeness = {other: [*map(_are_alike, pair.words, other.words)] for other in pairs}
    if any(all(alike) and other.family.pattern_of_owner for other, alike in likeness.items()):
        return False
    # A name that has one of the pieces as a constant does not show the other alone.
    together = all(
        first == second or not other.constants.isdisjoint(pair.words[0] | pair.words[1])
        for other, (first, second) in likeness.items()
    )
    sizes = [np.bincount(Keys([family.file, family.labels[axis]]).unique().columns[0]) for axis in (a, b)]
    room = int(sizes[0] @ sizes[1])
    is_sparse = Keys([family.file, family.labels[a], family.labels[b]]).count_unique() < room
    if not together and (not is_sparse or _are_alike(*pair.words)):
        return False
    among_variables = [other for other in pairs if other.family in reading.variables]
    if family in reading.rows:
        # Only labels that the rows alone have, such as a machine `M_1` whose load they limit.
        are_own = not any(any(likeness[other]) for other in among_variables)
        return are_own and is_sparse and any(are_words(family.labels[axis], words) for axis in (a, b))
    if any(_rows_part(other, reading) for other in among_variables if all(likeness[other])):
        return False
    [label] = words.texts(family.take(np.arange(1)), a, b + 1)
    return reading.assume(f"{label} is one label", together and is_sparse, sure=together and is_sparse)


def _rows_part(pair: Pair, reading: Reading) -> bool:
    """Whether rows of some kind mostly sum over one of the two pieces, and hold the other still."""
    parsed, family = reading.parsed, pair.family
    entries, places = parsed.entries(family.take(family.file == family.file[0]))
    if not len(entries):
        return False
    rows = parsed.entry_rows[entries]
    term = grouped(2 * rows + (reading.stack.values[entries] > 0))
    each = first_places(term)
    first, second = (varies(term, family.labels[axis][places])[each] for axis in pair.axes)
    kind = grouped(parsed.row_kinds[rows[each]])
    parted, mixed = np.bincount(kind, first != second), np.bincount(kind, first & second)
    return bool((parted > np.maximum(mixed, 1)).any())

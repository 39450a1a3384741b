"""Labels that hold the separator, and so differ in their numbers of pieces: `Oslo` and `New_York`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from milpkit_plugins.algebra import Keys
from milpkit_plugins.recovery.stack import Family

from .forms import aligned
from .reading import Reading, Vocabulary, crosses_a_bracket, grouped_by, present, usual_kinds

Middle = tuple[str, ...]
"""The ragged part of a name: words, with the separators between them."""


def even_out(reading: Reading) -> None:
    """Leaves one family where names differ only in how many pieces their labels have."""
    words, sides = reading.words, (reading.variables, reading.rows)
    ragged = {}
    suffixed = []  # As `pump_2` is beside `pump`. They may as well have one more index.
    for alike in (each for side in sides for each in grouped_by(side, lambda family: family.pieces[0])):
        group = tuple(sorted((f for f in alike if f.labels), key=lambda family: len(family.labels)))
        if len({len(family.labels) for family in group}) > 1:
            start, end = _shared_ends(group, words)
            if start + end < len(group[0].labels):
                ragged[group] = start, end
            elif start and _share_a_kind(group, reading):
                ragged[group] = start - 1, end
                suffixed.append(group)
    if not ragged:
        return
    steady = [family for side in sides for family in side if not any(family in group for group in ragged)]
    changing = (column for family in steady for column in family.labels if np.ptp(column))
    known = {word for column in changing for word in words.of(column)}
    evened, compounds = {}, {}
    # Groups with one ragged label first, and then large ones, since they show best which labels there are.
    for group in sorted(ragged, key=lambda g: (len(g[0].labels) - sum(ragged[g]) > 1, -sum(map(len, g)))):
        evened[group], compounds[group] = _evened(group, *ragged[group], known, reading)
    seen = Counter(label for each in compounds.values() for label in each)
    for group in ragged:
        if any(map(crosses_a_bracket, compounds[group])):
            continue
        recur = any(seen[label] > 1 for label in compounds[group])
        sure = recur and group not in suffixed
        claim = f"{group[0].example()} and {group[-1].example()} are of one family"
        guess = recur or any(ragged[group]) or _share_a_kind(group, reading)
        if reading.assume(claim, guess, sure=sure):
            side = next(side for side in sides if group[0] in side)
            side[:] = [family for family in side if family not in group] + evened[group]


def _shared_ends(group: Sequence[Family], words: Vocabulary) -> tuple[int, int]:
    """How many labels the forms share at the start and at the end."""

    def is_shared(axis: int) -> bool:
        each = [words.of(family.labels[axis]) for family in group]
        if all(word.lstrip("_-").isdecimal() for own in each for word in own) and axis < 0:
            return True
        return all(2 * len(own) > len(set().union(*each)) for own in each)

    shortest, start, end = len(group[0].labels), 0, 0
    while start + end < shortest and is_shared(-1 - end):
        end += 1
    while start + end < shortest and is_shared(start):
        start += 1
    return start, end


def _share_a_kind(group: Sequence[Family], reading: Reading) -> bool:
    kinds = [reading.kinds(family) for family in group]
    usual = [usual_kinds(np.zeros(len(each), int), each)[0] for each in kinds]
    return all(own in kinds[0] or usual[0] in each for own, each in zip(usual, kinds, strict=True))


def _evened(
    group: Sequence[Family], start: int, end: int, known: set[str], reading: Reading
) -> tuple[list[Family], set[str]]:
    """The group with as many labels in each name, and the labels of several pieces. Adds those to `known`."""
    middles: list[Middle] = []
    places, words = [], reading.words
    for family in group:
        stop = len(family.labels) - end
        first, place = Keys(family.labels[start:stop]).distinct()
        places.append(place + len(middles))
        for name in np.transpose(family.labels[start:stop])[first].tolist():
            pairs = zip(family.pieces[start:stop], name, strict=True)
            middles.append(tuple(part for piece, word in pairs for part in (piece, words[word]))[1:])
    cut = _labels_of(middles, known, reading)
    columns = [words.numbers("".join(label) for label in column) for column in cut[::2]]
    known.update(words[number] for column in columns for number in present(column).tolist())
    families = []
    for family, place in zip(group, places, strict=True):
        stop = len(family.labels) - end
        labels = [*family.labels[:start], *(column[place] for column in columns), *family.labels[stop:]]
        pieces = [*family.pieces[: start + 1], *(joints[0][0] for joints in cut[1::2]), *family.pieces[stop:]]
        families.append(replace(family, pieces=pieces, labels=labels, spellings=[words] * len(labels)))
    return list(aligned(families, words)), {
        "".join(each) for column in cut[::2] for each in column if each[1:]
    }


def _labels_of(middles: Sequence[Middle], known: set[str], reading: Reading) -> list[list[Middle]]:
    """Columns of labels and of separators, by turns. A cut is made where what lies on either side recurs."""
    distinct = list(dict.fromkeys(middles))
    if min(map(len, distinct)) == 1:
        return [list(middles)]
    heads = Counter(each[:k] for each in distinct for k in range(1, len(each), 2))
    tails = Counter(each[k + 1 :] for each in distinct for k in range(1, len(each), 2))

    def merit(middle: Middle, cut: int) -> tuple[int, int]:
        halves = middle[:cut], middle[cut + 1 :]
        return sum("".join(half) in known for half in halves), heads[halves[0]] * tails[halves[1]]

    cuts = {each: max(range(1, len(each), 2), key=lambda cut: merit(each, cut)) for each in distinct}
    left, right = [each[: cuts[each]] for each in middles], [each[cuts[each] + 1 :] for each in middles]
    halves = Counter("".join(half) for each, k in cuts.items() for half in (each[:k], each[k + 1 :]))
    lone = sum(count == 1 and half not in known for half, count in halves.items())
    is_known = all("".join(each) in known for each in distinct)
    claim = f"{''.join(distinct[0])} is two labels"
    if (
        is_known
        or 2 * lone > len(distinct)
        or not reading.assume(claim, 4 * lone < len(distinct), sure=not lone)
    ):
        return [list(middles)]
    joints = [each[cuts[each] : cuts[each] + 1] for each in middles]
    return [*_labels_of(left, known, reading), joints, *_labels_of(right, known, reading)]

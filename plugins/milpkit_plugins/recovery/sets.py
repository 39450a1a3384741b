"""Works out which axes of the families range over one set, and lists its members."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from milpkit_plugins.algebra import Data, Index, Keys, Members, Set
from milpkit_plugins.algebra.data import number_in
from milpkit_plugins.algebra.naming import respelt

from .coincidences import is_triangle, is_window, never_equal
from .identifiers import Identifiers
from .placements import Placed, place
from .stack import (
    SCHEME,
    Family,
    Labelling,
    Matrix,
    Order,
    Refused,
    Stack,
    are_of_one_scheme,
    are_plain_numbers,
    spread_sample,
)

Axis = tuple[Family, int]
Terms = Mapping[Family, Sequence[Placed]]
TIME, OTHERS = "tusvw", "ijkmnpqrghabcdef"
SPARSEST = 3


@dataclass(eq=False)
class FoundSet:
    """A set, with the codes of its members in the order of `Members.keys`."""

    set: Set
    codes: Keys
    numbers: np.ndarray
    letters: list[str]
    spelling: dict[int, str]
    is_sequence: bool
    """Whether the model steps through it, as through time."""


class Sets:
    def __init__(self, labelling: Labelling, terms: Terms, data: Data, names: Identifiers) -> None:
        self._names, variables = names, labelling.variables
        self._of: dict[Axis, FoundSet] = {}
        axes = [axis for family in (*variables, *terms) for axis in _axes(family)]
        self._labels = {a: _distinct(a[0].file, a[0].labels[a[1]]) for a in axes}
        joined, stepped, decided = DisjointSet(axes), [], dict[str, Axis]()
        for family, k in (axis for axis in axes if axis[0].sets):
            joined.merge(decided.setdefault(family.sets[k], (family, k)), (family, k))
        self._letters = {name: names.claim(name).lower() for name in decided}
        for first, second, steps in _links(variables, terms):
            if len(both := _decided(joined.subset(first) | joined.subset(second))) > 1:
                raise Refused(
                    f"{' and '.join(both)} cannot be two sets: {first[0].example()} makes them one."
                )
            joined.merge(first, second)
            stepped += [first] * steps
        self._join_by_labels(joined, labelling, terms)
        classes: dict[Axis, list[Axis]] = {}
        for axis in axes:
            classes.setdefault(joined[axis], []).append(axis)
        sequences = {joined[axis] for axis in stepped}
        sequences |= {joined[decided[name]] for name, steps in labelling.sequences.items() if steps}
        sequences -= {joined[decided[name]] for name, steps in labelling.sequences.items() if not steps}
        self.found: dict[str, FoundSet] = {}
        for root in sorted(classes, key=lambda root: root not in sequences):
            found = self._made(classes[root], root in sequences, data)
            self._of |= dict.fromkeys(classes[root], found)
            self.found[found.set.name] = found

    def of(self, family: Family, axis: int) -> FoundSet:
        return self._of[family, axis]

    def numbers(self, family: Family, axis: int) -> np.ndarray:
        found = self.of(family, axis)
        if found.set.numbered and not found.set.ordered:
            return _number(family.labels[axis])
        return found.numbers[found.codes.find([family.file, family.labels[axis]])]

    def pattern(self, family: Family, indices: Sequence[Index]) -> str:
        """What spells the family's names."""
        if family.counted:
            return family.counted
        pictures = (_picture(self.of(*axis).spelling, family.spellings[axis[1]]) for axis in _axes(family))
        return family.pattern([f"{index}{picture}" for index, picture in zip(indices, pictures, strict=True)])

    def index(self, over: Set, taken: Sequence[Index]) -> Index:
        """The set's first index that is not taken."""
        letters, used = self.found[over.name].letters, {index.name for index in taken}
        if used.issuperset(letters):
            alphabet = TIME if letters[0] in TIME else OTHERS
            start = alphabet.find(letters[0])
            letters.append(self._names.claim_letter(alphabet[start + 1 :][:3] if start >= 0 else letters[:1]))
        return over.index(next(letter for letter in letters if letter not in used))

    def twins(self, data: Data) -> Iterator[tuple[str, str]]:
        """The pairs of sets with the same labels in every file, unless the owner said that they are two."""
        for first, second in combinations(self.found, 2):
            a, b = data.sets[first], data.sets[second]
            is_decided = {first.lower(), second.lower()} <= set(self._letters.values())
            if np.array_equal(a.size, b.size) and np.array_equal(a.labels, b.labels) and not is_decided:
                yield first, second

    def _join_by_labels(self, joined: DisjointSet, labelling: Labelling, terms: Terms) -> None:
        """Shared words make one set. So do shared numbers, unless the model sets the two side by side."""
        together = [_axes(family) for family in (*labelling.variables, *terms)]
        together += [_axes(rows) + _axes(term.block.variables) for rows in terms for term in terms[rows]]
        for first, second in combinations(self._labels, 2):
            a, b = self._labels[first], self._labels[second]
            if joined.connected(first, second) or not (common := (a.find(b.columns) >= 0).sum()):
                continue
            mine, theirs = joined.subset(first), joined.subset(second)
            meet = any(not mine.isdisjoint(axes) and not theirs.isdisjoint(axes) for axes in together)
            if not (are_plain_numbers(a.columns[1]) and are_plain_numbers(b.columns[1])):
                same = common >= min(len(a), len(b)) / 2
            elif meet:
                is_no_chance = labelling.joins_twins or len(np.unique(np.bincount(a.columns[0]))) > 2
                same = common == len(a) == len(b) and is_no_chance
            else:
                (low, high), (other_low, other_high) = first[0].ends[first[1]], second[0].ends[second[1]]
                same = np.array_equal(high, other_high) and abs(low - other_low).max() <= (
                    common > 5 * len(low)
                )
            if same and len(_decided(mine | theirs)) < 2:
                joined.merge(first, second)

    def _made(self, axes: Sequence[Axis], is_sequence: bool, data: Data) -> FoundSet:
        columns = zip(*(self._labels[axis].columns for axis in axes), strict=True)
        codes = _distinct(*map(np.concatenate, columns))
        file, code = codes.columns
        spellings = [family.spellings[axis] for family, axis in axes]
        spelling = {k: v for each in reversed(spellings) for k, v in each.items()}
        one_scheme, steps = are_of_one_scheme(code), np.diff(code)[np.diff(file) == 0]
        order = next((each for each in spellings if isinstance(each, Order) and one_scheme), None)
        evenly = len(np.unique(steps)) == 1 or steps.sum() <= SPARSEST * len(steps)
        numbered = bool(one_scheme and re.search(r"\d", spelling[code[0]]) and (evenly or is_sequence))
        # The labels do not show their numbers, as when `_3` stands for -3.
        ordered = order is not None or (numbered and number_in(spelling[code.min()]) != _number(code.min()))
        if not (numbered or ordered):
            codes = codes.take(np.lexsort([_order_of_words(axes, codes), file]))
        labels: list[list[str]] = [[] for _ in range(data.files)]
        for own, each in zip(*(column.tolist() for column in codes.columns), strict=True):
            labels[own].append(spelling[each] if order is None else order.labels[own][each % SCHEME])
        members = Members.of(labels, numbered and not ordered)
        stem = re.match(r"[A-Za-z]*", spelling[code[0]])[0] if one_scheme and not ordered else ""  # type: ignore[index]
        if decided := _decided(axes):
            letter = self._letters[decided[0]]
        else:
            letter = self._names.claim_letter([stem[:4], *(TIME if is_sequence or ordered else OTHERS)])
        made = Set(letter.upper(), numbered, ordered=ordered)
        data.sets[made.name] = members
        return FoundSet(
            made, codes, members.keys.columns[1], [letter], spelling, is_sequence and made.numbered
        )


def sets_of(stack: Stack, labelling: Labelling) -> tuple[Sets, Data]:
    """Those that inference would find, with their members."""
    matrix, data = Matrix(stack, labelling.variables), Data(stack.files)
    terms = {f: [term for block in matrix.blocks(f) for term in place(f, block)] for f in labelling.rows}
    return Sets(labelling, terms, data, Identifiers()), data


def _decided(axes: Iterable[Axis]) -> list[str]:
    """The sets to which the owner has given these axes."""
    return sorted({family.sets[axis] for family, axis in axes if family.sets})


def _number(code: Any) -> Any:
    return (code + SCHEME // 2) % SCHEME - SCHEME // 2


def _picture(usual: Mapping[int, str], own: Mapping[int, str]) -> str:
    """What follows an index in a pattern, if a family has its own way to spell the set's labels."""
    pairs = [(usual[code], label) for code, label in own.items() if code in usual]
    others = (label for theirs, label in pairs if label != theirs)
    zeros = (
        re.sub(r"[^\W_]+", lambda m: "0" * (len(m[0]) if m[0][0] == "0" else 1), each) for each in others
    )
    for picture in dict.fromkeys(zeros):
        if "{" not in picture and all(respelt(theirs, picture) == label for theirs, label in pairs):
            return f":{picture}"
    return ""


def _axes(family: Family) -> list[Axis]:
    return [(family, axis) for axis in range(len(family.labels))]


def _distinct(*columns: np.ndarray) -> Keys:
    """Sorted by file and code. Codes are ranked first, since words lie far apart."""
    file, code = columns
    if not are_of_one_scheme(code):
        code = np.searchsorted(np.unique(code), code)
    return Keys(columns).take(Keys([file, code]).distinct()[0])


def _order_of_words(axes: Sequence[Axis], codes: Keys) -> np.ndarray:
    """As the widest family first lists them, unless a family of pairs has each pair one way round only."""
    count = len(codes)
    for (family, a), (other, b) in combinations(axes, 2):
        if family is other:
            tails, heads = (codes.find([family.file, family.labels[axis]]) for axis in (a, b))
            pairs = Keys([tails, heads]).project((0, 1))
            sizes = np.bincount(codes.columns[0])
            if len(pairs) == (sizes * (sizes - 1) // 2).sum() and (pairs.find(pairs.columns[::-1]) < 0).all():
                return np.bincount(pairs.columns[1], minlength=count)
    seen = np.full(count, np.inf)
    for family, axis in axes:
        first = Keys([family.file, family.labels[axis]]).find(codes.columns)
        seen = np.where(np.isinf(seen) & (first >= 0), first, seen)
        if np.isfinite(seen).all():
            break
    return seen


def _links(variables: Sequence[Family], terms: Terms) -> Iterator[tuple[Axis, Axis, bool]]:
    """Axes that the model itself ties together, and whether it does so by a step or an order."""
    for family in (*variables, *terms):
        sample = family.take(spread_sample(len(family), 5000))
        for a, b in combinations(range(len(family.labels)), 2):
            if any(
                test(sample.labels[a], sample.labels[b], sample.file) for test in (never_equal, is_triangle)
            ):
                yield (family, a), (family, b), False
    for rows, placed in terms.items():
        for term in placed:
            family, block = term.block.variables, term.block.take(spread_sample(len(term.block), 5000))
            for axis, source in term.sources.items():
                if isinstance(source.base, int):
                    yield (rows, source.base), (family, axis), source.shift != 0
            bound = {source.base for source in term.sources.values()}
            for axis in set(range(len(family.labels))) - term.sources.keys():
                for own in set(range(len(rows.labels))) - bound:
                    if is_window(
                        rows.labels[own][block.rows],
                        family.labels[axis][block.columns],
                        rows.file[block.rows],
                    ):
                        yield (rows, own), (family, axis), True

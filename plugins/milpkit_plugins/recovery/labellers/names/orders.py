"""Gives the labels their codes. Those of a calendar, and those that the rows chain, are numbered in order."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import depth_first_order

from milpkit_plugins.algebra import Keys
from milpkit_plugins.algebra.data import NUMBER
from milpkit_plugins.recovery.stack import SCHEME, Family, Order, are_of_one_scheme
from milpkit_plugins.structure.hashing import groups
from milpkit_plugins.structure.names.parsing import bare_words
from milpkit_plugins.structure.names.sequences import evident_values, numbers_in

from .reading import Reading, present

Axis = tuple[Family, int]
SHORTEST_CHAIN = 3


def find_orders(reading: Reading) -> None:
    """Leaves codes for labels, such that neighbours in an order differ by one."""
    axes = [(f, axis) for f in (*reading.variables, *reading.rows) for axis in range(len(f.labels))]
    seen = {(family, axis): present(family.labels[axis]) for family, axis in axes}
    codes = _codes(list(seen.values()), reading.words)
    labels = {(family, axis): codes[family.labels[axis]] for family, axis in axes}
    spellings = {axis: {int(codes[k]): reading.words[k] for k in seen[axis].tolist()} for axis in axes}
    scheme = max(int(codes.max(initial=0)) // SCHEME + 1, 1)
    for number, domain in enumerate(_domains(reading.variables, spellings), scheme):
        spelling = {code: text for axis in reversed(domain) for code, text in spellings[axis].items()}
        if not (orders := _orders(domain, labels, spelling, reading)):
            continue
        members = Keys([np.repeat(np.arange(len(orders)), list(map(len, orders))), np.concatenate(orders)])
        places = np.concatenate([number * SCHEME + np.arange(len(order)) for order in orders])
        texts = [[spelling[code] for code in order.tolist()] for order in orders]
        for axis in axes:
            if axis in domain or (axis[0] in reading.rows and _is_part(spellings[axis], spelling)):
                found = members.find([axis[0].file, labels[axis]])
                if (found >= 0).all():
                    first = np.unique(places[found], return_index=True)[1]
                    own = (spellings[axis][code] for code in labels[axis][first].tolist())
                    spellings[axis] = order = Order(zip(places[found[first]].tolist(), own, strict=True))
                    order.labels, labels[axis] = texts, places[found]

    def coded(family: Family) -> Family:
        own = [(family, axis) for axis in range(len(family.labels))]
        return replace(
            family, labels=[labels[each] for each in own], spellings=[spellings[each] for each in own]
        )

    reading.change(coded)


def _codes(columns: Sequence[np.ndarray], words: Mapping[int, str]) -> np.ndarray:
    """A code for each word. Two spellings of a label share one, unless some axis has both."""
    used, apart = np.unique(np.concatenate([np.empty(0, int), *columns])).tolist(), set[int]()
    codes = np.zeros(len(words), np.int64)
    for _ in range(2):
        schemes: dict[tuple[str, ...], int] = {("", ""): 0}
        first: dict[tuple[str, ...], str] = {}
        for k in used:
            word = words[k]
            if not word.isalnum() and k not in apart:
                word = re.sub(r"^_(?=\d+$)", "-", word)
                word = first.setdefault(bare_words(word), word) if len(bare_words(word)) > 1 else word
            found = None if k in apart else NUMBER.search(word)
            scheme = (word[: found.start()], word[found.end() :]) if found else (word,)
            codes[k] = schemes.setdefault(scheme, len(schemes)) * SCHEME + (int(found[0]) if found else 0)
        apart = {k for some in columns if len(np.unique(codes[some])) < len(some) for k in some.tolist()}
        apart = {k for k in apart if not words[k].isalnum() or re.search(r"(?<!\d)0\d", words[k])}
        if not apart:
            break
    return codes


def _domains(variables: Sequence[Family], spellings: Mapping[Axis, Mapping[int, str]]) -> list[list[Axis]]:
    """The variables' axes, grouped by their labels."""
    axes = [(family, axis) for family in variables for axis in range(len(family.labels))]
    found: list[list[Axis]] = []
    for axis in sorted(axes, key=lambda axis: -len(spellings[axis])):
        domain = next((each for each in found if _is_part(spellings[axis], spellings[each[0]])), None)
        if domain is None:
            found.append(domain := [])
        domain.append(axis)
    return found


def _is_part(few: Mapping[int, str], many: Mapping[int, str]) -> bool:
    """Whether most of the labels are among the many. A short count such as 1, 2, 3 is so by chance."""
    is_count = min(few) in (0, 1) and max(few) - min(few) < len(few)
    return 2 * len(few.keys() & many.keys()) > len(many if is_count else few)


def _orders(
    domain: Sequence[Axis], labels: Mapping[Axis, np.ndarray], spelling: Mapping[int, str], reading: Reading
) -> list[np.ndarray] | None:
    """Each file's codes in their order; None if they have none, or if their numbers show it already."""
    file = np.concatenate([family.file for family, _ in domain])
    code = np.concatenate([labels[axis] for axis in domain])
    first = np.sort(Keys([file, np.searchsorted(sorted(spelling), code)]).distinct()[0])
    listed = [code[first[file[first] == each]] for each in range(reading.stack.files)]
    texts = list(spelling.values())
    values = evident_values(texts)
    is_evident = values is not None
    is_even = all(len(np.unique(np.diff(np.sort(own)))) <= 1 for own in listed)
    if is_even and are_of_one_scheme(code) and not is_evident:
        return None
    value = dict(zip(spelling, values or numbers_in(texts) or (), strict=False))
    rows, met = [], []
    for family, axis in domain:
        entries, places = reading.parsed.entries(family)
        rows.append(reading.parsed.entry_rows[entries])
        met.append(labels[family, axis][places])
    row, label = np.concatenate(rows), np.concatenate(met)
    orders = []
    for number, own in enumerate(listed):
        own = np.array(sorted(own.tolist(), key=value.__getitem__), int) if value else own
        mine, sorter = reading.stack.row_file[row] == number, np.argsort(own)
        links = Links(row[mine], sorter[np.searchsorted(own[sorter], label[mine])], len(own), reading)
        chain = links.chain(has_values=bool(value))
        if chain is None and not is_evident:
            return None
        orders.append(own if chain is None else own[chain])
    first_label, second_label = (spelling[each] for each in np.concatenate(orders)[[0, 1]].tolist())
    return orders if reading.assume(f"{second_label} follows {first_label}", True, sure=is_evident) else None


class Links:
    """The labels of one set that each row of a file holds, by their places in a guess at their order."""

    def __init__(self, row: np.ndarray, place: np.ndarray, count: int, reading: Reading) -> None:
        keys = Keys([row, place])
        first, group = keys.distinct()
        size = np.bincount(row[first])[row[first]]
        kinds = reading.parsed.row_kinds[row[first]]
        # A sum over the whole set shows no order, and nor do those of its kind that lack a few members.
        kept = (size > 1) & ~np.isin(kinds, kinds[size == count])
        self.keys, self.count = keys.take(first[kept]), count
        self.sizes, self.weights = size[kept], np.bincount(group)[kept]
        self.kinds = groups(kinds[kept]) if kept.any() else []

    def chain(self, has_values: bool) -> np.ndarray | None:
        """An order in which some kind of row holds only neighbours, and joins them all."""
        if self.count < SHORTEST_CHAIN:
            return None
        if self._joins(guess := np.arange(self.count)):
            return guess
        return next((path for path in self._paths(has_values) if self._joins(path)), None)

    def _joins(self, order: np.ndarray) -> bool:
        (row, place), following = self.keys.columns, np.empty_like(order)
        following[order] = np.roll(order, -1)
        goes_on = self.keys.find([row, following[place]]) >= 0
        joined = np.zeros(self.count, bool)
        for entries in self.kinds:
            if np.count_nonzero(~goes_on[entries]) == len(np.unique(row[entries])):
                joined[place[entries[goes_on[entries]]]] = True
        return bool(joined[order[:-1]].all())

    def _paths(self, has_values: bool) -> Iterator[np.ndarray]:
        """The paths that rows with two labels trace, each in the likelier direction."""
        for entries in self.kinds:
            ends = entries[self.sizes[entries] == 2].reshape(-1, 2)
            tails, heads = self.keys.columns[1][ends.T]
            links = sparse.csr_array((np.ones(len(ends)), (tails, heads)), shape=(self.count, self.count))
            degrees = np.diff((links + links.T).indptr)
            if degrees.min() == 0 or degrees.max() > 2:
                continue
            path = depth_first_order(links, int(degrees.argmin()), directed=False, return_predecessors=False)
            if len(path) == self.count:
                rank = np.argsort(path)
                # A row has most of its variables in its own period, and looks back.
                forward = np.diff(self.weights[ends]).ravel() @ np.sign(rank[heads] - rank[tails])
                forward = np.sign(np.diff(path)).sum() if has_values or not forward else forward
                yield path if forward >= 0 else path[::-1]

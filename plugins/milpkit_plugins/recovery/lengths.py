"""Description length, in bits: the one measure by which recovery chooses between readings."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np
from scipy.special import gammaln

from milpkit_plugins.algebra import Algebra, Data, Frame, Index, Keys, Members, Value
from milpkit_plugins.algebra.keys import Columns
from milpkit_plugins.algebra.symbols import Entry, Has, Member, Partner, possible_tuples
from milpkit_plugins.algebra.values import Number

from .numbers import close, decimals
from .stack import spread_sample

CHANCE = 8.0
"""A rule must save so many bits, with its search in its price. Chance does that once in 256 times."""
SYMBOL = 6.0
"""A name in the code: one of about 64."""
OPERATOR = 2.5
DECLARATION = 4 * SYMBOL
"""A line that introduces a set, a table or a family, apart from its formulas."""
CLOSE_CALL = DECLARATION
"""Two readings that differ by less are in doubt."""
UNROUNDED = 30.0
"""A number with all nine digits at which files are compared."""
ZERO = 1.5
"""A zero that only places the point. People choose round numbers, so it tells less than another digit."""
SAMPLE = 2000


def number_bits(number: float) -> float:
    """A constant: its significant digits, and the zeros before or after them."""
    if not math.isfinite(number) or number == 0:
        return 1.0
    digits, exponent = f"{abs(number):.8e}".split("e")
    digits = digits.replace(".", "").rstrip("0")
    zeros = max(-int(exponent), int(exponent) + 1 - len(digits), 0)
    return 1 + math.log2(1 + int(digits)) + ZERO * zeros


def formula_bits(formula: Value) -> float:
    if isinstance(formula, Number):
        return 1 + number_bits(formula.value)
    if isinstance(formula, Index):
        return 1.0
    is_name = isinstance(formula, Entry | Has | Partner | Member)
    return (SYMBOL if is_name else OPERATOR) + sum(map(formula_bits, formula.parts))


def subset_bits(room: np.ndarray | float, count: np.ndarray | float) -> float:
    """Which `count` of `room` things are listed. Arrays stand for several such lists."""
    room = np.maximum(room, count)
    choices = gammaln(room + 1) - gammaln(np.add(count, 1)) - gammaln(room - count + 1)
    return float(np.sum(choices / math.log(2) + np.log2(room + 1)))


def grid_bits(values: np.ndarray) -> float:
    """One of these numbers, as a point of the coarsest grid that holds them all."""
    values = values[np.isfinite(values)]
    if (digits := decimals(values)) is None:
        return UNROUNDED
    steps = np.round(values * 10.0**digits)
    if not steps.any() or abs(steps).max() > 2**52:
        return UNROUNDED * steps.any()
    if np.ptp(steps):
        steps = steps / np.gcd.reduce(steps.astype(np.int64))
    return float(min(np.log2(max(np.ptp(steps), abs(steps).max() / 4) + 1), UNROUNDED))


def values_bits(values: np.ndarray) -> float:
    """A column of numbers: each in full, or else the different ones and then which stands where."""
    if not len(values):
        return 0.0
    some = values[spread_sample(len(values), SAMPLE)]
    each, counts = grid_bits(some), np.unique(some, return_counts=True)[1]
    listed = len(counts) * each - counts @ np.log2(counts / len(some))
    first = number_bits(float(some[np.argmax(abs(some))]))
    return first + min(each, float(listed) / len(some)) * (len(values) - 1) * (len(counts) > 1)


def model_bits(model: Algebra, data: Data) -> float:
    """The code and all its sets, lists, tables and orders. What a later file repeats is paid for once."""
    families = len(model.variables) + len(model.rows)
    declared = families + len(model.relations) + len(model.tables) + len(model.definitions)
    formulas = [*model.formulas(), *(each.formula for each in model.definitions.values())]
    terms = sum(len(rows.body.terms) for rows in model.rows)
    bits = DECLARATION * declared + SYMBOL * terms + sum(map(formula_bits, formulas))
    bits += sets_bits(model, data)
    for name, relation in model.relations.items():
        keys = data.relations[name]
        room = possible_tuples(data, relation.indices)
        bits += relation_bits(keys.columns[0], by_label(data, relation.indices, keys), room)
    for name, table in model.tables.items():
        entries = data.tables[name]
        bits += table_bits(by_label(data, table.indices, entries.keys), entries.values)
    return bits + sum(_order_bits(np.asarray(places)) for order in data.orders for places in order.values())


def sets_bits(model: Algebra, data: Data) -> float:
    return sum(
        DECLARATION * (1 + each.ordered) + _members_bits(data.sets[name], each.numbered)
        for name, each in model.sets.items()
    )


def by_label(data: Data, indices: Sequence[Index], keys: Keys) -> list[np.ndarray]:
    """The keys without their file, with a number for each member that is the same wherever its label is."""
    columns = []
    for index, column in zip(indices, keys.columns[1:], strict=True):
        members = data.sets[index.set.name]
        places = None if index.set.numbered else members.keys.find([keys.columns[0], column])
        columns.append(column if places is None else _identities(members)[places])
    return columns


@functools.lru_cache(32)
def _identities(members: Members) -> np.ndarray:
    return np.unique(members.labels, return_inverse=True)[1]


def table_bits(keys: Columns, values: np.ndarray) -> float:
    return values_bits(values[distinct_entries(keys, values)])


def distinct_entries(keys: Columns, values: np.ndarray) -> np.ndarray:
    """`keys` have no column for the file, so that an entry which several files share is there once."""
    return Keys([*keys, np.unique(values, return_inverse=True)[1]]).distinct()[0]


def relation_bits(file: np.ndarray, keys: Columns, room: np.ndarray) -> float:
    """Each file's tuples among the `room` that it has, or among those of all the files."""
    counts, shared = np.bincount(file, minlength=len(room)), Keys(keys).count_unique()
    return min(
        subset_bits(room, counts), subset_bits(room.max(), shared) + subset_bits(shared + 0 * room, counts)
    )


def _members_bits(members: Members, numbered: bool) -> float:
    if numbered:
        return subset_bits(members.last - members.first + 1, members.size)
    # The labels' text is free, since every reading spells the same names.
    return subset_bits(len(set(members.labels)) + 0 * members.size, members.size)


def _order_bits(places: np.ndarray) -> float:
    """An order is runs of one stride each, and each run's start must be named."""
    return float(np.count_nonzero(np.diff(places, 2)) * np.log2(len(places) + 1) / 2)


def mirror_pairs(
    indices: Sequence[Index], frame: Frame, values: np.ndarray, least: int = 4
) -> Iterator[tuple[Index, Index]]:
    """The pairs of indices that can swap without changing a value."""
    for a, b in combinations(indices, 2):
        if a.set is b.set:
            swapped = [b if index is a else a if index is b else index for index in indices]
            rows = frame.keys(indices).find(frame.locate(swapped))
            both = (rows >= 0) & (rows != np.arange(len(rows)))
            if both.sum() >= least and close(values[both], values[rows[both]]).all():
                yield a, b

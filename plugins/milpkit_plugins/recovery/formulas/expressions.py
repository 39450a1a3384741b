"""Small formulas of known features that give a quantity exactly, perhaps after rounding."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from milpkit_plugins.algebra import Value, ceil, floor, maximum, minimum, rounded
from milpkit_plugins.algebra.values import FUNCTIONS, Call, Number
from milpkit_plugins.recovery.lengths import OPERATOR
from milpkit_plugins.recovery.numbers import close
from milpkit_plugins.recovery.tidying import shifted

from .sample import Sample

INNER, OUTER = 24, 160
MOST_SURVIVORS = 20
Binary = Callable[[Any, Any], Any]
OPERATIONS: list[tuple[Binary, Binary]] = [
    (operator.mul, operator.mul),
    (operator.add, operator.add),
    (operator.sub, operator.sub),
    (operator.truediv, operator.truediv),
    (np.minimum, minimum),
    (np.maximum, maximum),
]
REVERSED: list[tuple[Binary, Binary]] = [(lambda a, b: b - a,) * 2, (lambda a, b: b / a,) * 2]


def single_features(sample: Sample) -> Iterator[Value]:
    """A feature, perhaps with 1 added or taken away, or with the other sign."""
    for sign, shift in ((1, 0), (1, -1), (1, 1), (-1, 0)):
        for k in np.flatnonzero(
            close(sign * sample.columns + shift, sample.values, sample.tolerance).all(axis=1)
        ):
            formula = shifted(sample.features[k], shift) if sign > 0 else -sample.features[k]
            if sample.price(formula) <= sample.bits and (
                not shift or sample.decimals == 0 or sample.affords(0)
            ):
                yield formula


def one_operation(sample: Sample) -> Iterator[Value]:
    """Of two features. Whole numbers, such as periods, may also be off by one."""
    leaves, table, inner = _leaves(sample)
    others = slice(inner, 4 * OUTER)
    yield from _pairs(sample, table[:inner], table[:inner], leaves.__getitem__, leaves.__getitem__)
    if sample.decimals == 0:
        for shift in (1, -1):
            off = replace(sample, values=sample.values - shift)
            formulas = _pairs(off, table[2:inner], table[2:inner], *[sample.features.__getitem__] * 2)
            yield from (shifted(formula, shift) for formula in formulas)
    yield from _pairs(sample, table[others], table[:inner], leaves[others].__getitem__, leaves.__getitem__)


def two_operations(sample: Sample) -> Iterator[Value]:
    leaves, table, inner = _leaves(sample)
    never_varies = sample.frame.data.files > 1 and not np.ptp(sample.values)
    if never_varies or not sample.affords(2 * OPERATOR + 3 * sample.pick):
        return
    # Twice a feature is left to the weighted sums, or four times one would be written as 2 * x * 2.
    places = np.delete(np.arange(inner), 1)
    a, b = np.repeat(places, len(places)), np.tile(places, len(places))
    for function, build in OPERATIONS:
        if function in (operator.sub, operator.truediv):
            kept = a != b
        else:
            kept = a <= b if function is operator.mul else a < b
        left, right = a[kept], b[kept]

        def pair(k: int, left: Any = left, right: Any = right, build: Binary = build) -> Value:
            return build(leaves[left[k]], leaves[right[k]])

        with np.errstate(all="ignore"):
            results = function(table[left], table[right])
        yield from _pairs(sample, results, table[:OUTER], pair, leaves.__getitem__)


def _leaves(sample: Sample) -> tuple[list[Value], np.ndarray, int]:
    """The features after the numbers 1 and 2, their columns, and how many are tried in every place."""
    leaves = [Number(1), Number(2), *sample.features]
    table = np.vstack([np.outer([1, 2], np.ones(len(sample.values))), sample.columns])
    return leaves, table, min(max(min(sample.direct + 2, 2 * INNER), INNER), len(leaves))


def _pairs(
    sample: Sample,
    left: np.ndarray,
    right: np.ndarray,
    first: Callable[[int], Value],
    second: Callable[[int], Value],
) -> Iterator[Value]:
    """Each row of `left` with each of `right`, under each operation. The values weed them out in turn."""
    values, digits = sample.values, sample.decimals
    if not (len(left) and sample.affords(OPERATOR + sample.pick)):
        return
    slack = 10 * sample.tolerance * abs(values) + (1e-10 if digits is None else 10.0**-digits)
    order = np.argsort(-abs(values - np.median(values)))[:40]
    for function, build in (*OPERATIONS, *REVERSED):
        with np.errstate(all="ignore"):
            k = order[0]
            a, b = np.nonzero(abs(function(left[:, k, None], right[:, k]) - values[k]) < slack[k])
            for k in (*order[:0:-1], *range(len(values))):
                if len(a) <= MOST_SURVIVORS:
                    break
                near = abs(function(left[a, k], right[b, k]) - values[k]) < slack[k]
                a, b = a[near], b[near]
            a, b = a[:MOST_SURVIVORS], b[:MOST_SURVIVORS]
            results = function(left[a], right[b])
        for k in np.flatnonzero((abs(results - values) < slack).all(axis=1)):
            yield from _rounded(build(first(a[k]), second(b[k])), results[k], sample)


def _rounded(formula: Value, found: np.ndarray, sample: Sample) -> Iterator[Value]:
    """The formula, as it is or rounded, if that gives the values and is worth its price."""
    values, digits = sample.values, sample.decimals
    forms = [(formula, found)]
    if digits is not None:
        forms.append((rounded(formula, digits), FUNCTIONS["rounded"](found, digits)))
    if digits == 0:
        forms += [(ceil(formula), FUNCTIONS["ceil"](found)), (floor(formula), FUNCTIONS["floor"](found))]
        if formula.symbol == "/":
            # A quotient that was whole in the targets must be made so for new data.
            exact, nearest, up, down = forms
            forms = [up, nearest, exact, down]
    fitting = [form for form, result in forms if close(result, values).all()]
    if not fitting and close(found, values, sample.tolerance).all():
        fitting = [formula]
    yield from (form for form in fitting[:1] if sample.affords(sample.price(form)))


def scaled(sample: Sample) -> Iterator[Value]:
    """A short constant times a feature, or times its share for each member of a set, and then rounded."""
    values, digits = sample.values, sample.decimals
    if digits is None or not sample.affords(OPERATOR + sample.pick):
        return
    for size in (None, *(each.size for each in sample.sets)):
        with np.errstate(all="ignore"):
            columns = sample.columns if size is None else sample.columns / size.evaluate(sample.frame)
            low, high = ((values + step) / columns for step in (-(10.0**-digits), 10.0**-digits))
            low, high = low.max(axis=1), high.min(axis=1)
        usable = (low < high) & (low > 0) & np.isfinite(high) & (columns.min(axis=1) < columns.max(axis=1))
        for k in np.flatnonzero(usable)[:MOST_SURVIVORS]:
            base = sample.features[k] if size is None else sample.features[k] / size
            tries = (float(f"{c:.{n}g}") for n in (1, 2, 3) for c in np.linspace(low[k], high[k], 7))
            formulas = (
                formula
                for constant in dict.fromkeys(tries)
                for formula in _rounded(
                    base if constant == 1 else constant * base, constant * columns[k], sample
                )
            )
            # An exact multiple is left to the weighted sums, which make its factor a table that can be set.
            yield from (formula for formula in islice(formulas, 1) if isinstance(formula, Call))

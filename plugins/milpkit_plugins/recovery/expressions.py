"""Small formulas of known features that give a quantity exactly, perhaps after rounding."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from milpkit_plugins.algebra import Value, ceil, floor, maximum, minimum, rounded
from milpkit_plugins.algebra.symbols import SetFact
from milpkit_plugins.algebra.values import FUNCTIONS, Number

from .features import Sample
from .numbers import close, decimals
from .rules import shifted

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


def expressions(sample: Sample, deep: bool = True) -> Iterator[Value]:
    """Formulas that fit the sample, the simplest first, with up to two operations if `deep`."""
    values, columns, features = sample.values, sample.columns, sample.features
    for shift in (0, -1, 1):
        if sample.convinces(len(features) * (1 + 2 * abs(shift)), margin=2):
            yield from (
                shifted(features[k], shift)
                for k in np.flatnonzero(close(columns + shift, values).all(axis=1))
            )
    leaves, table = [Number(1), *features], np.vstack([np.ones(len(values)), columns])
    everything = np.arange(min(len(leaves), 4 * OUTER))
    inner, outer = everything[: max(min(sample.direct + 1, 2 * INNER), INNER)], everything[:OUTER]
    with np.errstate(all="ignore"):
        for first, second in ((inner, inner), (everything, inner)):
            yield from _pairs(sample, table[first], table[second], leaves.__getitem__, leaves.__getitem__)
        yield from _scaled(sample)
        if not deep:
            return
        a, b = (part.ravel() for part in np.meshgrid(inner, inner, indexing="ij"))
        for number, (function, build) in enumerate(OPERATIONS):
            kept = a != b if number in (2, 3) else a <= b
            left, right = a[kept], b[kept]

            def pair(k: int, left: Any = left, right: Any = right, build: Binary = build) -> Value:
                return build(leaves[left[k]], leaves[right[k]])

            yield from _pairs(
                sample, function(table[left], table[right]), table[outer], pair, leaves.__getitem__
            )


def _pairs(
    sample: Sample,
    left: np.ndarray,
    right: np.ndarray,
    first: Callable[[int], Value],
    second: Callable[[int], Value],
) -> Iterator[Value]:
    """Each row of `left` with each of `right`, under each operation. The values weed them out in turn."""
    values, digits = sample.values, decimals(sample.values)
    if not sample.convinces(len(left) * len(right) * 50):
        return
    slack = 1e-8 * abs(values) + 1e-10 if digits is None else np.full(len(values), 10.0**-digits)
    order = np.argsort(-abs(values - np.median(values)))[:40]
    for function, build in (*OPERATIONS, *REVERSED):
        k = order[0]
        a, b = np.nonzero(abs(function(left[:, k, None], right[:, k]) - values[k]) < slack[k])
        for k in (*order[:0:-1], *range(len(values))):
            if len(a) <= MOST_SURVIVORS:
                break
            near = abs(function(left[a, k], right[b, k]) - values[k]) < slack[k]
            a, b = a[near], b[near]
        for i, j in zip(a[:MOST_SURVIVORS], b[:MOST_SURVIVORS], strict=True):
            if form := _rounding(function(left[i], right[j]), values, digits):
                yield form(build(first(i), second(j)))


def _rounding(found: np.ndarray, values: np.ndarray, digits: int | None) -> Callable[[Value], Value] | None:
    if close(found, values).all():
        return lambda formula: formula
    if digits is None or not (abs(found - values) < 10.0**-digits).all():
        return None
    if close(FUNCTIONS["rounded"](found, digits), values).all():
        return lambda formula: rounded(formula, digits)
    for name, form in (("ceil", ceil), ("floor", floor)):
        if digits == 0 and (FUNCTIONS[name](found) == values).all():
            return form
    return None


def _scaled(sample: Sample) -> Iterator[Value]:
    """A short constant times a feature, or times its share for each member of a set, and then rounded."""
    values, digits = sample.values, decimals(sample.values)
    if digits is None or not sample.convinces(len(sample.features) * 1e4):
        return
    sizes = [k for k, feature in enumerate(sample.features) if isinstance(feature, SetFact)]
    for size in (None, *sizes):
        columns = sample.columns if size is None else sample.columns / sample.columns[size]
        low, high = ((values + step) / columns for step in (-(10.0**-digits), 10.0**-digits))
        low, high = low.max(axis=1), high.min(axis=1)
        for k in np.flatnonzero((low < high) & (low > 0) & (np.ptp(columns, axis=1) > 0))[:MOST_SURVIVORS]:
            base = sample.features[k] if size is None else sample.features[k] / sample.features[size]
            tries = (float(f"{c:.{n}g}") for n in (1, 2, 3) for c in np.linspace(low[k], high[k], 7))
            for constant in dict.fromkeys(tries):
                if form := _rounding(constant * columns[k], values, digits):
                    yield form(base if constant == 1 else Number(constant) * base)
                    break

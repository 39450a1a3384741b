"""The ingredients that a formula for a quantity might have, each worked out on a sample of its entries."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, islice

import numpy as np

from milpkit import MilpkitError
from milpkit_plugins.algebra import Frame, Index, Keys, Value
from milpkit_plugins.algebra.queries import Total
from milpkit_plugins.algebra.symbols import Entry, Table, sets_in, tables_in
from milpkit_plugins.algebra.values import Number
from milpkit_plugins.recovery.findings import Findings, Quantity
from milpkit_plugins.recovery.lengths import CHANCE, OPERATOR, by_label, formula_bits
from milpkit_plugins.recovery.numbers import rounding_error

from .implied import OWN_ROW, longest_paths, window_sums
from .sample import Sample
from .sizes import is_small_fixed_size, size_features
from .subscripts import Subscripts
from .summaries import Summaries, Summary

SAMPLE = 400
MOST_SUMMARIES, MOST_IMPLIED = 500, 60


def sample_of(quantity: Quantity, findings: Findings, summaries: Summaries, held_out: int) -> Sample:
    """Of the quantity's entries in all files but one."""
    everything, all_values = findings.entries(quantity)
    rows = _box(everything, quantity.indices, np.flatnonzero(everything.file != held_out))
    frame, values = everything.take(rows), all_values[rows]
    # A table that only repeats an index would say the same at a lower price.
    usable = [
        each for each in findings.usable_for(quantity) if each.formula is None or tables_in(each.formula)
    ]
    pick = math.log2(len(usable) + 2)
    seen: dict[bytes, tuple[Value, np.ndarray, float]] = {}
    counts = []
    for offered in _features(quantity, frame, usable, pick, findings, summaries):
        for feature, column, price in offered:
            if np.isfinite(column).all() and column.any() and not _rests_on(feature, quantity):
                if not np.ptp(column) and isinstance(feature, Entry) and isinstance(feature.table, Summary):
                    # A total that never varies says no more than its number.
                    feature, price = min((feature, price), _as_number(column[0]), key=lambda pair: pair[1])
                key = np.round(column.astype(float), 9).tobytes()
                if key not in seen or price < seen[key][2]:
                    seen[key] = feature, column, price
        counts.append(len(seen))
    columns = np.array([column for _, column, _ in seen.values()], float).reshape(len(seen), len(values))
    prices = {feature: price for feature, _, price in seen.values()}
    labels = by_label(findings.data, quantity.indices, frame.keys(quantity.indices))
    identities = Keys([np.zeros(len(values), int), *labels]).distinct()[1]
    tolerance = rounding_error(all_values, findings.digits)
    sets = [over for over in findings.found_sets if over is not quantity.end_of]
    least = CHANCE / 2 if quantity.is_limit and quantity.indices else CHANCE  # These are mostly computed.
    sample = Sample(
        frame, values, list(prices), columns, counts[0], prices, pick, sets, identities, 1.0, tolerance, least
    )
    if len(all_values) > SAMPLE:
        return sample
    return replace(sample, weight=findings.table_bits(quantity) / sample.bits)


def _as_number(value: float) -> tuple[Value, float]:
    return Number(value), formula_bits(Number(value)) + CHANCE / 2


def _features(
    quantity: Quantity,
    frame: Frame,
    usable: Sequence[Quantity],
    pick: float,
    findings: Findings,
    summaries: Summaries,
) -> Iterator[list[tuple[Value, np.ndarray, float]]]:
    """With their columns and prices: first those under the quantity's own indices, and then the others."""
    indices, subscripts = quantity.indices, Subscripts(quantity.indices, frame, usable, findings)
    tables = sorted(usable, key=lambda q: (q.formula is not None, -len(q.indices)))

    def entries(table: Quantity, direct: bool) -> list[tuple[Value, np.ndarray, float]]:
        price = table.price(pick) if isinstance(table, Summary) else pick + (table.formula is not None)
        return [(entry, column, price + extra) for entry, column, extra in subscripts.entries(table, direct)]

    def evaluated(features: Iterable[tuple[Value, float]]) -> Iterator[tuple[Value, np.ndarray, float]]:
        for feature, price in features:
            with suppress(MilpkitError):  # Such as a sum over too many tuples.
                yield feature, feature.evaluate(frame), price

    own: list[tuple[Value, float]] = [(index, pick) for index in indices if index.set.numbered]
    own += [(b - a, pick + 1) for a, b in combinations(indices, 2) if a.set is b.set and a.set.numbered]
    periods = [index for index in indices if findings.is_sequence(index.set)]
    own += [(index.set.last - index + 1, pick + OPERATOR) for index in periods]  # Those that remain.
    steps = [index for index in indices if index.set.numbered and not findings.is_sequence(index.set)]
    own += [(index / index.set.last, pick + OPERATOR) for index in steps]  # Such as the points of a curve.
    names = {index.name for index in indices}
    implied = [(feature, OWN_ROW) for feature in quantity.implied if feature.free <= names]
    implied = [
        pair for pair in implied if not any(is_small_fixed_size(part, findings) for part in pair[0].parts)
    ]
    yield [*(entry for table in tables for entry in entries(table, True)), *evaluated([*own, *implied])]
    yield list(evaluated(size_features(quantity, pick, findings)))
    yield [entry for table in tables for entry in entries(table, False)]
    if quantity.is_limit:
        yield list(evaluated(islice(longest_paths(indices, tables, pick, findings), MOST_IMPLIED)))
    for summary in islice(summaries.of(usable, products=False), MOST_SUMMARIES):
        yield entries(summary, True) + (entries(summary, False) if summary.along else [])
    if quantity.is_limit:
        yield list(evaluated(islice(window_sums(indices, tables, pick, findings), MOST_IMPLIED)))
    if len(indices) <= 2:
        for summary in islice(summaries.of(usable, products=True), MOST_SUMMARIES):
            yield entries(summary, True)


def _rests_on(feature: Value, quantity: Quantity) -> bool:
    """Whether it reads the quantity, or the set whose end the quantity is."""
    if quantity.end_of is None:
        return feature.contains(quantity)
    read = sets_in(feature)
    for part in feature.walk():
        if isinstance(part, Table | Total):
            indices = part.summand.indices if isinstance(part, Summary) else part.indices
            read += [index.set for index in indices]
        if isinstance(part, Quantity) and part.shapes:
            read += part.context
    return quantity.end_of in read


def _box(frame: Frame, indices: Sequence[Index], rows: np.ndarray) -> np.ndarray:
    """Of these rows, those of a few members of each set, so that neighbours along any index stay together."""
    rng = np.random.default_rng(0)
    names = [index.name for index in indices]
    while len(rows) > SAMPLE:
        columns = [frame.columns[name][rows] for name in (*names, "file")]
        members = [np.flatnonzero(np.bincount(column - column.min())) + column.min() for column in columns]
        widest = int(np.argmax(list(map(len, members))))
        share = max(0.5, SAMPLE / len(rows) * 0.95)
        kept = rng.choice(members[widest], max(1, int(share * len(members[widest]))), replace=False)
        rows = rows[np.isin(columns[widest], kept)]
    return rows[np.argsort(frame.file[rows], kind="stable")]

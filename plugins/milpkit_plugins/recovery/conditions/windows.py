"""Offers new tables that say how far an index reaches: lags, windows, and earliest and latest periods."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

import numpy as np

from milpkit_plugins.algebra import Entries, Frame, Index, Set, Value
from milpkit_plugins.recovery.findings import Findings, Quantity
from milpkit_plugins.recovery.lengths import (
    DECLARATION,
    table_bits,
)
from milpkit_plugins.recovery.rules import cyclic_gaps
from milpkit_plugins.recovery.tidying import shifted

from .subset import PricedCondition, Subset

FEWEST_PERIODS = 5
MOST_INDICES = 2
"""Of such a table."""


def window_offers(subset: Subset, findings: Findings) -> Iterator[PricedCondition]:
    """For each numbered index: counted from the ends of its set, or from an earlier index, its anchor."""
    indices, wanted = subset.indices, subset.wanted
    for place, index in enumerate(indices):
        if not (index.set.numbered and (findings.is_sequence(index.set) or index in set(subset.free))):
            continue
        for anchor in (None, *(other for other in indices[:place] if other.set is index.set)):
            rest = [other for other in indices if other is not index and other is not anchor]
            cyclic = [] if anchor is None else cyclic_gaps(anchor, index, wanted)
            for by in (some for count in range(MOST_INDICES + 1) for some in combinations(rest, count)):
                if _is_worth_a_window(wanted, index, anchor, by):
                    if by:
                        yield from (_cyclic_window(subset, gap, by, findings) for gap in cyclic)
                    yield from _window_ends(subset, index, anchor, by, findings)


def _window_ends(
    subset: Subset, index: Index, anchor: Index | None, by: Sequence[Index], findings: Findings
) -> Iterator[PricedCondition]:
    """New tables that say how far an index reaches, from another index or from the ends of its set."""
    wanted, keys = subset.wanted, subset.wanted.keys(by)
    first, group = keys.distinct()
    gaps = index.evaluate(wanted) - (anchor.evaluate(wanted) if anchor is not None else 0)
    low, high = gaps[first].astype(float), gaps[first].astype(float)
    np.minimum.at(low, group, gaps.astype(float))
    np.maximum.at(high, group, gaps.astype(float))
    exact = bool((low == high).all())
    if anchor is None and (exact or wanted.data.sets[index.set.name].size.max() < FEWEST_PERIODS):
        return
    stem, last = subset.name.rpartition("_")[0], index.set.last
    if anchor is None:
        ends = last.evaluate(wanted)[first]
        forms = [
            ("earliest", low, lambda table: index >= table),
            ("margin", ends - high, lambda table: index <= last - table),
        ]
    else:
        sign = -1 if high.mean() + low.mean() <= 0 else 1
        near, far = (high, low) if sign < 0 else (low, high)

        def reached(table: Value) -> Value:
            return shifted(anchor, table, sign)

        if exact:
            forms = [("lag", sign * near, lambda table: index == reached(table))]
        elif not near.any():
            forms = [("length", sign * far + 1, lambda table: _short_of(index, reached(table), sign))]
        else:
            forms = [
                ("lag", sign * near, lambda table: _beyond(index, reached(table), sign)),
                ("reach", sign * far, lambda table: _beyond(index, reached(table), -sign)),
            ]
    for word, values, form in forms:
        entries = Entries(keys.take(first), values)
        yield _offer(f"{stem}_{word}", by, entries, form, findings, [index.set] * (word == "margin"))


def _is_worth_a_window(wanted: Frame, index: Index, anchor: Index | None, by: Sequence[Index]) -> bool:
    """Whether each limit would bound several members, and these are no list that is sorted by its owner.

    Arcs that are numbered by their tails lie in a window for each node, but are only a map.
    """
    tuples = wanted.keys([*by, index] if anchor is None else [*by, anchor, index]).count_unique()
    is_sorted_map = bool(by) and anchor is None and tuples == wanted.keys([index]).count_unique()
    return not is_sorted_map and 2 * wanted.keys(by).count_unique() <= tuples


def _cyclic_window(subset: Subset, gap: Value, by: Sequence[Index], findings: Findings) -> PricedCondition:
    """A window that wraps round from the last period to the first."""
    keys, gaps = subset.wanted.keys(by), gap.evaluate(subset.wanted).astype(float)
    first, group = keys.distinct()
    np.maximum.at(reach := gaps[first], group, gaps)
    name, entries = f"{subset.name.rpartition('_')[0]}_reach", Entries(keys.take(first), reach)
    exact = (reach[group] == gaps).all()
    return _offer(name, by, entries, lambda table: gap == table if exact else gap <= table, findings)


def _offer(
    name: str,
    by: Sequence[Index],
    entries: Entries,
    form: Callable[[Value], Value],
    findings: Findings,
    context: Sequence[Set] = (),
) -> PricedCondition:
    table = Quantity(findings.scratch_name(), by, shapes=True)
    table.context = set(context)
    findings.data.tables[table.name] = entries
    condition = form(table[tuple(by)])

    def adopt(_: Sequence[Value]) -> Value:
        findings.add_quantity(table, name)
        return condition

    bits = table_bits(entries.keys.columns[1:], entries.values)
    return PricedCondition(condition, DECLARATION + bits, adopt)


def _short_of(index: Index, limit: Value, direction: int) -> Value:
    return index < limit if direction > 0 else index > limit


def _beyond(index: Index, limit: Value, direction: int) -> Value:
    return index >= limit if direction > 0 else index <= limit

"""Facts about one table at a time: its sign, range and repeats."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from milpkit_plugins.structure.graph import BINARY

from .evidence import Evidence
from .exceptions import (
    PRECISION,
    common_multiplicity,
    none_of,
    off_the_grid,
    unlike_its_block,
    unlike_the_rest,
    unrepeated,
)
from .facts import UNLIKELY, Fact
from .features import FINE_ROWS, ROWS, SHORT, Feature

ANY_CHANGE = ("size", "data")
FEWEST_FILES = 3
"""With fewer, a number that they share may be one that another file changes."""
FEWEST_REPEATED = 20
SMALL = 9
RANGE_FACTOR, FILE_SPREADS = 1.5, 3


def number_facts(evidence: Evidence, table: Feature) -> Iterator[Fact]:
    files = [own[~np.isnan(own)] for own in evidence.by_file(table)]
    if not all(map(len, files)):
        return
    values = np.concatenate(files)
    low, high = values.min(), values.max()
    ends = low - PRECISION * abs(low), high + PRECISION * abs(high)
    if table.side == FINE_ROWS and evidence.is_fixed_in_its_rows(table):
        return
    if low == high and abs(low) in (0, 1):
        yield evidence.within("numbers", f"{{}} is {abs(low):g} in size", table, *ends)
        return
    # A small whole number may be drawn for each file, and be the same in all by luck.
    if low == high and len(files) >= FEWEST_FILES and (abs(low) > SMALL or low % 1):
        yield evidence.within(
            "numbers", f"{{}} is {abs(low):g} in size", table, *ends, gives_way_to=ANY_CHANGE
        )
    if min(map(len, files)) > 1 and evidence.holds(unlike_the_rest, table):
        yield evidence.uniform("numbers", table)
        return
    if low == high:
        return
    ranked = [np.sort(own) for own in files]
    if len(files) >= FEWEST_FILES and all(np.array_equal(ranked[0], other) for other in ranked[1:]):
        known, words = np.unique(values), "{} has only the values that it has in every target"
        fact = evidence.law("numbers", words, partial(none_of, known), table, gives_way_to=ANY_CHANGE)
        yield replace(fact, witnesses=len(known) * len(files), by_value=True)
    yield from _repeats(evidence, table, files)
    yield from _grid(evidence, table, np.unique(values))
    if table.side == FINE_ROWS:
        return  # Its signs and its range tell little more than those of the rows that it lies in.
    if table.number != "coefficient" and (low >= 0 or high <= 0):
        ends = (0, math.inf) if low >= 0 else (-math.inf, 0)
        yield evidence.within("numbers", "{} keeps its sign", table, *ends, by_value=True)
    if len(files) >= FEWEST_FILES:
        cap = _cap(np.array([abs(own).max() for own in files]))
        words = f"{{}} is at most {cap:.3g} in size"
        yield evidence.within("numbers", words, table, -cap, cap, by_value=True, gives_way_to=ANY_CHANGE)


def big_ms(evidence: Evidence) -> Iterator[Feature]:
    """A constant coefficient of a binary is a big-M in a short inequality, or in one that it switches off."""
    first = evidence.targets[0]
    for side, kind in evidence.kinds():
        members = first.nodes[side].members(kind)
        if side != ROWS or first.graph.equal[members].any():
            continue
        is_switch = (first.graph.rows.degree[members] <= SHORT) | (first.excess[members] <= 0)
        for table in evidence.tables(side, kind)[1:] if is_switch.all() else ():
            values = evidence.pooled(table)
            if table.label // 2 == BINARY and 1 < values.min() == values.max():
                yield table


def _grid(evidence: Evidence, table: Feature, distinct: np.ndarray) -> Iterator[Fact]:
    if off_the_grid(1, distinct).any() or abs(distinct).max() > 2**52:
        return
    yield evidence.tendency("numbers", "{} is a whole number", partial(off_the_grid, 1), table, by_value=True)
    step = int(np.gcd.reduce(distinct.round().astype(np.int64)))
    if step > 1 and (np.count_nonzero(distinct) - 1) * math.log(step) > UNLIKELY:
        words, test = f"{{}} is a multiple of {step}", partial(off_the_grid, step)
        yield evidence.tendency("numbers", words, test, table, gives_way_to=ANY_CHANGE)


def _cap(largest: np.ndarray) -> float:
    """As loose as the files disagree about their largest numbers."""
    return float(largest.max() * RANGE_FACTOR * (largest.max() / max(largest.min(), 1e-9)) ** FILE_SPREADS)


def _repeats(evidence: Evidence, table: Feature, files: list[np.ndarray]) -> Iterator[Fact]:
    blocks = table._replace(summary="block")
    repeats = sum(len(own) - len(np.unique(own)) for own in evidence.by_file(blocks))
    if repeats >= FEWEST_REPEATED and evidence.holds(unlike_its_block, table, blocks):
        words = "{} is the same wherever short rows join them"
        yield evidence.tendency("numbers", words, unlike_its_block, table, blocks)
    distinct = len({(value, len(own)) for own in files for value in np.unique(own)[:FEWEST_REPEATED]})
    is_counter = all(
        np.ptp(own) < 2 * len(np.unique(own)) and not off_the_grid(1, own).any() for own in files
    )
    if distinct >= FEWEST_REPEATED and not is_counter and evidence.holds(unrepeated, table):
        # Larger groups than pairs come from the sizes of sets, which need not keep a common divisor.
        changes = () if all(common_multiplicity(own) == 2 for own in files) else ("size",)
        words = "{} repeats each value, as a symmetric table does"
        yield evidence.law("numbers", words, unrepeated, table, gives_way_to=changes)

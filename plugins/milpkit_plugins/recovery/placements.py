"""Splits a block of entries into terms, and finds where each index of a term's variable comes from."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

import numpy as np

from milpkit_plugins.algebra import Keys

from .stack import Block, Family, spread_sample

SAMPLE = 2000
FARTHEST = 1000
SIGNIFICANCE = 1e-3
"""Several sources count only if all the sampled entries would fit them by chance less often than this."""
MOST, NEARLY_ALL = 0.5, 0.9


@dataclass(frozen=True)
class LabelSource:
    """The label on a variable's `axis` is `shift` more than one of the row's, zero, or an end of the axis."""

    axis: int
    base: int | Literal["fixed", "first", "last"]
    shift: int


@dataclass(eq=False)
class Placed:
    """One term. Its variable's axes that have no source are summed over."""

    block: Block
    sources: dict[int, LabelSource]


def place(rows: Family, block: Block) -> list[Placed]:
    """Terms of opposite signs are apart, unless the sign is only data."""
    positive = block.values > 0
    whole = list(_split(rows, block, {}))
    if positive.all() or not positive.any() or (len(whole) == 1 and _is_one_table(rows, whole[0])):
        return whole
    return [term for side in (positive, ~positive) for term in _split(rows, block.take(side), {})]


def _split(rows: Family, block: Block, known: dict[int, LabelSource]) -> Iterator[Placed]:
    open_axes = [axis for axis in range(len(block.variables.labels)) if axis not in known]
    for cover in _covers(rows, block, open_axes):
        left, parts = np.ones(len(block), bool), []
        for source in cover:
            hit = left & (_gap(rows, block.variables, block.rows, block.columns, source) == source.shift)
            parts.append(hit)
            left &= ~hit
        if not left.any() and not _is_map(block, cover, parts):
            for source, hit in zip(cover, parts, strict=True):
                if hit.any():
                    yield from _split(
                        rows, block if hit.all() else block.take(hit), known | {source.axis: source}
                    )
            return
    for axis in open_axes:
        if found := _own_period_and_one_more(rows, block, axis, known):
            yield from _split(rows, block.take(found[1]), known | {axis: found[0]})
            yield from _split(rows, block.take(~found[1]), known)
            return
    yield Placed(block, known)


def _is_map(block: Block, cover: Sequence[LabelSource], parts: Sequence[np.ndarray]) -> bool:
    """Whether each row has just one of several named members, as a driver has one of the depots."""
    if len(cover) == 1 or any(source.base != "fixed" for source in cover):
        return False
    return not len(np.intersect1d(block.rows[parts[0]], block.rows[parts[1]]))


def _own_period_and_one_more(
    rows: Family, block: Block, axis: int, known: dict[int, LabelSource]
) -> tuple[LabelSource, np.ndarray] | None:
    """As in `x[k, t] + x[k, t - lag[k]]`. Gives the source of the first, and marks its entries."""
    variables = block.variables
    for base in set(range(len(rows.labels))) - {source.base for source in known.values()}:
        source = LabelSource(axis, base, 0)
        hit = _gap(rows, variables, block.rows, block.columns, source) == 0
        if variables.is_numeric(axis) and 0.4 < hit.mean() < 0.8:
            rest = block.take(~hit)
            others = [labels[rest.columns] for k, labels in enumerate(variables.labels) if k != axis]
            if not Keys([rest.rows, *others]).has_repeats():
                return source, hit
    return None


def _gap(
    rows: Family, variables: Family, row: np.ndarray, column: np.ndarray, source: LabelSource
) -> np.ndarray:
    labels = variables.labels[source.axis][column]
    if isinstance(source.base, int):
        return labels - rows.labels[source.base][row]
    if source.base == "fixed":
        return labels
    return labels - variables.ends[source.axis][source.base == "last"][rows.file[row]]


def _covers(rows: Family, block: Block, axes: Sequence[int]) -> Iterator[Sequence[LabelSource]]:
    """Few sources that between them place every entry of a sample, as they would not by chance."""
    variables, sample = block.variables, spread_sample(len(block), SAMPLE)
    row, column = block.rows[sample], block.columns[sample]
    first, end = (np.searchsorted(variables.file, rows.file[row], side) for side in ("left", "right"))
    repeats = max(1, 400 // len(row))
    stranger = np.random.default_rng(0).integers(np.repeat(first, repeats), np.repeat(end, repeats))
    hits, chance = {}, {}
    for source in _sources(rows, variables, row, column, axes):
        hits[source] = _gap(rows, variables, row, column, source) == source.shift
        chance[source] = _gap(rows, variables, np.repeat(row, repeats), stranger, source) == source.shift

    def holds(cover: Sequence[LabelSource], most_by_chance: float) -> bool:
        if not np.logical_or.reduce([hits[source] for source in cover]).all():
            return False
        share = np.logical_or.reduce([chance[source] for source in cover]).mean()
        return share <= most_by_chance and (share ** len(row) < SIGNIFICANCE or len(cover) == 1)

    yield from ([source] for source in hits if holds([source], 1 if source.shift == 0 else 0.9))
    useful = [s for s in hits if hits[s].mean() > 1.3 * chance[s].mean() or isinstance(s.base, str)]
    useful = sorted(useful, key=lambda source: -hits[source].sum())[:14]
    for count in (2, 3, 4):
        covers = [c for c in combinations(useful, count) if _is_plausible(c) and holds(c, 0.85)]
        # One axis at a time, and named members before shifts, which they may explain.
        covers.sort(key=lambda c: (len({s.axis for s in c}), sum(_is_shifted(s) for s in c)))
        yield from (c for c in covers if not _follows_data(rows, variables, row, column, c, hits[c[0]]))


def _sources(
    rows: Family, variables: Family, row: np.ndarray, column: np.ndarray, axes: Sequence[int]
) -> list[LabelSource]:
    found = []
    for axis in axes:
        numeric = variables.is_numeric(axis)
        bases: list[int | Literal["fixed", "first", "last"]] = [*range(len(rows.labels)), "fixed"]
        for base in [*bases, "first", "last"] if numeric else bases:
            gaps, counts = np.unique(
                _gap(rows, variables, row, column, LabelSource(axis, base, 0)), return_counts=True
            )
            if base != "fixed":
                shifts = numeric and isinstance(base, int) and rows.is_numeric(base)
                near = abs(gaps) <= (FARTHEST if shifts else 0)
                gaps, counts = gaps[near], counts[near]
            found += [
                LabelSource(axis, base, int(gap)) for gap in gaps[np.argsort(-counts, kind="stable")[:2]]
            ]
    rank = {"first": 2, "last": 2, "fixed": 3}
    return sorted(found, key=lambda s: rank[s.base] if isinstance(s.base, str) else _is_shifted(s))


def _is_shifted(source: LabelSource) -> bool:
    return isinstance(source.base, int) and source.shift != 0


def _is_plausible(cover: Sequence[LabelSource]) -> bool:
    if len({source.axis for source in cover}) > 1:
        return all(isinstance(s.base, int) and not s.shift for s in cover)
    named = sum(isinstance(source.base, str) for source in cover)
    return named <= (2 if len(cover) == 2 else 0)


def _follows_data(
    rows: Family,
    variables: Family,
    row: np.ndarray,
    column: np.ndarray,
    cover: Sequence[LabelSource],
    hit: np.ndarray,
) -> bool:
    """Whether the choice between two shifts belongs to a member, as a lead time does to its supplier."""
    if len({source.base for source in cover}) > 1 or isinstance(cover[0].base, str):
        return False
    for axis, labels in enumerate(variables.labels):
        members = Keys([rows.file[row], labels[column]]).count_unique()
        decided = members == Keys([rows.file[row], labels[column], hit]).count_unique()
        if axis != cover[0].axis and decided and members < len(row) / 2:
            return True
    return False


def _is_one_table(rows: Family, term: Placed) -> bool:
    """Whether nearly all the variables that the sources allow are in their rows, or most and with data."""
    variables, count = term.block.variables, len(rows)
    if len(term.sources) == len(variables.labels):
        return True
    if any(isinstance(source.base, str) for source in term.sources.values()):
        return False
    wanted = [rows.labels[s.base] + s.shift for s in term.sources.values() if isinstance(s.base, int)]
    keys = Keys([variables.file, *(variables.labels[axis] for axis in term.sources)])
    allowed = keys.matching(tuple(range(len(keys.columns))), [rows.file, *wanted])[1]
    block = term.block
    sizes = np.unique(abs(block.values), return_inverse=True)[1]
    is_data = all(
        Keys([side, sizes]).count_unique() > len(np.unique(side)) for side in (block.rows, block.columns)
    )
    return count > 0 and len(block) >= (MOST if is_data else NEARLY_ALL) * allowed.sum()

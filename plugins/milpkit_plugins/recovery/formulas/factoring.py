"""Proposes formulas with new tables, which between them may take fewer bits than the one that they give."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice, permutations, product

import numpy as np

from milpkit_plugins.algebra import (
    Frame,
    Index,
    Members,
    Set,
    Value,
    ceil,
    floor,
    maximum,
    minimum,
    rounded,
    when,
)
from milpkit_plugins.algebra.symbols import Entry
from milpkit_plugins.recovery.cases import boundaries
from milpkit_plugins.recovery.lengths import grid_bits, mirror_pairs
from milpkit_plugins.recovery.numbers import RELATIVE, close, decimals, shortened
from milpkit_plugins.recovery.rules import holds
from milpkit_plugins.recovery.tables import reduced, sketch

from .expressions import one_operation, single_features
from .problem import Problem
from .regression import LinearFit, sums, weights
from .summaries import Summary, is_total

MOST_SUMS, MOST_INNER = 3, 6


ROUNDINGS: list[tuple[Callable[[Value], Value], float]] = [
    (floor, 0.0),
    (ceil, 1.0),
    (lambda value: rounded(value, 0), 0.5),
]
"""Each with how far below a whole number the values begin that it takes there."""


def _weighted_sums(problem: Problem) -> Iterator[Value]:
    for found in islice(sums(problem.sample, problem.indices), MOST_SUMS):
        yield from _fitted(problem, found, problem.frame, problem.values)


def _fitted(problem: Problem, found: LinearFit, frame: Frame, values: np.ndarray) -> Iterator[Value]:
    if (fitted := weights(found, frame, values, problem.sample.tolerance)) is not None:
        words = ["base" if term is None else "rate" for term in found.terms]
        yield found.assembled([problem.table(*pair, frame) for pair in zip(words, fitted, strict=True)])


def _rounded_share(problem: Problem) -> Iterator[Value]:
    """A whole number that is a share of a total, with one share for each file, as a capacity often is."""
    frame, values, sample = problem.frame, problem.values, problem.sample
    if decimals(values) != 0 or not problem.indices:
        return
    first = sample.frame.file == sample.frame.file[0]
    with np.errstate(all="ignore"):
        low, high = ((sample.values[first] + step) / sample.columns[:, first] for step in (-1, 1))
    totals = [sample.features[k] for k in np.flatnonzero(low.max(axis=1) < high.min(axis=1))]
    totals = [feature for feature in totals if is_total(feature)][:MOST_INNER]
    for feature, (whole, below) in product(totals, ROUNDINGS):
        if not ((column := feature.evaluate(frame)) > 0).all():
            continue
        low, high = np.full(frame.data.files, -np.inf), np.full(frame.data.files, np.inf)
        np.maximum.at(low, frame.file, (values - below) / column)
        np.minimum.at(high, frame.file, (values - below + 1) / column)
        low, high = low[frame.file], high[frame.file]
        if (high - low > 1e-9 * abs(high)).all():
            share = (low + high) / 2
            for digits in range(9, 0, -1):
                share = np.where((low < (short := share.round(digits))) & (short < high), short, share)
            yield whole(problem.table("share", share) * feature)


def _but_for_a_boundary(problem: Problem) -> Iterator[Value]:
    """A formula with something added at one boundary, as the opening stock is in the first period."""
    frame, values, sample = problem.frame, problem.values, problem.sample
    for boundary in boundaries(problem.indices, problem.findings):
        inside, rest = holds(boundary, frame), sample.take(np.flatnonzero(~holds(boundary, sample.frame)))
        if not (inside.any() and len(rest.values)):
            continue
        for formula in islice((*single_features(rest), *one_operation(rest)), MOST_INNER):
            found = formula.evaluate(frame)
            if np.isfinite(found).all() and close(found, values)[~inside].all():
                extra = np.round((values - found)[inside], 10)
                yield formula + when(boundary, problem.table("extra", extra, frame.take(inside)))


def _compounded(problem: Problem) -> Iterator[Value]:
    """Growth or discounting at a fixed rate."""
    frame, values, sample = problem.frame, problem.values, problem.sample
    if values.min() <= 0:
        return
    for index in (each for each in problem.indices if each.set.numbered):
        rest, steps = [other for other in problem.indices if other is not index], index - index.set.first
        found = LinearFit([steps, None], rest)
        # Far from zero, a relative tolerance on logarithms is an absolute one.
        logs, tolerance = np.log(values) + 50, sample.tolerance / 50
        if (
            sample.affords(0, fitted=2 * sample.frame.keys(rest).count_unique())
            and weights(found, sample.frame, np.log(sample.values) + 50, tolerance) is not None
            and (fitted := weights(found, frame, logs, tolerance, tidy=False)) is not None
        ):
            ratio = shortened(np.exp(fitted[0]), sample.tolerance)
            base = shortened(values / ratio ** steps.evaluate(frame), sample.tolerance)
            yield problem.table("base", base) * problem.table("ratio", ratio) ** steps


def _piecewise_linear(problem: Problem) -> Iterator[Value]:
    """For each member, two lines that meet in one period, as the costs of being early and late do."""
    frame, values = problem.frame, problem.values
    for index in (each for each in problem.indices if problem.findings.is_sequence(each.set)):
        group = _groups(frame, problem.indices, [index])
        steps, counts = index.evaluate(frame), np.bincount(group)
        order, last = np.lexsort([steps, group]), counts.cumsum() - 1
        first = last - counts + 1
        slopes, heights = [], []
        for a, b in ((first, np.minimum(first + 1, last)), (np.maximum(last - 1, first), last)):
            a, b = order[a], order[b]
            slopes.append(np.round((values[b] - values[a]) / np.maximum(steps[b] - steps[a], 1), 9))
            heights.append(values[a] - slopes[-1] * steps[a])
        is_bent = slopes[0] != slopes[1]
        if 2 * is_bent.sum() < len(is_bent):
            continue
        # A member that shows one line only is taken to bend where that line is zero, or at its end.
        early, late = np.where(is_bent, slopes[0], np.minimum(slopes[0], 0)), slopes[1].copy()
        late[~is_bent & (early < 0)] = 0
        with np.errstate(all="ignore"):
            due = np.where(is_bent, heights[0] - heights[1], -heights[1]) / (slopes[1] - slopes[0] * is_bent)
        due = np.round(np.where(np.isfinite(due), due, steps[order[last]]), 9)
        base = np.round(heights[1] + slopes[1] * due, 9)
        gaps = steps - due[group]
        if close(base[group] + gaps * np.where(gaps > 0, late[group], early[group]), values).all():
            bend = problem.table("due", due[group])
            terms: list[Value | None] = [maximum(0, index - bend), maximum(0, bend - index), None]
            rates = zip(("late", "early", "base"), (late, -early, base), strict=True)
            yield LinearFit(terms, None).assembled([problem.table(word, x[group]) for word, x in rates])


def _separated(problem: Problem) -> Iterator[Value]:
    """A product, or a sum, of two tables that each lack one or two of the indices."""
    indices, sample = problem.indices, problem.sample
    common_factor = _common_factor if sample.tolerance == RELATIVE else _largest
    ways = ((common_factor, operator.mul), (_least, operator.add))
    lacks: list[tuple[Sequence[Index], Sequence[Index]]] = [
        (a, b) for a, b in permutations(combinations(indices, 2), 2) if set(a).isdisjoint(b)
    ]
    lacks += permutations(combinations(indices, 1), 2)
    for pair, (split_off, redo) in product(lacks, ways):
        for frame, values in ((sample.frame, sample.values), (problem.frame, problem.values)):
            own, others = (_groups(frame, indices, without) for without in pair)
            shared, rest = split_off(values, own)
            # Where the first table is zero, the second does not show.
            shown, typical = np.isfinite(rest), np.zeros(others.max() + 1)
            typical[others[shown]] = rest[shown]
            if not close(redo(shared, typical[others]), values, sample.tolerance).all():
                break
        else:
            yield redo(problem.table("a", shared), problem.table("b", shortened(typical[others])))


def _groups(frame: Frame, indices: Sequence[Index], without: Sequence[Index]) -> np.ndarray:
    return frame.keys([index for index in indices if index not in set(without)]).distinct()[1]


def _by_gap(problem: Problem) -> Iterator[Value]:
    """A profile: it depends on how far apart two periods are, and not on which they are."""
    findings, values = problem.findings, problem.values
    for a, b in combinations(problem.indices, 2):
        if a.set is b.set and findings.is_sequence(a.set):
            gap = a - b if (a - b).evaluate(problem.frame).mean() >= 0 else b - a
            gaps = gap.evaluate(problem.frame)
            rest = [index for index in problem.indices if index is not a and index is not b]
            first, group = problem.frame.keys([*rest, gap]).distinct()
            if len(first) < len(gaps) and close(values, values[first[group]]).all():
                letter = findings.names.claim_letter("dgl")
                over = Set(letter.upper(), True, f"its members are the gaps {gap}")
                labels = list(map(str, range(gaps.min(), gaps.max() + 1)))
                findings.data.sets[over.name] = Members.of([labels] * findings.data.files, True)
                frame = Frame(findings.data, problem.frame.columns | {letter: gaps})
                names = [f"{problem.quantity.name}_profile"]
                entry = sketch(names, [*rest, over.index(letter)], frame, values, findings, problem.quantity)
                yield entry.substituted({letter: gap})


def _with_simpler_rest(problem: Problem) -> Iterator[Value]:
    """A table times one with fewer digits, or a table and one that is symmetric where the whole is not."""
    sample, indices = problem.sample, problem.indices
    is_symmetric, digits = any(mirror_pairs(indices, sample.frame, sample.values)), grid_bits(sample.values)
    ways = ((np.divide, operator.mul, "rate"), (np.subtract, operator.add, "base"))
    for feature, column in zip(sample.features[: sample.direct], sample.columns, strict=False):
        if not (isinstance(feature, Entry | Index) and np.ptp(column) and column.all()):
            continue
        for undo, redo, word in ways:
            rest = undo(sample.values, column)
            has_fewer_digits = undo is np.divide and grid_bits(rest) < digits
            if has_fewer_digits or (not is_symmetric and any(mirror_pairs(indices, sample.frame, rest))):
                rest = undo(problem.values, feature.evaluate(problem.frame))
                if np.isfinite(rest).all():
                    yield redo(feature, problem.table(word, shortened(rest)))


def _with_hidden_factor(problem: Problem) -> Iterator[Value]:
    """A rate that shows nowhere else, times a formula in whole numbers."""
    sample = problem.sample
    if decimals(sample.values) is None or len(problem.indices) <= 1:
        return
    for index in problem.indices:
        units = _common_factor(sample.values, sample.frame.keys([index]).distinct()[1])[1]
        if np.isfinite(units).all() and grid_bits(units) < grid_bits(sample.values):
            rest = replace(sample, values=np.round(units))
            for formula in islice((*single_features(rest), *one_operation(rest)), 2):
                if (column := formula.evaluate(problem.frame)).all() and np.isfinite(column).all():
                    yield problem.table("rate", shortened(problem.values / column)) * formula


def _clipped(problem: Problem) -> Iterator[Value]:
    """The smaller, or the larger, of a known limit and a sum with new weights or a table of its own."""
    frame, values, indices = problem.frame, problem.values, problem.indices
    for clip, limit, rest in problem.clippings():
        sign, limits = 1 if clip is minimum else -1, limit.evaluate(frame)
        short = ~close(limits, values)
        if not (sign * limits > sign * values)[short].all():
            continue
        if len(np.unique(frame.file[short])) == len(np.unique(frame.file)):
            for found in islice(sums(rest, []), MOST_SUMS):
                yield from (
                    clip(limit, each) for each in _fitted(problem, found, frame.take(short), values[short])
                )
        if isinstance(limit, Entry) and not isinstance(limit.table, Summary):
            by = reduced(indices, frame.take(short), values[short])[0]
            hidden = -sign * _least(-sign * values, frame.keys(by).distinct()[1])[0]
            yield clip(limit, problem.table("own", hidden))


def _as_length(problem: Problem) -> Iterator[Value]:
    """A window's end follows its start, if its length varies less than its distance from the horizon."""
    sample = problem.sample
    starts = [f for f in sample.features[: sample.direct] if isinstance(f, Entry) and f.parts]
    for over in sorted(problem.quantity.context, key=str):
        for room in [over.last - start for start in starts] if problem.indices else [over.last]:
            if (lengths := room.evaluate(problem.frame) - problem.values).min() >= 0:
                yield room - problem.table("length", lengths)


FOR_NUMBERS = (
    _weighted_sums,
    _rounded_share,
    _but_for_a_boundary,
    _compounded,
    _piecewise_linear,
    _separated,
    _by_gap,
    _with_simpler_rest,
    _with_hidden_factor,
    _clipped,
)
FOR_SHAPES = (_as_length,)
"""A table that shapes the model must stay whole and within its set, whatever is drawn."""


def _common_factor(values: np.ndarray, group: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each group's greatest common divisor on the values' grid, which keeps whole numbers whole."""
    digits, (largest, shares) = decimals(values), _largest(values, group)
    if digits is None or abs(values).max() > 1e9:
        return largest, shares
    steps = np.zeros(group.max() + 1, np.int64)
    np.gcd.at(steps, group, np.round(values * 10.0**digits).astype(np.int64))
    shared = np.sign(largest) * steps[group] / 10.0**digits
    with np.errstate(all="ignore"):
        return shared, values / shared


def _largest(values: np.ndarray, group: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    shared, order = np.zeros(group.max() + 1), np.argsort(abs(values))
    shared[group[order]] = values[order]
    with np.errstate(all="ignore"):
        return shared[group], values / shared[group]


def _least(values: np.ndarray, group: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    shared = np.full(group.max() + 1, np.inf)
    np.minimum.at(shared, group, values)
    return shared[group], np.round(values - shared[group], 10)

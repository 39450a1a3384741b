"""Facts about which rows hold which variables."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import numpy as np

from milpkit_plugins.structure.kinds import Kinds

from .evidence import Evidence
from .exceptions import outside, past_the_commonest, unlike_the_rest
from .facts import UNLIKELY, Change, Fact
from .features import COLUMNS, FINE_ROWS, OWN, SHORT, SIDES, STRANGE, Feature

SEPARATE, JOINED = 0.25, 0.6
"""Blocks that each hold at most the first share of the variables must not grow past the second."""
FEWEST_TO_AGREE, MANY = 3, 30
FEW_LEVELS = 3
SOME_STRANGE, FEW_STRANGE = 0.03, 6


def kind_facts(evidence: Evidence, kinds: Kinds) -> Iterator[Fact]:
    """No kind is missing, and few rows or variables are of a kind that no target has."""
    for side, learnt in zip(SIDES, kinds.rounds, strict=True):
        gives_way_to: tuple[Change, ...] = ("size",) if side == FINE_ROWS else ()
        usual = max(learnt.strange_shares) if len(evidence.targets) > 1 else SOME_STRANGE
        words = "every row holds" if side != COLUMNS else "every variable lies in"
        words += f" the same kinds of {'row' if side == COLUMNS else 'variable'} as one in a target"
        strange, test = Feature(side, 0, OWN, STRANGE), partial(_too_many, 3 * usual + SOME_STRANGE)
        yield Fact("wiring", words, (strange,), test, gives_way_to=gives_way_to)
    for side, kind in evidence.kinds():
        own = evidence.tables(side, kind)[0]
        counts = [len(values) for values in evidence.by_file(own)]
        is_steady = len(set(counts)) == 1 and len(counts) >= FEWEST_TO_AGREE
        if side != FINE_ROWS and (is_steady or min(counts) >= max(MANY, max(counts) / 4)):
            words = f"there are {evidence.words.kind(own)}"
            yield Fact("wiring", words, (own,), _is_empty, gives_way_to=("size", "data"))


def _too_many(share: float, is_strange: np.ndarray) -> np.ndarray:
    return np.array([is_strange.sum() > max(FEW_STRANGE, share * len(is_strange))])


def _is_empty(values: np.ndarray) -> np.ndarray:
    return np.array([not len(values)])


def wiring_facts(evidence: Evidence, side: str, kind: int) -> Iterator[Fact]:
    for label in evidence.labels(side, kind):
        yield from _counts(evidence, Feature(side, kind, label, "", "count"))
    pairs = Feature(side, kind, OWN, "column_pairs" if side == COLUMNS else "row_pairs")
    if evidence.witnesses([pairs], by_value=False) and evidence.holds(partial(outside, 1, 1), pairs):
        yield evidence.within("wiring", "{} always occurs", pairs, 1, 1)
    elif evidence.holds(partial(outside, 0, 0), pairs) and _would_collide(evidence, side, kind):
        yield evidence.within("wiring", "{} never occurs", pairs, 0, 0)
    if side == COLUMNS:
        share, mates = Feature(side, kind, OWN, "block_share"), Feature(side, kind, OWN, "block_mates")
        if evidence.pooled(share).max() <= SEPARATE and evidence.pooled(mates).min() > 1:
            yield evidence.within("wiring", "{} is small", share, 0, JOINED, gives_way_to=("size",))
            yield from _counts(evidence, mates)


def _would_collide(evidence: Evidence, side: str, kind: int) -> bool:
    """Whether many of the kind's short members would share two neighbours if they were wired at random."""
    collisions = members = 0.0
    for target in evidence.targets:
        nodes = target.nodes[side]
        is_short = (nodes.sorting.kind == kind) & (nodes.side.degree <= SHORT)
        degree, neighbours = nodes.side.degree[is_short], nodes.side.neighbour[is_short[nodes.side.node]]
        collisions += (np.sum(degree * (degree - 1) / 2) / max(len(np.unique(neighbours)), 1)) ** 2
        members += len(degree)
    return collisions > max(UNLIKELY, SOME_STRANGE * members)


def _counts(evidence: Evidence, count: Feature) -> Iterator[Fact]:
    """A count of one is part of the model. A larger one may be the size of a set."""
    low, high = evidence.pooled(count).min(), evidence.pooled(count).max()
    if high == 1:
        yield evidence.within("wiring", "{} is 1" if low else "{} is 0 or 1", count, low, 1)
        return
    if low == high:
        yield evidence.within("wiring", f"{{}} is {low:g}", count, low, high, gives_way_to=("size",))
    if min(map(len, evidence.by_file(count))) >= FEWEST_TO_AGREE and evidence.holds(unlike_the_rest, count):
        yield evidence.uniform("wiring", count)
    elif 0 < (levels := _levels(evidence, count)) <= FEW_LEVELS:
        words = f"{{}} takes at most {levels} values"
        yield evidence.tendency("wiring", words, partial(past_the_commonest, levels), count)
    elif low < high and _same_in_every_file(evidence, count):
        words = f"{{}} is from {low:g} to {high:g}"
        yield evidence.within("wiring", words, count, low, high, gives_way_to=("size", "data"))


def _levels(evidence: Evidence, count: Feature) -> int:
    """Its number of values in a file, if they are so far apart that a formula must give them; or else 0."""
    distinct = list(map(np.unique, evidence.by_file(count)))
    is_sparse = all(len(own) > 1 and (own[1:] > 2 * own[:-1] + 1).all() and own[0] > 1 for own in distinct)
    is_large = min(map(len, evidence.by_file(count))) > 4 * FEW_LEVELS
    return max(map(len, distinct)) if is_sparse and is_large else 0


def _same_in_every_file(evidence: Evidence, count: Feature) -> bool:
    first, *others = map(np.sort, evidence.by_file(count))
    return len(others) > 1 and all(np.array_equal(first, other) for other in others)

"""Varies the numbers of a single file, by moving each along the ranking of its kind."""

from __future__ import annotations

import numpy as np

from milpkit_plugins.structure.hashing import (
    colour,
    distinct_values,
    group_sizes,
    grouped,
    numbered,
    positions,
)

from .domain import decimals, rounded
from .variation import centred

LONGEST_CHAIN = 3
KIND_GAP = 2000
LEAP = 5
"""A value changes by a factor of `exp(LEAP * variation)` at most, or a cost could turn into a penalty."""


def jitter(values: np.ndarray, kinds: np.ndarray, steps: np.ndarray, variation: float) -> np.ndarray:
    """Move each positive value along the ranking of its kind, which keeps the kind's distribution.

    The steps are standard normal; `variation` scales them, as a share of the ranking.
    """
    order = np.lexsort((colour(steps), values, kinds))
    ranked, kinds = values[order], kinds[order]
    first, count = np.searchsorted(kinds, kinds), group_sizes(kinds)
    quantile = (np.arange(len(ranked)) - first + 0.5) / count + variation * steps[order]
    reflected = 1 - abs(quantile % 2 - 1)
    # One ascending scale for all kinds, with a gap between them that no step crosses.
    level = np.log(ranked) + KIND_GAP * numbered(kinds)
    lowest, beyond = (np.searchsorted(level, level + sign * LEAP * variation) for sign in (-1, 1))
    position = np.clip(first + reflected * count - 0.5, lowest, beyond - 1)
    below, above = np.floor(position).astype(int), np.ceil(position).astype(int)
    digits = decimals(ranked)
    between = ranked[below] + (position - below) * (ranked[above] - ranked[below])
    between = rounded(between, np.maximum(digits[below], digits[above]))
    # A kind that repeats its values, such as module sizes, gets no others.
    repeats = distinct_values(kinds, ranked) <= count / 2
    result = np.empty_like(values)
    result[order] = np.where(repeats, ranked[np.round(position).astype(int)], between)
    return result


def correlated_steps(
    values: np.ndarray, kinds: np.ndarray, leaders: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Steps that keep relations such as that of an item's weight to its profit.

    Each row of `leaders` gives every value another one, or itself. A step is correlated with a leader's step
    as their kinds' ranks are, for the leader with the stronger correlation.
    """
    rank, own = _ranks(values, kinds), np.arange(len(values))
    pairs = [np.where(leader == own, 0, _correlation(rank, kinds, leader)) for leader in leaders]
    strongest = np.argmax(np.abs(pairs), axis=0)
    leader, correlation = leaders[strongest, own], np.array(pairs)[strongest, own]
    steps = noise = rng.standard_normal(len(values))
    for _ in range(LONGEST_CHAIN):
        steps = correlation * steps[leader] + np.sqrt(1 - correlation**2) * noise
    return steps


def group_deviation(kinds: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each element, the standard deviation of its kind."""
    group = grouped(kinds)
    return np.sqrt(np.bincount(group, centred(values, group) ** 2) / np.bincount(group))[group]


def _ranks(values: np.ndarray, kinds: np.ndarray) -> np.ndarray:
    """Positions in the order by kind and value; equal values share their mean position."""
    position, equals = positions(np.lexsort((values, kinds))), colour(kinds, values)
    return group_sizes(equals, position) / group_sizes(equals)


def _correlation(rank: np.ndarray, kinds: np.ndarray, leader: np.ndarray) -> np.ndarray:
    """Between values and their leaders, within each pair of kinds."""
    pair = grouped(colour(kinds, kinds[leader], leader == np.arange(len(leader))))
    a, b = centred(rank, pair), centred(rank[leader], pair)
    norms = np.sqrt(np.bincount(pair, a * a) * np.bincount(pair, b * b))
    return (np.bincount(pair, a * b) / np.maximum(norms, 1e-9)).clip(-1, 1)[pair]

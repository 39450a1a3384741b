"""The distribution of a table's values, from which every new value without a past of its own is taken."""

from __future__ import annotations

import numpy as np

from milpkit_plugins.structure.hashing import positions

from .domain import REPEATS_OF_A_LEVEL, decimals, is_scalable, rounded

LEAP = 5
"""A jitter changes a value by a factor of `exp(LEAP * variation)` at most, lest a cost become a penalty."""


class Pool:
    """Values ranked within their classes. A *share* says how far along its class's ranking a value lies.

    A value that was seen twice is a level, such as a module's size. New values lie only between two others.
    """

    def __init__(self, values: np.ndarray, classes: np.ndarray | None = None) -> None:
        classes = np.zeros(len(values), int) if classes is None else classes
        order = np.lexsort((values, classes))
        self.values, self._ranked, ranks = values, values[order], positions(order)
        starts_class = _starts(classes[order])
        self._first, self._count = _runs(starts_class, ranks)
        starts_value = starts_class | _starts(self._ranked)
        self._rank, self._repeats = _runs(starts_value, ranks)
        self._is_free = (is_scalable(values) & (self._repeats == 1))[order]
        self.has_levels = len(values) >= REPEATS_OF_A_LEVEL * np.count_nonzero(starts_value)
        self._decimals = decimals(np.where(self._is_free, self._ranked, 0))

    def shares(self, entries: np.ndarray, rng: np.random.Generator | None = None) -> np.ndarray:
        """The middle of the stretch that each entry's value fills, or with `rng` anywhere in it."""
        within = rng.random(len(entries)) if rng else 0.5
        ranks = self._rank[entries] + within * self._repeats[entries]
        return (ranks - self._first[entries]) / self._count[entries]

    def at(self, shares: np.ndarray, like: np.ndarray | int = 0) -> np.ndarray:
        """The values at these shares of the classes of some entries, with no more decimals than were seen."""
        count, ranked = self._count[like], self._ranked
        ranks = self._first[like] + np.clip(shares * count - 0.5, 0, count - 1)
        drawn, below, above = (how(ranks).astype(int) for how in (np.rint, np.floor, np.ceil))
        values = ranked[drawn]
        is_new = self._is_free[below] & self._is_free[above] & ((ranked[below] > 0) == (ranked[above] > 0))
        below, above = below[is_new], above[is_new]
        between = ranked[below] + (ranks[is_new] - below) * (ranked[above] - ranked[below])
        places = np.maximum(self._decimals[below], self._decimals[above])
        values[is_new] = rounded(between, places).clip(ranked[below], ranked[above])
        return values

    def near(self, entries: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """The entries' values, each moved anywhere up to the next larger or smaller one."""
        values, halfway = self.values[entries], self.at(self.shares(entries, rng), entries)
        moves = values != halfway
        values[moves] = 2 * halfway[moves] - values[moves]
        return values

    def jittered(self, steps: np.ndarray, variation: float, rng: np.random.Generator) -> np.ndarray:
        """The first entries, which are positive, each moved along its ranking. That keeps the distribution.

        The steps are standard normal, and `variation` scales them as a share of the ranking.
        """
        entries = np.arange(len(steps))
        shares = self.shares(entries, rng) + variation * steps
        old, new = self.values[entries], self.at(1 - abs(shares % 2 - 1), entries)
        return np.where(abs(np.log(new / old)) > LEAP * variation, old, new)


def _starts(values: np.ndarray) -> np.ndarray:
    """Marks the first of each run of equal values."""
    return np.append(True, values[1:] != values[:-1])[: len(values)]


def _runs(is_start: np.ndarray, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The start and the length of the run at each place."""
    starts, runs = np.flatnonzero(is_start), (np.cumsum(is_start) - 1)[places]
    return starts[runs], np.diff(starts, append=len(is_start))[runs]

"""The distribution of a table's values, from which every new value without a past of its own is taken."""

from __future__ import annotations

import numpy as np

from milpkit_plugins.structure.hashing import numbered, positions

from .domain import decimals, is_scalable, rounded

LEAP = 5
"""A jitter changes a value by a factor of `exp(LEAP * variation)` at most, lest a cost become a penalty."""


class Pool:
    """Values ranked within their classes. A *share* says how far along its class's ranking a value lies.

    A value that was seen twice is a level, such as a module's size. New values lie only between two others.
    """

    def __init__(self, values: np.ndarray, classes: np.ndarray | None = None) -> None:
        classes = np.zeros(len(values), int) if classes is None else classes
        self.values, self._order = values, np.lexsort((values, classes))
        self._ranked, ranks = values[self._order], positions(self._order)
        starts_class = _starts(classes[self._order])
        self._first, self._count = _runs(starts_class, ranks)
        self._rank, self._repeats = _runs(starts_class | _starts(self._ranked), ranks)
        self._is_free = (is_scalable(values) & (self._repeats == 1))[self._order]
        self._decimals = decimals(np.where(self._is_free, self._ranked, 0))

    def shares(self, entries: np.ndarray, rng: np.random.Generator | None = None) -> np.ndarray:
        """The middle of the stretch that each entry's value fills, or with `rng` anywhere in it."""
        within = rng.random(len(entries)) if rng else 0.5
        ranks = self._rank[entries] + within * self._repeats[entries]
        return (ranks - self._first[entries]) / self._count[entries]

    def donors(self, like: np.ndarray, shares: np.ndarray) -> np.ndarray:
        """The entries at these shares, each in the class of an entry that it is to be `like`."""
        return self._order[np.rint(self._ranks(like, shares)).astype(int)]

    def at(self, like: np.ndarray, shares: np.ndarray) -> np.ndarray:
        """The values at these shares, with no more decimals than their neighbours."""
        ranks, ranked = self._ranks(like, shares), self._ranked
        drawn, below, above = (how(ranks).astype(int) for how in (np.rint, np.floor, np.ceil))
        values = ranked[drawn]
        is_new = self._is_free[below] & self._is_free[above] & ((ranked[below] > 0) == (ranked[above] > 0))
        below, above = below[is_new], above[is_new]
        between = ranked[below] + (ranks[is_new] - below) * (ranked[above] - ranked[below])
        places = np.maximum(self._decimals[below], self._decimals[above])
        values[is_new] = rounded(between, places).clip(ranked[below], ranked[above])
        return values

    def jittered(self, steps: np.ndarray, variation: float, rng: np.random.Generator) -> np.ndarray:
        """The first entries, which are positive, each moved along its ranking. That keeps the distribution.

        The steps are standard normal, and `variation` scales them as a share of the ranking.
        """
        entries = np.arange(len(steps))
        shares = self.shares(entries, rng) + variation * steps
        old, new = self.values[entries], self.at(entries, 1 - abs(shares % 2 - 1))
        return np.where(abs(np.log(new / old)) > LEAP * variation, old, new)

    def _ranks(self, like: np.ndarray, shares: np.ndarray) -> np.ndarray:
        return self._first[like] + np.clip(shares * self._count[like] - 0.5, 0, self._count[like] - 1)


class Strata(Pool):
    """A pool whose classes have about the same prediction, so that a tie of any form survives a draw."""

    def __init__(self, values: np.ndarray, predictions: np.ndarray, width: float) -> None:
        """A class spans at most `width`, and holds about the root of the number of values."""
        self.predictions, self._by_prediction = predictions, np.argsort(predictions, kind="stable")
        ranked, size = predictions[self._by_prediction], 8 + int(np.sqrt(len(values)))
        self._borders = (ranked[1:] + ranked[:-1]) / 2
        bins = np.searchsorted(ranked, predictions) // size, (predictions - ranked[0]) // max(width, 1e-9)
        super().__init__(values, numbered(*bins))

    def nearest(self, predictions: np.ndarray) -> np.ndarray:
        """For each, the entry with the nearest prediction."""
        return self._by_prediction[np.searchsorted(self._borders, predictions)]


def _starts(values: np.ndarray) -> np.ndarray:
    """Marks the first of each run of equal values."""
    return np.append(True, values[1:] != values[:-1])[: len(values)]


def _runs(is_start: np.ndarray, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The start and the length of the run at each place."""
    starts, runs = np.flatnonzero(is_start), (np.cumsum(is_start) - 1)[places]
    return starts[runs], np.diff(starts, append=len(is_start))[runs]

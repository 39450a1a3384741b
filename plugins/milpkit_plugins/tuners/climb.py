"""The search along one ladder for the rung whose median effort meets the target."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from milpkit import Trial, Values
from milpkit_plugins.tuners.space import Ladder, key
from milpkit_plugins.tuners.trend import Trend

STRIDE = 0.4
"""The first step past the heights tried so far: a factor of 1.5 in the largest count."""
NEAR = 0.3
"""A rung whose median is surely further than this from the target will not do."""


class Reading(NamedTuple):
    """A trial with its gap, the logarithm of effort over target; None if it measured nothing of use."""

    trial: Trial
    gap: float | None

    @property
    def cut_off(self) -> bool:
        return self.trial.outcome == "limit"


class Standing(NamedTuple):
    """A rung's median gap, the standard error of that, and how many seeds have been tried there."""

    gap: float
    error: float
    seeds: int

    @property
    def hopeless(self) -> bool:
        return self.seeds >= 2 and abs(self.gap) > NEAR + 1.5 * self.error


class Climb:
    """`readings` is the tuner's own growing list; those that lie on the ladder count.

    While every trial has been cut off, it comes down `retreat` strides at a time.
    """

    def __init__(self, ladder: Ladder, first: Values, readings: Sequence[Reading], retreat: int = 1) -> None:
        self.ladder, self.readings, self.retreat = ladder, readings, retreat
        self.rung = ladder.index.get(key(first), ladder.origin)

    @property
    def setting(self) -> Values:
        return self.ladder.rungs[self.rung]

    def step(self) -> Standing:
        """Move to the most promising rung."""
        heights, trend = self.ladder.heights, self.trend()
        if trend is None:
            return self._back_off()
        gap, error = trend.gap(heights[self.rung])
        # Staying put while the gap is in doubt gathers seeds on one rung.
        if abs(gap) > error / 3 or heights[self.rung] >= self._ceiling():
            wanted = float(np.clip(trend.crossing(), *self._reach()))
            nearest = int(np.argmin(abs(heights - wanted)))
            neighbour = self.rung + int(np.sign(wanted - heights[self.rung]))
            # On a coarse ladder, the next rung may be more than a stride away.
            leap = nearest == self.rung and abs(gap) > NEAR + error and self._is_open(neighbour)
            self.rung = neighbour if leap else nearest
        return Standing(*trend.gap(heights[self.rung]), self._seeds(self.rung))

    def trend(self) -> Trend | None:
        if not (measured := self._measured()):
            return None
        return Trend(
            self.ladder.heights[self.rung],
            self.ladder.heights[[rung for rung, _ in measured]],
            np.array([reading.gap for _, reading in measured]),
            np.array([reading.cut_off for _, reading in measured]),
        )

    def _back_off(self) -> Standing:
        """With nothing measured yet, go well below whatever has failed."""
        heights, ceiling = self.ladder.heights, self._ceiling()
        if heights[self.rung] >= ceiling:
            if self.rung == 0:
                return Standing(math.inf, 0, 2)
            self.rung = max(int(np.searchsorted(heights, ceiling - 2 * STRIDE, "right")) - 1, 0)
        return Standing(0, math.inf, 0)

    def _reach(self) -> tuple[float, float]:
        """The heights that may be tried next. Strides lengthen, but go at most half way to the ceiling."""
        tried = self.ladder.heights[[rung for rung, _ in self._measured()]]
        stride, headroom = STRIDE + np.ptp(tried) / 4, self._ceiling() - tried.max()
        rise = min(stride, headroom / 2) if headroom > STRIDE / 2 else 0
        all_cut_off = all(reading.cut_off for _, reading in self._measured())
        return tried.min() - stride * (self.retreat if all_cut_off else 1), tried.max() + rise

    def _ceiling(self) -> float:
        """The lowest height, above all that were measured, that was too large or failed twice."""
        highest = max((rung for rung, _ in self._measured()), default=-1)
        walls = [
            rung
            for rung, reading in self._on_ladder()
            if rung > highest and (reading.trial.outcome == "oversized" or self._seeds(rung) > 1)
        ]
        return self.ladder.heights[min(walls)] if walls else math.inf

    def _is_open(self, rung: int) -> bool:
        exists = 0 <= rung < len(self.ladder.rungs)
        return exists and self.ladder.heights[rung] < self._ceiling() and not self._seeds(rung)

    def _seeds(self, rung: int) -> int:
        return sum(rung == tried for tried, _ in self._on_ladder())

    def _measured(self) -> list[tuple[int, Reading]]:
        return [(rung, reading) for rung, reading in self._on_ladder() if reading.gap is not None]

    def _on_ladder(self) -> list[tuple[int, Reading]]:
        index = self.ladder.index
        return [(index[name], r) for r in self.readings if (name := key(r.trial.parameters)) in index]

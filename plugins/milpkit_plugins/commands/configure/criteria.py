"""What makes one solve better than another: its time, or what it has reached at a time limit."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, TypeAlias

import numpy as np

from milpkit_plugins.commands.configure.cases import Timing

PENALTY = 1.5
"""A solve that is cut off counts as this much longer."""
LARGEST_GAIN = 4.0
"""At a limit, either way. Else one solve that closes its gap, or finds no solution, would outweigh all."""
NEGLIGIBLE = 1e-4
"""Added to each measure at a limit, so that differences within the solvers' usual gap count for little."""


@dataclass(frozen=True)
class Speed:
    """The CPU time to optimality."""

    name: ClassVar = "time"
    time_limit: ClassVar = None
    verdict: ClassVar = "faster"
    shows_nothing: ClassVar = "The budget is too small to confirm a setting"
    least_factor: ClassVar = 1.05
    """For which a setting is written."""
    shift: float = 0.1
    """Seconds added to each time, so that trivial solves count for little."""

    def gain(self, rival: Timing, own: Timing) -> float:
        """The logarithm of the factor by which `own` is better than `rival`."""
        return math.log(self._seconds(rival) / self._seconds(own))

    def confirmed_gain(self, default: Timing, tuned: Timing) -> float | None:
        """The gain as far as it was seen, or None if the pair shows nothing."""
        if not default.finished:
            return math.log((default.seconds + self.shift) / self._seconds(tuned)) if tuned.finished else None
        return self.gain(default, tuned)

    def is_telling(self, default: Timing) -> bool:
        """Whether a case on which the defaults did this can tell settings apart."""
        return default.finished

    def words(self, factor: float) -> str:
        return f"{factor:.2f} times as fast as the defaults"

    def _seconds(self, timing: Timing) -> float:
        return timing.seconds * (1 if timing.finished else PENALTY) + self.shift


@dataclass(frozen=True)
class AtLimit:
    """One of the `MEASURES`, at a time limit. Its methods are those of `Speed`."""

    name: str
    time_limit: float
    verdict: ClassVar = "better"
    shows_nothing: ClassVar = "No solve got far enough within the time limit to confirm a setting"
    least_factor: ClassVar = 1.15
    """A smaller gain is often a loss on the next file, since a seed alone moves a gap by as much."""

    def gain(self, rival: Timing, own: Timing) -> float:
        return self._gain(rival, own) or 0.0

    def confirmed_gain(self, default: Timing, tuned: Timing) -> float | None:
        # Defaults that were killed for overrunning the limit may have held any solution.
        return None if default.status == "capped" else self._gain(default, tuned)

    def is_telling(self, default: Timing) -> bool:
        return not default.finished or self.name == "primal-integral"

    def words(self, factor: float) -> str:
        measure = f"the {self.name.replace('-', ' ')} after {self.time_limit:g} s"
        return f"{factor:.2f} times as good as the defaults in {measure}"

    def _gain(self, rival: Timing, own: Timing) -> float | None:
        measure = MEASURES[self.name]
        theirs, mine = measure(rival, own), measure(own, rival)
        if not (self.is_telling(rival) or self.is_telling(own)) or theirs == mine == math.inf:
            return None
        factor = (theirs + NEGLIGIBLE) / (mine + NEGLIGIBLE)
        return math.log(min(max(factor, 1 / LARGEST_GAIN), LARGEST_GAIN))


Criterion: TypeAlias = Speed | AtLimit


def _relative_gap(upper: float, lower: float) -> float:
    """Over the incumbent, as HiGHS and Gurobi have it."""
    if upper <= lower:
        return 0.0
    return (upper - lower) / abs(upper) if upper and math.isfinite(upper) else math.inf


def _gap(own: Timing, other: Timing) -> float:
    return _relative_gap(own.upper, own.lower)


def _incumbent(own: Timing, other: Timing) -> float:
    """How far the incumbent is from the better of the two bounds."""
    return _distance(own.upper, min(own.upper, other.upper), max(own.lower, other.lower))


def _bound(own: Timing, other: Timing) -> float:
    """How far the bound is from the better of the two incumbents."""
    return _distance(-own.lower, -max(own.lower, other.lower), -min(own.upper, other.upper))


def _distance(value: float, best: float, goal: float) -> float:
    """From `value` down to `goal`, in units of `best`. A goal that neither solve has is one unit past it."""
    if not math.isfinite(value):
        return math.inf
    unit = abs(best) or 1.0
    return max(value - (goal if math.isfinite(goal) else best - unit), 0.0) / unit


def _primal_integral(own: Timing, other: Timing) -> float:
    """Berthold's (2013), in seconds, towards the better of the two incumbents."""
    best = min(own.upper, other.upper)
    if best == math.inf:
        return math.inf
    times, values = np.reshape(own.trace, (-1, 2)).T
    scale = np.maximum(np.maximum(abs(values), abs(best)), np.finfo(float).tiny)
    gaps = np.minimum(abs(values - best) / scale, 1)
    return float(np.r_[1, gaps] @ np.diff(np.minimum(np.r_[0, times, own.seconds], own.seconds)))


MEASURES: dict[str, Callable[[Timing, Timing], float]] = {
    "gap": _gap,
    "incumbent": _incumbent,
    "bound": _bound,
    "primal-integral": _primal_integral,
}
"""Each is lower for a better solve. The second solve is of the same case, and supplies a yardstick."""

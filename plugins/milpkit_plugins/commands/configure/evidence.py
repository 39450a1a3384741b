"""What paired solves show about a setting: how much faster it is, and how likely that is to be chance."""

from __future__ import annotations

import math
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

CONFIDENCE = 0.95
WORTH_KEEPING = 1.05
"""The least speed-up for which a setting is written."""
CHANCE, EARLY_CHANCE = 0.03, 0.003
"""The p-values that keep a setting at the last look at the solves, and at each of three earlier ones.

Their sum, 0.039, bounds how often a setting that does nothing is kept.
"""


@dataclass(frozen=True)
class Evidence:
    """`speedup` is None if no file was solved both ways, and `interval` if only one solve was."""

    speedup: float | None
    interval: tuple[float, float] | None
    files: dict[str, float]
    """Each file's speed-up."""
    fault: str | None = None
    confidence: float = 0.0
    """That the speed-up is above 1 on other files like these."""
    chance: float = 1.0
    """The p-value: how often a setting that does nothing looks as good over all these solves."""
    settled: bool = False
    """Whether the setting is clearly faster or clearly not worth keeping, and needs no more seeds."""


def evidence_of(gains: Mapping[str, Sequence[float]], fault: str | None = None) -> Evidence:
    """`gains` has, for each file and seed, the logarithm of the defaults' time over the setting's.

    A real effect differs from file to file, so the interval is over files; for a single file, over seeds.
    A setting that does nothing has no such effect, so against that each solve is a witness of its own.
    """
    means = {name: statistics.fmean(values) for name, values in gains.items()}
    files = {name: math.exp(mean) for name, mean in means.items()}
    solves = [gain for values in gains.values() for gain in values]
    if len(solves) < 2:
        return Evidence(math.exp(solves[0]) if solves else None, None, files, fault)
    speedup, interval, over_files = _student(list(means.values()) if len(gains) > 1 else solves)
    _, (_, at_best), chance = _student(solves)
    settled = chance < EARLY_CHANCE or at_best < WORTH_KEEPING
    return Evidence(speedup, interval, files, fault, 1 - over_files, chance, settled)


def _student(gains: Sequence[float]) -> tuple[float, tuple[float, float], float]:
    """The speed-up, its interval, and the one-sided p-value of its being above 1."""
    from scipy.special import stdtr, stdtrit

    mean, freedom = statistics.fmean(gains), len(gains) - 1
    error = max(np.std(gains, ddof=1) / math.sqrt(len(gains)), 1e-12)
    half = stdtrit(freedom, (1 + CONFIDENCE) / 2) * error
    interval = math.exp(mean - half), math.exp(mean + half)
    return math.exp(mean), interval, float(stdtr(freedom, -mean / error))

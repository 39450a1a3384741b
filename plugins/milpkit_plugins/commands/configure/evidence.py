"""What paired solves show about a setting: how much better it is, and how likely that is to be chance."""

from __future__ import annotations

import math
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from milpkit_plugins.commands.configure.criteria import Criterion

CONFIDENCE = 0.95
CHANCE, EARLY_CHANCE = 0.03, 0.003
"""The p-values that keep a setting at the last look at the solves, and at each of three earlier ones.

Their sum, 0.039, bounds how often a setting that does nothing is kept.
"""


@dataclass(frozen=True)
class Evidence:
    """`factor` is by how much the setting is better. It needs one pair of solves, and `interval` two."""

    factor: float | None
    interval: tuple[float, float] | None
    files: dict[str, float]
    """Each file's factor."""
    fault: str | None = None
    confidence: float = 0.0
    """That the factor is above 1 on other files like these."""
    chance: float = 1.0
    """The p-value: how often a setting that does nothing looks as good over all these solves."""
    settled: bool = False
    """Whether the setting is clearly better or clearly not worth keeping, and needs no more seeds."""


def evidence_of(
    gains: Mapping[str, Sequence[float]], criterion: Criterion, fault: str | None = None
) -> Evidence:
    """`gains` has, for each file and seed, the logarithm of the factor by which the setting was better.

    A real effect differs from file to file, so the interval is over files; for a single file, over seeds.
    A setting that does nothing has no such effect, so against that each solve is a witness of its own.
    """
    means = {name: statistics.fmean(values) for name, values in gains.items()}
    files = {name: math.exp(mean) for name, mean in means.items()}
    solves = [gain for values in gains.values() for gain in values]
    if len(solves) < 2:
        return Evidence(math.exp(solves[0]) if solves else None, None, files, fault)
    factor, interval, over_files = _student(list(means.values()) if len(gains) > 1 else solves)
    _, (_, at_best), chance = _student(solves)
    settled = chance < EARLY_CHANCE or at_best < criterion.least_factor
    return Evidence(factor, interval, files, fault, 1 - over_files, chance, settled)


def _student(gains: Sequence[float]) -> tuple[float, tuple[float, float], float]:
    """The factor, its interval, and the one-sided p-value of its being above 1."""
    from scipy.special import stdtr, stdtrit

    mean, freedom = statistics.fmean(gains), len(gains) - 1
    error = max(np.std(gains, ddof=1) / math.sqrt(len(gains)), 1e-12)
    half = stdtrit(freedom, (1 + CONFIDENCE) / 2) * error
    interval = math.exp(mean - half), math.exp(mean + half)
    return math.exp(mean), interval, float(stdtr(freedom, -mean / error))

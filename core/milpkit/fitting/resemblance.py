"""What fitting aims at: one target's sizes and statistics, and the whole group's structure."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from milpkit.fitting.search import log_size
from milpkit.instance import Instance
from milpkit.signatures import Signature, signature
from milpkit.statistics import quick_statistics, stat_likeness

MOST_TARGETS = 8
STAT_WEIGHT = 0.6
SIZE_SLACK = np.log(1.35)
ZERO = 1e-6


@dataclass(frozen=True)
class Quality:
    structure: float
    stat: float
    size_ratio: float
    """The furthest off of variables, constraints and nonzeros, as a factor."""

    def __str__(self) -> str:
        return (
            f"structure {self.structure:.2f}, statistics {self.stat:.2f}, sizes within {self.size_ratio:.2f}x"
        )


class Resemblance:
    def __init__(self, target: Instance, statistics: np.ndarray, group: Sequence[Signature]) -> None:
        self.target, self.statistics, self.group = target, statistics, group
        self._wanted = np.concatenate([log_size(target), _log_magnitude(statistics)])

    def measure(self, instance: Instance) -> np.ndarray:
        """Three log sizes, nine log statistics, whether each has the target's sign, and the structure."""
        statistics, found = quick_statistics(instance), signature(instance)
        agrees = statistics * self.statistics >= -(ZERO**2)
        structure = np.mean([found.likeness(other) for other in self.group])
        return np.concatenate([log_size(instance), _log_magnitude(statistics), agrees, [structure]])

    def score(self, features: np.ndarray, moves: np.ndarray) -> np.ndarray:
        structure, stat, size_errors = self._parts(features)
        too_far = np.maximum(size_errors - SIZE_SLACK, 0)
        size_cost = (
            0.03 * size_errors.sum(axis=-1)
            + 0.25 * too_far.sum(axis=-1)
            + 0.08 * np.tanh(8 * too_far.max(axis=-1))
        )
        # A ratio is flat far from its target; the small linear term still points the way.
        far_off = np.minimum(abs(features[..., 3:12] - self._wanted[3:]), 10).mean(axis=-1)
        return structure + STAT_WEIGHT * stat - size_cost - 0.01 * far_off

    def quality(self, features: np.ndarray) -> Quality:
        structure, stat, size_errors = self._parts(features)
        return Quality(float(structure), float(stat), float(np.exp(size_errors.max())))

    def _parts(self, features: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        errors = abs(features[..., :12] - self._wanted)
        ratios = np.exp(-errors[..., 3:]) * (features[..., 12:21] > 0.5)
        return np.minimum(features[..., -1], 1), ratios.mean(axis=-1), errors[..., :3]


def resemblances(targets: Sequence[Instance]) -> list[Resemblance]:
    """An aim for each of a few targets that span the range of sizes, the most typical first."""
    by_size = sorted(targets, key=lambda target: target.size.nonzeros)
    picks = np.unique(np.linspace(0, len(targets) - 1, MOST_TARGETS).round().astype(int))
    chosen = [by_size[pick] for pick in picks]
    signatures, statistics = [signature(t) for t in chosen], [quick_statistics(t) for t in chosen]
    typicality = [
        sum(map(mine.likeness, signatures)) + sum(stat_likeness(own, other) for other in statistics)
        for mine, own in zip(signatures, statistics, strict=True)
    ]
    order = np.argsort(np.negative(typicality), kind="stable")
    return [Resemblance(chosen[k], statistics[k], signatures) for k in order]


def _log_magnitude(statistics: np.ndarray) -> np.ndarray:
    return np.log(np.maximum(abs(statistics), ZERO))

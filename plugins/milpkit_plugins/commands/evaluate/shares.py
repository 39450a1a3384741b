"""What share of the gap between two training sets a third one closes, from paired repeats."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

CONFIDENCE = 0.95


class Share(NamedTuple):
    estimate: float
    low: float
    high: float


def is_above_zero(differences: np.ndarray) -> bool:
    """Whether the interval of their mean is. One repeat gives no interval."""
    if len(differences) < 2:
        return False
    return bool(differences.mean() > np.sqrt(_error_scale(len(differences)) * differences.var(ddof=1)))


def share_of(gains: np.ndarray, gaps: np.ndarray) -> Share:
    """The ratio of their means, with Fieller's interval, which is finite if the gaps are above zero.

    The interval holds every share for which `gains - share * gaps` may have a mean of zero.
    """
    means = np.array([gains.mean(), gaps.mean()])
    [[constant, half_linear], [_, square]] = np.outer(means, means) - _error_scale(len(gaps)) * np.cov(
        gains, gaps
    )
    reach = np.sqrt(max(half_linear**2 - square * constant, 0))
    low, high = (half_linear - reach) / square, (half_linear + reach) / square
    return Share(float(means[0] / means[1]), float(low), float(high))


def _error_scale(repeats: int) -> float:
    """Turns the variance of one repeat into the square of the mean's margin of error."""
    from scipy.special import stdtrit

    return float(stdtrit(repeats - 1, (1 + CONFIDENCE) / 2) ** 2 / repeats)

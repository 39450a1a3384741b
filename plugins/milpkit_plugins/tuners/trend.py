"""What noisy trials, some of them cut off, say about the median effort along a line."""

from __future__ import annotations

import numpy as np

GAPS = np.sinh(np.linspace(-4.5, 4.5, 301)) / 5
"""Fine near the target, and out to a factor of e**9."""
SLOPES = np.geomspace(0.7, 25, 12)
SCATTERS = np.geomspace(0.04, 0.9, 7)
"""Scales of the logistic noise between seeds; its standard deviation is 1.8 times as much."""
CURVATURE = 0.2
"""The regression is trusted less the further a trial lies from the setting in question."""


class Trend:
    """The posterior, on a grid, of `gap = intercept + slope * (position - here) + noise`.

    A gap is the logarithm of effort over target. Where `cut_off` is set, the true gap is larger.
    """

    def __init__(self, here: float, positions: np.ndarray, gaps: np.ndarray, cut_off: np.ndarray) -> None:
        intercept, slope, scatter = (grid[..., None] for grid in np.ix_(GAPS, SLOPES, SCATTERS))
        rise = slope * (positions - here)
        scale = np.hypot(scatter, CURVATURE * rise)
        z = (gaps - intercept - rise) / scale
        log_above = -np.logaddexp(0, z)
        log_likelihood = np.where(cut_off, log_above, z + 2 * log_above - np.log(scale)).sum(axis=-1)
        # Solve times are rarely steady, and a few trials that agree should not be taken to prove it.
        prior = np.gradient(GAPS)[:, None, None] * np.exp(-(np.log(SCATTERS / 0.3) ** 2))
        weights = (np.exp(log_likelihood - log_likelihood.max()) * prior).sum(axis=-1)
        self.here, self.weights = here, (weights / weights.sum()).ravel()
        self.intercepts, self.slopes = (grid.ravel() for grid in np.meshgrid(GAPS, SLOPES, indexing="ij"))

    def crossing(self) -> float:
        """The position at which the median effort meets the target."""
        return self._quantile(self.here - self.intercepts / self.slopes, 0.5)

    def gap(self, position: float) -> tuple[float, float]:
        """The median gap at a position, and its standard error."""
        gaps = self.intercepts + self.slopes * (position - self.here)
        low, middle, high = (self._quantile(gaps, level) for level in (0.16, 0.5, 0.84))
        return middle, (high - low) / 2

    def _quantile(self, values: np.ndarray, level: float) -> float:
        return float(np.quantile(values, level, weights=self.weights, method="inverted_cdf"))

"""The values that a table can take: its sign, range and grid."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

MOST_DECIMALS = 6
MOST_WRITTEN_DECIMALS = 9
MOST_DIGITS = 12
REPEATS_OF_A_LEVEL = 4
ENOUGH_FOR_ANY_STEP = 6  # Fewer distinct values often share a divisor by chance.
ODDS_OF_A_STEP = 100  # Against chance, for those few to show one all the same, as whole hours in minutes do.


def grid_of(values: np.ndarray) -> float:
    """The step that all finite values are multiples of, such as 0.01, 1 or 10; 0 if there is none."""
    values = np.asarray(values, dtype=float)
    distinct = np.unique(abs(values[is_scalable(values)]))
    for decimals in range(MOST_DECIMALS + 1):
        scaled = distinct * 10**decimals
        if not len(scaled) or scaled[-1] > 10**MOST_DIGITS:
            break
        if np.allclose(scaled, scaled.round(), rtol=1e-14, atol=1e-7) and scaled[0] > 0.5:
            step = int(np.gcd.reduce(scaled.round().astype(np.int64)))
            tens = 10 ** (len(str(step)) - len(str(step).rstrip("0")))
            is_evident = len(distinct) > 2 and (step // tens) ** (len(distinct) - 1) > ODDS_OF_A_STEP
            if len(distinct) < ENOUGH_FOR_ANY_STEP and not is_evident:
                step = 5 * tens if step % (5 * tens) == 0 and len(distinct) > 1 else tens
            return step / 10**decimals
    return 0.0


def has_levels(values: np.ndarray) -> bool:
    """Whether the values repeat so often that they are the only ones possible."""
    return len(values) >= REPEATS_OF_A_LEVEL * len(np.unique(values))


def is_scalable(values: np.ndarray) -> np.ndarray:
    """Zeros and infinities are structure: no factor moves them."""
    return np.isfinite(values) & (values != 0)


def snap(values: np.ndarray, step: float) -> np.ndarray:
    """The nearest multiples of `step`, as they would be typed; a step of 0 changes nothing."""
    values = np.asarray(values, dtype=float)
    return np.round(np.round(values / step) * step, MOST_DECIMALS) + 0.0 if step else values


def decimals(values: np.ndarray) -> np.ndarray:
    """How many decimal places each value is written with."""
    inexact = (
        abs(np.round(values, places) - values) > 1e-12 * abs(values)
        for places in range(MOST_WRITTEN_DECIMALS)
    )
    return sum(inexact, np.zeros(len(values), int))


def rounded(values: np.ndarray, places: np.ndarray) -> np.ndarray:
    return np.round(values * 10.0**places) / 10.0**places


@dataclass(frozen=True)
class Domain:
    low: float
    high: float
    step: float
    zero: bool = True  # Whether a value may be zero.
    unit: float = 1.0  # Half of the smallest size but zero.

    @classmethod
    def of(cls, values: np.ndarray) -> Domain:
        """For one file's values or a line per file. An end is as loose as the files disagree about it."""
        values = np.atleast_2d(np.asarray(values, dtype=float))
        lines = [line[np.isfinite(line)] for line in values if np.isfinite(line).any()]
        if not lines:
            return cls(0.0, 0.0, 0.0)
        lows, highs = np.array([[line.min(), line.max()] for line in lines]).T
        # The ends of a lone number's few values say less than those of a whole table.
        looseness = 1.0 if values.shape[1] == 1 else 0.5
        low, high = _below(lows, looseness), -_below(-highs, looseness)
        if max(-lows.min(), highs.max()) <= 1:  # Shares and probabilities.
            low, high = max(low, -1.0), min(high, 1.0)
        step = grid_of(values)
        if step:
            low, high = snap(
                step * np.array([np.ceil(low / step - 1e-6), np.floor(high / step + 1e-6)]), step
            )
        sizes = abs(values[is_scalable(values)])
        unit = float(sizes.min()) / 2 if len(sizes) else 1.0
        return cls(float(low), float(high), step, bool((values == 0).any()), unit)

    def squashed(self, values: np.ndarray) -> np.ndarray:
        """Much like logarithms, but for either sign and zero."""
        return np.arcsinh(np.clip(values, self.low, self.high) / self.unit)

    def unsquashed(self, scores: np.ndarray) -> np.ndarray:
        return self.unit * np.sinh(scores)

    def widened(self, values: np.ndarray, spread: float, predictions: np.ndarray | float = 0) -> np.ndarray:
        """`spread` times as far from their squashed predictions, and with the same mean size."""
        moves, values = is_scalable(values), values.copy()
        if spread != 1 and moves.any():
            scores = self.squashed(values)
            residuals = (scores - predictions)[moves]
            moved = self.unsquashed(scores[moves] + (spread - 1) * (residuals - residuals.mean()))
            values[moves] = self.round(moved * abs(values[moves]).mean() / max(abs(moved).mean(), 1e-300))
        return values

    def keep(self, values: np.ndarray) -> np.ndarray:
        """The nearest values in the range and on the grid."""
        return self.round(np.clip(values, self.low, self.high))

    def round(self, values: np.ndarray) -> np.ndarray:
        """The nearest values on the grid that have the table's sign, whatever its range."""
        least = 0.0 if self.zero else self.step or 1e-3 * min(abs(self.low), abs(self.high))
        if self.low >= 0:
            values = np.maximum(values, least)
        elif self.high <= 0:
            values = np.minimum(values, -least)
        rounded = snap(values, self.step)
        return np.where(rounded == 0, np.copysign(least, values), rounded) + 0.0


def _below(lows: np.ndarray, looseness: float) -> float:
    """A little under the files' lowest values, without crossing zero."""
    least, loose = lows.min(), lows.min() - looseness * np.ptp(lows)
    return max(loose, least / 2) if least >= 0 else loose

"""How numbers read from a file compare, and how much they tell."""

from __future__ import annotations

import numpy as np

RELATIVE, ABSOLUTE = 1e-9, 1e-11
"""Files hold twelve digits or so, and a formula loses a few more."""
FINEST_DIGITS = 6


def close(first: np.ndarray, second: np.ndarray | float) -> np.ndarray:
    with np.errstate(invalid="ignore"):
        near = abs(first - second) <= RELATIVE * np.minimum(abs(first), np.abs(second)) + ABSOLUTE
    return near | (first == second)


def is_constant(values: np.ndarray) -> bool:
    return bool(close(values[:20], values[0]).all() and close(values, values[0]).all())


def decimals(values: np.ndarray) -> int | None:
    """How many decimal places the values have, if few."""
    for digits in range(FINEST_DIGITS + 1):
        if close(values, np.round(values, digits)).all():
            return digits
    return None


def bits(values: np.ndarray) -> float:
    """About how many bits it takes to guess one of the values."""
    digits = decimals(values)
    if digits is None:
        return 30.0
    steps = np.round(values * 10.0**digits)
    reach = max(np.ptp(steps), abs(steps).max() / 4)
    if reach < 2**52 and np.ptp(steps):
        reach /= np.gcd.reduce(steps.astype(np.int64))
    return float(min(np.log2(reach + 1), 30))


def shortened(values: np.ndarray) -> np.ndarray:
    """Fitted numbers with the fewest digits that are still within the noise."""
    with np.errstate(divide="ignore"):
        unit = 10.0 ** np.floor(np.log10(np.where(values == 0, 1, abs(values))))
    best = values
    for digits in (10, 8, 6, 4):
        places = (10.0**digits / unit).round(12)
        short = np.round(values * places) / places
        best = np.where(abs(short - values) <= 1e-10 * abs(values), short, best)
    return best

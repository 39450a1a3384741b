"""Finds a straight line through numbers that a file may have rounded."""

from __future__ import annotations

import itertools
import math
from typing import NamedTuple

import numpy as np

from .exceptions import PRECISION, off_the_grid, off_the_line
from .facts import VERY_UNLIKELY

EXACT, FINEST_DIGITS = 1e-9, 6
SPARE_ROOM = 1.5


class Line(NamedTuple):
    slope: float
    offset: float
    room: float
    """How far rounding may take a number from it."""


def last_digit(values: np.ndarray) -> float:
    """Such as 0.01 for sums of money; 0 if they have many digits."""
    steps = (10.0**-digits for digits in range(FINEST_DIGITS + 1))
    return next((step for step in steps if not off_the_grid(step, values).any()), 0.0)


def line_through(y: np.ndarray, x: np.ndarray, step: float) -> Line | None:
    """None unless it meets all the points, to within `step`, and chance is very unlikely to give one."""
    both = ~np.isnan(x + y)
    x, y = x[both], y[both]
    if len(x) < 4 or not np.ptp(x) or not np.ptp(y):
        return None
    slope = (x - x.mean()) @ (y - y.mean()) / np.square(x - x.mean()).sum()
    if np.ptp(y - slope * x) > 2 * (step + PRECISION * abs(y).max()):
        return None
    distinct = min(len(np.unique(x)), len(np.unique(y)))
    # The shortest slope that fits is the likeliest, and so holds best beyond the targets' range.
    slopes = [float(f"{slope:.{digits}g}") for digits in (1, 2, 3, 4, 12)]
    for short, room in itertools.product(slopes, (EXACT, step)):
        surprise = (distinct - 2) * math.log(np.ptp(y) / max(2 * room, step, EXACT))
        for offset in (0.0, float(np.median(y - short * x))):
            if surprise > VERY_UNLIKELY and not off_the_line(short, offset, room, y, x).any():
                return Line(short, offset, SPARE_ROOM * room)
    return None

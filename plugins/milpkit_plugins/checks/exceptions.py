"""The tests that facts are made of. Each marks the exceptions among some features' values; NaN is none."""

from __future__ import annotations

import math

import numpy as np

from .features import Span

PRECISION = 2e-5
"""Numbers this near are equal, since some tools write only six digits."""
FEWEST_PAIRS = 12


def outside(low: float, high: float, values: np.ndarray) -> np.ndarray:
    return (values < low) | (values > high)


def inside(low: float, high: float, span: Span) -> bool:
    return low <= span[0] and span[1] <= high


def is_one_value(span: Span) -> bool:
    return span[0] == span[1]


def none_of(known: np.ndarray, values: np.ndarray) -> np.ndarray:
    """`known` is sorted."""
    nearest = known.take(known.searchsorted(values - PRECISION * abs(values)), mode="clip")
    return abs(values - nearest) > PRECISION * abs(values)


def off_the_grid(step: float, values: np.ndarray) -> np.ndarray:
    multiples = values / step
    return abs(multiples - multiples.round()) > 1e-7


def unequal(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """In size, since a sign only tells on which side of its row a number was written."""
    size = abs(first)
    return abs(size - abs(second)) > PRECISION * size + 1e-9


def larger(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return abs(first) > (1 + PRECISION) * abs(second) + 1e-9


def unlike_the_rest(values: np.ndarray) -> np.ndarray:
    if not len(values) or np.fmin.reduce(values) == np.fmax.reduce(values):
        return np.zeros(len(values), bool)
    return unequal(values, np.sort(values)[np.count_nonzero(values == values) // 2 - 1])


def past_the_commonest(levels: int, values: np.ndarray) -> np.ndarray:
    _, level, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.argsort(np.argsort(-counts, kind="stable"))[level] >= levels


def unlike_its_block(values: np.ndarray, blocks: np.ndarray) -> np.ndarray:
    chosen = np.empty(blocks.max(initial=0) + 1)
    chosen[blocks] = values
    return unequal(values, chosen[blocks])


def off_the_line(slope: float, offset: float, room: float, y: np.ndarray, x: np.ndarray) -> np.ndarray:
    return abs(y - slope * x - offset) > room + PRECISION * abs(y)


def off_the_sum(sign: int, total: np.ndarray, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return abs(abs(total) - abs(a + sign * b)) > PRECISION * (abs(a) + abs(b)) + 1e-9


def past_the_sum(
    sign: int, way: int, room: int, values: np.ndarray, a: np.ndarray, b: np.ndarray
) -> np.ndarray:
    """Above it by more than the room, or with `way` -1 below."""
    return way * (abs(values) - abs(a + sign * b)) > room + PRECISION * (abs(a) + abs(b))


def off_the_product(factor: float, room: float, y: np.ndarray, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return off_the_line(factor, 0, room, y, a * b)


def off_the_curve(direction: int, y: np.ndarray, x: np.ndarray) -> np.ndarray:
    """Where `y` does not follow `x` as a curve that only rises, or with direction -1 only falls."""
    order = np.lexsort((-direction * y, x))
    y, wrong = direction * y[order], np.zeros(len(y), bool)
    wrong[order[1:]] = (y[:-1] - y[1:] > PRECISION * abs(y[1:]) + 1e-9) & ~np.isnan(x[order[1:]])
    return wrong


def off_the_known_curve(direction: int, known: np.ndarray, y: np.ndarray, x: np.ndarray) -> np.ndarray:
    """Whether some point does not fit among those `known`, which are a line of y and one of x."""
    return np.array([off_the_curve(direction, *np.hstack([known, [y, x]])).any()])


def seldom_equal(least: float, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.array([share_equal(first, second) < least])


def share_equal(first: np.ndarray, second: np.ndarray) -> float:
    """Of the pairs in which neither is 0. NaN if there are too few to tell."""
    both = abs(first * second) > 0
    return float(np.mean(~unequal(first[both], second[both]))) if both.sum() >= FEWEST_PAIRS else math.nan


def uncorrelated(direction: int, least: float, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.array([direction * correlation(first, second) < least])


def correlation(first: np.ndarray, second: np.ndarray) -> float:
    """On a scale much like logarithms. NaN if there are too few distinct numbers to tell."""
    both = ~np.isnan(first + second)
    if both.sum() < FEWEST_PAIRS:
        return math.nan
    a, b = np.arcsinh(first[both]), np.arcsinh(second[both])
    a, b = a - a.mean(), b - b.mean()
    norm = math.sqrt((a @ a) * (b @ b))
    return float(a @ b / norm) if norm > 1e-9 else math.nan


def unrepeated(values: np.ndarray) -> np.ndarray:
    """Whether the values do not all come in pairs, or threes, and so on, as those of a symmetric table do."""
    return np.array([common_multiplicity(values) == 1])


def common_multiplicity(values: np.ndarray) -> int:
    """The greatest number that divides how often each value occurs, bar zero."""
    return int(np.gcd.reduce(np.unique(values[abs(values) > 0], return_counts=True)[1]))

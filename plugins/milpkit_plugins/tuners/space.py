"""Parameters as coordinates in which equal steps are equal ratios."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from milpkit import Parameter, Values

REACH = math.log(1e4)
"""How far a coordinate may move from its start, whatever its bounds."""
RESOLUTION = 0.02


class Axis:
    """The logarithm of a positive parameter. One that may be zero or less is linear near zero (asinh)."""

    def __init__(self, parameter: Parameter, start: float | tuple[float, float]) -> None:
        self.parameter, self.ends = parameter, np.asarray(start, float)
        self.magnitude = _magnitude(start)
        typical = abs(self.magnitude) or min(parameter.high - parameter.low, 1)
        self.linear_below = 1 if parameter.is_integer else typical / 5
        centre = self.encode(start)
        self.low = max(self.encode(parameter.low), centre - REACH)
        self.high = min(self.encode(parameter.high), centre + REACH)

    def encode(self, value: float | tuple[float, float]) -> float:
        number = _magnitude(value)
        return math.log(number) if self.parameter.low > 0 else math.asinh(number / self.linear_below)

    def decode(self, coordinate: float) -> object:
        """An interval keeps its proportions."""
        coordinate = min(max(coordinate, self.low), self.high)
        number = math.exp(coordinate) if self.parameter.low > 0 else math.sinh(coordinate) * self.linear_below
        if not self.parameter.is_interval:
            return self.parameter.nearest(number)
        return self.parameter.nearest(self.ends * number / self.magnitude if self.magnitude else (0, number))


class Space:
    def __init__(self, parameters: Sequence[Parameter], start: Values) -> None:
        self.axes = [Axis(parameter, start[parameter.name]) for parameter in parameters]
        self.low, self.high = np.array([(axis.low, axis.high) for axis in self.axes]).reshape(-1, 2).T
        self.is_size = np.array([parameter.role == "size" for parameter in parameters], bool)

    def encode(self, values: Values) -> np.ndarray:
        return np.array([axis.encode(values[axis.parameter.name]) for axis in self.axes])

    def moved(self, values: Values, step: np.ndarray) -> Values:
        point = self.encode(values) + step
        changes = zip(self.axes, point, step, strict=True)
        return {**values, **{axis.parameter.name: axis.decode(x) for axis, x, moves in changes if moves}}

    def growth(self) -> np.ndarray:
        """The direction of a larger instance of the same kind.

        Counts grow, the small ones more slowly, while densities and the like stay.
        """
        counts = self.is_size & np.array([axis.parameter.is_integer for axis in self.axes], bool)
        if not counts.any():
            return self.is_size.astype(float)
        weights = counts * np.log([max(axis.magnitude, 1.5) if axis.magnitude else 1 for axis in self.axes])
        return weights / (weights.max() or 1)


class Line:
    """The distinct settings along a line through `origin`, which is at position 0."""

    def __init__(self, space: Space, origin: Values, direction: np.ndarray) -> None:
        positions: dict[str, list[float]] = {}
        self.settings: list[Values] = []
        steps = round(REACH / RESOLUTION)
        for position in np.arange(-steps, steps + 1) * RESOLUTION:
            values = space.moved(origin, position * direction)
            if key(values) not in positions:
                self.settings.append(values)
            positions.setdefault(key(values), []).append(position)
        self.index = {name: index for index, name in enumerate(positions)}
        spans = list(positions.values())
        self.positions = np.array([np.median(span) for span in spans])
        # The end settings hold every position past the bounds.
        self.positions[0], self.positions[-1] = spans[0][-1], spans[-1][0]
        self.origin = self.index[key(origin)]
        self.positions[self.origin] = 0.0


def key(values: Values) -> str:
    return repr(sorted(values.items()))


def _magnitude(value: float | tuple[float, float]) -> float:
    return max(value, key=abs) if isinstance(value, tuple) else value

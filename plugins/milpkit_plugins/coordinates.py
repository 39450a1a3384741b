"""Parameters as coordinates in which equal steps are equal ratios, for tuning, fitting and sampling."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from milpkit import Parameter, Values


class Axis:
    """The logarithm of a positive parameter. One that may be zero or less is linear near zero (asinh)."""

    REACH = math.log(1e4)
    """How far a coordinate may move from its start, whatever its bounds."""

    def __init__(self, parameter: Parameter, start: float | tuple[float, float]) -> None:
        self.parameter, self.ends = parameter, np.asarray(start, float)
        self.magnitude = _magnitude(start)
        typical = abs(self.magnitude) or min(parameter.high - parameter.low, 1)
        self.linear_below = 1 if parameter.is_integer else typical / 5
        centre = self.encode(start)
        self.low = max(self.encode(parameter.low), centre - self.REACH)
        self.high = min(self.encode(parameter.high), centre + self.REACH)

    def encode(self, value: Any) -> Any:
        """Of a number, an interval, or an array of numbers."""
        number = _magnitude(value)
        return np.log(number) if self.parameter.low > 0 else np.arcsinh(number / self.linear_below)

    def number(self, coordinate: Any) -> Any:
        """At a coordinate or an array of them, within the bounds."""
        coordinate = np.minimum(np.maximum(coordinate, self.low), self.high)
        return np.exp(coordinate) if self.parameter.low > 0 else np.sinh(coordinate) * self.linear_below

    def decode(self, coordinate: float) -> object:
        """An interval keeps its proportions."""
        number = float(self.number(coordinate))
        if not self.parameter.is_interval:
            return self.parameter.nearest(number)
        return self.parameter.nearest(self.ends * number / self.magnitude if self.magnitude else (0, number))


class CoarseAxis(Axis):
    """For fitting, which starts from a toy's defaults. Longer steps near zero fit real files better."""

    REACH = math.log(1e7)

    def encode(self, value: Any) -> Any:
        return super().encode(value) if self.parameter.low else np.log(_magnitude(value) + self._shift)

    def number(self, coordinate: Any) -> Any:
        if self.parameter.low:
            return super().number(coordinate)
        return np.exp(np.clip(coordinate, self.low, self.high)) - self._shift

    @property
    def _shift(self) -> float:
        """Lifts a range that starts at zero."""
        return 1 if self.parameter.is_integer else min(self.parameter.high, 1) / 5


class Space:
    def __init__(self, parameters: Sequence[Parameter], start: Values, axis: type[Axis] = Axis) -> None:
        self.parameters = parameters
        self.axes = [axis(parameter, start[parameter.name]) for parameter in parameters]
        self.low, self.high = np.array([(axis.low, axis.high) for axis in self.axes]).reshape(-1, 2).T
        self.is_size = np.array([parameter.role == "size" for parameter in parameters], bool)

    def encode(self, values: Values) -> np.ndarray:
        return np.array([axis.encode(values[axis.parameter.name]) for axis in self.axes])

    def decode(self, point: np.ndarray) -> dict[str, Any]:
        return {axis.parameter.name: axis.decode(x) for axis, x in zip(self.axes, point, strict=True)}

    def snap(self, points: np.ndarray) -> np.ndarray:
        """The nearest points that are within bounds, and whole where they must be."""
        points = np.clip(points, self.low, self.high)
        for k, axis in enumerate(self.axes):
            if axis.parameter.is_integer and not axis.parameter.is_interval:
                points[..., k] = axis.encode(np.round(axis.number(points[..., k])))
        return points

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


def random_value(parameter: Parameter, rng: np.random.Generator) -> Any:
    """A random value: data from anywhere in its range, a size from its lower bound to its default."""
    middle = float(np.mean(parameter.default))
    low = parameter.low if math.isfinite(parameter.low) else min(middle / 2, middle * 2)
    high = parameter.high if math.isfinite(parameter.high) else max(middle / 2, middle * 2)
    if parameter.role == "size":
        high = max(low, min(high, middle))
    ends = np.exp(rng.uniform(np.log(low), np.log(high), 2)) if low > 0 else rng.uniform(low, high, 2)
    return parameter.nearest(ends if parameter.is_interval else ends[0])


def _magnitude(value: float | tuple[float, float]) -> float:
    return max(value, key=abs) if isinstance(value, tuple) else value

"""Maps numeric parameters to coordinates in which a step means the same to each: a factor."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from milpkit import Parameter, Values


class Coordinates:
    """Each is `log(value + shift)`; the shift lifts a range that reaches zero. Intervals scale whole."""

    def __init__(self, parameters: Sequence[Parameter]) -> None:
        self.parameters = parameters
        self.is_size = np.array([p.role == "size" for p in parameters], bool)
        self.is_integer = np.array([p.is_integer and not p.is_interval for p in parameters], bool)
        middle = np.array([np.mean(p.default) for p in parameters], float)
        reach = 1e4 * np.maximum(abs(middle), 1)
        low = np.maximum([p.low for p in parameters], middle - reach)
        high = np.minimum([p.high for p in parameters], middle + 1e3 * reach)
        margin = np.where(self.is_integer, 1, np.clip(high - low, 1e-9, 1) / 5)
        self.shift = np.where(low > 0, 0, margin - low)
        self.low, self.high = np.log(low + self.shift), np.log(high + self.shift)

    def locate(self, values: Values) -> np.ndarray:
        return np.log(np.array([np.mean(values[p.name]) for p in self.parameters], float) + self.shift)

    def snap(self, points: np.ndarray) -> np.ndarray:
        """The nearest points that are within bounds, and whole where they must be."""
        numbers = np.exp(np.clip(points, self.low, self.high)) - self.shift
        return np.log(np.where(self.is_integer, np.round(numbers), numbers) + self.shift)

    def values(self, point: np.ndarray) -> dict[str, Any]:
        found = {}
        for parameter, number in zip(self.parameters, np.exp(point) - self.shift, strict=True):
            if parameter.is_interval:
                number = np.multiply(parameter.default, number / (np.mean(parameter.default) or 1))
            found[parameter.name] = parameter.nearest(number)
        return found

"""A formulation's typed parameters, and the markers that declare them in its signature."""

import math
from collections.abc import Mapping
from configparser import ConfigParser
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, Literal, TypeAlias, TypeVar, cast

from milpkit.errors import MilpkitError

Value: TypeAlias = bool | int | float | str | tuple[float, float]
Values: TypeAlias = Mapping[str, Any]
Number = TypeVar("Number", int, float, tuple[int, int], tuple[float, float])


@dataclass(frozen=True)
class Parameter:
    """The default's type is the parameter's type; a pair is an interval, with both ends within the bounds.

    A *size* changes the numbers of variables, rows or nonzeros; *data* changes only the numbers in them.
    A *structure* changes which constraints exist; its `choices` map each value to words that describe it.
    """

    name: str
    role: Literal["size", "data", "structure"]
    default: Any
    low: float = -math.inf
    high: float = math.inf
    choices: Mapping[Any, str] = field(default_factory=dict)
    reason: str = ""
    """If a size only chooses among the targets' own sizes: why it cannot grow or shrink."""

    @property
    def is_interval(self) -> bool:
        return isinstance(self.default, tuple)

    @property
    def is_integer(self) -> bool:
        ends = self.default if isinstance(self.default, tuple) else (self.default,)
        return all(type(end) is int for end in ends)

    def check(self, value: Any) -> Value:
        """The value in this parameter's type, also from text such as `0.5`, `true` or `10,20`."""
        if self.choices:
            if isinstance(self.default, bool) and isinstance(value, str):
                value = ConfigParser.BOOLEAN_STATES.get(value.lower(), value)
            for known in self.choices:
                if known == value:
                    return known
            raise MilpkitError(f"{self.name} is one of {', '.join(map(str, self.choices))}, not {value!r}.")
        if not self.is_interval:
            return self._number(value)
        ends = value.strip("()[] ").split(",") if isinstance(value, str) else value
        if isinstance(ends, Real) or len(ends) != 2 or self._number(ends[0]) > self._number(ends[1]):
            raise MilpkitError(f"{self.name} is an interval LOW,HIGH, not {value!r}.")
        return self._number(ends[0]), self._number(ends[1])

    def nearest(self, value: Any) -> Value:
        """The valid value closest to a number, or to a pair of numbers for an interval."""
        if self.is_interval:
            low, high = sorted(self._clamp(end) for end in value)
            return low, high
        return self._clamp(value)

    def _clamp(self, number: float) -> float:
        number = round(number) if self.is_integer else float(f"{number:.4g}")
        number = min(max(number, self.low), self.high)
        return int(number) if self.is_integer else float(number)

    def _number(self, value: Any) -> float:
        kind = "a whole number" if self.is_integer else "a number"
        try:
            number = float(value)
        except (TypeError, ValueError):
            number = math.nan
        in_bounds = math.isfinite(number) and self.low <= number <= self.high
        if not in_bounds or (self.is_integer and not number.is_integer()):
            raise MilpkitError(f"{self.name} is {kind} from {self.low:g} to {self.high:g}, not {value!r}.")
        return int(number) if self.is_integer else number


def size(default: Number, low: float, high: float) -> Number:
    """Declare a parameter that changes the numbers of variables, constraints or nonzeros."""
    return cast(Number, Parameter("", "size", default, low, high))


def data(default: Number, low: float, high: float) -> Number:
    """Declare a parameter that changes costs, coefficients or right-hand sides, but not the size."""
    return cast(Number, Parameter("", "data", default, low, high))


def option(words: str, default: bool = False) -> bool:
    """Declare a structure that is on or off; `words` describe the model when it is on."""
    choices = {default: "", not default: ""} | {True: words}
    return cast(bool, Parameter("", "structure", default, choices=choices))


def choice(**words: str) -> str:
    """Declare alternative structures, each with words that describe it. The first is the default."""
    return cast(str, Parameter("", "structure", next(iter(words)), choices=words))

"""Formulas over indices and tables. Each can be worked out for many tuples at once, and printed as code."""

from __future__ import annotations

import copy
import functools
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from .data import Data
from .keys import NOWHERE, Keys

Operand: TypeAlias = "Value | float"
FILE, ROW = "file", "#row"
ATOM = 9
"""How tightly a name or a call binds. Operators bind less tightly, in Python's order."""
OPPOSITES = {"<": ">=", "<=": ">", "==": "!=", "!=": "==", ">=": "<", ">": "<="}


@dataclass(eq=False)
class Frame:
    """Tuples of members: a column for each index, by its name, and one for the file."""

    data: Data
    columns: dict[str, np.ndarray]

    @classmethod
    def of(cls, data: Data, indices: Sequence[Any] = (), keys: Keys | None = None) -> Frame:
        """The keys under these indices; with none, one empty tuple for each file."""
        columns = [np.arange(data.files)] if keys is None else keys.columns
        return cls(data, dict(zip([FILE, *(index.name for index in indices)], columns, strict=True)))

    def __len__(self) -> int:
        return len(self.columns[FILE])

    @property
    def file(self) -> np.ndarray:
        return self.columns[FILE]

    def take(self, rows: np.ndarray) -> Frame:
        rows = np.flatnonzero(rows) if rows.dtype == bool else rows
        return Frame(self.data, {name: column[rows] for name, column in self.columns.items()})

    def numbered(self) -> Frame:
        """With each tuple's place as the column ROW, which tells after a join where a tuple came from."""
        return Frame(self.data, self.columns | {ROW: np.arange(len(self), dtype=np.int32)})

    def locate(self, subscripts: Sequence[Value]) -> list[np.ndarray]:
        """The columns of the keys that these subscripts stand for."""
        return [self.file, *(_as_members(subscript.evaluate(self)) for subscript in subscripts)]

    def keys(self, subscripts: Sequence[Value]) -> Keys:
        return Keys(self.locate(subscripts))


def _operator(symbol: str, reflected: bool = False) -> Callable[[Value, Operand], Value]:
    def apply(self: Value, other: Operand) -> Value:
        if not isinstance(other, Value | int | float | np.number):
            return NotImplemented
        return Operation(symbol, *((as_value(other), self) if reflected else (self, as_value(other))))

    return apply


class Value(ABC):
    """A number, or a condition, for each tuple. Join conditions with `&`, `|` and `~`."""

    parts: tuple[Value, ...] = ()
    symbol = ""
    """Its operator, if it is an operation or a negation."""
    strength = ATOM
    __array_ufunc__ = None

    @abstractmethod
    def evaluate(self, frame: Frame) -> np.ndarray: ...

    @abstractmethod
    def __str__(self) -> str: ...

    @functools.cached_property
    def free(self) -> frozenset[str]:
        """The names of the indices that it needs."""
        return frozenset().union(*(part.free for part in self.parts))

    def walk(self) -> Iterator[Value]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def contains(self, other: Value) -> bool:
        """Whether this very formula or table is among its parts, at any depth."""
        return any(part is other for part in self.walk())

    def substituted(self, indices: Mapping[str, Value]) -> Value:
        """With other formulas for some indices, by name."""
        return self.with_parts([part.substituted(indices) for part in self.parts])

    def with_parts(self, parts: Sequence[Value]) -> Value:
        if not self.parts:
            return self
        changed = copy.copy(self)
        changed.parts = tuple(parts)
        vars(changed).pop("free", None)
        return changed

    def bracketed(self, strength: int) -> str:
        return f"({self})" if self.strength < strength else str(self)

    def __repr__(self) -> str:
        return str(self)

    def __bool__(self) -> bool:
        raise TypeError("A formula has no truth value. Write (a <= b) & (b <= c), or use `when`.")

    def __neg__(self) -> Value:
        return Negation("-", self)

    def __invert__(self) -> Value:
        return Negation("~", self)

    def __abs__(self) -> Value:
        return Call("abs", self)

    __add__, __radd__ = _operator("+"), _operator("+", True)
    __sub__, __rsub__ = _operator("-"), _operator("-", True)
    __mul__: Any = _operator("*")
    __rmul__ = _operator("*", True)
    __truediv__, __rtruediv__ = _operator("/"), _operator("/", True)
    __pow__, __rpow__ = _operator("**"), _operator("**", True)
    __floordiv__, __mod__ = _operator("//"), _operator("%")
    __and__, __or__ = _operator("&"), _operator("|")
    __lt__, __le__, __gt__, __ge__ = map(_operator, ("<", "<=", ">", ">="))
    __eq__: Any = _operator("==")
    __ne__: Any = _operator("!=")
    __hash__ = object.__hash__


class Number(Value):
    def __init__(self, value: float) -> None:
        self.value = float(value)
        self.strength = ATOM if value >= 0 else Negation.strength

    def evaluate(self, frame: Frame) -> np.ndarray:
        whole = self.value.is_integer() and abs(self.value) < 2**31
        return np.full(len(frame), self.value, np.int64 if whole else float)

    def __str__(self) -> str:
        return repr(self.value + 0.0).removesuffix(".0")


OPERATORS: dict[str, tuple[int, Callable[..., Any]]] = {
    **{
        symbol: (1, getattr(operator, name))
        for symbol, name in {"<": "lt", "<=": "le", ">": "gt", ">=": "ge", "==": "eq", "!=": "ne"}.items()
    },
    "|": (2, np.logical_or),
    "&": (3, np.logical_and),
    "+": (4, np.add),
    "-": (4, np.subtract),
    "*": (5, np.multiply),
    "/": (5, np.true_divide),
    "//": (5, np.floor_divide),
    "%": (5, np.mod),
    "**": (7, np.float_power),
}


class Operation(Value):
    def __init__(self, symbol: str, left: Value, right: Value) -> None:
        self.symbol, self.parts = symbol, (left, right)
        self.strength, self._function = OPERATORS[symbol]

    def evaluate(self, frame: Frame) -> np.ndarray:
        left, right = (part.evaluate(frame) for part in self.parts)
        with np.errstate(all="ignore"):
            return self._function(left.astype(int) if left.dtype == bool else left, right)

    def __str__(self) -> str:
        left, right = self.parts
        chains = self.strength in (1, 7)  # Python would read these another way.
        return f"{left.bracketed(self.strength + chains)} {self.symbol} {right.bracketed(self.strength + 1)}"


class Negation(Value):
    strength = 6

    def __init__(self, symbol: str, part: Value) -> None:
        self.symbol, self.parts = symbol, (part,)

    def evaluate(self, frame: Frame) -> np.ndarray:
        values = self.parts[0].evaluate(frame)
        return 0 - values if self.symbol == "-" else values == 0

    def __str__(self) -> str:
        return f"{self.symbol}{self.parts[0].bracketed(ATOM)}"


NOISE = 1e-9
"""A result this near a whole number is one, whatever floating point made of it."""
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": np.abs,
    "minimum": np.minimum,
    "maximum": np.maximum,
    "ceil": lambda values: np.ceil(values - NOISE),
    "floor": lambda values: np.floor(values + NOISE),
    "rounded": lambda values, digits: np.round(values * 10.0**digits) / 10.0**digits,
}


class Call(Value):
    def __init__(self, name: str, *arguments: Operand) -> None:
        self.name, self.parts = name, tuple(map(as_value, arguments))

    def evaluate(self, frame: Frame) -> np.ndarray:
        return FUNCTIONS[self.name](*(part.evaluate(frame) for part in self.parts))

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(str, self.parts))})"


class Choice(Call):
    """Each branch is worked out only where it applies, so its tables need no other entries."""

    def evaluate(self, frame: Frame) -> np.ndarray:
        condition, *branches = self.parts
        holds, values = condition.evaluate(frame) != 0, np.zeros(len(frame))
        for branch, rows in zip(branches, (holds, ~holds), strict=False):
            values[rows] = branch.evaluate(frame.take(rows))
        return values


minimum, maximum = functools.partial(Call, "minimum"), functools.partial(Call, "maximum")
ceil, floor, rounded = (functools.partial(Call, name) for name in ("ceil", "floor", "rounded"))


def as_value(operand: Operand) -> Value:
    return operand if isinstance(operand, Value) else Number(operand)


def conjuncts(condition: Value | None) -> list[Value]:
    if isinstance(condition, Operation) and condition.symbol == "&":
        return [each for part in condition.parts for each in conjuncts(part)]
    return [] if condition is None else [condition]


def all_of(conditions: Sequence[Value]) -> Value | None:
    return functools.reduce(operator.and_, conditions) if conditions else None


def _as_members(values: np.ndarray) -> np.ndarray:
    if values.dtype.kind == "f":
        values = np.where((values == np.rint(values)) & (abs(values) < 2**31), values, NOWHERE)
    return values.astype(np.int64, copy=False)

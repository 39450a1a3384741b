"""Variables, and linear expressions and constraints over them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from .data import Data
from .keys import Keys
from .queries import Total, as_indices, extend, keys_where
from .symbols import Has, Index, Listing
from .values import Choice, Frame, Number, Operand, Value, as_value, conjuncts


@dataclass(frozen=True, eq=False)
class Term:
    """`coefficient * variable[subscripts]`, summed `over` some indices, where the variable exists."""

    variable: Variable
    subscripts: tuple[Value, ...]
    coefficient: Value
    over: tuple[Index, ...] = ()
    conditions: tuple[Value, ...] = ()

    def tuples(self, rows: Frame) -> Frame:
        """The tuples of the rows, extended by what is summed over."""
        return extend(rows, self.over, [Has(self.variable, self.subscripts), *self.conditions])


class Linear:
    __array_ufunc__ = None

    def __init__(self, terms: Sequence[Term] = (), constants: Sequence[Value] = ()) -> None:
        self.terms, self.constants = tuple(terms), tuple(constants)

    def __add__(self, other: Linear | Operand) -> Linear:
        other = as_linear(other)
        return Sum(self.terms + other.terms, self.constants + other.constants)

    def __mul__(self, factor: Operand) -> Linear:
        if isinstance(factor, Linear):
            raise TypeError("The product of two variables is not linear.")
        terms = [replace(term, coefficient=_product(factor, term.coefficient)) for term in self.terms]
        return Sum(terms, [_product(factor, constant) for constant in self.constants])

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Linear:
        return self * -1

    def __sub__(self, other: Linear | Operand) -> Linear:
        return self + -as_linear(other)

    def __rsub__(self, other: Operand) -> Linear:
        return -self + other

    def __truediv__(self, divisor: Operand) -> Linear:
        return self * (1 / divisor)

    def __le__(self, other: Linear | Operand) -> Constraint:
        return Constraint(self - other, "<=")

    def __ge__(self, other: Linear | Operand) -> Constraint:
        return Constraint(self - other, ">=")

    def __eq__(self, other: Linear | Operand) -> Constraint:  # type: ignore[override]
        return Constraint(self - other, "==")


class Sum(Linear):
    """No parent of Variable, or Python would read `a + b <= z` as `z >= a + b`, and negate the row."""


@dataclass(frozen=True, eq=False)
class Constraint:
    """`body` compared with zero."""

    body: Linear
    sense: str

    def __bool__(self) -> bool:
        raise TypeError("A constraint has no truth value. Write `a <= x <= b` with `between`.")


class Variable(Listing, Linear):
    """A family of variables. `pattern` spells their names, as in `ship[{i},{j}]`."""

    def __init__(
        self,
        pattern: str,
        indices: Sequence[Index],
        where: Value | None = None,
        lower: Operand = 0,
        upper: Operand = float("inf"),
        integral: Operand = False,
    ) -> None:
        self.name = self.pattern = pattern
        self.indices, self.conditions = tuple(indices), conjuncts(where)
        self.lower, self.upper, self.integral = map(as_value, (lower, upper, integral))
        Linear.__init__(self, [Term(self, self.indices, Number(1))])

    def keys(self, data: Data) -> Keys:
        if self.pattern not in data.variables:
            data.variables[self.pattern] = keys_where(data, self.indices, self.conditions).unique()
        return data.variables[self.pattern]

    def __getitem__(self, given: Any) -> Linear:
        return Sum([Term(self, self.subscripts(given), Number(1))])

    def has(self, *given: Any) -> Value:
        """The condition that this variable exists."""
        return Has(self, self.subscripts(given))

    __hash__ = object.__hash__


def total(indices: Index | Sequence[Index], body: Linear | Operand, where: Value | None = None) -> Any:
    """The sum over the indices, where a condition holds."""
    over = as_indices(indices)
    if not isinstance(body, Linear):
        return Total(over, as_value(body), where)
    conditions = tuple(conjuncts(where))
    terms = [replace(t, over=over + t.over, conditions=conditions + t.conditions) for t in body.terms]
    return Sum(terms, [Total(over, constant, where) for constant in body.constants])


def when(condition: Value, then: Linear | Operand, otherwise: Operand | None = None) -> Any:
    """`then` where the condition holds, and elsewhere `otherwise`, or zero."""
    if not isinstance(then, Linear):
        return Choice("when", condition, then, *([] if otherwise is None else [otherwise]))
    chosen = total((), then, condition)
    return chosen if otherwise is None else chosen + when(~condition, otherwise)


def as_linear(operand: Linear | Operand) -> Linear:
    return operand if isinstance(operand, Linear) else Sum(constants=[as_value(operand)])


def _product(factor: Operand, value: Value) -> Value:
    factor = as_value(factor)
    if isinstance(value, Number):
        factor, value = value, factor
    if isinstance(factor, Number) and isinstance(value, Number):
        return Number(factor.value * value.value)
    if isinstance(factor, Number) and abs(factor.value) == 1:
        return value if factor.value == 1 else -value
    return factor * value

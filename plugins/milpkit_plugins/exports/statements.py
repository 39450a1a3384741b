"""What both exports need: a name for each family, and rows arranged as a person would write them."""

from __future__ import annotations

import re
import string
from dataclasses import dataclass, replace
from math import inf

from milpkit import MilpkitError
from milpkit_plugins.algebra.linear import Linear, Term
from milpkit_plugins.algebra.model import Rows
from milpkit_plugins.algebra.values import Negation, Number, Operation, Value
from milpkit_plugins.structure.names.parsing import PYOMO_PREFIX

MEANINGLESS = re.compile(r"(_?[CRcr]|x)?", re.ASCII)
"""What is left of the names that tools give to rows which have none."""


@dataclass(frozen=True, eq=False)
class Summand:
    """A term or a constant, whose sign is kept apart so that it can be written as a subtraction."""

    negative: bool
    part: Term | Value

    def moved(self) -> Summand:
        return Summand(not self.negative, self.part)


@dataclass(frozen=True, eq=False)
class Comparison:
    """`left sense right`. A row with two sides also has `lowest <= left`."""

    left: list[Summand]
    sense: str
    right: list[Summand]
    lowest: list[Summand] | None = None


def family_name(pattern: str, otherwise: str) -> str:
    """`ship` for `ship[{i},{j}]`, and `balance_diesel` for `c_e_balance(diesel_{t})_`."""
    pieces = list(string.Formatter().parse(PYOMO_PREFIX.sub("", pattern)))
    name = re.sub(r"[\W_]+", "_", "_".join(literal for literal, *_ in pieces)).strip("_")
    is_counted = any(field and field.startswith("#") for _, field, *_ in pieces)
    return otherwise if not name or (is_counted and MEANINGLESS.fullmatch(name)) else name


def unique(name: str, taken: set[str]) -> str:
    """The name, with a number if it is taken. It is taken from then on."""
    found, number = name, 1
    while found in taken:
        number += 1
        found = f"{name}_{number}"
    taken.add(found)
    return found


def summands(body: Linear) -> list[Summand]:
    terms = []
    for term in body.terms:
        negative, size = _signed(term.coefficient)
        terms.append(Summand(negative, replace(term, coefficient=size)))
    return terms + _constants(*body.constants)


def comparison(rows: Rows) -> Comparison:
    """Variables go left and constants right. With no constant, the terms that are subtracted go right."""
    parts = summands(rows.body)
    if is_number(rows.lower, -inf):
        sense, side = "<=", rows.upper
    elif is_number(rows.upper, inf):
        sense, side = ">=", rows.lower
    elif str(rows.lower) == str(rows.upper):
        sense, side = "==", rows.upper
    else:
        return Comparison(parts, "<=", _constants(rows.upper), _constants(rows.lower))
    left = [each for each in parts if isinstance(each.part, Term)]
    right = _constants(side) + [each.moved() for each in parts if not isinstance(each.part, Term)]
    right.sort(key=lambda each: each.negative)
    if not right and not all(each.negative for each in left):
        right = [each.moved() for each in left if each.negative]
        left = [each for each in left if not each.negative]
    return Comparison(left, sense, right)


def is_number(value: Value, number: float) -> bool:
    return isinstance(value, Number) and value.value == number


def no_export(value: object, form: str) -> MilpkitError:
    return MilpkitError(
        f"{value} cannot be written as {form}, which has no rule for a {type(value).__name__}."
    )


def _constants(*values: Value) -> list[Summand]:
    return [Summand(*_signed(value)) for value in values if not is_number(value, 0)]


def _signed(value: Value) -> tuple[bool, Value]:
    """Whether the formula starts with a minus, and the formula without it."""
    if isinstance(value, Number):
        return value.value < 0, Number(abs(value.value))
    if isinstance(value, Negation) and value.symbol == "-":
        negative, size = _signed(value.parts[0])
        return not negative, size
    if isinstance(value, Operation) and value.symbol in ("*", "/"):
        (first, left), (second, right) = map(_signed, value.parts)
        return first != second, value.with_parts([left, right])
    return False, value

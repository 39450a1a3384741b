"""Rewrites formulas as a person would write them."""

from __future__ import annotations

from collections.abc import Iterator

from milpkit_plugins.algebra import Value
from milpkit_plugins.algebra.values import OPPOSITES, Choice, Negation, Number, Operand, Operation


def shifted(base: Value, amount: Operand, sign: int = 1) -> Value:
    """`base + sign * amount`, as a person would write it."""
    if isinstance(amount, Value):
        return base + amount if sign > 0 else base - amount
    amount *= sign
    return base if not amount else base + Number(amount) if amount > 0 else base - Number(-amount)


def tidied(value: Value) -> Value:
    return tidy(value.with_parts([tidied(part) for part in value.parts]))


def tidy(value: Value) -> Value:
    """For a formula whose parts are tidy."""
    if value.symbol == "~":
        return _opposite(value.parts[0])
    if isinstance(value, Choice) and len(value.parts) == 3:
        condition, then, otherwise = value.parts
        if str(then) == "0":
            return Choice("when", _opposite(condition), otherwise)
        return Choice("when", condition, then) if str(otherwise) == "0" else value
    return _collected(value) if value.symbol in ("+", "-") else value


def _collected(value: Value) -> Value:
    """A sum with no brackets and nothing that cancels: what is added first, and a number last."""
    terms, number = dict[str, tuple[Value, int]](), 0.0
    for part, sign in _summands(value, 1):
        if isinstance(part, Number):
            number += sign * part.value
        else:
            terms[str(part)] = part, sign + terms.get(str(part), (part, 0))[1]
    parts = [(part if abs(n) == 1 else abs(n) * part, n) for part, n in terms.values() if n]
    parts.sort(key=lambda pair: pair[1] < 0)
    if parts and parts[0][1] < 0 and number <= 0:
        return -_collected(-value) if len(parts) > 1 or number else -parts[0][0]
    if not parts or parts[0][1] < 0:
        parts, number = [(Number(number), 1), *parts], 0
    total = parts[0][0]
    for part, count in parts[1:]:
        total = shifted(total, part, count)
    return shifted(total, number)


def _summands(value: Value, sign: int) -> Iterator[tuple[Value, int]]:
    if value.symbol not in ("+", "-"):
        yield value, sign
        return
    for part in value.parts[:-1]:
        yield from _summands(part, sign)
    yield from _summands(value.parts[-1], sign if value.symbol == "+" else -sign)


def _opposite(condition: Value) -> Value:
    symbol = OPPOSITES.get(condition.symbol)
    return Operation(symbol, *condition.parts) if symbol else ~condition


def is_negative(value: Value) -> bool:
    """Whether it is written with a minus in front."""
    return (isinstance(value, Negation) and value.symbol == "-") or (
        isinstance(value, Number) and value.value < 0
    )


def negated(value: Value) -> Value:
    if isinstance(value, Number):
        return Number(-value.value)
    return value.parts[0] if is_negative(value) else -value


def own_parts(value: Value) -> Iterator[Value]:
    """The formula and its parts, without those of the tables that it reads."""
    yield value
    for part in value.parts:
        yield from own_parts(part)

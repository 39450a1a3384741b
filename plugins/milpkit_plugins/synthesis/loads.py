"""Measures the terms on the two sides of each family of rows, to see how they change with the sizes."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from milpkit_plugins.algebra import Algebra, Data, Entries, Frame, Value, Variable
from milpkit_plugins.algebra.linear import Linear, Term
from milpkit_plugins.algebra.queries import keys_where
from milpkit_plugins.algebra.symbols import tables_in
from milpkit_plugins.algebra.values import ROW, Number

from .examples import sample

MOST_ROWS = 1500
NUDGE, LEAST_ELASTICITY = 1.25, 0.15


@dataclass(frozen=True)
class TermSize:
    """The positive or the negative entries of one term. In `... <= 0`, the positive ones are the load."""

    sign: int
    size: float
    """The mean sum of its coefficients, in the rows where it occurs."""
    largest: float
    variable: Variable | None
    summed: bool
    hub: bool
    """Whether it counts the links of one member, such as the routes from a depot."""
    elasticities: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class RowTerms:
    """One side of a family of rows."""

    parts: dict[tuple[int, int], TermSize]
    """By the number of the term, and the sign."""
    kind: str
    """`limit`, `equation`, `bound` or `objective`."""


def measure(model: Algebra, data: Data, elasticities: bool = False) -> list[RowTerms]:
    """The objective, then each side of each family of rows, then each bound, all as `... <= 0`."""
    data = replace(data, variables={})
    families = [RowTerms(dict(_parts(model.objective, Frame.of(data), elasticities)), "objective")]
    for rows in model.rows:
        keys = keys_where(data, rows.indices, rows.conditions)
        frame = Frame.of(data, rows.indices, keys.take(sample(len(keys), MOST_ROWS)))
        is_equation = str(rows.lower) == str(rows.upper)
        kind = "equation" if is_equation else "limit"
        for body in _sides(rows.body, rows.lower, rows.upper)[: 1 if is_equation else 2]:
            families.append(RowTerms(dict(_parts(body, frame, elasticities)), kind))
    for variable in model.variables:
        keys = variable.keys(data)
        frame = Frame.of(data, variable.indices, keys.take(sample(len(keys), MOST_ROWS)))
        for body in _sides(variable, variable.lower, variable.upper):
            families.append(RowTerms(dict(_parts(body, frame, elasticities)), "bound"))
    return families


def is_binary(variable: Variable | None) -> bool:
    return variable is not None and is_whole(variable) and str(variable.upper) == "1"


def is_whole(variable: Variable | None) -> bool:
    return variable is not None and str(variable.integral) != "0"


def _sides(body: Linear, lower: Value, upper: Value) -> list[Linear]:
    """Each finite side of `lower <= body <= upper`, as an expression that must be at most 0."""
    sides = ((upper, body - upper), (lower, -body + lower))
    return [each for side, each in sides if not (isinstance(side, Number) and math.isinf(side.value))]


def _parts(body: Linear, rows: Frame, elasticities: bool) -> Iterator[tuple[tuple[int, int], TermSize]]:
    numbered = rows.numbered()
    pieces: list[tuple[Term | None, Value]] = [(term, term.coefficient) for term in body.terms]
    for number, (term, formula) in enumerate(pieces + [(None, constant) for constant in body.constants]):
        frame = term.tuples(numbered) if term else numbered
        values = formula.evaluate(frame).astype(float)
        for sign in (1, -1):
            if not len(found := np.flatnonzero(np.isfinite(values) & (sign * values > 1e-12))):
                continue
            sizes, count = abs(values[found]), np.count_nonzero(np.bincount(frame.columns[ROW][found]))
            some = frame.take(found[sample(len(found), MOST_ROWS)])
            mean, largest, is_summed = float(sizes.sum() / count), float(sizes.max()), len(found) > count
            variable, is_hub = (term.variable, _is_hub(term)) if term else (None, False)
            powers = dict(_elasticities(formula, some)) if elasticities else {}
            yield (number, sign), TermSize(sign, mean, largest, variable, bool(is_summed), is_hub, powers)


def _is_hub(term: Term) -> bool:
    pairs = zip(term.variable.indices, term.subscripts, strict=True)
    summed = {index.set.name for index in term.over}
    return any(not subscript.free and index.set.name in summed for index, subscript in pairs)


def _elasticities(formula: Value, frame: Frame) -> Iterator[tuple[str, float]]:
    """By what power of each table's factor the formula grows."""
    before = abs(formula.evaluate(frame)).sum()
    for table in tables_in(formula):
        entries = frame.data.tables[table.name]
        tables = frame.data.tables | {table.name: Entries(entries.keys, entries.values * NUDGE)}
        nudged = replace(frame.data, tables=tables, supply=lambda _, keys: np.zeros(len(keys[0])))
        after = abs(formula.evaluate(Frame(nudged, frame.columns))).sum()
        if 0 < after < math.inf and abs(power := math.log(after / before, NUDGE)) >= LEAST_ELASTICITY:
            yield table.name, round(power, 6)

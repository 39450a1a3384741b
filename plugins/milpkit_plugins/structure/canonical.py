"""One form for the many ways of writing the same problem, so that embedders need not learn them.

It uses the rewrites of `habits`, and goes on to steps that cannot be undone.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from milpkit import Instance

from .arrays import per_entry, per_row, row_keys, with_entries
from .habits import HABITS, TOLERANCE, divided, rows_to_bounds
from .selection import keep_columns, keep_rows

ROUNDS = 3
NO_BOUND = 1e20


def canonical(instance: Instance) -> Instance:
    """The same problem, minimised, with each row and the objective scaled to a largest coefficient of 1.

    Rows of one variable become bounds and parallel rows become one. Fixed and unused variables go, as does
    a variable that only names the objective. Inequalities read `<=`. What stays arbitrary is the order of
    rows and columns, and the sign of a balanced equality such as `x - y = 0`.
    """
    cost = instance.cost if instance.sense == "min" else -instance.cost
    lower = np.where(instance.lower > -NO_BOUND, instance.lower, -np.inf)
    upper = np.where(instance.upper < NO_BOUND, instance.upper, np.inf)
    model = Instance(
        instance.matrix, instance.row_lower, instance.row_upper, lower, upper, instance.integral, cost
    )
    with np.errstate(over="ignore"):
        for _ in range(ROUNDS):
            model = _tightened(model)
            if not _fixed(model).any():
                break
            model = _without_fixed(model)
        model = HABITS["objective_variable"].undone(_merge_parallel_rows(_tightened(model)))
        model = _oriented(model)
    model = keep_columns(model, np.bincount(model.matrix.indices, minlength=len(model.cost)) > 0)
    return replace(model, cost=model.cost / (abs(model.cost).max(initial=0) or 1), offset=0.0)


def _tightened(model: Instance) -> Instance:
    """Rows of one variable become bounds, whole ones for integers. Rows that say nothing go.

    The plain form keeps an equation of one variable. Here it fixes the variable, so that both can go.
    """
    model = rows_to_bounds(model, np.diff(model.matrix.indptr) == 1)
    lower = np.where(model.integral, np.ceil(model.lower - TOLERANCE), model.lower)
    upper = np.where(model.integral, np.floor(model.upper + TOLERANCE), model.upper)
    binding = np.isfinite(model.row_lower) | np.isfinite(model.row_upper)
    return keep_rows(replace(model, lower=lower, upper=upper), binding & (np.diff(model.matrix.indptr) > 0))


def _fixed(model: Instance) -> np.ndarray:
    return (abs(model.lower) < NO_BOUND) & (model.upper <= model.lower + TOLERANCE)


def _without_fixed(model: Instance) -> Instance:
    fixed = _fixed(model)
    used = np.nan_to_num(model.matrix @ np.where(fixed, model.lower, 0))
    model = replace(model, row_lower=model.row_lower - used, row_upper=model.row_upper - used)
    return keep_columns(model, ~fixed)


def _merge_parallel_rows(model: Instance) -> Instance:
    """Scale the rows, and intersect the ranges of those that are then equal."""
    matrix = model.matrix
    divisor = per_row(np.maximum, abs(matrix.data), matrix) * np.sign(matrix.data[matrix.indptr[:-1]])
    entries = matrix.data / per_entry(divisor, matrix)
    # The floor keeps an entry that underflows from leaving the matrix.
    entries = np.copysign(np.maximum(abs(entries), 1e-30), entries)
    low, high = divided(model.row_lower, model.row_upper, divisor)
    _, first, group = np.unique(row_keys(entries, matrix), return_index=True, return_inverse=True)
    np.maximum.at(low, first[group], low.copy())
    np.minimum.at(high, first[group], high.copy())
    high = np.where(np.isclose(low, high, rtol=TOLERANCE, atol=TOLERANCE), low, high)
    model = replace(model, matrix=with_entries(matrix, entries), row_lower=low, row_upper=high)
    return keep_rows(model, first[group] == np.arange(len(group)))


def _oriented(model: Instance) -> Instance:
    """The first rule that tells a row from its negation decides its sign."""
    matrix, low, high = model.matrix, model.row_lower, model.row_upper
    rules = (
        np.isinf(low) * 1.0 - np.isinf(high),
        per_row(np.add, np.sign(matrix.data), matrix),
        per_row(np.add, matrix.data, matrix),
        np.nan_to_num(low) + np.nan_to_num(high),
    )
    sign = np.select([abs(rule) > TOLERANCE for rule in rules], [np.sign(rule) for rule in rules], 1.0)
    low, high = divided(low, high, sign)
    matrix = with_entries(matrix, matrix.data * per_entry(sign, matrix))
    return replace(model, matrix=matrix, row_lower=low, row_upper=high)

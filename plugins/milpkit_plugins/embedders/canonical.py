"""One form for the many ways of writing the same problem, so that embedders need not learn them."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from milpkit import Instance

from .arrays import per_entry, per_row, row_keys, with_entries

ROUNDS = 3
TOLERANCE = 1e-9
NO_BOUND = 1e20
COLUMN_FIELDS = ("lower", "upper", "integral", "cost")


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
            model = _rows_to_bounds(model)
            if not _fixed(model).any():
                break
            model = _without_fixed(model)
        model = _without_objective_variable(_merge_parallel_rows(_rows_to_bounds(model)))
        model = _oriented(model)
    model = keep_columns(model, np.bincount(model.matrix.indices, minlength=len(model.cost)) > 0)
    return replace(model, cost=model.cost / (abs(model.cost).max(initial=0) or 1))


def keep_rows(model: Instance, rows: np.ndarray) -> Instance:
    if rows.all():
        return model
    return replace(
        model, matrix=model.matrix[rows], row_lower=model.row_lower[rows], row_upper=model.row_upper[rows]
    )


def keep_columns(model: Instance, columns: np.ndarray) -> Instance:
    if columns.all():
        return model
    kept = {name: getattr(model, name)[columns] for name in COLUMN_FIELDS}
    return replace(model, matrix=model.matrix[:, columns], **kept)


def _divided(lower: np.ndarray, upper: np.ndarray, divisor: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return np.where(divisor > 0, lower, upper) / divisor, np.where(divisor > 0, upper, lower) / divisor


def _rows_to_bounds(model: Instance) -> Instance:
    matrix, lower, upper = model.matrix, model.lower.copy(), model.upper.copy()
    length = np.diff(matrix.indptr)
    single = length == 1
    entries = matrix.indptr[:-1][single]
    low, high = _divided(model.row_lower[single], model.row_upper[single], matrix.data[entries])
    np.maximum.at(lower, matrix.indices[entries], low)
    np.minimum.at(upper, matrix.indices[entries], high)
    lower = np.where(model.integral, np.ceil(lower - TOLERANCE), lower)
    upper = np.where(model.integral, np.floor(upper + TOLERANCE), upper)
    binding = np.isfinite(model.row_lower) | np.isfinite(model.row_upper)
    return keep_rows(replace(model, lower=lower, upper=upper), (length > 1) & binding)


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
    low, high = _divided(model.row_lower, model.row_upper, divisor)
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
    low, high = _divided(low, high, sign)
    matrix = with_entries(matrix, matrix.data * per_entry(sign, matrix))
    return replace(model, matrix=matrix, row_lower=low, row_upper=high)


def _without_objective_variable(model: Instance) -> Instance:
    """Turn `min z` with `z = c x`, as some modelling tools write it, into `min c x`."""
    priced = np.flatnonzero(model.cost)
    if len(priced) != 1 or model.binary[priced[0]]:
        return model
    entries = np.flatnonzero(model.matrix.indices == priced[0])
    if len(entries) != 1:
        return model
    row = np.searchsorted(model.matrix.indptr, entries[0], side="right") - 1
    direction = np.sign(model.cost[priced[0]] * model.matrix.data[entries[0]])
    if np.isinf((model.row_lower if direction > 0 else model.row_upper)[row]):
        return model
    cost = -direction * model.matrix[[row]].toarray()[0]
    return keep_rows(replace(model, cost=cost), np.arange(len(model.row_lower)) != row)

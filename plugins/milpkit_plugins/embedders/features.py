"""What the network is told about each row and column of a canonical instance. All values are of order 1."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import sparse

from milpkit import Instance, Relaxation
from milpkit_plugins.structure.arrays import per_entry, per_row

ROW_FEATURES, COLUMN_FEATURES = 27, 29
LP_ROW_FEATURES, LP_COLUMN_FEATURES = 5, 9
EDGE_TYPES = 4
TOLERANCE = 1e-7


class Features(NamedTuple):
    """One line per feature and one entry per node. Nodes with the same `flags` are of one kind."""

    flags: list[np.ndarray]
    numbers: list[np.ndarray]

    def kinds(self) -> np.ndarray:
        return np.sum([flag.astype(np.int32) << bit for bit, flag in enumerate(self.flags)], axis=0)


def edge_types(matrix: sparse.csr_array) -> np.ndarray:
    """Bit 0: the coefficient is negative. Bit 1: it is not the largest of its row."""
    return (matrix.data < 0) + 2 * (abs(matrix.data) < 1 - TOLERANCE).astype(np.int32)


def row_features(model: Instance) -> Features:
    matrix, side = model.matrix, model.row_upper
    length, magnitude = np.diff(matrix.indptr), abs(matrix.data)
    types = (model.integral.astype(np.int8) + model.binary)[matrix.indices] + 3 * (matrix.data < 0)
    counts = np.bincount(per_entry(np.arange(len(length)) * 6, matrix) + types, minlength=6 * len(length))
    by_sign_and_type = np.ascontiguousarray(counts.reshape(-1, 6).T)
    smallest, total = per_row(np.minimum, magnitude, matrix), per_row(np.add, magnitude, matrix)
    negative_total = -per_row(np.add, np.minimum(matrix.data, 0), matrix)
    norm = np.sqrt(per_row(np.add, magnitude**2, matrix))
    priced = np.sqrt(per_row(np.add, model.cost[matrix.indices] ** 2, matrix))
    flags = [
        *(by_sign_and_type > 0),
        side == model.row_lower,
        np.isfinite(model.row_lower),
        length == 2,
        smallest > 1 - TOLERANCE,
        abs(side) < TOLERANCE,
        abs(abs(side) - 1) < TOLERANCE,
    ]
    numbers = [
        *_saturated(by_sign_and_type),
        np.log(length) / 3,
        np.log(length / matrix.shape[1]) / 5 + 1,
        per_row(np.add, model.integral[matrix.indices] * 1.0, matrix) / length,
        _squashed(1 / smallest - 1),
        total / length,
        _squashed(side / norm),
        _squashed(side / smallest),
        np.clip((side + negative_total) / total, -1, 2),
        (matrix @ model.cost) / np.maximum(norm * priced, TOLERANCE),
    ]
    return Features(flags, numbers)


def column_features(model: Instance, row_weight: np.ndarray) -> Features:
    """`row_weight` is what each row counts for in a column's degree."""
    matrix, cost, columns = model.matrix, model.cost, len(model.cost)
    weight = per_entry(row_weight, matrix)

    def total(values: np.ndarray | float) -> np.ndarray:
        return np.bincount(matrix.indices, weight * values, columns)

    by_edge_type = np.bincount(edge_types(matrix) * columns + matrix.indices, weight, EDGE_TYPES * columns)
    by_edge_type = by_edge_type.reshape(EDGE_TYPES, columns)
    degree, equalities = total(1.0), total(per_entry(np.isfinite(model.row_lower), matrix))
    priced = cost != 0
    typical_cost = abs(cost).sum() / max(priced.sum(), 1) or 1
    span = np.clip(model.upper, -1e20, 1e20) - np.clip(model.lower, -1e20, 1e20)
    flags = [
        *(by_edge_type > 0),
        model.binary,
        model.integral,
        np.isfinite(model.lower),
        np.isfinite(model.upper),
        equalities > 0,
        cost > 0,
        cost < 0,
    ]
    numbers = [
        *_saturated(by_edge_type),
        _saturated(equalities),
        np.log(degree) / 3,
        np.log(degree / row_weight.sum()) / 5 + 1,
        np.log(degree / degree.mean()) / 2,
        total(abs(matrix.data)) / degree,
        _squashed(np.expm1(-total(np.log(abs(matrix.data))) / degree)),
        cost,
        np.tanh(np.log(np.where(priced, np.maximum(abs(cost), 1e-30) / typical_cost, 1)) / 2),
        abs(cost) > 1 - TOLERANCE,
        abs(abs(cost) / typical_cost - 1) < TOLERANCE,
        model.lower < -TOLERANCE,
        model.lower > TOLERANCE,
        abs(span - 1) < TOLERANCE,
        np.where(span < 1e19, _squashed(span), 0),
    ]
    return Features(flags, numbers)


def lp_features(model: Instance, relaxation: Relaxation | None) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Further numbers for the rows and the columns; all zero if the relaxation was not solved."""
    rows, columns = model.matrix.shape
    if relaxation is None:
        return [np.zeros(rows)] * LP_ROW_FEATURES, [np.zeros(columns)] * LP_COLUMN_FEATURES
    x, activity = relaxation.solution, model.matrix @ relaxation.solution
    of_rows = [
        np.ones(rows),
        np.isclose(activity, model.row_lower, atol=1e-6),
        np.isclose(activity, model.row_upper, atol=1e-6),
        _squashed(10 * relaxation.duals),
        abs(relaxation.duals) > TOLERANCE,
    ]
    of_columns = [
        np.ones(columns),
        _squashed(5 * x),
        2 * abs(x - np.round(x)) * model.integral,
        np.isclose(x, model.lower, atol=1e-6),
        np.isclose(x, model.upper, atol=1e-6),
        *(relaxation.basis == status for status in range(4)),
    ]
    return of_rows, of_columns


def _saturated(counts: np.ndarray) -> np.ndarray:
    """Tells one, two and three apart, but hardly fifty from five hundred, which is a matter of size."""
    return 1.5 * counts / (counts + 2)


def _squashed(values: np.ndarray) -> np.ndarray:
    return np.sign(values) * np.log1p(np.log1p(np.minimum(abs(values), 1e20)))

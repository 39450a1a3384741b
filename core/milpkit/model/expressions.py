"""Arrays of linear expressions that index and broadcast like NumPy arrays."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple
from numpy.typing import ArrayLike
from scipy import sparse

Operand: TypeAlias = "Expression | ArrayLike"


@dataclass(frozen=True, eq=False)
class Constraint:
    """A block of rows: `body` compared with zero."""

    body: Expression
    sense: str

    def __bool__(self) -> bool:
        raise TypeError("A constraint has no truth value. Write `a <= x <= b` with `Model.between`.")


@dataclass(frozen=True, eq=False)
class Expression:
    """Term `t` adds `coefficients[t]` times variable `columns[t]` to the flat position `cells[t]`."""

    cells: np.ndarray
    columns: np.ndarray
    coefficients: np.ndarray
    constant: np.ndarray

    __array_ufunc__ = None  # Makes `array * expression` come here, not loop in NumPy.

    @property
    def shape(self) -> tuple[int, ...]:
        return self.constant.shape

    @property
    def size(self) -> int:
        return self.constant.size

    def __getitem__(self, key: Any) -> Expression:
        return self._gather(self._positions()[key])

    def reshape(self, *shape: int) -> Expression:
        return Expression(self.cells, self.columns, self.coefficients, self.constant.reshape(shape))

    def ravel(self) -> Expression:
        return self.reshape(self.size)

    def transpose(self, *axes: int) -> Expression:
        return self._gather(self._positions().transpose(*axes))

    @property
    def T(self) -> Expression:
        return self.transpose()

    def broadcast_to(self, shape: tuple[int, ...]) -> Expression:
        return self if shape == self.shape else self._gather(np.broadcast_to(self._positions(), shape))

    def sum(self, axis: int | tuple[int, ...] | None = None) -> Expression:
        axes = normalize_axis_tuple(tuple(range(len(self.shape))) if axis is None else axis, len(self.shape))
        constant = np.asarray(self.constant.sum(axis=axes))
        kept = np.expand_dims(np.arange(constant.size).reshape(constant.shape), axes)
        cells = np.broadcast_to(kept, self.shape).ravel()[self.cells]
        return Expression(cells, self.columns, self.coefficients, constant)

    def sum_by(self, labels: ArrayLike, count: int, axis: int = 0) -> Expression:
        """Entry `g` along `axis` sums the entries labelled `g`, as in `flow.sum_by(tails, nodes)`."""
        entries = self.shape[axis]
        groups = (np.ones(entries), (np.asarray(labels, dtype=int), np.arange(entries)))
        return self.combine(sparse.coo_array(groups, shape=(count, entries)), axis)

    def shift(self, steps: int = 1, axis: int = -1) -> Expression:
        """Entry `t` is the old entry `t - steps`, or zero beyond the ends: last period's stock."""
        return self.combine(_band(self.shape[axis], [-steps]), axis)

    def roll(self, steps: int = 1, axis: int = -1) -> Expression:
        """As `shift`, but wrapping round."""
        return self._gather(np.roll(self._positions(), steps, axis))

    def window(self, length: int, axis: int = -1) -> Expression:
        """Entry `t` sums the `length` entries that end at `t`; fewer at the start."""
        return self.combine(_band(self.shape[axis], range(0, -length, -1)), axis)

    def cumsum(self, axis: int = -1) -> Expression:
        return self.window(self.shape[axis], axis)

    def combine(self, weights: Any, axis: int = 0) -> Expression:
        """Multiply by a dense or sparse matrix along an axis: entry `i` is `sum_j weights[i, j] * old[j]`."""
        axis %= len(self.shape)
        weights = sparse.csc_array(weights)
        new, old = weights.shape
        if old != self.shape[axis]:
            raise ValueError(f"Cannot multiply a {new} x {old} matrix along axis {axis} of {self.shape}.")
        inner = math.prod(self.shape[axis + 1 :])
        outer, position, rest = np.unravel_index(self.cells, (math.prod(self.shape[:axis]), old, inner))
        term, entry = _expand(weights.indptr, position)
        cells = (outer * new * inner + rest)[term] + weights.indices[entry].astype(np.intp) * inner
        moved = np.moveaxis(self.constant, axis, 0)
        constant = weights @ moved.reshape(old, math.prod(moved.shape[1:]))
        constant = np.moveaxis(constant.reshape(new, *moved.shape[1:]), 0, axis)
        return Expression(cells, self.columns[term], self.coefficients[term] * weights.data[entry], constant)

    def __rmatmul__(self, weights: Any) -> Expression:
        """`weights @ x` sums over the first axis of `x`."""
        if np.ndim(weights) == 1:
            return self.combine(np.asarray(weights)[None, :], 0).reshape(*self.shape[1:])
        return self.combine(weights, 0)

    def __matmul__(self, weights: Any) -> Expression:
        """`x @ weights` sums over the last axis of `x`."""
        if np.ndim(weights) == 1:
            return (self * weights).sum(axis=-1)
        return self.combine(weights.T, -1)

    def __add__(self, other: Operand) -> Expression:
        other = as_expression(other)
        constant = np.asarray(self.constant + other.constant)
        parts = [part.broadcast_to(constant.shape) for part in (self, other) if len(part.cells)]
        return _joined(parts, [part.cells for part in parts], constant)

    def __mul__(self, factor: ArrayLike) -> Expression:
        if isinstance(factor, Expression):
            raise TypeError("The product of two variables is not linear.")
        constant = np.asarray(self.constant * np.asarray(factor, dtype=float))
        full = self.broadcast_to(constant.shape)
        factors = np.broadcast_to(factor, constant.shape).ravel()[full.cells]
        return Expression(full.cells, full.columns, full.coefficients * factors, constant)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Expression:
        return Expression(self.cells, self.columns, -self.coefficients, np.asarray(-self.constant))

    def __sub__(self, other: Operand) -> Expression:
        return self + -as_expression(other)

    def __rsub__(self, other: Operand) -> Expression:
        return -self + other

    def __truediv__(self, divisor: ArrayLike) -> Expression:
        return self * (1 / np.asarray(divisor))

    def __le__(self, other: Operand) -> Constraint:
        return Constraint(self - other, "<=")

    def __ge__(self, other: Operand) -> Constraint:
        return Constraint(self - other, ">=")

    def __eq__(self, other: Operand) -> Constraint:  # type: ignore[override]
        return Constraint(self - other, "==")

    def _positions(self) -> np.ndarray:
        return np.arange(self.size).reshape(self.shape)

    def _gather(self, positions: np.ndarray) -> Expression:
        order = np.argsort(self.cells, kind="stable")
        starts = np.concatenate([[0], np.bincount(self.cells, minlength=self.size).cumsum()])
        cells, entry = _expand(starts, np.ravel(positions))
        terms = order[entry]
        constant = np.asarray(self.constant.ravel()[positions])
        return Expression(cells, self.columns[terms], self.coefficients[terms], constant)


def as_expression(value: Operand) -> Expression:
    return value if isinstance(value, Expression) else _joined([], [], np.asarray(value, dtype=float))


def concatenate(parts: Sequence[Operand], axis: int = 0) -> Expression:
    """Join expressions, or arrays of numbers, along an axis."""
    expressions = [as_expression(part) for part in parts]
    constant = np.concatenate([part.constant for part in expressions], axis)
    cuts = np.cumsum([part.shape[axis] for part in expressions])[:-1]
    places = np.split(np.arange(constant.size).reshape(constant.shape), cuts, axis)
    cells = [place.ravel()[part.cells] for place, part in zip(places, expressions, strict=True)]
    return _joined(expressions, cells, constant)


def _joined(parts: list[Expression], cells: list[np.ndarray], constant: np.ndarray) -> Expression:
    if len(parts) == 1:
        return Expression(cells[0], parts[0].columns, parts[0].coefficients, constant)
    return Expression(
        np.concatenate([np.empty(0, np.intp), *cells]),
        np.concatenate([np.empty(0, np.int32), *(part.columns for part in parts)]),
        np.concatenate([np.empty(0), *(part.coefficients for part in parts)]),
        constant,
    )


def _expand(starts: np.ndarray, picks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For the slices `starts[p]:starts[p + 1]` of all picks: each element's pick, and the element."""
    lengths = starts[picks + 1] - starts[picks]
    owner = np.repeat(np.arange(len(picks)), lengths)
    return owner, np.arange(len(owner)) + (starts[picks] - lengths.cumsum() + lengths)[owner]


def _band(length: int, offsets: Sequence[int]) -> sparse.coo_array:
    columns = np.arange(length)[:, None] + np.array([k for k in offsets if abs(k) < length], dtype=int)
    inside = (columns >= 0) & (columns < length)
    entries = (np.ones(inside.sum()), (inside.nonzero()[0], columns[inside]))
    return sparse.coo_array(entries, shape=(length, length))

"""Builds an Instance from blocks of variables and blocks of constraints."""

from typing import Literal, TypeAlias, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from milpkit.model.expressions import Constraint, Expression, Operand, as_expression
from milpkit.model.instance import Instance
from milpkit.model.names import Block, Labels, Names

Shape: TypeAlias = int | np.integer | tuple[int, ...]


class Keywords(TypedDict, total=False):
    """What every block of variables or rows takes."""

    where: ArrayLike
    name: str | None
    labels: Labels


class Model:
    """A model under construction.

    `where` masks a block: masked variables do not exist and count as zero, masked rows are left out.
    With `name="assign"` a block's entries are called `assign(3,7)`: by position, or by `labels`, which has
    an item for each axis, as in `labels=[products, (tails, heads)]`.
    """

    def __init__(self) -> None:
        self._lower = self._upper = self._point = np.empty(0)
        self._integral = np.empty(0, bool)
        self._blocks: list[tuple[np.ndarray, ...]] = [
            tuple(np.empty(0, kind) for kind in (np.int32, np.int32, float, float, float, bool))
        ]
        self._row_count = 0
        self._row_blocks: list[Block] = []
        self._column_blocks: list[Block] = []
        self._column_cells, self._cell_count = [np.empty(0, np.intp)], 0
        self._objective = as_expression(0.0)
        self._sense: Literal["min", "max"] = "min"

    def binary(self, shape: Shape = (), **block: Unpack[Keywords]) -> Expression:
        return self.variables(shape, 0, 1, integral=True, **block)

    def integer(
        self, shape: Shape = (), lower: ArrayLike = 0, upper: ArrayLike = np.inf, **block: Unpack[Keywords]
    ) -> Expression:
        return self.variables(shape, lower, upper, integral=True, **block)

    def continuous(
        self, shape: Shape = (), lower: ArrayLike = 0, upper: ArrayLike = np.inf, **block: Unpack[Keywords]
    ) -> Expression:
        return self.variables(shape, lower, upper, integral=False, **block)

    def variables(
        self,
        shape: Shape = (),
        lower: ArrayLike = 0,
        upper: ArrayLike = np.inf,
        *,
        integral: ArrayLike,
        where: ArrayLike = True,
        name: str | None = None,
        labels: Labels = None,
    ) -> Expression:
        """A block whose integrality is an option, or differs from entry to entry."""
        constant = np.zeros(shape)
        cells = np.flatnonzero(np.broadcast_to(where, constant.shape))
        low, high, whole = (_flat(values, constant.shape)[cells] for values in (lower, upper, integral))
        self._column_blocks.append(Block(name, constant.shape, labels))
        self._column_cells.append(cells + self._cell_count)
        self._cell_count += constant.size
        columns = np.arange(len(self._lower), len(self._lower) + len(cells), dtype=np.int32)
        self._lower = np.concatenate([self._lower, low])
        self._upper = np.concatenate([self._upper, high])
        self._integral = np.concatenate([self._integral, whole.astype(bool)])
        self._point = np.concatenate([self._point, np.clip(0, low, high)])
        return Expression(cells, columns, np.ones(len(cells)), constant)

    def add(self, constraint: Constraint, **block: Unpack[Keywords]) -> None:
        lower = -np.inf if constraint.sense == "<=" else 0.0
        upper = np.inf if constraint.sense == ">=" else 0.0
        self.between(lower, constraint.body, upper, **block)

    def between(
        self,
        lower: ArrayLike,
        body: Expression,
        upper: ArrayLike,
        *,
        where: ArrayLike = True,
        name: str | None = None,
        labels: Labels = None,
    ) -> None:
        """Add the ranged rows `lower <= body <= upper`."""
        low, high = (_flat(side, body.shape) - body.constant.ravel() for side in (lower, upper))
        rows = (body.cells + self._row_count).astype(np.int32)
        wanted = _flat(where, body.shape) != 0
        self._row_blocks.append(Block(name, body.shape, labels))
        self._blocks.append((rows, body.columns, body.coefficients, low, high, wanted))
        self._row_count += body.size

    def define(
        self,
        expression: Expression,
        lower: ArrayLike = 0,
        *,
        integral: bool = False,
        name: str | None = None,
        labels: Labels = None,
    ) -> Expression:
        """New variables that equal the expression, by equality rows. Give the point of its terms first."""
        defined = self.variables(expression.shape, lower, integral=integral, name=name, labels=labels)
        self.add(defined == expression, name=name and f"define_{name}", labels=labels)
        self.start(defined, self.value(expression))
        return defined

    def minimize(self, objective: Operand) -> None:
        self._objective, self._sense = as_expression(objective), "min"

    def maximize(self, objective: Operand) -> None:
        self._objective, self._sense = as_expression(objective), "max"

    def start(self, variables: Expression, values: ArrayLike) -> None:
        """Set a block, or a slice of one, in the known feasible point. Others sit nearest to zero."""
        self._point[variables.columns] = _flat(values, variables.shape)[variables.cells]

    def value(self, expression: Expression) -> np.ndarray:
        """The expression at the point given so far, for choosing capacities and slacks that fit it."""
        terms = expression.coefficients * self._point[expression.columns]
        totals = np.bincount(expression.cells, terms, expression.size)
        return totals.reshape(expression.shape) + expression.constant

    def build(self) -> Instance:
        objective, count = self._objective, len(self._lower)
        if objective.size != 1:
            raise ValueError(f"The objective has shape {objective.shape}; sum it to one expression.")
        rows, columns, coefficients, low, high, wanted = map(np.concatenate, zip(*self._blocks, strict=True))
        matrix = sparse.csr_array((coefficients, (rows, columns)), shape=(self._row_count, count))
        matrix.eliminate_zeros()
        # An empty row that cannot hold stays, so that the mistake shows as infeasibility.
        keep = wanted & ((np.diff(matrix.indptr) > 0) | (low > 0) | (high < 0))
        return Instance(
            matrix=matrix if keep.all() else matrix[keep],
            row_lower=low[keep],
            row_upper=high[keep],
            lower=self._lower,
            upper=self._upper,
            integral=self._integral,
            cost=np.bincount(objective.columns, objective.coefficients, count),
            sense=self._sense,
            offset=float(objective.constant.sum()),
            point=self._point.copy(),
            row_names=_names(self._row_blocks, np.flatnonzero(keep), "c"),
            column_names=_names(self._column_blocks, np.concatenate(self._column_cells), "x"),
        )


def _names(blocks: list[Block], kept: np.ndarray, prefix: str) -> Names | None:
    return Names(blocks, kept, prefix) if any(block.name for block in blocks) else None


def _flat(values: ArrayLike, shape: tuple[int, ...]) -> np.ndarray:
    return np.broadcast_to(values, shape).ravel()

"""One mixed-integer linear program, as plain arrays."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np
from scipy import sparse

from milpkit.errors import MilpkitError

TOLERANCE, ROUNDOFF, LARGEST_ROW_SCALE = 1e-6, 1e-14, 1000


class Size(NamedTuple):
    variables: int
    constraints: int
    nonzeros: int


@dataclass(frozen=True, eq=False)
class Instance:
    """Optimise `cost @ x + offset` with `row_lower <= matrix @ x <= row_upper` and `lower <= x <= upper`.

    A missing bound is infinite. The matrix is kept sorted, with no repeated entry and no stored zero.
    `point` is a solution that the instance's maker believes feasible; `is_feasible` checks it.
    """

    matrix: sparse.csr_array
    row_lower: np.ndarray
    row_upper: np.ndarray
    lower: np.ndarray
    upper: np.ndarray
    integral: np.ndarray
    cost: np.ndarray
    sense: Literal["min", "max"] = "min"
    offset: float = 0.0
    point: np.ndarray | None = field(default=None, repr=False)
    row_names: Sequence[str] | None = field(default=None, repr=False)
    column_names: Sequence[str] | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        matrix = sparse.csr_array(self.matrix, dtype=float)
        if not (matrix.has_canonical_format and matrix.data.all()):
            matrix = matrix.copy()
            matrix.sum_duplicates()
            matrix.eliminate_zeros()
        object.__setattr__(self, "matrix", matrix)
        for name in ("row_lower", "row_upper", "lower", "upper", "integral", "cost"):
            values = np.asarray(getattr(self, name), dtype=bool if name == "integral" else float)
            expected = matrix.shape[0 if name.startswith("row") else 1]
            if values.shape != (expected,):
                raise MilpkitError(f"An instance's {name} has shape {values.shape}; it needs ({expected},).")
            if np.isnan(values).any():
                raise MilpkitError(f"An instance's {name} holds NaN.")
            object.__setattr__(self, name, values)
        if not (np.isfinite(matrix.data).all() and np.isfinite(self.cost).all() and np.isfinite(self.offset)):
            raise MilpkitError("An instance's coefficients and costs must be finite.")
        if self.sense not in ("min", "max"):
            raise MilpkitError(f"An instance's sense is 'min' or 'max', not {self.sense!r}.")

    @property
    def size(self) -> Size:
        return Size(int(self.matrix.shape[1]), int(self.matrix.shape[0]), int(self.matrix.nnz))

    @property
    def binary(self) -> np.ndarray:
        return self.integral & (self.lower >= 0) & (self.upper <= 1)

    @property
    def has_bounded_objective(self) -> bool:
        """Whether the variables' bounds alone keep the objective from improving without end."""
        cost = self.cost if self.sense == "min" else -self.cost
        return not (((cost > 0) & np.isinf(self.lower)) | ((cost < 0) & np.isinf(self.upper))).any()

    def without_objective(self) -> Instance:
        return replace(self, cost=np.zeros_like(self.cost))

    def objective(self, x: np.ndarray) -> float:
        return float(self.cost @ x + self.offset)

    def snapped(self, x: np.ndarray) -> np.ndarray:
        """`x` within its bounds and with whole integers, so that a big-M has no stray 1e-8 to multiply."""
        inside = np.clip(x, self.lower, self.upper)
        return np.where(self.integral, np.round(inside), inside) + 0.0

    def violation(self, x: np.ndarray) -> float:
        """The most by which `x` breaks a bound or integrality or, once snapped, a row."""
        if np.shape(x) != self.cost.shape or not np.isfinite(x).all():
            return np.inf
        exact = self.snapped(x)
        activity = self.matrix @ exact
        # Only continuous terms are inexact. Relative to a big-M, any breach would look small.
        scale = np.clip(abs(self.matrix @ np.where(self.integral, 0, exact)), 1, LARGEST_ROW_SCALE)
        scale += ROUNDOFF / TOLERANCE * (abs(self.matrix) @ abs(exact))
        rows = np.maximum(self.row_lower - activity, activity - self.row_upper) / scale
        breaches = (rows, self.lower - x, x - self.upper, abs(x - exact))
        return float(max(breach.max(initial=0) for breach in breaches))

    def is_feasible(self, x: np.ndarray | None) -> bool:
        return x is not None and self.violation(x) <= TOLERANCE

    def verified(self, x: np.ndarray | None) -> np.ndarray | None:
        """`x` snapped, if that is feasible. This is the point to keep, whatever its source."""
        if x is None or np.shape(x) != self.cost.shape:
            return None
        exact = self.snapped(x)
        return exact if self.is_feasible(exact) else None

    def digest(self) -> str:
        """Equal for two instances with the same numbers in the same order, whatever their names."""
        digest = hashlib.sha256(f"{self.sense} {self.offset + 0.0} {self.matrix.shape}".encode())
        for pattern in (self.matrix.indptr, self.matrix.indices, self.integral):
            digest.update(pattern.astype(np.int64).data)
        for numbers in (self.matrix.data, self.row_lower, self.row_upper, self.lower, self.upper, self.cost):
            digest.update(numbers + 0.0)  # Adding zero turns -0.0 into 0.0.
        return digest.hexdigest()

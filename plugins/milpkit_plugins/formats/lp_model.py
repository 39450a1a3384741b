"""What an LP file has said so far, and the instance that it amounts to."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from typing import Literal

import numpy as np
from scipy import sparse

from milpkit import Instance, ModelFile

from .reading import with_infinities

CONSTANT = "Constant"  # Gurobi's name for a variable, fixed at 1, whose cost is the objective's constant.


class LpModel:
    """The entries run row by row, with the objective first."""

    def __init__(self) -> None:
        self.columns: dict[str, int] = {}
        self.entry_columns, self.entry_values = array("i"), array("d")
        self.lower: dict[int, float] = {}
        self.upper: dict[int, float] = {}
        self.listed: dict[str, list[int]] = {"binary": [], "general": [], "semi": []}
        self._row_starts = array("q", [0])
        self._row_names: list[str] = []
        self._row_sides: list[tuple[float, float]] = []

    def end_objective(self) -> None:
        self._row_starts.append(len(self.entry_values))

    def keep_row(self, name: str | None, sides: tuple[float, float]) -> None:
        self._row_starts.append(len(self.entry_values))
        self._row_names.append(name or f"R{len(self._row_names) + 1}")
        self._row_sides.append(sides)

    def drop_row(self) -> None:
        del self.entry_columns[self._row_starts[-1] :], self.entry_values[self._row_starts[-1] :]

    def instance(self, file: ModelFile, sense: Literal["min", "max"], offset: float) -> Instance:
        if not self.columns:
            raise file.error("it has no variables.")
        arrays = tuple(map(np.asarray, (self.entry_values, self.entry_columns, self._row_starts)))
        matrix = sparse.csr_array(arrays, shape=(len(self._row_names) + 1, len(self.columns)))
        matrix.sum_duplicates()
        cost, matrix = matrix[:1].toarray()[0], matrix[1:]
        lower, upper, integral = self._domains()
        kept = np.ones(len(cost), bool)
        one = self.columns.get(CONSTANT)
        if one is not None and len(cost) > 1 and lower[one] == upper[one] == 1 and one not in matrix.indices:
            kept[self.columns.pop(CONSTANT)] = False
            offset, matrix = offset + float(cost[one]), matrix[:, kept]
        if not all(np.isfinite(values).all() for values in (matrix.data, cost, offset)):
            raise file.error("repeated terms add up to an infinite coefficient.")
        row_lower, row_upper = with_infinities(np.array(self._row_sides).reshape(-1, 2)).T.copy()
        return Instance(
            matrix,
            row_lower,
            row_upper,
            lower[kept],
            upper[kept],
            integral[kept],
            cost[kept],
            sense,
            offset,
            row_names=_printable(self._row_names),
            column_names=_printable(self.columns),
        )

    def _domains(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        count = len(self.columns)
        lower, upper, integral = np.zeros(count), np.full(count, np.inf), np.zeros(count, bool)
        lower[list(self.lower)] = list(self.lower.values())
        upper[list(self.upper)] = list(self.upper.values())
        binary, semi = self.listed["binary"], self.listed["semi"]
        lower[binary], upper[binary] = np.maximum(lower[binary], 0), np.minimum(upper[binary], 1)
        lower[semi], upper[semi] = np.minimum(lower[semi], 0), np.maximum(upper[semi], 0)
        integral[binary + self.listed["general"]] = True
        return with_infinities(lower), with_infinities(upper), integral


def _printable(names: Iterable[str]) -> list[str]:
    return [name.encode(errors="backslashreplace").decode() for name in names]

"""What an LP file says, and the instance that it amounts to."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from typing import Literal

import numpy as np
from scipy import sparse

from milpkit import Instance, ModelFile

from .reading import with_infinities

CONSTANT = "Constant"  # Gurobi's name for a variable, fixed at 1, whose cost is the objective's constant.
UNUSED = "{} is in no row and not in the objective. Is it misspelt?"
LISTS = ("binary", "general", "semi")


class Contents:
    """A whole file. The entries run row by row, with the objective first. A missing bound is NaN."""

    def __init__(self, sense: Literal["min", "max"], column_names: list[str]) -> None:
        self.sense, self.offset = sense, 0.0
        self.column_names = column_names
        self.row_names: list[str] = []
        nothing: np.ndarray = np.empty(0)
        self.entry_columns = self.entry_values = self.row_starts = self.row_sides = nothing
        self.lower, self.upper = np.full((2, len(column_names)), np.nan)
        self.listed = dict.fromkeys(LISTS, np.empty(0, int))

    def instance(self, file: ModelFile) -> Instance:
        names = self.column_names
        if not names:
            raise file.error("it has no variables.")
        starts = self.row_starts.astype(sparse.get_index_dtype(maxval=len(self.entry_values)))
        shape = (len(self.row_names) + 1, len(names))
        matrix = sparse.csr_array((self.entry_values, self.entry_columns, starts), shape=shape)
        matrix.sum_duplicates()
        cost, matrix, offset = matrix[:1].toarray()[0], matrix[1:], self.offset
        lower, upper, integral = self._domains()
        kept = np.ones(len(cost), bool)
        one = names.index(CONSTANT) if CONSTANT in names else None
        if one is not None and len(cost) > 1 and lower[one] == upper[one] == 1 and one not in matrix.indices:
            kept[one], names = False, names[:one] + names[one + 1 :]
            offset, matrix = offset + float(cost[one]), matrix[:, kept]
        if not all(np.isfinite(values).all() for values in (matrix.data, cost, offset)):
            raise file.error("repeated terms add up to an infinite coefficient.")
        row_lower, row_upper = with_infinities(self.row_sides).T.copy()
        return Instance(
            matrix,
            row_lower,
            row_upper,
            lower[kept],
            upper[kept],
            integral[kept],
            cost[kept],
            self.sense,
            offset,
            row_names=self.row_names,
            column_names=names,
        )

    def is_whole_without_end(self, last_section: str, commented: bool) -> bool:
        """Whether a file that stops in this section can have lost nothing, since the types come last.

        Either every variable has its type, or the others are shares: bounded by 0 and 1, in a file that lists
        its binaries instead of bounding them. Programs that put a comment at the top always write End.
        """
        typed = np.zeros(len(self.column_names), bool)
        typed[self.listed["binary"]] = typed[self.listed["general"]] = True
        if last_section not in ("binary", "general") or not len(self.listed[last_section]):
            return False
        shares = (np.nan_to_num(self.lower) == 0) & (self.upper == 1)
        only_binaries = not len(self.listed["general"]) and np.isnan(self.upper[typed]).all()
        return bool(typed.all() or (shares[~typed].all() and only_binaries and not commented))

    def _domains(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        lower = np.where(np.isnan(self.lower), 0, self.lower)
        upper = np.where(np.isnan(self.upper), np.inf, self.upper)
        binary, general, semi = (self.listed[kind] for kind in LISTS)
        lower[binary], upper[binary] = np.maximum(lower[binary], 0), np.minimum(upper[binary], 1)
        lower[semi], upper[semi] = np.minimum(lower[semi], 0), np.maximum(upper[semi], 0)
        integral = np.zeros(len(lower), bool)
        integral[binary] = integral[general] = True
        return with_infinities(lower), with_infinities(upper), integral


class LpModel:
    """What a file has said so far, as it is read term by term."""

    def __init__(self) -> None:
        self.columns: dict[str, int] = {}
        self.entry_columns, self.entry_values = array("i"), array("d")
        self.lower: dict[int, float] = {}
        self.upper: dict[int, float] = {}
        self.listed: dict[str, list[int]] = {kind: [] for kind in LISTS}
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

    def contents(self, sense: Literal["min", "max"], offset: float) -> Contents:
        whole = Contents(sense, _printable(self.columns))
        whole.offset, whole.row_names = offset, _printable(self._row_names)
        whole.entry_columns, whole.entry_values = (
            np.asarray(self.entry_columns),
            np.asarray(self.entry_values),
        )
        whole.row_starts, whole.row_sides = np.asarray(self._row_starts), np.reshape(self._row_sides, (-1, 2))
        whole.lower[list(self.lower)] = list(self.lower.values())
        whole.upper[list(self.upper)] = list(self.upper.values())
        whole.listed = {kind: np.array(columns, int) for kind, columns in self.listed.items()}
        return whole


def _printable(names: Iterable[str]) -> list[str]:
    return [name.encode(errors="backslashreplace").decode() for name in names]

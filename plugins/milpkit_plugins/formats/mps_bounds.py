"""The meaning of an MPS file's BOUNDS section."""

from __future__ import annotations

import numpy as np
import pyarrow as pa

from milpkit import ModelFile

from .mps_checks import check_single_set, look_up, previous_with_same, refuse, warn
from .mps_fields import among
from .reading import with_infinities


def column_bounds(
    file: ModelFile, table: pa.Table, names: pa.Array, marked: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Lower bounds, upper bounds and integrality. `marked` columns lie between integer markers."""
    column = look_up(file, table, "column", names)
    check_single_set(file, table)
    value = with_infinities(table["value"].to_numpy())

    def of_kind(*kinds: str) -> np.ndarray:
        return among(table["kind"], *kinds)

    def side(sets: np.ndarray, values: np.ndarray, word: str) -> np.ndarray:
        """The last value given for each column, or NaN. A later line may only narrow an infinite bound."""
        columns, values = column[sets], values[sets]
        previous = previous_with_same(columns)
        clashes = np.zeros(len(column), bool)
        clashes[sets] = (previous >= 0) & np.isfinite(values[previous]) & (values[previous] != values)
        refuse(file, table, clashes, f"{{column}} already has a different {word} bound. Keep one.")
        bounds = np.full(len(names), np.nan)
        bounds[columns] = values
        return bounds

    semi = of_kind("SC", "SI")
    if semi.any():
        file.unsupported(table["line"].to_numpy()[semi][0], "semi-continuous variables")
    no_upper = of_kind("FR", "PL") | semi & (value == 0)
    lower = side(
        of_kind("LO", "LI", "FX", "FR", "MI"), np.where(of_kind("FR", "MI"), -np.inf, value), "lower"
    )
    upper = side(of_kind("UP", "UI", "FX", "FR", "PL") | semi, np.where(no_upper, np.inf, value), "upper")
    impossible = (lower == np.inf) | (upper == -np.inf)
    refuse(file, table, impossible[column], "{column} has an infinite bound on the wrong side.")

    freed = np.isnan(lower) & (upper < 0)
    warn(file, table, freed[column], "{column} has a negative upper bound only; its lower bound is now -inf.")
    lower = np.where(np.isnan(lower), np.where(freed, -np.inf, 0), lower)
    binary = marked.copy()  # A marked column with no line in BOUNDS is binary, as in the three solvers.
    binary[column] = False
    binary[column[of_kind("BV")]] = True
    narrowed = binary & ((lower < 0) | (upper > 1))
    warn(file, table, narrowed[column], "{column} is binary (BV), so its wider bounds are cut to 0 and 1.")
    upper[np.isnan(upper)] = np.inf
    lower[binary], upper[binary] = np.maximum(lower[binary], 0), np.minimum(upper[binary], 1)
    lower[column[semi]] = np.minimum(lower[column[semi]], 0)

    integral = marked.copy()
    integral[column[of_kind("BV", "LI", "UI", "SI")]] = True
    return lower, upper, integral

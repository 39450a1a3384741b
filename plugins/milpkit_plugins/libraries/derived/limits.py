"""Sets how tight an instance's capacities are, and keeps its objective finite."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from milpkit import Instance

from .drawing import decimals, rounded
from .points import point_of
from .structure import Structure

PROPAGATIONS = 10
FAR = 1000


def tighten(instance: Instance, tightness: float) -> Instance:
    """Divide capacities by `tightness` and multiply demands by it, as far as the point allows.

    They are the inequalities' sides other than 0 and 1, and the C of rows like `w @ x <= C y`.
    """
    if tightness == 1:
        return instance
    s, x = Structure(instance), point_of(instance)
    activity, sides = instance.matrix @ x, []
    for sign, side in ((-1, -instance.row_lower), (1, instance.row_upper)):
        is_data = ~s.equality & np.isfinite(side) & (side != 0) & (abs(side) != 1)
        moved = side.copy()
        moved[is_data] = _moved(side[is_data], tightness, sign * activity[is_data])
        sides.append(sign * moved)
    matrix = instance.matrix.copy()
    sign = np.select([instance.row_upper == 0, instance.row_lower == 0], [1, -1]) * ~s.equality
    supplies = sign[s.row] * matrix.data < 0
    alone = (s.per_row(supplies) == 1) & (np.isinf(instance.row_lower) | np.isinf(instance.row_upper))
    entries = supplies & alone[s.row] & instance.integral[s.column] & (abs(matrix.data) > 1)
    capacity, opened, row = abs(matrix.data[entries]), x[s.column[entries]], s.row[entries]
    needed = np.where(opened > 0, capacity + sign[row] * activity[row] / np.where(opened > 0, opened, 1), 0)
    matrix.data[entries] = -sign[row] * np.where(opened < 0, capacity, _moved(capacity, tightness, needed))
    return replace(instance, matrix=matrix, row_lower=sides[0], row_upper=sides[1])


def _moved(limit: np.ndarray, tightness: float, least: np.ndarray) -> np.ndarray:
    wanted = rounded(limit / tightness ** np.sign(limit), decimals(limit))
    return np.maximum(np.where(wanted == 0, limit, wanted), np.minimum(least, limit))


def bound_objective(instance: Instance) -> Instance:
    """Give a distant bound to each variable that gains from growing, unless the rows provably stop it."""
    gain = instance.cost if instance.sense == "max" else -instance.cost
    rises, falls = np.isinf(instance.upper), np.isinf(instance.lower)
    entries = instance.matrix.tocoo()
    row, column = entries.coords
    for _ in range(PROPAGATIONS):
        if not (rises[gain > 0].any() or falls[gain < 0].any()):
            return instance
        for side, pushes in ((instance.row_upper, entries.data > 0), (instance.row_lower, entries.data < 0)):
            relieves = np.where(pushes, falls[column], rises[column])
            stopped = np.isfinite(side)[row] & (np.bincount(row, relieves, len(side))[row] == relieves)
            rises[column[stopped & pushes]] = falls[column[stopped & ~pushes]] = False
    numbers = abs(np.concatenate([point_of(instance), instance.row_lower, instance.row_upper, entries.data]))
    far = np.ceil(FAR * numbers[np.isfinite(numbers)].max(initial=1))
    return replace(
        instance,
        lower=np.where(falls & (gain < 0), -far, instance.lower),
        upper=np.where(rises & (gain > 0), far, instance.upper),
    )

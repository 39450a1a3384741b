"""Quick ways to a feasible point: trying the obvious ones, and repairing that of the instance before."""

from __future__ import annotations

import time
from dataclasses import replace

import numpy as np
from scipy import sparse

from milpkit import Instance, Solver, SolveResult, SolveSettings, find_point

from .blocks import point_by_blocks
from .local_search import mended
from .slacks import Slacks

REPAIR_TIME_SHARE = 0.05
PASSES, FIRST_PASSES = 30, 100
LP_ERROR = 1e-6
"""By how much a solver's point may miss a row that it counts as kept."""
FAILURES_PER_REPAIR = 4
"""A way of repair is given up once so many tries have failed for each that worked."""


def obvious_point(instance: Instance) -> np.ndarray | None:
    """The instance's own point, or every variable nearest to zero or at a bound, if that is feasible."""
    small = np.clip(0, instance.lower, instance.upper)
    extremes = (np.where(np.isfinite(bound), bound, small) for bound in (instance.lower, instance.upper))
    points = map(instance.verified, (instance.point, small, *extremes))
    return next((point for point in points if point is not None), None)


class PointCarrier:
    """It only saves time, so no file may hold its points: they depend on what a worker has seen."""

    def __init__(self) -> None:
        self._last: dict[str | int, float] = {}
        self._credits = dict.fromkeys((_by_local_search, _from_above, _by_solver), FAILURES_PER_REPAIR)

    def find(self, instance: Instance, solver: Solver, seconds: float) -> SolveResult:
        names: list[str | int] = list(instance.column_names or range(instance.size.variables))
        instance = replace(instance, row_names=None, column_names=None)
        result = None
        # A point is found sooner without an objective, but an unbounded instance would then pass.
        if _is_bounded(instance, solver, seconds):
            carried = np.array([self._last.get(name, np.nan) for name in names])
            aimless = instance.without_objective()
            slacks = Slacks(aimless)
            point = self._repaired(slacks.rest, carried, solver, REPAIR_TIME_SHARE * seconds)
            if point is None:
                started = time.monotonic()
                point = point_by_blocks(slacks.rest, solver, seconds)
                seconds = max(seconds - (time.monotonic() - started), REPAIR_TIME_SHARE * seconds)
            point = None if point is None else slacks.filled_in(point)
            result = find_point(replace(aimless, point=point), solver, seconds / 2)
        if result is None or result.status == "time-limit":
            result = find_point(instance, solver, seconds / 2)
        if result.solution is not None:
            self._last = dict(zip(names, result.solution.tolist(), strict=True))
        return result

    def _repaired(
        self, instance: Instance, carried: np.ndarray, solver: Solver, seconds: float
    ) -> np.ndarray | None:
        """`carried` is NaN for new variables."""
        for repair, credit in self._credits.items():
            if credit > 0 and (self._last or repair is not _by_solver):
                point = repair(instance, carried, solver, seconds)
                self._credits[repair] += -1 if point is None else FAILURES_PER_REPAIR
                if point is not None:
                    return point
        return None


def _is_bounded(instance: Instance, solver: Solver, seconds: float) -> bool:
    if instance.has_bounded_objective:
        return True
    relaxed = replace(instance, integral=np.zeros_like(instance.integral))
    return solver.solve(relaxed, SolveSettings(REPAIR_TIME_SHARE * seconds)).status == "optimal"


def _by_local_search(
    instance: Instance, carried: np.ndarray, solver: Solver, seconds: float
) -> np.ndarray | None:
    return mended(instance, np.nan_to_num(carried), _passes(carried))


def _from_above(instance: Instance, carried: np.ndarray, solver: Solver, seconds: float) -> np.ndarray | None:
    """With everything switched on, few rows are broken in a model that pays for what it opens."""
    start = np.where(np.isfinite(instance.upper), instance.upper, 0)
    return mended(instance, start, _passes(carried)) if (start != np.nan_to_num(carried)).any() else None


def _passes(carried: np.ndarray) -> int:
    """The first point is worth more work, since all later ones start from it."""
    return FIRST_PASSES if np.isnan(carried).all() else PASSES


def _by_solver(instance: Instance, carried: np.ndarray, solver: Solver, seconds: float) -> np.ndarray | None:
    """A brief search in which the integers stay as carried, but for new ones and those near a broken row."""
    x, fixed = instance.snapped(np.nan_to_num(carried)), instance.integral & ~np.isnan(carried)
    if not fixed.all() and not instance.is_feasible(x):
        x = _least_broken(_fixing(instance, fixed, x), x, solver, seconds)
    activity, pattern = instance.matrix @ x, abs(instance.matrix)
    broken = (activity > instance.row_upper + LP_ERROR) | (activity < instance.row_lower - LP_ERROR)
    free = broken @ pattern > 0
    # A choice that is undone needs its alternatives, and an amount needs the switches that allow it.
    is_equation = instance.row_lower == instance.row_upper
    near = (is_equation & (pattern @ (free & (x != 0)) > 0)) | (pattern @ (free & ~instance.integral) > 0)
    free |= near @ pattern > 0
    return find_point(_fixing(instance, fixed & ~free, x), solver, seconds, node_limit=1).solution


def _fixing(instance: Instance, fixed: np.ndarray, x: np.ndarray) -> Instance:
    lower, upper = np.where(fixed, x, instance.lower), np.where(fixed, x, instance.upper)
    return replace(instance, lower=lower, upper=upper, point=x)


def _least_broken(instance: Instance, x: np.ndarray, solver: Solver, seconds: float) -> np.ndarray:
    """The point within the bounds that misses the rows by least, whole or not; or else `x`."""
    columns, rows, _ = instance.size
    identity, zeros = sparse.eye_array(rows), np.zeros(2 * rows)
    elastic = Instance(
        sparse.hstack([instance.matrix, identity, -identity]),
        instance.row_lower,
        instance.row_upper,
        np.append(instance.lower, zeros),
        np.append(instance.upper, zeros + np.inf),
        np.zeros(columns + 2 * rows, bool),
        np.append(np.zeros(columns), zeros + 1),
    )
    found = solver.solve(elastic, SolveSettings(seconds)).solution
    return x if found is None else found[:columns]

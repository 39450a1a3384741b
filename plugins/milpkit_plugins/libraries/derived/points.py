"""Finds a feasible point of a target, and remembers the outcome."""

from __future__ import annotations

import contextlib
import hashlib
import logging
from functools import partial

import numpy as np

from milpkit import Failure, Instance, Solver, SolveSettings, Workers, atomic_write, cache_folder

log = logging.getLogger("milpkit")
CACHE_VERSION = 1
CLOCK_ALLOWANCE = 10
"""The limit is on CPU time, so that load does not change the outcome; the clock may run this much longer."""


def point_of(instance: Instance) -> np.ndarray:
    assert instance.point is not None
    return instance.point


def obvious_point(instance: Instance) -> np.ndarray | None:
    """The instance's own point, or every variable nearest to zero or at a bound, if that is feasible."""
    small = np.clip(0, instance.lower, instance.upper)
    extremes = (np.where(np.isfinite(bound), bound, small) for bound in (instance.lower, instance.upper))
    return _first_feasible(instance, instance.point, small, *extremes)


def search(instance: Instance, solver: Solver, seconds: float, workers: Workers) -> np.ndarray | Failure:
    """The solver's first solution. Running out of time is remembered too, so that a rerun agrees."""
    key = f"{instance.digest()} {type(solver).__name__} {solver.version} {seconds}"
    path = cache_folder() / f"points-{CACHE_VERSION}" / f"{hashlib.sha256(key.encode()).hexdigest()}.npy"
    out_of_time = Failure(f"the solver found none in {seconds:.3g} s.")
    with contextlib.suppress(OSError, ValueError, EOFError):
        remembered = np.load(path, allow_pickle=False)
        if not remembered.size:
            return out_of_time
        if (point := instance.verified(remembered)) is not None:
            return point
    log.info(
        "Searching up to %.3g s for a feasible point of a target with %d nonzeros.",
        seconds,
        instance.matrix.nnz,
    )
    solve = partial(solver.solve, settings=SolveSettings(first_solution=True))
    [result] = workers.map(solve, [instance], time_limit=CLOCK_ALLOWANCE * seconds, cpu_limit=seconds)
    if isinstance(result, Failure):
        if result.kind != "cpu":
            return Failure(f"the solver failed ({result.reason}).")
        point = None
    elif result.solution is None:
        return Failure(f"the solver reports {result.status}.")
    elif (point := _first_feasible(instance, _snapped(instance, result.solution), result.solution)) is None:
        return Failure(f"the solver's point is infeasible by {instance.violation(result.solution):.2g}.")
    with contextlib.suppress(OSError), atomic_write(path) as file:  # The cache may be read-only.
        np.save(file, np.zeros(0) if point is None else point)
    return out_of_time if point is None else point


def _first_feasible(instance: Instance, *points: np.ndarray | None) -> np.ndarray | None:
    return next((point for point in map(instance.verified, points) if point is not None), None)


def _snapped(instance: Instance, x: np.ndarray) -> np.ndarray:
    """Without the solver's rounding errors, since values are compared exactly."""
    return np.where(instance.integral | (abs(x - np.round(x)) < 1e-7), np.round(x), x) + 0.0

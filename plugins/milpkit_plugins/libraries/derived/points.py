"""Finds a feasible point of a target, and remembers the outcome."""

from __future__ import annotations

import hashlib
import logging
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

import milpkit
from milpkit import Instance, Solver, SolveSettings

log = logging.getLogger("milpkit")
CACHE_VERSION = 1


def point_of(instance: Instance) -> np.ndarray:
    assert instance.point is not None
    return instance.point


def obvious_point(instance: Instance) -> np.ndarray | None:
    """The instance's own point, or every variable nearest to zero or at a bound, if that is feasible."""
    small = np.clip(0, instance.lower, instance.upper)
    extremes = (np.where(np.isfinite(bound), bound, small) for bound in (instance.lower, instance.upper))
    return next(filter(instance.is_feasible, (instance.point, small, *extremes)), None)


def search(instance: Instance, solver: Solver, time_limit: float) -> np.ndarray | None:
    for candidate, share in ((instance, 0.5), (replace(instance, cost=0 * instance.cost), 0.5)):
        result = solver.solve(candidate, SolveSettings(time_limit=share * time_limit, first_solution=True))
        if result.solution is not None:
            return _cleaned(instance, result.solution)
    return None


def _cleaned(instance: Instance, x: np.ndarray) -> np.ndarray | None:
    """Without the solver's rounding errors if possible, since equal values are compared exactly."""
    snapped = np.where(instance.integral | (abs(x - np.round(x)) < 1e-7), np.round(x), x) + 0.0
    return next(filter(instance.is_feasible, (snapped, x)), None)

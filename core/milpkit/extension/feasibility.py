"""Finds a feasible point of an instance."""

from __future__ import annotations

import numpy as np

from milpkit.extension.protocols import Solver
from milpkit.extension.solving import SolveResult, SolveSettings
from milpkit.model.instance import Instance


def find_point(
    instance: Instance, solver: Solver, time_limit: float | None = None, node_limit: int | None = None
) -> SolveResult:
    """Its `solution` is verified: the instance's own point if that holds, or else the solver's first.

    With none, the `status` says why. Solvers mostly find one sooner in `instance.without_objective()`.
    """
    if (own := instance.verified(instance.point)) is not None:
        return SolveResult("solution-limit", instance.objective(own), None, 0.0, 0.0, 0, 0.0, own)
    settings = SolveSettings(time_limit, node_limit=node_limit, first_solution=True)
    return solver.solve(instance, settings).verified(instance)


def obvious_point(instance: Instance) -> np.ndarray | None:
    """The instance's own point, or every variable nearest to zero or at a bound, if that is feasible."""
    small = np.clip(0, instance.lower, instance.upper)
    extremes = (np.where(np.isfinite(bound), bound, small) for bound in (instance.lower, instance.upper))
    points = map(instance.verified, (instance.point, small, *extremes))
    return next((point for point in points if point is not None), None)

"""Finds a feasible point of an instance."""

from collections.abc import Callable
from typing import TypeAlias

from milpkit.extension.protocols import Solver
from milpkit.extension.solving import SolveResult, SolveSettings
from milpkit.model.instance import Instance

PointFinder: TypeAlias = Callable[[Instance, Solver, float], SolveResult]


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

"""Brief solves that find infeasible or unbounded targets, and plans that could not fill a run."""

from __future__ import annotations

import logging
from dataclasses import replace

from milpkit import (
    GuardedSolver,
    Instance,
    MilpkitError,
    Plan,
    PlanRequest,
    Solver,
    SolveSettings,
    find_point,
)
from milpkit_plugins.solvers.points import obvious_point

log = logging.getLogger("milpkit")
SECONDS = 1.0
MOST_TARGETS = 8


def unsound_targets(request: PlanRequest, solver: Solver) -> str | None:
    """Warns of each. If no target that was looked at is sound, returns what is wrong with the first."""
    faults, looked = [], 0
    for name, target in list(zip(request.names, request.targets, strict=False))[:MOST_TARGETS]:
        status, looked = _status(target, solver), looked + 1
        if status in ("infeasible", "unbounded"):
            faults.append(f"{name} is {status}")
            log.warning("%s. The instances can be like it in form only.", faults[-1])
        elif status == "time-limit":
            break  # Its siblings would take as long, and tell as little.
    return faults[0] if faults and len(faults) == looked else None


def require_a_point(plan: Plan, request: PlanRequest, seconds: float) -> None:
    """A run needs one for every instance, and would give up only after minutes."""
    samples = (plan.formulation.build(values, 0) for values in plan.settings)
    largest = max(samples, key=lambda sample: sample.size.nonzeros)
    with GuardedSolver(request.toolkit) as solver:
        if find_point(largest, solver, seconds).status == "time-limit":
            raise MilpkitError(
                f"The solver finds no feasible point of a sample in {seconds:g} s. "
                "To use it all the same, name it with --library and raise --time-limit."
            )


def require_variety(plan: Plan) -> None:
    """A model with no data, such as a puzzle on a grid, writes only the targets again."""
    for values in plan.settings:
        first = plan.formulation.build(values, 0).digest()
        if any(plan.formulation.build(values, seed).digest() != first for seed in (1, 2)):
            return
    raise MilpkitError("The model has no data to draw, so it gives one instance for each size.")


def _status(target: Instance, solver: Solver) -> str:
    try:
        if target.has_bounded_objective:
            return find_point(replace(target, point=obvious_point(target)), solver, SECONDS).status
        return solver.solve(target, SolveSettings(SECONDS)).status
    except MilpkitError:  # Such as a licence that is too small, which need not stop generating.
        return "time-limit"

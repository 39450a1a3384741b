"""Tells the user of targets that are infeasible or unbounded, where a brief solve can show it."""

from __future__ import annotations

import logging

import numpy as np

from milpkit import GuardedSolver, Instance, MilpkitError, PlanRequest, Solver, SolveSettings

log = logging.getLogger("milpkit")
SECONDS = 1.0
MOST_TARGETS = 8


def unsound_targets(request: PlanRequest) -> str | None:
    """Warns of each. If no target that was looked at is sound, returns what is wrong with the first."""
    faults, looked = [], 0
    with GuardedSolver(request.toolkit) as solver:
        for name, target in list(zip(request.names, request.targets, strict=False))[:MOST_TARGETS]:
            status, looked = _status(target, solver), looked + 1
            if status in ("infeasible", "unbounded"):
                faults.append(f"{name} is {status}")
                log.warning("%s. The instances can be like it in form only.", faults[-1])
            elif status == "time-limit":
                break  # Its siblings would take as long, and tell as little.
    return faults[0] if faults and len(faults) == looked else None


def _status(target: Instance, solver: Solver) -> str:
    cost = target.cost if target.sense == "min" else -target.cost
    bounded = not (((cost > 0) & np.isinf(target.lower)) | ((cost < 0) & np.isinf(target.upper))).any()
    corners = (target.point, target.lower, target.upper)
    if bounded and any(map(target.is_feasible, corners)):
        return "feasible"
    try:
        return solver.solve(target, SolveSettings(SECONDS, first_solution=bounded)).status
    except MilpkitError:  # Such as a licence that is too small, which need not stop generating.
        return "time-limit"

"""What a solver meets in an instance."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from functools import partial
from typing import Any

from milpkit import Failure, Instance, SolveSettings, Toolkit, Workers, allowance, hard_limits, progress

log = logging.getLogger("milpkit")
RELAXATION_ITERATIONS = 200_000


def probe(instances: Sequence[Instance], toolkit: Toolkit, seconds: float) -> list[dict[str, Any]]:
    """The figures for each instance; None for one that could not be measured."""
    # The relaxation and the presolve together get as long again as the solve.
    limits, found = hard_limits(2 * allowance(seconds)), []
    with Workers() as workers:
        results = workers.map(partial(_solved, toolkit, seconds), instances, **limits)
        for result in progress(results, "Solving", len(instances)):
            if isinstance(result, Failure):
                log.warning("A file has no solver figures: %s", result.reason)
                unknown = ("seconds", "nodes", "work", "root_gap", "least_root_gap", "presolved")
                found.append({"status": "failed", "feasible": False, **dict.fromkeys(unknown)})
            else:
                found.append(result)
    return found


def _solved(toolkit: Toolkit, seconds: float, instance: Instance) -> dict[str, Any]:
    solver = toolkit.load_solver()
    result = solver.solve(instance, SolveSettings(time_limit=seconds)).verified(instance)
    root = solver.relax(instance, RELAXATION_ITERATIONS) if result.objective is not None else None
    presolve = getattr(solver, "presolved_nonzeros", None)

    def gap(value: float | None) -> float | None:
        if root is None or value is None:
            return None
        beyond = (value - root.objective) * (1 if instance.sense == "min" else -1)
        return max(beyond, 0) / max(abs(value), abs(root.objective), 1e-9)

    return {
        "status": result.status,
        "feasible": result.solution is not None,
        "seconds": result.cpu_seconds,
        "nodes": result.nodes,
        "work": result.work,
        "root_gap": gap(result.objective),
        "least_root_gap": gap(result.objective if result.status == "optimal" else result.bound),
        "presolved": presolve(instance) / max(1, instance.size.nonzeros) if presolve else None,
    }

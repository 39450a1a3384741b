"""The `solve` command."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from milpkit.errors import MilpkitError
from milpkit.extension.solving import SolveResult, SolveSettings
from milpkit.extension.toolkit import DEFAULT_SOLVER, Toolkit
from milpkit.io import ReadOptions, read
from milpkit.model.instance import Instance
from milpkit.workers import Failure, Workers

log = logging.getLogger("milpkit")
GRACE_FACTOR, GRACE_SECONDS = 1.25, 5.0


def solve(
    model: str | Path | Instance,
    *,
    solver: str = DEFAULT_SOLVER,
    time_limit: float | None = None,
    gap: float = SolveSettings.gap,
    threads: int = 1,
    seed: int = 0,
    options: Mapping[str, Any] | None = None,
    reading: ReadOptions | None = None,
) -> SolveResult:
    """Solve a file or an Instance. A solver that runs well past the time limit is killed."""
    settings = SolveSettings(time_limit, gap, threads, seed)
    toolkit = Toolkit(solver=solver, options=options).check()
    instance = model if isinstance(model, Instance) else read(model, reading or ReadOptions())
    if time_limit is None:
        return _solve_with(toolkit, settings, instance)
    return _solve_by(GRACE_FACTOR * time_limit + GRACE_SECONDS, toolkit, settings, instance)


def _solve_with(toolkit: Toolkit, settings: SolveSettings, instance: Instance) -> SolveResult:
    return toolkit.load_solver().solve(instance, settings).verified(instance)


def _solve_by(deadline: float, toolkit: Toolkit, settings: SolveSettings, instance: Instance) -> SolveResult:
    """Solvers check the clock only between steps, and one step of HiGHS can take minutes."""
    with Workers() as workers:
        [result] = workers.map(partial(_solve_with, toolkit, settings), [instance], deadline)
    if not isinstance(result, Failure):
        return result
    if result.kind != "time":
        raise MilpkitError(result.reason if result.kind == "error" else f"The solver {result.reason}.")
    log.warning("%s overran its time limit and was killed, losing any solution that it had.", toolkit.solver)
    return SolveResult("time-limit", None, None, deadline, deadline, nodes=0, work=0.0)

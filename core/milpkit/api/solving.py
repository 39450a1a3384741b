"""The `solve` command."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from milpkit.extension.solving import SolveResult, SolveSettings
from milpkit.extension.toolkit import DEFAULT_SOLVER, Toolkit
from milpkit.io import ReadOptions, read
from milpkit.model.instance import Instance
from milpkit.workers.guarded import GuardedSolver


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
    with GuardedSolver(toolkit) as guarded:
        return guarded.solve(instance, settings)

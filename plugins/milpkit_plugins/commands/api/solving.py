"""The `solve` command."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from milpkit import GuardedSolver, Instance, ReadOptions, SolveResult, SolveSettings, Toolkit, read


def solve(
    model: str | Path | Instance,
    *,
    solver: str = Toolkit.solver,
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

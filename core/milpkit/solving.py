"""What solvers are asked and what they answer, and the `solve` command."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np

from milpkit.errors import MilpkitError
from milpkit.instance import Instance
from milpkit.toolkit import DEFAULT_SOLVER, Toolkit
from milpkit.workers import Failure, Workers

if TYPE_CHECKING:
    from milpkit.io import ReadOptions

log = logging.getLogger("milpkit")
GRACE_FACTOR, GRACE_SECONDS = 1.25, 5.0

Status: TypeAlias = Literal[
    "optimal", "infeasible", "unbounded", "time-limit", "node-limit", "solution-limit"
]


@dataclass(frozen=True)
class SolveSettings:
    time_limit: float | None = None
    gap: float = 1e-4
    threads: int = 1
    seed: int = 0
    node_limit: int | None = None
    first_solution: bool = False
    """Stop at the first feasible solution."""

    def __post_init__(self) -> None:
        for name, least in (("time_limit", 0), ("gap", 0), ("threads", 1), ("node_limit", 0)):
            value = getattr(self, name)
            if value is not None and not value >= least:
                raise MilpkitError(f"A solver's {name.replace('_', ' ')} is {least} or more, not {value}.")


@dataclass(frozen=True, eq=False)
class SolveResult:
    """`objective` and `bound` are in the instance's own sense; they and `solution` are None if not found."""

    status: Status
    objective: float | None
    bound: float | None
    seconds: float
    """Wall-clock time."""
    cpu_seconds: float
    """On one thread, what `seconds` would be on an idle machine."""
    nodes: int
    work: float
    """A repeatable measure of effort, in the solver's own unit."""
    solution: np.ndarray | None = field(default=None, repr=False)


@dataclass(frozen=True, eq=False)
class Relaxation:
    """An LP optimum. `basis` codes each variable: 0 at lower, 1 basic, 2 at upper, 3 free at zero."""

    objective: float
    solution: np.ndarray
    duals: np.ndarray
    basis: np.ndarray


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
    from milpkit.io import ReadOptions, read

    settings = SolveSettings(time_limit, gap, threads, seed)
    toolkit = Toolkit(solver=solver, options=options).check()
    instance = model if isinstance(model, Instance) else read(model, reading or ReadOptions())
    if time_limit is None:
        return _solve_with(toolkit, settings, instance)
    return _solve_by(GRACE_FACTOR * time_limit + GRACE_SECONDS, toolkit, settings, instance)


def _solve_with(toolkit: Toolkit, settings: SolveSettings, instance: Instance) -> SolveResult:
    return toolkit.load_solver().solve(instance, settings)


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

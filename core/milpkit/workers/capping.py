"""Caps a solve: asks the solver to stop at its limit, and kills its process if it runs well past that.

Solvers listen only between steps, and one step can take minutes.
"""

import logging
import signal
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any

from milpkit.errors import MilpkitError
from milpkit.extension.protocols import Solver
from milpkit.extension.solving import Relaxation, SolveResult, SolveSettings
from milpkit.extension.toolkit import Toolkit
from milpkit.model.instance import Instance
from milpkit.workers.child import Failure
from milpkit.workers.pool import Workers

log = logging.getLogger("milpkit")
OVERRUN, GRACE_SECONDS = 1.5, 5.0
HEAVIEST_LOAD = 10.0
"""Clock seconds allowed for each CPU second."""


def allowance(seconds: float, grace: float | None = None) -> float:
    """When to kill a task that solves for `seconds`. `grace` is the time for the rest of its work."""
    return OVERRUN * seconds + (GRACE_SECONDS if grace is None else grace)


def hard_limits(cpu_seconds: float) -> dict[str, float]:
    """For `Workers.map`: a limit that holds however busy the machine is, and the clock as a last resort."""
    return {"cpu_limit": cpu_seconds, "time_limit": HEAVIEST_LOAD * cpu_seconds}


class OutOfTime(KeyboardInterrupt):
    """Solvers know only clock time, but all of them stop for Ctrl-C."""


@contextmanager
def cpu_timer(seconds: float) -> Iterator[None]:
    def interrupt(*_: object) -> None:
        raise OutOfTime

    signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def solve_capped(solver: Solver, instance: Instance, settings: SolveSettings, seconds: float) -> SolveResult:
    """Stop after this much CPU time, with no solution. Call it in a worker: it takes over a signal."""
    try:
        with cpu_timer(seconds):
            return solver.solve(instance, settings)
    except OutOfTime:
        return _cut_off(seconds)


class GuardedSolver(AbstractContextManager["GuardedSolver"]):
    """The toolkit's solver, killed if it runs well past a time limit. Its process lasts until `with` ends."""

    def __init__(self, toolkit: Toolkit) -> None:
        self._toolkit, self._workers = toolkit, Workers()

    def __exit__(self, *error: object) -> None:
        self._workers.__exit__()

    def __reduce__(self) -> tuple[Any, ...]:
        return GuardedSolver, (self._toolkit,)

    @property
    def version(self) -> str:
        return self._toolkit.load_solver().version

    def solve(self, instance: Instance, settings: SolveSettings) -> SolveResult:
        if settings.time_limit is None:
            return _solve(self._toolkit, (instance, settings))
        deadline = allowance(settings.time_limit)
        [result] = self._workers.map(partial(_solve, self._toolkit), [(instance, settings)], deadline)
        if not isinstance(result, Failure):
            return result
        if result.kind != "time":
            raise MilpkitError(result.reason if result.kind == "error" else f"The solver {result.reason}.")
        solver = self._toolkit.solver
        log.warning("%s overran its time limit and was killed, losing any solution that it had.", solver)
        return _cut_off(deadline)

    def relax(self, instance: Instance, iteration_limit: int | None = None) -> Relaxation | None:
        return self._toolkit.load_solver().relax(instance, iteration_limit)


def _cut_off(seconds: float) -> SolveResult:
    return SolveResult("time-limit", None, None, seconds, seconds, nodes=0, work=0.0)


def _solve(toolkit: Toolkit, task: tuple[Instance, SolveSettings]) -> SolveResult:
    return toolkit.load_solver().solve(*task).verified(task[0])

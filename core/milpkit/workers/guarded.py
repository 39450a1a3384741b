"""A hard stop for solves. Solvers check the clock only between steps, and one step can take minutes."""

from __future__ import annotations

import logging
from functools import partial
from typing import Any, Self

from milpkit.errors import MilpkitError
from milpkit.extension.solving import Relaxation, SolveResult, SolveSettings
from milpkit.extension.toolkit import Toolkit
from milpkit.model.instance import Instance
from milpkit.workers.child import Failure
from milpkit.workers.pool import Workers

log = logging.getLogger("milpkit")
GRACE_FACTOR, GRACE_SECONDS = 1.25, 5.0


class GuardedSolver:
    """The toolkit's solver, killed if it runs well past a time limit. Its process lasts until `with` ends."""

    def __init__(self, toolkit: Toolkit) -> None:
        self._toolkit, self._workers = toolkit, Workers()

    def __enter__(self) -> Self:
        return self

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
        deadline = GRACE_FACTOR * settings.time_limit + GRACE_SECONDS
        [result] = self._workers.map(partial(_solve, self._toolkit), [(instance, settings)], deadline)
        if not isinstance(result, Failure):
            return result
        if result.kind != "time":
            raise MilpkitError(result.reason if result.kind == "error" else f"The solver {result.reason}.")
        solver = self._toolkit.solver
        log.warning("%s overran its time limit and was killed, losing any solution that it had.", solver)
        return SolveResult("time-limit", None, None, deadline, deadline, nodes=0, work=0.0)

    def relax(self, instance: Instance, iteration_limit: int | None = None) -> Relaxation | None:
        return self._toolkit.load_solver().relax(instance, iteration_limit)


def _solve(toolkit: Toolkit, task: tuple[Instance, SolveSettings]) -> SolveResult:
    return toolkit.load_solver().solve(*task).verified(task[0])

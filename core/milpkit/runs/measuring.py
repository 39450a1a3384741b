"""Solves in a worker under limits on CPU time, which hold however busy the machine is."""

from __future__ import annotations

import math
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple

from milpkit.errors import MilpkitError
from milpkit.extension.protocols import Solver
from milpkit.extension.solving import SolveResult, SolveSettings
from milpkit.extension.tuning import Measure
from milpkit.model.formulations import Formulation
from milpkit.model.instance import Instance
from milpkit.runs.draws import Draw

BUILD_SECONDS = 20.0
OVERRUN = 1.5
"""A solver that has used this multiple of its time is killed."""
HEAVIEST_LOAD = 10.0
"""Clock seconds allowed for each CPU second."""


@dataclass(frozen=True)
class Gauge:
    """How to measure an instance's difficulty, and when to give up on it."""

    measure: Measure
    time_limit: float
    effort_limit: float = math.inf

    def solve(self, solver: Solver, instance: Instance) -> SolveResult:
        """Call this in a worker process: it takes over a signal."""
        settings = SolveSettings(time_limit=self.time_limit)
        if self.measure != "seconds":
            # The count at a timeout is wanted, so the solver must stop by its own clock.
            limited = self.measure == "nodes" and self.effort_limit < math.inf
            return solver.solve(
                instance, replace(settings, node_limit=math.ceil(self.effort_limit) if limited else None)
            )
        return solve_capped(solver, instance, SolveSettings(HEAVIEST_LOAD * self.time_limit), self.time_limit)

    def effort(self, result: SolveResult) -> float:
        """A solve that ends in presolve counts as one node, as does one that ends at the root."""
        return {"seconds": result.cpu_seconds, "nodes": max(result.nodes, 1), "work": result.work}[
            self.measure
        ]

    @property
    def hard_limits(self) -> dict[str, float]:
        """For `Workers.map`: enough to build an instance and solve it."""
        cpu_limit = BUILD_SECONDS + OVERRUN * self.time_limit
        return {"cpu_limit": cpu_limit, "time_limit": HEAVIEST_LOAD * cpu_limit}


class Band(NamedTuple):
    low: float
    high: float
    gauge: Gauge


def solve_capped(solver: Solver, instance: Instance, settings: SolveSettings, seconds: float) -> SolveResult:
    """Stop after this much CPU time, with no solution. Call it in a worker: it takes over a signal."""
    try:
        with _cpu_timer(seconds):
            return solver.solve(instance, settings)
    except _OutOfTime:
        return SolveResult("time-limit", None, None, seconds, seconds, 0, 0.0)


def build_in_time(formulation: Formulation, draw: Draw) -> Instance:
    try:
        with _cpu_timer(BUILD_SECONDS):
            return formulation.build(*draw)
    except _OutOfTime:
        raise MilpkitError(f"took over {BUILD_SECONDS:g} s to build") from None


class _OutOfTime(KeyboardInterrupt):
    """Solvers know only clock time, but all of them stop for Ctrl-C."""


@contextmanager
def _cpu_timer(seconds: float) -> Iterator[None]:
    def interrupt(*_: object) -> None:
        raise _OutOfTime

    signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)

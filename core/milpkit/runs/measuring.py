"""Solves in a worker under limits on CPU time, which hold however busy the machine is."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from milpkit.errors import MilpkitError
from milpkit.extension.protocols import Solver
from milpkit.extension.solving import SolveResult, SolveSettings
from milpkit.extension.tuning import Measure
from milpkit.model.formulations import Formulation
from milpkit.model.instance import Instance
from milpkit.runs.draws import Draw
from milpkit.workers.capping import HEAVIEST_LOAD, OutOfTime, allowance, cpu_timer, hard_limits, solve_capped

BUILD_SECONDS = 20.0


@dataclass(frozen=True)
class Gauge:
    """How to measure an instance's difficulty, and when to give up on it."""

    measure: Measure
    time_limit: float
    effort_limit: float = math.inf

    def solve(self, solver: Solver, instance: Instance) -> SolveResult:
        """Call this in a worker process: it takes over a signal."""
        if self.measure == "seconds":
            settings = SolveSettings(HEAVIEST_LOAD * self.time_limit)
            return solve_capped(solver, instance, settings, self.time_limit)
        # The count at a timeout is wanted, so the solver must stop by its own clock.
        limits_nodes = self.measure == "nodes" and self.effort_limit < math.inf
        nodes = math.ceil(self.effort_limit) if limits_nodes else None
        return solver.solve(instance, SolveSettings(self.time_limit, node_limit=nodes))

    def effort(self, result: SolveResult) -> float:
        """A solve that ends in presolve counts as one node, as does one that ends at the root."""
        efforts = {"seconds": result.cpu_seconds, "nodes": max(result.nodes, 1), "work": result.work}
        return efforts[self.measure]

    @property
    def hard_limits(self) -> dict[str, float]:
        """For `Workers.map`: enough to build an instance and solve it."""
        return hard_limits(allowance(self.time_limit, BUILD_SECONDS))


class Band(NamedTuple):
    low: float
    high: float
    gauge: Gauge


def build_in_time(formulation: Formulation, draw: Draw) -> Instance:
    try:
        with cpu_timer(BUILD_SECONDS):
            return formulation.build(*draw)
    except OutOfTime:
        raise MilpkitError(f"took over {BUILD_SECONDS:g} s to build") from None

"""What makes the three solvers behave alike."""

from __future__ import annotations

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, replace

import numpy as np

from milpkit import Instance, MilpkitError, Relaxation, SolveResult, SolveSettings

SEEDS = 2_000_000_000  # The range that all three accept.
AT_LOWER, BASIC, AT_UPPER, FREE = range(4)


@dataclass(frozen=True)
class Outcome:
    """One run of a solver. The status is a SolveResult's, or "unbounded-or-infeasible"."""

    status: str
    solution: np.ndarray | None = None
    bound: float = math.nan
    nodes: int = 0
    work: float = 0.0


class Backend(ABC):
    def __init__(self, parameters: str = "") -> None:
        self.parameters: dict[str, str] = {}
        for pair in filter(str.strip, parameters.split(",")):
            name, equals, value = pair.partition("=")
            if not equals:
                raise MilpkitError(f"Write the solver parameter {pair!r} as NAME=VALUE.")
            self.parameters[name.strip()] = value.strip()

    @abstractmethod
    def _solve(self, instance: Instance, settings: SolveSettings) -> Outcome: ...

    @abstractmethod
    def _relax(self, instance: Instance, iteration_limit: int | None) -> Relaxation | None: ...

    def solve(self, instance: Instance, settings: SolveSettings) -> SolveResult:
        started, cpu_started = time.perf_counter(), time.process_time()
        settings = replace(settings, seed=int(settings.seed) % SEEDS)
        outcome = _without_solver(instance) or self._solve(instance, settings)
        if outcome.status == "unbounded-or-infeasible":
            outcome = self._settle(instance, settings, outcome, time.perf_counter() - started)
        has_optimum = outcome.status not in ("infeasible", "unbounded")
        solution = outcome.solution if has_optimum else None
        objective = None if solution is None else instance.objective(solution)
        bound = float(outcome.bound) if has_optimum and math.isfinite(outcome.bound) else None
        return SolveResult(
            status=outcome.status,  # type: ignore[arg-type]
            objective=objective,
            bound=objective if bound is None and outcome.status == "optimal" else bound,
            seconds=time.perf_counter() - started,
            cpu_seconds=time.process_time() - cpu_started,
            nodes=int(outcome.nodes),
            work=float(outcome.work),
            solution=solution,
        )

    def relax(self, instance: Instance, iteration_limit: int | None = None) -> Relaxation | None:
        outcome = _without_solver(instance)
        if outcome is None:
            return self._relax(instance, iteration_limit)
        if outcome.solution is None:
            return None
        duals = np.zeros(instance.size.constraints)
        return Relaxation(instance.offset, outcome.solution, duals, np.zeros(0, np.int8))

    def _settle(self, instance: Instance, settings: SolveSettings, first: Outcome, spent: float) -> Outcome:
        """With no finite optimum, a model is unbounded exactly if it has a feasible point."""
        left = None if settings.time_limit is None else max(settings.time_limit - spent, 0)
        aimless = replace(instance, cost=np.zeros_like(instance.cost))
        second = self._solve(aimless, replace(settings, time_limit=left))
        status = "infeasible" if second.status == "unbounded-or-infeasible" else second.status
        return Outcome(
            status if second.solution is None else "unbounded",
            nodes=first.nodes + second.nodes,
            work=first.work + second.work,
        )


def _without_solver(instance: Instance) -> Outcome | None:
    """The answer for models that solvers refuse or misjudge: crossed bounds, or no variables."""
    for lower, upper in ((instance.lower, instance.upper), (instance.row_lower, instance.row_upper)):
        if ((lower > upper + 1e-9) | np.isposinf(lower) | np.isneginf(upper)).any():
            return Outcome("infeasible")
    if instance.size.variables:
        return None
    return Outcome("optimal", np.zeros(0)) if instance.is_feasible(np.zeros(0)) else Outcome("infeasible")


def run_interruptibly(run: Callable[[], object], stop: Callable[[], object]) -> None:
    """Run native code in a thread of its own, so that this one can hear Ctrl-C and stop it.

    HiGHS needs the new thread anyway: it fixes its thread count, per thread, at the first solve.
    """
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(run)
        try:
            while not running.done():  # Gurobi's signal handler would not wake an endless wait.
                wait([running], timeout=0.05)
            running.result()
        finally:
            while not running.done():  # A solver that is still starting up forgets a request to stop.
                stop()
                wait([running], timeout=0.05)

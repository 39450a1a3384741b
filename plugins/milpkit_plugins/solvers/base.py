"""What makes the three solvers behave alike."""

from __future__ import annotations

import copy
import logging
import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from milpkit import Instance, MilpkitError, Relaxation, SolveResult, SolverSpace, SolveSettings

log = logging.getLogger("milpkit")
REPAIR_SECONDS = 2.0
"""The least time for recomputing a solution's continuous values, even past the time limit."""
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
    solutions: Sequence[np.ndarray] = ()


class Backend(ABC):
    SPACE: ClassVar[SolverSpace]
    STRICT: ClassVar[dict[str, str]] = {}
    """The solver's tightest tolerances, for a model on which its usual ones gave a false solution."""
    NAMES: ClassVar[dict[str, str]] = {}
    """The solver's own names for the "gap", the "absolute_gap", the "seed" and the objective's "cutoff"."""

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

    @abstractmethod
    def _presolve(self, instance: Instance) -> int: ...

    def presolved_nonzeros(self, instance: Instance) -> int:
        """How many nonzeros presolve leaves: none if it settles the model."""
        return 0 if _without_solver(instance) else self._presolve(instance)

    def space(self) -> SolverSpace:
        """Parameters that the user has set are left out of the search, and go into every file."""
        held = set(map(_plain, self.parameters))
        choices = {name: values for name, values in self.SPACE.choices.items() if _plain(name) not in held}
        portfolio = [{name: each[name] for name in each if name in choices} for each in self.SPACE.portfolio]
        return SolverSpace(
            choices,
            portfolio,
            self.SPACE.file_name,
            lambda parameters: self.SPACE.file_text({**parameters, **self.parameters}),
        )

    def held(self) -> dict[str, float]:
        """Those of `NAMES` that the user's parameters set, and which so override milpkit's settings."""
        given = {_plain(name): value for name, value in self.parameters.items()}
        held = {}
        for meaning, name in self.NAMES.items():
            with suppress(KeyError, ValueError):  # The solver has its own words for a bad value.
                held[meaning] = float(given[_plain(name)])
        return held

    def solve(self, instance: Instance, settings: SolveSettings) -> SolveResult:
        if settings.parameters:
            configured = copy.copy(self)
            configured.parameters = {**settings.parameters, **self.parameters}
            return configured.solve(instance, replace(settings, parameters={}))
        started, cpu_started = time.perf_counter(), time.process_time()
        settings = replace(settings, seed=int(settings.seed) % SEEDS)
        outcome = _without_solver(instance) or self._checked(instance, settings, started)
        if outcome.status == "unbounded-or-infeasible":
            outcome = self._settle(instance, _rest(settings, started), outcome)
        if outcome.status == "infeasible" and "cutoff" in self.held():  # Nothing beats the cutoff.
            outcome = replace(outcome, status="objective-limit", bound=math.nan)
        if outcome.status == "numerical-trouble":
            log.warning("The solver cannot solve this model exactly. Use a smaller big-M, or rescale it.")
        elif outcome.status in ("infeasible", "unbounded") and needs_coefficients_up_to(1e-12, instance):
            log.warning("Solvers take coefficients up to 1e-12 for 0, so this model may have an optimum.")
            outcome = replace(outcome, status="numerical-trouble", solution=None, bound=math.nan)
        has_optimum = outcome.status not in ("infeasible", "unbounded")
        solution = outcome.solution if has_optimum else None
        objective = None if solution is None else instance.objective(solution)
        bound = float(outcome.bound) if has_optimum and math.isfinite(outcome.bound) else None
        kept = map(instance.verified, outcome.solutions if has_optimum else ())
        return SolveResult(
            status=outcome.status,  # type: ignore[arg-type]
            objective=objective,
            bound=objective if bound is None and outcome.status == "optimal" else bound,
            seconds=time.perf_counter() - started,
            cpu_seconds=time.process_time() - cpu_started,
            nodes=int(outcome.nodes),
            work=float(outcome.work),
            solution=solution,
            solutions=tuple(x for x in kept if x is not None),
        )

    def relax(self, instance: Instance, iteration_limit: int | None = None) -> Relaxation | None:
        outcome = _without_solver(instance)
        if outcome is None:
            return self._relax(instance, iteration_limit)
        if outcome.solution is None:
            return None
        duals = np.zeros(instance.size.constraints)
        return Relaxation(instance.offset, outcome.solution, duals, np.zeros(0, np.int8))

    def _slack(self, objective: float, settings: SolveSettings) -> float:
        """How far short of the best a solution may fall, and still count as optimal."""
        held = self.held()
        relative = max(held.get("gap", settings.gap), 1e-5) * max(abs(objective), 1)
        return max(relative, held.get("absolute_gap", 0))

    def _checked(self, instance: Instance, settings: SolveSettings, started: float) -> Outcome:
        """An outcome whose solution holds on the instance's own numbers, with its integers whole."""
        first = self._repaired(instance, settings, started)
        if first.status != "numerical-trouble":
            return first
        strict = copy.copy(self)
        strict.parameters = self.STRICT | self.parameters
        second = strict._repaired(instance, _rest(settings, started), time.perf_counter())
        second = replace(second, nodes=first.nodes + second.nodes, work=first.work + second.work)
        if first.solution is None:
            return second
        if second.solution is None or _lead(instance, first.solution, second.solution) > self._slack(
            instance.objective(first.solution), settings
        ):
            return replace(first, nodes=second.nodes, work=second.work)
        return second

    def _repaired(self, instance: Instance, settings: SolveSettings, started: float) -> Outcome:
        """One run. If rounding breaks its solution, the continuous values are computed again."""
        outcome = self._solve(instance, settings)
        if outcome.solution is None:
            return outcome
        exact = instance.verified(outcome.solution)
        if exact is None and instance.integral.any() and not instance.integral.all():
            left = _rest(settings, started).time_limit
            limit = None if left is None else max(left, REPAIR_SECONDS)
            exact = self._completed(instance, instance.snapped(outcome.solution), limit)
        if exact is None:
            claims_a_point = outcome.status in ("optimal", "solution-limit")
            return replace(
                outcome, status="numerical-trouble" if claims_a_point else outcome.status, solution=None
            )
        lost = _lead(instance, outcome.solution, exact) > self._slack(instance.objective(exact), settings)
        status = "numerical-trouble" if lost and outcome.status == "optimal" else outcome.status
        return replace(outcome, status=status, solution=exact)

    def _completed(self, instance: Instance, x: np.ndarray, time_limit: float | None) -> np.ndarray | None:
        """The best point with these integers, which join the right-hand sides to stay exact."""
        free = ~instance.integral
        fixed = instance.matrix @ np.where(free, 0, x)
        lp = Instance(
            instance.matrix[:, free],
            instance.row_lower - fixed,
            instance.row_upper - fixed,
            instance.lower[free],
            instance.upper[free],
            instance.integral[free],
            instance.cost[free],
            sense=instance.sense,
        )
        found = self._solve(lp, SolveSettings(time_limit)).solution
        if found is None:
            return None
        x[free] = found
        return instance.verified(x)

    def _settle(self, instance: Instance, settings: SolveSettings, first: Outcome) -> Outcome:
        """With no finite optimum, a model is unbounded exactly if it has a feasible point."""
        aimless = replace(instance, cost=np.zeros_like(instance.cost))
        second = self._checked(aimless, settings, time.perf_counter())
        status = "infeasible" if second.status == "unbounded-or-infeasible" else second.status
        return Outcome(
            status if second.solution is None else "unbounded",
            nodes=first.nodes + second.nodes,
            work=first.work + second.work,
        )


def _rest(settings: SolveSettings, started: float) -> SolveSettings:
    """The settings with the time that is left."""
    if settings.time_limit is None:
        return settings
    return replace(settings, time_limit=max(settings.time_limit - (time.perf_counter() - started), 0))


def _lead(instance: Instance, x: np.ndarray, other: np.ndarray) -> float:
    """By how much `x` has the better objective."""
    return float(instance.cost @ (other - x)) * (1 if instance.sense == "min" else -1)


def _plain(name: str) -> str:
    """Gurobi ignores case and underscores in a parameter's name."""
    return name.lower().replace("_", "")


def _without_solver(instance: Instance) -> Outcome | None:
    """The answer for models that solvers refuse or misjudge: crossed bounds, or no variables."""
    for lower, upper in ((instance.lower, instance.upper), (instance.row_lower, instance.row_upper)):
        if ((lower > upper + 1e-9) | np.isposinf(lower) | np.isneginf(upper)).any():
            return Outcome("infeasible")
    if instance.size.variables:
        return None
    return Outcome("optimal", np.zeros(0)) if instance.is_feasible(np.zeros(0)) else Outcome("infeasible")


def needs_coefficients_up_to(size: float, instance: Instance) -> bool:
    """Whether a coefficient this small could, within its variable's bounds, matter to its row."""
    tiny = abs(instance.matrix.data) <= size
    reach = np.maximum(abs(instance.lower), abs(instance.upper))[instance.matrix.indices[tiny]]
    return bool((abs(instance.matrix.data[tiny]) * reach > 1e-7).any())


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

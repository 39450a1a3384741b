"""Holds a solver's answer to the instance's own numbers, and solves again where it fails."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from milpkit import Instance, SolveSettings
from milpkit_plugins.solvers.answers import Answer

REPAIR_SECONDS = 2.0
"""The least time for recomputing a solution's continuous values, even past the time limit."""


@dataclass(frozen=True)
class Verifier:
    run: Callable[[Instance, SolveSettings], Answer]
    run_strictly: Callable[[Instance, SolveSettings], Answer]
    """At the solver's tightest tolerances."""
    gap: float
    absolute_gap: float

    def solve(self, instance: Instance, settings: SolveSettings) -> Answer:
        """An answer whose solution holds with its integers whole, and whose status is no longer in doubt."""
        started = time.perf_counter()
        first = self._checked(instance, settings)
        if first.status != "unbounded-or-infeasible":
            return first
        # With no finite optimum, a model is unbounded exactly if it has a feasible point.
        second = self._checked(instance.without_objective(), _rest(settings, started))
        status = "infeasible" if second.status == "unbounded-or-infeasible" else second.status
        status = status if second.solution is None else "unbounded"
        return _after(first, Answer(status, nodes=second.nodes, work=second.work))

    def _checked(self, instance: Instance, settings: SolveSettings) -> Answer:
        """A run, and if its solution is false, another at the tightest tolerances."""
        started = time.perf_counter()
        first = self._repaired(instance, settings)
        if first.status != "numerical-trouble":
            return first
        strict = replace(self, run=self.run_strictly)
        second = _after(first, strict._repaired(instance, _rest(settings, started)))
        if first.solution is None:
            return second
        slack = self._slack(instance, first.solution)
        if second.solution is None or _lead(instance, first.solution, second.solution) > slack:
            return replace(first, nodes=second.nodes, work=second.work)
        return second

    def _repaired(self, instance: Instance, settings: SolveSettings) -> Answer:
        """One run. If rounding breaks its solution, the continuous values are computed again."""
        started = time.perf_counter()
        answer = self.run(instance, settings)
        if answer.solution is None:
            return answer
        exact = instance.verified(answer.solution)
        if exact is None and instance.integral.any() and not instance.integral.all():
            left = _rest(settings, started).time_limit
            limit = None if left is None else max(left, REPAIR_SECONDS)
            exact = self._completed(instance, instance.snapped(answer.solution), limit)
        if exact is None:
            claims_a_point = answer.status in ("optimal", "solution-limit")
            return replace(
                answer, status="numerical-trouble" if claims_a_point else answer.status, solution=None
            )
        lost = _lead(instance, answer.solution, exact) > self._slack(instance, exact)
        status = "numerical-trouble" if lost and answer.status == "optimal" else answer.status
        return replace(answer, status=status, solution=exact)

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
        found = self.run(lp, SolveSettings(time_limit)).solution
        if found is None:
            return None
        x[free] = found
        return instance.verified(x)

    def _slack(self, instance: Instance, x: np.ndarray) -> float:
        """How far short of the best a solution like `x` may fall, and still count as optimal."""
        return max(max(self.gap, 1e-5) * max(abs(instance.objective(x)), 1), self.absolute_gap)


def _after(first: Answer, second: Answer) -> Answer:
    """The second answer, with the effort of both."""
    return replace(second, nodes=first.nodes + second.nodes, work=first.work + second.work)


def _rest(settings: SolveSettings, started: float) -> SolveSettings:
    """The settings with the time that is left."""
    if settings.time_limit is None:
        return settings
    return replace(settings, time_limit=max(settings.time_limit - (time.perf_counter() - started), 0))


def _lead(instance: Instance, x: np.ndarray, other: np.ndarray) -> float:
    """By how much `x` has the better objective."""
    return float(instance.cost @ (other - x)) * (1 if instance.sense == "min" else -1)

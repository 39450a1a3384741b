"""Runs trials in workers and logs them, or takes them from the log of an earlier attempt."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, replace

from milpkit.extension.feasibility import find_point
from milpkit.extension.toolkit import Toolkit
from milpkit.extension.tuning import Goal, Trial
from milpkit.model.formulations import Formulation
from milpkit.model.parameters import Values
from milpkit.runs.candidates import solve_facts
from milpkit.runs.difficulty import CUTOFF
from milpkit.runs.draws import Draw
from milpkit.runs.measuring import Gauge, build_in_time
from milpkit.runs.records import Log
from milpkit.workers import Failure, Workers


@dataclass(frozen=True)
class Experiment:
    """The task that a worker runs for one trial."""

    formulation: Formulation
    toolkit: Toolkit
    goal: Goal

    @property
    def gauge(self) -> Gauge:
        return Gauge(self.goal.measure, self.goal.time_limit, CUTOFF * (self.goal.target or math.inf))

    def __call__(self, draw: Draw) -> Trial:
        instance = build_in_time(self.formulation, draw)
        built = Trial(*draw, "oversized", nonzeros=instance.size.nonzeros)
        if instance.size.nonzeros > self.goal.size_limit:
            return replace(built, reason=f"has over {self.goal.size_limit} nonzeros")
        result = self.gauge.solve(self.toolkit.load_solver(), instance).verified(instance)
        if result.status in ("infeasible", "unbounded"):
            return replace(built, outcome="infeasible", seconds=result.cpu_seconds, reason=result.status)
        own = instance.verified(instance.point) is not None
        feasible, solved = own or result.solution is not None, result.status == "optimal"
        # A solver that is interrupted hands over no solution. Such a trial is no instance to order anyway.
        if not (feasible or self.goal.tolerance):
            found = find_point(instance, self.toolkit.load_solver(), self.goal.time_limit / 2)
            feasible = found.solution is not None
        return replace(
            built,
            outcome="solved" if solved else "limit",
            effort=self.gauge.effort(result),
            feasible=feasible,
            seconds=result.cpu_seconds,
            facts=solve_facts(own, result) if solved and feasible else None,
        )

    def failed(self, draw: Draw, failure: Failure) -> Trial:
        if failure.kind == "cpu" and self.goal.measure == "seconds":
            # Building has a limit of its own, so the solver had all of its time, and overran.
            limit = self.goal.time_limit
            return Trial(*draw, "limit", limit, seconds=limit, reason=failure.reason)
        return Trial(*draw, "oversized" if failure.kind == "memory" else "failed", reason=failure.reason)


class Trials:
    def __init__(self, experiment: Experiment, workers: Workers, log: Log, budget: float | None) -> None:
        self.experiment, self.workers, self.log = experiment, workers, log
        self.deadline = time.monotonic() + (budget or math.inf)
        self.logged = {}
        for entry in log:
            del entry["stage"]
            entry["parameters"] = experiment.formulation.resolve(entry["parameters"])
            self.logged[entry["seed"]] = Trial(**entry)
        if all(trial.outcome == "failed" for trial in self.logged.values()):
            # The cause, such as a missing licence, may have been put right since.
            self.logged.clear()
            log.keep(0)

    def run(self, proposals: Sequence[Values], first_seed: int, stage: str) -> Iterator[Trial]:
        """A trial of each proposal, in order; of fewer if the budget runs out."""
        resolve = self.experiment.formulation.resolve
        draws = [Draw(resolve(values), seed) for seed, values in enumerate(proposals, first_seed)]
        new = [draw for draw in draws if not self._known(draw)]
        limits = self.experiment.gauge.hard_limits
        with closing(self.workers.map(self.experiment, new, deadline=self.deadline, **limits)) as results:
            for draw in draws:
                if not self._known(draw):
                    result = next(results, None)
                    if result is None:
                        return
                    trial = self.experiment.failed(draw, result) if isinstance(result, Failure) else result
                    self.log.append({"stage": stage, **asdict(trial)})
                    self.logged[draw.seed] = trial
                yield self.logged[draw.seed]

    @property
    def out_of_time(self) -> bool:
        return time.monotonic() >= self.deadline

    def _known(self, draw: Draw) -> bool:
        return draw.seed in self.logged and self.logged[draw.seed].parameters == draw.parameters

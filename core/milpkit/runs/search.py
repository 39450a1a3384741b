"""The loop between a tuner and its trials, and the account of how near it came."""

from __future__ import annotations

import logging
import math
import statistics
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from milpkit.errors import MilpkitError
from milpkit.extension.planning import Plan
from milpkit.extension.tuning import Goal, Trial, Tuner
from milpkit.model.parameters import Parameter
from milpkit.runs.difficulty import Difficulty
from milpkit.runs.folder import RunFolder
from milpkit.runs.recipe import first_seed
from milpkit.runs.request import Request
from milpkit.runs.trials import Experiment, Trials
from milpkit.workers import Workers

log = logging.getLogger("milpkit")
UNITS = {"seconds": "s", "nodes": "nodes", "work": "units of work"}
FAILURES_AT_START = 8


@dataclass(frozen=True)
class Tuned:
    goal: Goal
    kept: Sequence[Trial]
    searched: Sequence[Trial]
    confirmed: Sequence[Trial]
    stopped: str | None
    """Why the search ended early."""

    @property
    def median(self) -> float | None:
        """Of the kept parameters' effort: on fresh seeds, or else on those of the search."""
        same = [trial for trial in self.searched if trial.parameters == self.kept[0].parameters]
        for trials in (self.confirmed, same if len(self.kept) == 1 else self.kept):
            if efforts := [trial.effort for trial in trials if trial.effort is not None]:
                return statistics.median(efforts)
        return None

    def reached(self, tolerance: float) -> bool | None:
        if self.goal.target is None:
            return None
        return self.goal.target / (1 + tolerance) <= (self.median or 0) <= self.goal.target * (1 + tolerance)

    def within_reach(self, tolerance: float) -> bool:
        """Whether the trials came near the target or fell on both sides, so that some seeds may hit it."""
        target = self.goal.target or math.inf
        efforts = [trial.effort for trial in self.searched if trial.effort is not None] or [0.0]
        return min(efforts) <= target * (1 + tolerance) and max(efforts) >= target / (1 + tolerance)

    def shortfall(self) -> str:
        unit = UNITS[self.goal.measure]
        remedy = self.stopped or "Allow more --trials, hold fewer parameters fixed, or choose another target."
        return (
            f"The target of {self.goal.target:.3g} {unit} was not reached in {len(self.searched)} trials. "
            f"The nearest median is {self.median or 0:.3g} {unit}, with {dict(self.kept[0].parameters)}. "
            f"{_commonest_fault(self.searched)}{remedy}"
        )

    def summary(self, tolerance: float) -> dict[str, Any]:
        return {
            "measure": self.goal.measure,
            "target": self.goal.target,
            "time_limit": self.goal.time_limit,
            "trials": len(self.searched),
            "kept": [trial.effort for trial in self.kept],
            "confirmed": [trial.effort for trial in self.confirmed],
            "median": self.median,
            "reached": self.reached(tolerance),
            "stopped": self.stopped,
        }


def search(
    folder: RunFolder,
    request: Request,
    plan: Plan,
    difficulty: Difficulty,
    workers: Workers,
    *,
    seed: int,
    count: int | None = None,
    confirm: int = 0,
) -> Tuned:
    """Tune the plan's first setting. If one setting is kept, `confirm` fresh seeds then measure it."""
    toolkit, start = request.toolkit, plan.formulation.resolve(plan.settings[0])
    free = _free_parameters(plan, request.parameters or {}, difficulty.keep_size)
    folder.update(solver_version=toolkit.load_solver().version)
    target = (folder.record() or {}).get("target") or difficulty.target(request.targets, toolkit, workers)
    folder.update(target=target)
    goal = difficulty.goal(target, count)
    tuner: Tuner = toolkit.make("tuner", toolkit.tuner, parameters=free, start=start, goal=goal, seed=seed)
    trials = Trials(Experiment(plan.formulation, toolkit, goal), workers, folder.trials, difficulty.budget)
    searched: list[Trial] = []
    try:
        _ask_and_tell(tuner, trials, searched, first_seed(seed, "search"))
        stopped = "The --budget ran out; run the same command again to go on." if trials.out_of_time else None
    except MilpkitError as error:
        stopped = str(error)
    kept = tuner.best()
    if not kept:
        raise MilpkitError(
            f"Tuning found nothing to keep. {_commonest_fault(searched)}{stopped or ''}".strip()
        )
    fresh = [kept[0].parameters] * (confirm if len(kept) == 1 else 0)
    confirmed = []
    for trial in trials.run(fresh, first_seed(seed, "confirm"), "confirm"):
        confirmed.append(trial)
        log.info("Fresh seed %d of %d: %s", len(confirmed), confirm, _told(trial, goal))
    return Tuned(goal, kept, searched, confirmed, stopped)


def _ask_and_tell(tuner: Tuner, trials: Trials, searched: list[Trial], seed: int) -> None:
    goal = trials.experiment.goal
    while len(searched) < (goal.trials or math.inf) and (proposals := tuner.ask()):
        proposals = proposals[: goal.trials and goal.trials - len(searched)]
        expected = len(searched) + len(proposals)
        for trial in trials.run(proposals, seed + len(searched), "search"):
            searched.append(trial)
            tuner.tell(trial)
            log.info("Trial %d: %s", len(searched), _told(trial, goal))
            if len(searched) == FAILURES_AT_START and all(each.outcome == "failed" for each in searched):
                raise MilpkitError("Put that right, and run the same command again.")
        if len(searched) < expected:
            return


def _free_parameters(plan: Plan, given: Collection[str], keep_size: bool) -> list[Parameter]:
    """The structure is what makes instances like the user's, and what the user has set stays set."""
    roles = ("data",) if keep_size else ("size", "data")
    parameters = plan.formulation.parameters
    free = [p for p in parameters if p.role in roles and p.name not in given and p.low < p.high]
    if not free:
        raise MilpkitError(
            f"{plan.formulation.name} has no parameter left to tune. Leave out --keep-size or some --set."
        )
    return free


def _told(trial: Trial, goal: Goal) -> str:
    if trial.effort is None:
        return f"{trial.outcome} ({trial.reason})"
    size = "" if trial.nonzeros is None else f", {trial.nonzeros:,} nonzeros"
    return f"{'over ' if trial.outcome == 'limit' else ''}{trial.effort:.3g} {UNITS[goal.measure]}{size}"


def _commonest_fault(trials: Sequence[Trial]) -> str:
    for reason, count in Counter(trial.reason for trial in trials if trial.effort is None).most_common(1):
        return f"{count} of {len(trials)} trials gave no measurement: {reason.rstrip('.')}. "
    return ""

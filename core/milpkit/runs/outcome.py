"""The account of how near a tuning came to its goal."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from milpkit.extension.tuning import Goal, Trial

UNITS = {"seconds": "s", "nodes": "nodes", "work": "units of work"}


@dataclass(frozen=True)
class Tuned:
    goal: Goal
    tolerance: float
    kept: Sequence[Trial]
    searched: Sequence[Trial]
    confirmed: Sequence[Trial]
    stopped: str | None
    """Why the search ended early."""
    paused: bool
    """Whether it ended because it had as many hits as there are instances to write."""

    @property
    def hits(self) -> list[Trial]:
        return [trial for trial in self.searched if is_hit(trial, self.goal)]

    @property
    def median(self) -> float | None:
        """Of the kept parameters' effort: on fresh seeds, or else on those of the search."""
        same = [trial for trial in self.searched if trial.parameters == self.kept[0].parameters]
        for trials in (self.confirmed, same if len(self.kept) == 1 else self.kept):
            if efforts := [trial.effort for trial in trials if trial.effort is not None]:
                return statistics.median(efforts)
        return None

    @property
    def reached(self) -> bool | None:
        """Whether the median is near the target.

        Ordered instances are each measured, so for them it is enough that some seeds may hit it: that a trial
        came near, or that trials fell on both sides.
        """
        if self.goal.target is None:
            return None
        efforts = [self.median or 0.0]
        if self.goal.tolerance:
            efforts = [trial.effort for trial in self.searched if trial.effort is not None] or efforts
        low, high = self.goal.target / (1 + self.tolerance), self.goal.target * (1 + self.tolerance)
        return min(efforts) <= high and max(efforts) >= low

    def shortfall(self) -> str:
        unit = UNITS[self.goal.measure]
        remedy = self.stopped or "Allow more --trials, hold fewer parameters fixed, or choose another target."
        return (
            f"The target of {self.goal.target:.3g} {unit} was not reached in {len(self.searched)} trials. "
            f"The nearest median is {self.median or 0:.3g} {unit}, with {dict(self.kept[0].parameters)}. "
            f"{commonest_fault(self.searched)}{remedy}"
        )

    def summary(self) -> dict[str, Any]:
        return {
            "measure": self.goal.measure,
            "target": self.goal.target,
            "time_limit": self.goal.time_limit,
            "trials": len(self.searched),
            "kept": [trial.effort for trial in self.kept],
            "confirmed": [trial.effort for trial in self.confirmed],
            "median": self.median,
            "reached": self.reached,
            "stopped": self.stopped,
            "paused": self.paused,
        }


def is_hit(trial: Trial, goal: Goal) -> bool:
    """Whether the trial will do as one of the instances that were ordered."""
    if not (trial.facts and goal.target and goal.tolerance):
        return False
    return goal.target / (1 + goal.tolerance) <= (trial.effort or 0) <= goal.target * (1 + goal.tolerance)


def commonest_fault(trials: Sequence[Trial]) -> str:
    for reason, count in Counter(trial.reason for trial in trials if trial.effort is None).most_common(1):
        return f"{count} of {len(trials)} trials gave no measurement: {reason.rstrip('.')}. "
    return ""

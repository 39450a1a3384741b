"""Diverse tuning: scale every parameter at random, and keep what is feasible and not trivial."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from milpkit import Goal, MilpkitError, Parameter, Trial, Values

DEFAULT_COUNT = 32
SMALLEST_BATCH = 4
REMEDIES = {
    "trivial": "Start larger with --scale, or lower -O diverse.trivial.",
    "oversized": "Start smaller with --scale, or raise --size-limit or --memory-limit.",
}


class Diverse:
    def __init__(
        self,
        parameters: Sequence[Parameter],
        start: Values,
        goal: Goal,
        seed: int,
        spread: float = 10.0,
        trivial: float = 0.5,
        patience: int = 100,
    ) -> None:
        if goal.target is not None:
            raise MilpkitError("The tuner diverse aims at no one difficulty. For a target, use --tuner bo.")
        if not (1 < spread < math.inf and trivial <= goal.time_limit):
            raise MilpkitError("diverse.spread must be above 1, and diverse.trivial at most --time-limit.")
        self.parameters, self.start, self.count = parameters, start, goal.count or DEFAULT_COUNT
        self.spread, self.trivial, self.patience = spread, trivial, patience
        self.rng = np.random.default_rng(seed)
        self.accepted: list[Trial] = []
        self.rejections: Counter[str] = Counter()

    def ask(self) -> list[Values]:
        missing = self.count - len(self.accepted)
        if missing <= 0:
            return []
        if self.rejections.total() >= max(self.patience, 1):
            [(why, count)] = self.rejections.most_common(1)
            raise MilpkitError(
                f"Gave up with {len(self.accepted)} of {self.count} instances: of the last "
                f"{self.rejections.total()} draws, all rejected, {count} were {why}. "
                f"{REMEDIES.get(why, 'Lower -O diverse.spread, or fix some parameters with --set.')}"
            )
        batch = min(max(missing, SMALLEST_BATCH), max(self.patience, 1))
        return [{**self.start, **{p.name: self._scaled(p) for p in self.parameters}} for _ in range(batch)]

    def tell(self, trial: Trial) -> None:
        if trial.effort is None:
            self.rejections[trial.outcome] += 1
        elif not trial.feasible:
            self.rejections["not shown feasible"] += 1
        elif trial.effort < self.trivial:
            self.rejections["trivial"] += 1
        else:
            self.accepted.append(trial)
            self.rejections.clear()

    def best(self) -> list[Trial]:
        return self.accepted[: self.count]

    def _scaled(self, parameter: Parameter) -> object:
        """An interval's ends share a factor, and stay apart if they began so."""
        start = np.asarray(self.start[parameter.name], float)
        value = parameter.nearest(start * self.spread ** self.rng.uniform(-1, 1))
        if isinstance(value, tuple) and value[0] == value[1] and start[0] < start[1]:
            step = 1 if parameter.is_integer else 0.01 * (abs(value[0]) or 1)
            at_top = value[1] + step > parameter.high
            return parameter.nearest((value[0], value[0] + (-step if at_top else step)))
        return value

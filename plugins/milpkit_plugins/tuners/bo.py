"""Targeted tuning, aimed at the median over seeds and not at one lucky trial.

The search climbs a ladder of sizes, since that changes the kind of instance least. If no rung will do, a
Gaussian process explores all the parameters until a trial crosses the target, and the line to that trial
becomes the next ladder.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from milpkit import Goal, MilpkitError, Parameter, Trial, Values
from milpkit_plugins.tuners.exploring import explore
from milpkit_plugins.tuners.space import Ladder, Space, key
from milpkit_plugins.tuners.trend import Trend

DEFAULT_TRIALS = 50
BEYOND_LIMIT = 2.0
"""Maximising aims at this multiple of the time limit, so that most seeds reach the limit."""
STRIDE = 0.4
"""The first step past the heights tried so far: a factor of 1.5 in the largest count."""
HIT = 0.08
NEAR = 0.3
"""A rung whose median is surely further than this from the target will not do."""


class Bayesian:
    def __init__(
        self,
        parameters: Sequence[Parameter],
        start: Values,
        goal: Goal,
        seed: int,
        batch: int = 4,
        precision: float = 0.13,
        repeats: int = 3,
    ) -> None:
        if batch < 1 or repeats < 1:
            raise MilpkitError("bo.batch and bo.repeats are 1 or more.")
        if goal.count not in (None, 1):
            raise MilpkitError("The tuner bo keeps one setting. For many instances, use `milpkit generate`.")
        self.goal, self.batch, self.precision, self.repeats = goal, batch, precision, repeats
        self.aim = goal.target or BEYOND_LIMIT * goal.time_limit
        self.space, self.rng = Space(parameters, start), np.random.default_rng(seed)
        self.ladder = Ladder(self.space, start, self.space.growth())
        self.rung = self.ladder.origin
        self.stuck_below: bool | None = None
        """None while the ladder is of use."""
        self.trials: list[Trial] = []

    def tell(self, trial: Trial) -> None:
        self.trials.append(trial)
        if self.stuck_below is not None and self._crosses(trial):
            origin = self.ladder.rungs[self.rung]
            direction = self.space.encode(trial.parameters) - self.space.encode(origin)
            harder = direction if self.stuck_below else -direction
            self.ladder, self.stuck_below = Ladder(self.space, origin, harder), None
            self.rung = self.ladder.index.get(key(trial.parameters), self.ladder.origin)

    def ask(self) -> list[Values]:
        room = (self.goal.trials or DEFAULT_TRIALS) - len(self.trials)
        if room <= 0 or self._at_time_limit():
            return []
        if self.stuck_below is None:
            seeds = self._climb()
            if self.stuck_below is None:
                return [self.ladder.rungs[self.rung]] * min(seeds, room)
        losses = [abs(self._gap(trial)) if self._informs(trial) else math.inf for trial in self.trials]
        tried = [trial.parameters for trial in self.trials]
        return explore(self.space, tried, losses, self.rng, min(max(self.batch // 2, 1), room))

    def best(self) -> list[Trial]:
        measured = [trial for trial in self.trials if trial.effort is not None]
        if not measured:
            return []
        if self.goal.target is None:
            return [max(reversed(measured), key=lambda trial: (trial.feasible, trial.effort))]
        groups = defaultdict(list)
        for trial in measured:
            groups[key(trial.parameters)].append(trial)
        trend = self._trend() if self.stuck_below is None else None

        def doubt(name: str) -> float:
            if trend and name in self.ladder.index:
                return math.hypot(*trend.gap(self.ladder.heights[self.ladder.index[name]]))
            gaps = [self._gap(trial) + (trial.outcome == "limit") for trial in groups[name]]
            return math.hypot(np.median(gaps), 0.7 / math.sqrt(len(gaps)))

        return [min(groups[min(groups, key=doubt)], key=lambda trial: abs(self._gap(trial)))]

    def _climb(self) -> int:
        """Move to the most promising rung and return how many seeds to try there, or become stuck."""
        heights, trend, ceiling = self.ladder.heights, self._trend(), self._ceiling()
        if trend is None:
            if heights[self.rung] >= ceiling:
                if self.rung == 0:
                    self.stuck_below = False
                self.rung = max(int(np.searchsorted(heights, ceiling - 2 * STRIDE, "right")) - 1, 0)
            return 1
        tried = [heights[rung] for rung, trial in self._on_ladder() if self._informs(trial)]
        stride = STRIDE + (max(tried) - min(tried)) / 4
        headroom = ceiling - max(tried)
        top = max(tried) + (min(stride, headroom / 2) if headroom > STRIDE / 2 else 0)
        wanted = float(np.clip(trend.crossing(), min(tried) - stride, top))
        gap, error = trend.gap(heights[self.rung])
        if abs(gap) > error / 3 or heights[self.rung] >= ceiling:
            rung = int(np.argmin(abs(heights - wanted)))
            further = self.rung + int(np.sign(wanted - heights[self.rung]))
            if rung == self.rung and abs(gap) > NEAR + error and self._is_new(further, ceiling):
                rung = further  # On a coarse ladder, the next rung may be more than a stride away.
            self.rung = rung
            gap, error = trend.gap(heights[rung])
        seeds_here = sum(rung == self.rung for rung, _ in self._on_ladder())
        if seeds_here >= 2 and abs(gap) > NEAR + 1.5 * error:
            self.stuck_below = gap < 0
        gaps = np.abs([self._gap(trial) for trial in self.trials if trial.outcome == "solved"])
        if self.goal.target is None:
            return 1
        if seeds_here and error <= self.precision and self.stuck_below is None and (gaps <= HIT).any():
            return 0
        return int(np.clip((gaps < 0.7).sum() // 2, 1, self.batch))

    def _trend(self) -> Trend | None:
        known = [(rung, trial) for rung, trial in self._on_ladder() if self._informs(trial)]
        if not known:
            return None
        return Trend(
            self.ladder.heights[self.rung],
            self.ladder.heights[[rung for rung, _ in known]],
            np.array([self._gap(trial) for _, trial in known]),
            np.array([trial.outcome == "limit" for _, trial in known]),
        )

    def _ceiling(self) -> float:
        """The lowest height, above all that gave a measurement, that was too large or failed twice."""
        on_ladder = self._on_ladder()
        highest = max((rung for rung, trial in on_ladder if self._informs(trial)), default=-1)
        failed = [(rung, trial) for rung, trial in on_ladder if rung > highest]
        rungs = [rung for rung, _ in failed]
        walls = [rung for rung, trial in failed if trial.outcome == "oversized" or rungs.count(rung) > 1]
        return self.ladder.heights[min(walls)] if walls else math.inf

    def _is_new(self, rung: int, ceiling: float) -> bool:
        exists = 0 <= rung < len(self.ladder.rungs) and self.ladder.heights[rung] < ceiling
        return exists and all(rung != tried for tried, _ in self._on_ladder())

    def _on_ladder(self) -> list[tuple[int, Trial]]:
        index = self.ladder.index
        return [(index[name], trial) for trial in self.trials if (name := key(trial.parameters)) in index]

    def _informs(self, trial: Trial) -> bool:
        """A solve that runs out of time before it reaches a target in nodes or work is merely too slow."""
        too_slow = trial.outcome == "limit" and self.goal.measure != "seconds" and self._gap(trial) < 0
        return trial.effort is not None and not too_slow

    def _gap(self, trial: Trial) -> float:
        least = 1e-3 if self.goal.measure == "seconds" else 0.5
        return math.log(max(trial.effort or 0, least) / self.aim)

    def _crosses(self, trial: Trial) -> bool:
        if not self._informs(trial):
            return False
        return (trial.outcome == "limit" or self._gap(trial) > 0) == self.stuck_below

    def _at_time_limit(self) -> bool:
        last = [trial.outcome for trial in self.trials[-self.repeats :]]
        return self.goal.target is None and last == ["limit"] * self.repeats

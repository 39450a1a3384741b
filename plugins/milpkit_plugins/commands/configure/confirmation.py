"""Times the search's winner beside the defaults on the user's own files."""

from __future__ import annotations

import itertools
import logging
import math
import statistics
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from milpkit import MilpkitError, Target
from milpkit_plugins.commands.configure.bench import Bench, OutOfBudget
from milpkit_plugins.commands.configure.cases import DEFAULTS, Case, Setting, Timing
from milpkit_plugins.commands.configure.criteria import Criterion
from milpkit_plugins.commands.configure.evidence import Evidence, evidence_of

log = logging.getLogger("milpkit")
SOLVE_SHARE, BASELINE_SHARE = 1 / 12, 0.2
"""Of the budget: the most for one of the user's files, and the point past which no further one is timed."""
REPEATS_SHARE = 0.45
CARRIED_OVER, PAIR_SCATTER, PLANNED_T, FEWEST_PAIRS = 0.5, 0.6, 2.5, 8
"""To plan the pairs of solves: half of the search's gain is taken to hold, and must reach this t value."""
LOOKS = (5, 10, 20, 40)
"""The numbers of seeds after which the evidence is weighed. `EARLY_CHANCE` allows for the first three."""
CAP, SHIFT = 3.0, 0.1
"""The winner is cut off at this multiple of the defaults' time, and so many seconds more."""


class Confirmation:
    def __init__(self, bench: Bench, targets: Sequence[Target], criterion: Criterion) -> None:
        """Times the defaults once on each file, to know how hard they are and what confirming will cost."""
        self.bench, self.criterion = bench, criterion
        self.cap = criterion.time_limit or SOLVE_SHARE * bench.budget
        distinct = {f"yours {target.instance.digest()[:16]}": target for target in targets}
        self.names = {name: target.name for name, target in distinct.items()}
        self.cases = [
            Case(name, target.instance, 0, criterion.time_limit) for name, target in distinct.items()
        ]
        self.baseline: list[tuple[Case, Timing]] = []
        until = bench.spent + BASELINE_SHARE * bench.budget
        while waiting := self.cases[len(self.baseline) :]:
            longest = max((timing.seconds for _, timing in self.baseline), default=self.cap)
            room = (until - bench.spent) / max(longest, 1e-3)
            if room <= 0:
                log.info("The budget allows confirming on the first %d of your files.", len(self.baseline))
                break
            self._time(waiting[: max(int(room), 1)])

    def _time(self, cases: Sequence[Case]) -> None:
        try:
            timings = self.bench.solve([case.attempt(DEFAULTS, self.cap) for case in cases])
        except OutOfBudget:
            raise MilpkitError("The budget is too small to time your files. Raise --budget.") from None
        for case, timing in zip(cases, timings, strict=True):
            if timing.status == "failed":
                raise MilpkitError(f"Solving {self.names[case.name]} failed: {timing.reason}")
            self.baseline.append((case, timing))

    @property
    def telling(self) -> list[tuple[Case, Timing]]:
        """The part of the baseline that can tell settings apart."""
        return [(case, timing) for case, timing in self.baseline if self.criterion.is_telling(timing)]

    @property
    def usual(self) -> float:
        return self.criterion.time_limit or statistics.median(timing.seconds for _, timing in self.baseline)

    def reserve(self, speedup: float = 1.0) -> float:
        """Enough for a winner to meet each file once, and for as many seeds as may confirm this speed-up."""
        seconds = [timing.seconds + SHIFT for _, timing in self.baseline]
        repeats = min(2 * LOOKS[1] * sum(seconds), REPEATS_SHARE * self.bench.budget)
        if speedup > 1:
            gain = CARRIED_OVER * math.log(speedup)
            pairs = max((PLANNED_T * PAIR_SCATTER / gain) ** 2, FEWEST_PAIRS)
            repeats = min(pairs * statistics.fmean(seconds) * (1 + 1 / speedup), repeats)
        return max(0.7 * sum(seconds) + max(seconds), repeats)

    def judge(self, setting: Setting) -> Evidence:
        """Adds seeds until the evidence is settled, the setting is at fault, or the budget is spent."""
        gains: dict[str, list[float]] = defaultdict(list)
        # With a seed held, another solve would be the same solve, and no further witness.
        looks = (1,) if "seed" in self.bench.held else LOOKS
        with suppress(OutOfBudget):
            for start, stop in itertools.pairwise((0, *looks)):
                if fault := self._compare(setting, range(start, stop), gains):
                    return evidence_of(gains, self.criterion, fault)
                if evidence_of(gains, self.criterion).settled:
                    break
        return evidence_of(gains, self.criterion)

    def _compare(self, setting: Setting, seeds: range, gains: dict[str, list[float]]) -> str | None:
        """Adds to `gains` for each file and seed. Returns the setting's fault, if it shows one."""
        turns = [(replace(case, seed=seed), first) for seed in seeds for case, first in self.baseline]
        dearest = 2 * (CAP * max(first.seconds for _, first in self.baseline) + SHIFT)
        while turns:
            # Pairs that are begun together are lost together if the budget ends among them.
            affordable = max(int((self.bench.limit - self.bench.spent) / dearest), 1)
            together = min(self.bench.workers.slots, affordable)
            batch, turns = turns[:together], turns[together:]
            for case, default, tuned in self._pairs(batch, setting):
                name = self.names[case.name]
                if self.bench.disagree(default, tuned):
                    return f"changed the optimum of {name}"
                if tuned.went_wrong and not default.went_wrong:
                    return f"failed on {name} ({tuned.reason.rstrip('.') or tuned.status})"
                if (gain := self.criterion.confirmed_gain(default, tuned)) is not None:
                    gains[name].append(gain)
        return None

    def _pairs(
        self, turns: Sequence[tuple[Case, Timing]], setting: Setting
    ) -> list[tuple[Case, Timing, Timing]]:
        """The caps shrink to what is left of the budget, while that is still enough for a fair trial."""
        again = [case.attempt(DEFAULTS, self._cap(first, 2)) for case, first in turns if case.seed]
        defaults = [first for case, first in turns if not case.seed] + self.bench.solve(again)
        cases = [case for case, _ in turns]
        attempts = [case.attempt(setting, self._cap(t, 1)) for case, t in zip(cases, defaults, strict=True)]
        return list(zip(cases, defaults, self.bench.solve(attempts), strict=True))

    def _cap(self, known: Timing, solves: int) -> float:
        if not known.finished:
            return known.seconds
        left = (self.bench.limit - self.bench.spent) / solves
        return max(min(CAP * known.seconds + SHIFT, left), 1.2 * known.seconds)

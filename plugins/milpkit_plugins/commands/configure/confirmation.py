"""Times the search's winner beside the defaults on the user's own files."""

from __future__ import annotations

import logging
import math
import statistics
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from milpkit import MilpkitError, Target
from milpkit_plugins.commands.configure.bench import (
    DEFAULTS,
    Attempt,
    Bench,
    Case,
    OutOfBudget,
    Setting,
    Timing,
)

log = logging.getLogger("milpkit")
SOLVE_SHARE, BASELINE_SHARE = 1 / 12, 0.2
"""Of the budget: the most for one of the user's files, and the point past which no further one is timed."""
REPEATS_SHARE = 0.15
SEEDS = 5
CAP, PENALTY = 3.0, 1.5
"""The winner is cut off at this multiple of the defaults' time, and then counts as this much longer."""
SHIFT = 0.1
CONFIDENCE = 0.95


@dataclass(frozen=True)
class Evidence:
    """`speedup` is None if no file was solved both ways, and `interval` if only one solve was."""

    speedup: float | None
    interval: tuple[float, float] | None
    files: dict[str, float]
    """Each file's speed-up."""
    fault: str | None = None
    confidence: float = 0.0
    """That the speed-up is above 1."""


class Confirmation:
    def __init__(self, bench: Bench, targets: Sequence[Target]) -> None:
        """Times the defaults once on each file, to know how hard they are and what confirming will cost."""
        self.bench = bench
        self.cap = SOLVE_SHARE * bench.budget
        distinct = {f"yours {target.instance.digest()[:16]}": target for target in targets}
        self.names = {name: target.name for name, target in distinct.items()}
        self.cases = [Case(name, target.instance, 0) for name, target in distinct.items()]
        self.baseline: list[tuple[Case, Timing]] = []
        until = bench.spent + BASELINE_SHARE * bench.budget
        while waiting := self.cases[len(self.baseline) :]:
            longest = max((timing.seconds for _, timing in self.baseline), default=self.cap)
            room = (until - bench.spent) / max(longest, 1e-3)
            if room <= 0:
                log.info("The budget allows confirming on the first %d of your files.", len(self.baseline))
                break
            self._time(waiting[: max(int(room), 1)])
        if not any(timing.finished for _, timing in self.baseline):
            log.warning(
                "None of your files was solved in the %.3g s that this budget allows, so it may confirm "
                "nothing. A budget of 50 times one solve or more is better.",
                self.cap,
            )

    def _time(self, cases: Sequence[Case]) -> None:
        try:
            timings = self.bench.solve([Attempt(case, DEFAULTS, self.cap) for case in cases])
        except OutOfBudget:
            raise MilpkitError("The budget is too small to time your files. Raise --budget.") from None
        for case, timing in zip(cases, timings, strict=True):
            if timing.status == "failed":
                raise MilpkitError(f"Solving {self.names[case.name]} failed: {timing.reason}")
            self.baseline.append((case, timing))

    @property
    def usual(self) -> float:
        return statistics.median(timing.seconds for _, timing in self.baseline)

    @property
    def reserve(self) -> float:
        """Enough for a winner that is faster to meet each file once, and for more seeds if they are cheap."""
        seconds = [timing.seconds + SHIFT for _, timing in self.baseline]
        repeats = min(2 * SEEDS * sum(seconds), REPEATS_SHARE * self.bench.budget)
        return max(0.7 * sum(seconds) + max(seconds), repeats)

    def judge(self, setting: Setting) -> Evidence:
        gains: dict[str, list[float]] = defaultdict(list)
        fault, slots = None, self.bench.workers.slots
        turns = [(replace(case, seed=seed), first) for seed in range(SEEDS) for case, first in self.baseline]
        with suppress(OutOfBudget):
            for start in range(0, len(turns), slots):
                for case, default, tuned in self._pairs(turns[start : start + slots], setting):
                    name = self.names[case.name]
                    if self.bench.disagree(default, tuned):
                        fault = f"changed the optimum of {name}"
                    elif default.finished and not (tuned.finished or tuned.status == "capped"):
                        fault = f"failed on {name} ({tuned.reason.rstrip('.') or tuned.status})"
                    elif default.finished or tuned.finished:
                        seconds = tuned.seconds * (1 if tuned.finished else PENALTY)
                        gains[name].append(math.log((default.seconds + SHIFT) / (seconds + SHIFT)))
                if fault:
                    break
        return _evidence(gains, fault)

    def _pairs(
        self, turns: Sequence[tuple[Case, Timing]], setting: Setting
    ) -> list[tuple[Case, Timing, Timing]]:
        """The caps shrink to what is left of the budget, while that is still enough for a fair trial."""
        again = [Attempt(case, DEFAULTS, self._cap(first, 2)) for case, first in turns if case.seed]
        defaults = [first for case, first in turns if not case.seed] + self.bench.solve(again)
        cases = [case for case, _ in turns]
        attempts = [Attempt(case, setting, self._cap(t, 1)) for case, t in zip(cases, defaults, strict=True)]
        return list(zip(cases, defaults, self.bench.solve(attempts), strict=True))

    def _cap(self, known: Timing, solves: int) -> float:
        if not known.finished:
            return known.seconds
        left = (self.bench.limit - self.bench.spent) / solves
        return max(min(CAP * known.seconds + SHIFT, left), 1.2 * known.seconds)


def _evidence(gains: dict[str, list[float]], fault: str | None) -> Evidence:
    """The interval is over files, since their seeds are not independent; for a single file, over seeds."""
    from scipy.special import stdtr, stdtrit

    means = {name: statistics.mean(values) for name, values in gains.items()}
    sample = np.array(list(means.values()) if len(gains) != 1 else next(iter(gains.values())))
    interval, confidence = None, 0.0
    if len(sample) > 1:
        error = max(sample.std(ddof=1) / math.sqrt(len(sample)), 1e-12)
        half = stdtrit(len(sample) - 1, (1 + CONFIDENCE) / 2) * error
        confidence = stdtr(len(sample) - 1, sample.mean() / error)
        interval = (math.exp(sample.mean() - half), math.exp(sample.mean() + half))
    files = {name: math.exp(mean) for name, mean in means.items()}
    speedup = math.exp(sample.mean()) if gains else None
    return Evidence(speedup, interval, files, fault, confidence)

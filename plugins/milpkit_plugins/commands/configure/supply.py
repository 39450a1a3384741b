"""Where the search gets its cases, each already solved with one setting, the pacemaker."""

from __future__ import annotations

import itertools
import math
import statistics
from collections import Counter
from dataclasses import replace
from typing import Protocol

from milpkit import MilpkitError
from milpkit_plugins.commands.configure.cases import SEARCH_SEEDS, Case, Setting, Timing
from milpkit_plugins.commands.configure.confirmation import Confirmation
from milpkit_plugins.commands.configure.instances import LARGEST, SIZE_RATIO, SMALLEST, Instances

TO_SOLVE, TO_KEEP_PACE = 3.0, 1.5
"""The powers of the nonzeros as which the time is taken to grow: to solve, and to get equally far."""
TOO_EASY, TOO_HARD = 4.0, 2.2
"""Multiples of the aim."""
TRIES, PATIENCE = 30, 4
"""For one case: instances built, many of which may be infeasible, and solves that miss the aim."""
VOTERS = 5


class Supply(Protocol):
    grows: bool
    """Whether it gives harder cases when it is asked for dearer ones."""

    def draw(self, pacemaker: Setting, seconds: float, count: int) -> list[tuple[Case, Timing]]:
        """At least one new case, if possible of about this cost to the pacemaker.

        MilpkitError if there is none.
        """


class Solvable:
    """Generated instances, at whichever size makes the pacemaker solve them in the time asked for."""

    grows = True

    def __init__(self, instances: Instances, real: Confirmation) -> None:
        self.instances, self.bench = instances, real.bench
        self.times = [(0, real.usual)]
        """The size and the seconds of each solve."""
        self.used: list[tuple[Case, Timing]] = []
        """The instances that were hard enough, the one that has waited longest first."""

    def draw(self, pacemaker: Setting, seconds: float, count: int) -> list[tuple[Case, Timing]]:
        solved: list[tuple[Case, Timing]] = []
        for _ in range(TRIES):
            # Each of the latest solves votes for the size that would have met the aim.
            votes = [
                size + _steps(seconds / max(time, 1e-3), TO_SOLVE) for size, time in self.times[-VOTERS:]
            ]
            size, cases = self.instances.build(statistics.median(votes), count)
            timings = self.bench.solve([case.attempt(pacemaker, TOO_HARD * seconds) for case in cases])
            for case, timing in zip(cases, timings, strict=True):
                if timing.status == "optimal":
                    self.times.append((size, timing.seconds))
                    solved.append((case, timing))
                elif timing.status == "capped":
                    self.times.append((size, 3 * timing.seconds))
                    self.instances.fault = "even the small ones are too hard for this budget"
                else:
                    self.instances.fault = _fault(timing)
            if hard_enough := [pair for pair in solved if TOO_EASY * pair[1].seconds >= seconds]:
                self.used += hard_enough
                return hard_enough
            was_dear = any(timing.status == "capped" for timing in timings)
            if was_dear and (again := self._reseeded(pacemaker, seconds)):
                return again
            if len(solved) >= PATIENCE:
                break
        if not solved:
            raise MilpkitError(f"The generated instances are of no use: {self.instances.fault}.")
        return [max(solved, key=lambda pair: pair[1].seconds)]

    def _reseeded(self, pacemaker: Setting, seconds: float) -> list[tuple[Case, Timing]]:
        """An earlier instance with a new seed. Where most draws are trivial or too hard, few new ones fit."""
        fitting = (k for k, (_, timing) in enumerate(self.used) if TOO_EASY * timing.seconds >= seconds)
        if (place := next(fitting, None)) is None:
            return []
        case = replace(self.used.pop(place)[0], seed=SEARCH_SEEDS + next(self.instances.numbers))
        [timing] = self.bench.solve([case.attempt(pacemaker, TOO_HARD * seconds)])
        if timing.status != "optimal":
            return []
        self.used.append((case, timing))
        return [(case, timing)]


class Shortened:
    """Generated instances with a shorter time limit, and so much smaller that the solver gets as far.

    The race asks for longer limits as its field thins, so it searches on small instances and chooses among
    the survivors on larger ones (Styles, Hoos and Müller, 2012).
    """

    grows = True

    def __init__(self, instances: Instances, real: Confirmation) -> None:
        self.instances, self.real = instances, real
        self.surplus: Counter[int] = Counter()
        """By size: how many more instances were solved than were not."""

    @property
    def smallest(self) -> int:
        """Above every size that is too easy. One lucky solve does not show that."""
        return max((size + 1 for size, count in self.surplus.items() if count > 1), default=SMALLEST)

    def draw(self, pacemaker: Setting, seconds: float, count: int) -> list[tuple[Case, Timing]]:
        limit = float(f"{seconds:.2g}")
        for _ in range(TRIES):
            wanted = max(_steps(limit / self.real.usual, TO_KEEP_PACE), self.smallest)
            size, built = self.instances.build(wanted, count)
            cases = [replace(case, time_limit=limit) for case in built]
            telling = []
            timings = self.real.bench.solve([case.attempt(pacemaker, limit) for case in cases])
            for case, timing in zip(cases, timings, strict=True):
                if timing.status not in ("optimal", "time-limit"):
                    self.instances.fault = _fault(timing)
                elif self.real.criterion.is_telling(timing):
                    telling.append((case, timing))
                    self.surplus[size] -= 1
                else:
                    self.surplus[size] += 1
                    self.instances.fault = "even the large ones are solved within the time limit"
            if telling:
                return telling
            if self.smallest > LARGEST:
                break
        raise MilpkitError(f"The generated instances are of no use: {self.instances.fault}.")


class Reseeded:
    """The user's own files, again and again with other seeds."""

    grows = False

    def __init__(self, real: Confirmation) -> None:
        self.real = real
        files = [case for case, _ in real.telling] or real.cases
        self.cases = (replace(case, seed=seed) for seed in itertools.count(SEARCH_SEEDS) for case in files)

    def draw(self, pacemaker: Setting, seconds: float, count: int) -> list[tuple[Case, Timing]]:
        real = self.real
        for _ in range(PATIENCE):
            cases = list(itertools.islice(self.cases, count))
            timings = real.bench.solve([case.attempt(pacemaker, real.cap) for case in cases])
            if telling := [
                pair for pair in zip(cases, timings, strict=True) if real.criterion.is_telling(pair[1])
            ]:
                return telling
        how = (
            "easy for this time limit"
            if real.criterion.time_limit
            else "hard to search on within this budget"
        )
        raise MilpkitError(f"Your files are too {how}.")


def _steps(ratio: float, power: float) -> float:
    """How many sizes up the ladder multiply a time by `ratio`."""
    return math.log(ratio) / (power * math.log(SIZE_RATIO))


def _fault(timing: Timing) -> str:
    return timing.reason.rstrip(".") or f"they are {timing.status}"

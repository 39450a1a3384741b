"""Where the search gets its cases, each already solved with the defaults."""

from __future__ import annotations

import itertools
import logging
import math
import statistics
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol

from milpkit import Choice, Failure, MilpkitError, Plan, Toolkit, Values, plan, rescale
from milpkit_plugins.commands.configure.bench import DEFAULTS, Attempt, Bench, Case, Timing

log = logging.getLogger("milpkit")
PLANNING_SHARE, BUILD_SHARE = 0.2, 0.05
"""The most of the budget for the plan, and for one instance or change of size."""
SIZE_RATIO = 1.35
"""The ratio of nonzeros between one size and the next."""
SMALLEST, LARGEST = -10, 3
GROWTH = 3.0
"""Solve time is taken to grow as this power of the nonzeros."""
TOO_EASY, TOO_HARD = 4.0, 2.2
"""Multiples of the aim."""
TRIES, PATIENCE = 30, 4
"""For one case: instances built, many of which may be infeasible, and solves that miss the aim."""
VOTERS = 5
SEARCH_SEEDS = 1000
"""The first solver's seed for the search. Confirmation has those below it."""


class Supply(Protocol):
    def draw(self, seconds: float, count: int) -> list[tuple[Case, Timing]]:
        """At least one new case, if possible of about this difficulty. MilpkitError if there is none."""


def planned(bench: Bench, choice: Choice) -> Plan | Failure:
    """A mistake in what the user chose is an error. Any other failure leaves the search without cases."""
    task = partial(
        plan,
        choice.targets,
        bench.toolkit,
        formulation=choice.formulation,
        parameters=choice.parameters,
        probes=False,  # The search times its cases in any event, and needs the budget more.
    )
    made = bench.compute("plan", task, PLANNING_SHARE * bench.budget)
    if isinstance(made, Plan):
        log.info("%s", made.reason)
    elif made.kind == "error" and (choice.formulation or choice.parameters):
        raise MilpkitError(made.reason)
    return made


class Generated:
    """Instances like the targets, at whichever size makes them as hard as asked."""

    def __init__(self, bench: Bench, choice: Choice, full: Plan | Failure, usual: float, seed: int) -> None:
        """`full` is the plan at the targets' own size, and `usual` their median time."""
        self.bench, self.choice, self.usual, self.seed = bench, choice, usual, seed
        self.taken = {target.instance.digest() for target in choice.targets}
        self.plans = {0: full}
        self.times: list[tuple[int, float]] = []
        """The size, as a power of `SIZE_RATIO`, and the seconds of each solve."""
        self.numbers = itertools.count()
        self.fault = "they repeat your files"

    def draw(self, seconds: float, count: int) -> list[tuple[Case, Timing]]:
        solved: list[tuple[Case, Timing]] = []
        for _ in range(TRIES):
            size, plan = self._size_for(seconds)
            cases = [case for _ in range(count) if (case := self._build(size, plan))]
            timings = self.bench.solve([Attempt(case, DEFAULTS, TOO_HARD * seconds) for case in cases])
            for case, timing in zip(cases, timings, strict=True):
                if timing.status == "optimal":
                    self.times.append((size, timing.seconds))
                    solved.append((case, timing))
                elif timing.status == "capped":
                    self.times.append((size, 3 * timing.seconds))
                    self.fault = "even the small ones are too hard for this budget"
                else:
                    self.fault = timing.reason.rstrip(".") or f"they are {timing.status}"
            if hard_enough := [pair for pair in solved if TOO_EASY * pair[1].seconds >= seconds]:
                return hard_enough
            if len(solved) >= PATIENCE:
                break
        if not solved:
            raise MilpkitError(f"The generated instances are of no use: {self.fault}.")
        return [max(solved, key=lambda pair: pair[1].seconds)]

    def _size_for(self, seconds: float) -> tuple[int, Plan]:
        """Each of the latest solves votes for the size that would have met the aim."""
        full = self.plans[0]
        if isinstance(full, Failure):
            raise MilpkitError(f"No instances could be generated: {_cause(full)}.")
        votes = [
            size + math.log(seconds / max(time, 1e-3)) / (GROWTH * math.log(SIZE_RATIO))
            for size, time in [(0, self.usual), *self.times][-VOTERS:]
        ]
        wanted = min(max(round(statistics.median(votes)), SMALLEST), LARGEST)
        for size in range(wanted, 0, 1 if wanted < 0 else -1):
            if isinstance(plan := self._resized(full, size), Plan):
                return size, plan
        return 0, full

    def _resized(self, full: Plan, size: int) -> Plan | Failure:
        if size not in self.plans:
            task = partial(_resize, full, self.choice, self.bench.toolkit, SIZE_RATIO**size)
            settings = self.bench.compute(f"size {size}", task, 1 + BUILD_SHARE * self.bench.budget)
            self.plans[size] = settings if isinstance(settings, Failure) else replace(full, settings=settings)
        return self.plans[size]

    def _build(self, size: int, plan: Plan) -> Case | None:
        number = next(self.numbers)
        seed = self.seed * 10**9 + number
        task = partial(plan.formulation.build, plan.settings[number % len(plan.settings)], seed)
        instance = self.bench.compute(f"build {size} {seed}", task, 1 + BUILD_SHARE * self.bench.budget)
        if isinstance(instance, Failure):
            self.fault = _cause(instance)
            return None
        digest = instance.digest()
        if digest in self.taken:
            return None
        return Case(f"generated {digest[:16]}", instance, SEARCH_SEEDS + number)


class Reseeded:
    """The user's own files, again and again with other seeds."""

    def __init__(self, bench: Bench, real: Sequence[Case], cap: float) -> None:
        self.bench, self.cap = bench, cap
        self.cases = (
            Case(case.name, case.instance, seed) for seed in itertools.count(SEARCH_SEEDS) for case in real
        )

    def draw(self, seconds: float, count: int) -> list[tuple[Case, Timing]]:
        for _ in range(PATIENCE):
            cases = list(itertools.islice(self.cases, count))
            timings = self.bench.solve([Attempt(case, DEFAULTS, self.cap) for case in cases])
            if solved := [pair for pair in zip(cases, timings, strict=True) if pair[1].finished]:
                return solved
        raise MilpkitError("Your files are too hard to search on within this budget.")


def _resize(full: Plan, choice: Choice, toolkit: Toolkit, scale: float) -> tuple[Values, ...]:
    """A size that cannot be met exactly is no matter here, so it gets no warning."""
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        return rescale(full, choice, toolkit, scale).settings
    finally:
        log.setLevel(level)


def _cause(failure: Failure) -> str:
    return ("the work " if failure.kind != "error" else "") + failure.reason.rstrip(".")

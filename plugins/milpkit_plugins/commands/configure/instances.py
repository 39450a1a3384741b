"""Builds instances like the user's files, at a ladder of sizes, within the budget."""

from __future__ import annotations

import itertools
import logging
from dataclasses import replace
from functools import partial

from milpkit import Choice, Failure, MilpkitError, Plan, Toolkit, Values, plan, rescale
from milpkit_plugins.commands.configure.bench import Bench, OutOfBudget
from milpkit_plugins.commands.configure.cases import SEARCH_SEEDS, Case

log = logging.getLogger("milpkit")
PLANNING_SHARE, BUILD_SHARE = 0.2, 0.05
"""The most of the budget for the plan, and for one instance or change of size."""
SIZE_RATIO = 1.35
"""The ratio of nonzeros between one size and the next. Size 0 is that of the user's files."""
SMALLEST, LARGEST = -10, 3


class Instances:
    def __init__(self, bench: Bench, choice: Choice, seed: int) -> None:
        """A mistake in what the user chose is an error. Any other failure leaves nothing to build."""
        self.bench, self.choice, self.seed = bench, choice, seed
        self.taken = {target.instance.digest() for target in choice.targets}
        self.numbers = itertools.count()
        self.fault = "they repeat your files"
        """Why the last instance was of no use."""
        task = partial(
            plan,
            choice.targets,
            bench.toolkit,
            formulation=choice.formulation,
            parameters=choice.parameters,
            probes=False,  # The search times its cases in any event, and needs the budget more.
        )
        try:
            self.plan: Plan | Failure = bench.compute("plan", task, PLANNING_SHARE * bench.budget)
        except OutOfBudget:
            self.plan = Failure("does not fit in the budget", "cpu")
        self._plans = {0: self.plan}
        if isinstance(self.plan, Plan):
            log.info("%s", self.plan.reason)
        elif self.plan.kind == "error" and (choice.formulation or choice.parameters):
            raise MilpkitError(self.plan.reason)

    def build(self, wanted: float, count: int) -> tuple[int, list[Case]]:
        """The size nearest to `wanted` that can be had, and up to `count` new cases of it."""
        size, sized = self._nearest(min(max(round(wanted), SMALLEST), LARGEST))
        return size, [case for _ in range(count) if (case := self._case(size, sized))]

    def _nearest(self, wanted: int) -> tuple[int, Plan]:
        if isinstance(self.plan, Failure):
            raise MilpkitError(f"No instances could be generated: {_cause(self.plan)}.")
        for size in range(wanted, 0, 1 if wanted < 0 else -1):
            if isinstance(sized := self._resized(self.plan, size), Plan):
                return size, sized
        return 0, self.plan

    def _resized(self, full: Plan, size: int) -> Plan | Failure:
        if size not in self._plans:
            task = partial(_resize, full, self.choice, self.bench.toolkit, SIZE_RATIO**size)
            settings = self.bench.compute(f"size {size}", task, 1 + BUILD_SHARE * self.bench.budget)
            self._plans[size] = (
                settings if isinstance(settings, Failure) else replace(full, settings=settings)
            )
        return self._plans[size]

    def _case(self, size: int, sized: Plan) -> Case | None:
        number = next(self.numbers)
        seed = self.seed * 10**9 + number
        task = partial(sized.formulation.build, sized.settings[number % len(sized.settings)], seed)
        instance = self.bench.compute(f"build {size} {seed}", task, 1 + BUILD_SHARE * self.bench.budget)
        if isinstance(instance, Failure):
            self.fault = _cause(instance)
            return None
        digest = instance.digest()
        if digest in self.taken:
            return None
        return Case(f"generated {digest[:16]}", instance, SEARCH_SEEDS + number)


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

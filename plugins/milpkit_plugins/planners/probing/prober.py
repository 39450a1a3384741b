"""Spends a budget of work on probes: first of the targets, then of samples, all to the same depth."""

from __future__ import annotations

import itertools
import logging
from collections.abc import Sequence
from functools import cached_property, partial

import numpy as np

from milpkit import Failure, Formulation, Instance, PlanRequest, Values, Workers, hard_limits

from .behaviour import Behaviour
from .probe import Probe, probe

log = logging.getLogger("milpkit")
SHARES = 15
"""A probe should take one such share of the budget."""
FEWEST_STEPS, MOST_STEPS, DEEPENING = 25, 1600, 2
FEWEST, MOST = 3, 8
"""Instances in a group: more while they are cheap."""
FIRST_SEED, MOST_TRIES = 1000, 12


class Prober:
    def __init__(self, request: PlanRequest, seconds: float, workers: Workers) -> None:
        self.request, self.workers, self.seconds = request, workers, seconds
        self.left, self._share, self._steps = seconds, seconds / SHARES, FEWEST_STEPS

    @cached_property
    def wanted(self) -> Behaviour | None:
        """The targets' behaviour, if probes can show it."""
        if not self.seconds:
            return None
        by_size = sorted(self.request.targets, key=lambda target: target.size.nonzeros)
        # The middle one first, and then ever further from it.
        order = np.argsort(abs(np.arange(len(by_size)) - (len(by_size) - 1) / 2), kind="stable")
        first, *others = [by_size[place] for place in order[:MOST]]
        probes = [self._deepened(first)]
        for target in others:
            if np.isnan(probes[0].effort) or self._is_enough(probes):
                break
            probes.append(self._probe(target))
        if (found := Behaviour(probes)).is_known and self.left > 0:
            return found
        log.info(
            "The targets are too large or hard to probe, so the instances may not be as hard as they are."
        )
        return None

    def sample(
        self, formulation: Formulation, settings: Sequence[Values], fresh: bool = False
    ) -> Behaviour | None:
        """None once the budget is spent. Samples share their seeds unless they are to be `fresh`."""
        if self.wanted is None or formulation.costly or self.left < self._share:
            return None
        probes: list[Probe] = []
        for seed, values in zip(range(MOST_TRIES), itertools.cycle(settings)):
            probes.append(self._probe(formulation.build(values, FIRST_SEED + MOST_TRIES * fresh + seed)))
            if self._is_enough(probes):
                break
        return Behaviour(probes) if self.left > -self.seconds else None

    def _is_enough(self, probes: Sequence[Probe]) -> bool:
        spent, known = sum(each.cost for each in probes), sum(not np.isnan(each.effort) for each in probes)
        return self.left < 0 or known == MOST or (known >= FEWEST and spent > FEWEST * self._share / 2)

    def _deepened(self, target: Instance) -> Probe:
        """Sets the depth, to what one share buys."""
        while True:
            found = self._probe(target)
            if found.is_solved and found.cost < self._share / 4:
                self._steps = min(self._steps * DEEPENING**3, MOST_STEPS)  # Room for harder ones.
            if found.is_solved or np.isnan(found.effort) or found.cost > self._share / DEEPENING:
                return found
            if self._steps >= MOST_STEPS:
                return found
            self._steps *= DEEPENING ** (1 + (found.cost < self._share / 8))

    def _probe(self, instance: Instance) -> Probe:
        task = partial(probe, self.request.toolkit, self._steps, self._share)
        [found] = self.workers.map(task, [instance], **hard_limits(2 * self.seconds))
        if isinstance(found, Failure):
            log.warning("Probing stops, since a probe failed: %s", found.reason)
            found = Probe(np.inf)
        self.left -= found.cost
        return found

"""A formulation inferred from the targets themselves."""

from __future__ import annotations

import logging
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from milpkit import Failure, Instance, MilpkitError, Solver, Workers
from milpkit_plugins.solvers.points import obvious_point
from milpkit_plugins.structure.selection import across_sizes, unnamed
from milpkit_plugins.structure.signatures import signature
from milpkit_plugins.structure.statistics import stat_likeness

from .formulation import DerivedFormulation
from .points import search

__all__ = ["Derived", "DerivedFormulation"]

log = logging.getLogger("milpkit")
MOST_TEMPLATES = 8
MOST_FAILURES = 2
LATER_TIME_SHARE = 1 / 6


class Derived:
    costly = True

    def __init__(self, time_limit: float, solver: Solver, names: bool = True) -> None:
        if not 0 < time_limit < math.inf:
            raise MilpkitError(f"derived.time_limit is a positive number of seconds, not {time_limit}.")
        self.time_limit, self.solver, self.names = time_limit, solver, names

    def formulations(self, targets: Sequence[Instance] = ()) -> Sequence[DerivedFormulation]:
        return []

    def tailor(self, targets: Sequence[Instance]) -> Sequence[DerivedFormulation]:
        candidates = [target if self.names else unnamed(target) for target in _candidates(targets)]
        with Workers() as workers:
            templates = self._templates(candidates, workers)
        if left_out := len(candidates) - len(templates):
            log.warning(
                "Leaving out %d of the targets: the solver gave no feasible point within its time.", left_out
            )
        return [DerivedFormulation(_typical_first(templates))]

    def _templates(self, candidates: list[Instance], workers: Workers) -> list[Instance]:
        """One template is enough, so the search is patient only until it has one."""
        candidates = [replace(target, point=obvious_point(target)) for target in candidates]
        templates, failures = [target for target in candidates if target.point is not None], 0
        for target in candidates:
            if target.point is not None or failures == MOST_FAILURES:
                continue
            seconds = self.time_limit * (LATER_TIME_SHARE if templates else 1)
            point = search(target.without_objective(), self.solver, seconds, workers)
            if isinstance(point, Failure):
                failures += 1
            else:
                templates.append(replace(target, point=point))
        if templates:
            return templates
        point = search(candidates[0], self.solver, self.time_limit, workers)
        if isinstance(point, Failure):
            raise MilpkitError(
                f"No formulation can be derived, since no target gave a feasible point: {point.reason} "
                "Add an easier target, raise -O derived.time_limit, or try another --solver."
            )
        return [replace(candidates[0], point=point)]


def _candidates(targets: Sequence[Instance]) -> list[Instance]:
    """Distinct targets from across the range of sizes, the smallest first."""
    distinct = {target.digest(): target for target in targets if target.size.nonzeros}
    if not distinct:
        raise MilpkitError("No formulation can be derived from targets without constraints.")
    return across_sizes((distinct[digest] for digest in sorted(distinct)), MOST_TEMPLATES)


def _typical_first(templates: list[Instance]) -> list[Instance]:
    if len(templates) <= 2:
        return templates
    profiles = [(np.array(template.size), signature(template)) for template in templates]
    likeness = [sum(stat_likeness(a, b) + s.likeness(t) for b, t in profiles) for a, s in profiles]
    return [templates[position] for position in np.argsort(np.negative(likeness), kind="stable")]

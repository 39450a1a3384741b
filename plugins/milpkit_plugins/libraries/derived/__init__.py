"""A formulation inferred from the targets themselves."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from milpkit import Formulation, Instance, MilpkitError, Solver, signature, stat_likeness, statistics_of

from .formulation import DerivedFormulation
from .points import obvious_point, search

__all__ = ["Derived", "DerivedFormulation"]


class Derived:
    def __init__(self, time_limit: float, solver: Solver) -> None:
        self.time_limit, self.solver = time_limit, solver

    def formulations(self, targets: Sequence[Instance] = ()) -> Sequence[Formulation]:
        if not targets:
            return []
        templates: list[Instance] = []
        for target in sorted(targets, key=lambda target: target.size.nonzeros):
            point = obvious_point(target)
            if point is None:
                point = search(target, self.solver, self.time_limit / (6 if templates else 1))
            if point is not None:
                templates.append(replace(target, point=point))
        if not templates:
            raise MilpkitError("No feasible point of any target was found.")
        return [DerivedFormulation(templates)]

"""A short solve of one instance, which stops after the same steps on every machine."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from milpkit import Instance

# What HiGHS takes on one core of a server. Only the budget rests on these.
SECONDS_PER_ITERATION, DOUBLING_NONZEROS, SECONDS_PER_NONZERO = 1.8e-4, 10_000, 5e-5
SOME_ITERATIONS = 500
"""Added to every effort, so that trivial solves do not differ by large factors."""
LEAST_CLOSED = 0.2
ROOT_OVER_RELAXATION = 8
"""Cuts and heuristics take at least this many times the relaxation's iterations."""


class Probe(NamedTuple):
    """A figure that was not found is NaN."""

    cost: float
    """In CPU seconds, as estimated from the work done."""
    effort: float = math.nan
    """Simplex iterations to optimality. Those of a search that was stopped, over the share of gap closed."""
    gap: float = math.nan
    """From the LP bound to the best solution found, over the larger in magnitude."""
    presolved: float = math.nan
    """The share of the nonzeros that presolve leaves."""
    is_solved: bool = False


def probe(steps: int, seconds: float, instance: Instance) -> Probe:
    """Has no figures if the instance is infeasible, or if its root alone would take over `seconds`."""
    from milpkit_plugins.solvers.highs import Highs

    nonzeros, solver = max(1, instance.size.nonzeros), Highs()
    cost, rate = SECONDS_PER_NONZERO * nonzeros, SECONDS_PER_ITERATION * (1 + nonzeros / DOUBLING_NONZEROS)
    if cost > seconds:
        return Probe(0.0)
    most = int(seconds / rate / ROOT_OVER_RELAXATION)
    if (relaxation := solver.relax(instance, most)) is None:
        return Probe(cost + most * rate / 2)
    found, root = solver.search_briefly(instance, steps), relaxation.objective
    cost += found.work * rate
    if found.status not in ("optimal", "work-limit"):
        return Probe(cost)
    gap, closed = math.nan, float(found.status == "optimal")
    if found.solution is not None:
        best = instance.objective(found.solution)
        gap = abs(best - root) / max(abs(best), abs(root), 1e-9)
        closed = closed or float(np.nan_to_num(1 - abs(best - found.bound) / max(abs(best - root), 1e-9)))
    effort = (found.work + SOME_ITERATIONS) / max(closed, LEAST_CLOSED)
    return Probe(cost, effort, gap, solver.presolved_nonzeros(instance) / nonzeros, found.status == "optimal")

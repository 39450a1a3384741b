"""A short solve of one instance, which stops after the same steps on every machine."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from milpkit import Instance, SolveSettings, Toolkit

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


def probe(toolkit: Toolkit, steps: int, seconds: float, instance: Instance) -> Probe:
    """Has no figures if the instance is infeasible, or if its root alone would take over `seconds`."""
    nonzeros, solver = max(1, instance.size.nonzeros), _probing_solver(toolkit)
    cost, rate = SECONDS_PER_NONZERO * nonzeros, SECONDS_PER_ITERATION * (1 + nonzeros / DOUBLING_NONZEROS)
    if cost > seconds:
        return Probe(0.0)
    most = int(seconds / rate / ROOT_OVER_RELAXATION)
    if (relaxation := solver.relax(instance, most)) is None:
        return Probe(cost + most * rate / 2)
    found, root = solver.solve(instance, SolveSettings(step_limit=steps)), relaxation.objective
    cost += found.work * rate
    if found.status not in ("optimal", "work-limit"):
        return Probe(cost)
    gap, closed = math.nan, float(found.status == "optimal")
    if (best := found.objective) is not None:
        gap = abs(best - root) / max(abs(best), abs(root), 1e-9)
        if not closed and found.bound is not None:
            closed = 1 - abs(best - found.bound) / max(abs(best - root), 1e-9)
    effort = (found.work + SOME_ITERATIONS) / max(closed, LEAST_CLOSED)
    return Probe(cost, effort, gap, solver.presolved_nonzeros(instance) / nonzeros, found.status == "optimal")


def _probing_solver(toolkit: Toolkit) -> Any:
    """The user's if it can stop after a count of steps, and otherwise the default, which can."""
    chosen = toolkit.load_solver()
    can_probe = getattr(chosen, "counts_steps", False) and hasattr(chosen, "presolved_nonzeros")
    return chosen if can_probe else Toolkit().load_solver()

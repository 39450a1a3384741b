"""What a search solves, and what it learns from one solve."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from milpkit import Instance, SolveResult, SolveSettings, Toolkit, solve_capped

Setting: TypeAlias = tuple[tuple[str, str], ...]
"""The parameters that differ from the solver's defaults, sorted by name."""
DEFAULTS: Setting = ()
SEARCH_SEEDS = 1000
"""The first solver's seed for the search. Confirmation has those below it."""
STARVED_SHARE = 0.75
"""A solve that got less of its time limit as CPU time was on a busy machine."""


@dataclass(frozen=True, eq=False)
class Case:
    """An instance and a solver's seed: what two settings are compared on."""

    name: str
    instance: Instance
    seed: int
    time_limit: float | None = None
    """If there is one, settings are compared by what they reach within it."""

    def attempt(self, setting: Setting, cap: float) -> Attempt:
        """A time limit takes the place of the cap."""
        return Attempt(self, setting, self.time_limit or cap)


class Attempt(NamedTuple):
    case: Case
    setting: Setting
    cap: float
    """The CPU seconds after which the solve is given up, or the case's time limit."""


@dataclass(frozen=True)
class Timing:
    """`status` is a solver's, "capped" or "failed". Unless `finished`, `seconds` is the cap.

    Only a case with a time limit has `incumbent`, `bound` and `trace`. They are negated if it maximises.
    """

    status: str
    seconds: float
    objective: float | None = None
    reason: str = ""
    incumbent: float | None = None
    bound: float | None = None
    trace: Sequence[Sequence[float]] = ()
    """The time and the value of each incumbent."""
    is_starved: bool = False

    @property
    def finished(self) -> bool:
        return self.status in ("optimal", "infeasible", "unbounded")

    @property
    def went_wrong(self) -> bool:
        return not self.finished and self.status not in ("capped", "time-limit")

    @property
    def upper(self) -> float:
        """What the solve shows that the optimum is at most."""
        return math.inf if self.incumbent is None else self.incumbent

    @property
    def lower(self) -> float:
        """What the solve claims that the optimum is at least."""
        if self.status == "infeasible":
            return math.inf
        return -math.inf if self.bound is None else self.bound


def timed(toolkit: Toolkit, gap: float, attempt: Attempt) -> Timing:
    """Solves the case with the setting. It runs in a worker."""
    case, setting, cap = attempt
    is_limited = case.time_limit is not None
    settings = SolveSettings(case.time_limit, gap, seed=case.seed, parameters=dict(setting), trace=is_limited)
    if is_limited:
        result = toolkit.load_solver().solve(case.instance, settings).verified(case.instance)
        return _reached(result, 1 if case.instance.sense == "min" else -1, cap)
    result = solve_capped(toolkit.load_solver(), case.instance, settings, cap).verified(case.instance)
    timing = Timing(result.status, result.cpu_seconds, result.objective)
    if timing.finished:
        return timing
    return Timing("capped" if result.status == "time-limit" else result.status, cap, result.objective)


def _reached(result: SolveResult, sign: int, time_limit: float) -> Timing:
    seconds = time_limit if result.status == "time-limit" else result.seconds
    bound = None if result.bound is None else sign * result.bound
    is_starved = result.status == "time-limit" and result.cpu_seconds < STARVED_SHARE * time_limit
    if result.objective is None:
        return Timing(result.status, seconds, bound=bound, is_starved=is_starved)
    incumbent = sign * result.objective
    # Only the last solution was checked, so no earlier one counts as better.
    trace = [[moment, max(sign * value, incumbent)] for moment, value in result.trace]
    return Timing(result.status, seconds, result.objective, "", incumbent, bound, trace, is_starved)

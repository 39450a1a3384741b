"""The difficulty that the user asks for, and what may be spent to reach it."""

import logging
import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from milpkit.console import progress
from milpkit.errors import MilpkitError
from milpkit.extension.toolkit import Toolkit
from milpkit.extension.tuning import Goal, Measure
from milpkit.io import Target
from milpkit.runs.measuring import Band, Gauge
from milpkit.workers import Failure, Workers

log = logging.getLogger("milpkit")
Effort: TypeAlias = float | Literal["same"] | None
CUTOFF = 2.5
"""Past this multiple of the target, a longer solve says little more about the median."""
NO_NODES = "has no integer variables, and so no search nodes. Aim at --work or --solve-time."
POSITIVE = ("tolerance", "time_limit", "trials", "budget", "size_limit", "memory_limit")


@dataclass(frozen=True)
class Difficulty:
    """Give at most one of `solve_time`, `nodes` and `work`: a number, or "same" for that of the targets."""

    solve_time: Effort = None
    nodes: Effort = None
    work: Effort = None
    tolerance: float = 0.5
    """Within a factor of 1 + tolerance of the target is near enough."""
    keep_size: bool = False
    time_limit: float | None = None
    """CPU seconds for one solve."""
    size_limit: int = Goal.size_limit
    trials: int | None = None
    budget: float | None = None
    """Seconds by the clock for the whole tuning."""
    memory_limit: float | None = None
    """Gigabytes for each process that solves."""

    def __post_init__(self) -> None:
        if sum(value is not None for value in (self.solve_time, self.nodes, self.work)) > 1:
            raise MilpkitError("Give only one of --solve-time, --nodes and --work.")
        for name in ("solve_time", "nodes", "work", *POSITIVE):
            value = getattr(self, name)
            if value is None or (value == "same" and name not in POSITIVE):
                continue
            if isinstance(value, str) or not 0 < value < math.inf:
                raise MilpkitError(f"--{name.replace('_', '-')} is a number above 0, not {value!r}.")
        if isinstance(self.solve_time, int | float) and (self.time_limit or math.inf) <= self.solve_time:
            raise MilpkitError("--time-limit must be longer than --solve-time. Raise it, or leave it out.")

    @property
    def measure(self) -> Measure:
        return "nodes" if self.nodes else "work" if self.work else "seconds"

    @property
    def wanted(self) -> Effort:
        return self.solve_time or self.nodes or self.work

    def goal(self, target: float | None, count: int | None, ordering: bool) -> Goal:
        time_limit = self.time_limit or Goal.time_limit
        if target and self.measure == "seconds":
            # A trial past the band cannot be one of the instances ordered, so it is not worth finishing.
            cutoff = 1 + self.tolerance if ordering else max(CUTOFF, 1 + self.tolerance)
            time_limit = min(cutoff * target, self.time_limit or math.inf)
        tolerance = self.tolerance if ordering else None
        return Goal(target, self.measure, time_limit, self.size_limit, self.trials, count, tolerance)

    def band(self, target: float) -> Band:
        low, high = target / (1 + self.tolerance), target * (1 + self.tolerance)
        seconds = high if self.measure == "seconds" else self.time_limit or Goal.time_limit
        return Band(low, high, Gauge(self.measure, seconds, high + 1))

    def check_targets(self, targets: Sequence[Target]) -> None:
        if self.wanted == "same" and not targets:
            raise MilpkitError("'same' means as hard as your files. Name some, or give a number.")
        if self.nodes == "same" and not any(target.instance.integral.any() for target in targets):
            raise MilpkitError(f"{targets[0].name} {NO_NODES}")

    def target(self, targets: Sequence[Target], toolkit: Toolkit, workers: Workers) -> float | None:
        """The effort to aim at, which for "same" is the median over the user's files."""
        if self.wanted != "same":
            return self.wanted
        gauge, efforts, faults = Gauge(self.measure, self.time_limit or Goal.time_limit), [], []
        results = workers.map(
            lambda instance: gauge.solve(toolkit.load_solver(), instance),
            (target.instance for target in targets),
            **gauge.hard_limits,
        )
        for target, result in progress(zip(targets, results, strict=True), "Solving yours", len(targets)):
            if isinstance(result, Failure) and result.kind != "cpu":
                raise MilpkitError(f"Solving {target.name} failed: {result.reason}")
            if isinstance(result, Failure) or result.status not in ("optimal", "infeasible", "unbounded"):
                efforts.append(math.inf)
            elif result.status == "optimal":
                efforts.append(gauge.effort(result))
            else:
                faults.append(f"{target.name} is {result.status}")
        if not efforts:
            raise MilpkitError(f"{faults[0]}, so it has no difficulty to match. Mend it, or give a number.")
        for fault in faults:
            log.warning("%s, so its difficulty does not count.", fault)
        median = statistics.median(efforts)
        if median == math.inf:
            raise MilpkitError(
                f"Your files take over {gauge.time_limit:g} s, so their difficulty is not known. "
                "Raise --time-limit, or give a number."
            )
        if not median:
            raise MilpkitError(f"Your files take no {self.measure} that the solver counts. Give a number.")
        log.info("Your files take a median of %.3g (%s).", median, self.measure)
        return median

"""The difficulty that the user asks for, and what may be spent to reach it."""

from __future__ import annotations

import logging
import math
import statistics
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal, TypeAlias

import psutil

from milpkit.console import progress
from milpkit.errors import MilpkitError
from milpkit.extension.toolkit import Toolkit
from milpkit.extension.tuning import Goal, Measure
from milpkit.io import Target
from milpkit.runs.candidates import Band
from milpkit.runs.measuring import Gauge
from milpkit.workers import Failure, Workers

log = logging.getLogger("milpkit")
Effort: TypeAlias = float | Literal["same"] | None
CUTOFF = 2.5
"""Past this multiple of the target, a longer solve says little more about the median."""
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
        if (
            self.time_limit
            and isinstance(self.solve_time, int | float)
            and self.time_limit <= self.solve_time
        ):
            raise MilpkitError("--time-limit must be longer than --solve-time. Raise it, or leave it out.")

    @property
    def measure(self) -> Measure:
        return "nodes" if self.nodes else "work" if self.work else "seconds"

    @property
    def wanted(self) -> Effort:
        return self.solve_time or self.nodes or self.work

    def identity(self) -> dict[str, Any]:
        """All but the resources, which may change when a run is resumed."""
        return {k: v for k, v in asdict(self).items() if k not in ("trials", "budget", "memory_limit")}

    def workers(self, jobs: int, cluster: str | None) -> Workers:
        """By default this machine's jobs share three quarters of its memory; a cluster has its own limits."""
        share = None if cluster else 0.75 * psutil.virtual_memory().total / 1e9 / max(jobs, 1)
        return Workers(jobs, cluster, self.memory_limit or share)

    def goal(self, target: float | None, count: int | None = None) -> Goal:
        time_limit = self.time_limit or Goal.time_limit
        if target and self.measure == "seconds":
            time_limit = min(max(CUTOFF, 1 + self.tolerance) * target, self.time_limit or math.inf)
        return Goal(target, self.measure, time_limit, self.size_limit, self.trials, count)

    def band(self, target: float) -> Band:
        low, high = target / (1 + self.tolerance), target * (1 + self.tolerance)
        seconds = high if self.measure == "seconds" else self.time_limit or Goal.time_limit
        return Band(low, high, Gauge(self.measure, seconds, high + 1))

    def check_targets(self, targets: Sequence[Target]) -> None:
        if self.wanted == "same" and not targets:
            raise MilpkitError("'same' means as hard as your files. Name some, or give a number.")

    def target(self, targets: Sequence[Target], toolkit: Toolkit, workers: Workers) -> float | None:
        """The effort to aim at, which for "same" is the median over the user's files."""
        if self.wanted != "same":
            return self.wanted
        gauge, efforts = Gauge(self.measure, self.time_limit or Goal.time_limit), []
        results = workers.map(
            lambda instance: gauge.solve(toolkit.load_solver(), instance),
            (target.instance for target in targets),
            **gauge.hard_limits,
        )
        for target, result in progress(zip(targets, results, strict=True), "Solving yours", len(targets)):
            if isinstance(result, Failure) and result.kind != "cpu":
                raise MilpkitError(f"Solving {target.name} failed: {result.reason}")
            cut_off = isinstance(result, Failure) or result.status == "time-limit"
            efforts.append(math.inf if isinstance(result, Failure) or cut_off else gauge.effort(result))
        median = statistics.median(efforts)
        if median == math.inf:
            raise MilpkitError(
                f"Your files take over {gauge.time_limit:g} s, so their difficulty is not known. "
                "Raise --time-limit, or give a number."
            )
        log.info("Your files take a median of %.3g (%s).", median, self.measure)
        return median if self.measure == "seconds" else max(median, 1)

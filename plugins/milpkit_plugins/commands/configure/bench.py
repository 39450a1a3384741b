"""Runs every task of a search, charges it to the budget, and logs it so that the search can be replayed."""

from __future__ import annotations

import json
import math
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from milpkit import (
    Failure,
    Instance,
    Log,
    MilpkitError,
    SolveSettings,
    Toolkit,
    Workers,
    allowance,
    progress,
    solve_capped,
)

Setting: TypeAlias = tuple[tuple[str, str], ...]
"""The parameters that differ from the solver's defaults, sorted by name."""
DEFAULTS: Setting = ()
_metered_until = 0.0


class OutOfBudget(Exception):
    pass


@dataclass(frozen=True, eq=False)
class Case:
    """An instance and a solver's seed: what two settings are compared on."""

    name: str
    instance: Instance
    seed: int


class Attempt(NamedTuple):
    case: Case
    setting: Setting
    cap: float


@dataclass(frozen=True)
class Timing:
    """`status` is a solver's, "capped" or "failed". Unless `finished`, `seconds` is the cap."""

    status: str
    seconds: float
    objective: float | None = None
    reason: str = ""

    @property
    def finished(self) -> bool:
        return self.status in ("optimal", "infeasible", "unbounded")


class Bench:
    """Logged work costs what it cost the first time, so a resumed search takes the same turns."""

    def __init__(self, toolkit: Toolkit, workers: Workers, log: Log, budget: float, gap: float) -> None:
        self.toolkit, self.workers, self.budget, self.gap = toolkit, workers, budget, gap
        self.held: Mapping[str, float] = getattr(toolkit.load_solver(), "overrides", dict)()
        """The gaps and the seed that the user has set as the solver's own parameters."""
        self.spent = 0.0
        self.limit = budget
        """No task starts unless it can end within this much of the budget."""
        self._log, self._logged = log, defaultdict(list)
        for entry in log:
            self._logged[_key(entry["task"])].append(entry)
        self._clock = time.process_time()
        self._bar, self._ticks = progress(range(math.ceil(budget)), "CPU seconds", math.ceil(budget)), 0

    def close(self) -> None:
        self._bar.close()  # type: ignore[attr-defined]

    def compute(self, name: str, function: Callable[[], Any], cap: float) -> Any:
        """The function's result or a Failure. It runs again on a resume, since results are not logged."""
        entry = self._replayed({"step": name}, cap)
        if entry and entry["status"] == "capped":
            self._charge(entry)
            return Failure(entry["reason"], "cpu")
        if entry is None:
            cap = min(cap, self.limit - self.spent)
            if cap <= 0:
                raise OutOfBudget
        [answer] = self.workers.map(partial(_metered, _call), [function], cpu_limit=cap * (2 if entry else 1))
        result, cost = (answer, cap) if isinstance(answer, Failure) else answer
        outcome = {"status": "done"}
        if isinstance(result, Failure):
            outcome = {"status": "capped" if result.kind == "cpu" else "failed", "reason": result.reason}
        self._charge(entry or self._record({"step": name}, cap, cost, outcome))
        return result

    def solve(self, attempts: Sequence[Attempt]) -> list[Timing]:
        timings: list[Timing] = []
        while waiting := attempts[len(timings) :]:
            room, batch = self.limit - self.spent, []
            for attempt in waiting:
                if (room := room - attempt.cap) < 0:
                    break
                batch.append(attempt)
            if not batch:
                raise OutOfBudget
            timings += self._solve_together(batch)
        return timings

    def disagree(self, first: Timing, second: Timing) -> bool:
        """Whether both claim an answer, and the answers differ by more than the solver's gaps allow."""
        if not (first.finished and second.finished):
            return False
        if first.objective is None or second.objective is None:
            return first.status != second.status
        relative = 1.01 * self.held.get("gap", self.gap) + 1e-6
        absolute = self.held.get("absolute_gap", 0) + 1e-5
        return not math.isclose(first.objective, second.objective, rel_tol=relative, abs_tol=absolute)

    def _solve_together(self, batch: Sequence[Attempt]) -> list[Timing]:
        tasks = [
            {"instance": case.name, "seed": case.seed, "parameters": dict(setting)}
            for case, setting, _ in batch
        ]
        entries = [self._replayed(task, attempt.cap) for task, attempt in zip(tasks, batch, strict=True)]
        new = [attempt for attempt, entry in zip(batch, entries, strict=True) if entry is None]
        kill_at = allowance(max(attempt.cap for attempt in batch), grace=1)
        solve = partial(_metered, partial(_timed, self.toolkit, self.gap))
        timings = []
        with closing(self.workers.map(solve, new, cpu_limit=kill_at)) as answers:
            for task, attempt, entry in zip(tasks, batch, entries, strict=True):
                if entry is None:
                    answer = next(answers)
                    timing, cost = (answer, kill_at) if isinstance(answer, Failure) else answer
                    if isinstance(timing, Failure):
                        status = "capped" if timing.kind == "cpu" else "failed"
                        timing = Timing(status, attempt.cap, reason=timing.reason)
                    entry = self._record(task, attempt.cap, cost, asdict(timing))
                self._charge(entry)
                timings.append(Timing(*(entry[key] for key in ("status", "seconds", "objective", "reason"))))
        return timings

    def _replayed(self, task: dict[str, Any], cap: float) -> dict[str, Any] | None:
        """A failure is tried again, since its cause, such as a licence, may have been put right."""
        entries = self._logged[_key(task)]
        for entry in entries:
            if entry["status"] != "failed" and (entry["status"] != "capped" or entry["cap"] >= cap):
                entries.remove(entry)
                return entry
        return None

    def _record(self, task: dict[str, Any], cap: float, cost: float, outcome: dict[str, Any]) -> Any:
        """The cost takes in what this process has spent since the last task, such as on proposals."""
        entry = {"task": task, "cap": cap, **outcome, "cost": cost + time.process_time() - self._clock}
        self._log.append(entry)
        return entry

    def _charge(self, entry: dict[str, Any]) -> None:
        self.spent += entry["cost"]
        self._clock = time.process_time()
        while self._ticks < self.spent:
            self._ticks += 1
            next(self._bar, None)


def _key(task: dict[str, Any]) -> str:
    return json.dumps(task, sort_keys=True)


def _call(function: Callable[[], Any]) -> Any:
    return function()


def _metered(function: Callable[[Any], Any], item: Any) -> tuple[Any, float]:
    """In a worker: the result, and the CPU time since the last one, which counts starting up too."""
    global _metered_until
    try:
        result = function(item)
    except MilpkitError as error:
        result = Failure(str(error))
    since, _metered_until = _metered_until, time.process_time()
    return result, _metered_until - since


def _timed(toolkit: Toolkit, gap: float, attempt: Attempt) -> Timing:
    case, setting, cap = attempt
    settings = SolveSettings(gap=gap, seed=case.seed, parameters=dict(setting))
    result = solve_capped(toolkit.load_solver(), case.instance, settings, cap).verified(case.instance)
    timing = Timing(result.status, result.cpu_seconds, result.objective)
    if timing.finished:
        return timing
    return replace(timing, status="capped" if result.status == "time-limit" else result.status, seconds=cap)

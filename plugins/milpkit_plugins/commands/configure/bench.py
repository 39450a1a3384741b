"""Runs every task of a search, charges it to the budget, and logs it so that the search can be replayed."""

from __future__ import annotations

import json
import logging
import math
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, fields
from functools import partial
from typing import Any

from milpkit import (
    Failure,
    Log,
    MilpkitError,
    Toolkit,
    Workers,
    allowance,
    progress,
)
from milpkit_plugins.commands.configure.cases import Attempt, Timing, timed

log = logging.getLogger("milpkit")
_metered_until = 0.0


class OutOfBudget(Exception):
    pass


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
        self._clock, self._is_busy = time.process_time(), False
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
        """Whether their answers or bounds contradict each other, by more than the solver's gaps allow."""
        if not (first.finished and second.finished):
            pairs = (first.lower, second.upper), (second.lower, first.upper)
            return any(lower > upper and self._differ(lower, upper) for lower, upper in pairs)
        if first.objective is None or second.objective is None:
            return first.status != second.status
        return self._differ(first.objective, second.objective)

    def _differ(self, first: float, second: float) -> bool:
        relative = 1.01 * self.held.get("gap", self.gap) + 1e-6
        absolute = self.held.get("absolute_gap", 0) + 1e-5
        return not math.isclose(first, second, rel_tol=relative, abs_tol=absolute)

    def _solve_together(self, batch: Sequence[Attempt]) -> list[Timing]:
        tasks = list(map(_task_of, batch))
        entries = [self._replayed(task, attempt.cap) for task, attempt in zip(tasks, batch, strict=True)]
        new = [attempt for attempt, entry in zip(batch, entries, strict=True) if entry is None]
        kill_at = allowance(max(attempt.cap for attempt in batch), grace=1)
        solve = partial(_metered, partial(timed, self.toolkit, self.gap))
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
                    self._notice_if_busy(timing)
                self._charge(entry)
                timings.append(_timing_of(entry))
        return timings

    def _notice_if_busy(self, timing: Timing) -> None:
        if timing.is_starved and not self._is_busy:
            self._is_busy = True
            log.warning(
                "The machine is too busy to give a solve its whole time limit, which blurs the comparison. "
                "The same command repeats such solves, so run it again when idle, or with fewer --jobs."
            )

    def _replayed(self, task: dict[str, Any], cap: float) -> dict[str, Any] | None:
        entries = self._logged[_key(task)]
        for entry in entries:
            if self._still_holds(entry, cap):
                entries.remove(entry)
                return entry
        return None

    def _still_holds(self, entry: dict[str, Any], cap: float) -> bool:
        """A failure is tried again, since its cause, such as a licence, may have been put right."""
        if entry.get("is_starved"):
            return self._is_busy
        return entry["status"] != "failed" and (entry["status"] != "capped" or entry["cap"] >= cap)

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


def _task_of(attempt: Attempt) -> dict[str, Any]:
    case = attempt.case
    task = {"instance": case.name, "seed": case.seed, "parameters": dict(attempt.setting)}
    return task if case.time_limit is None else task | {"time_limit": case.time_limit}


def _timing_of(entry: dict[str, Any]) -> Timing:
    return Timing(**{field.name: entry[field.name] for field in fields(Timing) if field.name in entry})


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

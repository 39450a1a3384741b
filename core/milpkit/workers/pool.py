"""An ordered, lazy `map` over worker processes."""

import itertools
import math
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import AbstractContextManager
from typing import Any, Protocol, TypeVar

import cloudpickle

from milpkit.errors import MilpkitError
from milpkit.extension.registry import installed
from milpkit.extension.toolkit import Toolkit
from milpkit.workers.child import Failure, TaskLimits, attempt

Item = TypeVar("Item")
Result = TypeVar("Result")
MOST_JOBS = 4096
TASKS_AHEAD = 4
"""Per process: enough to keep it busy behind a slow task, few enough to bound the memory."""


class Executor(Protocol):
    """Its factory gets its options and `jobs`. It runs each task with `WorkerProcess.run`, somewhere."""

    @property
    def slots(self) -> int:
        """How many tasks can run at once."""

    def job(self, function: bytes, limits: TaskLimits) -> AbstractContextManager[Callable[[Any], Any]]:
        """Gives a function from an item to its future. Leaving the context abandons its tasks."""

    def result(self, future: Any, timeout: float | None) -> Any:
        """The task's result, or TimeoutError."""

    def close(self) -> None: ...


class Workers(AbstractContextManager["Workers"]):
    """`jobs` processes of the toolkit's executor, or those of the Dask scheduler at `cluster`.

    `memory_limit` is in GB each.
    """

    def __init__(
        self,
        jobs: int = 1,
        cluster: str | None = None,
        memory_limit: float | None = None,
        toolkit: Toolkit | None = None,
    ) -> None:
        if not 1 <= jobs <= MOST_JOBS:
            raise MilpkitError(f"The number of jobs is 1 or more, up to {MOST_JOBS:,}, not {jobs}.")
        toolkit = toolkit or Toolkit()
        choice = f"dask:{cluster}" if cluster else toolkit.executor
        self._gigabytes = memory_limit or math.inf
        self._alone = jobs == 1 and choice == Toolkit.executor
        self._executor: Executor = toolkit.make("executor", choice, jobs=jobs)

    @property
    def slots(self) -> int:
        """How many tasks can run at once."""
        return self._executor.slots

    def __exit__(self, *error: object) -> None:
        self._executor.close()

    def map(
        self,
        function: Callable[[Item], Result],
        items: Iterable[Item],
        time_limit: float | None = None,
        cpu_limit: float | None = None,
        deadline: float = math.inf,
    ) -> Generator[Result | Failure, None, None]:
        """Each item's result, in order. The limits are seconds per item, by the clock and of CPU time.

        The results end early at the `deadline`, a reading of `time.monotonic`. One job with no limit needs
        no process, and runs in this one.
        """
        limits = TaskLimits(time_limit or math.inf, cpu_limit or math.inf, self._gigabytes)
        if self._alone and limits == TaskLimits() and deadline == math.inf:
            yield from (attempt(function, item) for item in items)
            return
        waiting = iter(items)
        # The list of plugins goes along, since it includes those that were registered by hand.
        packed = cloudpickle.dumps((installed().entries, function))
        with self._executor.job(packed, limits) as submit:
            futures: deque[Any] = deque()
            while time.monotonic() < deadline:
                room = (1 if self._alone else TASKS_AHEAD * self._executor.slots) - len(futures)
                futures.extend(map(submit, itertools.islice(waiting, max(room, 0))))
                if not futures:
                    return
                try:
                    timeout = None if deadline == math.inf else max(deadline - time.monotonic(), 0)
                    result = self._executor.result(futures.popleft(), timeout)
                except TimeoutError:
                    return
                yield result

"""An ordered, lazy `map` over worker processes."""

from __future__ import annotations

import itertools
import math
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Protocol, Self, TypeVar

import cloudpickle

from milpkit.errors import MilpkitError
from milpkit.registry import installed
from milpkit.workers.child import Child, Failure, Limits, attempt

Item = TypeVar("Item")
Result = TypeVar("Result")
TASKS_AHEAD = 4
"""Per process: enough to keep it busy behind a slow task, few enough to bound the memory."""


class Machines(Protocol):
    @property
    def slots(self) -> int:
        """How many tasks can run at once."""

    def job(self, function: bytes, limits: Limits) -> AbstractContextManager[Callable[[Any], Any]]:
        """Gives a function from an item to its future. Leaving the context abandons its tasks."""

    def result(self, future: Any, timeout: float | None) -> Any: ...

    def close(self) -> None: ...


class Workers:
    """`jobs` processes here, or those of the Dask scheduler at `cluster`. `memory_limit` is in GB each."""

    def __init__(self, jobs: int = 1, cluster: str | None = None, memory_limit: float | None = None) -> None:
        if jobs < 1:
            raise MilpkitError(f"The number of jobs is 1 or more, not {jobs}.")
        self._gigabytes = memory_limit or math.inf
        self._alone = jobs == 1 and not cluster
        self._machines: Machines
        if cluster:
            from milpkit.workers.cluster import Cluster

            self._machines = Cluster(cluster)
        else:
            self._machines = ThisMachine(jobs)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._machines.close()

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
        limits = Limits(time_limit or math.inf, cpu_limit or math.inf, self._gigabytes)
        if self._alone and limits == Limits() and deadline == math.inf:
            yield from (attempt(function, item) for item in items)
            return
        waiting = iter(items)
        # The list of plugins goes along, since it includes those that were registered by hand.
        packed = cloudpickle.dumps((installed().entries, function))
        with self._machines.job(packed, limits) as submit:
            futures: deque[Any] = deque()
            while time.monotonic() < deadline:
                room = (1 if self._alone else TASKS_AHEAD * self._machines.slots) - len(futures)
                futures.extend(map(submit, itertools.islice(waiting, max(room, 0))))
                if not futures:
                    return
                try:
                    timeout = None if deadline == math.inf else max(deadline - time.monotonic(), 0)
                    result = self._machines.result(futures.popleft(), timeout)
                except TimeoutError:
                    return
                yield result


class ThisMachine:
    """A thread for each job, each minding one child."""

    def __init__(self, jobs: int) -> None:
        self.slots = jobs
        self._threads = ThreadPoolExecutor(jobs)
        self._children: dict[int, Child] = defaultdict(Child)
        self._open_jobs: set[threading.Event] = set()

    @contextmanager
    def job(self, function: bytes, limits: Limits) -> Iterator[Callable[[Any], Future[Any]]]:
        cancelled = threading.Event()

        def run(item: Any) -> Any:
            if cancelled.is_set():
                return None
            return self._children[threading.get_ident()].run(function, item, limits, cancelled)

        self._open_jobs.add(cancelled)
        try:
            yield lambda item: self._threads.submit(run, item)
        finally:
            cancelled.set()
            self._open_jobs.discard(cancelled)

    def result(self, future: Future[Any], timeout: float | None) -> Any:
        return future.result(timeout)

    def close(self) -> None:
        for cancelled in list(self._open_jobs):
            cancelled.set()
        self._threads.shutdown(cancel_futures=True)
        for child in self._children.values():
            child.kill()

"""Runs tasks in processes on this machine."""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from milpkit import TaskLimits, WorkerProcess


class ThisMachine:
    """A thread for each job, each minding one child."""

    def __init__(self, jobs: int) -> None:
        self.slots = jobs
        self._threads = ThreadPoolExecutor(jobs)
        self._children: dict[int, WorkerProcess] = defaultdict(WorkerProcess)
        self._open_jobs: set[threading.Event] = set()

    @contextmanager
    def job(self, function: bytes, limits: TaskLimits) -> Iterator[Callable[[Any], Future[Any]]]:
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

"""Runs tasks in processes on this machine."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from queue import LifoQueue
from typing import Any

from milpkit import TaskLimits, WorkerProcess


class ThisMachine:
    """A thread for each job, each minding one worker process while it runs a task."""

    def __init__(self, jobs: int) -> None:
        self.slots = jobs
        self._threads = ThreadPoolExecutor(jobs)
        self._children = [WorkerProcess() for _ in range(jobs)]
        self._idle: LifoQueue[WorkerProcess] = LifoQueue()
        for number, child in enumerate(self._children):
            self._idle.put(child)
            if jobs > 1 and jobs - number <= (os.cpu_count() or 1):
                # Python then starts on cores that are idle while the caller reads and plans.
                child.start()
        self._open_jobs: set[threading.Event] = set()

    @contextmanager
    def job(self, function: bytes, limits: TaskLimits) -> Iterator[Callable[[Any], Future[Any]]]:
        cancelled = threading.Event()

        def run(item: Any) -> Any:
            if cancelled.is_set():
                return None
            child = self._idle.get()
            try:
                return child.run(function, item, limits, cancelled)
            finally:
                self._idle.put(child)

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
        for child in self._children:
            child.kill()

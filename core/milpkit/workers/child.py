"""One worker process, which runs a task at a time and is killed if the task breaks a limit.

It is a plain subprocess because `multiprocessing` will not do: a fork hangs in HiGHS and torch, a spawn
runs the user's script again, and Dask's workers may start neither.
"""

import contextlib
import logging
import math
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any, Literal

import cloudpickle
import psutil

from milpkit.errors import MilpkitError

log = logging.getLogger("milpkit")
POLL_SECONDS = 0.1
RETRIES = 2
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
SAME_SET_ORDER = {"PYTHONHASHSEED": "0"}
# By default glibc hands each task's arrays back to the kernel, and the next task pays to fault them in.
KEEP_FREED_MEMORY = {"MALLOC_TRIM_THRESHOLD_": str(2**27), "MALLOC_MMAP_THRESHOLD_": str(2**25)}
START = "import sys; sys.path[:] = sys.argv[1:]; from milpkit.workers.serving import serve; serve()"


@dataclass(frozen=True)
class Failure:
    """Stands in for the result of a task that raised an error, crashed or was stopped at a limit."""

    reason: str
    kind: Literal["error", "crash", "time", "cpu", "memory", "cancelled"] = "error"


@dataclass(frozen=True)
class TaskLimits:
    seconds: float = math.inf
    cpu_seconds: float = math.inf
    gigabytes: float = math.inf


def attempt(function: Callable[[Any], Any], item: Any) -> Any:
    try:
        return function(item)
    except MilpkitError as error:
        return Failure(str(error))
    except MemoryError:
        return Failure("ran out of memory", "memory")
    except (Exception, SystemExit) as error:
        return Failure(f"{type(error).__name__}: {error}")


class WorkerProcess:
    """Starts on first use, and again after it has been killed. One thread uses it at a time."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._loaded: bytes | None = None
        self._messenger = ThreadPoolExecutor(1)

    def run(self, function: bytes, item: Any, limits: TaskLimits, cancelled: threading.Event) -> Any:
        """The packed function's result for the item. Starting up and imports do not count as its time.

        A task whose process dies is tried again, since the cause may lie outside it.
        """
        for _ in range(RETRIES):
            result = self._run_once(function, item, limits, cancelled)
            if not (isinstance(result, Failure) and result.kind == "crash"):
                return result
            log.warning("A worker %s; its task is being tried again.", result.reason)
        return self._run_once(function, item, limits, cancelled)

    def _run_once(self, function: bytes, item: Any, limits: TaskLimits, cancelled: threading.Event) -> Any:
        if self._process is None or self._process.poll() is not None:
            self.start()
        if function != self._loaded:
            if failure := self._request(("load", function), TaskLimits(), cancelled):
                return failure
            self._loaded = function
        return self._request(("call", item), limits, cancelled)

    def start(self) -> None:
        self.kill()
        self._process = subprocess.Popen(
            [sys.executable, "-c", START, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=KEEP_FREED_MEMORY | os.environ | ONE_THREAD | SAME_SET_ORDER,
            process_group=0,  # Ctrl-C reaches only the parent, which then kills its children.
        )
        self._watched = psutil.Process(self._process.pid)

    def kill(self) -> None:
        process, self._process, self._loaded = self._process, None, None
        if process is None:
            return
        with contextlib.suppress(psutil.NoSuchProcess):
            for descendant in self._watched.children(recursive=True):
                descendant.kill()
        with contextlib.suppress(BrokenPipeError), process:
            process.kill()

    def _request(self, message: tuple[Any, ...], limits: TaskLimits, cancelled: threading.Event) -> Any:
        process = self._process
        assert process is not None
        deadline = time.monotonic() + limits.seconds
        cpu_deadline = limits.cpu_seconds + (self._cpu_seconds() if limits.cpu_seconds < math.inf else 0)
        reply = self._messenger.submit(_exchange, process, cloudpickle.dumps(message))
        while not wait([reply], POLL_SECONDS).done:
            if cancelled.is_set():
                failure = Failure("was cancelled", "cancelled")
            elif time.monotonic() > deadline:
                failure = Failure(f"was stopped after {limits.seconds:.3g} s", "time")
            elif self._cpu_seconds() > cpu_deadline:
                failure = Failure(f"was stopped after {limits.cpu_seconds:.3g} s of CPU time", "cpu")
            elif self._watched.memory_info().rss > limits.gigabytes * 1e9:
                failure = Failure(f"was stopped at {limits.gigabytes:.3g} GB of memory", "memory")
            else:
                continue
            self.kill()
            return failure
        try:
            return reply.result()
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            self.kill()
            return Failure(f"crashed with exit code {process.returncode}", "crash")

    def _cpu_seconds(self) -> float:
        return sum(self._watched.cpu_times()[:2])


def _exchange(process: Any, message: bytes) -> Any:
    pickle.dump(message, process.stdin)
    process.stdin.flush()
    return pickle.load(process.stdout)

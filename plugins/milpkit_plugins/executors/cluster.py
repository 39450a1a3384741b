"""Runs tasks through Dask. Each Dask thread minds a child process, so limits hold as they do at home."""

from __future__ import annotations

import contextlib
import logging
import math
import operator
import pickle
import secrets
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from functools import partial
from typing import Any

import cloudpickle

from milpkit import Failure, MilpkitError, TaskLimits, WorkerProcess

log = logging.getLogger("milpkit")
DASK_LOG = logging.getLogger("distributed.client")
CONNECT_SECONDS = 10
GOODBYE_SECONDS = 1
LOOK_SECONDS = 2


class Cluster:
    def __init__(self, address: str, jobs: int) -> None:
        if not address:
            raise MilpkitError("Name the Dask scheduler, as in `--cluster ADDRESS`.")
        try:
            from distributed import Client
        except ImportError:
            raise MilpkitError("A cluster needs Dask: pip install 'milpkit[cluster]'.") from None
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise MilpkitError(
                f"No Dask scheduler answers at {address}: {error}. Give the address that "
                "`dask scheduler` prints."
            ) from error
        self._name, self._address = secrets.token_hex(8), address
        self._is_deserted = False
        self._is_lost = False
        DASK_LOG.addFilter(_has_no_traceback)

    @property
    def slots(self) -> int:
        with self._connected():
            return max(1, sum(self._client.nthreads().values()))

    @contextlib.contextmanager
    def job(self, function: bytes, limits: TaskLimits) -> Iterator[Callable[[Any], Any]]:
        # As a task's result, the function travels once, and is made again if its holder dies. The scheduler
        # unpickles each task, so all of milpkit's is inside bytes, and only the workers need to import it.
        with self._connected():
            task = pickle.dumps(partial(_run, function, limits, self._name))
            shared = self._client.submit(pickle.loads, task, pure=False)

        def submit(item: Any) -> Any:
            with self._connected():
                return self._client.submit(operator.call, shared, cloudpickle.dumps(item), pure=False)

        yield submit

    def result(self, future: Any, timeout: float | None) -> Any:
        from distributed import KilledWorker

        deadline = time.monotonic() + (math.inf if timeout is None else timeout)
        with self._connected():
            while True:
                try:
                    return future.result(min(LOOK_SECONDS, max(deadline - time.monotonic(), 0)))
                except KilledWorker:
                    return Failure("crashed its Dask workers", "crash")
                except ImportError as error:
                    raise MilpkitError(
                        f"A worker of the cluster at {self._address} cannot run milpkit: {error}. "
                        "Install the same version of milpkit on every worker."
                    ) from error
                except TimeoutError:
                    if time.monotonic() >= deadline:
                        break
                    self._look_for_workers()
        raise TimeoutError

    def close(self) -> None:
        with contextlib.suppress(Exception):  # The scheduler may be gone, and its workers with it.
            self._client.run(_dismiss, self._name, callback_timeout=GOODBYE_SECONDS, on_error="ignore")
        self._client.close()
        if not self._is_lost:  # Otherwise Dask's last attempt to reconnect may still be failing.
            DASK_LOG.removeFilter(_has_no_traceback)

    def _look_for_workers(self) -> None:
        """Workers may still be queued or be started again, so their absence is said but is no error."""
        was_deserted, self._is_deserted = self._is_deserted, not self._client.nthreads()
        if self._is_deserted and not was_deserted:
            message = (
                "The cluster at %s has no workers. Waiting for one; after Ctrl-C, the same command resumes."
            )
            log.warning(message, self._address)

    @contextlib.contextmanager
    def _connected(self) -> Iterator[None]:
        from distributed.client import ClosedClientError

        try:
            yield
        except (CancelledError, OSError, ClosedClientError) as error:
            self._is_lost = True
            raise MilpkitError(
                f"The Dask scheduler at {self._address} was lost. Run the same command again to resume."
            ) from error


def _has_no_traceback(record: logging.LogRecord) -> bool:
    """Dask logs one when it loses its scheduler, ahead of the error that says so plainly."""
    return not record.exc_info


# What follows runs on the Dask workers.

_children: dict[int, WorkerProcess] = defaultdict(WorkerProcess)
_users: dict[WorkerProcess, str] = {}
_busy: set[WorkerProcess] = set()
_dismissed: dict[str, threading.Event] = {}
_lock = threading.Lock()


def _run(function: bytes, limits: TaskLimits, client: str, item: bytes) -> Any:
    with _lock:
        dismissed = _dismissed.setdefault(client, threading.Event())
        if dismissed.is_set():
            return None
        child = _children[threading.get_ident()]
        _users[child] = client
        _busy.add(child)
    try:
        return child.run(function, cloudpickle.loads(item), limits, dismissed)
    finally:
        with _lock:
            _busy.discard(child)
            if dismissed.is_set():
                child.kill()


def _dismiss(client: str) -> None:
    """End the processes that last worked for this client. Busy ones are killed by their own threads."""
    with _lock:
        _dismissed.setdefault(client, threading.Event()).set()
        for child, user in _users.items():
            if user == client and child not in _busy:
                child.kill()

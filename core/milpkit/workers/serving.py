"""The inside of a worker process: answers its parent's requests until the parent is gone."""

import contextlib
import ctypes
import fcntl
import os
import pickle
import signal
import sys
import threading
import time
from typing import Any

import cloudpickle

import milpkit.model.formulations  # noqa: F401  Most tasks need it, and a worker may start before its first.
from milpkit.extension.registry import installed
from milpkit.workers.child import POLL_SECONDS, Failure, attempt

PR_SET_PDEATHSIG = 1
PIPE_BYTES = 2**20
"""Most instances fit whole, so a worker seldom waits for its parent to read."""


def serve() -> None:
    # The pipes move out of the way, so that a task that prints or reads cannot disturb them.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    _die_with_parent()
    if sys.platform == "linux":
        with contextlib.suppress(PermissionError):  # A user has only so much pipe space.
            fcntl.fcntl(replies, fcntl.F_SETPIPE_SZ, PIPE_BYTES)
    function: Any = None

    def answer(message: bytes) -> bytes:
        nonlocal function
        match pickle.loads(message):
            case ("load", packed):
                installed().entries, function = pickle.loads(packed)
                result = None
            case ("call", item):
                result = function(item)
        return cloudpickle.dumps(result)

    with contextlib.suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            reply = attempt(answer, pickle.load(requests))
            replies.write(pickle.dumps(reply) if isinstance(reply, Failure) else reply)
            replies.flush()
    os._exit(0)


def _die_with_parent() -> None:
    if sys.platform == "linux":
        # Unlike a thread, the kernel acts even while a solver holds the interpreter lock.
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    else:
        threading.Thread(target=_exit_when_orphaned, args=(os.getppid(),), daemon=True).start()


def _exit_when_orphaned(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(POLL_SECONDS)
    os._exit(1)

"""Forks worker processes from a Python that has its imports behind it, which saves most of a second each.

They are real processes that run milpkit's own `serve`, so limits, kills and crashes are as ever.
"""

import importlib
import os
import pickle
import signal
import socket
import subprocess
import sys
import threading
import time
from functools import cache
from pathlib import Path
from types import SimpleNamespace

from milpkit.workers import child

IMPORTS = (
    "milpkit.workers.serving",
    "milpkit.runs.execute",
    "milpkit_plugins.formats.lp",
    "milpkit_plugins.formats.mps",
    "milpkit_plugins.libraries.recovered",
    "milpkit_plugins.libraries.scripts.capture",
    "milpkit_plugins.planners.default",
    "milpkit_plugins.solvers.highs",
    "milpkit_plugins.solvers.scip",
)
LONGEST_MESSAGE = 2**20
_one_at_a_time = threading.Lock()


class Forked:
    """As much of `subprocess.Popen` as `WorkerProcess` uses."""

    def __init__(self, command, env, **_):
        (reads, stdin), (stdout, writes) = os.pipe(), os.pipe()
        self.pid = _ask(("fork", Path.cwd(), dict(env), sys.path), [reads, writes, 2])
        os.close(reads)
        os.close(writes)
        self.stdin, self.stdout, self.returncode = os.fdopen(stdin, "wb"), os.fdopen(stdout, "rb"), None

    def poll(self):
        if self.returncode is None:
            self.returncode = _ask(("poll", self.pid))
        return self.returncode

    def kill(self):
        if self.poll() is None:
            os.kill(self.pid, signal.SIGKILL)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        while self.poll() is None:
            time.sleep(0.002)
        with self.stdout:
            self.stdin.close()


SUBPROCESS = SimpleNamespace(Popen=Forked, PIPE=subprocess.PIPE)
"""Takes the place of that module in `milpkit.workers.child`."""


def dask_setup(worker):
    child.subprocess = SUBPROCESS


def _ask(message, descriptors=()):
    with _one_at_a_time:
        line, _ = _server()
        socket.send_fds(line, [pickle.dumps(message)], descriptors)
        return pickle.loads(line.recv(LONGEST_MESSAGE))


@cache
def _server():
    ours, theirs = socket.socketpair()
    environment = child.KEEP_FREED_MEMORY | os.environ | child.ONE_THREAD | child.SAME_SET_ORDER
    with theirs:
        return ours, subprocess.Popen([sys.executable, __file__], stdin=theirs, env=environment)


def _serve_forks():
    for name in IMPORTS:
        importlib.import_module(name)
    line = socket.socket(fileno=os.dup(0))
    while True:
        message, descriptors, *_ = socket.recv_fds(line, LONGEST_MESSAGE, 3)
        match pickle.loads(message) if message else None:
            case ("fork", *place):
                if not (answer := os.fork()):
                    line.close()
                    _become_a_worker(descriptors, *place)
                for descriptor in descriptors:
                    os.close(descriptor)
            case ("poll", pid):
                ended, status = os.waitpid(pid, os.WNOHANG)
                answer = os.waitstatus_to_exitcode(status) if ended else None
            case None:
                return
        line.send(pickle.dumps(answer))


def _become_a_worker(descriptors, folder, environment, path):
    for standard, descriptor in enumerate(descriptors):
        os.dup2(descriptor, standard)
        os.close(descriptor)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.path[:] = path
    importlib.import_module("milpkit.workers.serving").serve()


if __name__ == "__main__":
    _serve_forks()

"""Runs untrusted code under bubblewrap. Unlike a worker's, its replies are never pickles."""

from __future__ import annotations

import atexit
import contextlib
import os
import pickle
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from functools import cache
from pathlib import Path
from typing import Any

import psutil

import milpkit
from milpkit import MilpkitError
from milpkit_plugins.libraries.scripts.isolation import REMEDIES, ScriptLimits

OPT_OUT = "MILPKIT_SANDBOX"
INSIDE = Path(__file__).resolve().with_name("inside.py")
PYTHON = str(Path(getattr(sys, "_base_executable", sys.executable)).resolve())
CORE = Path(milpkit.__file__).resolve().parent
SYSTEM_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache")
SCRATCH_BYTES = 2**26
POLL_SECONDS = 0.1


class NoSandbox(MilpkitError):
    """A fault of the machine, not of the code."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            f"Code from a language model needs a sandbox, and {cause.strip().rstrip('.')}. "
            f"{OPT_OUT}=off runs such code with your permissions instead."
        )


def opted_out() -> bool:
    return os.environ.get(OPT_OUT) == "off"


def require_sandbox() -> None:
    if not opted_out():
        _try_out(shutil.which("bwrap"))


@cache
def _try_out(bwrap: str | None) -> None:
    if bwrap is None:
        raise NoSandbox("`bwrap` is not on the PATH. On Linux, install bubblewrap 0.8 or later")
    command = [*_confinement(bwrap), PYTHON, "-S", "-c", ""]
    done = subprocess.run(command, env=_environment(), stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        raise NoSandbox(_diagnosis(bwrap, done.stderr.decode(errors="replace").strip()))


def _diagnosis(bwrap: str, said: str) -> str:
    if "Unknown option" in said:
        return (
            f"{bwrap} is older than bubblewrap 0.8, as Ubuntu 22.04's is. Put a later one first on the PATH, "
            "such as conda-forge's"
        )
    if "setting up uid map" in said or "RTM_NEWADDR" in said:
        return (
            f"the system does not let {bwrap} make one ({said}). On Ubuntu 24.04 and later that is AppArmor, "
            "and docs/formulations.md has the profile that allows it"
        )
    return f"it does not start here: {said}"


def _packages() -> list[str]:
    """The rest of `sys.path` may be the user's own folders."""
    return [folder for folder in sys.path if Path(folder).name in ("site-packages", "dist-packages")]


def _confinement(bwrap: str) -> list[str]:
    python = [PYTHON, *(f"{sys.base_prefix}/{name}" for name in ("lib", sys.platlibdir))]
    visible = dict.fromkeys([*SYSTEM_LIBRARIES, *python, *_packages(), str(CORE), str(INSIDE)])
    return [
        bwrap,
        *("--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"),
        *("--die-with-parent", "--new-session", "--hostname", "sandbox"),
        *("--proc", "/proc", "--dev", "/dev"),
        *("--size", str(SCRATCH_BYTES), "--tmpfs", "/scratch", "--chdir", "/scratch"),
        *(word for path in visible for word in ("--ro-bind-try", path, path)),
        *(word for path in ("/proc", "/dev", "/") for word in ("--remount-ro", path)),
    ]


def _environment() -> dict[str, str]:
    """bubblewrap itself gets no more, since its environment can be read from inside."""
    return {
        "PYTHONHOME": sys.base_prefix,
        "PYTHONPATH": os.pathsep.join([str(CORE.parent), *_packages()]),
        "PYTHONHASHSEED": "0",
        **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    }


class _Sandbox:
    """One process, for one text. The kernel limits it too, in case nobody is watching."""

    def __init__(self, text: str, limits: ScriptLimits, stack: contextlib.ExitStack) -> None:
        require_sandbox()
        self.owner, self._limits = (text, limits, opted_out()), limits
        self._channel, theirs = map(stack.enter_context, socket.socketpair())
        confinement = [] if opted_out() else _confinement(str(shutil.which("bwrap")))
        self._process = stack.enter_context(
            subprocess.Popen(
                [*confinement, PYTHON, "-S", "-P", str(INSIDE)],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                env=_environment(),
                cwd=stack.enter_context(tempfile.TemporaryDirectory(prefix="milpkit-scratch-")),
                process_group=0,
            )
        )
        theirs.close()
        self._root = psutil.Process(self._process.pid)
        stack.callback(self._kill)
        if not self._channel.recv(1):  # None of the text has run yet.
            cause = self._process.communicate()[1].decode(errors="replace").strip().rpartition("\n")[2]
            raise NoSandbox(f"Python does not start in it: {cause}")
        self._own = self._processes()
        self._cpu_at_start = self._cpu_seconds()
        self._channel.sendall(pickle.dumps((text, limits.cpu_seconds, limits.gigabytes, SCRATCH_BYTES)))
        self._channel.settimeout(POLL_SECONDS)

    def is_fresh(self) -> bool:
        """Alive, and with enough of the kernel's allowance of CPU time left for a whole request."""
        with contextlib.suppress(psutil.NoSuchProcess):
            used = self._cpu_seconds() - self._cpu_at_start
            return self._process.poll() is None and used < self._limits.cpu_seconds
        return False

    def ask(self, request: Any) -> bytes:
        seconds = self._limits.cpu_seconds
        deadline = time.monotonic() + milpkit.hard_limits(seconds)["time_limit"]
        cpu_deadline = self._cpu_seconds() + seconds
        self._channel.sendall(pickle.dumps(request))
        reply = bytearray()
        while len(reply) < 8 or len(reply) - 8 < int.from_bytes(reply[:8]):
            try:
                piece = self._channel.recv(2**20)
                if not piece:
                    raise ConnectionError
                reply += piece
            except TimeoutError:
                self._refuse_other_processes()
                self._check_memory()
            if len(reply) > self._limits.gigabytes * 1e9 / 4:
                raise MilpkitError(f"sent back too much.{REMEDIES['memory']}")
            if self._cpu_seconds() > cpu_deadline or time.monotonic() > deadline:
                raise MilpkitError(f"was stopped at its limit of {seconds:g} s.{REMEDIES['cpu']}")
        self._refuse_other_processes()
        return bytes(reply[8:])

    def _refuse_other_processes(self) -> None:
        """The kernel's limit on processes does not hold for root."""
        if len(self._processes()) > len(self._own):
            raise MilpkitError("was stopped for starting another process.")

    def _check_memory(self) -> None:
        """macOS has no limit on address space."""
        if sum(process.memory_info().rss for process in self._own) > self._limits.gigabytes * 1e9:
            raise MilpkitError(f"was stopped at {self._limits.gigabytes:g} GB of memory.{REMEDIES['memory']}")

    def _processes(self) -> list[psutil.Process]:
        return [self._root, *self._root.children(recursive=True)]

    def _cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:4]) for process in self._own)

    def _kill(self) -> None:
        with contextlib.suppress(psutil.NoSuchProcess):
            for process in self._processes():
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.kill()


class _Latest:
    """Starting Python takes longer than many builds, so a sandbox stays on until another text needs one."""

    def __init__(self) -> None:
        self._sandbox: _Sandbox | None = None
        self._stack = contextlib.ExitStack()
        self._lock = threading.Lock()
        atexit.register(self._stack.close)

    def ask(self, text: str, limits: ScriptLimits, request: Any) -> bytes:
        """What `inside.py` answers, or what the text has made of that: trust none of it."""
        with self._lock:
            sandbox, self._sandbox = self._sandbox, None
            try:
                if not (sandbox and sandbox.owner == (text, limits, opted_out()) and sandbox.is_fresh()):
                    self._stack.close()
                    sandbox = _Sandbox(text, limits, self._stack)
                reply = sandbox.ask(request)
                self._sandbox = sandbox
                return reply
            except (ConnectionError, TimeoutError, psutil.NoSuchProcess):
                raise MilpkitError("crashed.") from None
            finally:
                if self._sandbox is None:
                    self._stack.close()


ask = _Latest().ask

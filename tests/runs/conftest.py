import json
import os
import subprocess
import sys
import time

import psutil
import pytest
import toy_runs
import toy_settings

import milpkit
from milpkit.extension.registry import installed

# A shell's background job inherits an ignored SIGINT, so the handler is put back as on a terminal.
COMMAND = (
    "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
    "import milpkit, toy_runs; milpkit.register(toy_runs); from milpkit.cli.main import main; main()"
)


@pytest.fixture(autouse=True)
def _toy_plugins(monkeypatch):
    monkeypatch.setattr(installed(), "entries", list(installed().entries))
    milpkit.register(toy_runs)


@pytest.fixture
def inline():
    """Registers the executor `inline`."""
    milpkit.register(toy_settings)


@pytest.fixture
def lines():
    return lambda path: [json.loads(line) for line in path.read_text().splitlines()]


@pytest.fixture
def contents():
    return lambda folder: {
        str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


@pytest.fixture
def wait_for():
    def wait(condition, seconds=120):
        deadline = time.monotonic() + seconds
        while not (result := condition()):
            assert time.monotonic() < deadline, "waited in vain"
            time.sleep(0.02)
        return result

    return wait


@pytest.fixture
def gone():
    def ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return lambda processes: all(map(ended, processes))


@pytest.fixture
def launch(repository, without_pandas):
    """Starts Python with these arguments, and kills it after the test."""
    started = []

    def start(*arguments):
        path = os.pathsep.join([without_pandas, str(repository / "tests/support"), *sys.path])
        process = psutil.Popen(
            [sys.executable, *map(str, arguments)],
            env=os.environ | {"PYTHONPATH": path},
            stderr=subprocess.PIPE,
            text=True,
        )
        started.append(process)
        return process

    yield start
    for process in started:
        if process.poll() is None:
            process.kill()
        process.communicate()


@pytest.fixture
def launch_milpkit(launch):
    return lambda *arguments: launch("-c", COMMAND, *arguments, "--library", "toy-runs")

import gc
import logging
import os
import subprocess
from contextlib import nullcontext
from pathlib import Path

import pytest
import toy_library
import warm_workers
from click.testing import CliRunner

import milpkit
from milpkit.cli.main import main
from milpkit.extension.registry import installed
from milpkit_plugins.planners import default
from milpkit_plugins.planners.probing.prober import Prober

os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Imports leave little garbage, and each full search for it would walk all that torch holds."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


def pytest_collection_modifyitems(items):
    """The formulations' many quick files come last, so that parallel workers finish together."""
    items.sort(key=lambda item: item.path.parent.name == "formulations" and item.path.stem != "test_library")


@pytest.fixture(autouse=True, scope="session")
def _private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MILPKIT_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True, scope="session")
def without_pandas():
    """A folder for the PYTHONPATH of new processes, in which they then start as a default install does."""
    folder = str(Path(__file__).parent / "support/without_pandas")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", folder, prepend=os.pathsep)
        yield folder


@pytest.fixture(autouse=True, scope="session")
def _no_probes():
    """Probes would add seconds to every plan, and so would a process for a plan's or a run's brief solves.

    The fixture `probes` brings both back. Solvers that are made to misbehave keep their process.
    """

    def solver(toolkit):
        return (
            nullcontext(toolkit.load_solver())
            if toolkit.solver == "highs"
            else milpkit.GuardedSolver(toolkit)
        )

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(default, "Prober", lambda request, seconds, workers: Prober(request, 0, workers))
        patch.setattr(default, "GuardedSolver", solver)
        patch.setattr("milpkit.runs.execute.GuardedSolver", solver)
        patch.setattr("milpkit.runs.streaming.GuardedSolver", solver)
        yield


@pytest.fixture
def probes(monkeypatch):
    monkeypatch.setattr(default, "Prober", Prober)
    monkeypatch.setattr(default, "GuardedSolver", milpkit.GuardedSolver)
    monkeypatch.setattr("milpkit.runs.execute.GuardedSolver", milpkit.GuardedSolver)


@pytest.fixture(autouse=True, scope="session")
def _warm_workers():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("milpkit.workers.child.subprocess", warm_workers.SUBPROCESS)
        yield


@pytest.fixture
def fresh_workers(monkeypatch):
    """Each worker is a new Python, as it is for users."""
    monkeypatch.setattr("milpkit.workers.child.subprocess", subprocess)


@pytest.fixture(autouse=True)
def _restore_logging():
    """The command line takes over the logger, and tests share a process."""
    yield
    log = logging.getLogger("milpkit")
    log.handlers.clear()
    log.setLevel(logging.NOTSET)


@pytest.fixture
def toys():
    """Registers the library `toys` for one test."""
    milpkit.register(toy_library)
    yield
    installed.cache_clear()


@pytest.fixture
def milpkit_command():
    """Runs `milpkit ARGUMENTS` in this process. An error that would show a traceback fails the test."""
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="session")
def repository():
    return Path(__file__).parent.parent

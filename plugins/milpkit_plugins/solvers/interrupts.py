"""Lets Ctrl-C stop a solver."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait


def run_interruptibly(run: Callable[[], object], stop: Callable[[], object]) -> None:
    """Run native code in a thread of its own, so that this one can hear Ctrl-C and stop it.

    HiGHS needs the new thread anyway: it fixes its thread count, per thread, at the first solve.
    """
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(run)
        try:
            while not running.done():  # Gurobi's signal handler would not wake an endless wait.
                wait([running], timeout=0.05)
            running.result()
        finally:
            while not running.done():  # A solver that is still starting up forgets a request to stop.
                stop()
                wait([running], timeout=0.05)

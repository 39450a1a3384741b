"""Lets Ctrl-C stop a solver."""

from collections.abc import Callable
from threading import Lock, Thread

POLL_SECONDS = 0.05


def run_interruptibly(run: Callable[[], object], stop: Callable[[], object]) -> None:
    """Run native code in a thread of its own, so that this one can hear Ctrl-C and stop it.

    HiGHS needs the new thread anyway: it fixes its thread count, per thread, at the first solve.
    Only bare locks are used, since an interrupt can leave the lock of a future or an event held for ever.
    """
    ending: list[BaseException | None] = []
    turn, running = Lock(), Lock()  # The solver runs only if its thread is the first to take the turn.

    def work() -> None:
        if not turn.acquire(blocking=False):
            return
        try:
            run()
            ending.append(None)
        except BaseException as error:
            ending.append(error)
        finally:
            running.release()

    running.acquire()
    thread = Thread(target=work, daemon=True)
    try:
        thread.start()
        while not ending:  # Gurobi's signal handler would not wake an endless wait.
            running.acquire(timeout=POLL_SECONDS)
    finally:
        if not turn.acquire(blocking=False):
            while not ending:  # A solver that is still starting up forgets a request to stop.
                stop()
                running.acquire(timeout=POLL_SECONDS)
    thread.join()
    if error := ending.pop():
        raise error

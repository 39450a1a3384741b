"""Finds a feasible point of a target, and remembers the outcome."""

from __future__ import annotations

import contextlib
import hashlib
import logging
from functools import partial

import numpy as np

from milpkit import Failure, Instance, Solver, Workers, atomic_write, cache_folder, find_point, hard_limits

log = logging.getLogger("milpkit")
CACHE_VERSION = 1


def point_of(instance: Instance) -> np.ndarray:
    assert instance.point is not None
    return instance.point


def search(instance: Instance, solver: Solver, seconds: float, workers: Workers) -> np.ndarray | Failure:
    """The solver's first solution. Running out of time is remembered too, so that a rerun agrees."""
    key = f"{instance.digest()} {type(solver).__name__} {solver.version} {seconds}"
    path = cache_folder() / f"points-{CACHE_VERSION}" / f"{hashlib.sha256(key.encode()).hexdigest()}.npy"
    out_of_time = Failure(f"the solver found none in {seconds:.3g} s.")
    with contextlib.suppress(OSError, ValueError, EOFError):
        remembered = np.load(path, allow_pickle=False)
        if not remembered.size:
            return out_of_time
        if (point := instance.verified(remembered)) is not None:
            return point
    log.info(
        "Searching up to %.3g s for a feasible point of a target with %d nonzeros.",
        seconds,
        instance.matrix.nnz,
    )
    [result] = workers.map(partial(find_point, solver=solver), [instance], **hard_limits(seconds))
    if isinstance(result, Failure):
        if result.kind != "cpu":
            return Failure(f"the solver failed ({result.reason}).")
        point = None
    elif result.solution is None:
        return Failure(f"the solver reports {result.status}.")
    else:
        point = _tidied(instance, result.solution)
    with contextlib.suppress(OSError), atomic_write(path) as file:  # The cache may be read-only.
        np.save(file, np.zeros(0) if point is None else point)
    return out_of_time if point is None else point


def _tidied(instance: Instance, x: np.ndarray) -> np.ndarray:
    """Without the solver's rounding errors if it stays feasible, since values are compared exactly."""
    tidy = instance.verified(np.where(abs(x - np.round(x)) < 1e-7, np.round(x), x))
    return x if tidy is None else tidy

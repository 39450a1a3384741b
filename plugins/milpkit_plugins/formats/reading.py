"""What the readers share."""

import numpy as np

INFINITY = 1e20  # HiGHS, SCIP and Gurobi all take a bound of this size as no bound.


def quoted(text: object) -> str:
    """A piece of a file, short and safe to print."""
    shown = str(text)
    return repr(shown if len(shown) <= 60 else shown[:57] + "...")


def with_infinities(bounds: np.ndarray) -> np.ndarray:
    return np.where(abs(bounds) >= INFINITY, np.copysign(np.inf, bounds), bounds)

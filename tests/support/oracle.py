"""Solves small instances through SciPy, so that tests of formulations do not lean on milpkit's solvers."""

import sys
import warnings
from dataclasses import replace
from functools import lru_cache
from types import SimpleNamespace

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp


def solved(cost, **model):
    """SciPy's `milp` with no gap, and without a heuristic that doubles the time of a tiny solve."""
    options = {"mip_rel_gap": 0, "time_limit": 60, "mip_heuristic_run_feasibility_jump": False}
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Unrecognized options")
        return milp(cost, options=options, **model)


@lru_cache(1)
def optimum(instance):
    """The optimal objective in the instance's own sense, or None if there is none."""
    sign = 1 if instance.sense == "min" else -1
    rows = LinearConstraint(instance.matrix, instance.row_lower, instance.row_upper)
    result = solved(
        sign * instance.cost,
        constraints=rows if instance.size.constraints else (),
        integrality=instance.integral,
        bounds=Bounds(instance.lower, instance.upper),
    )
    return sign * result.fun + instance.offset if result.status == 0 else None


def build_with_data(formulation, seed=0, **parameters):
    """The instance, and the local variables of the function that built it.

    A test can then work out the optimum from the raw data (distances, demands) and not from the matrix.
    """
    frames, previous = [], sys.getprofile()

    def watch(frame, *_):
        if frame.f_code is formulation.function.__code__:
            frames.append(frame)  # A frame that is held keeps its locals after it returns.
            sys.setprofile(previous)

    sys.setprofile(watch)
    try:
        instance = formulation.build(parameters, seed)
    finally:
        sys.setprofile(previous)
    return instance, SimpleNamespace(**frames[0].f_locals)


def relaxed(instance):
    return replace(instance, integral=np.zeros_like(instance.integral))

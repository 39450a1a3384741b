"""Solves small instances through SciPy, so that tests of formulations do not lean on milpkit's solvers."""

import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp


def optimum(instance):
    """The optimal objective in the instance's own sense, or None if there is none."""
    sign = 1 if instance.sense == "min" else -1
    rows = LinearConstraint(instance.matrix, instance.row_lower, instance.row_upper)
    result = milp(
        sign * instance.cost,
        constraints=rows if instance.size.constraints else (),
        integrality=instance.integral,
        bounds=Bounds(instance.lower, instance.upper),
        options={"mip_rel_gap": 0, "time_limit": 60},
    )
    return sign * result.fun + instance.offset if result.status == 0 else None


def build_with_data(formulation, seed=0, **parameters):
    """The instance, and the local variables of the function that built it.

    A test can then work out the optimum from the raw data (distances, demands) and not from the matrix.
    """
    captured = {}

    def watch(frame, event, _):
        if event == "return" and frame.f_code is formulation.function.__code__:
            captured.update(frame.f_locals)

    previous = sys.getprofile()
    sys.setprofile(watch)
    try:
        instance = formulation.build(parameters, seed)
    finally:
        sys.setprofile(previous)
    return instance, SimpleNamespace(**captured)


def relaxed(instance):
    return replace(instance, integral=np.zeros_like(instance.integral))

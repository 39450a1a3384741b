"""What a solver answers before milpkit has checked it, and the models on which solvers go wrong."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from milpkit import Instance


@dataclass(frozen=True)
class Answer:
    """One run of a solver. The status is a SolveResult's, or "unbounded-or-infeasible"."""

    status: str
    solution: np.ndarray | None = None
    bound: float = math.nan
    nodes: int = 0
    work: float = 0.0
    solutions: Sequence[np.ndarray] = ()
    trace: Sequence[tuple[float, float]] = ()


def without_solver(instance: Instance) -> Answer | None:
    """The answer for models that solvers refuse or misjudge: crossed bounds, or no variables."""
    for lower, upper in ((instance.lower, instance.upper), (instance.row_lower, instance.row_upper)):
        if ((lower > upper + 1e-9) | np.isposinf(lower) | np.isneginf(upper)).any():
            return Answer("infeasible")
    if instance.size.variables:
        return None
    return Answer("optimal", np.zeros(0)) if instance.is_feasible(np.zeros(0)) else Answer("infeasible")


def needs_coefficients_up_to(size: float, instance: Instance) -> bool:
    """Whether a coefficient this small could, within its variable's bounds, matter to its row."""
    tiny = abs(instance.matrix.data) <= size
    reach = np.maximum(abs(instance.lower), abs(instance.upper))[instance.matrix.indices[tiny]]
    return bool((abs(instance.matrix.data[tiny]) * reach > 1e-7).any())

"""What solvers are asked and what they answer, and the `solve` command."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import numpy as np

Status: TypeAlias = Literal[
    "optimal", "infeasible", "unbounded", "time-limit", "node-limit", "solution-limit"
]


@dataclass(frozen=True)
class SolveSettings:
    time_limit: float | None = None
    gap: float = 1e-4
    threads: int = 1
    seed: int = 0
    node_limit: int | None = None
    first_solution: bool = False
    """Stop at the first feasible solution."""


@dataclass(frozen=True, eq=False)
class SolveResult:
    """`objective` and `bound` are in the instance's own sense; they and `solution` are None if not found."""

    status: Status
    objective: float | None
    bound: float | None
    seconds: float
    """Wall-clock time."""
    cpu_seconds: float
    """On one thread, what `seconds` would be on an idle machine."""
    nodes: int
    work: float
    """A repeatable measure of effort, in the solver's own unit."""
    solution: np.ndarray | None = field(default=None, repr=False)


@dataclass(frozen=True, eq=False)
class Relaxation:
    """An LP optimum. `basis` codes each variable: 0 at lower, 1 basic, 2 at upper, 3 free at zero."""

    objective: float
    solution: np.ndarray
    duals: np.ndarray
    basis: np.ndarray

"""What solvers are asked and what they answer."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

import numpy as np

from milpkit.errors import MilpkitError
from milpkit.model.instance import Instance

Status: TypeAlias = Literal[
    "optimal",
    "infeasible",
    "unbounded",
    "time-limit",
    "node-limit",
    "solution-limit",
    "work-limit",
    "objective-limit",
    "memory-limit",
    "numerical-trouble",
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
    parameters: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The solver's own, from its `SolverSpace`."""
    all_solutions: bool = False
    """Also return the other solutions found on the way, if the solver can."""
    step_limit: int | None = None
    """If the solver `counts_steps`: stop with "work-limit" after so many, alike on every machine."""
    trace: bool = False
    """Fill the result's `trace`, if the solver `keeps_trace`."""

    def __post_init__(self) -> None:
        for name, least in (("time_limit", 0), ("gap", 0), ("threads", 1), ("node_limit", 0)):
            value = getattr(self, name)
            if value is not None and not value >= least:
                raise MilpkitError(f"A solver's {name.replace('_', ' ')} is {least} or more, not {value}.")


@dataclass(frozen=True)
class SolverSpace:
    """The solver's own parameters that `configure` may change. None is a gap, a tolerance or a limit."""

    choices: Mapping[str, Sequence[str]]
    """Each parameter's values, the default first."""
    portfolio: Sequence[Mapping[str, str]]
    """Settings that often help, the likeliest first. Each names only what it changes."""
    file_name: str
    file_text: Callable[[Mapping[str, str]], str]
    """The solver's settings file for these parameters."""
    limit_portfolio: Sequence[Mapping[str, str]] = ()
    """In place of `portfolio`, for solves that end at a time limit."""
    limit_choices: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """In place of their entries in `choices`, for such solves."""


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
    solutions: tuple[np.ndarray, ...] = field(default=(), repr=False)
    """With `all_solutions`, the feasible points that the solver kept, in any order."""
    trace: tuple[tuple[float, float], ...] = field(default=(), repr=False)
    """The wall-clock time and the objective of each incumbent, in order."""

    def verified(self, instance: Instance) -> SolveResult:
        """With the solution as `Instance.verified` leaves it, or with none if it is false."""
        if self.solution is None:
            return self
        if (point := instance.verified(self.solution)) is None:
            return replace(self, status="numerical-trouble", objective=None, solution=None)
        return replace(self, objective=instance.objective(point), solution=point)


@dataclass(frozen=True, eq=False)
class Relaxation:
    """An LP optimum. `basis` codes each variable: 0 at lower, 1 basic, 2 at upper, 3 free at zero."""

    objective: float
    solution: np.ndarray
    duals: np.ndarray
    basis: np.ndarray

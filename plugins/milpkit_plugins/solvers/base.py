"""The solver protocol for the three solvers: their parameters, and results that mean the same for each."""

from __future__ import annotations

import copy
import logging
import math
import time
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

import numpy as np

from milpkit import Instance, MilpkitError, Relaxation, SolveResult, SolverSpace, SolveSettings
from milpkit_plugins.solvers.answers import Answer, needs_coefficients_up_to, without_solver
from milpkit_plugins.solvers.verifying import Verifier

log = logging.getLogger("milpkit")
SEEDS = 2_000_000_000  # The range that all three accept.


class Backend(ABC):
    keeps_trace = True
    SPACE: ClassVar[SolverSpace]
    STRICT: ClassVar[dict[str, str]] = {}
    """The solver's tightest tolerances, for a model on which its usual ones gave a false solution."""
    NAMES: ClassVar[dict[str, str]] = {}
    """The solver's own names for the "gap", the "absolute_gap", the "seed" and the objective's "cutoff"."""

    def __init__(self, parameters: str = "") -> None:
        self.parameters: dict[str, str] = {}
        for pair in filter(str.strip, parameters.split(",")):
            name, equals, value = pair.partition("=")
            if not equals:
                raise MilpkitError(f"Write the solver parameter {pair!r} as NAME=VALUE.")
            self.parameters[name.strip()] = value.strip()

    @abstractmethod
    def _solve(self, instance: Instance, settings: SolveSettings) -> Answer: ...

    @abstractmethod
    def _relax(self, instance: Instance, iteration_limit: int | None) -> Relaxation | None: ...

    @abstractmethod
    def _presolve(self, instance: Instance) -> int: ...

    def presolved_nonzeros(self, instance: Instance) -> int:
        """How many nonzeros presolve leaves: none if it settles the model."""
        return 0 if without_solver(instance) else self._presolve(instance)

    def space(self) -> SolverSpace:
        """Parameters that the user has set are left out of the search, and go into every file."""
        given = set(map(_folded, self.parameters))
        choices = {name: values for name, values in self.SPACE.choices.items() if _folded(name) not in given}

        def searchable(portfolio: Sequence[Mapping[str, str]]) -> list[dict[str, str]]:
            return [{name: each[name] for name in each if name in choices} for each in portfolio]

        return SolverSpace(
            choices,
            searchable(self.SPACE.portfolio),
            self.SPACE.file_name,
            lambda parameters: self.SPACE.file_text({**parameters, **self.parameters}),
            searchable(self.SPACE.limit_portfolio),
            {name: values for name, values in self.SPACE.limit_choices.items() if name in choices},
        )

    def overrides(self) -> dict[str, float]:
        """Those of `NAMES` that the user's parameters set, and which so override milpkit's settings."""
        given = {_folded(name): value for name, value in self.parameters.items()}
        found = {}
        for meaning, name in self.NAMES.items():
            with suppress(KeyError, ValueError):  # The solver has its own words for a bad value.
                found[meaning] = float(given[_folded(name)])
        return found

    def solve(self, instance: Instance, settings: SolveSettings) -> SolveResult:
        if settings.parameters:
            return self._with(settings.parameters).solve(instance, replace(settings, parameters={}))
        started, cpu_started = time.perf_counter(), time.process_time()
        settings = replace(settings, seed=int(settings.seed) % SEEDS)
        answer = without_solver(instance) or self._answer(instance, settings)
        if answer.status == "infeasible" and "cutoff" in self.overrides():  # Nothing beats the cutoff.
            answer = replace(answer, status="objective-limit", bound=math.nan)
        if answer.status == "numerical-trouble":
            log.warning("The solver cannot solve this model exactly. Use a smaller big-M, or rescale it.")
        elif answer.status in ("infeasible", "unbounded") and needs_coefficients_up_to(1e-12, instance):
            log.warning("Solvers take coefficients up to 1e-12 for 0, so this model may have an optimum.")
            answer = replace(answer, status="numerical-trouble", solution=None, bound=math.nan)
        has_optimum = answer.status not in ("infeasible", "unbounded")
        solution = answer.solution if has_optimum else None
        objective = None if solution is None else instance.objective(solution)
        bound = float(answer.bound) if has_optimum and math.isfinite(answer.bound) else None
        kept = map(instance.verified, answer.solutions if has_optimum else ())
        return SolveResult(
            status=answer.status,  # type: ignore[arg-type]
            objective=objective,
            bound=objective if bound is None and answer.status == "optimal" else bound,
            seconds=time.perf_counter() - started,
            cpu_seconds=time.process_time() - cpu_started,
            nodes=int(answer.nodes),
            work=float(answer.work),
            solution=solution,
            solutions=tuple(x for x in kept if x is not None),
            trace=tuple(answer.trace),
        )

    def relax(self, instance: Instance, iteration_limit: int | None = None) -> Relaxation | None:
        answer = without_solver(instance)
        if answer is None:
            return self._relax(instance, iteration_limit)
        if answer.solution is None:
            return None
        duals = np.zeros(instance.size.constraints)
        return Relaxation(instance.offset, answer.solution, duals, np.zeros(0, np.int8))

    def _answer(self, instance: Instance, settings: SolveSettings) -> Answer:
        if settings.step_limit is not None:  # Solving again to repair the answer would exceed the steps.
            return self._solve(instance, settings)
        overrides = self.overrides()
        gaps = overrides.get("gap", settings.gap), overrides.get("absolute_gap", 0)
        return Verifier(self._solve, self._with(self.STRICT)._solve, *gaps).solve(instance, settings)

    def _with(self, parameters: Mapping[str, str]) -> Backend:
        """The user's own parameters come before these."""
        configured = copy.copy(self)
        configured.parameters = {**parameters, **self.parameters}
        return configured


def names_of(instance: Instance) -> tuple[list[str], list[str]]:
    """Of the variables and of the rows; numbers stand in for missing ones."""
    columns = instance.column_names or map("x{}".format, range(instance.size.variables))
    rows = instance.row_names or map("c{}".format, range(instance.size.constraints))
    return list(columns), list(rows)


def _folded(name: str) -> str:
    """Gurobi ignores case and underscores in a parameter's name."""
    return name.lower().replace("_", "")

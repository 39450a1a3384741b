"""HiGHS."""

from __future__ import annotations

import itertools
import logging
import math
from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar

import highspy
import numpy as np

from milpkit import Instance, MilpkitError, Relaxation, SolveSettings
from milpkit_plugins.solvers import spaces
from milpkit_plugins.solvers.answers import Answer, needs_coefficients_up_to
from milpkit_plugins.solvers.base import Backend, names_of
from milpkit_plugins.solvers.interrupts import run_interruptibly

log = logging.getLogger("milpkit")
LARGEST_COEFFICIENT, LARGEST_COST = 1e15, 1e20
FOR_ANY_POINT: dict[str, Any] = {"presolve_rule_off": 1 << 15, "mip_detect_symmetry": "false"}
"""Probing, which is rule 15, and symmetry help to prove a bound, and only delay the first solution."""
STATUSES = {
    "kOptimal": "optimal",
    "kInfeasible": "infeasible",
    "kUnbounded": "unbounded-or-infeasible",
    "kUnboundedOrInfeasible": "unbounded-or-infeasible",
    "kTimeLimit": "time-limit",
    "kSolutionLimit": "node-limit",  # HiGHS has one status for both limits.
    "kIterationLimit": "work-limit",
    "kInterrupt": "work-limit",  # A user's interrupt is raised instead.
    "kObjectiveBound": "objective-limit",
    "kObjectiveTarget": "objective-limit",
    "kMemoryLimit": "memory-limit",
    "kPresolveError": "numerical-trouble",
    "kSolveError": "numerical-trouble",
    "kPostsolveError": "numerical-trouble",
    "kUnknown": "numerical-trouble",
}


class Highs(Backend):
    counts_steps = True
    SPACE = spaces.HIGHS
    STRICT: ClassVar = {"mip_feasibility_tolerance": "1e-10", "primal_feasibility_tolerance": "1e-9"}
    NAMES: ClassVar = {
        "gap": "mip_rel_gap",
        "absolute_gap": "mip_abs_gap",
        "seed": "random_seed",
        "cutoff": "objective_bound",
    }

    @property
    def version(self) -> str:
        return highspy.Highs().version()

    def to_model(self, instance: Instance) -> highspy.Highs:
        highs = _empty_for(instance)
        _load(highs, instance, instance.integral)
        columns, rows = names_of(instance)
        for column, name in enumerate(columns):
            highs.passColName(column, name)
        for row, name in enumerate(rows):
            highs.passRowName(row, name)
        return highs

    def _solve(self, instance: Instance, settings: SolveSettings) -> Answer:
        if _is_out_of_range(instance):
            return self._fallback._solve(instance, settings)
        options = {
            "time_limit": settings.time_limit,
            "mip_rel_gap": settings.gap,
            "threads": settings.threads,
            "random_seed": settings.seed,
            "mip_max_nodes": settings.node_limit,
            "mip_max_improving_sols": 1 if settings.first_solution else None,
            "mip_improving_solution_save": "true" if settings.all_solutions else None,
        }
        if settings.first_solution and not instance.cost.any():
            options |= FOR_ANY_POINT
        highs, trace = self._loaded(instance, instance.integral, options), []
        if settings.trace:
            highs.cbMipImprovingSolution.subscribe(lambda event: trace.append(_incumbent_of(event)))
        if (step_limit := settings.step_limit) is not None:
            # HiGHS has no limit on work. But it asks whether to stop at fixed points, which can be counted.
            asked = itertools.count(1)
            highs.cbMipInterrupt.subscribe(lambda ask: None if next(asked) < step_limit else ask.interrupt())
        _run(highs, highs.run)
        info, status = highs.getInfo(), STATUSES.get(highs.getModelStatus().name)
        if status is None:
            why = highs.modelStatusToString(highs.getModelStatus())
            raise MilpkitError(f"HiGHS stopped with the status {why!r}. Try another solver.")
        bound = info.mip_dual_bound if instance.integral.any() else math.nan
        found = info.primal_solution_status == highspy.kSolutionStatusFeasible
        counts_solutions = settings.first_solution or "mip_max_improving_sols" in self.parameters
        if status == "node-limit" and found and counts_solutions:
            status = "solution-limit"
        minimised = info.objective_function_value * (1 if instance.sense == "min" else -1)
        if status == "optimal" and minimised > self.overrides().get("cutoff", math.inf):
            status, bound = "objective-limit", math.nan  # The search was cut off, not completed.
        return Answer(
            status,
            solution=np.array(highs.getSolution().col_value) if found else None,
            bound=bound,
            nodes=max(info.mip_node_count, 0),
            work=max(info.simplex_iteration_count, 0),
            solutions=[np.array(kept.col_value) for kept in highs.getSavedMipSolutions()],
            trace=trace,
        )

    def _relax(self, instance: Instance, iteration_limit: int | None) -> Relaxation | None:
        if _is_out_of_range(instance):
            return self._fallback._relax(instance, iteration_limit)
        options = {"threads": 1, "solver": "simplex", "simplex_iteration_limit": iteration_limit}
        highs = self._loaded(instance, np.zeros_like(instance.integral), options)
        _run(highs, highs.run)
        if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            return None
        solution = highs.getSolution()
        x = np.array(solution.col_value)
        basis = np.fromiter(map(int, highs.getBasis().col_status), np.int8)
        return Relaxation(instance.objective(x), x, np.array(solution.row_dual), basis)

    def _presolve(self, instance: Instance) -> int:
        if _is_out_of_range(instance):
            return self._fallback._presolve(instance)
        highs = self._loaded(instance, instance.integral, {"threads": 1})
        _run(highs, highs.presolve)
        reduced = highs.getPresolvedLp()  # An emptied one keeps its old entries.
        return len(reduced.a_matrix_.value_) if reduced.num_row_ and reduced.num_col_ else 0

    @cached_property
    def _fallback(self) -> Backend:
        """With its own limits lifted, HiGHS crashes on such models or calls feasible ones infeasible."""
        from milpkit_plugins.solvers.scip import Scip

        log.warning(
            "HiGHS takes no coefficient of 1e15 or cost of 1e20, so SCIP solves models that have one."
        )
        return Scip()

    def _loaded(self, instance: Instance, integral: np.ndarray, options: dict[str, Any]) -> highspy.Highs:
        highs = _empty_for(instance)  # A reused object would keep its clock.
        for name, value in (options | self.parameters).items():
            if value is not None and highs.setOptionValue(name, str(value)) == highspy.HighsStatus.kError:
                raise MilpkitError(f"HiGHS refuses {name}={value}. Check the name and range in its manual.")
        _load(highs, instance, integral)
        return highs


def _run(highs: highspy.Highs, method: Callable[[], object]) -> None:
    highs.HandleUserInterrupt = True
    run_interruptibly(method, highs.cancelSolve)
    highs.HandleUserInterrupt = False  # Its callbacks would keep the model in memory.


def _incumbent_of(event: Any) -> tuple[float, float]:
    return event.data_out.running_time, event.data_out.objective_function_value


def _empty_for(instance: Instance) -> highspy.Highs:
    highs = highspy.Highs()
    highs.silent()
    if needs_coefficients_up_to(1e-9, instance):  # It would drop these.
        highs.setOptionValue("small_matrix_value", 1e-12)
    return highs


def _load(highs: highspy.Highs, instance: Instance, integral: np.ndarray) -> None:
    loaded = highs.passModel(
        *instance.size,
        int(highspy.MatrixFormat.kRowwise),
        1 if instance.sense == "min" else -1,
        float(instance.offset),
        instance.cost,
        instance.lower,
        instance.upper,
        instance.row_lower,
        instance.row_upper,
        instance.matrix.indptr.astype(np.int32),
        instance.matrix.indices.astype(np.int32),
        instance.matrix.data,
        integral.astype(np.int32),
    )
    if loaded == highspy.HighsStatus.kError:
        raise MilpkitError("HiGHS refuses this model's numbers. Rescale it, or try another solver.")


def _is_out_of_range(instance: Instance) -> bool:
    largest = abs(instance.matrix.data).max(initial=0)
    return bool(largest >= LARGEST_COEFFICIENT or abs(instance.cost).max() >= LARGEST_COST)

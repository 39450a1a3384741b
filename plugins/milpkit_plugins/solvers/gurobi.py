"""Gurobi."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

import numpy as np

from milpkit import Instance, MilpkitError, Relaxation, SolveSettings
from milpkit_plugins.solvers import spaces
from milpkit_plugins.solvers.answers import Answer
from milpkit_plugins.solvers.base import Backend, names_of
from milpkit_plugins.solvers.interrupts import run_interruptibly

try:
    import gurobipy
    from gurobipy import GRB
except ImportError as error:
    raise MilpkitError(
        "Gurobi is not installed. Run `pip install gurobipy`, or use the solver highs or scip."
    ) from error

STATUSES = {
    GRB.OPTIMAL: "optimal",
    GRB.INFEASIBLE: "infeasible",
    GRB.UNBOUNDED: "unbounded-or-infeasible",  # It proves a ray, but not a feasible point.
    GRB.INF_OR_UNBD: "unbounded-or-infeasible",
    GRB.TIME_LIMIT: "time-limit",
    GRB.NODE_LIMIT: "node-limit",
    GRB.SOLUTION_LIMIT: "solution-limit",
    GRB.ITERATION_LIMIT: "work-limit",
    GRB.WORK_LIMIT: "work-limit",
    GRB.CUTOFF: "objective-limit",
    GRB.USER_OBJ_LIMIT: "objective-limit",
    GRB.MEM_LIMIT: "memory-limit",
    GRB.NUMERIC: "numerical-trouble",
    GRB.SUBOPTIMAL: "numerical-trouble",
}
AT_LOWER, BASIC, AT_UPPER, FREE = range(4)
BASIS_BY_NEGATED_CODE = np.array([BASIC, AT_LOWER, AT_UPPER, FREE], np.int8)


class Gurobi(Backend):
    SPACE = spaces.GUROBI
    STRICT: ClassVar = {"IntFeasTol": "1e-9", "FeasibilityTol": "1e-9", "IntegralityFocus": "1"}
    NAMES: ClassVar = {"gap": "MIPGap", "absolute_gap": "MIPGapAbs", "seed": "Seed", "cutoff": "Cutoff"}

    @property
    def version(self) -> str:
        return ".".join(map(str, gurobipy.gurobi.version()))

    def to_model(self, instance: Instance) -> gurobipy.Model:
        """Gurobi has no ranged row, so that becomes NAME_lower and NAME_upper. A free row is left out."""
        columns, rows = names_of(instance)
        own, senses, _ = _one_sided(instance)
        suffixes = np.where(np.bincount(own)[own] > 1, np.where(senses == "<", "_upper", "_lower"), "")
        row_names = [rows[row] + suffix for row, suffix in zip(own, suffixes.tolist(), strict=True)]
        try:
            model = gurobipy.Model(env=gurobipy.Env(params={"OutputFlag": 0}))
            _load(model, instance, instance.integral)
            model.update()
            variables = model.getVars()
            model.setAttr("VType", list(itertools.compress(variables, instance.binary)), GRB.BINARY)
            model.setAttr("VarName", variables, columns)
            model.setAttr("ConstrName", model.getConstrs(), row_names)
            model.update()
        except gurobipy.GurobiError as error:
            raise _explained(error, instance) from error
        return model

    def _solve(self, instance: Instance, settings: SolveSettings) -> Answer:
        parameters = {
            "TimeLimit": settings.time_limit,
            "MIPGap": settings.gap,
            "Threads": settings.threads,
            "Seed": settings.seed,
            "NodeLimit": settings.node_limit,
            "SolutionLimit": 1 if settings.first_solution else None,
        }
        trace: list[tuple[float, float]] = []
        with self._loaded(instance, instance.integral, parameters) as model:
            if (
                status := _optimized(model, partial(_note, trace) if settings.trace else None)
            ) not in STATUSES:
                raise MilpkitError(f"Gurobi stopped with the status {status}. Try another solver.")
            try:
                return replace(_answer_of(model, STATUSES[status], settings.all_solutions), trace=trace)
            except (AttributeError, gurobipy.GurobiError):
                if status != GRB.MEM_LIMIT:
                    raise
                return Answer("memory-limit")  # It ran out before it had a place for results.

    def _relax(self, instance: Instance, iteration_limit: int | None) -> Relaxation | None:
        parameters = {"Threads": 1, "Method": GRB.METHOD_DUAL, "IterationLimit": iteration_limit}
        with self._loaded(instance, np.zeros_like(instance.integral), parameters) as model:
            if _optimized(model) != GRB.OPTIMAL:
                return None
            x, rows = np.array(model.getAttr("X")), _one_sided(instance)[0]
            duals = np.bincount(rows, model.getAttr("Pi"), instance.size.constraints).astype(float)
            basis = BASIS_BY_NEGATED_CODE[-np.array(model.getAttr("VBasis"))]
            return Relaxation(instance.objective(x), x, duals, basis)

    def _presolve(self, instance: Instance) -> int:
        with self._loaded(instance, instance.integral, {"Threads": 1}) as model:
            try:
                with model.presolve() as reduced:
                    return int(reduced.NumNZs)
            except gurobipy.GurobiError as error:
                if "presolved model" not in str(error):  # There is none if it is infeasible or unbounded.
                    raise
                return 0

    @contextmanager
    def _loaded(
        self, instance: Instance, integral: np.ndarray, parameters: dict[str, Any]
    ) -> Iterator[gurobipy.Model]:
        try:
            # Only an environment made silent keeps the licence banner off stdout.
            with gurobipy.Env(params={"OutputFlag": 0}) as env, gurobipy.Model(env=env) as model:
                for name, value in (parameters | self.parameters).items():
                    if value is not None:
                        _set_parameter(model, name, value)
                _load(model, instance, integral)
                yield model
        except gurobipy.GurobiError as error:
            raise _explained(error, instance) from error


def _note(trace: list[tuple[float, float]], model: gurobipy.Model, where: int) -> None:
    """Adds each incumbent to the trace. Gurobi also reports solutions that improve on nothing."""
    if where == GRB.Callback.MIPSOL:
        objective = model.cbGet(GRB.Callback.MIPSOL_OBJ)
        if not trace or model.ModelSense * (objective - trace[-1][1]) < 0:
            trace.append((model.cbGet(GRB.Callback.RUNTIME), objective))


def _optimized(model: gurobipy.Model, callback: Callable[..., None] | None = None) -> int:
    """The status after solving."""
    try:
        run_interruptibly(partial(model.optimize, callback), model.terminate)
    except gurobipy.GurobiError as error:
        if error.errno != GRB.Error.OUT_OF_MEMORY:
            raise
        return GRB.MEM_LIMIT  # MemLimit raises an error and sets no status, but leaves the solutions.
    if model.Status == GRB.INTERRUPTED:
        raise KeyboardInterrupt
    return int(model.Status)


def _answer_of(model: gurobipy.Model, status: str, all_solutions: bool) -> Answer:
    bound = getattr(model, "ObjBound", math.nan) if model.IsMIP else math.nan
    solutions = []
    for number in range(model.SolCount if all_solutions and model.IsMIP else 0):
        model.Params.SolutionNumber = number
        solutions.append(np.array(model.getAttr("Xn")))
    return Answer(
        status,
        solution=np.array(model.getAttr("X")) if model.SolCount else None,
        bound=bound if abs(bound) < GRB.INFINITY else math.nan,
        nodes=int(model.NodeCount),
        work=model.Work,
        solutions=solutions,
    )


def _set_parameter(model: gurobipy.Model, name: str, value: Any) -> None:
    """Gurobi itself only logs an unknown name, and clips a value that is out of range."""
    try:
        _, kind, _, low, high, _ = model.getParamInfo(name)
        value = kind(value)
        if kind is not str and not low <= value <= high:
            raise ValueError(value)
        model.setParam(name, value)
    except (TypeError, ValueError, gurobipy.GurobiError) as error:
        message = f"Gurobi refuses {name}={value}. Check the name and range in its manual."
        raise MilpkitError(message) from error


def _load(model: gurobipy.Model, instance: Instance, integral: np.ndarray) -> None:
    types = np.where(integral, GRB.INTEGER, GRB.CONTINUOUS)
    x = model.addMVar(len(types), lb=instance.lower, ub=instance.upper, obj=instance.cost, vtype=types)
    rows, senses, sides = _one_sided(instance)
    model.addMConstr(instance.matrix[rows], x, senses, sides)
    model.ModelSense = GRB.MINIMIZE if instance.sense == "min" else GRB.MAXIMIZE
    model.ObjCon = instance.offset


def _one_sided(instance: Instance) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each Gurobi row's own row, sense and right-hand side. A ranged row gives two, a free row none."""
    sides = np.column_stack([instance.row_lower, instance.row_upper])
    equal = instance.row_lower == instance.row_upper
    kept = np.isfinite(sides)
    kept[equal, 1] = False
    rows, is_upper = np.nonzero(kept)
    return rows, np.where(equal[rows], "=", np.where(is_upper, "<", ">")), sides[kept]


def _explained(error: gurobipy.GurobiError, instance: Instance) -> MilpkitError:
    if error.errno == GRB.Error.SIZE_LIMIT_EXCEEDED:
        return MilpkitError(
            f"This model, with {instance.size.variables} variables and {instance.size.constraints} rows, is "
            "too large for your Gurobi licence. Install a full licence, or use the solver highs or scip."
        )
    if error.errno == GRB.Error.OUT_OF_MEMORY:
        return MilpkitError("Gurobi has too little memory to hold this model. Raise MemLimit, if it is set.")
    return MilpkitError(f"Gurobi cannot run: {str(error).rstrip('.')}. The solvers highs and scip may do.")

"""SCIP."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, ClassVar

import numpy as np
import pyscipopt
from pyscipopt.scip import Expr, ExprCons

from milpkit import Instance, MilpkitError, Relaxation, SolveSettings
from milpkit_plugins.solvers import spaces
from milpkit_plugins.solvers.answers import Answer, needs_coefficients_up_to
from milpkit_plugins.solvers.base import Backend, names_of
from milpkit_plugins.solvers.interrupts import run_interruptibly

STATUSES = {
    "optimal": "optimal",
    "gaplimit": "optimal",
    "infeasible": "infeasible",
    "unbounded": "unbounded-or-infeasible",
    "inforunbd": "unbounded-or-infeasible",
    "timelimit": "time-limit",
    "totalnodelimit": "node-limit",
    "nodelimit": "node-limit",
    "stallnodelimit": "node-limit",
    "sollimit": "solution-limit",
    "bestsollimit": "solution-limit",
    "restartlimit": "work-limit",
    "primallimit": "objective-limit",
    "duallimit": "objective-limit",
    "memlimit": "memory-limit",
    "unknown": "numerical-trouble",
}
EMPHASES = {
    "emphasis/presolving": pyscipopt.Model.setPresolve,
    "emphasis/heuristics": pyscipopt.Model.setHeuristics,
    "emphasis/separating": pyscipopt.Model.setSeparating,
}
"""SCIP's own groups of settings, offered as if each were a parameter."""
INFINITY = 1e20  # A bound this large is none, as in the other solvers.


def settings_text(parameters: Mapping[str, str]) -> str:
    """A .set file, in which an emphasis stands as the parameters that it changes."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "scip.set")
        _configured(parameters).writeParams(str(path), comments=False, onlychanged=True, verbose=False)
        return path.read_text()


class Scip(Backend):
    SPACE = spaces.SCIP(file_text=settings_text)
    STRICT: ClassVar = {
        "numerics/feastol": "1e-10",
        "numerics/epsilon": "1e-13",
        "numerics/sumepsilon": "1e-10",
        # A failed check would ask the LP solver for 1e-13, which it refuses on stderr each time.
        "lp/checkprimfeas": "false",
        "lp/checkdualfeas": "false",
        "lp/checkstability": "false",
    }
    NAMES: ClassVar = {
        "gap": "limits/gap",
        "absolute_gap": "limits/absgap",
        "seed": "randomization/randomseedshift",
    }

    @property
    def version(self) -> str:
        model = pyscipopt.Model()
        return f"{model.getMajorVersion()}.{model.getMinorVersion()}.{model.getTechVersion()}"

    def to_model(self, instance: Instance) -> pyscipopt.Model:
        model = _configured(_numerics(instance))
        _load(model, instance, names_of(instance))
        return model

    def _solve(self, instance: Instance, settings: SolveSettings) -> Answer:
        with self._loaded(instance, settings) as (model, variables):
            trace = _traced(model) if settings.trace else []
            run_interruptibly(model.optimizeNogil, lambda: _interrupt(model))
            return replace(_answer_of(model, variables, settings.all_solutions), trace=trace)

    def _presolve(self, instance: Instance) -> int:
        with self._loaded(instance, SolveSettings()) as (model, _):
            model.presolve()
            if model.getStage() == pyscipopt.SCIP_STAGE.SOLVED:
                return 0
            return sum(map(model.getConsNVars, model.getConss()))

    @contextmanager
    def _loaded(
        self, instance: Instance, settings: SolveSettings
    ) -> Iterator[tuple[pyscipopt.Model, list[pyscipopt.Variable]]]:
        parameters = {
            "limits/time": settings.time_limit and min(settings.time_limit, INFINITY),
            "limits/gap": settings.gap,
            "limits/totalnodes": settings.node_limit,
            "limits/solutions": 1 if settings.first_solution else None,
            "lp/threads": min(settings.threads, 64),
            "randomization/randomseedshift": settings.seed,
            **_numerics(instance),
            "misc/catchctrlc": False,
        }
        model = _configured(parameters | self.parameters)
        try:
            yield model, _load(model, instance)
        except Exception as error:
            if type(error) is not Exception:  # PySCIPOpt raises SCIP's own errors as plain Exception.
                raise
            raise MilpkitError(f"{error} Rescale the model, or try another solver.") from error
        finally:
            model.freeProb()  # The model and its variables refer to each other, and so would linger.

    def _relax(self, instance: Instance, iteration_limit: int | None) -> Relaxation | None:
        # A Model reports wrong duals unless all of its presolving is off; the bare LP has none.
        lp = pyscipopt.LP(sense="minimize" if instance.sense == "min" else "maximize")
        lower, upper, row_lower, row_upper = _bounds(instance, lp.infinity())
        lp.addCols([[]] * len(lower), instance.cost.tolist(), lower, upper)
        if row_lower:
            lp.addRows(list(_rows(instance)), row_lower, row_upper)
        if iteration_limit is not None:
            lp.setIntParam(pyscipopt.SCIP_LPPARAM.LPITLIM, iteration_limit)
        lp.solve()
        if not lp.isOptimal():
            return None
        x, basis = np.array(lp.getPrimal()), np.array(lp.getBase()[0], np.int8)
        return Relaxation(instance.objective(x), x, np.array(lp.getDual()), basis)


def _numerics(instance: Instance) -> dict[str, float | None]:
    """The parameters without which SCIP would refuse or drop the instance's most extreme numbers."""
    largest = max(abs(instance.matrix.data).max(initial=0), abs(instance.cost).max(initial=0))
    return {
        "numerics/infinity": 1e98 if largest >= INFINITY else None,
        "numerics/epsilon": 1e-13 if needs_coefficients_up_to(1e-9, instance) else None,
    }


def _configured(parameters: Mapping[str, Any]) -> pyscipopt.Model:
    model = pyscipopt.Model()
    model.hideOutput()
    for name in sorted(parameters, key=lambda name: name not in EMPHASES):  # An emphasis resets others.
        if parameters[name] is not None:
            _set_parameter(model, name, parameters[name])
    return model


def _set_parameter(model: pyscipopt.Model, name: str, value: Any) -> None:
    try:
        if name in EMPHASES:
            return EMPHASES[name](model, getattr(pyscipopt.SCIP_PARAMSETTING, value.upper()))
        if isinstance(value, str) and isinstance(model.getParam(name), bool):
            value = {"true": 1, "false": 0}.get(value.lower(), value)
        model.setParam(name, value)
    except (AttributeError, KeyError, ValueError, TypeError, OverflowError) as error:
        raise MilpkitError(f"SCIP refuses {name}={value}. Check the name and range in its manual.") from error


def _load(
    model: pyscipopt.Model, instance: Instance, names: tuple[list[str], list[str]] | None = None
) -> list[pyscipopt.Variable]:
    column_names, row_names = names or ([""] * instance.size.variables, [""] * instance.size.constraints)
    lower, upper, row_lower, row_upper = _bounds(instance, model.infinity())
    types = np.where(instance.integral, "I", "C").tolist()
    variables = [
        model.addVar(name, vtype=vtype, lb=low, ub=high, obj=cost)
        for name, vtype, low, high, cost in zip(
            column_names, types, lower, upper, instance.cost.tolist(), strict=True
        )
    ]
    for name, entries, low, high in zip(row_names, _rows(instance), row_lower, row_upper, strict=True):
        row = model.addCons(ExprCons(Expr(), lhs=low, rhs=high), name)
        for column, coefficient in entries:  # The quickest way in that PySCIPOpt offers.
            model.addCoefLinear(row, variables[column], coefficient)
    model.addObjoffset(instance.offset)
    if instance.sense == "max":
        model.setMaximize()
    return variables


def _bounds(instance: Instance, infinity: float) -> list[list[float]]:
    sides = (instance.lower, instance.upper, instance.row_lower, instance.row_upper)
    return [np.where(abs(side) >= INFINITY, np.sign(side) * infinity, side).tolist() for side in sides]


def _rows(instance: Instance) -> Iterator[list[tuple[int, float]]]:
    columns, values = instance.matrix.indices, instance.matrix.data
    for start, end in itertools.pairwise(instance.matrix.indptr):
        yield list(zip(columns[start:end].tolist(), values[start:end].tolist(), strict=True))


def _traced(model: pyscipopt.Model) -> list[tuple[float, float]]:
    """A list that gains each incumbent as the model is solved."""
    trace = []

    def note(model: pyscipopt.Model, event: object) -> None:
        trace.append((model.getSolvingTime(), model.getSolObjVal(model.getBestSol())))

    model.attachEventHandlerCallback(note, [pyscipopt.SCIP_EVENTTYPE.BESTSOLFOUND])
    return trace


def _interrupt(model: pyscipopt.Model) -> None:
    if model.getStage() in (pyscipopt.SCIP_STAGE.PRESOLVING, pyscipopt.SCIP_STAGE.SOLVING):
        model.interruptSolve()  # Some other stages answer with an error.


def _answer_of(model: pyscipopt.Model, variables: list[pyscipopt.Variable], all_solutions: bool) -> Answer:
    if model.getStatus() == "userinterrupt":
        raise KeyboardInterrupt
    status, bound = STATUSES[model.getStatus()], model.getDualbound()
    kept = model.getSols()[: None if all_solutions else 1]  # The best comes first.
    points = [np.array([solution[variable] for variable in variables]) for solution in kept]
    return Answer(
        status,
        solution=points[0] if points else None,
        bound=math.nan if model.isInfinity(abs(bound)) else bound,
        nodes=model.getNTotalNodes(),
        work=model.getDeterministicTime(),
        solutions=points if all_solutions else (),
    )

"""Runs a script up to its first `optimize()` and takes the model. All of this happens in a child process."""

from __future__ import annotations

import ast
import contextlib
import gc
import random
import sys
from collections.abc import Callable, Set
from dataclasses import replace
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from milpkit import Instance, MilpkitError, Values
from milpkit_plugins.formats.live.from_pyscipopt import linear_part
from milpkit_plugins.libraries.scripts.isolation import FILENAME, blaming_user_code
from milpkit_plugins.libraries.scripts.rewriting import rewritten
from milpkit_plugins.solvers.points import obvious_point

SOLVING = {"optimize", "optimizeNogil", "solveConcurrent"}
ADDING = {"addCons", "addConss", "addMatrixCons", "addVar", "addMatrixVar"}
UNWRITTEN = {
    "includeConshdlr": "a constraint handler",
    "includePricer": "a pricer",
    "includeBenders": "a Benders decomposition",
    "initBendersDefault": "a Benders decomposition",
}
"""The methods that give a model rows or variables which appear only while it is solved."""
_sample = random.sample


class _Finished(BaseException):
    """Ends the script, which would otherwise go on to ask for a solution."""


def run_script(text: str, values: Values, seed: int, folder: str) -> Instance:
    vars(random)["sample"] = _sample_as_before
    random.seed(seed)
    np.random.seed(seed)  # noqa: NPY002 - scripts use the global generator.
    gc.set_threshold(100_000)  # Scripts make millions of objects and keep them all.
    tree = ast.parse(text)
    if _grows_between_solves(tree):
        raise MilpkitError("changes its model between solves, so the first one is not the whole model")
    try:
        with contextlib.chdir(folder), blaming_user_code():
            code = compile(rewritten(text, values, seed), FILENAME, "exec", dont_inherit=True)
            model = _model_of(code, solves=bool(_called_in(tree) & SOLVING))
        instance = _instance_of(model)
        model.freeProb()
    finally:
        gc.collect()
    # Many scripts allow doing nothing or doing everything, which saves a solver's run to show feasibility.
    return replace(instance, point=obvious_point(instance))


def _sample_as_before(population: Any, *arguments: Any, **keywords: Any) -> list[Any]:
    """Scripts rely on `random.sample` taking sets and views such as `graph.nodes`, as it did before 3.11."""
    return _sample(tuple(population) if isinstance(population, Set) else population, *arguments, **keywords)


def _grows_between_solves(tree: ast.AST) -> bool:
    """Whether a loop solves, reopens the model and adds to it, as in adding cuts or columns."""
    functions = {node.name: node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    for loop in (node for node in ast.walk(tree) if isinstance(node, ast.While | ast.For)):
        called, pending = set[str](), list[ast.AST]([loop])
        while pending:
            new = _called_in(pending.pop()) - called
            called |= new
            pending += [functions[name] for name in new & functions.keys()]
        if called & SOLVING and "freeTransform" in called and (called & ADDING or type(loop) is ast.While):
            return True
    return False


def _called_in(tree: ast.AST) -> set[str]:
    """The names of the methods and functions that it may call."""
    methods = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    return methods | {getattr(node.func, "id", "") for node in ast.walk(tree) if isinstance(node, ast.Call)}


def _model_of(code: CodeType, solves: bool) -> Any:
    import pyscipopt  # Here, so that listing a folder loads no solver.

    taken, written, original = [], [], pyscipopt.scip.Model

    class Model(pyscipopt.scip.Model):
        unwritten = ""

        def optimize(self, *arguments: Any, **keywords: Any) -> None:
            taken.append(self)
            raise _Finished

        optimizeNogil = solveConcurrent = optimize

        def writeProblem(self, *arguments: Any, **keywords: Any) -> None:
            written.append(self)
            if not solves:  # Or else it may go on building.
                raise _Finished

        def presolve(self) -> None:
            """It would replace the model by what is left of it."""

    def noting(method: str) -> Callable[..., Any]:
        def noted(self: Model, *arguments: Any, **keywords: Any) -> Any:
            self.unwritten = UNWRITTEN[method]
            return getattr(original, method)(self, *arguments, **keywords)

        return noted

    for method in UNWRITTEN:
        setattr(Model, method, noting(method))

    vars(pyscipopt)["Model"] = vars(pyscipopt.scip)["Model"] = Model
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = sys.argv[0] = "script.py"
    del sys.argv[1:]
    try:
        with contextlib.redirect_stderr(sys.stdout):  # The child's stdout goes nowhere.
            exec(code, vars(main))
    except (_Finished, Exception, SystemExit):
        # After a bare `except` has caught _Finished, any error may follow.
        if not (taken if solves else written):
            raise
    if not (taken or written):
        raise RuntimeError("the script never calls optimize() on a pyscipopt.Model")
    return (taken or written)[0]


def _instance_of(model: Any) -> Instance:
    if model.unwritten:
        raise MilpkitError(f"has {model.unwritten}, so no file can hold its whole model")
    rows = model.getConss()
    if kinds := sorted({row.getConshdlrName() for row in rows} - {"linear"}):
        raise MilpkitError(f"is not linear: it has {' and '.join(kinds)} constraints")
    with blaming_user_code():
        return linear_part(model, rows)

#!/usr/bin/env python3
"""Write each model's five targets through its real tool. Only this needs PuLP, Pyomo and gurobipy.

writers.py MODELS_DIR [NAME...]
"""

from __future__ import annotations

import gzip
import sys
from collections import defaultdict
from math import inf
from operator import eq, ge, le
from pathlib import Path
from typing import Any

import gurobipy
import pulp
import pyomo.environ as pyomo
from algebra import Model, column_name, row_name
from sampling import Rng
from truth import load

RELATIONS = {"<=": le, ">=": ge, "==": eq}


def by_family(entries: dict[Any, Any]) -> dict[str, dict[Any, Any]]:
    families: dict[str, dict[Any, Any]] = defaultdict(dict)
    for key, entry in entries.items():
        families[key[0]][key[1:]] = entry
    return families


def with_pulp(model: Model, tool: str, path: Path) -> None:
    problem = pulp.LpProblem("model", pulp.LpMaximize if model.maximise else pulp.LpMinimize)
    x = {}
    for key, (kind, lower, upper) in model.variables.items():
        name = f"{key[0]}_{key[1:]}" if tool == "pulp-tuple" and len(key) > 2 else column_name("pulp", *key)
        category = {"C": "Continuous", "I": "Integer", "B": "Binary"}[kind]
        x[key] = pulp.LpVariable(name, lower, None if upper == inf else upper, category)
    problem += pulp.lpSum(value * x[key] for key, value in model.objective.terms.items())
    for key, terms, sense, rhs in model.constraints:
        relation = RELATIONS[sense](pulp.lpSum(value * x[k] for k, value in terms.items()), rhs)
        problem += relation, row_name(tool, sense, *key) if key else None
    (problem.writeLP if path.suffix == ".lp" else problem.writeMPS)(str(path))


def with_pyomo(model: Model, tool: str, path: Path) -> None:
    concrete, x = pyomo.ConcreteModel(name="model"), {}
    domains = {"C": pyomo.Reals, "I": pyomo.Integers, "B": pyomo.Binary}
    for family, members in by_family(model.variables).items():
        block = pyomo.Var() if () in members else pyomo.Var(list(members))
        concrete.add_component(family, block)
        for index, (kind, lower, upper) in members.items():
            variable = x[family, *index] = block[index or None]
            variable.domain, variable.bounds = domains[kind], (lower, None if upper == inf else upper)
    cost = sum(value * x[key] for key, value in model.objective.terms.items())
    concrete.obj = pyomo.Objective(expr=cost, sense=pyomo.maximize if model.maximise else pyomo.minimize)
    rows = [
        (key, RELATIONS[sense](sum(value * x[k] for k, value in terms.items()), rhs))
        for key, terms, sense, rhs in model.constraints
    ]
    for family, members in by_family({key: row for key, row in rows if key}).items():
        block = pyomo.Constraint(expr=members[()]) if () in members else pyomo.Constraint(list(members))
        concrete.add_component(family, block)
        for index in filter(None, members):
            block[index] = members[index]
    concrete.cons = pyomo.ConstraintList()
    for key, row in rows:
        if not key:
            concrete.cons.add(row)
    concrete.write(str(path), io_options={"symbolic_solver_labels": True})


def with_gurobi(model: Model, tool: str, path: Path) -> None:
    with gurobipy.Env(params={"OutputFlag": 0}) as env, gurobipy.Model("model", env) as made:
        x = {}
        for family, members in by_family(model.variables).items():
            kinds, lowers, uppers = map(list, zip(*members.values(), strict=True))
            block = made.addVars(list(members), lb=lowers, ub=uppers, vtype=kinds, name=family)
            x.update({(family, *index): v for index, v in zip(members, block.values(), strict=True)})
        cost = gurobipy.quicksum(value * x[key] for key, value in model.objective.terms.items())
        made.setObjective(cost, -1 if model.maximise else 1)
        for key, terms, sense, rhs in model.constraints:
            relation = RELATIONS[sense](gurobipy.quicksum(value * x[k] for k, value in terms.items()), rhs)
            made.addConstr(relation, name=row_name(tool, sense, *key) if key else "")
        made.write(str(path))


def write_targets(folder: Path) -> None:
    truth = load(folder)
    writer = {"pyomo": with_pyomo, "gurobi": with_gurobi}.get(truth.TOOL, with_pulp)
    (folder / "targets").mkdir(exist_ok=True)
    for k in range(1, 6):
        path = folder / "targets" / f"{k}.{truth.FORMAT}"
        writer(truth.build(truth.sample(Rng(f"{folder.name} target {k}"), 1)), truth.TOOL, path)
        Path(f"{path}.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))
        path.unlink()


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    for source in sorted(Path(sys.argv[1]).glob("*/model.py")):
        if source.parent.name in sys.argv[2:] or not sys.argv[2:]:
            write_targets(source.parent)

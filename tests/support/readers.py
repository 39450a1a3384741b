"""Awkward instances, and files as each solver's own reader sees them."""

import highspy
import numpy as np
import pyscipopt
import pytest
from numpy import inf
from scipy import sparse

import milpkit

DOMAINS = [(0, 1), (0, inf), (-inf, inf), (-inf, -2), (-inf, 0), (-5, -2), (3, inf), (4, 4), (0, 0), (0, 7)]
SIDES = [(-inf, inf), (-inf, 0), (0.1, inf), (0, 0), (1 / 3, 1 / 3), (-inf, -1e15)]
RANGES = [(-2, 5), (0, 0.1), (-1e9, 0.25), (0.1, 0.3)]


def random_instance(seed, sides=SIDES + RANGES, rows=12, columns=20):
    """Has every kind of bound and row, and empty rows and columns."""
    rng = np.random.default_rng(seed)

    def values(*shape):
        numbers = rng.choice([-1, 1], shape) * rng.choice([1, 1 + rng.random()], shape)
        return numbers * 10.0 ** rng.integers(-6, 9, shape) * (rng.random(shape) < rng.choice([0.1, 0.7]))

    return milpkit.Instance(
        sparse.csr_array(values(rows, columns)),
        *rng.choice(sides, rows).T,
        *rng.choice(DOMAINS, columns).T,
        integral=rng.random(columns) < 0.5,
        cost=values(columns),
        sense=("min", "max")[seed % 2],
        offset=rng.choice([0, rng.normal()]),
    )


def by_highs(path):
    highs = highspy.Highs()
    highs.silent()
    assert highs.readModel(str(path)) != highspy.HighsStatus.kError
    lp = highs.getLp()
    entries = (lp.a_matrix_.value_, lp.a_matrix_.index_, lp.a_matrix_.start_)
    matrix = sparse.csc_array(entries, shape=(lp.num_row_, lp.num_col_))
    integral = [int(kind) for kind in lp.integrality_] or [0] * lp.num_col_
    sides = (lp.row_lower_, lp.row_upper_, lp.col_lower_, lp.col_upper_)
    return plain(
        matrix, sides, integral, lp.col_cost_, int(lp.sense_) < 0, lp.offset_, lp.col_names_, lp.row_names_
    )


def by_scip(path):
    model = pyscipopt.Model()
    model.hideOutput()
    model.readProblem(str(path))
    columns, rows = sorted(model.getVars(), key=lambda column: column.getIndex()), model.getConss()
    names = [column.name for column in columns]
    matrix = np.array([[row.get(name, 0) for name in names] for row in map(model.getValsLinear, rows)])
    sides = [list(map(side, rows)) for side in (model.getLhs, model.getRhs)]
    sides += [[column.getLbOriginal() for column in columns], [column.getUbOriginal() for column in columns]]
    integral, cost = [column.vtype() != "CONTINUOUS" for column in columns], [c.getObj() for c in columns]
    maximise = model.getObjectiveSense() == "maximize"
    return plain(
        matrix.reshape(-1, len(names)),
        sides,
        integral,
        cost,
        maximise,
        model.getObjoffset(),
        names,
        [row.name for row in rows],
    )


def by_gurobi(path):
    gurobipy = pytest.importorskip("gurobipy")
    with gurobipy.Env(params={"OutputFlag": 0}) as env, gurobipy.read(str(path), env) as model:
        relation, side = np.array(model.getAttr("Sense"), str), model.getAttr("RHS")
        sides = [np.where(relation == "<", -inf, side), np.where(relation == ">", inf, side)]
        sides += [model.getAttr("LB"), model.getAttr("UB")]
        integral, names = [kind != "C" for kind in model.getAttr("VType")], model.getAttr("VarName")
        return plain(
            model.getA(),
            sides,
            integral,
            model.getAttr("Obj"),
            model.ModelSense < 0,
            model.ObjCon,
            names,
            model.getAttr("ConstrName"),
        )


def plain(matrix, sides, integral, cost, maximise, offset, names, row_names):
    """A solver's model without the columns that stand for the offset or, in Gurobi, for a range."""
    matrix, cost = sparse.csr_array(matrix).toarray(), np.array(cost)
    row_lower, row_upper, lower, upper = (np.where(np.abs(s) >= 1e20, np.copysign(inf, s), s) for s in sides)
    constant = np.array(names) == "Constant"
    slack = np.array([name.startswith(("Rg", "MPS_Rg")) for name in names])
    assert (lower[constant] == 1).all() and (upper[constant] == 1).all()
    reach = -matrix[:, slack] @ upper[slack]
    kept = ~constant & ~slack
    return milpkit.Instance(
        sparse.csr_array(matrix[:, kept]),
        row_lower + np.minimum(reach, 0),
        row_upper + np.maximum(reach, 0),
        *(np.asarray(values)[kept] for values in (lower, upper, integral, cost)),
        sense="max" if maximise else "min",
        offset=float(offset + cost[constant].sum()),
        row_names=row_names,
        column_names=np.array(names)[kept].tolist(),
    )


def assert_same(found, expected):
    for name in ("row_lower", "row_upper", "lower", "upper", "integral", "cost", "sense", "offset"):
        np.testing.assert_array_equal(getattr(found, name), getattr(expected, name), name)
    np.testing.assert_array_equal(found.matrix.toarray(), expected.matrix.toarray())

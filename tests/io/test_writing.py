import gzip
from dataclasses import replace

import highspy
import numpy as np
import pyscipopt
import pytest
from numpy import inf
from scipy import sparse

import milpkit
from milpkit.io import to_bytes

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
    return plain(matrix, sides, integral, lp.col_cost_, int(lp.sense_) < 0, lp.offset_, lp.col_names_)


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
    return plain(matrix.reshape(-1, len(names)), sides, integral, cost, maximise, model.getObjoffset(), names)


def by_gurobi(path):
    gurobipy = pytest.importorskip("gurobipy")
    with gurobipy.Env(params={"OutputFlag": 0}) as env, gurobipy.read(str(path), env) as model:
        relation, side = np.array(model.getAttr("Sense"), str), model.getAttr("RHS")
        sides = [np.where(relation == "<", -inf, side), np.where(relation == ">", inf, side)]
        sides += [model.getAttr("LB"), model.getAttr("UB")]
        integral, names = [kind != "C" for kind in model.getAttr("VType")], model.getAttr("VarName")
        return plain(
            model.getA(), sides, integral, model.getAttr("Obj"), model.ModelSense < 0, model.ObjCon, names
        )


def plain(matrix, sides, integral, cost, maximise, offset, names):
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
    )


def assert_same(found, expected):
    for name in ("row_lower", "row_upper", "lower", "upper", "integral", "cost", "sense", "offset"):
        np.testing.assert_array_equal(getattr(found, name), getattr(expected, name), name)
    np.testing.assert_array_equal(found.matrix.toarray(), expected.matrix.toarray())


each_reader = pytest.mark.parametrize("reader", [milpkit.read, by_highs, by_scip, by_gurobi])
each_format = pytest.mark.parametrize("format", ["mps", "lp"])


@each_reader
@pytest.mark.parametrize("name", ["a.mps", "a.mps.gz", "a.lp", "a.lp.gz"])
def test_every_reader_gets_the_same_numbers_back(tmp_path, reader, name):
    for seed in range(25):
        sides = SIDES + RANGES if "mps" in name else SIDES
        instance = random_instance(seed, sides, rows=seed % 13, columns=1 + 7 * seed % 30)
        milpkit.write(instance, tmp_path / name)
        assert_same(reader(tmp_path / name), instance)


@each_reader
def test_lp_has_a_row_for_each_side_of_a_range(tmp_path, reader):
    instance = random_instance(1, RANGES, rows=3)
    milpkit.write(instance, tmp_path / "a.lp")
    halves = replace(
        instance,
        matrix=instance.matrix[[0, 0, 1, 1, 2, 2]],
        row_lower=np.insert(instance.row_lower, [1, 2, 3], -inf),
        row_upper=np.insert(instance.row_upper, [0, 1, 2], inf),
    )
    assert_same(reader(tmp_path / "a.lp"), halves)


def test_a_range_is_within_one_rounding_of_its_far_side(tmp_path):
    sides = np.sort(np.random.default_rng(0).normal(size=(500, 2)))
    instance = random_instance(0, sides, rows=500, columns=1)
    milpkit.write(instance, tmp_path / "a.mps")
    found = milpkit.read(tmp_path / "a.mps")
    np.testing.assert_array_max_ulp(found.row_lower, instance.row_lower, 1)
    np.testing.assert_array_max_ulp(found.row_upper, instance.row_upper, 1)


HOSTILE_NAMES = [
    "a b",
    "a\nENDATA",
    "",
    "same",
    "x" * 999,
    "größe",
    "\udce4",
    "v[0]",
    "*a",
    "$a",
    "a\\b",
    "a:b",
]
HOSTILE_NAMES += [
    "1a",
    "e1",
    "inflow",
    "NAME",
    "RHS",
    "BND",
    "obj",
    "end",
    "st",
    "free",
    "Constant",
    "S1",
    "ints",
]
ORDINARY_NAMES = [
    "x(1,2)",
    "flow_a.b#1",
    "a_rather_long_name",
    "eight_ch",
    "exit",
    "MAXX",
    "_1",
    "y" * 200,
    "N",
]


@each_reader
@each_format
def test_names_cannot_break_a_file(tmp_path, reader, format):
    instance = random_instance(3, SIDES, rows=2, columns=2)
    for name in HOSTILE_NAMES + ORDINARY_NAMES:
        named = replace(instance, row_names=[name, "same"], column_names=["same", name])
        milpkit.write(named, tmp_path / f"a.{format}")
        assert_same(reader(tmp_path / f"a.{format}"), instance)


@each_format
def test_ordinary_names_are_kept(tmp_path, format):
    instance = random_instance(0, SIDES, rows=len(ORDINARY_NAMES), columns=len(ORDINARY_NAMES))
    milpkit.write(
        replace(instance, row_names=ORDINARY_NAMES, column_names=ORDINARY_NAMES), tmp_path / f"a.{format}"
    )
    found = milpkit.read(tmp_path / f"a.{format}")
    assert found.row_names == found.column_names == ORDINARY_NAMES


@each_format
def test_gzip_holds_the_text_and_no_date(format):
    packed = to_bytes(random_instance(0), format, compress=True)
    assert gzip.decompress(packed) == to_bytes(random_instance(0), format)
    assert packed[4:8] == bytes(4)


@pytest.mark.parametrize("name", ["a.txt", "a.mps.xz", "file/a.mps"])
def test_bad_destination_is_refused_and_leaves_nothing(tmp_path, name):
    (tmp_path / "file").touch()
    with pytest.raises(milpkit.MilpkitError, match="Cannot write"):
        milpkit.write(random_instance(0), tmp_path / name)
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


def test_crossed_sides_are_refused():
    with pytest.raises(milpkit.MilpkitError, match="Row 0"):
        to_bytes(random_instance(0, [(2, 1)]))

import itertools
import sys
from dataclasses import replace
from importlib.util import find_spec

import numpy as np
import pytest

from milpkit import MilpkitError, Model, SolveSettings, Toolkit
from milpkit.testing.instances import dense, knapsack

needs_gurobi = pytest.mark.skipif(not find_spec("gurobipy"), reason="needs milpkit[gurobi]")


@pytest.fixture(params=["highs", "scip", pytest.param("gurobi", marks=needs_gurobi)])
def name(request):
    return request.param


def load(name, parameters=""):
    return Toolkit(solver=name, options={"solver.parameters": parameters}).load_solver()


def random_instance(rng):
    sides = np.sort(rng.choice([-np.inf, -4, -1, 0, 0, 2, 5, np.inf], (2, 3), replace=False), axis=0)
    return dense(
        rng.integers(-5, 6, 3),
        rng.integers(-3, 4, (3, 3)),
        row_lower=sides[0],
        row_upper=sides[1],
        lower=-2,
        upper=2,
        sense=rng.choice(["min", "max"]),
        offset=1.5,
    )


def test_the_solutions_on_the_way_come_only_when_asked_for(name):
    instance, solver = knapsack(1), load(name)
    result = solver.solve(instance, SolveSettings(all_solutions=True))
    values = {instance.objective(x) for x in result.solutions}
    assert len(values) > 1 and result.objective in values and all(map(instance.is_feasible, result.solutions))
    assert not solver.solve(instance, SolveSettings()).solutions


def test_optima_equal_enumeration(name):
    rng, solver, statuses = np.random.default_rng(0), load(name), set()
    grid = np.array(list(itertools.product(range(-2, 3), repeat=3)), float)
    for _ in range(30):
        instance = random_instance(rng)
        values = [instance.objective(x) for x in grid if instance.is_feasible(x)]
        result = solver.solve(instance, SolveSettings(gap=0))
        best = {"min": min, "max": max}[instance.sense](values, default=None)
        assert result.objective == pytest.approx(best)
        statuses.add(result.status)
    assert statuses == {"optimal", "infeasible"}


def test_duals_price_out_the_basis(name):
    instance = knapsack(3, 8, 40)
    relaxation = load(name).relax(instance)
    reduced = instance.cost - relaxation.duals @ instance.matrix
    assert reduced[relaxation.basis == 1] == pytest.approx(0, abs=1e-6)
    assert (reduced[relaxation.basis == 0] < 0).all()
    assert (reduced[relaxation.basis == 2] > 0).all()


def test_the_seed_changes_the_search(name):
    settings = SolveSettings(node_limit=30)
    results = [load(name).solve(knapsack(0, 10, 30), replace(settings, seed=seed)) for seed in range(3)]
    assert len({result.work for result in results}) > 1


def test_an_infinite_time_limit_is_none(name):
    assert load(name).solve(dense([1], upper=1), SolveSettings(time_limit=np.inf)).status == "optimal"


@pytest.mark.parametrize("big_m", [1e14, 1e15, 1e18, 1e21, 1e30])
@pytest.mark.parametrize("most", [10, np.inf])
def test_a_huge_big_m_gives_the_right_optimum(name, big_m, most, caplog):
    sides = {"row_lower": [-np.inf, 1], "row_upper": [0, np.inf]}
    instance = dense([1, 1], [[1, -big_m], [1, 0]], **sides, upper=[most, 1], integral=[False, True])
    assert load(name).solve(instance, SolveSettings()).objective == pytest.approx(2)
    assert ("SCIP solves" in caplog.text) == (name == "highs" and big_m >= 1e15)


def test_native_parameters_override_the_settings(name):
    parameters = {
        "highs": "mip_max_nodes=1, presolve=off, mip_detect_symmetry=false",
        "scip": "limits/totalnodes=1, lp/presolving=FALSE, lp/pricing=s",
        "gurobi": "NodeLimit=1, presolve=0",
    }
    result = load(name, parameters[name]).solve(knapsack(0, 10, 30), SolveSettings(node_limit=1000))
    assert (result.status, result.nodes) == ("node-limit", 1)


@pytest.mark.parametrize("pair", ["nonsense=1", "{gap}=wide", "{gap}=-1"])
def test_a_bad_native_parameter_is_refused(name, pair):
    pair = pair.format(gap={"highs": "mip_rel_gap", "scip": "limits/gap", "gurobi": "MIPGap"}[name])
    with pytest.raises(MilpkitError, match=f"refuses {pair}"):
        load(name, pair).solve(dense([1]), SolveSettings())


def test_native_parameters_need_values():
    with pytest.raises(MilpkitError, match="NAME=VALUE"):
        load("highs", "presolve")


def test_missing_gurobi_is_explained(monkeypatch):
    monkeypatch.setitem(sys.modules, "gurobipy", None)
    monkeypatch.delitem(sys.modules, "milpkit_plugins.solvers.gurobi", raising=False)
    with pytest.raises(MilpkitError, match="Gurobi is not installed"):
        load("gurobi")


@needs_gurobi
def test_a_model_too_large_for_the_licence_is_explained():
    try:
        load("gurobi").solve(dense(np.ones(2001)), SolveSettings())
    except MilpkitError as error:
        assert "2001 variables and 0 rows, is too large for your Gurobi licence" in str(error)
    else:
        pytest.skip("this licence has no size limit")


@pytest.mark.parametrize(
    ("solver", "parameter", "status"),
    [
        ("highs", "objective_target=1", "objective-limit"),
        ("highs", "mip_max_stall_nodes=1", "node-limit"),
        ("highs", "mip_max_improving_sols=1", "solution-limit"),
        ("scip", "limits/stallnodes=1", "node-limit"),
        ("scip", "limits/bestsol=2", "solution-limit"),
        ("scip", "limits/primal=1", "objective-limit"),
        ("scip", "limits/dual=1e9", "objective-limit"),
        pytest.param("gurobi", "WorkLimit=0.001", "work-limit", marks=needs_gurobi),
        pytest.param("gurobi", "IterationLimit=30", "work-limit", marks=needs_gurobi),
        pytest.param("gurobi", "BestObjStop=1", "objective-limit", marks=needs_gurobi),
    ],
)
def test_a_native_limit_keeps_the_incumbent(solver, parameter, status):
    instance = knapsack(0, 8, 40)
    result = load(solver, parameter).solve(instance, SolveSettings())
    assert result.status == status
    assert instance.is_feasible(result.solution) and result.objective == instance.objective(result.solution)


@needs_gurobi
@pytest.mark.parametrize("parameter", ["SoftMemLimit=0.0001", "MemLimit=0.0001"])
def test_running_out_of_memory_is_a_status(parameter):
    assert load("gurobi", parameter).solve(knapsack(0, 10, 30), SolveSettings()).status == "memory-limit"


@pytest.mark.parametrize(
    ("solver", "parameter"),
    [("highs", "objective_bound=-30"), pytest.param("gurobi", "cutoff=30", marks=needs_gurobi)],
)
def test_a_cutoff_that_nothing_beats_proves_nothing(solver, parameter):
    instance = dense([5, 4], [[6, 4], [1, 2]], row_upper=[24, 6], sense="max")
    assert load(solver, parameter).solve(instance, SolveSettings()).status == "objective-limit"


def one_machine(durations, deadline=np.inf, big_m=1e9):
    jobs, model = len(durations), Model()
    first, second = np.triu_indices(jobs, 1)
    start, end, before = model.continuous(jobs), model.continuous(1, upper=deadline), model.binary(len(first))
    model.add(end - start >= durations)
    model.add(start[second] - start[first] + big_m * (1 - before) >= durations[first])
    model.add(start[first] - start[second] + big_m * before >= durations[second])
    model.minimize(end.sum())
    return model.build()


def test_a_nearly_whole_binary_cannot_switch_a_big_m_off(name, capfd):
    durations = np.array([6.316, 14.213, 6.074, 5.074])
    result = load(name).solve(one_machine(durations), SolveSettings())
    assert (result.status, result.objective) == ("optimal", pytest.approx(durations.sum()))
    assert set(result.solution[5:]) <= {0, 1}
    assert load(name).solve(one_machine(durations, deadline=30), SolveSettings()).solution is None
    assert capfd.readouterr() == ("", "")


def test_a_tiny_coefficient_counts_or_is_reported(name, caplog):
    def solved(coefficient):
        return load(name).solve(dense([1], [[coefficient]], row_lower=1, integral=False), SolveSettings())

    assert solved(1e-10).objective == pytest.approx(1e10) and not caplog.text
    assert solved(1e-14).status == "numerical-trouble" and "may have an optimum" in caplog.text


def test_a_false_solution_is_never_returned(name, caplog):
    instance = dense([0, 0], [[1e-14, 1]], row_upper=1, lower=[1e15, 0], upper=[1e16, 1], integral=False)
    result = load(name).solve(instance, SolveSettings())
    assert (result.status, result.solution) == ("numerical-trouble", None)
    assert "cannot solve this model exactly" in caplog.text


def test_presolve_leaves_the_hard_part(name):
    solver, hard = load(name), knapsack(0, 10, 30)
    assert solver.presolved_nonzeros(hard) == hard.size.nonzeros
    assert solver.presolved_nonzeros(dense([1, 1], np.eye(2), row_lower=1)) == 0
    assert solver.presolved_nonzeros(dense([1, 1], [[1, 1]], row_lower=3, upper=1)) == 0

"""No point is trusted or stored until it holds with its integers rounded."""

from dataclasses import replace

import numpy as np
import pytest

import milpkit
from milpkit import SolveResult, Toolkit, formulation
from milpkit.testing.instances import dense
from milpkit_plugins.solvers.local_search import mended
from milpkit_plugins.solvers.points import PointCarrier
from milpkit_plugins.solvers.slacks import Slacks

# x <= 1e9 y, with 10 <= x.
SWITCHED = dense([1, 1], [[1, -1e9]], row_upper=0, lower=[10, 0], upper=[20, 1], integral=[False, True])


def test_a_nearly_whole_binary_opens_no_big_m():
    assert not SWITCHED.is_feasible(np.array([14, 1.4e-8]))
    assert SWITCHED.verified(np.array([14, 1.4e-8])) is None
    assert SWITCHED.verified(np.array([14, 1 - 1e-5])).tolist() == [14, 1]


def test_a_value_just_outside_its_bounds_opens_no_big_m():
    closed = replace(SWITCHED, integral=np.zeros(2), upper=np.array([20, 0]))
    assert not closed.is_feasible(np.array([14, 1.4e-8]))


@pytest.mark.parametrize("integral", [True, False])
def test_a_big_m_in_the_right_hand_side_hides_no_breach(integral):
    instance = dense([1, 1], [[1, 1e9]], row_upper=1e9 + 3, upper=[20, 1], integral=[False, integral])
    assert instance.is_feasible(np.array([3 + 1e-7, 1]))
    assert not instance.is_feasible(np.array([3.01, 1]))


def test_large_sums_may_carry_floating_point_error():
    amounts = np.random.default_rng(0).random(1000) * 1e11
    total = sum(sorted(amounts))
    instance = dense(amounts, [np.ones(1000)], row_lower=total, row_upper=total, integral=False)
    assert instance.is_feasible(amounts)


@pytest.fixture
def answering(monkeypatch):
    def install(*solution):
        class Careless:
            def solve(self, instance, settings):
                return SolveResult("optimal", 0, 0, 0, 0, 0, 0, np.array(solution))

        monkeypatch.setattr(Toolkit, "load_solver", lambda self: Careless())

    return install


def test_any_solvers_false_point_is_dropped(answering):
    answering(14, 1.4e-8)
    result = milpkit.solve(SWITCHED)
    assert (result.status, result.objective, result.solution) == ("numerical-trouble", None, None)


def test_any_solvers_point_is_rounded(answering):
    answering(14, 1 - 1e-5)
    result = milpkit.solve(SWITCHED)
    assert (result.status, result.objective, result.solution.tolist()) == ("optimal", 15, [14, 1])


@formulation("leaky")
def leaky(rng):
    """Infeasible, but for the stray 1.4e-8 in its point."""
    model = milpkit.Model()
    x, y = model.continuous(1, lower=10), model.binary(1)
    model.add(x <= 1e9 * y)
    model.add(2 * y <= 1)
    model.minimize((rng.random() * x).sum())
    return replace(model.build(), point=np.array([14, 1.4e-8]))


def test_an_instance_with_a_false_point_is_not_written(tmp_path):
    with pytest.raises(milpkit.MilpkitError, match="not shown feasible"):
        milpkit.generate(formulation=leaky, count=1, out=tmp_path)
    assert not list(tmp_path.glob("instances/*"))


def test_find_point_asks_the_solver_only_if_the_instances_own_point_fails():
    solver, own = Toolkit().load_solver(), np.array([14.0, 1])
    assert milpkit.find_point(replace(SWITCHED, point=own), None).solution.tolist() == [14, 1]
    found = milpkit.find_point(replace(SWITCHED, point=np.array([14, 1.4e-8])), solver)
    assert SWITCHED.is_feasible(found.solution)
    closed = milpkit.find_point(replace(SWITCHED, upper=np.array([20, 0]), point=own), solver)
    assert (closed.status, closed.solution) == ("infeasible", None)


def test_a_carried_point_is_repaired_and_never_decides_infeasibility(monkeypatch):
    monkeypatch.setattr("milpkit_plugins.solvers.points.mended", lambda *_: None)

    class Counting:
        def solve(self, instance, settings):
            free.append(int((instance.lower < instance.upper).sum()))
            return Toolkit().load_solver().solve(instance, settings)

    def pairs(*sides):
        rows = np.kron(np.eye(3), [1, 1])
        return dense(
            [1] * 6, [*rows, np.ones(6)], row_lower=[*sides[:3], 0], row_upper=[2, 2, 2, sides[3]], upper=1
        )

    carrier, free = PointCarrier(), []
    for instance in (pairs(1, 1, 0, 2), pairs(1, 1, 2, 4), pairs(0, 2, 0, 2)):
        assert instance.is_feasible(carrier.find(instance, Counting(), 10).solution)
    assert free[:2] == [6, 2]
    assert carrier.find(pairs(2, 2, 2, 5), Counting(), 10).status == "infeasible"


def test_an_unbounded_instance_gets_no_point():
    instance = dense([-1, 0], [[1, -1]], row_upper=3, upper=np.inf, integral=False)
    assert PointCarrier().find(instance, Toolkit().load_solver(), 10).status == "unbounded"


def placement(seed, jobs=600, machines=40):
    """Each job's amount goes to open machines, and at most three quarters of them are open."""
    rng, model = np.random.default_rng(seed), milpkit.Model()
    amount, is_open = model.continuous((jobs, machines)), model.binary(machines)
    demand = rng.uniform(1, 9, jobs)
    model.add(amount.sum(axis=1) == demand)
    model.add(amount.sum(axis=0) <= 2 * demand.sum() / machines * is_open)
    model.add(is_open.sum() <= 3 * machines // 4)
    model.minimize(amount.sum())
    return model.build()


def test_local_search_finds_and_carries_points_without_a_solver():
    carrier = PointCarrier()
    for instance in (placement(seed) for seed in range(3)):
        assert instance.is_feasible(carrier.find(instance, None, 10).solution)


def test_many_small_steps_mend_a_long_row():
    model, most = milpkit.Model(), np.random.default_rng(0).uniform(1, 9, 5000)
    output, is_on = model.continuous(5000), model.binary(5000)
    model.add(output <= most * is_on)
    model.add(output.sum() == 0.7 * most.sum())
    instance = model.build()
    assert instance.is_feasible(mended(instance, np.repeat([0.0, 1.0], 5000), 30))


def test_local_search_gives_no_point_where_there_is_none():
    instance = placement(0)
    instance = replace(instance, row_upper=np.append(instance.row_upper[:-1], 19))
    assert mended(instance, np.zeros(instance.size.variables), 30) is None


@pytest.mark.parametrize("seed", range(20))
def test_a_point_without_the_slacks_is_completed_to_one_with_them(seed):
    rng = np.random.default_rng(seed)
    matrix = np.hstack([rng.integers(-3, 4, (6, 3)), np.diag(rng.choice([-2, 1.5], 6)), np.eye(6)[:, :2]])
    sides = rng.integers(-6, 7, 6)
    instance = dense(
        np.zeros(11),
        matrix,
        row_lower=np.where(rng.random(6) < 0.5, sides, -np.inf),
        row_upper=sides,
        lower=rng.choice([-np.inf, -2, 0], 11),
        upper=rng.choice([np.inf, 3], 11),
        integral=rng.random(11) < 0.4,
    )
    solver, slacks = Toolkit().load_solver(), Slacks(instance)
    point, whole = (milpkit.find_point(each, solver).solution for each in (slacks.rest, instance))
    assert slacks.rest.size.nonzeros < instance.size.nonzeros and (point is None) == (whole is None)
    assert point is None or instance.is_feasible(slacks.filled_in(point))


def test_blocks_that_only_a_slack_joins_are_solved_one_by_one(monkeypatch):
    monkeypatch.setattr("milpkit_plugins.solvers.points.mended", lambda *_: None)
    monkeypatch.setattr("milpkit_plugins.solvers.blocks.NONZEROS_PER_SOLVE", 6)

    class Counting:
        def solve(self, instance, settings):
            sizes.append(instance.size.variables)
            return Toolkit().load_solver().solve(instance, settings)

    def mixes(least):
        model = milpkit.Model()
        use, lots = model.continuous((8, 3)), model.integer(1)
        model.add(use.sum(axis=1) == 10)
        model.add((use * np.array([1, 2, 4])).sum(axis=1) >= least)
        model.add(use[:, 2].sum() <= 7 * lots.sum())
        return model.build()

    sizes, instance = [], mixes(25 + np.arange(8))
    assert instance.is_feasible(PointCarrier().find(instance, Counting(), 10).solution) and sizes == 8 * [3]
    assert PointCarrier().find(mixes(34 + np.arange(8)), Counting(), 10).status == "infeasible"

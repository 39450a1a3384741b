"""How two solves compare at a time limit."""

import math
from contextlib import closing

import pytest

import milpkit
from milpkit_plugins.commands.configure.bench import Bench
from milpkit_plugins.commands.configure.cases import Timing
from milpkit_plugins.commands.configure.criteria import LARGEST_GAIN, MEASURES, AtLimit


def reached(incumbent, bound, trace=()):
    return Timing("time-limit", 10, incumbent, incumbent=incumbent, bound=bound, trace=trace)


def factor(criterion, default, tuned):
    gain = AtLimit(criterion, 10).confirmed_gain(default, tuned)
    return gain if gain is None else pytest.approx(math.exp(gain), rel=0.01)


def test_each_criterion_looks_at_its_own_side():
    default, tuned = reached(120, 90), reached(100, 70)
    assert factor("gap", default, tuned) == (30 / 120) / (30 / 100)
    assert factor("incumbent", default, tuned) == (120 - 90) / (100 - 90)
    assert factor("bound", default, tuned) == (100 - 90) / (100 - 70)


def test_the_primal_integral_rewards_early_solutions():
    late, early = reached(100, 0, [[4, 100]]), reached(100, 0, [[1, 200], [3, 100]])
    assert factor("primal-integral", late, early) == 4 / (1 + 2 * 0.5)
    assert factor("gap", late, early) == 1


@pytest.mark.parametrize("criterion", ["gap", "incumbent", "primal-integral"])
def test_any_solution_beats_none(criterion):
    none, some = reached(None, -50), reached(-10, -50, [[1, -10]])
    assert factor(criterion, none, some) == LARGEST_GAIN
    assert factor(criterion, some, none) == 1 / LARGEST_GAIN
    assert factor(criterion, none, reached(None, -40)) is None


def test_bounds_are_compared_without_any_solution():
    assert factor("bound", reached(None, 80), reached(None, 100)) == 1.2


@pytest.mark.parametrize("criterion", MEASURES)
def test_defaults_that_were_killed_confirm_nothing(criterion):
    assert factor(criterion, Timing("capped", 10), reached(100, 90, [[1, 100]])) is None


def test_two_optima_have_the_same_gap():
    slow, fast = (Timing("optimal", seconds, 5, incumbent=5, bound=5) for seconds in (8, 1))
    assert factor("gap", slow, fast) is None
    assert factor("gap", reached(6, 5), fast) == LARGEST_GAIN


def test_a_bound_past_a_known_solution_is_wrong(tmp_path):
    with closing(Bench(milpkit.Toolkit(), None, milpkit.Log(tmp_path / "log"), 1, 1e-4)) as bench:
        assert bench.disagree(reached(100, 50), reached(120, 101))
        assert bench.disagree(Timing("infeasible", 1), reached(120, 101))
        assert not bench.disagree(reached(100, 50), reached(120, 100.001))
        assert not bench.disagree(reached(None, 50), Timing("capped", 10))

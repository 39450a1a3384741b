"""The tuners against made-up effort curves, whose medians are known exactly."""

import math

import numpy as np
import pytest

from milpkit import Goal, MilpkitError, Parameter, Trial
from milpkit_plugins.tuners.bo import Bayesian
from milpkit_plugins.tuners.diverse import Diverse
from milpkit_plugins.tuners.trend import Trend

PARAMETERS = [
    Parameter("items", "size", 15, 3, 3000),
    Parameter("tightness", "data", 0.3, 0, 1),
    Parameter("weights", "data", (2, 3), 1, 20),
]
START = {parameter.name: parameter.default for parameter in PARAMETERS}
TARGET = Goal(target=3.0, time_limit=7.5)


def search(tuner, goal, median, scatter=0.0, seed=0):
    rng, trials = np.random.default_rng(seed), []
    while batch := tuner.ask():
        for values in batch:
            if median(values) is None:
                trials.append(Trial(values, len(trials), "oversized"))
            else:
                effort = min(median(values) * math.exp(scatter * rng.normal()), goal.time_limit)
                outcome = "solved" if effort < goal.time_limit else "limit"
                trials.append(Trial(values, len(trials), outcome, effort, feasible=True))
            tuner.tell(trials[-1])
    return trials


@pytest.mark.parametrize(
    ("median", "scatter"),
    [
        pytest.param(lambda v: 0.01 + (v["items"] / 300) ** 2, 0.3, id="gentle"),
        pytest.param(lambda v: 0.01 + 0.02 * 1.25 ** (v["items"] - 10), 0.8, id="steep and noisy"),
        pytest.param(lambda v: (v["items"] / 5) ** 3, 0.4, id="starts far too hard"),
    ],
)
@pytest.mark.parametrize("seed", range(2))
def test_bo_finds_the_median_by_size_alone(median, scatter, seed):
    tuner = Bayesian(PARAMETERS, START, TARGET, seed)
    assert len(search(tuner, TARGET, median, scatter, seed)) <= 50
    [best] = tuner.best()
    assert 2 <= median(best.parameters) <= 4.5
    assert best.parameters == START | {"items": best.parameters["items"]}


def test_bo_stops_early_when_times_are_steady():
    tuner = Bayesian(PARAMETERS, START, TARGET, 0)
    assert len(search(tuner, TARGET, lambda v: (v["items"] / 50) ** 3, 0.05)) < 20
    assert tuner.best()[0].effort == pytest.approx(3, rel=0.1)


@pytest.mark.parametrize(
    "median",
    [
        pytest.param(
            lambda v: None if v["items"] > 60 else v["items"] / 500 * 200 ** v["tightness"], id="easy"
        ),
        pytest.param(lambda v: (v["items"] + 7) * 0.02 ** v["tightness"] * 2, id="hard"),
    ],
)
def test_bo_turns_to_the_data_when_no_size_will_do(median):
    tuner = Bayesian(PARAMETERS, START, TARGET, 0)
    search(tuner, TARGET, median, 0.2)
    assert 2 <= median(tuner.best()[0].parameters) <= 4.5


def test_bo_maximises_until_several_seeds_reach_the_limit():
    goal = Goal(time_limit=20)
    tuner = Bayesian(PARAMETERS, START, goal, 0)
    trials = search(tuner, goal, lambda v: (v["items"] / 100) ** 3, 0.5)
    assert [trial.outcome for trial in trials[-3:]] == ["limit"] * 3
    assert 200 < tuner.best()[0].parameters["items"] < 1000


def test_a_timeout_is_a_lower_bound_and_not_a_time():
    heights, gaps = np.zeros(8), np.full(8, 0.9)
    exact, _ = Trend(0, heights, gaps, np.zeros(8, bool)).gap(0)
    bounded, _ = Trend(0, heights, gaps, np.ones(8, bool)).gap(0)
    assert exact == pytest.approx(0.9, abs=0.05)
    assert bounded > 2


def test_diverse_draws_log_uniform_factors_within_bounds():
    goal = Goal(count=400)
    trials = search(Diverse(PARAMETERS, START | {"items": 100}, goal, 0), goal, lambda v: 1)
    items = [trial.parameters["items"] for trial in trials]
    assert np.quantile(np.log10(items), [0, 0.25, 0.5, 0.75, 1]) == pytest.approx(
        [1, 1.5, 2, 2.5, 3], abs=0.12
    )
    assert max(trial.parameters["tightness"] for trial in trials) == 1
    for low, high in (trial.parameters["weights"] for trial in trials):
        assert 1 <= low < high <= 20
        assert type(low) is type(high) is int


def test_diverse_keeps_timeouts_but_nothing_trivial_or_unproven():
    tuner = Diverse(PARAMETERS, START, Goal(), 0)
    timeout = Trial(START, 0, "limit", 60, feasible=True)
    trivial, unproven = Trial(START, 1, "solved", 0.1, feasible=True), Trial(START, 2, "limit", 60)
    for trial in (timeout, trivial, unproven, Trial(START, 3, "infeasible")):
        tuner.tell(trial)
    assert tuner.best() == [timeout]


def test_diverse_gives_up_with_a_remedy():
    with pytest.raises(MilpkitError, match=r"0 of 32 .* trivial. Start larger"):
        search(Diverse(PARAMETERS, START, Goal(), 0), Goal(), lambda v: 0.001)

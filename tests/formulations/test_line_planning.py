import numpy as np
import pytest
from linear import cheapest
from network_oracle import grid
from options import each_option
from oracle import optimum

from milpkit_plugins.libraries.builtin import line_planning as models


@each_option(models.line_planning, stations=5, lines=5, train_lengths=2)
def test_line_plan_matches_all_choices(instance, d):
    frequency, cars = np.array([[0, 0], [1, 3], [1, 4], [2, 3], [2, 4]])[grid(*[5] * 5)].transpose(2, 0, 1)
    trains = np.ceil(frequency * (2 * d.minutes + 20) / 60)
    cost = (10 * trains * cars + frequency * d.minutes * (cars + 4)).sum(axis=1)
    pool = d.pool.toarray()
    enough = (frequency @ pool >= d.least_trains) & (frequency * cars @ pool >= d.least_cars)
    if d.track_limit:
        enough &= frequency @ pool <= (d.planned @ d.frequency) @ pool + 2
    if d.direct_links:
        enough &= (frequency @ (pool[:, d.first] * pool[:, d.last])).all(axis=1, keepdims=True)
    assert optimum(instance) == pytest.approx(cost[enough.all(axis=1)].min())


@each_option(models.line_planning_frequencies, stations=4, degree=2, lines=4, trips=5, max_frequency=2)
def test_frequencies_match_all_choices(instance, d):
    pool, journeys, plans = d.pool.toarray(), d.journeys.toarray(), grid(3, 3, 3, 3)
    low, high = (d.usual, d.usual) if d.frequency_rows == "exactly" else (0.8 * d.usual, d.usual + 2)
    plans = plans[((low <= plans @ pool) & (plans @ pool <= high)).all(axis=1)]
    rides = [(k, line) for k in range(5) for line in range(4) if (journeys[k] <= pool[line]).all()]
    rows = np.array([[*np.eye(5)[k], *np.outer(np.eye(4)[line], journeys[k]).ravel()] for k, line in rides])

    def travellers(plan):
        limits = np.append(d.passengers, np.repeat(d.seats * plan, pool.shape[1]))
        return -cheapest(-np.ones(len(rides)), A_ub=rows.T, b_ub=limits)

    opened = d.fixed_costs * (plans > 0).sum(axis=1)
    plans, opened = plans[opened <= d.is_run.sum()], opened[opened <= d.is_run.sum()]
    cost = plans @ (d.minutes + 10) + np.round(d.minutes.mean()) * opened
    best = cost.min() if d.goal == "cost" else (list(map(travellers, plans)) - opened).max()
    assert optimum(instance) == pytest.approx(best)

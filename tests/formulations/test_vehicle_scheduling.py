import itertools

import numpy as np
import pytest
from enumeration import best, near
from network_oracle import grid
from options import each_option
from oracle import optimum

from milpkit.sampling import one_hot
from milpkit_plugins.libraries.builtin import vehicle_scheduling as models


@each_option(models.vehicle_scheduling, trips=6, depots=2, fleet_slack=0)
def test_depots_match_all_blocks(instance, d):
    links = grid(1, *[2] * len(d.tails))[:, 1:]
    leaving, entering = links @ np.eye(6)[d.tails], links @ np.eye(6)[d.heads]
    chains = (np.maximum(leaving, entering) <= 1).all(axis=1)
    depot, costs = one_hot(grid(*[2 + d.cancellations] * 6), 2), []
    for linked, is_last, is_first in zip(
        links[chains] > 0, 1 - leaving[chains], 1 - entering[chains], strict=True
    ):
        used = is_first @ depot
        cost = (depot * (is_first * d.out_cost + is_last * d.in_cost).T).sum(
            axis=(1, 2)
        ) + d.link_cost @ linked
        cost += np.round(d.out_cost.mean()) * (~depot.any(axis=2)).sum(axis=1)
        opening = d.depot_limits == "opening"
        cost += opening * 200 * d.fleet * (used > 0).sum(axis=1)
        same_depot = (depot[:, d.tails[linked]] & depot[:, d.heads[linked]]).any(axis=2).all(axis=1)
        costs.extend(cost[same_depot & (used <= (1 + opening) * d.fleet).all(axis=1)])
    assert optimum(instance) == near(min(costs))


@each_option(models.vehicle_scheduling_fleet_assignment, aircraft=3, legs=2, fleets=2, airports=3)
def test_fleet_assignment_matches_counted_aircraft(instance, d):
    profit = d.fare * np.minimum(d.seats, d.demand) - d.cost
    events = np.eye(3 * d.slots)[d.takeoff] - np.eye(3 * d.slots)[d.landing]
    plans = grid(*[2 + d.optional_flights] * 6)[:, None] == np.arange(2)[:, None]
    deficit = (plans @ events).reshape(-1, 2, 3, d.slots).cumsum(axis=3)
    aircraft = deficit.max(axis=3).sum(axis=2) + (plans & d.overnight).sum(axis=2)
    legal = (deficit[..., -1] == 0).all(axis=(1, 2)) & (aircraft <= d.owned).all(axis=1)
    stations = d.station_costs * (plans @ one_hot(d.origin, 3)).sum(axis=(1, 2))
    value = (plans * profit).sum(axis=(1, 2)) - np.round(d.cost.mean() / 5) * stations
    assert optimum(instance) == best(max, value, legal)


@each_option(models.vehicle_scheduling_drayage, jobs=4, trucks=2, window=200)
def test_drayage_matches_simulated_schedules(instance, d):
    def cost(truck, jobs):
        if not jobs:
            return 0
        total = d.approach[truck, jobs[0]]
        times = [max(d.release[jobs[0]], total * d.first_job_times)]
        for a, b in itertools.pairwise(jobs):
            times.append(max(d.release[b], times[-1] + d.haul[a] + d.empty[a, b]))
            total += d.empty[a, b]
        return total if (times <= d.deadline[list(jobs)]).all() else np.inf

    best = min(
        cost(0, order[:a]) + cost(1, order[a:b]) + d.haul[list(order[b:])].sum()
        for order in itertools.permutations(range(4))
        for b in (range(5) if d.outsourcing else [4])
        for a in range(b + 1)
    )
    assert optimum(instance) == pytest.approx(best)

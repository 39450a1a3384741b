import itertools

import numpy as np
import pytest
from network_oracle import (
    each_option,
    grid,
    masks,
)
from oracle import build_with_data, optimum
from scipy.optimize import linear_sum_assignment

from milpkit_plugins.libraries.builtin import vehicle_scheduling as models


def test_depots_match_a_matching_for_each_split_of_the_trips():
    instance, d = build_with_data(models.vehicle_scheduling, trips=7, depots=2, fleet_slack=3)
    link = np.full((7, 7), np.inf)
    link[d.tails, d.heads] = d.link_cost

    def blocks(depot, trips):
        # A trip is followed by another, or the vehicle goes home and another one pulls out.
        cost = np.minimum(link, d.in_cost[depot, :, None] + d.out_cost[depot])[np.ix_(trips, trips)]
        return cost[linear_sum_assignment(cost)].sum()

    assert optimum(instance) == pytest.approx(min(blocks(0, m) + blocks(1, ~m) for m in masks(7)))


@each_option(models.vehicle_scheduling_fleet_assignment, "integer_ground", "optional_flights", "spill")
def test_fleet_assignment_matches_counted_aircraft(variant):
    instance, d = build_with_data(
        models.vehicle_scheduling_fleet_assignment, aircraft=3, legs=2, fleets=2, airports=3, **variant
    )
    profit = d.fare * np.minimum(d.seats, d.demand) - d.cost
    events = np.eye(3 * d.slots)[d.takeoff] - np.eye(3 * d.slots)[d.landing]
    plans = grid(*[2 + d.optional_flights] * 6)[:, None] == np.arange(2)[:, None]
    deficit = (plans @ events).reshape(-1, 2, 3, d.slots).cumsum(axis=3)
    aircraft = deficit.max(axis=3).sum(axis=2) + (plans & d.overnight).sum(axis=2)
    legal = (deficit[..., -1] == 0).all(axis=(1, 2)) & (aircraft <= d.owned).all(axis=1)
    assert optimum(instance) == pytest.approx((plans[legal] * profit).sum(axis=(1, 2)).max())


@each_option(models.vehicle_scheduling_drayage)
def test_drayage_matches_simulated_schedules(variant):
    instance, d = build_with_data(models.vehicle_scheduling_drayage, jobs=4, trucks=2, window=200, **variant)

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

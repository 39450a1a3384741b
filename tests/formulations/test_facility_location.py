import itertools
from functools import cache

import numpy as np
import pytest
from network_oracle import (
    cheapest_transport,
    each_option,
    grid,
    masks,
)
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin import facility_location as models


@each_option(models.facility_location, "linking", "total_capacity", "covering", "site_limit")
def test_single_sourcing_matches_brute_force(variant):
    instance, d = build_with_data(
        models.facility_location, facilities=3, customers=5, capacity_ratio=2, single_sourcing=True, **variant
    )
    best = min(
        d.opening[list(set(home))].sum() + d.transport[home, range(5)].sum()
        for home in itertools.product(range(3), repeat=5)
        if (np.bincount(home, d.demand, 3) <= d.capacity).all() and len(set(home)) <= d.sites
    )
    assert optimum(instance) == pytest.approx(best)


@each_option(models.facility_location_uncapacitated)
def test_uncapacitated_matches_all_sets_of_sites(variant):
    instance, d = build_with_data(
        models.facility_location_uncapacitated, facilities=6, customers=10, fixed_cost_ratio=0.5, **variant
    )
    ceiling = 0 if d.service == "optional" else np.inf
    best = min(
        d.opening @ is_open + (d.transport - d.revenue)[is_open].min(axis=0, initial=ceiling).sum()
        for is_open in masks(6)
        if not d.budget or d.opening @ is_open <= d.opening[:2].sum()
    )
    assert optimum(instance) == pytest.approx(best)


@pytest.mark.parametrize("capacities", ["given", "sizes", "linked"])
def test_shipments_match_a_transportation_problem_for_each_design(capacities):
    instance, d = build_with_data(
        models.facility_location_shipments, facilities=3, customers=5, capacities=capacities
    )
    opening, capacity = (np.pad(values, ((0, 0), (1, 0))) for values in (d.opening, d.capacity))
    best = min(
        opening[range(3), built].sum() + cheapest_transport(d.transport, capacity[range(3), built], d.demand)
        for built in grid(*[capacity.shape[1]] * 3)
    )
    assert optimum(instance) == pytest.approx(best)


@each_option(models.facility_location_two_echelon, "strong_linking")
def test_two_echelons_match_brute_force(variant):
    instance, d = build_with_data(
        models.facility_location_two_echelon, plants=2, depots=2, customers=4, **variant
    )

    def cost(home, runs):
        needs = np.eye(2)[home].T @ d.demand
        if (needs.sum(axis=1) > d.space).any():
            return np.inf
        inbound = cheapest_transport(d.inbound.reshape(2, -1), d.output * runs, needs.ravel())
        return inbound + d.outbound[home, range(4)].sum() + d.rent @ needs.any(axis=1) + d.overhead @ runs

    assert optimum(instance) == pytest.approx(min(cost(h, r) for h in grid(2, 2, 2, 2) for r in masks(2)))


@each_option(models.facility_location_multi_period, "changes", "strong_linking")
def test_multi_period_matches_all_opening_plans(variant):
    instance, d = build_with_data(
        models.facility_location_multi_period, facilities=3, customers=5, periods=2, growth=2, **variant
    )

    @cache
    def running(t, is_open):
        shipping = cheapest_transport(d.transport[t] / d.demand[t], d.capacity * is_open, d.demand[t])
        return d.rent @ is_open + shipping

    def changing(first, second):
        if d.changes == "phase_in":
            return 0 if (first <= second).all() else np.inf
        return d.rent @ ((first | second) + (first & ~second) / 2)

    best = min(
        running(0, tuple(a)) + running(1, tuple(b)) + changing(a, b) for a in masks(3) for b in masks(3)
    )
    assert optimum(instance) == pytest.approx(best)

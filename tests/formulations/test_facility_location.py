from functools import cache

import numpy as np
import pytest
from enumeration import near
from linear import equal, least
from network_oracle import grid, masks, serving_cost
from options import each_option
from oracle import optimum

from milpkit.sampling import one_hot
from milpkit_plugins.libraries.builtin import facility_location as models


@each_option(models.facility_location, facilities=3, customers=5, capacity_ratio=2)
def test_capacitated_matches_all_sets_of_sites(instance, d):
    assert optimum(instance) == near(
        min(
            d.opening @ is_open + serving_cost(d.transport, d.demand, d.capacity * is_open, d.single_sourcing)
            for is_open in masks(3)
            if is_open.sum() <= d.sites
        )
    )


@each_option(models.facility_location_uncapacitated, facilities=6, customers=10, fixed_cost_ratio=0.5)
def test_uncapacitated_matches_all_sets_of_sites(instance, d):
    ceiling = 0 if d.service == "optional" else np.inf
    best = min(
        d.opening @ is_open + (d.transport - d.revenue)[is_open].min(axis=0, initial=ceiling).sum()
        for is_open in masks(6)
        if not d.budget or d.opening @ is_open <= d.opening[:2].sum()
    )
    assert optimum(instance) == pytest.approx(best)


@each_option(models.facility_location_shipments, facilities=3, customers=4)
def test_shipments_match_a_transportation_problem_for_each_design(instance, d):
    def cost(built):
        capacity = (d.capacity * built).sum(axis=1)
        throughput = np.minimum(d.home @ d.demand, capacity // 2) * (d.capacities == "minimum")

        def plan(ships):
            short = d.demand - ships.sum(axis=0)
            yield (d.transport * ships).sum() + (d.demands == "shortage") * d.penalty * short.sum()
            yield {"exactly": equal(short, 0), "at_least": -short, "shortage": short}[d.demands]
            yield from (capacity - ships.sum(axis=1), ships.sum(axis=1) - throughput)

        return (d.opening * built).sum() + least(plan, (3, 4))

    sizes = d.capacity.shape[1]
    assert optimum(instance) == near(min(map(cost, one_hot(grid(*[sizes + 1] * 3), sizes))))


@each_option(models.facility_location_two_echelon, plants=2, depots=2, customers=4)
def test_two_echelons_match_all_sets_of_sites(instance, d):
    def cost(is_open, runs):
        def plan(serves, ships):
            yield (d.outbound * serves).sum() + (d.inbound * ships).sum()
            yield from (equal(serves.sum(axis=0), 1), equal(ships.sum(axis=0), serves @ d.demand))
            yield from (d.space * is_open - serves @ d.volume, d.output * runs - ships.sum(axis=(1, 2)))
            yield serves @ d.volume - d.minimum_throughput * is_open * np.minimum(
                d.home @ d.volume, d.space // 3
            )

        fixed = d.rent @ is_open + d.open_plants * d.overhead @ runs
        return fixed + least(plan, (2, 4), (2, 2, 2), whole=int(d.single_sourcing))

    assert optimum(instance) == near(min(cost(a, b) for a in masks(2)[1:] for b in masks(2)[1:]))


@each_option(models.facility_location_multi_period, facilities=3, customers=5, periods=2, growth=2)
def test_multi_period_matches_all_opening_plans(instance, d):
    @cache
    def running(t, is_open):
        cost = np.vstack([d.transport[t], d.penalty[t]])
        capacity = np.append(d.capacity * is_open, d.shortage * d.demand.sum())
        return d.rent @ is_open + serving_cost(cost, d.demand[t], capacity, d.single_sourcing)

    def changing(first, second):
        if d.changes == "phase_in":
            return 0 if (first <= second).all() else np.inf
        return d.rent @ ((first | second) + (first & ~second) / 2)

    assert optimum(instance) == near(
        min(running(0, tuple(a)) + running(1, tuple(b)) + changing(a, b) for a in masks(3) for b in masks(3))
    )

import itertools
from functools import cache

import numpy as np
import pytest
from network_oracle import (
    cheapest_cover,
    each_option,
    grid,
    tour_length,
)
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin import vehicle_routing as models


def best_split(count, vehicles, route_cost, stops_of=lambda item: [item + 1]):
    """Try every way to share the items among the vehicles, and every order of each vehicle's stops."""

    @cache
    def best_route(vehicle, items):
        stops = [stop for item in items for stop in stops_of(item)]
        return min(route_cost(vehicle, list(order)) for order in itertools.permutations(stops))

    return min(
        sum(best_route(k, tuple(np.flatnonzero(owner == k))) for k in range(vehicles))
        for owner in grid(*[vehicles] * count)
    )


def capacitated_cost(d, stops):
    is_idle = not stops and d.fleet == "exactly"
    return np.inf if is_idle or d.demand[stops].sum() > d.capacity else tour_length(d.cost, stops)


def start_times(d, stops):
    times = [0]
    for a, b in itertools.pairwise([0, *stops]):
        times.append(max(d.release[b], times[-1] + d.duration[a, b]))
    return np.array(times[1:])


@each_option(models.vehicle_routing)
def test_mtz_loads_match_brute_force(variant):
    instance, d = build_with_data(models.vehicle_routing, customers=5, route_length=3, **variant)
    assert optimum(instance) == pytest.approx(best_split(5, 2, lambda _, stops: capacitated_cost(d, stops)))


@each_option(models.vehicle_routing_flow)
def test_commodity_flow_matches_brute_force(variant):
    instance, d = build_with_data(models.vehicle_routing_flow, customers=5, route_length=3, **variant)
    hire, vehicles = (np.round(d.cost.mean()), 3) if d.fleet == "hired" else (0, 2)
    best = best_split(5, vehicles, lambda _, stops: capacitated_cost(d, stops) + hire * bool(stops))
    assert optimum(instance) == pytest.approx(best)


@each_option(models.vehicle_routing_three_index)
def test_three_index_matches_brute_force(variant):
    instance, d = build_with_data(models.vehicle_routing_three_index, customers=4, vehicles=2, **variant)
    limit = max(tour_length(d.cost, route[1:]) for route in d.routes) if d.length_limit else np.inf

    def cost(vehicle, stops):
        length = tour_length(d.cost, stops)
        fits = d.demand[stops].sum() <= d.capacity[vehicle] and length <= limit
        return d.rate[vehicle] * length if fits else np.inf

    assert optimum(instance) == pytest.approx(best_split(4, 2, cost))


@each_option(models.vehicle_routing_time_windows, "indices", "lateness", "windows_as_rows")
def test_time_windows_match_simulated_routes(variant):
    instance, d = build_with_data(
        models.vehicle_routing_time_windows, customers=5, vehicles=2, window_share=0.3, **variant
    )

    def cost(_, stops):
        times = start_times(d, stops)
        if (times > d.deadline[stops]).any() or d.demand[stops].sum() > d.capacity:
            return np.inf
        return tour_length(d.cost, stops) + np.maximum(0, times - d.due[stops]).sum()

    assert optimum(instance) == pytest.approx(best_split(5, 2, cost))


@each_option(models.vehicle_routing_pickup_delivery, "capacitated", "integer_times")
def test_pickup_and_delivery_matches_simulated_routes(variant):
    instance, d = build_with_data(
        models.vehicle_routing_pickup_delivery, requests=3, capacity_ratio=1, window_share=2, **variant
    )

    def cost(_, stops):
        in_order = all(stops.index(stop) < stops.index(stop + 1) for stop in stops if stop % 2)
        fits = not d.capacitated or (d.change[stops].cumsum() <= d.capacity).all()
        on_time = (start_times(d, stops) <= d.deadline[stops]).all()
        return tour_length(d.cost, stops) if in_order and fits and on_time else np.inf

    assert optimum(instance) == pytest.approx(best_split(3, 2, cost, lambda r: [2 * r + 1, 2 * r + 2]))


@each_option(models.vehicle_routing_set_partitioning, "visits", "fleet")
def test_route_pool_matches_dynamic_programming(variant):
    instance, d = build_with_data(
        models.vehicle_routing_set_partitioning, customers=7, routes=40, route_length=3, **variant
    )
    routes = [stops[stops > 0] for stops in d.stops]
    lengths = [tour_length(d.cost, route) for route in routes]
    by_count = cheapest_cover([route - 1 for route in routes], lengths, 7, exact=d.visits == "once")
    assert optimum(instance) == pytest.approx(min(by_count.values()) if d.fleet == "free" else by_count[3])

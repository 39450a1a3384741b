import itertools
from functools import cache

import numpy as np
import pytest
from enumeration import best, near, subsets
from network_oracle import grid, tour_length
from options import each_option
from oracle import optimum

from milpkit.sampling import one_hot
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


@each_option(models.vehicle_routing, customers=5, route_length=3)
def test_mtz_loads_match_brute_force(instance, d):
    assert optimum(instance) == pytest.approx(best_split(5, 2, lambda _, stops: capacitated_cost(d, stops)))


@each_option(models.vehicle_routing_flow, customers=5, route_length=3)
def test_commodity_flow_matches_brute_force(instance, d):
    hire, vehicles = (np.round(d.cost.mean()), 3) if d.fleet == "hired" else (0, 2)
    best = best_split(5, vehicles, lambda _, stops: capacitated_cost(d, stops) + hire * bool(stops))
    assert optimum(instance) == pytest.approx(best)


@each_option(models.vehicle_routing_three_index, customers=4, vehicles=2)
def test_three_index_matches_brute_force(instance, d):
    limit = max(tour_length(d.cost, route[1:]) for route in d.routes) if d.length_limit else np.inf

    def cost(vehicle, stops):
        length = tour_length(d.cost, stops)
        fits = d.demand[stops].sum() <= d.capacity[vehicle] and length <= limit
        return d.rate[vehicle] * length if fits else np.inf

    assert optimum(instance) == pytest.approx(best_split(4, 2, cost))


@each_option(models.vehicle_routing_time_windows, customers=5, vehicles=2, window_share=0.3)
def test_time_windows_match_simulated_routes(instance, d):
    def cost(vehicle, stops):
        if vehicle == 2:  # The carrier.
            return 3 * d.cost[0, stops].sum()
        times = start_times(d, stops)
        if (times > d.deadline[stops]).any() or d.demand[stops].sum() > d.capacity:
            return np.inf
        return tour_length(d.cost, stops) + np.maximum(0, times - d.due[stops]).sum()

    assert optimum(instance) == pytest.approx(best_split(5, 2 + d.outsourcing, cost))


@each_option(models.vehicle_routing_pickup_delivery, requests=3, capacity_ratio=1, window_share=2)
def test_pickup_and_delivery_matches_simulated_routes(instance, d):
    def cost(vehicle, stops):
        if vehicle == 2:
            return len(stops) / 2 * np.round(2 * d.cost.mean())
        if any(stops.index(stop) > stops.index(stop + 1) for stop in stops if stop % 2):
            return np.inf
        time = d.release.copy()
        for _ in range(len(stops) + 1):  # A ride that is too long puts its pickup off.
            earlier = time.copy()
            for a, b in itertools.pairwise([0, *stops]):
                time[b] = max(time[b], time[a] + d.duration[a, b])
            if d.ride_times:
                time[1::2] = np.maximum(time[1::2], time[2::2] - 2 * d.duration[d.pickup, d.dropoff])
        fits = not d.capacitated or (d.change[stops].cumsum() <= d.capacity).all()
        on_time = ((time == earlier) & (time <= d.deadline))[stops].all()
        return tour_length(d.cost, stops) if fits and on_time else np.inf

    assert optimum(instance) == near(best_split(3, 2 + d.rejection, cost, lambda r: [2 * r + 1, 2 * r + 2]))


@each_option(models.vehicle_routing_set_partitioning, customers=7, routes=12, route_length=3)
def test_route_pool_matches_all_selections(instance, d):
    x = subsets(12)
    times, more = x @ one_hot(d.stops - 1, 7).any(axis=1), x.sum(axis=1) - 3
    cost = x @ [tour_length(d.cost, stops[stops > 0]) for stops in d.stops] + 2 * (times == 0) @ d.cost[0, 1:]
    fleet = {"free": more < 12, "at_most": more <= 0, "exactly": more == 0}[d.fleet]
    assert optimum(instance) == best(
        min, cost, (times > 0) | d.outsourcing, (times < 2) | (d.visits != "once"), fleet
    )

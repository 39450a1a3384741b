import itertools

import numpy as np
import pytest
from network_oracle import grid, tour_length
from options import each_option
from oracle import optimum, relaxed

from milpkit_plugins.libraries.builtin import tsp as models


def shortest_tour(cost):
    return min(tour_length(cost, stops) for stops in itertools.permutations(range(1, len(cost))))


@each_option(models.tsp, cities=6, asymmetry=0.3, clustering=1)
def test_mtz_finds_the_shortest_tour(instance, d):
    assert optimum(instance) == pytest.approx(shortest_tour(d.cost))


@each_option(models.tsp_flow, cities=6, clustering=1)
def test_flows_find_the_shortest_tour(instance, d):
    assert optimum(instance) == pytest.approx(shortest_tour(d.cost))


@each_option(models.tsp_subtour, cities=6, clustering=1, largest_subset=3)
def test_subtour_rows_leave_the_cheapest_cycle_cover_that_crosses_every_subset(instance, d):
    cities, after = np.arange(6), np.array(list(itertools.permutations(range(6))))
    allowed = (after != cities).all(axis=1)
    if not d.directed:
        allowed &= (np.take_along_axis(after, after, 1) != cities).all(axis=1)
    for subset in d.subsets if d.cuts != "lazy" else []:
        allowed &= (subset & ~subset[after]).any(axis=1)
    assert optimum(instance) == pytest.approx(d.cost[cities, after[allowed]].sum(axis=1).min())


@each_option(models.tsp_time_windows, seed=1, cities=6)
def test_time_windows_match_simulated_tours(instance, d):
    def cost(stops):
        time, total = 0, tour_length(d.cost, stops)
        for a, b in itertools.pairwise([0, *stops]):
            time = max(d.release[b], time + d.duration[a, b])
            total += max(0, time - d.due[b]) if time <= d.deadline[b] else np.inf
        return total

    assert optimum(instance) == pytest.approx(min(map(cost, itertools.permutations(range(1, 6)))))


@each_option(models.tsp_prize_collecting, cities=6, visited_share=0.7)
def test_prize_collecting_matches_all_partial_tours(instance, d):
    tours = [stops for count in range(1, 6) for stops in itertools.permutations(range(1, 6), count)]
    length = np.array([tour_length(d.cost, stops) for stops in tours])
    prize = np.array([d.prize[[0, *stops]].sum() for stops in tours])
    budget, quota = tour_length(d.cost, d.tour[1:]), d.prize[d.tour].sum()
    best = {
        "quota": length[prize >= quota].min(),
        "orienteering": prize[length <= budget].max(),
        "profit": (prize * budget / quota - length).max(),
    }
    assert optimum(instance) == pytest.approx(best[d.goal])


@each_option(models.tsp_generalized, clusters=4, cluster_size=2)
def test_generalized_tour_matches_all_choices_of_nodes(instance, d):
    best = min(shortest_tour(d.cost[np.ix_(nodes, nodes)]) for nodes in grid(2, 2, 2, 2) + np.arange(0, 8, 2))
    if d.partly_relaxed:
        assert optimum(relaxed(instance)) - 1e-6 <= optimum(instance) <= best + 1e-6
    else:
        assert optimum(instance) == pytest.approx(best)

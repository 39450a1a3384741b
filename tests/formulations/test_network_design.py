import itertools

import numpy as np
import pytest
from enumeration import best, near
from linear import equal, least
from network_oracle import grid, router, simple_paths
from options import each_option
from oracle import optimum

from milpkit_plugins.libraries.builtin import network_design as models


def triangle_loads(traffic, tails, heads):
    """The least traffic that must cross each node's two links. On a triangle, these cuts suffice."""
    touches = np.eye(3)[tails[:3]] + np.eye(3)[heads[:3]]
    return touches, traffic.sum(axis=0) + traffic.sum(axis=1)


@each_option(models.network_design, nodes=3, modules=2, module_ratio=0.8)
def test_modular_design_matches_routing_on_the_cheapest_designs(instance, d):
    plans = grid(*[2 if d.capacities == "explicit" else 5] * 6).reshape(-1, 3, 2)
    plans = plans[(plans.sum(axis=2) <= d.most).all(axis=1)]
    capacity, ways = plans @ d.capacity + d.installed, 1 if d.links == "undirected" else 2
    touches, crossing = triangle_loads(d.traffic, d.tails, d.heads)
    cost = (plans * d.price).sum(axis=(1, 2)) + (d.capacities == "setup") * plans.any(axis=2) @ d.price[:, 0]
    cost[(ways * capacity @ touches < crossing).any(axis=1)] = np.inf
    pairs, lowest = d.traffic.nonzero(), np.inf
    paths = [simple_paths(d.tails, d.heads, *pair) for pair in zip(*pairs, strict=True)]
    route = router(paths, d.traffic[pairs], d.existing * d.length * 10 / d.capacity[0])
    for k in np.argsort(cost):
        if cost[k] >= lowest:
            break
        lowest = min(lowest, cost[k] + route(np.tile(capacity[k], ways)))
    assert optimum(instance) == near(lowest)


@each_option(
    models.network_design_paths, nodes=4, degree=2.5, demands=4, paths_each=2, modules=1, max_demand=4
)
def test_path_design_matches_all_splits(instance, d):
    def loads(k):
        """Of each way to share out one demand; on so small a network, halves are as good as any fraction."""
        paths = d.paths.toarray()[d.owner == k]
        parts = {"single": 1, "integer": d.demand[k], "split": 2 * d.demand[k]}[d.routing]
        shares = grid(*[parts + 1] * len(paths))
        return shares[shares.sum(axis=1) == d.copies[k] * parts] @ paths * (d.demand[k] / parts)

    load = np.array(list(itertools.product(*map(loads, range(4))))).sum(axis=1)
    bought = np.ceil(load.reshape(len(load), 2, -1).sum(axis=1) / d.capacity)
    ports = bought @ (np.eye(4)[d.tails] + np.eye(4)[d.heads])[: d.edges]
    switches = d.node_equipment * np.ceil(ports / 8).sum(axis=1)
    assert optimum(instance) == best(min, bought @ d.price[:, 0] + np.round(d.price.mean()) * switches)


@each_option(models.network_design_single_path, nodes=4, degree=2.5, demands=3)
def test_single_path_design_matches_all_choices_of_paths(instance, d):
    options = [simple_paths(d.tails, d.heads, *pair) for pair in zip(d.origins, d.destinations, strict=True)]
    plans = np.array(list(itertools.product(*options)))
    if d.hop_limit:
        plans = plans[(plans.sum(axis=2) <= d.paths.sum(axis=1) + 1).all(axis=1)]
    load = (d.demand @ plans).reshape(len(plans), 2, -1).sum(axis=1)
    lines = grid(2, 2)[:3] if d.capacities == "explicit" else grid(6, 6)
    # By choice of paths, link and number of lines: the least price.
    price = np.where(load[..., None] <= lines @ d.capacity, d.price @ lines.T, np.inf)
    price = np.stack([price[..., lines.sum(axis=1) <= n].min(axis=2) for n in range(5)], axis=2)
    counts, touches = grid(*[5] * d.edges), (np.eye(4)[d.tails] + np.eye(4)[d.heads])[: d.edges]
    if d.port_limit:
        counts = counts[(counts @ touches).max(axis=1) <= (np.ceil(d.peak / d.capacity[0]) @ touches).max()]
    assert optimum(instance) == near(price[:, range(d.edges), counts].sum(axis=2).min())


@each_option(models.network_design_two_layer, nodes=3, modules=1, module_ratio=0.4, channels=4)
def test_two_layers_match_the_cut_condition(instance, d):
    touches, crossing = triangle_loads(d.traffic, *d.logical)
    plans = grid(12, 12, 12)
    fibres = np.ceil((plans @ d.routes.toarray()).reshape(-1, 2, 3).sum(axis=1) / 4)
    cost = plans @ d.price[:, 0] + 50 * (d.fibres == "bought") * fibres @ d.length[:3]
    cost += 3000 * d.routers * np.ceil(plans @ touches / 8).sum(axis=1)
    rules = d.capacity * plans @ touches >= crossing, (fibres <= d.needed) | (d.fibres == "bought")
    assert optimum(instance) == best(min, cost, *rules)


@each_option(models.network_design_survivable, nodes=5, degree=2, demands=2, binary_flow=True)
def test_survivable_design_matches_all_pairs_of_paths(instance, d):
    def protected(origin, destination):
        paths = simple_paths(d.tails, d.heads, origin, destination)
        both = np.array([a + b for a, b in itertools.combinations(paths, 2)])
        links, visits = (
            both.reshape(len(both), 2, -1).sum(axis=1),
            np.delete(both @ np.eye(d.nodes)[d.heads], destination, 1),
        )
        return links[(links.max(axis=1) == 1) & ((visits.max(axis=1) <= 1) | (d.protection == "links"))]

    def shared(built, bought, flow):
        """With continuous flows, a demand may spread over more than two paths."""
        on_link = flow.reshape(2, 2, -1).sum(axis=1)
        yield d.length @ (built + bought / 2)
        yield equal(flow @ (np.eye(d.nodes)[d.tails] - np.eye(d.nodes)[d.heads]), 2 * d.direction)
        yield from (1 - built, built - on_link, d.module * bought - d.dimensioning * d.demand @ on_link)

    if not d.binary_flow:
        assert optimum(instance) == near(least(shared, d.edges, d.edges, (2, 2 * d.edges), whole=2))
        return
    load = d.demand @ np.array(list(itertools.product(*map(protected, d.origins, d.destinations))))
    assert optimum(instance) == best(
        min, ((load > 0) + d.dimensioning * np.ceil(load / d.module) / 2) @ d.length
    )


@each_option(models.network_design_topology, nodes=4, ports=1)
def test_one_port_topology_is_the_least_congested_ring(instance, d):
    # On a ring, the arc into the first node carries all traffic from a later node to an earlier one.
    best = min(
        max(np.tril(d.traffic[np.ix_(np.roll(ring, k), np.roll(ring, k))]).sum() for k in range(4))
        for ring in itertools.permutations(range(4))
    )
    assert optimum(instance) == pytest.approx(best)

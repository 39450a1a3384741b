import itertools

import networkx as nx
import numpy as np
import pytest
from network_oracle import (
    cheapest_routing,
    each_option,
    grid,
    masks,
    simple_paths,
)
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin import network_design as models


def triangle_loads(traffic, tails, heads):
    """The least traffic that must cross each node's two links. On a triangle, these cuts suffice."""
    touches = np.eye(3)[tails[:3]] + np.eye(3)[heads[:3]]
    return touches, traffic.sum(axis=0) + traffic.sum(axis=1)


def cheapest_modules(load, capacity, price, plans):
    """For each row of loads, the price of the cheapest sufficient modules on all links."""
    return np.where(load[..., None] <= plans @ capacity, price @ plans.T, np.inf).min(axis=2).sum(axis=1)


@each_option(models.network_design, "capacities", "cut_sets", "existing")
def test_modular_design_matches_the_cut_condition(variant):
    instance, d = build_with_data(models.network_design, nodes=3, modules=2, module_ratio=0.8, **variant)
    touches, crossing = triangle_loads(d.traffic, d.tails, d.heads)
    plans = grid(*[2 if d.capacities == "explicit" else 5] * 6).reshape(-1, 3, 2)
    plans = plans[(plans.sum(axis=2) <= d.most).all(axis=1)]
    plans = plans[((plans @ d.capacity + d.installed) @ touches >= crossing).all(axis=1)]
    cost = (plans * d.price).sum(axis=(1, 2)) + (d.capacities == "setup") * plans.any(axis=2) @ d.price[:, 0]
    if d.existing:
        pairs = d.traffic.nonzero()
        paths = [simple_paths(d.tails, d.heads, *pair) for pair in zip(*pairs, strict=True)]
        rate = d.length * 10 / d.capacity[0]
        for k in np.argsort(cost)[:10]:
            cost[k] += cheapest_routing(paths, d.traffic[pairs], rate, plans[k] @ d.capacity + d.installed)
    assert optimum(instance) == pytest.approx(cost.min())


@each_option(models.network_design_paths, "diversified", "oversupply")
def test_path_design_matches_all_choices_of_paths(variant):
    instance, d = build_with_data(
        models.network_design_paths, nodes=5, degree=3, demands=4, routing="single", **variant
    )
    options = [itertools.combinations(d.paths.toarray()[d.owner == k], d.copies[k]) for k in range(4)]
    load = np.array([d.demand @ [sum(paths) for paths in plan] for plan in itertools.product(*options)])
    load = load.reshape(len(load), 2, -1).sum(axis=1)
    assert optimum(instance) == pytest.approx(cheapest_modules(load, d.capacity, d.price, grid(12, 6)).min())


@each_option(models.network_design_single_path, "capacities", "cost_variables", "cut_sets", "hop_limit")
def test_single_path_design_matches_all_choices_of_paths(variant):
    instance, d = build_with_data(
        models.network_design_single_path, nodes=4, degree=2.5, demands=3, **variant
    )
    options = [simple_paths(d.tails, d.heads, *pair) for pair in zip(d.origins, d.destinations, strict=True)]
    plans = np.array(list(itertools.product(*options)))
    if d.hop_limit:
        plans = plans[(plans.sum(axis=2) <= d.paths.sum(axis=1) + 1).all(axis=1)]
    load = (d.demand @ plans).reshape(len(plans), 2, -1).sum(axis=1)
    lines = grid(2, 2)[:3] if d.capacities == "explicit" else grid(6, 6)
    assert optimum(instance) == pytest.approx(cheapest_modules(load, d.capacity, d.price, lines).min())


@each_option(models.network_design_two_layer, "connectivity")
def test_two_layers_match_the_cut_condition(variant):
    instance, d = build_with_data(
        models.network_design_two_layer, nodes=3, modules=1, module_ratio=0.4, channels=4, **variant
    )
    touches, crossing = triangle_loads(d.traffic, *d.logical)
    plans = grid(12, 12, 12)
    plans = plans[(d.capacity * plans @ touches >= crossing).all(axis=1)]
    lit = (plans @ d.routes.toarray()).reshape(-1, 2, 3).sum(axis=1)
    assert optimum(instance) == pytest.approx(
        (plans @ d.price[:, 0] + 50 * np.ceil(lit / 4) @ d.length[:3]).min()
    )


@each_option(models.network_design_survivable, "protection", "binary_flow", "degree_cuts")
def test_survivable_design_matches_connectivity(variant):
    instance, d = build_with_data(models.network_design_survivable, nodes=5, degree=2, demands=2, **variant)
    connectivity = nx.node_connectivity if d.protection == "nodes" else nx.edge_connectivity

    def survives(built):
        graph = nx.empty_graph(5)
        graph.add_edges_from(np.column_stack([d.tails, d.heads])[: d.edges][built])
        return all(connectivity(graph, *pair) >= 2 for pair in zip(d.origins, d.destinations, strict=True))

    best = next(filter(survives, sorted(masks(d.edges), key=lambda built: d.length @ built)))
    assert optimum(instance) == pytest.approx(d.length @ best)


@each_option(models.network_design_topology)
def test_one_port_topology_is_the_least_congested_ring(variant):
    instance, d = build_with_data(models.network_design_topology, nodes=4, ports=1, **variant)
    # On a ring, the arc into the first node carries all traffic from a later node to an earlier one.
    best = min(
        max(np.tril(d.traffic[np.ix_(np.roll(ring, k), np.roll(ring, k))]).sum() for k in range(4))
        for ring in itertools.permutations(range(4))
    )
    assert optimum(instance) == pytest.approx(best)

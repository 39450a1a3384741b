import itertools

import numpy as np
import pytest
from network_oracle import (
    cheapest_routing,
    each_option,
    masks,
    simple_paths,
)
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin import multicommodity_flow as models


def all_paths(d):
    return [simple_paths(d.tails, d.heads, *pair) for pair in zip(d.origins, d.destinations, strict=True)]


@each_option(models.multicommodity_flow, "linking", "design_balance")
def test_design_matches_path_routing_on_every_set_of_arcs(variant):
    instance, d = build_with_data(
        models.multicommodity_flow, nodes=3, degree=2, commodities=4, capacity_ratio=1, **variant
    )
    paths, capacity = all_paths(d), d.capacity + (d.linking == "uncapacitated") * d.demand.sum()
    best = min(
        d.fixed @ is_open + cheapest_routing(paths, d.demand, d.length, capacity * is_open)
        for is_open in masks(6)
        if not d.design_balance or sorted(d.tails[is_open]) == sorted(d.heads[is_open])
    )
    assert optimum(instance) == pytest.approx(best)


def test_shares_and_amounts_have_one_optimum():
    sizes = {"nodes": 5, "commodities": 4, "linking": "strong", "unmet_demand": True}
    shares, amounts = (models.multicommodity_flow.build(sizes | {"flows": f}) for f in ("shares", "amounts"))
    assert optimum(shares) == pytest.approx(optimum(amounts))


@each_option(models.multicommodity_flow_unsplittable)
def test_unsplittable_flow_matches_all_choices_of_paths(variant):
    instance, d = build_with_data(
        models.multicommodity_flow_unsplittable, nodes=4, degree=2.5, commodities=4, **variant
    )
    rejected = np.zeros((int(d.goal == "revenue"), d.arcs))
    plans = np.array(list(itertools.product(*(np.vstack([paths, rejected]) for paths in all_paths(d)))))
    if d.delay_limit:
        plans = plans[(plans @ d.length <= d.longest).all(axis=1)]
    load = (d.demand @ plans).reshape(len(plans), d.ways, -1).sum(axis=1)
    fits, cost = (load <= d.capacity).all(axis=1), plans @ d.length @ d.demand
    best = {
        "cost": cost[fits].min(),
        "revenue": (plans.any(axis=2) @ d.revenue)[fits].max(),
        "congestion": load.max(axis=1).min(),
        "design": (cost + 3 * d.max_demand * (load > 0) @ d.length[: load.shape[1]])[fits].min(),
    }
    assert optimum(instance) == pytest.approx(best[d.goal])


@each_option(models.multicommodity_flow_paths, "routing")
def test_path_model_matches_brute_force(variant):
    instance, d = build_with_data(
        models.multicommodity_flow_paths, nodes=3, degree=2, commodities=4, **variant
    )
    paths = [d.paths.toarray()[d.owner == k] for k in range(4)]
    if d.routing.startswith("single"):
        load = d.demand @ np.array(list(itertools.product(*paths)))
        load = load[(load <= d.capacity).all(axis=1)]
        best = (load @ d.length + (load > 0) @ d.fixed * (d.routing != "single")).min()
    else:
        best = min(
            d.fixed @ m + cheapest_routing(paths, d.demand, d.length, d.capacity * m) for m in masks(6)
        )
    assert optimum(instance) == pytest.approx(best)

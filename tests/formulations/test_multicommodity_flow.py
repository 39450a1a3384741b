import itertools

import numpy as np
import pytest
from enumeration import near
from network_oracle import masks, router, simple_paths
from options import each_option
from oracle import optimum

from milpkit_plugins.libraries.builtin import multicommodity_flow as models


def all_paths(d):
    return [simple_paths(d.tails, d.heads, *pair) for pair in zip(d.origins, d.destinations, strict=True)]


@each_option(models.multicommodity_flow, nodes=3, degree=2, commodities=4, capacity_ratio=1)
def test_design_matches_path_routing_on_every_set_of_arcs(instance, d):
    paths, capacity = all_paths(d), d.capacity + (d.linking == "uncapacitated") * d.demand.sum()
    penalty = np.full(4, 5 * (1 + d.fixed_cost_ratio) * d.length.max()) if d.unmet_demand else None
    route = router(paths, d.demand, d.length, unmet=penalty, whole=d.flows == "whole_amounts")
    designs = [m for m in masks(6) if not d.design_balance or sorted(d.tails[m]) == sorted(d.heads[m])]
    assert optimum(instance) == near(min(d.fixed @ m + route(capacity * m) for m in designs))


@each_option(models.multicommodity_flow_unsplittable, nodes=4, degree=2.5, commodities=4)
def test_unsplittable_flow_matches_all_choices_of_paths(instance, d):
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


@each_option(models.multicommodity_flow_paths, nodes=3, degree=2, commodities=4, capacity_ratio=0.5)
def test_path_model_matches_brute_force(instance, d):
    paths = [d.paths.toarray()[d.owner == k] for k in range(4)]
    overflow = 3 * (1 + d.fixed_cost_ratio) * d.length if d.overflow else None
    unmet = None if d.demands == "met" else d.worth / d.demand
    designs = masks(6)[-1:] if d.routing == "single" else masks(6)
    if d.routing.startswith("single"):
        plans = np.array(
            list(itertools.product(*(np.pad(p, ((0, unmet is not None), (0, 0))) for p in paths)))
        )
        load = d.demand @ plans
        excess = np.maximum(0, load - d.capacity * designs[:, None])
        costs = (
            load @ d.length
            + ~plans.any(axis=2) @ d.worth
            + excess @ (overflow if d.overflow else np.full(6, 1e9))
        ).min(axis=1)
    else:
        route = router(paths, d.demand, d.length, unmet=unmet, overflow=overflow)
        closed = d.routing == "strong_design"  # Only there can overflow not use an arc that is not open.
        costs = [route(d.capacity * m, m | (not closed)) for m in designs]
    cost = (costs + designs @ d.fixed * (d.routing != "single")).min()
    assert optimum(instance) == near(cost - (d.demands == "optional") * d.worth.sum())

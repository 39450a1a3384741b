import numpy as np
import pytest
from network_oracle import grid
from options import each_option
from oracle import optimum

from milpkit_plugins.libraries.builtin import fixed_charge_network_flow as models

TINY = {"nodes": 4, "degree": 2.5, "max_demand": 2}
SUPPLIED = TINY | {"sources": 1, "sink_share": 1}


def all_flows(d, supply, spare=False):
    """Every whole flow that meets the demands and uses each link in one direction."""
    edges, most = len(d.tails) // 2, int(supply.clip(0).sum())
    net = grid(*[2 * most + 1] * edges) - most
    ends = np.eye(d.nodes)[d.tails[:edges]] - np.eye(d.nodes)[d.heads[:edges]]
    sent = net @ ends
    net = net[np.where(spare & (supply > 0), sent <= np.ceil(1.2 * supply), sent == supply).all(axis=1)]
    return np.maximum(0, np.hstack([net, -net]))


@each_option(models.fixed_charge_network_flow, **SUPPLIED)
def test_fixed_charges_match_all_flows(instance, d):
    flows = all_flows(d, d.supply, d.balance == "inequality")
    flows = flows[(flows <= d.capacity).all(axis=1)]
    fixed = (flows > 0) @ d.fixed
    affordable = (fixed <= d.fixed[d.routed > 0].sum()) | (not d.budget)
    assert optimum(instance) == pytest.approx((fixed + flows @ d.length)[affordable].min())


@each_option(models.fixed_charge_network_flow_expansion, modules=2, **SUPPLIED)
def test_expansion_matches_all_flows(instance, d):
    plans = {
        "one": grid(2, 2)[:3],
        "any": grid(2, 2),
        "many": grid(7, 7),
        "in_order": np.array([[0, 0], [1, 0], [1, 1]]),
    }[d.installation]
    is_enough = all_flows(d, d.supply, d.balance == "inequality")[..., None] <= d.capacity @ plans.T
    best = np.where(is_enough, d.price @ plans.T, np.inf).min(axis=2).sum(axis=1).min()
    assert optimum(instance) == pytest.approx(best)


@each_option(models.fixed_charge_network_flow_piecewise, capacity_ratio=2, **SUPPLIED)
def test_piecewise_costs_match_interpolation(instance, d):
    curves = zip(all_flows(d, d.supply).T, d.breaks, d.tariff, strict=True)
    assert optimum(instance) == pytest.approx(sum(np.interp(*curve, right=np.inf) for curve in curves).min())


@each_option(models.fixed_charge_network_flow_tree, capacity_share=0.6, **TINY)
def test_capacitated_tree_matches_all_flows(instance, d):
    flows = all_flows(d, np.append(d.demand.sum(), -d.demand[1:]))
    is_tree = ((flows > 0).sum(axis=1) == d.nodes - 1) & (flows <= d.capacity).all(axis=1)
    if d.degree_limit:
        is_tree &= ((flows > 0) @ np.eye(d.nodes)[d.tails] <= d.children).all(axis=1)
    assert optimum(instance) == pytest.approx(((flows[is_tree] > 0) @ d.length).min())

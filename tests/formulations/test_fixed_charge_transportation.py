import itertools

import numpy as np
import pytest
from enumeration import best
from network_oracle import grid
from options import each_option
from oracle import optimum

from milpkit_plugins.libraries.builtin import fixed_charge_transportation as models


def all_plans(supply, demand):
    """Every way for two sources to meet the demands in whole units."""
    first = grid(*(demand + 1))
    plans = np.stack([first, demand - first], axis=1)
    return plans[(plans.sum(axis=2) <= supply).all(axis=1)]


@each_option(models.fixed_charge_transportation, sources=2, sinks=4, max_demand=8)
def test_fixed_charges_match_all_plans(instance, d):
    plans = all_plans(d.supply, d.demand)
    if d.minimum_lots:
        lot = np.minimum(np.where(d.plan > 0, d.plan, np.inf), np.ceil(d.most / 4))
        plans = plans[((plans == 0) | (plans >= lot)).all(axis=(1, 2))]
    assert optimum(instance) == pytest.approx((d.unit * plans + d.fixed * (plans > 0)).sum(axis=(1, 2)).min())


@each_option(models.fixed_charge_transportation_trucks, sources=2, sinks=2, max_demand=5, truck_share=0.4)
def test_trucks_match_all_plans(instance, d):
    plans = np.array(list(itertools.product(*map(all_plans, d.supply, d.demand))))
    fleets = grid(4, 4, 4, 4).reshape(-1, 2, 2)  # Of one source, by sink and truck type.
    if d.trucks == "one":
        fleets = fleets[(fleets.sum(axis=2) <= 1).all(axis=1)]
    is_enough = (plans.sum(axis=1)[:, :, None] <= fleets @ d.capacity).all(axis=3)
    if d.fleet_limit:
        is_enough &= fleets.sum(axis=(1, 2)) <= d.needed.sum(axis=1, keepdims=True)
    hire = np.where(is_enough, np.einsum("sjt,fjt->sf", d.hire, fleets), np.inf).min(axis=2).sum(axis=1)
    assert optimum(instance) == best(min, hire + (d.unit * plans).sum(axis=(1, 2, 3)))

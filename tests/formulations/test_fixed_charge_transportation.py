import itertools

import numpy as np
import pytest
from network_oracle import (
    each_option,
    grid,
)
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin import fixed_charge_transportation as models


def all_plans(supply, demand):
    """Every way for two sources to meet the demands in whole units."""
    first = grid(*(demand + 1))
    plans = np.stack([first, demand - first], axis=1)
    return plans[(plans.sum(axis=2) <= supply).all(axis=1)]


@each_option(models.fixed_charge_transportation, "balance", "integer_shipments", "cover_cuts")
def test_fixed_charges_match_all_plans(variant):
    instance, d = build_with_data(
        models.fixed_charge_transportation, sources=2, sinks=4, max_demand=8, **variant
    )
    plans = all_plans(d.supply, d.demand)
    assert optimum(instance) == pytest.approx((d.unit * plans + d.fixed * (plans > 0)).sum(axis=(1, 2)).min())


@each_option(models.fixed_charge_transportation_trucks, "trucks", "spare_supply")
def test_trucks_match_all_plans(variant):
    instance, d = build_with_data(
        models.fixed_charge_transportation_trucks,
        sources=2,
        sinks=3,
        max_demand=4,
        integer_shipments=True,
        **variant,
    )
    plans = np.array(list(itertools.product(*map(all_plans, d.supply, d.demand))))
    fleets = grid(5, 5) if d.trucks == "many" else grid(2, 2)[:3]
    is_enough = plans.sum(axis=1)[..., None] <= fleets @ d.capacity
    hire = np.where(is_enough, d.hire @ fleets.T, np.inf).min(axis=3).sum(axis=(1, 2))
    assert optimum(instance) == pytest.approx((hire + (d.unit * plans).sum(axis=(1, 2, 3))).min())

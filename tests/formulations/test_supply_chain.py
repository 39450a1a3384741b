import numpy as np
import pytest
from network_oracle import cheapest_transport, each_option, masks
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin import supply_chain as models


@each_option(models.supply_chain, "shortage")
def test_one_product_matches_a_transportation_problem_for_each_set_of_setups(variant):
    instance, d = build_with_data(
        models.supply_chain, products=1, plants=1, warehouses=2, markets=2, periods=4, lane_share=1, **variant
    )
    haul = (d.inbound.T + d.outbound.reshape(2, 2)).min(axis=0)[:, None]
    ahead = np.arange(4) - np.arange(4)[:, None]
    waiting = np.where(ahead >= 0, ahead, -50 * ahead if d.is_backlog else 1e6)
    unmet = 50 * (np.arange(4, 0, -1) if d.is_backlog else np.ones(4))
    cost = np.vstack([(haul + waiting[:, None]).reshape(4, 8), np.tile(unmet, 2)])
    output, demand = (d.capacity / d.hours).item(), d.demand.ravel()
    best = min(
        d.setup.item() * m.sum() + cheapest_transport(cost, np.append(output * m, demand.sum()), demand)
        for m in masks(4)
    )
    assert optimum(instance) == pytest.approx(best)

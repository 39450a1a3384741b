import numpy as np
import pytest
from enumeration import near
from linear import equal, least
from network_oracle import cheapest_transport, masks
from options import each_option
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin import supply_chain as models


@pytest.mark.parametrize("shortage", ["lost", "backlog"])
def test_one_product_matches_a_transportation_problem_for_each_set_of_setups(shortage):
    instance, d = build_with_data(
        models.supply_chain,
        products=1,
        plants=1,
        warehouses=2,
        markets=2,
        periods=4,
        lane_share=1,
        shortage=shortage,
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


@each_option(models.supply_chain, products=2, plants=1, warehouses=2, markets=2, periods=3, lane_share=1)
def test_two_products_match_a_model_of_shipments(instance, d):
    def plan(runs, trucks, ships, delivers, below):
        makes, stock = ships.sum(axis=0), (ships - delivers.sum(axis=1)).cumsum(axis=2)
        short = d.demand - delivers.sum(axis=0)
        short = short.cumsum(axis=2) if d.shortage == "backlog" else short
        hauling = d.inbound[0] @ ships.sum(axis=(1, 2)) + d.outbound @ delivers.sum(axis=(2, 3)).ravel()
        fixed = (d.setup[0] * runs).sum() + 2 * d.truckload * trucks.sum()
        yield hauling + fixed + stock.sum() + 50 * short.sum() + 3 * below.sum()
        yield from (stock, short, d.capacity[0] - (d.hours * makes).sum(axis=0))
        if d.lots == "batches":
            yield equal(makes, d.lot * runs)
        else:
            yield from (1 - runs, d.capacity * runs - makes, makes - (d.lots == "minimum") * d.lot * runs)
        if d.trucks:
            yield d.truckload * trucks - ships.sum(axis=1)
        if d.safety_stock:
            yield stock + below - np.ceil(0.15 * d.volume)
        if d.storage_limit:
            yield 2 * d.truckload - stock.sum(axis=1)

    assert optimum(instance) == near(least(plan, (2, 3), (2, 3), (2, 2, 3), (2, 2, 2, 3), (2, 2, 3), whole=2))

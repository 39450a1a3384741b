from functools import cache

import numpy as np
import pytest
from enumeration import near
from linear import equal, least
from network_oracle import grid, masks, tour_length
from options import each_option
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin import inventory_routing as models


@each_option(models.inventory_routing, customers=2, periods=3, vehicles=1, max_demand=3)
def test_one_vehicle_matches_all_delivery_plans(instance, d):
    @cache
    def making(totals):
        """With the setups given, it is best to produce as late as possible."""
        setups, owed, cost = masks(3), 0, 0
        for t in (2, 1, 0):
            owed = np.maximum(0, owed + totals[t] - 2 * d.demand.sum(axis=1).max() * setups[:, t])
            cost += 60 * setups[:, t] + 10 / 3 * owed
        return cost[owed == 0].min(initial=np.inf)

    @cache
    def cost_from(t, stock, totals):
        if t == 3:
            return making(totals) if d.production else 0
        room, costs = (d.storage - stock).astype(int), [np.inf]
        for delivery in masks(2) * room if d.order_up_to else grid(*(room + 1)):
            left = stock + delivery - d.demand[t]
            if delivery.sum() <= d.capacity and (d.lost_sales or left.min() >= 0):
                now = (
                    tour_length(d.cost, np.flatnonzero(delivery) + 1)
                    + np.maximum(d.holding * left, -2000 / 3 * left).sum()
                )
                costs.append(
                    now + cost_from(t + 1, tuple(left.clip(0)), (*totals, d.production * delivery.sum()))
                )
        return min(costs)

    assert optimum(instance) == near(cost_from(0, tuple(d.storage - d.refill[0]), ()))


def test_one_ship_with_full_loads_matches_dynamic_programming():
    instance, d = build_with_data(
        models.inventory_routing_maritime, ports=2, ships=1, periods=9, longest_voyage=1, full_loads=True
    )
    hold, tank, price = d.hold.item(), d.tank[:, 0], 400 / d.ship_size

    # `pressure` is the stock of the loading port and the free space of the other.
    # Trading on the spot market as late and as little as possible is best.
    @cache
    def cost_from(t, port, is_laden, pressure):
        if t == d.periods:
            return 0
        costs = []
        for operates in {False, is_laden == (port == 1)}:
            level = pressure + d.rate[:, t] - operates * hold * (np.arange(2) == port)
            if (level >= 0).all():
                now = operates + price * np.maximum(0, level - tank).sum()
                after = (is_laden != operates, tuple(np.minimum(level, tank)))
                costs += [now + np.ceil(d.distance[port, to]) + cost_from(t + 1, to, *after) for to in (0, 1)]
        return min(costs)

    start = (tank[0] // 2, tank[1] - tank[1] // 2)
    assert optimum(instance) == pytest.approx(cost_from(0, d.home.argmax(), False, start))


@each_option(models.inventory_routing_maritime, ports=2, ships=2, periods=4, longest_voyage=1)
def test_two_ships_match_a_model_of_positions(instance, d):
    def plan(abroad, calls, sails, moves, spot):
        at = np.stack([1 - abroad, abroad], axis=1)  # By ship, port and period.
        cargo = (moves[:, 0] - moves[:, 1]).cumsum(axis=1)
        stock = d.tank // 2 + [[1], [-1]] * (d.rate - moves.sum(axis=0) - spot).cumsum(axis=1)
        yield np.ceil(d.distance[0, 1]) * sails.sum() + calls.sum() + 400 / d.ship_size * spot.sum()
        yield from (equal(at[..., 0], d.home), at - calls, sails - np.diff(abroad), sails + np.diff(abroad))
        yield from (cargo, d.hold[:, 0] - cargo, stock, d.tank - stock, d.hold * calls - moves)
        yield moves - (d.hold if d.full_loads else d.minimum_parcel * (d.hold // 4)) * calls
        if d.berth_limit:
            yield 1 - calls.sum(axis=0)
        if d.spot_limit:
            yield (d.rate - spot).sum(axis=1)

    assert optimum(instance) == near(least(plan, (2, 4), (2, 2, 4), (2, 3), (2, 2, 4), (2, 4), whole=2))

import itertools
from functools import cache

import numpy as np
import pytest
from network_oracle import (
    each_option,
    grid,
    masks,
    tour_length,
)
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin import inventory_routing as models


@each_option(models.inventory_routing, "subtours", "order_up_to")
def test_one_vehicle_matches_all_delivery_plans(variant):
    instance, d = build_with_data(
        models.inventory_routing, customers=3, periods=3, vehicles=1, max_demand=3, **variant
    )
    tours = {
        tuple(m): min(tour_length(d.cost, stops) for stops in itertools.permutations(np.flatnonzero(m) + 1))
        for m in masks(3)
    }

    @cache
    def cost_from(t, stock):
        if t == 3:
            return 0
        room = (d.storage - stock).astype(int)
        deliveries = masks(3) * room if d.order_up_to else grid(*(room + 1))
        left = stock + deliveries - d.demand[t]
        allowed = (left >= 0).all(axis=1) & (deliveries.sum(axis=1) <= d.capacity)
        costs = [
            tours[tuple(q > 0)] + d.holding @ rest + cost_from(t + 1, tuple(rest))
            for q, rest in zip(deliveries[allowed], left[allowed], strict=True)
        ]
        return min(costs, default=np.inf)

    assert optimum(instance) == pytest.approx(cost_from(0, tuple(d.storage - d.refill[0])))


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

import numpy as np
import pytest
from enumeration import best, near, vectors
from linear import least
from options import each_option
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin.lot_sizing import (
    lot_sizing,
    lot_sizing_changeovers,
    lot_sizing_extended,
    lot_sizing_multi_level,
)


def wagner_whitin(demand, setup_cost, holding):
    best = [0]
    for end in range(1, len(demand) + 1):
        lots = [demand[start:end] for start in range(end)]
        best.append(
            min(
                cost + setup_cost * lot.any() + holding * lot @ np.arange(len(lot))
                for cost, lot in zip(best, lots, strict=True)
            )
        )
    return best[-1]


def uncapacitated(d):
    return sum(map(wagner_whitin, d.demand, d.setup_cost[:, 0], d.holding[:, 0]))


def all_plans(most, shape):
    return np.indices((most + 1,) * np.prod(shape)).reshape(np.prod(shape), -1).T.reshape(-1, *shape)


def test_without_capacity_matches_wagner_whitin():
    instance, d = build_with_data(lot_sizing, items=3, periods=8, capacity_use="unlimited")
    assert optimum(instance) == pytest.approx(uncapacitated(d))


@each_option(lot_sizing, items=2, periods=3, max_demand=2)
def test_with_capacity_matches_brute_force(instance, d):
    make = all_plans(int(d.demand.sum(axis=1).max()), (2, 3))
    stock, setup = (make - d.demand).cumsum(axis=2), make > 0
    lost = np.maximum.accumulate((-stock).clip(0), axis=2) * (d.shortage == "lost_sales")  # So far.
    stock = stock + lost
    overtime = np.maximum(0, (d.unit_time * make + d.setup_time * setup).sum(axis=1) - d.capacity).sum(axis=1)
    begins = d.start_ups * (np.diff(1 * setup, prepend=0) > 0)
    cost = d.holding * (np.maximum(stock, -3 * stock) + 20 * np.diff(lost, prepend=0)) + d.setup_cost * (
        setup + begins / 2
    )
    cost = cost.sum(axis=(1, 2)) + 15 * (d.capacity_use == "overtime") * overtime
    on_time = (stock[..., -1:] if d.shortage == "backlog" else stock) >= 0
    assert optimum(instance) == best(
        min, cost, on_time, (overtime == 0) | (d.capacity_use in ("overtime", "unlimited"))
    )


@each_option(lot_sizing_multi_level, items=2, periods=3, parents_per_part=1, max_usage=1, max_demand=2)
def test_multi_level_matches_brute_force(instance, d):
    make = vectors(d.largest_lot.astype(int).repeat(3) + 1).reshape(-1, 2, 3)
    stock = (make - d.demand - d.bill.toarray() @ make).cumsum(axis=2)
    overtime = np.maximum(0, (make + d.setup_time * (make > 0)).sum(axis=1) - d.capacity).sum(axis=1)
    cost = (d.holding * np.maximum(stock, -10 * stock) + d.setup_cost * (make > 0)).sum(axis=(1, 2))
    lots = {"free": make >= 0, "minimum": (make == 0) | (make >= d.batch), "batches": make % d.batch == 0}
    rules = [lots[d.lot_rule], (stock >= 0) | [[d.backlog], [False]], (overtime == 0) | d.overtime]
    if d.storage_limit:
        planned = (d.lots - d.demand - d.bill @ d.lots).cumsum(axis=1).sum(axis=0).max()
        rules.append(stock.clip(0).sum(axis=1) <= planned + d.volume.sum() // 2)
    assert optimum(instance) == best(min, cost + 20 * overtime, *rules)


@pytest.mark.parametrize("form", ["facility_location", "shortest_path"])
def test_extended_forms_with_ample_capacity_match_wagner_whitin(form):
    instance, d = build_with_data(lot_sizing_extended, items=3, periods=5, utilisation=0.2, form=form)
    assert optimum(instance) == pytest.approx(uncapacitated(d))


@each_option(lot_sizing_changeovers, items=3, periods=5)
def test_changeovers_match_brute_force(instance, d):
    # Demands are whole batches, so whole batches are best even where parts may be made.
    running, state = np.divmod(all_plans(5, (5,)), 3)
    made = d.rate * (state[:, None] == np.arange(3)[:, None]) * running[:, None]
    stock = (made - d.demand).cumsum(axis=2)
    switching = d.switching.max(axis=0) * (1 - np.eye(3)) if d.changeovers == "start_up" else d.switching
    cost = switching[state[:, :-1], state[:, 1:]].sum(axis=1) + (
        d.holding * np.maximum(stock, -8 * stock)
    ).sum(axis=(1, 2))
    assert optimum(instance) == best(min, cost, (stock >= 0) | d.backlog)


@each_option(lot_sizing_extended, items=2, periods=4)
def test_extended_forms_match_the_model_with_stocks(instance, d):
    def plan(minor, major, make, overtime):
        stock = (make - d.demand).cumsum(axis=1)
        load = make.sum(axis=0) + d.setup_time @ minor + 2 * d.setup_time[0] * major
        yield (d.holding * stock + d.setup_cost * minor).sum() + (
            2 * d.setup_cost[0] * major + 15 * overtime
        ).sum()
        yield from (stock, d.capacity + d.overtime * overtime - load)
        for setup in {"item": [minor], "family": [major], "both": [minor, major]}[d.setups]:
            yield d.demand.sum(axis=1, keepdims=True) * setup - make

    assert optimum(instance) == near(least(plan, (2, 4), 4, (2, 4), 4, whole=2))

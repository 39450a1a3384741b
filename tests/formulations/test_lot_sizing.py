import numpy as np
import pytest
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


@pytest.mark.parametrize("shortage", ["forbidden", "backlog"])
@pytest.mark.parametrize("capacity_use", ["setup_times", "production", "overtime"])
def test_with_capacity_matches_brute_force(capacity_use, shortage):
    instance, d = build_with_data(
        lot_sizing, items=2, periods=3, max_demand=2, capacity_use=capacity_use, shortage=shortage
    )
    make = all_plans(int(d.demand.sum(axis=1).max()), (2, 3))
    stock = (make - d.demand).cumsum(axis=2)
    overtime = np.maximum(0, (make + d.setup_time * (make > 0)).sum(axis=1) - d.capacity).sum(axis=1)
    cost = (d.holding * np.maximum(stock, -3 * stock) + d.setup_cost * (make > 0)).sum(axis=(1, 2))
    on_time = (stock[..., -1:] if shortage == "backlog" else stock).min(axis=(1, 2)) >= 0
    feasible = on_time & ((overtime == 0) | (capacity_use == "overtime"))
    assert optimum(instance) == pytest.approx((cost + 15 * overtime)[feasible].min())


def test_multi_level_batches_match_brute_force():
    instance, d = build_with_data(
        lot_sizing_multi_level, items=2, periods=3, parents_per_part=1, max_usage=1, lot_rule="batches"
    )
    make = d.batch * all_plans(int((d.lots.sum(axis=1) / d.batch[:, 0]).max()), (2, 3))
    stock = (make - d.demand - d.bill.toarray() @ make).cumsum(axis=2)
    fits = ((make + d.setup_time * (make > 0)).sum(axis=1) <= d.capacity).all(axis=1)
    cost = (d.holding * stock + d.setup_cost * (make > 0)).sum(axis=(1, 2))
    assert optimum(instance) == pytest.approx(cost[fits & (stock.min(axis=(1, 2)) >= 0)].min())


@pytest.mark.parametrize("form", ["facility_location", "shortest_path"])
def test_extended_forms_with_ample_capacity_match_wagner_whitin(form):
    instance, d = build_with_data(lot_sizing_extended, items=3, periods=5, utilisation=0.2, form=form)
    assert optimum(instance) == pytest.approx(uncapacitated(d))


@pytest.mark.parametrize("changeovers", ["flow", "pairwise"])
def test_changeovers_match_brute_force(changeovers):
    instance, d = build_with_data(
        lot_sizing_changeovers, items=3, periods=5, all_or_nothing=True, changeovers=changeovers
    )
    running, state = np.divmod(all_plans(5, (5,)), 3)
    made = d.rate * (state[:, None] == np.arange(3)[:, None]) * running[:, None]
    stock = (made - d.demand).cumsum(axis=2)
    cost = d.switching[state[:, :-1], state[:, 1:]].sum(axis=1) + (d.holding * stock).sum(axis=(1, 2))
    assert optimum(instance) == pytest.approx(cost[stock.min(axis=(1, 2)) >= 0].min())

import numpy as np
import pytest
from network_oracle import cheapest_cover, each_option, masks
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin import crew_scheduling as models


@each_option(models.crew_scheduling)
def test_pairings_match_all_selections(variant):
    instance, d = build_with_data(models.crew_scheduling, flights=8, pairings=14, legs=3, bases=2, **variant)
    plans, at_base = masks(14), np.eye(2)[d.base]
    surplus = plans @ d.pool.toarray() - 1
    cost = plans @ d.paid + 60 * surplus.clip(0).sum(axis=1) + d.paid.max() * (surplus < 0).sum(axis=1)
    allowed = {"partition": surplus == 0, "deadheads": surplus >= 0, "cancellations": surplus <= 0}
    legal = allowed[d.coverage].all(axis=1) & ((plans.sum(axis=1) == d.known.sum()) | (not d.fixed_crews))
    if d.base_limits == "hours":
        hours, usual = (plans * d.paid) @ at_base, (d.known * d.paid) @ at_base
        legal &= ((np.floor(usual / 1.15) <= hours) & (hours <= np.ceil(1.15 * usual))).all(axis=1)
    elif d.base_limits == "crews":
        legal &= (plans @ at_base <= np.ceil(1.15 * (d.known @ at_base))).all(axis=1)
    assert optimum(instance) == pytest.approx(cost[legal].min())


def test_duties_match_dynamic_programming():
    instance, d = build_with_data(models.crew_scheduling_duties, trips=8, duties=30, trips_per_duty=3)
    by_count = cheapest_cover(map(np.flatnonzero, d.pool.toarray()), d.paid, 8, exact=False)
    assert optimum(instance) == pytest.approx(min(by_count.values()))

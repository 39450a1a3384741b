import numpy as np
import pytest
from enumeration import best, vectors
from network_oracle import masks
from options import each_option
from oracle import optimum

from milpkit_plugins.libraries.builtin import crew_scheduling as models


@each_option(models.crew_scheduling, flights=8, pairings=14, legs=3, bases=2)
def test_pairings_match_all_selections(instance, d):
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


@each_option(models.crew_scheduling_duties, trips=6, duties=9, trips_per_duty=3, depots=2, max_crew=2)
def test_duties_match_all_selections(instance, d):
    x, at_depot = vectors([3 if d.crews == "several" else 2] * 9), np.eye(2)[d.depot]
    missing = np.maximum(0, d.needed - x @ d.pool.toarray()).sum(axis=1)
    rules = [(missing == 0) | d.uncovered]
    if d.depot_limits:
        rules.append(x @ at_depot <= np.ceil((1 + d.slack) * (d.staff @ at_depot)))
    if d.average_time:
        rules.append(x * (d.paid - d.average) @ at_depot <= 0)
    assert optimum(instance) == best(min, x @ d.paid + d.paid.max() * missing, *rules)

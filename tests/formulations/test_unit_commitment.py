import itertools

import numpy as np
import pytest
from oracle import build_with_data, optimum
from scipy.optimize import linprog

from milpkit_plugins.libraries.builtin.unit_commitment import unit_commitment, unit_commitment_hydro


def merit_order_cost(d, on, demand):
    least, room, fuel = d.least[on, 0], (d.most - d.least)[on, 0], d.fuel[on, 0]
    if not least.sum() <= demand <= (least + room).sum():
        return np.inf
    order = fuel.argsort()
    extra = np.diff(np.minimum(room[order].cumsum(), demand - least.sum()), prepend=0)
    return d.no_load[on].sum() + fuel @ least + fuel[order] @ extra


def keeps_minimum_time(on, hours):
    runs = [len(list(run)) for _, run in itertools.groupby(on)]
    return all(run >= hours for run in runs[1:-1])


@pytest.mark.parametrize("binaries", ["three", "pairwise", "relaxed", "one"])
def test_thermal_matches_brute_force(binaries):
    instance, d = build_with_data(
        unit_commitment, units=3, periods=4, start_cost_hours=0.1, ramping=False, binaries=binaries
    )
    states = np.array(list(itertools.product([False, True], repeat=3)))
    hourly = np.array([[merit_order_cost(d, on, demand) for on in states] for demand in d.demand])
    best = min(
        hourly[range(4), path].sum() + ((states[path[1:]] > states[path[:-1]]) @ d.start_cost).sum()
        for path in np.array(list(itertools.product(range(8), repeat=4)))
        if all(map(keeps_minimum_time, states[path].T, d.minimum_time))
    )
    assert optimum(instance) == pytest.approx(best)


def test_hydro_matches_enumerated_linear_programs():
    instance, d = build_with_data(
        unit_commitment_hydro, reservoirs=1, turbines=1, periods=4, inflow_share=0.5
    )
    least, most, worth = d.least.item(), d.most.item(), d.efficiency.item() * d.price
    water = d.inflow[0].cumsum() + d.capacity.item() / 2 * np.array([1, 1, 1, 0])
    profits = []
    for on in np.array(list(itertools.product([0, 1], repeat=4))):
        result = linprog(-worth, np.tri(4), water, bounds=np.outer(on, [least, most]))
        if result.success:
            profits.append(
                -result.fun - 0.1 * least * worth @ on - 10 * most * (np.diff(on, prepend=0) > 0).sum()
            )
    assert max(profits) > 0
    assert optimum(instance) == pytest.approx(max(profits))

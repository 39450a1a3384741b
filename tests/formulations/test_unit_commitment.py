import itertools

import numpy as np
import pytest
from enumeration import near, vectors
from linear import cheapest, equal, least
from network_oracle import masks
from options import each_option
from oracle import build_with_data, optimum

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
    paths = vectors([8] * 4)
    best = min(
        hourly[range(4), path].sum() + ((states[path[1:]] > states[path[:-1]]) @ d.start_cost).sum()
        for path in paths[np.isfinite(hourly[range(4), paths]).all(axis=1)]
        if all(map(keeps_minimum_time, states[path].T, d.minimum_time))
    )
    assert optimum(instance) == pytest.approx(best)


@each_option(unit_commitment_hydro, reservoirs=1, turbines=2, periods=3, inflow_share=0.5)
def test_hydro_matches_enumerated_linear_programs(instance, d):
    lowest, most, worth = d.least.item(), d.most.item(), d.efficiency.item() * d.price
    water = d.inflow[0].cumsum() + d.capacity.item() / 2 * np.array([1, 1, 0])

    def profit(state):
        running, pumps = state.clip(0), state < 0
        steps = d.ramping * np.diff(np.eye(3), axis=0)
        rows, limits = np.vstack([np.tri(3), steps, -steps]), [*(water + most * pumps.cumsum()), *[most] * 4]
        sales = -cheapest(-worth, A_ub=rows, b_ub=limits, bounds=(lowest * running, most * running))
        starts = d.start_costs * np.diff(running, prepend=0).clip(0).sum()
        return sales - worth @ (0.1 * lowest * running + 1.3 * most * pumps) - 10 * most * starts

    assert optimum(instance) == near(max(map(profit, vectors([3 + d.pumping] * 3) - d.pumping)))


@each_option(unit_commitment, units=3, periods=3, start_cost_hours=0.5, longest_minimum_time=2, lines=1)
def test_dispatch_matches_a_linear_program_for_each_commitment(instance, d):
    def cost(on):
        def dispatch(output, shed, surcharge):
            served = d.demand - shed
            yield (d.fuel * (output + surcharge)).sum() + 1000 * shed.sum()
            yield from (output - d.least * on, d.most * on - output)
            yield output.sum(axis=0) - served if d.system == "covered" else equal(output.sum(axis=0), served)
            if d.ramping:
                yield d.ramp + d.least * ~on[:, :-1] - np.diff(output)
                yield d.ramp + d.least * ~on[:, 1:] + np.diff(output)
            if d.piecewise_cost:  # Each third of a unit's range costs 15% more than the one before.
                above, third = output - d.least * on, (d.most - d.least) / 3
                yield from (surcharge - 0.15 * (above - third), surcharge - 0.3 * above + 0.45 * third)
            if d.system == "secure":
                flow = d.unit_factor @ output - d.load_factor * served
                yield from (
                    (d.most * on - output).sum(axis=0) - 0.1 * d.demand,
                    d.limit - flow,
                    d.limit + flow,
                )
            else:
                yield -shed

        fixed = (d.no_load * on).sum() + (d.start_cost * (on[:, 1:] > on[:, :-1])).sum()
        return fixed + least(dispatch, (3, 3), 3, (3, 3))

    plans = masks(9).reshape(-1, 3, 3)
    # Shedding load costs more than running any unit, so a plan needs room for the demand in every hour.
    plans = plans[((d.most * plans).sum(axis=1) >= d.demand).all(axis=1)]
    kept = [on for on in plans if all(map(keeps_minimum_time, on, d.minimum_time))]
    assert optimum(instance) == near(min(map(cost, kept)))

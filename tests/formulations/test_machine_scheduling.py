import itertools

import numpy as np
import pytest
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin.machine_scheduling import (
    machine_scheduling,
    machine_scheduling_parallel,
    machine_scheduling_positional,
    machine_scheduling_sequencing,
    machine_scheduling_setups,
)

ORDERS = [list(order) for order in itertools.permutations(range(4))]


def finish_times(order, release, duration):
    finish, now = np.zeros(len(order)), 0
    for job in order:
        finish[job] = now = max(now, release[job]) + duration[job]
    return finish


@pytest.mark.parametrize("time_variables", [False, True])
@pytest.mark.parametrize("capacity", ["pooled", "flow"])
def test_time_indexed_matches_brute_force(capacity, time_variables):
    instance, d = build_with_data(
        machine_scheduling,
        jobs=4,
        machines=1,
        due_date_tightness=1,
        capacity=capacity,
        time_variables=time_variables,
    )
    finish = np.array([finish_times(order, d.release, d.duration) for order in ORDERS])
    allowed = finish[(finish - d.duration <= d.latest).all(axis=1)]
    assert optimum(instance) == pytest.approx((np.maximum(0, allowed - d.due) @ d.weight).min())


@pytest.mark.parametrize("two_binaries", [False, True])
@pytest.mark.parametrize(("shop", "lines"), [("single", 1), ("parallel", 2)])
def test_sequencing_matches_brute_force(shop, lines, two_binaries):
    instance, d = build_with_data(
        machine_scheduling_sequencing,
        jobs=4,
        congestion=1,
        earliness=False,
        shop=shop,
        two_binaries=two_binaries,
    )
    costs = []
    for order, line in itertools.product(ORDERS, itertools.product(range(lines), repeat=4)):
        start = d.release.copy()
        for one, other in itertools.combinations(order, 2):
            if line[one] == line[other]:
                start[other] = max(start[other], start[one] + d.separation[one, other])
        if (start <= d.deadline).all():
            costs.append(d.weight @ np.maximum(0, start - d.target))
    assert optimum(instance) == pytest.approx(min(costs), abs=1e-4)


@pytest.mark.parametrize("setups", [False, True])
def test_parallel_matches_brute_force(setups):
    instance, d = build_with_data(
        machine_scheduling_parallel, jobs=6, machines=2, jobs_per_family=2, family_setups=setups
    )
    shortest = min(
        max(
            d.duration[home == k, k].sum() + setups * d.setup_time[np.unique(d.family[home == k])].sum()
            for k in range(2)
        )
        for home in np.array(list(itertools.product(range(2), repeat=6)))
    )
    assert optimum(instance) == pytest.approx(shortest)


@pytest.mark.parametrize("timing_per_machine", [False, True])
def test_setups_match_brute_force(timing_per_machine):
    instance, d = build_with_data(machine_scheduling_setups, jobs=4, timing_per_machine=timing_per_machine)

    def span(sequence, machine):
        return sum(d.setup[i, j] + d.duration[j, machine] for i, j in itertools.pairwise([0, *sequence]))

    orders = itertools.permutations(range(1, 5))
    shortest = min(max(span(order[:cut], 0), span(order[cut:], 1)) for order in orders for cut in range(5))
    assert optimum(instance) == pytest.approx(shortest)


@pytest.mark.parametrize(
    ("objective", "measure"),
    [("tardiness", np.sum), ("late_jobs", np.count_nonzero), ("maximum_lateness", np.max)],
)
def test_positional_matches_brute_force(objective, measure):
    instance, d = build_with_data(
        machine_scheduling_positional, jobs=4, tardiness_factor=0.9, objective=objective
    )
    late = [np.maximum(0, finish_times(order, d.release, d.duration) - d.due) for order in ORDERS]
    assert optimum(instance) == pytest.approx(min(map(measure, late)))

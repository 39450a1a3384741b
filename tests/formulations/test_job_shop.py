import itertools

import numpy as np
import pytest
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin.job_shop import (
    job_shop,
    job_shop_flexible,
    job_shop_flow_line,
    job_shop_time_indexed,
)


def completions(route, duration):
    """The jobs' completion times under every order of dispatching their operations."""
    jobs, steps = route.shape
    for order in set(itertools.permutations(np.arange(jobs).repeat(steps).tolist())):
        step, done, free = np.zeros(jobs, int), np.zeros(jobs), {}
        for job in order:
            machine = route[job, step[job]]
            done[job] = free[machine] = max(done[job], free.get(machine, 0)) + duration[job, step[job]]
            step[job] += 1
        yield done


def best(d):
    done = np.array(list(completions(d.route, d.duration)))
    return (np.maximum(0, done - d.due) @ d.weight if d.objective == "tardiness" else done.max(axis=1)).min()


@pytest.mark.parametrize("objective", ["makespan", "tardiness"])
@pytest.mark.parametrize("ordering", ["single", "both_ways", "complementary", "surplus"])
def test_disjunctive_matches_brute_force(ordering, objective):
    instance, d = build_with_data(job_shop, jobs=3, machines=2, ordering=ordering, objective=objective)
    assert optimum(instance) == pytest.approx(best(d))


@pytest.mark.parametrize("objective", ["makespan", "tardiness"])
@pytest.mark.parametrize("precedence", ["aggregated", "disaggregated"])
def test_time_indexed_matches_brute_force(precedence, objective):
    instance, d = build_with_data(
        job_shop_time_indexed,
        jobs=3,
        machines=2,
        horizon_factor=2,
        precedence=precedence,
        objective=objective,
        time_windows=True,
    )
    assert optimum(instance) == pytest.approx(best(d))


@pytest.mark.parametrize("timing", ["operation", "machine"])
def test_flexible_matches_brute_force(timing):
    instance, d = build_with_data(
        job_shop_flexible, jobs=2, steps=2, machines=2, timing=timing, shared_order=True
    )
    shortest = min(
        done.max()
        for pick in itertools.product(range(2), repeat=4)
        for done in completions(
            d.eligible[range(4), pick].reshape(2, 2), d.duration[range(4), pick].reshape(2, 2)
        )
    )
    assert optimum(instance) == pytest.approx(shortest)


@pytest.mark.parametrize("form", ["inequalities", "idle_and_wait"])
def test_two_machine_flow_line_matches_johnsons_rule(form):
    instance, d = build_with_data(job_shop_flow_line, jobs=6, machines=2, form=form)
    first = second = 0
    for a, b in sorted(d.duration.tolist(), key=lambda t: (0, t[0]) if t[0] < t[1] else (1, -t[1])):
        first += a
        second = max(first, second) + b
    assert optimum(instance) == pytest.approx(second)

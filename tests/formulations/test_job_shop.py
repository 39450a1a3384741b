import itertools

import numpy as np
import pytest
from enumeration import near, vectors
from options import each_option
from oracle import optimum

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


def best(d, done):
    return (np.maximum(0, done - d.due) @ d.weight if d.objective == "tardiness" else done.max(axis=1)).min()


@each_option(job_shop, jobs=3, machines=3)
def test_disjunctive_matches_brute_force(instance, d):
    orders = np.array(list(itertools.permutations(range(3))))[vectors([6] * 3)]
    # By candidate, machine and position: the operations.
    queue = np.take_along_axis((3 * np.arange(3) + d.route.argsort(axis=1).T)[None], orders, axis=2)
    lag = np.maximum(np.diff(d.plan) - d.duration[:, :-1], 2 * d.max_duration) if d.time_lags else np.inf
    start, each = np.zeros((len(orders), 3, 3)), np.arange(len(orders))[:, None, None]
    for _ in range(10):  # Start times that still rise after this lie on a cycle.
        earlier, end, flat = start.copy(), start + d.duration, start.reshape(-1, 9)
        start[..., 1:] = np.maximum(start[..., 1:], end[..., :-1])
        start[..., :-1] = np.maximum(start[..., :-1], start[..., 1:] - lag - d.duration[:, :-1])
        flat[each, queue[..., 1:]] = np.maximum(
            flat[each, queue[..., 1:]], end.reshape(-1, 9)[each, queue[..., :-1]]
        )
    assert optimum(instance) == near(best(d, end[(start == earlier).all(axis=(1, 2)), :, -1]))


@each_option(job_shop_time_indexed, jobs=3, machines=2, horizon_factor=2, time_windows=True)
def test_time_indexed_matches_brute_force(instance, d):
    assert optimum(instance) == pytest.approx(best(d, np.array(list(completions(d.route, d.duration)))))


@each_option(job_shop_flexible, jobs=2, steps=2, machines=2, shared_order=True)
def test_flexible_matches_brute_force(instance, d):
    shortest = min(
        done.max()
        for pick in itertools.product(range(2), repeat=4)
        for done in completions(
            d.eligible[range(4), pick].reshape(2, 2), d.duration[range(4), pick].reshape(2, 2)
        )
    )
    assert optimum(instance) == pytest.approx(shortest)


@each_option(job_shop_flow_line, jobs=4, machines=3)
def test_flow_line_matches_all_orders(instance, d):
    def cost(order):
        free, done = np.zeros(3), []
        for job in order:
            now = 0
            for machine in range(3):
                start = max(now, free[machine])
                if d.blocking and machine:
                    free[machine - 1] = start
                free[machine] = now = start + d.duration[job, machine]
            done.append(now)
        return sum(done) if d.flow_time else now

    assert optimum(instance) == near(min(map(cost, itertools.permutations(range(4)))))

import itertools

import numpy as np
import pytest
from enumeration import best, near, vectors
from options import each_option
from oracle import optimum

from milpkit.sampling import one_hot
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


@each_option(machine_scheduling, jobs=4, machines=2, max_duration=3, window_share=0.6, due_date_tightness=1)
def test_time_indexed_matches_brute_force(instance, d):
    starts = d.latest - d.release + 1
    line, wait = np.divmod(vectors(starts * d.lines + d.rejection), starts)
    done, start = line < d.lines, d.release + wait
    end = start + d.duration
    running = (start[..., None] <= d.time) & (d.time < end[..., None])
    load = np.einsum("j,njl,njt->nlt", d.draw, one_hot(line, d.lines), running)
    late = d.weight * np.maximum(0, end - d.due) + d.tooling[range(4), line % d.lines]
    rules = [load <= getattr(d, "limit", 2)]
    if d.precedences:
        rules.append(~done[:, d.waits + 2] | done[:, d.waits] & (end[:, d.waits] <= start[:, d.waits + 2]))
    assert optimum(instance) == best(min, np.where(done, late, 2 * d.weight * d.duration).sum(axis=1), *rules)


@each_option(machine_scheduling_sequencing, jobs=4, max_separation=3, congestion=1)
def test_sequencing_matches_brute_force(instance, d):
    start = d.release + vectors([int(d.width) + 1] * 4)
    one, other = np.triu_indices(4, 1)
    gap = start[:, other] - start[:, one]
    too_close = (gap < d.separation[one, other]) & (-gap < d.separation[other, one])
    line = vectors([1 if d.shop == "single" else 2] * 4)
    turned_down = line * (d.shop == "optional")
    meet = (line[:, one] == line[:, other]) & (turned_down[:, one] == 0)
    off_target = np.maximum(start - d.target, d.earliness * (d.target - start)) @ d.weight
    cost = off_target[:, None] + 10 * d.max_separation * turned_down @ d.weight
    assert optimum(instance) == near(cost[~(too_close @ meet.T)].min())


@each_option(machine_scheduling_parallel, jobs=7, machines=3, jobs_per_family=2)
def test_parallel_matches_brute_force(instance, d):
    runs = one_hot(vectors([3] * 7), 3)
    load = (d.duration * runs).sum(axis=1) + d.family_setups * d.setup_time @ (one_hot(d.family, 4).T @ runs)
    few = (runs.sum(axis=1) <= 3) | (not d.job_limit)
    assert optimum(instance) == best(min, load.max(axis=1) - d.balance * load.min(axis=1), few)


@each_option(machine_scheduling_setups, jobs=4)
def test_setups_match_brute_force(instance, d):
    def cost(*sequences):
        finish = np.zeros(5)
        for machine, sequence in enumerate(sequences):
            for i, j in itertools.pairwise([0, *sequence]):
                finish[j] = finish[i] + d.setup[i, j] + d.duration[j, machine]
        return np.maximum(0, finish[1:] - d.due).sum() if d.tardiness else finish.max()

    orders = itertools.permutations(range(1, 5))
    assert optimum(instance) == near(
        min(cost(order[:cut], order[cut:]) for order in orders for cut in range(5))
    )


@each_option(machine_scheduling_positional, jobs=4, tardiness_factor=0.9)
def test_positional_matches_brute_force(instance, d):
    measure = {"tardiness": np.sum, "late_jobs": np.count_nonzero, "maximum_lateness": np.max}[d.objective]
    late = [np.maximum(0, finish_times(order, d.release, d.duration) - d.due) for order in ORDERS]
    assert optimum(instance) == pytest.approx(min(map(measure, late)))

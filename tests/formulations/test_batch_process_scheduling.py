import itertools

import numpy as np
import pytest
from enumeration import near
from linear import least
from options import each_option
from oracle import build_with_data, optimum
from scipy.optimize import linprog

from milpkit_plugins.libraries.builtin.batch_process_scheduling import batch_process_scheduling


def test_one_vessel_matches_enumerated_linear_programs():
    instance, d = build_with_data(
        batch_process_scheduling, tasks=2, units=1, periods=5, max_duration=2, minimum_batch=False
    )

    def schedules(now):
        yield []
        for start, task in itertools.product(range(now, 5), range(2)):
            if start + d.duration[task] < 5:
                yield from ([(task, start), *rest] for rest in schedules(start + d.duration[task]))

    def profit(batches):
        change = np.zeros((3, 5, len(batches)))
        for k, (task, start) in enumerate(batches):
            change[task + 1, start + d.duration[task], k] += 1
            np.subtract.at(change, (d.feeds[task], start, k), [d.share[task], 1 - d.share[task]])
        stock = change.cumsum(axis=1)
        # The intermediate lies between empty and full; as a product it has no upper limit.
        limits = np.repeat([0, 1e9 if d.is_product[1] else 200], 5)
        sizes = linprog(
            -d.price @ stock[:, -1], np.vstack([-stock[1], stock[1]]), limits, bounds=(0, d.volume.max())
        )
        return -sizes.fun - 10 * len(batches)

    assert optimum(instance) == pytest.approx(max(profit(batches) for batches in schedules(0) if batches))


@each_option(batch_process_scheduling, tasks=2, units=2, periods=5, max_duration=2)
def test_two_vessels_match_a_model_of_single_batches(instance, d):
    batches = [(task, k, t) for task, k, t in np.ndindex(2, 2, 5) if t + d.duration[task] < 5]
    volume = np.array([d.volume[task, k, 0] for task, k, _ in batches])

    def plan(runs, amounts, short):
        change, busy = np.zeros((3, 5)), np.zeros((2, 2, 5))
        for (task, k, t), run, amount in zip(batches, runs, amounts, strict=True):
            change[task + 1, t + d.duration[task]] += amount
            change[d.feeds[task, 0], t] -= d.share[task] * amount
            change[d.feeds[task, 1], t] -= (1 - d.share[task]) * amount
            busy[task, d.unit[task, k], t : t + d.duration[task]] += run
        stock = change.cumsum(axis=1)
        yield d.max_batch / 20 * runs.sum() + 5 * short.sum() - d.price @ stock[:, -1]
        yield from (
            stock[1:],
            d.storage_batches * d.max_batch - stock[1:][~d.is_product[1:]],
            1 - busy.sum(axis=0),
        )
        yield from (volume * runs - amounts, amounts - d.minimum_batch * np.ceil(0.3 * volume) * runs)
        if d.utilities:
            yield 10 - d.steam @ busy.sum(axis=1)
        if d.orders:
            yield (stock[:, 3] + short - d.max_batch)[d.is_product]

    assert optimum(instance) == near(-least(plan, len(batches), len(batches), 3, whole=1))

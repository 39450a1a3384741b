import itertools

import numpy as np
import pytest
from oracle import build_with_data, optimum
from scipy.optimize import linprog

from milpkit_plugins.libraries.builtin.batch_process_scheduling import batch_process_scheduling


@pytest.mark.parametrize("unit_balance", [False, True])
@pytest.mark.parametrize("seed", [0, 1])
def test_one_vessel_matches_enumerated_linear_programs(seed, unit_balance):
    instance, d = build_with_data(
        batch_process_scheduling,
        seed,
        tasks=2,
        units=1,
        periods=5,
        max_duration=2,
        minimum_batch=False,
        unit_balance=unit_balance,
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

import numpy as np
import pytest
from options import each_option
from oracle import optimum

from milpkit_plugins.libraries.builtin.train_rescheduling import train_rescheduling


@each_option(train_rescheduling, trains=3, stations=2, groups_per_train=2, headway=1, delay_in_headways=5)
def test_matches_brute_force(instance, d):
    late = np.indices((6,) * 6).reshape(6, -1).T.reshape(-1, 3, 2)
    time = d.timetable + late
    gap = time[:, d.behind] - time[:, d.ahead]
    feasible = (late >= d.delay).all(axis=(1, 2)) & gap.all(axis=(1, 2))
    feasible &= (np.diff(time) >= np.ceil(0.9 * d.running[1])).all(axis=(1, 2))
    feasible &= (gap.prod(axis=2) > 0).all(axis=1) | (not d.single_track)
    lost = np.where(gap[:, d.pair, 0] < 2, d.next_service, late[:, d.onward, 1])
    assert optimum(instance) == pytest.approx((lost @ d.passengers)[feasible].min(), abs=1e-3)

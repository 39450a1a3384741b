import numpy as np
import pytest
from network_oracle import (
    grid,
)
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin import frequency_assignment as models


@pytest.mark.parametrize("goal", ["interference", "service"])
@pytest.mark.parametrize("adjacent", [False, True])
def test_channels_match_all_choices(goal, adjacent):
    instance, d = build_with_data(
        models.frequency_assignment, transmitters=5, channels=3, goal=goal, adjacent_channels=adjacent
    )
    plans = grid(*[3 if d.is_soft else 4] * 5)
    plans = plans[np.pad(d.available, ((0, 0), (0, 1)), constant_values=True)[range(5), plans].all(axis=1)]
    is_off = plans == 3
    clash = (
        (abs(plans[:, d.tails] - plans[:, d.heads]) <= adjacent) & ~is_off[:, d.tails] & ~is_off[:, d.heads]
    )
    costs = clash @ d.harm if d.is_soft else is_off[~clash.any(axis=1)] @ d.traffic
    assert optimum(instance) == pytest.approx(costs.min())

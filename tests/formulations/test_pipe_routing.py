import numpy as np
import pytest
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin.pipe_routing import pipe_routing


@pytest.mark.parametrize("avoidance", ["reified", "implied"])
def test_matches_a_shortest_path_over_the_lattice(avoidance):
    instance, d = build_with_data(
        pipe_routing, pipes=1, segments=3, obstacles=4, extent=8, avoidance=avoidance
    )
    place = np.indices((9, 9, 9)).reshape(3, -1).T
    one, other = np.nonzero((place[:, None] != place).sum(axis=2) <= 1)
    ends = np.stack([place[one], place[other]])[:, :, None]
    blocked = ((ends.max(axis=0) > d.low) & (ends.min(axis=0) < d.high)).all(axis=2).any(axis=1)
    step = np.where(blocked, np.inf, abs(place[one] - place[other]).sum(axis=1) + (one != other))
    cost = np.where((place == d.plan[0, 0]).all(axis=1), 0, np.inf)
    for _ in range(3):
        np.minimum.at(cost, other, cost[one] + step)
    assert optimum(instance) == pytest.approx(cost[(place == d.plan[0, -1]).all(axis=1)].item())

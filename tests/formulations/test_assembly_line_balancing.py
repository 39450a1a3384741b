import itertools

import numpy as np
import pytest
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin.assembly_line_balancing import (
    assembly_line_balancing,
    assembly_line_balancing_feeders,
)


@pytest.mark.parametrize("strong", [False, True])
@pytest.mark.parametrize("objective", ["stations", "cycle_time", "smoothness"])
def test_matches_brute_force(objective, strong):
    instance, d = build_with_data(
        assembly_line_balancing,
        tasks=7,
        stations=3,
        spare_time=0.5,
        objective=objective,
        strong_precedence=strong,
    )
    station = np.array(list(itertools.product(range(3), repeat=7)))
    station = station[(station[:, d.before] <= station[:, d.after]).all(axis=1)]
    load = d.duration[0] @ (station[..., None] == np.arange(3))
    costs = {
        "stations": 100 * (station.max(axis=1) + 1)[load.max(axis=1) <= d.longest],
        "cycle_time": load.max(axis=1),
        "smoothness": np.maximum(0, load - d.duration.sum() // 3).sum(axis=1),
    }
    assert optimum(instance) == pytest.approx(costs[objective].min())


def test_feeders_match_brute_force():
    instance, d = build_with_data(
        assembly_line_balancing_feeders,
        components=8,
        machines=2,
        boards=2,
        manual_placement=False,
        cost_variable=True,
    )
    placed = np.array(list(itertools.product(range(2), repeat=8)))[..., None] == np.arange(2)
    placed = placed[(d.width @ placed).max(axis=1) <= np.ceil(1.2 * (d.width @ d.plan).max())]
    overload = np.maximum(0, d.usage.toarray() @ placed / d.fair_share - 1).reshape(-1, 4)
    tools = placed.reshape(-1, 4, 2, 2).any(axis=2).sum(axis=(1, 2))
    cost = (
        (d.handling * placed).sum(axis=(1, 2))
        + 5 * tools
        + 50 * overload.sum(axis=1)
        + 100 * overload.max(axis=1)
    )
    assert optimum(instance) == pytest.approx(cost.min())

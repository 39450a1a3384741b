import itertools

import numpy as np
import pytest
from oracle import build_with_data, optimum
from scipy.optimize import linprog

from milpkit_plugins.libraries.builtin.transmission_switching import (
    transmission_switching,
    transmission_switching_expansion,
)


def dispatch_cost(d, susceptance, limit):
    """The DC optimal power flow over generation and angles, for a fixed network."""
    grid, identity = d.grid, np.eye(len(d.price))
    incidence = identity[grid.tails] - identity[grid.heads]
    flow = np.hstack([0 * incidence, susceptance * incidence])
    balance = np.hstack([identity, 0 * identity]) - incidence.T @ flow
    bounds = [(0, np.ceil(1.6 * g)) for g in grid.generation[:, 0]] + [(-d.max_angle, d.max_angle)] * len(
        identity
    )
    cost = np.append(d.price, 0 * d.price)
    result = linprog(
        cost, np.vstack([flow, -flow]), np.append(limit, limit), balance, grid.load[:, 0], bounds
    )
    return result.fun if result.success else np.inf


def test_switching_matches_enumerated_power_flows():
    instance, d = build_with_data(transmission_switching, buses=4, degree=2.5, few_switches=False)
    networks = np.array(list(itertools.product([0, 1], repeat=d.lines)))[..., None]
    assert optimum(instance) == pytest.approx(
        min(dispatch_cost(d, closed * d.grid.susceptance, d.limit) for closed in networks)
    )


@pytest.mark.parametrize("physics", ["disjunctive", "ordered"])
def test_expansion_matches_enumerated_power_flows(physics):
    instance, d = build_with_data(
        transmission_switching_expansion, buses=3, circuits=2, scenarios=1, physics=physics
    )
    best = min(
        (d.building_cost * (count - d.exists)).sum()
        + dispatch_cost(d, count * d.susceptance, count * d.limit)
        for count in np.array(list(itertools.product(range(3), repeat=3)))[..., None]
        if (count >= d.exists).all()
    )
    assert optimum(instance) == pytest.approx(best)

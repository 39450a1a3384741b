import itertools

import numpy as np
import pytest
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin.generalized_assignment import profit_assignment


def test_profit_assignment_matches_brute_force():
    instance, d = build_with_data(profit_assignment, agents=3, jobs=5, tightness=0.6)
    plans = (np.arange(3)[:, None] == agents for agents in itertools.product(range(3), repeat=5))
    best = max(
        (d.profit * plan).sum() for plan in plans if ((d.weight * plan).sum(axis=1) <= d.capacity).all()
    )
    assert optimum(instance) == pytest.approx(best)

import itertools

import numpy as np
import pytest
from oracle import build_with_data, optimum
from scipy.optimize import linprog

from milpkit_plugins.libraries.builtin.blending import blending


@pytest.mark.parametrize("decisions", ["recipes", "purchases"])
def test_one_blend_matches_enumerated_linear_programs(decisions):
    instance, d = build_with_data(
        blending, materials=5, products=1, periods=1, tolerance=0.3, decisions=decisions
    )
    demand, standard = d.demand.item(), d.standard.ravel()
    costs = []
    for count in range(1, 3 if decisions == "recipes" else 5):
        for used in map(list, itertools.combinations(range(5), count)):
            content = d.content[:, used]
            limits = np.append(1.3 * standard, -0.7 * standard)
            shares = linprog(
                d.price[used, 0], np.vstack([content, -content]), limits, np.ones((1, count)), [1], (0.25, 1)
            )
            if shares.success:
                costs.append(demand * shares.fun + 2000 * count * (decisions == "purchases"))
    assert optimum(instance) == pytest.approx(min(costs))

import itertools

import numpy as np
import pytest
from enumeration import near
from linear import equal, least
from options import each_option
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


@each_option(blending, materials=5, products=1, periods=2, tolerance=0.3)
def test_two_periods_match_a_model_of_shares(instance, d):
    demand, standard = d.demand[0], d.standard[:, 0]

    def plan(used, share, stock):
        mixed = share * demand
        bought = mixed + np.diff(stock, prepend=0)
        yield (d.price * bought + 5 * stock + 2000 * (d.decisions == "purchases") * used).sum()
        yield from (bought, d.storage * d.max_demand - stock, equal(share.sum(axis=0), 1), 1 - used)
        room = d.tolerance * standard * [[not d.exact_quality], [1]]
        yield from (standard + room - d.content @ share, d.content @ share - standard + room)
        amount = mixed if d.decisions == "recipes" else bought
        yield from (demand.sum() * used - amount, amount - d.thresholds * demand.min() / 4 * used)
        if d.decisions == "recipes":
            yield 2 - used.sum(axis=0)
        for line in (slice(0, 5, 2), slice(1, 5, 2)) if d.plant_limits else ():
            usual = d.recipe[line].sum() * demand
            yield from (np.ceil(1.2 * usual) - mixed[line].sum(axis=0), mixed[line].sum(axis=0) - usual // 2)

    assert optimum(instance) == near(least(plan, (5, 2), (5, 2), (5, 2), whole=1))

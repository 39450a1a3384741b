from functools import cache

import numpy as np
from enumeration import best, vectors
from linear import cheapest
from options import each_option
from oracle import optimum

from milpkit.sampling import one_hot
from milpkit_plugins.libraries.builtin.open_pit_mining import open_pit_mining


@each_option(open_pit_mining, blocks=6, benches=2, periods=2, slope_arcs=2, capacity_share=0.9)
def test_matches_brute_force(instance, d):
    when = vectors([3] * 6)  # Period 2 is never.
    mined = one_hot(when, 2)
    output = d.tonnage @ mined
    allowed = (when[:, d.above] <= when[:, d.below]).all(axis=1) & (output <= d.capacity[0]).all(axis=1)
    allowed &= (output[:, 1] <= 1.2 * output[:, 0]) | (not d.steady_output)
    rows = np.array([d.use[1], d.blending * np.round(d.tonnage * (1.2 - d.grade), 2)])

    @cache
    def milling(blocks):
        ore, limits = blocks * d.is_ore, [d.capacity[1], 0]
        if d.destinations:
            return -cheapest(-d.margin, A_ub=rows, b_ub=limits, bounds=(0, ore))
        return d.margin @ ore if (rows @ ore <= limits).all() else -np.inf

    value = [[milling(tuple(blocks)) for blocks in plan.T] for plan in mined[allowed]] - output[allowed]
    assert optimum(instance) == best(max, value @ d.discount)

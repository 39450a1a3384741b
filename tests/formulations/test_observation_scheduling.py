import itertools

import numpy as np
from enumeration import near, subsets
from linear import least
from options import each_option
from oracle import optimum

from milpkit.sampling import one_hot
from milpkit_plugins.libraries.builtin.observation_scheduling import observation_scheduling


def can_shoot(d, shots):
    pairs = itertools.combinations(shots, 2) if d.sequencing == "conflicts" else itertools.pairwise(shots)
    opens, roll = d.opens[0], d.roll[0]
    gaps = [
        (i, j, d.duration[0, i] + round(abs(roll[i] - roll[j])) + opens[i] - opens[j])
        for i, j in pairs
        if j - i <= d.reach
    ]
    if d.sequencing != "conflicts" and len(gaps) < len(shots) - 1:
        return False
    delay = np.zeros(len(opens))
    for i, j, gap in gaps:
        delay[j] = max(delay[j], delay[i] + gap)

    def agile(delay):
        yield from (0, d.leeway - delay)
        yield from ((delay[j] - delay[i]) * np.array([0.6, 1.4]) - gap for i, j, gap in gaps)

    return delay.max() <= d.leeway and (d.sequencing != "agile" or least(agile, len(opens)) == 0)


@each_option(
    observation_scheduling, satellites=1, opportunities=9, reach=4, views_per_target=1.3, memory_share=0.5
)
def test_matches_brute_force(instance, d):
    x = subsets(9)
    allowed = (x @ one_hot(d.target, 9) <= 1).all(axis=1)
    allowed &= (x @ d.volume[0] <= np.ceil(d.memory_share * d.volume.sum())) | (not d.memory)
    allowed &= (x[:, 1] == x[:, 1 + d.reach]) | (not d.stereo)
    allowed &= (x @ d.duration[0] <= 5 * d.max_duration) | (not d.duty_cycle)
    ranked = sorted(map(np.flatnonzero, x[allowed]), key=lambda shots: -d.priority[0, shots].sum())
    assert optimum(instance) == near(
        d.priority[0, next(shots for shots in ranked if can_shoot(d, shots))].sum()
    )

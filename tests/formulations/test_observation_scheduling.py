import itertools

import numpy as np
import pytest
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin.observation_scheduling import observation_scheduling


def can_shoot(d, shots):
    pairs = list(
        itertools.combinations(shots, 2) if d.sequencing == "conflicts" else itertools.pairwise(shots)
    )
    start = d.opens[0].copy()
    for i, j in pairs:
        ready = start[i] + d.duration[0, i] + round(abs(d.roll[0, i] - d.roll[0, j]))
        start[j] = max(start[j], ready)
    return (start <= d.opens[0] + d.leeway).all() and len(set(d.target[shots])) == len(shots)


@pytest.mark.parametrize("sequencing", ["conflicts", "path", "windows"])
def test_matches_brute_force(sequencing):
    instance, d = build_with_data(
        observation_scheduling, satellites=1, opportunities=8, reach=8, memory=False, sequencing=sequencing
    )
    selections = [np.flatnonzero(pick) for pick in itertools.product([0, 1], repeat=8)]
    assert optimum(instance) == pytest.approx(
        max(d.priority[0, shots].sum() for shots in selections if can_shoot(d, shots))
    )

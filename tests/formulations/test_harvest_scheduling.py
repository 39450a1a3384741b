import itertools

import numpy as np
import pytest
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin.harvest_scheduling import harvest_scheduling


@pytest.mark.parametrize("forest_age", [False, True])
@pytest.mark.parametrize("rule", ["pairwise", "cliques", "area"])
def test_matches_brute_force(rule, forest_age):
    instance, d = build_with_data(
        harvest_scheduling,
        stands=8,
        periods=2,
        neighbours=2,
        groups_per_stand=0.4,
        flow_tolerance=0.3,
        adjacency_rule=rule,
        forest_age=forest_age,
        exactly_one=True,
    )
    cut = np.array(list(itertools.product(range(3), repeat=8)))[..., None] == np.arange(2)
    groups = d.groups.toarray()
    clashes = {
        "pairwise": cut[:, d.tails] & cut[:, d.heads],
        "cliques": groups @ cut > 1,
        "area": groups @ ~cut == 0,
    }
    early, late = (d.volume * cut).sum(axis=1).T
    feasible = ~clashes[rule].any(axis=(1, 2)) & (abs(late - early) <= 0.3 * early)
    if forest_age:
        age = np.where(cut[..., :1], [0, 1], d.age) * ~(cut & [False, True])
        feasible &= (np.average(age, axis=1, weights=d.area[:, 0]) >= d.target).all(axis=1)
    assert optimum(instance) == pytest.approx((early + 0.85 * late)[feasible].max())

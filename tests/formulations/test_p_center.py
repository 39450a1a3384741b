import itertools

import numpy as np
import pytest
from enumeration import near
from network_oracle import grid
from options import each_option
from oracle import optimum

from milpkit_plugins.libraries.builtin import p_center as models


@each_option(models.p_center, sites=4, customers=5, center_share=0.5)
def test_assignment_model_matches_brute_force(instance, d):
    capacity = d.capacity if d.linking == "capacitated" else np.inf
    best = min(
        d.distance[home, range(5)].max()
        for home in grid(*[4] * 5)
        if len(set(home)) <= 2 and np.bincount(home, d.demand).max() <= capacity
    )
    assert optimum(instance) == pytest.approx(best)


@each_option(models.p_center_covering, sites=7, customers=8, center_share=0.45, radii=300)
def test_covering_model_matches_all_sets_of_centers(instance, d):
    triples = itertools.combinations(range(7), 3)
    assert optimum(instance) == near(
        min(np.sort(d.distance[:, triple])[:, d.needed - 1].max() for triple in triples)
    )
    assert set(d.radius) <= set(d.distance.ravel())

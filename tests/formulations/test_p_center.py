import itertools

import numpy as np
import pytest
from network_oracle import (
    each_option,
    grid,
)
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin import p_center as models


@each_option(models.p_center)
def test_assignment_model_matches_brute_force(variant):
    instance, d = build_with_data(models.p_center, sites=4, customers=5, center_share=0.5, **variant)
    capacity = d.capacity if d.linking == "capacitated" else np.inf
    best = min(
        d.distance[home, range(5)].max()
        for home in grid(*[4] * 5)
        if len(set(home)) <= 2 and np.bincount(home, d.demand).max() <= capacity
    )
    assert optimum(instance) == pytest.approx(best)


@each_option(models.p_center_covering)
def test_covering_model_finds_the_first_sufficient_radius(variant):
    instance, d = build_with_data(
        models.p_center_covering, sites=7, customers=8, center_share=0.45, **variant
    )
    triples = itertools.combinations(range(7), 3)
    best = min(np.sort(d.distance[:, triple])[:, d.needed - 1].max() for triple in triples)
    assert optimum(instance) == pytest.approx(d.radius[d.radius >= best][0])

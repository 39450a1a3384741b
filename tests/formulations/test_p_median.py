import itertools

import numpy as np
import pytest
from network_oracle import (
    each_option,
    grid,
)
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin import p_median as models


@each_option(models.p_median)
def test_assignment_model_matches_brute_force(variant):
    instance, d = build_with_data(models.p_median, sites=4, customers=5, median_share=0.5, **variant)
    best = min(
        d.distance[home, range(5)] @ d.demand
        for home in grid(*[4] * 5)
        if len(set(home)) <= 2 and (d.linking == "strong" or np.bincount(home, d.demand).max() <= d.capacity)
    )
    assert optimum(instance) == pytest.approx(best)


@each_option(models.p_median_radius)
def test_radius_model_matches_all_sets_of_medians(variant):
    instance, d = build_with_data(models.p_median_radius, sites=7, customers=8, median_share=0.3, **variant)
    best = min(d.distance[:, pair].min(axis=1).sum() for pair in itertools.combinations(range(7), 2))
    assert optimum(instance) == pytest.approx(best)

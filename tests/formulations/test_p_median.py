import itertools

import pytest
from network_oracle import masks, serving_cost
from options import each_option
from oracle import optimum

from milpkit_plugins.libraries.builtin import p_median as models


@each_option(models.p_median, sites=4, customers=5, median_share=0.5)
def test_assignment_model_matches_brute_force(instance, d):
    capacity = d.demand.sum() if d.linking == "strong" else d.capacity
    pairs = [m for m in masks(4) if m.sum() == 2]
    costs = [serving_cost(d.distance * d.demand, d.demand, capacity * m, d.binary_assignment) for m in pairs]
    assert optimum(instance) == pytest.approx(min(costs))


@each_option(models.p_median_radius, sites=7, customers=8, median_share=0.3)
def test_radius_model_matches_all_sets_of_medians(instance, d):
    best = min(d.distance[:, pair].min(axis=1).sum() for pair in itertools.combinations(range(7), 2))
    assert optimum(instance) == pytest.approx(best)

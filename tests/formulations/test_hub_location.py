import itertools

import numpy as np
import pytest
from network_oracle import (
    each_option,
    grid,
    masks,
)
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin import hub_location as models


@each_option(models.hub_location, "hubs", "capacitated", "direct_transfer")
def test_single_allocation_matches_the_quadratic_cost(variant):
    instance, d = build_with_data(models.hub_location, cities=5, hub_share=0.4, **variant)

    def cost(hub):
        spoke = d.distance[range(5), hub]
        fare = spoke[:, None] + d.discount * d.distance[np.ix_(hub, hub)] + spoke
        return (d.traffic * fare).sum() + d.opening[np.unique(hub)].sum()

    plans = grid(*[5] * 5)
    best = min(
        cost(hub)
        for hub in plans[(np.take_along_axis(plans, plans, 1) == plans).all(axis=1)]
        if d.hubs != "median" or len(set(hub)) == 2
        if not d.capacitated or (np.bincount(hub, d.sent, 5) <= d.capacity).all()
    )
    assert optimum(instance) == pytest.approx(best)


@each_option(models.hub_location_multiple, "hubs", "linking", "binary_routes")
def test_multiple_allocation_matches_all_sets_of_hubs(variant):
    instance, d = build_with_data(models.hub_location_multiple, cities=6, **variant)

    def cost(hubs):
        fares = [
            d.distance[d.origins, k] + d.discount * d.distance[k, m] + d.distance[m, d.destinations]
            for k, m in itertools.product(hubs, hubs)
        ]
        return d.volume @ np.min(fares, axis=0) + d.opening[hubs].sum()

    sets = [np.flatnonzero(m) for m in masks(d.sites)[1:] if d.hubs != "median" or m.sum() == d.count]
    assert optimum(instance) == pytest.approx(min(map(cost, sets)))

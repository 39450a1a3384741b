import itertools

import numpy as np
from enumeration import near
from network_oracle import grid, masks, serving_cost
from options import each_option
from oracle import optimum

from milpkit_plugins.libraries.builtin import hub_location as models


@each_option(models.hub_location, cities=4, hub_share=0.75)
def test_single_allocation_matches_the_quadratic_cost(instance, d):
    def cost(hub):
        hubs, spoke = np.unique(hub), d.distance[range(4), hub]
        pairs = np.array(list(itertools.permutations(hubs, 2)), int).reshape(-1, 2).T
        built = (
            masks(pairs.shape[1]) if d.link_costs and len(hubs) > 1 else np.ones((1, pairs.shape[1]), bool)
        )
        between = np.tile(1e9 * (1 - np.eye(4)), (len(built), 1, 1))
        between[:, *pairs] = np.where(built, d.distance[*pairs], 1e9)
        for via in () if d.direct_transfer else hubs:
            between = np.minimum(between, between[:, :, [via]] + between[:, [via]])
        fare = spoke[:, None] + d.discount * between[:, hub][:, :, hub] + spoke
        building = d.link_costs * d.mean_traffic * built @ d.distance[*pairs]
        return ((d.traffic * fare).sum(axis=(1, 2)) + building).min() + d.opening[hubs].sum()

    plans = grid(*[4] * 4)
    assert optimum(instance) == near(
        min(
            cost(hub)
            for hub in plans[(np.take_along_axis(plans, plans, 1) == plans).all(axis=1)]
            if d.hubs != "median" or len(set(hub)) == 3
            if not d.capacitated or (np.bincount(hub, d.sent, 4) <= d.capacity).all()
        )
    )


@each_option(models.hub_location_multiple, cities=4, hub_share=0.6)
def test_multiple_allocation_matches_all_sets_of_hubs(instance, d):
    def cost(hubs):
        onward = (
            d.discount * d.distance[np.ix_(hubs, hubs)] + d.distance[d.destinations][:, None, hubs]
        ).min(axis=2)
        fare = (d.distance[d.origins][:, hubs] + onward).T * d.volume  # By first hub and pair.
        capacity = d.capacity[hubs] if d.capacitated else np.full(len(hubs), d.volume.sum())
        return serving_cost(fare, d.volume, capacity, d.binary_routes) + d.opening[hubs].sum()

    sets = [np.flatnonzero(m) for m in masks(d.sites)[1:] if d.hubs != "median" or m.sum() == d.count]
    assert optimum(instance) == near(min(map(cost, sets)))

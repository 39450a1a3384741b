import numpy as np
from enumeration import best, vectors
from options import each_option
from oracle import optimum

from milpkit.sampling import one_hot
from milpkit_plugins.libraries.builtin.harvest_scheduling import harvest_scheduling


@each_option(harvest_scheduling, stands=8, periods=2, neighbours=2, groups_per_stand=0.4, flow_tolerance=0.3)
def test_matches_brute_force(instance, d):
    cut, groups = one_hot(vectors([3] * 8), 2), d.groups.toarray()
    clashes = {
        "pairwise": cut[:, d.tails] & cut[:, d.heads],
        "cliques": groups @ cut > 1,
        "area": groups @ ~cut == 0,
    }
    early, late = (d.volume * cut).sum(axis=1).T
    profit, rules = early + 0.85 * late, [~clashes[d.adjacency_rule], abs(late - early) <= 0.3 * early]
    if d.forest_age:
        age = np.where(cut[..., :1], [0, 1], d.age) * ~(cut & [False, True])
        rules.append(np.average(age, axis=1, weights=d.area[:, 0]) >= d.target)
    if d.roads:
        is_used = one_hot(d.road, len(d.road_cost)).T @ cut
        profit -= (is_used * d.road_cost * [1, 0.85]).max(axis=2).sum(axis=1)
    assert optimum(instance) == best(max, profit, *rules)

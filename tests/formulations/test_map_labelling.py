import numpy as np
from enumeration import best, vectors
from options import each_option
from oracle import optimum

from milpkit.sampling import one_hot
from milpkit_plugins.libraries.builtin.map_labelling import map_labelling


@each_option(map_labelling, places=7, positions=2, crowding=3)
def test_matches_brute_force(instance, d):
    low, high = d.centre - d.extent / 2, d.centre + d.extent / 2
    touch = np.triu(((low[:, None] < high) & (low < high[:, None])).all(axis=2), 1)
    shown = 1 * one_hot(vectors([2 if d.overlaps == "penalised" else 3] * 7), 2).reshape(-1, 14)
    clashes, known = (shown @ touch * shown).sum(axis=1), instance.point[:14]
    rules = [(clashes == 0) | (d.overlaps == "penalised")]
    if d.density_limit:
        in_tile = one_hot(d.tile, d.tile.max() + 1)
        rules.append(shown @ in_tile <= np.maximum(4, known @ in_tile))
    if d.ink_budget:
        area = d.extent.prod(axis=1)
        rules += [
            shown @ area >= 0.9 * known @ area,
            shown @ area <= max(known @ area, area.sum() / 4) + 1e-3,
        ]
    assert optimum(instance) == best(max, shown @ d.worth - 50 * clashes, *rules)

import itertools

import numpy as np
import pytest
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin.map_labelling import map_labelling


@pytest.mark.parametrize("overlaps", ["pairwise", "aggregated", "penalised"])
def test_matches_brute_force(overlaps):
    instance, d = build_with_data(map_labelling, places=6, positions=2, crowding=5, overlaps=overlaps)
    low, high = d.centre - d.extent / 2, d.centre + d.extent / 2
    touch = np.triu(((low[:, None] < high) & (low < high[:, None])).all(axis=2), 1)
    picks = itertools.product(range(2 if overlaps == "penalised" else 3), repeat=6)
    shown = (np.array(list(picks))[..., None] == np.arange(2)).reshape(-1, 12).astype(int)
    clashes = (shown @ touch * shown).sum(axis=1)
    assert clashes.any()
    worth = shown @ d.worth - 50 * clashes
    assert optimum(instance) == pytest.approx(worth[(clashes == 0) | (overlaps == "penalised")].max())

import itertools

import numpy as np
import pytest
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin.leaf_sequencing import leaf_sequencing


@pytest.mark.parametrize("maxima", ["bounded", "exact", "flattened"])
def test_matches_a_search_over_apertures(maxima):
    instance, d = build_with_data(leaf_sequencing, rows=2, columns=3, max_intensity=4, maxima=maxima)
    openings = [np.arange(3) < 0] + [
        (a <= np.arange(3)) & (np.arange(3) <= b) for a in range(3) for b in range(a, 3)
    ]

    def deliverable(weights):
        doses = {(0, 0, 0)}
        for weight in weights:
            doses = {tuple(dose + weight * opening) for dose in doses for opening in openings}
        return all(tuple(row) in doses for row in d.intensity)

    plans = [w for count in range(1, 4) for w in itertools.combinations_with_replacement(range(1, 5), count)]
    assert optimum(instance) == pytest.approx(min(sum(w) + 7 * len(w) for w in plans if deliverable(w)))

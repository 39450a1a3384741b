import itertools

import numpy as np
from enumeration import near, vectors
from options import each_option
from oracle import optimum

from milpkit_plugins.libraries.builtin.leaf_sequencing import leaf_sequencing


@each_option(leaf_sequencing, rows=3, columns=3, max_intensity=5)
def test_matches_a_search_over_apertures(instance, d):
    openings = np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 0], [0, 1, 1], [1, 1, 1]])

    def deliverable(weights):
        doses = weights @ openings[vectors([7] * len(weights))]
        return (doses[:, None] == d.intensity).all(axis=2).any(axis=0).all()

    def cost(weights):
        return sum(weights) + d.setup_time * len(weights)

    plans = [w for count in range(1, 5) for w in itertools.combinations_with_replacement(range(1, 6), count)]
    plans.sort(key=lambda w: (d.least_beam_time * sum(w), cost(w)))
    assert optimum(instance) == near(cost(next(filter(deliverable, plans))))

import itertools

import numpy as np
import pytest
from options import each_option
from oracle import optimum

from milpkit_plugins.libraries.builtin import wavelength_assignment as models


@each_option(models.wavelength_assignment, nodes=4, degree=2, requests=5, paths_each=2, wavelengths=2)
def test_lightpaths_match_all_choices(instance, d):
    paths = d.paths.toarray()
    blocked = [] if d.goal == "fibres" else [np.zeros((2, paths.shape[1]))]
    options = [[np.outer(w, p) for p in paths[d.owner == k] for w in np.eye(2)] + blocked for k in range(5)]
    plans = np.array(list(itertools.product(*options)))
    load, granted = plans.sum(axis=1), plans.any(axis=(2, 3))
    clash_free = (load <= 1).all(axis=(1, 2))
    if d.transceivers:
        clash_free &= (granted @ (np.eye(4)[d.origins] + np.eye(4)[d.destinations]) <= 3).all(axis=1)
    if d.goal == "fibres":
        best = (load.max(axis=1) @ d.length).min()
    elif d.goal == "requests":
        best = (granted @ d.value)[clash_free].max()
    else:
        best = (load.any(axis=2).sum(axis=1) + ~granted @ (1 + d.value))[clash_free].min()
    assert optimum(instance) == pytest.approx(best)

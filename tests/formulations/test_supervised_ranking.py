import numpy as np
import pytest
from options import each_option
from oracle import optimum

from milpkit_plugins.libraries.builtin.supervised_ranking import supervised_ranking


@each_option(supervised_ranking, queries=4, candidates=4, features=2, noise=2)
def test_two_features_match_a_grid_search(instance, d):
    share = np.linspace(0, 1, 2 if d.few_features else 2001)
    score = d.table @ [share, 1 - share]
    lead = score[d.relevant][:, None] - score[~d.relevant].reshape(4, 3, -1)
    right = lead >= d.margin
    counts = (
        right.sum(axis=(0, 1)) if d.objective == "pairs" else np.where(right.all(axis=1), 1, -1).sum(axis=0)
    )
    assert optimum(instance) == pytest.approx(counts.max())

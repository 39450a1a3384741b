import numpy as np
import pytest
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin.supervised_ranking import supervised_ranking


@pytest.mark.parametrize("objective", ["winners", "pairs"])
def test_two_features_match_a_grid_search(objective):
    instance, d = build_with_data(
        supervised_ranking, queries=4, candidates=4, features=2, noise=2, objective=objective
    )
    share = np.linspace(0, 1, 2001)
    score = d.table @ [share, 1 - share]
    lead = score[d.relevant][:, None] - score[~d.relevant].reshape(4, 3, -1)
    right = lead >= d.margin
    counts = (
        right.sum(axis=(0, 1)) if objective == "pairs" else np.where(right.all(axis=1), 1, -1).sum(axis=0)
    )
    assert optimum(instance) == pytest.approx(counts.max())

import itertools

import numpy as np
import pytest
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin.chance_constrained import chance_constrained


@pytest.mark.parametrize("unequal", [False, True])
@pytest.mark.parametrize("form", ["big_m", "quantile", "extended"])
def test_one_supplier_matches_brute_force(form, unequal):
    instance, d = build_with_data(
        chance_constrained,
        suppliers=1,
        customers=3,
        scenarios=8,
        risk=0.4,
        form=form,
        unequal_probabilities=unequal,
    )
    best = min(
        d.cost[0] @ d.demand[:, ~dropped].max(axis=1)
        for dropped in np.array(list(itertools.product([False, True], repeat=8)))
        if d.weight @ dropped <= 0.4 * d.weight.sum()
    )
    assert optimum(instance) == pytest.approx(best)

import itertools

import numpy as np
import pytest
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin.conservation_planning import conservation_planning


@pytest.mark.parametrize(("reliability", "measure"), [(False, np.mean), (True, np.min)])
def test_matches_simulating_every_purchase(reliability, measure):
    instance, d = build_with_data(
        conservation_planning,
        patches=12,
        years=3,
        scenarios=2,
        patches_per_parcel=2,
        colonisations=2,
        budget_share=0.5,
        reliability=reliability,
    )

    def population(bought, scenario):
        occupied = d.settled
        for year in range(3):
            reached = d.heads[occupied[d.tails] & d.spreads[:, scenario, year]]
            occupied = np.isin(np.arange(12), reached) & bought[d.parcel]
        return occupied.sum()

    purchases = np.array(list(itertools.product([False, True], repeat=6)))
    affordable = purchases[purchases @ d.price <= np.ceil(d.price.sum() / 2)]
    assert optimum(instance) == pytest.approx(
        max(measure([population(bought, 0), population(bought, 1)]) for bought in affordable)
    )

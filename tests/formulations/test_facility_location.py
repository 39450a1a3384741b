import itertools

import numpy as np
import pytest
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin.facility_location import facility_location


@pytest.mark.parametrize("linking", ["strong", "aggregated"])
def test_single_sourcing_matches_brute_force(linking):
    instance, d = build_with_data(
        facility_location,
        facilities=3,
        customers=5,
        capacity_ratio=1.5,
        single_sourcing=True,
        linking=linking,
    )
    best = min(
        d.opening[list(set(home))].sum() + d.transport[home, range(5)].sum()
        for home in itertools.product(range(3), repeat=5)
        if (np.bincount(home, d.demand, 3) <= d.capacity).all()
    )
    assert optimum(instance) == pytest.approx(best)

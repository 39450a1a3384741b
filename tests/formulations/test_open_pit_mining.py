import itertools

import numpy as np
import pytest
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin.open_pit_mining import open_pit_mining


@pytest.mark.parametrize("timing", ["by", "at"])
def test_matches_brute_force(timing):
    instance, d = build_with_data(
        open_pit_mining, blocks=8, benches=2, periods=2, slope_arcs=2, timing=timing
    )
    when = np.array(list(itertools.product(range(3), repeat=8)))  # Period 2 is never.
    mined = when[..., None] == np.arange(2)
    fits = (d.use @ mined <= d.capacity[:, None]).all(axis=(1, 2))
    uncovered = (when[:, d.above] <= when[:, d.below]).all(axis=1)
    best = ((d.margin * d.is_ore - d.tonnage) @ mined @ d.discount)[fits & uncovered].max()
    assert best > 0
    assert optimum(instance) == pytest.approx(best)

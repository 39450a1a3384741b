import itertools

import numpy as np
import pytest
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin.periodic_timetabling import (
    periodic_timetabling,
    periodic_timetabling_cycles,
)


@pytest.mark.parametrize(
    ("formulation", "variant"),
    [(periodic_timetabling, {"durations": form}) for form in ("two_rows", "ranged", "variables")]
    + [(periodic_timetabling_cycles, {"offset_bounds": form}) for form in ("tight", "loose", "rows")],
)
def test_matches_brute_force(formulation, variant):
    instance, d = build_with_data(formulation, events=5, period=8, slack=0.9, line_length=2, **variant)
    time = np.array(list(itertools.product(range(8), repeat=5)))
    waiting = (time[:, d.heads] - time[:, d.tails] - d.lower) % 8
    assert optimum(instance) == pytest.approx(
        (waiting @ d.passengers)[(waiting <= d.upper - d.lower).all(axis=1)].min()
    )

import numpy as np
import pytest
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin.opinion_control import opinion_control


@pytest.mark.parametrize("conditional_rows", [False, True])
@pytest.mark.parametrize("seed", [0, 1, 2])
def test_one_stage_matches_simulation(seed, conditional_rows):
    instance, d = build_with_data(
        opinion_control,
        seed,
        voters=5,
        stages=1,
        confidence=0.25,
        conditional_rows=conditional_rows,
        monotone=True,
    )

    def convinced(control):
        voices = [*d.initial, control]
        moved = [np.mean([v for v in voices if abs(v - own) <= 0.25]) for own in d.initial]
        return sum(0.375 <= opinion <= 0.625 for opinion in moved)

    assert optimum(instance) == pytest.approx(max(map(convinced, np.linspace(0, 1, 301))))

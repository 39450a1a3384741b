import numpy as np
import pytest
from options import each_option
from oracle import optimum

from milpkit_plugins.libraries.builtin.opinion_control import opinion_control


@each_option(opinion_control, voters=5, stages=1, confidence=0.25, monotone=True)
def test_one_stage_matches_simulation(instance, d):
    def convinced(control):
        voices = [*d.initial, control]
        moved = [np.mean([v for v in voices if abs(v - own) <= 0.25]) for own in d.initial]
        return sum(0.375 <= opinion <= 0.625 for opinion in moved)

    assert optimum(instance) == pytest.approx(max(map(convinced, np.linspace(0, 1, 301))))

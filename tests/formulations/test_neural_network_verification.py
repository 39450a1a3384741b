import numpy as np
import pytest
from enumeration import vectors
from options import each_option
from oracle import optimum

from milpkit_plugins.libraries.builtin.neural_network_verification import neural_network_verification


@each_option(neural_network_verification, inputs=2, width=5, classes=3, radius=0.5)
def test_matches_a_grid_search_through_the_network(instance, d):
    axes = [np.linspace(max(0, pixel - 0.5), min(1, pixel + 0.5), 301) for pixel in d.image]
    signal = np.reshape(np.meshgrid(*axes), (2, -1))
    if d.l1_budget:  # A grid over the diamond.
        turned = np.array([[1, 1], [1, -1]]) @ (vectors([301, 301]).T / 150 - 1) / 6
        signal = np.clip(d.image[:, None] + turned, 0, 1)
    for weights, bias in d.layers:
        signal = weights @ np.maximum(signal, 0) + bias[:, None]
    rivals = d.wrong if d.any_class else d.wrong[:1]
    assert optimum(instance) == pytest.approx((signal[rivals] - signal[d.true_class]).max(), abs=2e-3)

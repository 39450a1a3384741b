import numpy as np
import pytest
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin.neural_network_verification import neural_network_verification


@pytest.mark.parametrize("any_class", [False, True])
@pytest.mark.parametrize("encoding", ["inequalities", "pre_activation", "split"])
def test_matches_a_grid_search_through_the_network(encoding, any_class):
    instance, d = build_with_data(
        neural_network_verification,
        inputs=2,
        width=5,
        classes=3,
        radius=0.5,
        encoding=encoding,
        any_class=any_class,
        drop_stable=any_class,
    )
    axes = [np.linspace(max(0, pixel - 0.5), min(1, pixel + 0.5), 301) for pixel in d.image]
    signal = np.reshape(np.meshgrid(*axes), (2, -1))
    for weights, bias in d.layers:
        signal = weights @ np.maximum(signal, 0) + bias[:, None]
    rivals = d.wrong if any_class else d.wrong[:1]
    assert optimum(instance) == pytest.approx((signal[rivals] - signal[d.true_class]).max(), abs=2e-3)

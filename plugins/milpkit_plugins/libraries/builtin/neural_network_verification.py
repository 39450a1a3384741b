"""Neural network verification: optimising over the inputs of a trained network."""

import numpy as np
from numpy.random import Generator
from scipy import sparse

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import membership


def _layer(
    rng: Generator, outputs: int, inputs: int, density: float, gain: float
) -> tuple[sparse.csr_array, np.ndarray]:
    """Weights and biases at the scale that keeps activations from dying out."""
    weights = membership(rng, outputs, inputs, density, per_row=2)
    weights.data = np.round(rng.normal(0, gain * (2 * outputs / weights.nnz) ** 0.5, weights.nnz), 4)
    return weights, np.round(rng.normal(0, 0.1, outputs), 4)


def _interval(
    weights: sparse.csr_array, bias: np.ndarray, low: np.ndarray, high: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Bounds on a layer's outputs, given bounds on its inputs."""
    middle, radius = weights @ (low + high) / 2 + bias, abs(weights) @ (high - low) / 2
    return middle - radius, middle + radius


@formulation(
    "neural-network-verification",
    reference="Fischetti and Jo (2018), Deep neural networks and mixed integer linear optimization; "
    "Tjeng, Xiao and Tedrake (2019), Evaluating robustness of neural networks with mixed "
    "integer programming",
)
def neural_network_verification(
    rng: Generator,
    inputs: int = size(30, 2, 5000),
    width: int = size(20, 2, 2000),
    depth: int = size(2, 1, 8),
    classes: int = size(5, 3, 100),
    density: float = size(1.0, 0.01, 1),
    radius: float = data(0.1, 0.005, 1),
    gain: float = data(1.0, 0.2, 2),
    encoding: str = choice(
        inequalities="each ReLU is three big-M inequalities",
        pre_activation="an equality row defines each neuron's input before its big-M rows",
        split="an equality row splits each neuron's input into a positive and a negative part",
    ),
    drop_stable: bool = option("neurons that are always on or always off need no binary"),
    any_class: bool = option("binaries choose the wrong class with the highest score"),
    l1_budget: bool = option("the total change to the input is limited too"),
) -> Instance:
    """Robustness verification of a ReLU neural network. Search near an input for an adversarial example that
    raises a wrong class above the true one, with a binary for each neuron's activation."""
    image = np.round(rng.random(inputs), 3)
    widths = [inputs, *[width] * depth, classes]
    layers = [_layer(rng, widths[k + 1], widths[k], density, gain) for k in range(depth + 1)]
    low, high = np.maximum(0, image - radius), np.minimum(1, image + radius)

    model = Model()
    signal = pixels = model.continuous(inputs, low, high, name="pixels")
    model.start(pixels, image)
    for layer, (weights, bias) in enumerate(layers[:-1]):
        low, high = _interval(weights, bias, low, high)
        incoming = signal.combine(weights) + bias
        known = model.value(incoming)
        unstable = (low < 0) & (high > 0) if drop_stable else np.ones(width, bool)
        signal = model.continuous(width, 0, np.maximum(high, 0), name=f"signal{layer}")
        active = model.binary(width, where=unstable, name=f"active{layer}")
        model.start(signal, np.maximum(known, 0))
        model.start(active, known > 0)
        model.add(signal == incoming, where=~unstable & (low >= 0), name=f"stable{layer}")
        if encoding == "pre_activation":
            total = model.continuous(width, low, high, where=unstable, name=f"total{layer}")
            model.add(total == incoming, where=unstable, name=f"weighted_sum{layer}")
            model.start(total, known)
            incoming = total
        if encoding == "split":
            negative = model.continuous(width, where=unstable, name=f"negative{layer}")
            model.add(signal - negative == incoming, where=unstable, name=f"split{layer}")
            model.start(negative, np.maximum(-known, 0))
        else:
            negative = signal - incoming
            model.add(negative >= 0, where=unstable, name=f"relu_lower{layer}")
        model.add(negative <= -low * (1 - active), where=unstable, name=f"relu_on{layer}")
        model.add(signal <= high * active, where=unstable, name=f"relu_off{layer}")
        low, high = np.maximum(low, 0), np.maximum(high, 0)

    weights, bias = layers[-1]
    low, high = _interval(weights, bias, low, high)
    score, logits = model.continuous(classes, low, high, name="score"), signal.combine(weights) + bias
    model.add(score == logits, name="output")
    model.start(score, model.value(logits))
    true_class, *wrong = np.argsort(-model.value(logits))
    rival = score[wrong[0]]
    if any_class:
        rival, chosen = (
            model.continuous((), low.min(), high.max(), name="rival"),
            model.binary(classes - 1, name="chosen", labels=[wrong]),
        )
        model.add(
            rival <= score[wrong] + (high.max() - low[wrong]) * (1 - chosen),
            name="best_rival",
            labels=[wrong],
        )
        model.add(chosen.sum() == 1, name="one_rival")
        model.start(rival, low.min())
        model.start(chosen[0], 1)
    if l1_budget:
        change = model.continuous(inputs, name="change")
        model.add(change >= pixels - image, name="change_up")
        model.add(change >= image - pixels, name="change_down")
        model.add(change.sum() <= radius * inputs / 3, name="change_budget")
    model.maximize(rival - score[true_class])
    return model.build()

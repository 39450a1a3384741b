"""Sparse and robust linear models, fitted exactly."""

import numpy as np
from numpy.random import Generator
from scipy import sparse

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import random_graph
from milpkit.sampling import membership


def _features(
    rng: Generator, samples: int, features: int, density: float, correlation: float, scale: float
) -> sparse.csr_array:
    """Measurements that share one latent factor; a share `density` of them is not zero."""
    table = membership(rng, samples, features, density)
    latent = rng.normal(size=samples).repeat(np.diff(table.indptr))
    table.data = scale * np.round(
        correlation**0.5 * latent + (1 - correlation) ** 0.5 * rng.normal(size=table.nnz), 3
    )
    return table


def _response(rng: Generator, table: sparse.csr_array, relevant: int, noise: float) -> np.ndarray:
    """A noisy linear function of a few features."""
    samples, features = table.shape
    signal = table @ (rng.normal(size=features) * (rng.permutation(features) < relevant))
    return signal + noise * (signal.std() or 1) * rng.standard_t(3, samples)


@formulation(
    "sparse-classification",
    reference="Brooks (2011), Support vector machines with the ramp loss and the hard margin loss",
)
def sparse_classification(
    rng: Generator,
    samples: int = size(80, 3, 50_000),
    features: int = size(20, 2, 5000),
    density: float = size(1.0, 0.01, 1),
    selected_share: float = data(0.25, 0.02, 0.9),
    noise: float = data(0.4, 0, 3),
    correlation: float = data(0.3, 0, 0.95),
    scale: float = data(1.0, 0.05, 1000),
    max_weight: int = data(10, 1, 1000),
    loss: str = choice(
        hinge="margin violations pay the hinge loss",
        ramp="the ramp loss caps what an outlier pays, with a binary and a big-M for each sample",
        zero_one="misclassified samples are counted by binaries",
    ),
    weights: str = choice(
        split="weights are split into positive and negative parts",
        free="weights are free variables, and rows bound their absolute values",
        integer="weights are small integers, as in a scoring system",
    ),
    selection: str = choice(
        budget="the number of features is limited",
        penalty="every selected feature is penalised",
    ),
    per_sign: bool = option("separate binaries select a positive and a negative weight"),
) -> Instance:
    """Support vector machine with feature selection. Find a separating hyperplane that uses few features,
    switched on by big-M rows, with the least classification loss plus L1 norm."""
    most_selected = max(1, round(selected_share * features))
    table = _features(rng, samples, features, density, correlation, scale)
    label = np.where(_response(rng, table, most_selected, noise) > 0, 1, -1)
    big_m = np.ceil(1 + max_weight * (1 + abs(table).sum(axis=1)))

    model = Model()
    bias = model.variables((), -max_weight, max_weight, integral=weights == "integer", name="bias")
    selected = model.binary((1 + per_sign, features), name="selected")
    if weights == "split":
        parts = model.continuous((2, features), name="parts")
        weight, magnitude = parts[0] - parts[1], parts.sum(axis=0)
        model.add(parts <= max_weight * selected, name="link")
    else:
        weight = model.variables(
            features, -max_weight, max_weight, integral=weights == "integer", name="weight"
        )
        magnitude = model.continuous(features, name="magnitude")
        signed = np.array([[1], [-1]]) * weight
        model.add(signed <= magnitude, name="absolute")
        model.add(signed <= max_weight * selected, name="link")
    if per_sign:
        model.add(selected.sum(axis=0) <= 1, name="one_sign")
    slack = model.continuous(
        samples, 0, 2 if loss == "ramp" else np.inf, where=loss != "zero_one", name="slack"
    )
    outlier = model.binary(samples, where=loss != "hinge", name="outlier")
    model.add(label * (weight.combine(table) + bias) >= 1 - slack - big_m * outlier, name="margin")
    cost = slack.sum() + 2 * outlier.sum() + 0.1 * scale * magnitude.sum()
    if selection == "budget":
        model.add(selected.sum() <= most_selected, name="cardinality")
    model.minimize(cost + (selection == "penalty") * selected.sum())

    model.start(slack, 1)
    model.start(outlier, 1)
    return model.build()


@formulation(
    "sparse-classification-kernel",
    family="sparse-classification",
    reference="Brooks (2011), Support vector machines with the ramp loss and the hard margin loss",
)
def sparse_classification_kernel(
    rng: Generator,
    samples: int = size(50, 3, 3000),
    centre_share: float = size(1.0, 0.02, 1),
    dimensions: int = data(4, 1, 100),
    noise: float = data(0.5, 0, 3),
    kernel_height: float = data(1.0, 0.01, 10_000),
    big_m: int = data(100, 2, 1_000_000),
    error_cost: float = data(2.0, 0.1, 100),
    ramp: bool = option(
        "samples inside the margin pay a continuous slack, as in the ramp loss", default=True
    ),
    split_weights: bool = option("weights are split into positive and negative parts"),
    outlier_limit: bool = option("the number of outliers is limited"),
) -> Instance:
    """Robust kernel support vector machine, a maximum feasible subsystem problem. A binary and a big-M switch
    off the margin row of each outlier; minimise the errors plus the L1 norm of the kernel weights."""
    from scipy.spatial.distance import cdist

    table = _features(rng, samples, dimensions, 1, 0, 1)
    label = np.where(_response(rng, table, dimensions, noise) > 0, 1, -1)
    cloud = table.toarray()
    centres = cloud[: max(1, round(centre_share * samples))]
    kernel = kernel_height * np.exp(-cdist(cloud, centres, "sqeuclidean") / (2 * dimensions)).round(6)

    model = Model()
    bias = model.continuous(lower=-np.inf, name="bias")
    if split_weights:
        parts = model.continuous((2, len(centres)), name="parts")
        weight, magnitude = parts[0] - parts[1], parts.sum(axis=0)
    else:
        weight, magnitude = (
            model.continuous(len(centres), -np.inf, name="weight"),
            model.continuous(len(centres), name="magnitude"),
        )
        model.add(weight <= magnitude, name="absolute_upper")
        model.add(weight >= -magnitude, name="absolute_lower")
    slack = model.continuous(samples, 0, 2, where=ramp, name="slack")
    outlier = model.binary(samples, name="outlier")
    model.add(label * (kernel @ weight + bias) >= 1 - slack - big_m * outlier, name="margin")
    majority = 1 if label.sum() > 0 else -1
    if outlier_limit:
        model.add(outlier.sum() <= (label != majority).sum(), name="outliers")
    model.minimize(kernel_height * magnitude.sum() + error_cost * (slack + 2 * outlier).sum())

    model.start(bias, majority)
    model.start(outlier, label != majority)
    return model.build()


@formulation(
    "sparse-classification-regression",
    family="sparse-classification",
    reference="Bertsimas, King and Mazumder (2016), Best subset selection via a modern optimization lens",
)
def sparse_classification_regression(
    rng: Generator,
    samples: int = size(60, 3, 50_000),
    features: int = size(20, 2, 5000),
    density: float = size(1.0, 0.01, 1),
    selected_share: float = data(0.25, 0.02, 0.9),
    noise: float = data(0.5, 0.01, 3),
    correlation: float = data(0.5, 0, 0.95),
    scale: float = data(1.0, 0.05, 1000),
    max_weight: int = data(5, 1, 1000),
    residuals: str = choice(
        split="equality rows split each residual into its positive and negative part",
        bounded="two inequalities bound each absolute residual",
        largest="the largest residual is minimised",
    ),
    trimming: bool = option("a few outliers may be dropped from the fit"),
    exclusions: bool = option("pairs of redundant features are never selected together"),
    exact_count: bool = option("exactly the given number of features is selected"),
) -> Instance:
    """Best-subset regression, or sparse approximation. Choose a limited number of explanatory variables,
    switched on by big-M rows, and their coefficients to minimise the absolute deviations."""
    most_selected = max(1, round(selected_share * features))
    table = _features(rng, samples, features, density, correlation, scale)
    response = np.round(_response(rng, table, most_selected, noise), 3)

    model = Model()
    weight = model.continuous(features, -max_weight, max_weight, name="weight")
    selected = model.binary(features, name="selected")
    model.add(weight <= max_weight * selected, name="link_upper")
    model.add(weight >= -max_weight * selected, name="link_lower")
    model.add(
        selected.sum() == most_selected if exact_count else selected.sum() <= most_selected,
        name="cardinality",
    )
    model.start(selected[:most_selected], 1)
    residual = response - weight.combine(table)
    if trimming:
        dropped, forgiven = (
            model.binary(samples, name="dropped"),
            model.continuous(samples, -np.inf, name="forgiven"),
        )
        big_m = np.ceil(abs(response) + max_weight * abs(table).sum(axis=1))
        model.add(forgiven <= big_m * dropped, name="forgive_upper")
        model.add(forgiven >= -big_m * dropped, name="forgive_lower")
        model.add(dropped.sum() <= max(1, samples // 10), name="outliers")
        residual -= forgiven
    if residuals == "split":
        error = model.continuous((2, samples), name="error")
        model.add(residual == error[0] - error[1], name="residual")
        model.start(error, np.maximum(0, [response, -response]))
    else:
        error = model.continuous(samples if residuals == "bounded" else 1, name="error")
        model.add(residual <= error, name="residual_upper")
        model.add(residual >= -error, name="residual_lower")
        model.start(error, abs(response).max())
    if exclusions:
        one, other = random_graph(rng, features, 2)
        model.add(
            selected[one] + selected[other] <= 1,
            where=other >= most_selected,
            name="exclusion",
            labels=[(one, other)],
        )
    model.minimize(error.sum())
    return model.build()

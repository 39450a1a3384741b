import itertools

import numpy as np
import pytest
from oracle import build_with_data, optimum
from scipy.optimize import linprog

from milpkit_plugins.libraries.builtin.sparse_classification import (
    sparse_classification,
    sparse_classification_kernel,
    sparse_classification_regression,
)


@pytest.mark.parametrize("weights", ["split", "free"])
def test_hinge_loss_matches_the_best_single_feature(weights):
    instance, d = build_with_data(sparse_classification, samples=12, features=4, noise=2, weights=weights)
    cost, bounds = [0.1, 0.1, 0] + [1] * 12, [(0, 10), (0, 10), (-10, 10)] + [(0, None)] * 12
    margins = [np.column_stack([d.label * x, -d.label * x, d.label, np.eye(12)]) for x in d.table.toarray().T]
    assert optimum(instance) == pytest.approx(
        min(linprog(cost, -m, -np.ones(12), bounds=bounds).fun for m in margins)
    )


@pytest.mark.parametrize("loss", ["hinge", "ramp", "zero_one"])
def test_integer_weights_match_brute_force(loss):
    instance, d = build_with_data(
        sparse_classification,
        samples=10,
        features=2,
        max_weight=2,
        weights="integer",
        selection="penalty",
        loss=loss,
    )
    costs = []
    for weight in np.array(list(itertools.product(range(-2, 3), repeat=2))):
        score = d.table @ weight
        bias = np.arange(-2, 3)[:, None]
        slack = np.maximum(0, 1 - d.label * (score + bias))
        paid = {"hinge": slack, "ramp": np.minimum(slack, 2), "zero_one": 2 * (slack > 1e-9)}[loss]
        costs.append(paid.sum(axis=1).min() + 0.1 * abs(weight).sum() + np.count_nonzero(weight))
    assert optimum(instance) == pytest.approx(min(costs), abs=1e-4)


@pytest.mark.parametrize("split_weights", [False, True])
def test_kernel_matches_enumerated_outliers(split_weights):
    instance, d = build_with_data(
        sparse_classification_kernel, samples=5, noise=2, ramp=False, split_weights=split_weights
    )
    margins = d.label[:, None] * np.column_stack([d.kernel, -d.kernel, np.ones(5), -np.ones(5)])
    best = min(
        linprog([1] * 10 + [0, 0], -margins[kept], -np.ones(kept.sum())).fun + 4 * (~kept).sum()
        for kept in np.array(list(itertools.product([False, True], repeat=5)))[1:]
    )
    assert optimum(instance) == pytest.approx(best, abs=1e-4)


@pytest.mark.parametrize("trimming", [False, True])
@pytest.mark.parametrize("residuals", ["split", "bounded"])
def test_regression_matches_the_best_line_through_a_sample(residuals, trimming):
    instance, d = build_with_data(
        sparse_classification_regression, samples=10, features=4, residuals=residuals, trimming=trimming
    )
    best = min(
        np.sort(abs(d.response - slope * x))[: 10 - trimming].sum()
        for x in d.table.toarray().T
        for slope in np.clip(d.response / x, -5, 5)
    )
    assert optimum(instance) == pytest.approx(best, abs=1e-4)

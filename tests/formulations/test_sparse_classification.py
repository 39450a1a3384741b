import itertools

import numpy as np
from enumeration import near, vectors
from linear import cheapest, least
from network_oracle import masks
from options import each_option
from oracle import optimum

from milpkit_plugins.libraries.builtin.sparse_classification import (
    sparse_classification,
    sparse_classification_kernel,
    sparse_classification_regression,
)


@each_option(sparse_classification, samples=10, features=2, max_weight=2, noise=1, weights="integer")
def test_matches_brute_force_or_a_linear_program_for_each_set_of_features(instance, d):
    table = d.table.toarray()

    def cost(features):
        def hinge(parts, slack):
            weight = (parts[0] - parts[1]) * [*features, 1]
            yield slack.sum() + 0.1 * parts[:, :2].sum()
            yield from (2 - parts, d.label * (table @ weight[:2] + weight[2]) + slack - 1)

        if d.weights != "integer":
            return least(hinge, (2, 3), 10)
        weight = (vectors([5] * 3) - 2) * [*features, 1]
        slack = np.maximum(0, 1 - d.label * (weight[:, :2] @ table.T + weight[:, 2:]))
        paid = {"hinge": slack, "ramp": np.minimum(slack, 2), "zero_one": 2 * (slack > 1e-9)}[d.loss]
        return (paid.sum(axis=1) + 0.1 * abs(weight[:, :2]).sum(axis=1)).min()

    is_priced = d.selection == "penalty"
    assert optimum(instance) == near(
        min(cost(m) + is_priced * m.sum() for m in masks(2) if is_priced or m.sum() <= 1)
    )


@each_option(sparse_classification_kernel, samples=5, noise=2)
def test_kernel_matches_enumerated_outliers(instance, d):
    margins = d.label[:, None] * np.column_stack([d.kernel, -d.kernel, np.ones(5), -np.ones(5)])
    margins = np.hstack([margins, d.ramp * np.eye(5)])
    cost = np.repeat([1, 0, d.error_cost], [10, 2, 5])
    assert optimum(instance) == near(
        min(
            cheapest(cost, A_ub=-margins[~out], b_ub=-np.ones(5)[~out]) + 2 * d.error_cost * out.sum()
            for out in masks(5)[:-1]
            if not d.outlier_limit or out.sum() <= (d.label != d.majority).sum()
        )
    )


@each_option(sparse_classification_regression, samples=6, features=4, selected_share=0.5)
def test_regression_matches_a_fit_for_each_set_of_features(instance, d):
    def error(features, kept):
        def fit(shifted, bound):
            residual = (d.response - table[:, features] @ (shifted - 5))[kept]
            yield from (bound.sum(), 10 - shifted, bound - residual, bound + residual)

        return least(fit, features.sum(), 1 if d.residuals == "largest" else kept.sum())

    table, sets = d.table.toarray(), masks(4)
    sets = sets[np.isin(sets.sum(axis=1), [2] if d.exact_count else [1, 2])]
    if d.exclusions:
        sets = sets[~(sets[:, d.one] & sets[:, d.other] & (d.other >= 2)).any(axis=1)]
    samples = ~np.eye(6, dtype=bool) if d.trimming else np.ones((1, 6), bool)
    assert optimum(instance) == near(min(itertools.starmap(error, itertools.product(sets, samples))))

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from toy_library import cover, knapsacks, lots

import milpkit
from milpkit import Instance, Model, constraint_classes, signature, stat_likeness, statistics_of

ROWS = {
    "singleton": lambda b, i, c: c[0] <= 4,
    "aggregation": lambda b, i, c: 2 * c[0] + i[0] == 4,
    "precedence": lambda b, i, c: c[0] - c[1] <= 4,
    "variable bound": lambda b, i, c: c[0] <= 9 * b[0],
    "set partitioning": lambda b, i, c: b.sum() == 1,
    "set packing": lambda b, i, c: b[:2].sum() <= 1,
    "set covering": lambda b, i, c: 3 * b.sum() >= 3,
    "cardinality": lambda b, i, c: b.sum() == 2,
    "invariant knapsack": lambda b, i, c: b.sum() <= 2,
    "equation knapsack": lambda b, i, c: b @ np.arange(1, 6) == 7,
    "bin packing": lambda b, i, c: b[1:] @ np.arange(1, 5) <= 7 * b[0],
    "knapsack": lambda b, i, c: b @ np.arange(1, 6) <= 7,
    "integer knapsack": lambda b, i, c: i @ np.arange(1, 6) <= 7,
    "mixed binary": lambda b, i, c: b.sum() + c.sum() <= 7,
    "general linear": lambda b, i, c: i.sum() + c.sum() <= 7,
}


@pytest.mark.parametrize("name", ROWS)
def test_constraint_classes(name):
    model = Model()
    model.add(ROWS[name](model.binary(5), model.integer(5), model.continuous(5)))
    assert constraint_classes(model.build()) == {name: 1}


def test_statistics_of_two_separate_rows():
    matrix = [[1, 3, 0, 0], [0, 0, 2, 2]]
    instance = Instance(matrix, [-np.inf, 2], [6, np.inf], np.zeros(4), np.ones(4), np.ones(4), np.ones(4))
    assert statistics_of(instance) == pytest.approx([0.5, 2, 0, 1, 0, 0, 4.5**0.5, 2, 4, 0.5])


def test_modularity_is_of_the_whole_graph_however_large():
    """A complete bipartite graph has no communities, but a sample of its edges does."""
    rows, columns = 100, 4000
    ones = np.ones(columns)
    instance = Instance(np.ones((rows, columns)), np.zeros(rows), np.ones(rows), 0 * ones, ones, ones, ones)
    assert statistics_of(instance)[-1] == pytest.approx(0, abs=1e-3)


def test_stat_likeness_is_the_mean_ratio():
    assert stat_likeness(np.array([1, 0, -2, 3, 0]), np.array([4, 0, -4, -3, 1])) == pytest.approx(1.75 / 5)


def test_a_signature_ignores_scaling_and_negation_and_mostly_size():
    instance = lots.build()
    flipped = replace(
        instance,
        matrix=sparse.csr_array(-3 * instance.matrix),
        row_lower=-3 * instance.row_upper,
        row_upper=-3 * instance.row_lower,
    )
    assert signature(instance).likeness(signature(flipped)) == pytest.approx(1)
    assert signature(instance).likeness(signature(lots.build({"products": 90}))) > 0.95
    assert signature(instance).likeness(signature(cover.build())) < 0.3


@pytest.mark.parametrize("metric", ["embedding", "stat", "stat-js"])
def test_metrics_tell_classes_apart(metric):
    first, second, other = (
        [formulation.build({}, seed) for seed in range(start, start + 8)]
        for formulation, start in ((knapsacks, 0), (knapsacks, 8), (lots, 0))
    )
    alike, unlike = (
        milpkit.compare(first, group, metric=metric, embedder="profile") for group in (second, other)
    )
    assert unlike + 0.2 < alike <= 1

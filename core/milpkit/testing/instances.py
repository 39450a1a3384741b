"""Small instances for tests."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from milpkit.model.builder import Model
from milpkit.model.instance import Instance
from milpkit.sampling import membership


def dense(cost: ArrayLike, matrix: ArrayLike = (), **fields: Any) -> Instance:
    """An instance from lists, with scalars broadcast. Variables are integers from 0 unless said otherwise."""
    rows, columns = len(np.asarray(matrix)), np.size(cost)
    defaults = {"row_lower": -np.inf, "row_upper": np.inf, "lower": 0, "upper": np.inf, "integral": True}
    for name, default in defaults.items():
        fields[name] = np.full(rows if name.startswith("row") else columns, fields.get(name, default))
    return Instance(sparse.csr_array(np.reshape(matrix, (rows, columns))), cost=np.asarray(cost), **fields)


def set_cover(seed: int, rows: int = 40, columns: int = 80) -> Instance:
    rng, model = np.random.default_rng(seed), Model()
    chosen = model.binary(columns)
    model.minimize(rng.integers(1, 100, columns) @ chosen)
    model.add(membership(rng, rows, columns, 0.1) @ chosen >= 1)
    model.start(chosen, 1)
    return model.build()


def knapsack(seed: int, rows: int = 5, columns: int = 20) -> Instance:
    """Multidimensional, with profits that follow the weights; 30 x 250 takes any solver hours."""
    rng = np.random.default_rng(seed)
    weights = rng.integers(1, 1000, (rows, columns))
    profits = weights.sum(axis=0) // rows + rng.integers(1, 500, columns)
    return dense(profits, weights, row_upper=weights.sum(axis=1) // 4, upper=1, sense="max")


def odd_instances() -> dict[str, Instance]:
    """Valid instances that tempt a division by zero or an overflow."""
    return {
        "no rows": dense([1, -1], upper=1),
        "no columns": dense([], [[]], row_upper=1),
        "no objective": dense([0, 0], [[1, 1]], row_lower=1),
        "empty and free rows": dense([1, 1], [[0, 0], [1, 2]], row_upper=[1, np.inf], lower=-np.inf),
        "no integers": dense([1, 2], [[1, 1]], row_lower=1, row_upper=2, integral=False),
        "huge numbers": dense([1e18, 1e-9], [[1e18, 1e-9]], row_lower=1, upper=1e15),
    }

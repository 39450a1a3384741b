"""Set packing: the most valuable columns that share no row."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, data, formulation, option, size
from milpkit.sampling import correlated, integers, membership


@formulation("set-packing", reference="Padberg (1973), On the facial structure of set packing polyhedra")
def set_packing(
    rng: Generator,
    rows: int = size(200, 2, 200_000),
    columns: int = size(300, 3, 1_000_000),
    density: float = size(0.04, 0.00002, 0.6),
    max_value: int = data(20, 1, 10_000),
    correlation: float = data(0.2, 0, 1),
    max_capacity: int = data(4, 2, 100),
    capacities: bool = option("an element may be used several times, up to its capacity"),
    budget: bool = option("the chosen sets must fit a knapsack budget"),
    required_groups: bool = option("at least one set must be chosen from each of some groups"),
) -> Instance:
    """Weighted set packing. Choose pairwise disjoint sets (columns) of the greatest total value, so that no
    element (row) is used twice."""
    uses = membership(rng, rows, columns, density, per_row=2)
    length = uses.sum(axis=0)
    value = correlated(rng, max_value / 2 * length / length.mean(), correlation)
    capacity = integers(rng, max_capacity, rows) if capacities else 1
    expense = integers(rng, 100, columns)
    # Sets that come first, in a random order, on every one of their elements are disjoint.
    order = rng.permutation(columns)
    first = order[np.minimum.reduceat(np.argsort(order)[uses.indices], uses.indptr[:-1])]
    known = np.bincount(first, minlength=columns) == length

    model = Model()
    chosen = model.binary(columns, name="chosen")
    model.maximize(value @ chosen)
    model.add(uses @ chosen <= capacity, name="capacity")
    if budget:
        model.add(expense @ chosen <= max(expense @ known, round(25 * rows / length.mean())), name="budget")
    if required_groups:
        group = rng.integers(known.sum(), size=columns)
        group[known] = np.arange(known.sum())
        model.add(chosen.sum_by(group, known.sum()) >= 1, name="group")

    model.start(chosen, known)
    return model.build()

"""Generalised independent sets: some conflicts can be bought off."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, data, formulation, option, size
from milpkit.graphs import random_graph
from milpkit.sampling import integers


@formulation(
    "generalized-independent-set",
    reference="Colombi, Mansini and Savelsbergh (2017), The generalized independent set problem: "
    "polyhedral analysis and solution approaches",
)
def generalized_independent_set(
    rng: Generator,
    nodes: int = size(70, 3, 200_000),
    degree: float = size(30.0, 1, 2000),
    removable_share: float = size(0.5, 0.02, 1),
    skew: float = data(0.0, 0, 1),
    max_revenue: int = data(100, 1, 10_000),
    revenue_spread: float = data(0.0, 0, 1),
    cost_ratio: float = data(0.02, 0.001, 1),
    continuous_removal: bool = option("the edge removal variables are continuous"),
    removal_limit: bool = option("only so many edges may be removed"),
    budget: bool = option("the chosen nodes must fit a knapsack budget"),
) -> Instance:
    """Generalised independent set (GISP), from forest harvesting. Choose nodes for their revenue; both ends
    of an edge may be chosen only if it is removable and its removal cost is paid."""
    tails, heads = random_graph(rng, nodes, degree, skew)
    removable = rng.random(len(tails)) < removable_share
    revenue = integers(rng, max_revenue, nodes, revenue_spread)
    cost = np.round(cost_ratio * (revenue[tails] + revenue[heads]) / 2, 3)
    expense = integers(rng, 100, nodes)

    model = Model()
    chosen = model.binary(nodes, name="chosen")
    removed = model.variables(
        len(tails),
        0,
        1,
        integral=not continuous_removal,
        where=removable,
        name="removed",
        labels=[(tails, heads)],
    )
    model.maximize(revenue @ chosen - cost @ removed)
    model.add(chosen[tails] + chosen[heads] - removed <= 1, name="edge", labels=[(tails, heads)])
    if removal_limit:
        model.add(removed.sum() <= 2 + removable.sum() // 25, name="removals")
    if budget:
        model.add(expense @ chosen <= expense.sum() // 5, name="budget")
    return model.build()

"""Knapsack rows over bounded integer and continuous variables."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import correlated, integers, membership


@formulation(
    "mixed-integer-knapsack",
    reference="Atamtürk (2003), On the facets of the mixed-integer knapsack polyhedron",
)
def mixed_integer_knapsack(
    rng: Generator,
    rows: int = size(30, 1, 5000),
    items: int = size(60, 2, 50_000),
    supplements: int = size(10, 1, 5000),
    density: float = size(1.0, 0.005, 1),
    max_weight: int = data(1200, 3, 1_000_000),
    max_copies: int = data(3, 2, 1000),
    max_supplement: int = data(10, 1, 10_000),
    tightness: float = data(0.1, 0.002, 0.9),
    correlation: float = data(0.5, 0, 1),
    relief: str = choice(
        supplements="the continuous variables add capacity",
        none="the continuous variables are divisible items that use capacity",
        modules="each row's capacity can also be expanded in whole modules",
        expansions="each row has capacity modules and a one-off expansion with a fixed charge",
    ),
    bounds_as_rows: bool = option("upper bounds are written as rows"),
) -> Instance:
    """The mixed-integer knapsack problem. Take bounded general integer quantities of items for the greatest
    profit under knapsack rows whose capacity bounded continuous variables can supplement."""
    weight = membership(rng, rows, items, density)
    weight.data *= integers(rng, max_weight, weight.nnz)
    serves = membership(rng, rows, supplements, density)
    profit = correlated(rng, weight.sum(axis=0) / rows, correlation)
    most, most_extra = integers(rng, max_copies, items), integers(rng, max_supplement, supplements)
    capacity = np.ceil(tightness * (weight @ most) * rng.uniform(0.8, 1.2, rows))
    price = np.round(rng.uniform(0.5, 1.5, supplements) * density, 3)
    module, expansion = 1 + max_weight // 12, integers(rng, max_weight, rows, spread=0.5)
    sign = 1 if relief == "none" else -1

    model = Model()
    taken = model.integer(items, 0, np.inf if bounds_as_rows else most, name="taken")
    extra = model.continuous(supplements, 0, np.inf if bounds_as_rows else most_extra, name="extra")
    added = model.integer(rows, where=relief in ("modules", "expansions"), name="added")
    expanded = model.binary(rows, where=relief == "expansions", name="expanded")
    bought = module * added + expansion * expanded
    model.maximize(profit @ taken + sign * price @ extra - (bought + module * added).sum() / rows)
    model.add(weight @ taken + sign * (serves @ extra) <= capacity + bought, name="capacity")
    if bounds_as_rows:
        model.add(taken <= most, name="most_taken")
        model.add(extra <= most_extra, name="most_extra")
    return model.build()

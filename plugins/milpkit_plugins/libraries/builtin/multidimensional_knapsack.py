"""Knapsacks with several resources."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import random_graph
from milpkit.sampling import correlated, integers, membership, one_hot


@formulation(
    "multidimensional-knapsack",
    reference="Chu and Beasley (1998), A genetic algorithm for the multidimensional knapsack problem",
)
def multidimensional_knapsack(
    rng: Generator,
    items: int = size(150, 2, 200_000),
    resources: int = size(10, 1, 5000),
    density: float = size(1.0, 0.002, 1),
    max_weight: int = data(1000, 2, 1_000_000),
    weight_spread: float = data(1.0, 0.1, 1),
    tightness: float = data(0.25, 0.02, 0.9),
    correlation: float = data(0.7, 0, 1),
    max_copies: int = data(5, 2, 1000),
    copies: bool = option("an item may be taken several times, as a general integer"),
    demands: bool = option("some rows are demands to be met, not capacities"),
    cardinality: bool = option("the number of items is limited"),
    conflicts: bool = option("some pairs of items exclude each other"),
) -> Instance:
    """The multidimensional (multi-constraint) knapsack problem, as in capital budgeting. Choose items or
    projects of the greatest profit within the capacity of every resource."""
    weight = membership(rng, resources, items, density)
    weight.data *= integers(rng, max_weight, weight.nnz, weight_spread)
    profit = correlated(rng, weight.sum(axis=0) / resources, correlation)
    most = integers(rng, max_copies, items) if copies else np.ones(items, int)
    known = rng.binomial(most, 0.8 * tightness) * demands
    capacity = np.maximum(np.floor(tightness * (weight @ most)), weight @ known)

    model = Model()
    taken = model.integer(items, 0, most, name="taken")
    model.maximize(profit @ taken)
    model.add(weight @ taken <= capacity, name="capacity")
    if demands:
        supply = membership(rng, (resources + 1) // 2, items, density)
        supply.data *= integers(rng, max_weight, supply.nnz, weight_spread)
        model.add(supply @ taken >= supply @ known, name="demand")
    if cardinality:
        model.add(taken.sum() <= max(known.sum(), np.ceil(0.8 * tightness * most.sum())), name="cardinality")
    if conflicts:
        first, second = random_graph(rng, items, 3)
        used = model.binary(items, name="used") if copies else taken
        model.add(taken <= most * used, where=copies, name="link")
        model.add(
            used[first] + used[second] <= 1,
            where=known[first] * known[second] == 0,
            name="conflict",
            labels=[(first, second)],
        )
        model.start(used, known > 0)

    model.start(taken, known)
    return model.build()


@formulation("multidimensional-knapsack-multiple-choice", family="multidimensional-knapsack")
def multiple_choice_knapsack(
    rng: Generator,
    groups: int = size(30, 2, 50_000),
    choices: int = size(8, 2, 1000),
    resources: int = size(8, 1, 2000),
    density: float = size(1.0, 0.005, 1),
    max_weight: int = data(10, 3, 1_000_000),
    tightness: float = data(0.85, 0.3, 1.5),
    correlation: float = data(0.7, 0, 1),
    selection: str = choice(
        exactly="exactly one item is taken from each group", at_most="a group may be left out"
    ),
    elastic: bool = option("extra capacity can be bought"),
    demands: bool = option("a covering row asks for a minimum total quality"),
) -> Instance:
    """The multiple-choice multidimensional knapsack problem (MMKP). Take one item from each group of
    alternatives, for the greatest profit within the capacity of every resource."""
    weight = membership(rng, resources, groups * choices, density)
    weight.data *= integers(rng, max_weight, weight.nnz)
    total = weight.sum(axis=0).reshape(groups, choices)
    profit = correlated(rng, 10 * total / resources, correlation)
    quality = integers(rng, max_weight, (groups, choices))
    known = one_hot(total.argmin(axis=1), choices)
    capacity = np.maximum(np.floor(tightness * weight.sum(axis=1) / choices), weight @ known.ravel())

    model = Model()
    taken = model.binary((groups, choices), name="taken")
    bought = model.continuous(resources, where=elastic, name="bought")
    model.maximize((profit * taken).sum() - 15 / resources * bought.sum())
    model.add(taken.sum(axis=1) == 1 if selection == "exactly" else taken.sum(axis=1) <= 1, name="group")
    model.add(weight @ taken.ravel() <= capacity + bought, name="capacity")
    if demands:
        model.add((quality * taken).sum() >= quality[known].sum(), name="quality")

    model.start(taken, known)
    return model.build()


@formulation(
    "multidimensional-knapsack-covering",
    family="multidimensional-knapsack",
    reference="Dobson (1982), Worst-case analysis of greedy heuristics for integer programming with "
    "nonnegative data",
)
def covering_knapsack(
    rng: Generator,
    items: int = size(150, 2, 200_000),
    requirements: int = size(12, 1, 5000),
    density: float = size(0.9, 0.002, 1),
    max_supply: int = data(1000, 2, 1_000_000),
    supply_spread: float = data(1.0, 0.1, 1),
    tightness: float = data(0.2, 0.02, 0.9),
    correlation: float = data(0.7, 0, 1),
    max_copies: int = data(5, 2, 1000),
    shortfall: str = choice(
        none="every requirement must be met",
        each="each requirement's shortfall is paid for",
        worst="the worst shortfall is paid for, as in a max-min knapsack",
    ),
    copies: bool = option("an item may be taken several times, as a general integer"),
    cardinality: bool = option("the number of items is limited"),
) -> Instance:
    """The covering (minimum) knapsack problem with several requirements, as in diet and procurement. Choose
    the cheapest items whose supplies together meet every requirement."""
    supply = membership(rng, requirements, items, density)
    supply.data *= integers(rng, max_supply, supply.nnz, supply_spread)
    cost = correlated(rng, supply.sum(axis=0) / requirements, correlation)
    most = integers(rng, max_copies, items) if copies else np.ones(items, int)
    known = rng.binomial(most, tightness)
    required = np.ceil(tightness * (supply @ most))
    if shortfall == "none":
        required = np.minimum(required, supply @ known)

    model = Model()
    taken = model.integer(items, 0, most, name="taken")
    short = model.continuous(
        requirements if shortfall == "each" else (), where=shortfall != "none", name="short"
    )
    model.minimize(cost @ taken + 5 * short.sum())
    model.add(supply @ taken + short >= required, name="requirement")
    if cardinality:
        model.add(taken.sum() <= known.sum(), name="cardinality")

    model.start(taken, known)
    model.start(short, required.max())
    return model.build()

"""Multiple knapsacks: which items to pack, and where."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import random_graph
from milpkit.sampling import correlated, integers, membership


@formulation(
    "multiple-knapsack",
    reference="Martello and Toth (1990), Knapsack problems: algorithms and computer implementations",
)
def multiple_knapsack(
    rng: Generator,
    items: int = size(60, 2, 50_000),
    knapsacks: int = size(12, 2, 2000),
    eligible_share: float = size(1.0, 0.05, 1),
    max_weight: int = data(1000, 5, 100_000),
    weight_spread: float = data(0.99, 0.1, 1),
    correlation: float = data(0.7, 0, 1),
    tightness: float = data(0.5, 0.05, 0.95),
    capacity_spread: float = data(0.3, 0, 1),
    setups: str = choice(
        none="",
        knapsack="using a knapsack has a fixed charge",
        family="items come in families, each of which takes a setup in every knapsack that holds it",
    ),
    conflicts: bool = option("some pairs of items cannot share a knapsack"),
    cardinality: bool = option("each knapsack holds a limited number of items"),
) -> Instance:
    """The 0-1 multiple knapsack problem. Pack items, each at most once, into several knapsacks of limited
    capacity for the greatest profit."""
    weight = integers(rng, max_weight, items, weight_spread)
    profit = correlated(rng, weight, correlation)
    share = 1 + capacity_spread * rng.uniform(-1, 1, knapsacks)
    capacity = np.maximum(np.floor(tightness * weight.sum() * share / share.sum()), weight.min())
    eligible = membership(rng, knapsacks, items, eligible_share).toarray() > 0

    model = Model()
    packs = model.binary((knapsacks, items), where=eligible, name="packs")
    load, gain = packs @ weight, (packs @ profit).sum()
    model.add(packs.sum(axis=0) <= 1, name="pack_once")
    if setups == "knapsack":
        used = model.binary(knapsacks, name="used")
        charge = np.round(capacity * rng.uniform(0.2, 0.8, knapsacks))
        model.add(load <= capacity * used, name="capacity")
        gain -= charge @ used
    elif setups == "family":
        families = 1 + items // 8
        family, setup = rng.permutation(items) % families, integers(rng, max_weight // 3, families)
        is_set_up = model.binary((knapsacks, families), name="is_set_up")
        model.add(load + is_set_up @ setup <= capacity, name="capacity")
        model.add(packs <= is_set_up[:, family], where=eligible, name="setup")
    else:
        model.add(load <= capacity, name="capacity")
    if conflicts:
        first, second = random_graph(rng, items, 2)
        model.add(
            packs[:, first] + packs[:, second] <= 1,
            where=eligible[:, first] & eligible[:, second],
            name="conflict",
            labels=[None, (first, second)],
        )
    if cardinality:
        model.add(packs.sum(axis=1) <= 1 + round(tightness * items / knapsacks), name="cardinality")
    model.maximize(gain)
    return model.build()

"""Harvest scheduling: when to cut each stand of a forest."""

import numpy as np
from numpy.random import Generator
from scipy import sparse

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import adjacency, road_network
from milpkit.sampling import integers, points


def _clusters(
    tails: np.ndarray, heads: np.ndarray, stands: int, rng: Generator, count: int, most: int
) -> sparse.csr_array:
    """Connected groups of stands, found by walks of up to `most` steps through the forest."""
    neighbours = adjacency(tails, heads, stands)
    walk = [np.arange(count) % stands]
    lengths = rng.integers(1, most + 1, count)
    for step in range(most):
        onward = neighbours.indices[
            rng.integers(neighbours.indptr[walk[-1]], neighbours.indptr[walk[-1] + 1])
        ]
        walk.append(np.where(step < lengths, onward, walk[-1]))
    entries = (np.ones(count * len(walk)), (np.tile(np.arange(count), len(walk)), np.concatenate(walk)))
    return sparse.csr_array(entries, shape=(count, stands)).sign()


@formulation(
    "harvest-scheduling",
    reference="Murray (1999), Spatial restrictions in harvest scheduling; "
    "McDill, Rebain and Braze (2002), Harvest scheduling with area-based adjacency constraints",
)
def harvest_scheduling(
    rng: Generator,
    stands: int = size(80, 3, 50_000),
    periods: int = size(4, 2, 40),
    neighbours: float = size(4.5, 2, 10),
    groups_per_stand: float = size(1.0, 0.1, 10),
    group_size: int = size(4, 2, 20),
    max_area: int = data(40, 2, 5000),
    flow_tolerance: float = data(0.15, 0.01, 0.5),
    adjacency_rule: str = choice(
        pairwise="neighbouring stands are never cut in the same period",
        cliques="at most one stand of each neighbourhood is cut in a period",
        area="clear-cuts have a maximum area, so no oversized cluster is cut whole",
    ),
    volume_variables: bool = option(
        "each period's harvest volume is a variable with its own row", default=True
    ),
    forest_age: bool = option("the managed forest keeps a minimum average age in every period"),
    exactly_one: bool = option("every stand takes exactly one prescription"),
    roads: bool = option("a stand can be cut only once its access road has been built"),
) -> Instance:
    """Spatial forest harvest scheduling. Choose a cutting period for each stand to maximise discounted timber
    revenue, with adjacency restrictions and an even flow of volume from period to period."""
    places = points(rng, stands)
    tails, heads = road_network(rng, places, neighbours)
    area = integers(rng, max_area, (stands, 1), spread=0.8)
    age = rng.integers(2, 10, (stands, 1)) + np.arange(periods)
    volume = np.round(area * rng.uniform(6, 12, (stands, 1)) * (1 - np.exp(-0.3 * age)) ** 3, 2)
    discount = 0.85 ** np.arange(periods)
    groups = _clusters(tails, heads, stands, rng, max(1, round(groups_per_stand * stands)), group_size)

    model = Model()
    cut = model.binary((stands, periods), name="cut")
    uncut = model.binary(stands, where=forest_age or exactly_one, name="uncut")
    model.start(uncut, 1)
    prescriptions = cut.sum(axis=1) + uncut
    model.add(prescriptions == 1 if exactly_one else prescriptions <= 1, name="prescription")
    if adjacency_rule == "pairwise":
        model.add(cut[tails] + cut[heads] <= 1, name="adjacent", labels=[(tails, heads), None])
    else:
        model.add(
            cut.combine(groups) <= (1 if adjacency_rule == "cliques" else groups.sum(axis=1)[:, None] - 1),
            name="cluster",
        )
    harvest = (volume * cut).sum(axis=0)
    if volume_variables:
        harvest = model.define(harvest, name="harvest")
    model.add(harvest[1:] <= (1 + flow_tolerance) * harvest[:-1], name="most_flow")
    model.add(harvest[1:] >= (1 - flow_tolerance) * harvest[:-1], name="least_flow")
    if forest_age:
        target = np.round(0.6 * np.average(age[:, 0], weights=area[:, 0]), 1) + 0.05
        # Cutting a stand makes it younger, from then on, by the age at which it was cut.
        surplus = (area * (age - target) * prescriptions[:, None] - (area * age * cut).cumsum()).sum(axis=0)
        model.add(surplus >= 0, name="age")
    profit = (volume * discount * cut).sum()
    if roads:
        road = np.unique(places // (250 / stands**0.5), axis=0, return_inverse=True)[1]
        built = model.binary((road.max() + 1, periods), name="built")
        model.add(cut <= built.cumsum()[road], name="road")
        road_cost = rng.uniform(2, 8, (road.max() + 1, 1)) * max_area
        profit -= (road_cost * discount * built).sum()
    model.maximize(profit)
    return model.build()

"""Facility location: which sites to open, and whom each one serves."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import distances, integers, points


@formulation("facility-location", reference="Cornuéjols, Sridharan and Thizy (1991)")
def facility_location(
    rng: Generator,
    facilities: int = size(20, 2, 3000),
    customers: int = size(40, 2, 20_000),
    capacity_ratio: float = data(3.0, 1.1, 20),
    max_demand: int = data(35, 2, 10_000),
    clustering: float = data(0.3, 0, 1),
    linking: str = choice(
        strong="each assignment is tied to its facility being open",
        aggregated="only the capacity rows tie assignments to open facilities",
    ),
    single_sourcing: bool = option("each customer is served by one facility"),
    total_capacity: bool = option(
        "a knapsack row makes the open capacity cover the total demand", default=True
    ),
) -> Instance:
    """Capacitated facility location. Open plants or warehouses at a fixed cost and assign the customers'
    demand to them, within their capacities, at the least opening and transport cost."""
    demand = integers(rng, max_demand, customers, spread=0.85)
    transport = np.round(distances(points(rng, facilities), points(rng, customers, clustering)) * demand / 10)
    share = rng.uniform(10, 160, facilities)
    home = rng.choice(facilities, customers, p=share / share.sum())
    capacity = np.ceil(capacity_ratio * demand.sum() * share / share.sum())
    capacity = np.maximum(capacity, np.bincount(home, demand, facilities))
    opening = np.round((rng.uniform(100, 110, facilities) * np.sqrt(share) + 45) * demand.mean() / 20)

    model = Model()
    is_open = model.binary(facilities)
    serves = model.variables((facilities, customers), 0, 1, integral=single_sourcing)
    model.minimize(opening @ is_open + (transport * serves).sum())
    model.add(serves.sum(axis=0) == 1)
    model.add(serves @ demand <= capacity * is_open)
    if linking == "strong":
        model.add(serves <= is_open[:, None])
    if total_capacity:
        model.add(capacity @ is_open >= demand.sum())

    model.start(is_open, 1)
    model.start(serves[home, np.arange(customers)], 1)
    return model.build()

"""The generator of these instances. Edit the parameters or the model below, then run

    python formulation.py [-n COUNT] [-o FOLDER] [--seed SEED] [--jobs JOBS]

Unedited, it writes the same instances again.
"""

# Instances take turns among these.
PARAMETERS = [
    {
        'facilities': 3,  # size, 2 to 3000
        'customers': 6,  # size, 2 to 20000
        'capacity_ratio': 18.53,  # data, 1.1 to 20
        'max_demand': 9,  # data, 2 to 10000
        'clustering': 0.4849,  # data, 0 to 1
        'fixed_cost_ratio': 0.4417,  # data, 0.1 to 50
        'linking': 'strong',  # 'strong' or 'aggregated'
        'single_sourcing': True,  # False or True
        'total_capacity': False,  # True or False
        'covering': False,  # False or True
        'site_limit': False,  # False or True
    },
    {
        'facilities': 3,  # size, 2 to 3000
        'customers': 6,  # size, 2 to 20000
        'capacity_ratio': 17.25,  # data, 1.1 to 20
        'max_demand': 9,  # data, 2 to 10000
        'clustering': 0.3,  # data, 0 to 1
        'fixed_cost_ratio': 0.3124,  # data, 0.1 to 50
        'linking': 'strong',  # 'strong' or 'aggregated'
        'single_sourcing': True,  # False or True
        'total_capacity': False,  # True or False
        'covering': False,  # False or True
        'site_limit': False,  # False or True
    },
    {
        'facilities': 3,  # size, 2 to 3000
        'customers': 6,  # size, 2 to 20000
        'capacity_ratio': 18.45,  # data, 1.1 to 20
        'max_demand': 10,  # data, 2 to 10000
        'clustering': 0.4649,  # data, 0 to 1
        'fixed_cost_ratio': 0.5297,  # data, 0.1 to 50
        'linking': 'strong',  # 'strong' or 'aggregated'
        'single_sourcing': True,  # False or True
        'total_capacity': False,  # True or False
        'covering': False,  # False or True
        'site_limit': False,  # False or True
    },
]
RUN = {
    'count': 2,
    'seed': 0,
    'format': 'mps',
    'compress': True,
    'solver': 'highs',
}

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import distances, integers, points


@formulation(
    "facility-location",
    reference="Cornuéjols, Sridharan and Thizy (1991), A comparison of heuristics and relaxations for the "
    "capacitated plant location problem",
)
def facility_location(
    rng: Generator,
    facilities: int = size(20, 2, 3000),
    customers: int = size(40, 2, 20_000),
    capacity_ratio: float = data(3.0, 1.1, 20),
    max_demand: int = data(35, 2, 10_000),
    clustering: float = data(0.3, 0, 1),
    fixed_cost_ratio: float = data(1.0, 0.1, 50),
    linking: str = choice(
        strong="each assignment is tied to its facility being open",
        aggregated="only the capacity rows tie assignments to open facilities",
    ),
    single_sourcing: bool = option("each customer is served by one facility"),
    total_capacity: bool = option(
        "a knapsack row makes the open capacity cover the total demand", default=True
    ),
    covering: bool = option("each customer is served at least once"),
    site_limit: bool = option("the number of open facilities is limited"),
) -> Instance:
    """Capacitated facility location. Open plants or warehouses at a fixed cost and assign the customers'
    demand to them, within their capacities, at the least opening and transport cost."""
    demand = integers(rng, max_demand, customers, spread=0.85)
    transport = np.round(distances(points(rng, facilities), points(rng, customers, clustering)) * demand / 10)
    share = rng.uniform(10, 160, facilities)
    sites = max(1, round(facilities * min(1, 1.5 / capacity_ratio))) if site_limit else facilities
    home = rng.choice(sites, customers, p=share[:sites] / share[:sites].sum())
    capacity = np.ceil(capacity_ratio * demand.sum() * share / share.sum())
    capacity = np.maximum(capacity, np.bincount(home, demand, facilities))
    opening = (rng.uniform(100, 110, facilities) * np.sqrt(share) + 45) * demand.mean() / 20
    opening = np.round(fixed_cost_ratio * opening)

    model = Model()
    is_open = model.binary(facilities, name="is_open")
    serves = model.variables((facilities, customers), 0, 1, integral=single_sourcing, name="serves")
    model.minimize(opening @ is_open + (transport * serves).sum())
    model.add(serves.sum(axis=0) >= 1 if covering else serves.sum(axis=0) == 1, name="demand")
    model.add(serves @ demand <= capacity * is_open, name="capacity")
    if linking == "strong":
        model.add(serves <= is_open[:, None], name="link")
    if total_capacity:
        model.add(capacity @ is_open >= demand.sum(), name="total_capacity")
    if site_limit:
        model.add(is_open.sum() <= sites, name="sites")

    model.start(is_open[:sites], 1)
    model.start(serves[home, np.arange(customers)], 1)
    return model.build()


FORMULATION = facility_location

# The instances take the targets' sense, units and way of writing.
from milpkit_plugins.planners.restated import Restated

FORMULATION = Restated(FORMULATION, sense='min', factor=15.0, whole=True)


if __name__ == "__main__":
    import milpkit

    milpkit.run_script(__file__, FORMULATION, PARAMETERS, **RUN)

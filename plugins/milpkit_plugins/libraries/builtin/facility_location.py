"""Facility location: which sites to open, and whom each one serves."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import distances, integers, one_hot, points, seasonal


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


@formulation(
    "facility-location-uncapacitated",
    family="facility-location",
    reference="Balinski (1965), Integer programming: methods, uses, computations",
)
def facility_location_uncapacitated(
    rng: Generator,
    facilities: int = size(25, 2, 3000),
    customers: int = size(40, 2, 20_000),
    reach: float = size(1.0, 0.01, 1),
    fixed_cost_ratio: float = data(2.0, 0.1, 100),
    noise: float = data(0.3, 0, 1),
    clustering: float = data(0.3, 0, 1),
    linking: str = choice(
        strong="each assignment is tied to its facility being open",
        aggregated="one big-M row per facility ties its assignments to being open",
    ),
    binary_assignment: bool = option("the assignments are binary"),
    service: str = choice(
        exactly="each customer is served exactly once",
        at_least="each customer is served at least once",
        optional="a customer is served only where that is profitable",
    ),
    budget: bool = option("a budget limits the opening costs"),
) -> Instance:
    """Uncapacitated facility location (UFL), or simple plant location. Open depots or stores of unlimited
    capacity and serve each customer from one within reach, at the least fixed and service cost."""
    distance = distances(points(rng, facilities), points(rng, customers, clustering))
    transport = np.ceil(10 * ((1 - noise) * distance + noise * rng.uniform(0, 100, distance.shape)))
    opening = np.ceil(fixed_cost_ratio * transport.mean() * rng.uniform(0.7, 1.3, facilities))
    planned = max(1, facilities // 3)
    home = one_hot(transport[:planned].argmin(axis=0), facilities).T
    lane = home | (transport <= np.quantile(transport, reach, axis=0))
    revenue = np.round(transport.mean() + opening.sum() / customers) * (service == "optional")

    model = Model()
    is_open = model.binary(facilities, name="is_open")
    serves = model.variables(lane.shape, 0, 1, integral=binary_assignment, where=lane, name="serves")
    model.minimize(opening @ is_open + ((transport - revenue) * serves).sum())
    served = serves.sum(axis=0)
    model.add(
        {"exactly": served == 1, "at_least": served >= 1, "optional": served <= 1}[service], name="demand"
    )
    if linking == "strong":
        model.add(serves <= is_open[:, None], where=lane, name="link")
    else:
        model.add(serves.sum(axis=1) <= lane.sum(axis=1) * is_open, name="link")
    if budget:
        model.add(opening @ is_open <= opening[:planned].sum(), name="budget")

    model.start(is_open[:planned], 1)
    model.start(serves, home)
    return model.build()


@formulation("facility-location-shipments", family="facility-location")
def facility_location_shipments(
    rng: Generator,
    facilities: int = size(20, 2, 3000),
    customers: int = size(40, 2, 20_000),
    reach: float = size(1.0, 0.01, 1),
    max_demand: int = data(100, 2, 100_000),
    capacity_ratio: float = data(3.0, 1.1, 20),
    fixed_cost_ratio: float = data(1.0, 0.1, 50),
    demands: str = choice(
        exactly="deliveries equal the demands",
        at_least="deliveries are at least the demands",
        shortage="a shortage is allowed at a penalty",
    ),
    capacities: str = choice(
        given="each site has one capacity",
        sizes="each site is built small, medium or large",
        minimum="an open site has a minimum throughput",
        linked="each shipment is also tied to its site being open",
    ),
    integer_shipments: bool = option("the shipments are integer"),
) -> Instance:
    """Capacitated warehouse location with shipment quantities. Decide which plants to open and how many
    units each ships to each market, so that all demand is met at the least fixed and transport cost."""
    demand = integers(rng, max_demand, customers, spread=0.85)
    transport = np.ceil(distances(points(rng, facilities), points(rng, customers, 0.3)))
    home = one_hot(rng.integers(facilities, size=customers), facilities).T
    lane = home | (transport <= np.quantile(transport, reach, axis=0))
    largest = capacity_ratio * demand.sum() / facilities * rng.uniform(0.5, 1.5, facilities)
    scales = [1, 0.6, 0.3] if capacities == "sizes" else [1]
    capacity = np.ceil(np.outer(np.maximum(largest, home @ demand), scales))
    opening = np.ceil(fixed_cost_ratio * 30 * (capacity * capacity.mean()) ** 0.5)

    model = Model()
    builds = model.binary(capacity.shape, name="builds")
    ships = model.variables(lane.shape, integral=integer_shipments, where=lane, name="ships")
    short = model.continuous(customers, where=demands == "shortage", name="short")
    penalty = 100 + 30 * fixed_cost_ratio
    model.minimize((opening * builds).sum() + (transport * ships).sum() + penalty * short.sum())
    received = ships.sum(axis=0) + short
    model.add(received >= demand if demands == "at_least" else received == demand, name="demand")
    model.add(ships.sum(axis=1) <= (capacity * builds).sum(axis=1), name="capacity")
    if capacities == "sizes":
        model.add(builds.sum(axis=1) <= 1, name="one_size")
    elif capacities == "minimum":
        model.add(
            ships.sum(axis=1) >= np.minimum(home @ demand, capacity[:, 0] // 2) * builds[:, 0],
            name="least_throughput",
        )
    elif capacities == "linked":
        model.add(ships <= np.minimum(demand, capacity) * builds, where=lane, name="link")

    model.start(builds[:, 0], 1)
    model.start(ships, home * demand)
    return model.build()


@formulation(
    "facility-location-two-echelon",
    family="facility-location",
    reference="Pirkul and Jayaraman (1998), A multi-commodity, multi-plant, capacitated facility location "
    "problem: formulation and efficient heuristic solution",
)
def facility_location_two_echelon(
    rng: Generator,
    plants: int = size(4, 1, 200),
    depots: int = size(10, 2, 1000),
    customers: int = size(30, 2, 10_000),
    products: int = size(2, 1, 100),
    max_demand: int = data(35, 2, 10_000),
    capacity_ratio: float = data(2.5, 1.1, 20),
    fixed_cost_ratio: float = data(1.0, 0.1, 50),
    single_sourcing: bool = option("each customer gets all products from one depot", default=True),
    strong_linking: bool = option("each assignment is tied to its depot being open"),
    open_plants: bool = option("the plants are also opened at a fixed cost", default=True),
    minimum_throughput: bool = option("an open depot has a minimum throughput"),
) -> Instance:
    """Two-echelon, multi-product distribution network design. Products flow from plants through
    distribution centres to customers; choose the centres to open and the flows on both levels."""
    demand = integers(rng, max_demand, (customers, products), spread=0.85)
    volume, sites = demand.sum(axis=1), points(rng, depots)
    inbound = np.ceil(
        distances(points(rng, plants), sites)[..., None] / 2 + rng.uniform(0, 9, (plants, 1, products))
    )
    outbound = np.ceil(distances(sites, points(rng, customers, 0.5))) * volume
    home = one_hot(rng.integers(depots, size=customers), depots).T
    supplier = one_hot(rng.integers(plants, size=depots), plants).T
    total = capacity_ratio * volume.sum()
    space = np.maximum(home @ volume, np.ceil(total / depots * rng.uniform(0.5, 1.5, depots)))
    output = np.maximum(supplier @ (home @ volume), np.ceil(total / plants * rng.uniform(0.5, 1.5, plants)))
    rent, overhead = (np.ceil(fixed_cost_ratio * 20 * (c * c.mean()) ** 0.5) for c in (space, output))

    model = Model()
    is_open = model.binary(depots, name="is_open")
    runs = model.binary(plants, where=open_plants, name="runs")
    serves = model.variables((depots, customers), 0, 1, integral=single_sourcing, name="serves")
    ships = model.continuous((plants, depots, products), name="ships")
    model.minimize(rent @ is_open + overhead @ runs + (inbound * ships).sum() + (outbound * serves).sum())
    model.add(serves.sum(axis=0) == 1, name="demand")
    model.add(ships.sum(axis=0) == serves @ demand, name="balance")
    model.add(serves @ volume <= space * is_open, name="depot_capacity")
    model.add(ships.sum(axis=(1, 2)) <= (output * runs if open_plants else output), name="plant_capacity")
    if strong_linking:
        model.add(serves <= is_open[:, None], name="link")
    if minimum_throughput:
        model.add(serves @ volume >= np.minimum(home @ volume, space // 3) * is_open, name="least_throughput")

    model.start(is_open, 1)
    model.start(runs, 1)
    model.start(serves, home)
    model.start(ships, supplier[..., None] * (home @ demand))
    return model.build()


@formulation(
    "facility-location-multi-period",
    family="facility-location",
    reference="Van Roy and Erlenkotter (1982), A dual-based procedure for dynamic facility location",
)
def facility_location_multi_period(
    rng: Generator,
    facilities: int = size(8, 2, 500),
    customers: int = size(20, 2, 5000),
    periods: int = size(4, 2, 100),
    max_demand: int = data(35, 2, 10_000),
    capacity_ratio: float = data(2.5, 1.1, 20),
    growth: float = data(1.0, 0, 5),
    fixed_cost_ratio: float = data(1.0, 0.1, 50),
    changes: str = choice(
        phase_in="a facility stays open once it has opened",
        reopening="facilities open and close, each at a cost",
    ),
    strong_linking: bool = option("each assignment is tied to its facility being open"),
    single_sourcing: bool = option("each customer is served by one facility in each period"),
    shortage: bool = option("demand may go unmet at a penalty"),
) -> Instance:
    """Dynamic, multi-period capacitated facility location. Decide when to open each site as demand grows
    and shifts over the planning horizon, and assign the customers in every period."""
    trend = np.linspace(1, 1 + growth, periods) / (1 + growth) * seasonal(rng, customers, periods, 4, 0.2)
    demand = np.ceil(integers(rng, max_demand, (customers, 1), spread=0.85) * trend).T
    transport = np.ceil(distances(points(rng, facilities), points(rng, customers, 0.4))) * demand[:, None]
    home = one_hot(rng.integers(facilities, size=customers), facilities).T
    capacity = capacity_ratio * demand.sum(axis=1).max() / facilities * rng.uniform(0.5, 1.5, facilities)
    capacity = np.maximum(np.ceil(capacity), (demand @ home.T).max(axis=0))
    rent = np.ceil(fixed_cost_ratio * 20 * np.sqrt(capacity * capacity.mean()))
    penalty = (100 + 60 * fixed_cost_ratio) * demand

    model = Model()
    is_open = model.binary((periods, facilities), name="is_open")
    serves = model.variables(transport.shape, 0, 1, integral=single_sourcing, name="serves")
    short = model.continuous(demand.shape, where=shortage, name="short")
    cost = (rent * is_open).sum() + (transport * serves).sum() + (penalty * short).sum()
    model.add(serves.sum(axis=1) + short == 1, name="demand")
    model.add((serves * demand[:, None]).sum(axis=2) <= capacity * is_open, name="capacity")
    if strong_linking:
        model.add(serves <= is_open[:, :, None], name="link")
    if changes == "phase_in":
        model.add(is_open[:-1] <= is_open[1:], name="stay_open")
    else:
        opens, closes = model.binary(is_open.shape, name="opens"), model.binary(is_open.shape, name="closes")
        model.add(is_open - is_open.shift(axis=0) == opens - closes, name="change")
        model.start(opens[0], 1)
        cost += (rent * (opens + closes / 2)).sum()
    model.minimize(cost)

    model.start(is_open, 1)
    model.start(serves, home)
    return model.build()

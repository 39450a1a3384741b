"""Vehicle routing: a fleet serves customers from a depot, which is node 0."""

import numpy as np
from numpy.random import Generator
from scipy import sparse

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import near_arcs, sweep_routes, tour_matrix
from milpkit.sampling import distances, integers, points


def deliveries(
    rng: Generator, customers: int, vehicles: int, max_demand: int, tightness: float, clustering: float
) -> tuple[np.ndarray, np.ndarray, float, list[np.ndarray]]:
    """Travel costs, demands, the capacity of a vehicle, and routes that keep to it."""
    places = np.vstack([rng.uniform(30, 70, 2), points(rng, customers, clustering)])
    demand = np.append(0, integers(rng, max_demand, customers, spread=0.9))
    routes = sweep_routes(places, demand, vehicles)
    capacity = max(np.ceil(demand.sum() / len(routes) / tightness), *(demand[r].sum() for r in routes))
    return np.ceil(10 * distances(places)), demand, capacity, routes


def road_arcs(cost: np.ndarray, arc_share: float, routes: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """The arcs that the routes drive, and the arcs of the model: those, the short ones and the depot's."""
    driven = tour_matrix(np.concatenate(routes), len(cost))
    arc = near_arcs(cost, arc_share) | driven | driven.T
    arc[0, 1:] = arc[1:, 0] = True
    return driven, arc


def running_total(routes: list[np.ndarray], step: np.ndarray) -> np.ndarray:
    """For each customer, the sum of `step[i, j]` over the arcs from the depot to it."""
    total = np.zeros(len(step))
    for route in routes:
        total[route[1:]] = step[route[:-1], route[1:]].cumsum()
    return total


def loads(routes: list[np.ndarray], demand: np.ndarray) -> np.ndarray:
    return running_total(routes, np.broadcast_to(demand, (len(demand), len(demand))))


@formulation(
    "vehicle-routing",
    reference="Kulkarni and Bhave (1985), Integer programming formulations of vehicle routing problems",
)
def vehicle_routing(
    rng: Generator,
    customers: int = size(20, 3, 1200),
    arc_share: float = size(1.0, 0.03, 1),
    route_length: float = data(5.0, 2, 50),
    max_demand: int = data(20, 1, 10_000),
    tightness: float = data(0.85, 0.2, 1),
    clustering: float = data(0.3, 0, 1),
    fleet: str = choice(at_most="the fleet size is a limit", exactly="every vehicle must be used"),
    degrees: str = choice(
        assignment="each customer is entered once and left once",
        conservation="each customer is entered once, and flow is conserved",
        both="degree constraints and flow conservation are both stated",
    ),
    load_rows: str = choice(
        plain="load constraints join each pair of customers",
        lifted="the load constraints are lifted with the reverse arc",
        from_depot="load constraints also cover the arcs that leave the depot",
        integer="the loads are integer variables",
    ),
    bounds_as_rows: bool = option("the bounds on the loads are written as constraints"),
) -> Instance:
    """Capacitated vehicle routing problem (CVRP), two-index formulation with MTZ load constraints. Identical
    trucks leave a depot and deliver to each customer once, within their capacity, on the shortest routes."""
    vehicles = int(np.ceil(customers / route_length))
    cost, demand, capacity, routes = deliveries(rng, customers, vehicles, max_demand, tightness, clustering)
    driven, arc = road_arcs(cost, arc_share, routes)
    order = demand[1:]

    model = Model()
    stops = range(1, customers + 1)
    goes = model.binary(arc.shape, where=arc, name="goes")
    least, most = (0, np.inf) if bounds_as_rows else (order, capacity)
    load = model.variables(
        customers, least, most, integral=load_rows == "integer", name="load", labels=[stops]
    )
    model.minimize((cost * goes).sum())
    leaves, enters = goes.sum(axis=1), goes.sum(axis=0)
    model.add(enters[1:] == 1, name="enter", labels=[stops])
    if degrees != "conservation":
        model.add(leaves[1:] == 1, name="leave", labels=[stops])
    if degrees != "assignment":
        model.add(leaves[1:] == enters[1:], name="continuity", labels=[stops])
    model.add(leaves[0] <= len(routes) if fleet == "at_most" else leaves[0] == len(routes), name="fleet")
    growth = load[:, None] - load + capacity * goes[1:, 1:]
    if load_rows == "lifted":
        growth += (capacity - order[:, None] - order) * goes[1:, 1:].T
    model.add(growth <= capacity - order, where=arc[1:, 1:], name="load_order", labels=[stops, stops])
    if load_rows == "from_depot":
        model.add(capacity * goes[0, 1:] - load <= capacity - order, name="first_load", labels=[stops])
    if bounds_as_rows:
        model.add(load >= order, name="least_load", labels=[stops])
        model.add(load <= capacity, name="capacity", labels=[stops])

    model.start(goes, driven)
    model.start(load, loads(routes, demand)[1:])
    return model.build()


@formulation(
    "vehicle-routing-flow",
    family="vehicle-routing",
    reference="Gavish and Graves (1978), The travelling salesman problem and related problems",
)
def vehicle_routing_flow(
    rng: Generator,
    customers: int = size(20, 3, 1000),
    arc_share: float = size(1.0, 0.03, 1),
    route_length: float = data(5.0, 2, 50),
    max_demand: int = data(20, 1, 10_000),
    tightness: float = data(0.85, 0.2, 1),
    clustering: float = data(0.3, 0, 1),
    fleet: str = choice(
        at_most="the fleet size is a limit",
        exactly="every vehicle must be used",
        hired="the number of vehicles is an integer variable with a fixed cost",
    ),
    strengthened: bool = option("the load on an arc is bounded on both sides by the demands at its ends"),
    integer_flow: bool = option("the loads are integer"),
    two_cycles: bool = option("subtours of two customers are cut off explicitly"),
) -> Instance:
    """Capacitated vehicle routing problem in the single-commodity flow formulation. The load that a truck
    carries on each arc changes by the demand at every stop, which enforces capacity and forbids subtours."""
    vehicles = int(np.ceil(customers / route_length))
    cost, demand, capacity, routes = deliveries(rng, customers, vehicles, max_demand, tightness, clustering)
    driven, arc = road_arcs(cost, arc_share, routes)

    model = Model()
    stops = range(1, customers + 1)
    goes = model.binary(arc.shape, where=arc, name="goes")
    load = model.variables(arc.shape, integral=integer_flow, where=arc, name="load")
    hired = model.integer(upper=customers, where=fleet == "hired", name="hired")
    model.minimize((cost * goes).sum() + np.round(cost.mean()) * hired)
    model.add(goes.sum(axis=0)[1:] == 1, name="enter", labels=[stops])
    model.add(goes.sum(axis=1)[1:] == 1, name="leave", labels=[stops])
    if fleet == "at_most":
        model.add(goes[0].sum() <= len(routes), name="fleet")
    else:
        model.add(goes[0].sum() == (hired if fleet == "hired" else len(routes)), name="fleet")
    model.add((load.sum(axis=1) - load.sum(axis=0))[1:] == demand[1:], name="load_balance", labels=[stops])
    model.add(load <= (capacity - strengthened * demand) * goes, name="capacity")
    if strengthened:
        model.add(load[1:] >= demand[1:, None] * goes[1:], name="least_load", labels=[stops, None])
    if two_cycles:
        model.add(
            (goes + goes.T)[1:, 1:] <= 1, where=np.triu(arc[1:, 1:]), name="two_cycle", labels=[stops, stops]
        )

    model.start(goes, driven)
    model.start(load, loads(routes, demand)[:, None] * driven)
    model.start(hired, len(routes))
    return model.build()


@formulation("vehicle-routing-three-index", family="vehicle-routing")
def vehicle_routing_three_index(
    rng: Generator,
    customers: int = size(12, 3, 400),
    vehicles: int = size(3, 2, 60),
    arc_share: float = size(1.0, 0.05, 1),
    max_demand: int = data(20, 1, 10_000),
    tightness: float = data(0.8, 0.2, 1),
    fleet_spread: float = data(0.3, 0, 2),
    clustering: float = data(0.3, 0, 1),
    ordering: str = choice(
        shared="one set of MTZ constraints forbids subtours for all vehicles",
        per_vehicle="each vehicle has its own MTZ constraints",
    ),
    visit_variables: bool = option("binary variables assign the customers to vehicles"),
    integer_order: bool = option("the positions on a route are integer variables"),
    length_limit: bool = option("each route has a maximum length or duration"),
    symmetry_breaking: bool = option("the vehicles are alike and ordered by load, which breaks symmetry"),
) -> Instance:
    """Vehicle routing with a heterogeneous fleet, three-index vehicle flow formulation. A binary variable
    says whether a given truck drives a given arc; each truck has its own capacity and cost per mile."""
    cost, demand, smallest, routes = deliveries(rng, customers, vehicles, max_demand, tightness, clustering)
    routes.sort(key=lambda route: -demand[route].sum())
    _, arc = road_arcs(cost, arc_share, routes)
    scale = 1 + fleet_spread * rng.random(vehicles) * (not symmetry_breaking)
    capacity, rate = np.round(smallest * scale), np.round(np.sqrt(scale), 2)

    model = Model()
    stops = range(1, customers + 1)
    goes = model.binary((vehicles, *arc.shape), where=arc, name="goes")
    model.start(goes[: len(routes)], [tour_matrix(route, len(arc)) for route in routes])
    length = (cost * goes).sum(axis=(1, 2))
    model.minimize(rate @ length)
    leaves = goes.sum(axis=2)
    model.add(leaves == goes.sum(axis=1), name="continuity")
    model.add(leaves[:, 0] <= 1, name="depot")
    visits = leaves[:, 1:]
    if visit_variables:
        visits = model.binary((vehicles, customers), name="visits", labels=[None, stops])
        model.add(visits == leaves[:, 1:], name="visit", labels=[None, stops])
        model.start(visits, model.value(leaves[:, 1:]))
    model.add(visits.sum(axis=0) == 1, name="serve", labels=[stops])
    load = visits @ demand[1:]
    model.add(load <= capacity, name="capacity")
    follows = goes[:, 1:, 1:] if ordering == "per_vehicle" else goes.sum(axis=0)[None, 1:, 1:]
    position = model.variables(
        follows.shape[:2], 1, customers, integral=integer_order, name="position", labels=[None, stops]
    )
    order = position[:, :, None] - position[:, None] + customers * follows
    model.add(order <= customers - 1, where=arc[1:, 1:], name="order", labels=[None, stops, stops])
    model.start(position, running_total(routes, np.ones(arc.shape))[1:])
    if length_limit:
        model.add(length <= model.value(length).max(), name="route_length")
    if symmetry_breaking:
        model.add(load[:-1] >= load[1:], name="symmetry")
    return model.build()


@formulation(
    "vehicle-routing-time-windows",
    family="vehicle-routing",
    reference="Solomon (1987), Algorithms for the vehicle routing and scheduling problems with time "
    "window constraints",
)
def vehicle_routing_time_windows(
    rng: Generator,
    customers: int = size(15, 3, 800),
    vehicles: int = size(3, 2, 100),
    window_share: float = size(0.6, 0.03, 3),
    max_demand: int = data(40, 1, 10_000),
    service_time: int = data(100, 1, 10_000),
    tightness: float = data(0.7, 0.2, 1),
    looseness: float = data(1.0, 1, 100),
    clustering: float = data(0.5, 0, 1),
    indices: str = choice(
        two="arcs are shared by the fleet, and load variables enforce capacity",
        three="each vehicle has its own arc and time variables",
    ),
    lateness: bool = option("time windows are soft, and lateness is penalised"),
    windows_as_rows: bool = option("the time windows are written as constraints"),
    outsourcing: bool = option("a customer may be left unserved at a penalty"),
) -> Instance:
    """Vehicle routing problem with time windows (VRPTW). Capacitated vehicles must start service at each
    customer between its earliest and latest time; big-M rows carry arrival times along the routes."""
    cost, demand, capacity, routes = deliveries(rng, customers, vehicles, max_demand, tightness, clustering)
    duration = cost + service_time
    arrival = running_total(routes, duration)
    before, after = np.round(window_share * arrival.max() * rng.random((2, customers + 1)))
    release, due = np.maximum(duration[0], arrival - before), arrival + after
    release[0] = due[0] = 0
    deadline = due + lateness * np.round(duration.mean()) * (demand > 0)
    arc = ((release[:, None] + duration <= deadline) | (demand == 0)) & ~np.eye(customers + 1, dtype=bool)
    big_m = np.ceil(looseness * np.maximum(0, deadline[:, None] + duration - release))
    tours = routes if indices == "three" else [np.concatenate(routes)]
    penalty = 3 * cost[0, 1:]

    model = Model()
    stops = range(1, customers + 1)
    goes = model.binary((len(tours), *arc.shape), where=arc, name="goes")
    earliest, latest = (0, np.inf) if windows_as_rows else (release, deadline)
    start = model.continuous(goes.shape[:2], earliest, latest, name="start")
    late = model.continuous(customers, where=lateness, name="late", labels=[stops])
    skipped = model.binary(customers, where=outsourcing, name="skipped", labels=[stops])
    model.minimize((cost * goes).sum() + late.sum() + penalty @ skipped)
    visits = goes.sum(axis=2)
    model.add(visits.sum(axis=0)[1:] + skipped == 1, name="serve", labels=[stops])
    model.add(visits == goes.sum(axis=1), name="continuity")
    model.add(visits[:, 0] <= len(routes) // len(tours), name="fleet")
    model.add(
        start[:, :, None] + duration - start[:, None] <= big_m * (1 - goes),
        where=arc & (demand > 0),
        name="timing",
    )
    if indices == "three":
        model.add(visits @ demand <= capacity, name="capacity")
    else:
        load = model.continuous(customers, demand[1:], capacity, name="load", labels=[stops])
        model.add(
            load[:, None] + demand[1:] - load <= capacity * (1 - goes[0, 1:, 1:]),
            where=arc[1:, 1:],
            name="load_order",
            labels=[stops, stops],
        )
        model.start(load, loads(routes, demand)[1:])
    if lateness:
        model.add(start[:, 1:] - late <= due[1:], name="due", labels=[None, stops])
    if windows_as_rows:
        model.add(start >= release, name="release")
        model.add(start <= deadline, name="deadline")

    model.start(goes, [tour_matrix(tour, customers + 1) for tour in tours])
    model.start(start, arrival)
    return model.build()


@formulation(
    "vehicle-routing-pickup-delivery",
    family="vehicle-routing",
    reference="Cordeau (2006), A branch-and-cut algorithm for the dial-a-ride problem",
)
def vehicle_routing_pickup_delivery(
    rng: Generator,
    requests: int = size(6, 2, 200),
    vehicles: int = size(2, 1, 40),
    window_share: float = size(0.8, 0.03, 3),
    max_demand: int = data(6, 1, 1000),
    capacity_ratio: float = data(1.5, 1, 10),
    service_time: int = data(30, 1, 1000),
    capacitated: bool = option("load variables keep each vehicle within its capacity", default=True),
    ride_times: bool = option("each passenger has a maximum ride time, as in dial-a-ride"),
    rejection: bool = option("a request may be rejected at a penalty"),
    integer_times: bool = option("the times are integer"),
) -> Instance:
    """Pickup and delivery problem with time windows (PDPTW). One vehicle collects each shipment or
    passenger and later drops it off; pairing and precedence constraints tie the two stops together."""
    nodes = 2 * requests + 1
    pickup, dropoff = np.arange(1, nodes, 2), np.arange(2, nodes, 2)
    cost = np.ceil(10 * distances(points(rng, nodes)))
    duration = cost + service_time
    change = np.append(0, np.outer(integers(rng, max_demand, requests), [1, -1]))
    capacity = np.ceil(capacity_ratio * change.max())
    shares = np.array_split(np.arange(requests), vehicles)
    routes = [np.append(0, np.column_stack([pickup[share], dropoff[share]])) for share in shares]
    arrival = running_total(routes, duration)
    before, after = np.round(window_share * arrival.max() * rng.random((2, nodes)))
    release, deadline = np.maximum(duration[0], arrival - before), arrival + after
    release[0] = deadline[0] = 0
    arc = (release[:, None] + duration <= deadline) & ~np.eye(nodes, dtype=bool)
    arc[dropoff, 0] = True
    arc[0, dropoff] = arc[dropoff, pickup] = False
    between = arc & (change != 0)

    model = Model()
    goes = model.binary((vehicles, nodes, nodes), where=arc, name="goes")
    start = model.variables(nodes, release, deadline, integral=integer_times, name="start")
    rejected = model.binary(requests, where=rejection, name="rejected")
    model.minimize((cost * goes).sum() + np.round(2 * cost.mean()) * rejected.sum())
    visits, follows = goes.sum(axis=2), goes.sum(axis=0)
    model.add(visits[:, pickup].sum(axis=0) + rejected == 1, name="serve")
    model.add(visits[:, pickup] == visits[:, dropoff], name="same_vehicle")
    model.add(visits == goes.sum(axis=1), name="continuity")
    model.add(visits[:, 0] <= 1, name="depot")
    big_m = np.maximum(0, deadline[:, None] + duration - release)
    model.add(start[:, None] + duration - start <= big_m * (1 - follows), where=between, name="timing")
    ride, direct = start[dropoff] - start[pickup], duration[pickup, dropoff]
    model.add(ride >= direct, name="least_ride")
    if ride_times:
        model.add(ride <= 2 * direct, name="most_ride")
    if capacitated:
        load = model.continuous(nodes, np.maximum(0, change), capacity + np.minimum(0, change), name="load")
        model.add(load[:, None] + change - load <= capacity * (1 - follows), where=between, name="load_order")

    model.start(goes, [tour_matrix(route, nodes) for route in routes])
    model.start(start, arrival)
    return model.build()


@formulation(
    "vehicle-routing-set-partitioning",
    family="vehicle-routing",
    reference="Balinski and Quandt (1964), On an integer program for a delivery problem",
)
def vehicle_routing_set_partitioning(
    rng: Generator,
    customers: int = size(30, 3, 2000),
    routes: int = size(600, 3, 500_000),
    route_length: int = size(7, 2, 60),
    clustering: float = data(0.3, 0, 1),
    visits: str = choice(once="each customer is on one route", covered="each customer is on a route or more"),
    fleet: str = choice(
        free="any number of vehicles may be used",
        at_most="the fleet size is a limit",
        exactly="every vehicle must be used",
    ),
    outsourcing: bool = option("a customer may be left to a carrier at a penalty"),
) -> Instance:
    """Vehicle routing as set partitioning over a pool of feasible routes, the master problem of column
    generation. Choose the cheapest routes that together visit every customer."""
    places = np.vstack([rng.uniform(30, 70, 2), points(rng, customers, clustering)])
    cost = np.ceil(10 * distances(places))
    longest = min(route_length, customers)
    # Routes are petals: they go round the depot and skip some customers. The first ones skip none.
    circle = 1 + np.argsort(np.arctan2(*(places[1:] - places[0]).T))
    vehicles = -(-customers // longest)
    count = max(routes, vehicles)
    steps = rng.geometric(0.5, (count, longest))
    steps[:, 0] = 0
    ahead, first = steps.cumsum(axis=1), rng.integers(customers, size=(count, 1))
    served = (ahead < customers) & (np.arange(longest) < integers(rng, longest, (count, 1), spread=0.7))
    ahead[:vehicles], first[:vehicles, 0] = np.arange(longest), longest * np.arange(vehicles)
    served[:vehicles] = (first + ahead)[:vehicles] < customers
    stops = circle[(first + ahead) % customers] * served
    length = cost[np.pad(stops, ((0, 0), (1, 0))), np.pad(stops, ((0, 0), (0, 1)))].sum(axis=1)
    on_route = sparse.csr_array((served[served] * 1.0, (stops[served] - 1, served.nonzero()[0])))

    model = Model()
    chosen = model.binary(count, name="chosen")
    skipped = model.continuous(customers, where=outsourcing, name="skipped")
    model.minimize(length @ chosen + 2 * cost[0, 1:] @ skipped)
    times_served = chosen.combine(on_route) + skipped
    model.add(times_served == 1 if visits == "once" else times_served >= 1, name="serve")
    if fleet != "free":
        model.add(chosen.sum() <= vehicles if fleet == "at_most" else chosen.sum() == vehicles, name="fleet")

    model.start(chosen[:vehicles], 1)
    return model.build()

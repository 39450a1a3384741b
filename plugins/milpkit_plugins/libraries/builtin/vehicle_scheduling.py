"""Vehicle scheduling: buses, aircraft and trucks are chained through trips that have their times."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import incidence
from milpkit.sampling import distances, integers, one_hot, points


def first_fit_chains(tails: np.ndarray, heads: np.ndarray, trips: int) -> np.ndarray:
    """Connections, chosen greedily from ones sorted by tail, that put each trip in one chain."""
    chosen, is_free = np.zeros(len(tails), bool), np.ones(trips, bool)
    for arcs in np.split(np.arange(len(tails)), np.flatnonzero(np.diff(tails)) + 1):
        arc = arcs[is_free[heads[arcs]]][:1]
        chosen[arc], is_free[heads[arc]] = True, False
    return chosen


@formulation(
    "vehicle-scheduling",
    reference="Ribeiro and Soumis (1994), A column generation approach to the multiple-depot vehicle "
    "scheduling problem",
)
def vehicle_scheduling(
    rng: Generator,
    trips: int = size(40, 3, 5000),
    depots: int = size(3, 2, 30),
    longest_wait: int = size(240, 10, 1000),
    vehicle_cost: int = data(1000, 0, 100_000),
    fleet_slack: float = data(0.2, 0, 3),
    depot_limits: str = choice(
        at_most="each depot has a limited number of vehicles",
        counted="an integer variable counts each depot's vehicles",
        opening="each depot is opened at a fixed cost",
    ),
    assignment_variables: bool = option("binary variables assign the trips to depots"),
    cancellations: bool = option("a trip may be cancelled at a penalty"),
) -> Instance:
    """Multi-depot vehicle scheduling (MDVSP), as a multicommodity flow on a connection network. Chain the
    timetabled bus or train trips into blocks that end at the depot where they began, with few deadheads."""
    stops, garages = points(rng, 2 + trips // 5), points(rng, depots)
    origin, destination = (stops[rng.integers(len(stops), size=trips)] for _ in range(2))
    departure = np.sort(rng.choice([480, 750, 1020], trips) + np.round(rng.normal(0, 90, trips)))
    arrival = departure + np.ceil(np.hypot(*(origin - destination).T) / 2) + rng.integers(5, 40, trips)
    deadhead = np.ceil(distances(destination, origin) / 2)
    wait = departure - arrival[:, None] - deadhead
    tails, heads = ((wait >= 0) & (wait <= longest_wait)).nonzero()
    link_cost = (10 * deadhead + 2 * wait)[tails, heads]
    out_cost = vehicle_cost + 10 * np.ceil(distances(garages, origin) / 2)
    in_cost = 10 * np.ceil(distances(garages, destination) / 2)
    chained, block = first_fit_chains(tails, heads, trips), np.arange(trips)
    for tail, head in zip(tails[chained], heads[chained], strict=True):
        block[head] = block[tail]
    home = one_hot(np.unique(block, return_inverse=True)[1] % depots, depots).T

    model = Model()
    follows = model.binary((depots, len(tails)), name="follows", labels=[None, (tails, heads)])
    pulls_out, pulls_in = (
        model.binary((depots, trips), name="pulls_out"),
        model.binary((depots, trips), name="pulls_in"),
    )
    cancelled = model.binary(trips, where=cancellations, name="cancelled")
    model.start(follows, home[:, tails] & chained)
    model.start(pulls_out, home & ~np.isin(np.arange(trips), heads[chained]))
    model.start(pulls_in, home & ~np.isin(np.arange(trips), tails[chained]))
    cost = (follows @ link_cost).sum() + (out_cost * pulls_out + in_cost * pulls_in).sum()
    cost += np.round(out_cost.mean()) * cancelled.sum()
    serves = pulls_out + follows.sum_by(heads, trips, axis=1)
    if assignment_variables:
        entering, serves = serves, model.binary((depots, trips), name="serves")
        model.add(serves == entering, name="enter")
        model.start(serves, home)
    model.add(serves.sum(axis=0) + cancelled == 1, name="serve")
    model.add(serves == pulls_in + follows.sum_by(tails, trips, axis=1), name="leave")
    used = pulls_out.sum(axis=1)
    fleet = np.ceil((1 + fleet_slack) * model.value(used).max())
    if depot_limits == "opening":
        is_open = model.binary(depots, name="is_open")
        model.add(used <= 2 * fleet * is_open, name="depot")
        model.start(is_open, 1)
        cost += 200 * fleet * is_open.sum()
    else:
        model.add(
            (model.define(used, integral=True, name="used") if depot_limits == "counted" else used) <= fleet,
            name="depot",
        )
    model.minimize(cost)
    return model.build()


@formulation(
    "vehicle-scheduling-fleet-assignment",
    family="vehicle-scheduling",
    reference="Hane et al. (1995), The fleet assignment problem: solving a large-scale integer program",
)
def vehicle_scheduling_fleet_assignment(
    rng: Generator,
    aircraft: int = size(20, 2, 5000),
    legs: int = size(4, 2, 30),
    fleets: int = size(3, 2, 20),
    airports: int = size(6, 3, 300),
    slots_per_leg: int = size(3, 1, 20),
    largest_cabin: int = data(250, 20, 850),
    integer_ground: bool = option("the aircraft on the ground are integer variables"),
    optional_flights: bool = option("an unprofitable flight may be dropped"),
    spill: bool = option("passenger variables are limited by the seats on each flight"),
    station_costs: bool = option("a fleet pays a fixed cost for each airport that it serves"),
) -> Instance:
    """Airline fleet assignment on a cyclic time-space network. Give each flight of the daily schedule an
    aircraft type; aircraft balance at every airport and time, and each fleet has a limited size."""
    # The schedule comes from daily rotations that start and end at the hub, airport 0.
    stops = rng.integers(1, airports - 1, (aircraft, legs)).cumsum(axis=1) % (airports - 1) + 1
    stops[:, 0] = 0
    slots = legs * slots_per_leg
    leaves = np.arange(legs) * slots_per_leg + rng.integers(slots_per_leg, size=stops.shape)
    lands = np.broadcast_to(np.arange(1, legs + 1) * slots_per_leg % slots, stops.shape)
    origin, destination = stops.ravel(), np.roll(stops, -1, axis=1).ravel()
    takeoff, landing = origin * slots + leaves.ravel(), destination * slots + lands.ravel()
    miles = 20 + distances(points(rng, airports))[origin, destination]
    seats = np.round(largest_cabin * np.linspace(0.4, 1, fleets))[:, None]
    demand = np.ceil(0.6 * largest_cabin * rng.lognormal(0, 0.35, len(origin)))
    cost, fare = np.round(miles * (0.6 * seats + 0.1 * largest_cabin)), np.round(1.2 * miles)
    planned = one_hot(np.arange(aircraft).repeat(legs) % fleets, fleets).T
    owned, overnight = planned.sum(axis=1) // legs + 1, lands.ravel() == 0

    model = Model()
    flies = model.binary(planned.shape, name="flies")
    waits = model.variables((fleets, airports, slots), integral=integer_ground, name="waits")
    model.start(flies, planned)
    departures = (flies @ incidence(takeoff, landing, airports * slots).T).reshape(*waits.shape)
    model.add(waits.roll() - waits == departures, name="balance")
    level = -model.value(departures).cumsum(axis=2)
    model.start(waits, level - level.min(axis=2, keepdims=True))
    model.add(flies.sum(axis=0) <= 1 if optional_flights else flies.sum(axis=0) == 1, name="cover")
    model.add(waits[:, :, -1].sum(axis=1) + flies @ overnight <= owned, name="fleet")
    if spill:
        carried = model.continuous(len(origin), 0, demand, name="carried")
        model.add(carried <= (seats * flies).sum(axis=0), name="seats")
    else:
        carried = (np.minimum(seats, demand) * flies).sum(axis=0)
    serves = model.binary((fleets, airports), where=station_costs, name="serves")
    if station_costs:
        model.add(flies <= serves[:, origin], name="station")
        model.start(serves, 1)
    model.maximize(fare @ carried - (cost * flies).sum() - np.round(cost.mean() / 5) * serves.sum())
    return model.build()


@formulation("vehicle-scheduling-drayage", family="vehicle-scheduling")
def vehicle_scheduling_drayage(
    rng: Generator,
    jobs: int = size(30, 3, 2000),
    trucks: int = size(8, 1, 1000),
    window: int = size(120, 1, 2000),
    max_handling: int = data(40, 1, 500),
    looseness: float = data(1.0, 1, 100),
    outsourcing: bool = option("a job may be given to another carrier at a penalty", default=True),
    first_job_times: bool = option("a truck's first job waits for the drive from its base", default=True),
    windows_as_rows: bool = option("the time windows are written as constraints"),
    idle_variables: bool = option("a binary says that a truck stays idle"),
) -> Instance:
    """Drayage, or full-truckload scheduling with time windows. Trucks from their own bases haul one container
    at a time between terminals and customers; sequence the jobs with the least empty driving."""
    pickup, dropoff, bases = points(rng, jobs, 0.6), points(rng, jobs, 0.3), points(rng, trucks)
    haul = np.ceil(np.hypot(*(pickup - dropoff).T)) + integers(rng, max_handling, jobs)
    empty, approach = np.ceil(distances(dropoff, pickup)), np.ceil(distances(bases, pickup))
    duration = haul[:, None] + empty
    # In the known plan truck k does the jobs k, k + trucks, and so on.
    job = np.arange(jobs)
    begin = approach[job % trucks, job]
    for later in job[trucks:]:
        begin[later] = begin[later - trucks] + duration[later - trucks, later]
    before = np.round(window * rng.random(jobs))
    release, deadline = np.maximum(0, begin - before), begin - before + window
    arc = (release[:, None] + duration <= deadline) & (job[:, None] != job)
    big_m = np.ceil(looseness * np.maximum(0, deadline[:, None] + duration - release))

    model = Model()
    follows, first = (
        model.binary(arc.shape, where=arc, name="follows"),
        model.binary(approach.shape, name="first"),
    )
    last = model.binary(jobs, name="last")
    given_away, idle = (
        model.binary(jobs, where=outsourcing, name="given_away"),
        model.binary(trucks, where=idle_variables, name="idle"),
    )
    earliest, latest = (0, np.inf) if windows_as_rows else (release, deadline)
    start = model.continuous(jobs, earliest, latest, name="start")
    model.minimize((empty * follows).sum() + (approach * first).sum() + haul @ given_away)
    model.add(first.sum(axis=1) + idle == 1 if idle_variables else first.sum(axis=1) <= 1, name="truck")
    model.add(first.sum(axis=0) + follows.sum(axis=0) + given_away == 1, name="enter")
    model.add(last + follows.sum(axis=1) + given_away == 1, name="leave")
    model.add(
        start[:, None] + duration - start <= big_m * (1 - follows), where=arc & (big_m > 0), name="timing"
    )
    if first_job_times:
        model.add(start >= (approach * first).sum(axis=0), name="approach")
    if windows_as_rows:
        model.add(start >= release, name="release")
        model.add(start <= deadline, name="deadline")

    model.start(first, np.eye(trucks, jobs))
    model.start(follows, np.eye(jobs, k=trucks))
    model.start(last, job + trucks >= jobs)
    model.start(idle, np.arange(trucks) >= jobs)
    model.start(start, begin)
    return model.build()

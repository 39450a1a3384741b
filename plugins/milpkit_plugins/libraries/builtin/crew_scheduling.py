"""Crew scheduling: chain flights or trips into pairings and duties, so that each has a crew."""

import numpy as np
from numpy.random import Generator
from scipy import sparse

from milpkit import Instance, Model, choice, data, formulation, option, size


def work_pool(
    rng: Generator, tasks: int, columns: int, length: int, connections: int
) -> tuple[sparse.csr_array, np.ndarray, np.ndarray, np.ndarray]:
    """Chains of tasks: their 0/1 rows, paid minutes and first tasks, and a choice that covers each task once.

    Tasks are numbered by their start, and each can be followed by a few that start a little later.
    """
    length = min(length, tasks)
    gap = max(1, tasks // (2 * length))
    following = np.arange(tasks)[:, None] + gap + rng.integers(gap + 1, size=(tasks, connections))
    following[:, 0] = np.arange(tasks) + gap
    known = np.flatnonzero(np.arange(tasks) // gap % length == 0)
    count = max(columns, len(known))
    is_known = np.arange(count) < len(known)
    chain = np.empty((count, length), int)
    chain[:, 0] = np.append(known, rng.integers(max(1, tasks - gap * length // 2), size=count - len(known)))
    for step in range(1, length):
        turn = rng.integers(connections, size=count) * ~is_known
        chain[:, step] = following[np.minimum(chain[:, step - 1], tasks - 1), turn]
    steps = np.where(is_known, length, rng.integers(1 + length // 3, length + 1, count))
    works = (chain < tasks) & (np.arange(length) < steps[:, None])
    pool = sparse.csr_array((np.ones(works.sum()), (works.nonzero()[0], chain[works])), shape=(count, tasks))
    away = ((chain * works).max(axis=1) - chain[:, 0]) * 90 / gap
    paid = np.round(120 + np.maximum(pool @ rng.integers(45, 180, tasks), away) * rng.uniform(1, 1.3, count))
    order = rng.permutation(count)
    return pool[order], paid[order], chain[order, 0], is_known[order]


@formulation(
    "crew-scheduling",
    reference="Hoffman and Padberg (1993), Solving airline crew scheduling problems by branch-and-cut",
)
def crew_scheduling(
    rng: Generator,
    flights: int = size(60, 4, 20_000),
    pairings: int = size(800, 4, 1_000_000),
    legs: int = size(7, 2, 60),
    bases: int = size(3, 1, 30),
    connections: int = data(5, 2, 50),
    base_slack: float = data(0.15, 0, 2),
    base_limits: str = choice(
        none="crew bases have no limits",
        hours="the flying hours of each crew base lie between bounds",
        crews="each crew base has a limited number of crews",
    ),
    coverage: str = choice(
        partition="each flight is in exactly one pairing",
        deadheads="extra crews may ride on a flight as deadheads, at a cost",
        cancellations="a flight may be left without a crew at a penalty",
    ),
    fixed_crews: bool = option("the total number of pairings is fixed"),
) -> Instance:
    """Airline crew pairing as set partitioning. From a large pool of legal pairings, each a sequence of
    flight legs worked by one crew, choose the cheapest that cover every flight."""
    pool, paid, first, known = work_pool(rng, flights, pairings, legs, connections)
    base = rng.integers(bases, size=flights)[first]

    model = Model()
    flown = model.binary(len(paid), name="flown")
    model.start(flown, known)
    deadheads = model.integer(flights, where=coverage == "deadheads", name="deadheads")
    cancelled = model.continuous(flights, where=coverage == "cancellations", name="cancelled")
    model.minimize(paid @ flown + 60 * deadheads.sum() + paid.max() * cancelled.sum())
    model.add(flown @ pool - deadheads + cancelled == 1, name="cover")
    if base_limits == "hours":
        hours = (paid * flown).sum_by(base, bases)
        model.add(hours <= np.ceil((1 + base_slack) * model.value(hours)), name="most_hours")
        model.add(hours >= np.floor(model.value(hours) / (1 + base_slack)), name="least_hours")
    elif base_limits == "crews":
        crews = flown.sum_by(base, bases)
        model.add(crews <= np.ceil((1 + base_slack) * model.value(crews)), name="base_crews")
    if fixed_crews:
        model.add(flown.sum() == known.sum(), name="crews")
    return model.build()


@formulation(
    "crew-scheduling-duties",
    family="crew-scheduling",
    reference="Caprara, Fischetti and Toth (1999), A heuristic method for the set covering problem",
)
def crew_scheduling_duties(
    rng: Generator,
    trips: int = size(100, 4, 50_000),
    duties: int = size(700, 4, 1_000_000),
    trips_per_duty: int = size(8, 2, 80),
    depots: int = size(3, 1, 100),
    connections: int = data(8, 2, 50),
    max_crew: int = data(3, 2, 50),
    slack: float = data(0.1, 0, 2),
    crews: str = choice(
        single="each trip needs one driver",
        several="trips need several crew members, and a duty may be worked by more than one",
    ),
    depot_limits: bool = option("each depot has a limited number of drivers"),
    average_time: bool = option("the average paid time of a depot's duties is limited"),
    uncovered: bool = option("a trip may stay uncovered at a penalty"),
) -> Instance:
    """Railway or bus driver scheduling as set covering. Choose the cheapest duties or shifts, each a day's
    sequence of trips, so that every trip has a crew; spare drivers travel as passengers."""
    pool, paid, first, known = work_pool(rng, trips, duties, trips_per_duty, connections)
    depot = rng.integers(depots, size=trips)[first]
    staff = known * (rng.integers(1, max_crew + 1, len(paid)) if crews == "several" else 1)
    needed = staff @ pool

    model = Model()
    worked = model.integer(len(paid), upper=np.inf if crews == "several" else 1, name="worked")
    missing = model.continuous(trips, where=uncovered, name="missing")
    model.start(worked, staff)
    model.minimize(paid @ worked + paid.max() * missing.sum())
    model.add(worked @ pool + missing >= needed, name="cover")
    drivers = worked.sum_by(depot, depots)
    if depot_limits:
        model.add(drivers <= np.ceil((1 + slack) * model.value(drivers)), name="drivers")
    if average_time:
        minutes = (paid * worked).sum_by(depot, depots)
        average = np.ceil((model.value(minutes) / np.maximum(1, model.value(drivers))).max())
        model.add(minutes <= average * drivers, name="average_time")
    return model.build()

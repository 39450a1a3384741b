"""Line planning in public transport: which lines to run, how often, and with how many carriages."""

import numpy as np
from numpy.random import Generator
from scipy import sparse

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import node_pairs, shortest_paths, two_way_network


def line_pool(
    rng: Generator, stations: int, degree: float, lines: int
) -> tuple[sparse.csr_array, np.ndarray]:
    """Lines between two termini, as 0/1 rows over the tracks, and their running times."""
    tails, heads, minutes = two_way_network(rng, stations, degree)
    paths = shortest_paths(tails, heads, minutes, *node_pairs(rng, stations, lines))
    tracks = len(tails) // 2
    return paths[:, :tracks] + paths[:, tracks:], paths @ minutes


@formulation("line-planning")
def line_planning(
    rng: Generator,
    stations: int = size(25, 3, 2000),
    lines: int = size(60, 3, 20_000),
    frequencies: int = size(2, 1, 12),
    train_lengths: int = size(4, 1, 30),
    degree: float = size(2.6, 2, 8),
    lines_per_track: float = data(2.0, 0.3, 30),
    shortest_train: int = data(3, 1, 100),
    tightness: float = data(0.8, 0.2, 1),
    service: str = choice(
        covering="each track needs enough trains and seats",
        tightened="each track needs enough trains and seats, with coefficients cut to the requirement",
        variables="bounded variables, defined by equations, count the trains and seats on each track",
    ),
    carriages: str = choice(
        enumerated="one binary stands for a line with its frequency and train length",
        integer="an integer variable counts the extra carriages of a line",
    ),
    cost_variable: bool = option("the total cost is a variable defined by an equation"),
    track_limit: bool = option("each track takes a limited number of trains"),
    direct_links: bool = option("important trips must have a direct line"),
) -> Instance:
    """Cost-optimal railway line planning. From a pool of lines choose at most one frequency and train
    length for each, so that every track gets the trains and seats that its passengers need."""
    pool, minutes = line_pool(rng, stations, degree, lines)
    enumerated = carriages == "enumerated"
    frequency, cars = np.indices((frequencies, train_lengths if enumerated else 1)).reshape(2, -1)
    frequency, cars = frequency + 1, cars + shortest_train
    trains = np.ceil(frequency * (2 * minutes[:, None] + 20) / 60)
    car_cost = 10 * trains + frequency * minutes[:, None]
    cost = cars * car_cost + 4 * frequency * minutes[:, None]
    is_run = np.arange(lines) < lines_per_track * pool.shape[1] / pool.sum(axis=1).mean()
    planned = is_run[:, None] & (np.arange(len(cars)) == rng.integers(len(cars), size=(lines, 1)))
    planned_extra = planned * rng.integers(train_lengths, size=(lines, 1)) * (not enumerated)
    least_trains = np.ceil(tightness * (planned @ frequency) @ pool)
    least_cars = np.ceil(tightness * ((planned * cars + planned_extra) @ frequency) @ pool)

    model = Model()
    runs = model.binary(cost.shape, name="runs")
    extra = model.integer(cost.shape, where=not enumerated, name="extra")
    model.start(runs, planned)
    model.start(extra, planned_extra)
    model.add(runs.sum(axis=1) <= 1, name="one_service")
    if not enumerated:
        model.add(extra <= (train_lengths - 1) * runs, name="carriages")
    line, track = pool.nonzero()
    needs = {"trains": (frequency, 0, least_trains), "cars": (frequency * cars, frequency, least_cars)}
    for name, (supply, more, least) in needs.items():
        weight = np.minimum(supply, least[track, None]) if service == "tightened" else supply
        offered = (weight * runs[line] + more * extra[line]).sum(axis=1).sum_by(track, len(least))
        if service == "variables":
            model.define(offered, lower=least, name=f"offered_{name}")
        else:
            model.add(offered >= least, where=least > 0, name=f"least_{name}")
    if track_limit:
        traffic = (runs @ frequency) @ pool
        model.add(traffic <= model.value(traffic) + frequencies, name="track_limit")
    if direct_links:
        # A trip joins two tracks of a line of the known plan; any line over both serves it.
        first = pool.indices[pool.indptr[:-1][is_run]]
        last = pool.indices[pool.indptr[1:][is_run] - 1]
        model.add(runs.sum(axis=1) @ (pool[:, first] * pool[:, last]) >= 1, name="direct")
    total = (cost * runs + car_cost * extra).sum()
    model.minimize(model.define(total, name="total") if cost_variable else total)
    return model.build()


@formulation(
    "line-planning-frequencies",
    family="line-planning",
    reference="Bussieck, Kreuzer and Zimmermann (1997), Optimal lines for railway systems",
)
def line_planning_frequencies(
    rng: Generator,
    stations: int = size(25, 3, 1000),
    lines: int = size(80, 3, 20_000),
    trips: int = size(80, 2, 20_000),
    degree: float = size(2.8, 2, 8),
    max_frequency: int = data(4, 1, 60),
    seats: int = data(200, 10, 2000),
    lines_per_track: float = data(2.0, 0.3, 30),
    goal: str = choice(
        travellers="the most passengers travel without a transfer",
        cost="the operating cost is least",
    ),
    fixed_costs: bool = option("a line has a fixed cost, and the number of lines is limited"),
    frequency_rows: str = choice(
        between="the frequency on each track lies between bounds",
        exactly="the frequency on each track is given",
    ),
) -> Instance:
    """Line planning and frequency setting for a bus, tram or rail network. Give each line of the pool a
    whole number of departures per hour, so that every link gets the service that it needs."""
    every, minutes = line_pool(rng, stations, degree, lines + trips)
    pool, journeys, minutes = every[:lines], every[lines:], minutes[:lines]
    is_run = np.arange(lines) < lines_per_track * pool.shape[1] / pool.sum(axis=1).mean()
    planned = is_run * rng.integers(1, max_frequency + 1, lines)
    usual = planned @ pool
    passengers = np.ceil(seats * rng.lognormal(0, 0.8, trips))

    model = Model()
    frequency = model.integer(lines, upper=max_frequency, name="frequency")
    is_open = model.binary(lines, where=fixed_costs, name="is_open")
    model.start(frequency, planned)
    model.start(is_open, is_run)
    if frequency_rows == "exactly":
        model.add(frequency @ pool == usual, name="frequency_given")
    else:
        model.add(frequency @ pool >= np.ceil(0.8 * usual), where=usual > 0, name="least_frequency")
        model.add(frequency @ pool <= usual + max_frequency, name="most_frequency")
    if fixed_costs:
        model.add(frequency <= max_frequency * is_open, name="link")
        model.add(is_open.sum() <= is_run.sum(), name="open_lines")
    if goal == "cost":
        model.minimize((minutes + 10) @ frequency + np.round(minutes.mean()) * is_open.sum())
        return model.build()
    shared = (journeys @ pool.T).tocoo()
    is_direct = shared.data == journeys.sum(axis=1)[shared.row]
    trip, line = shared.row[is_direct], shared.col[is_direct]
    rides = model.continuous(len(trip), name="rides", labels=[(trip, line)])
    model.maximize(rides.sum() - is_open.sum())
    model.add(rides.sum_by(trip, trips) <= passengers, name="passengers")
    ride, track = journeys[trip].nonzero()
    legs, leg = np.unique(track * np.int64(lines) + line[ride], return_inverse=True)
    model.add(
        rides[ride].sum_by(leg, len(legs)) <= seats * frequency[legs % lines],
        name="seats",
        labels=[np.divmod(legs, lines)],
    )
    return model.build()

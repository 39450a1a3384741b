"""Train rescheduling: recovering from delays with the passengers in mind."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, data, formulation, option, size
from milpkit.sampling import integers


@formulation("train-rescheduling")
def train_rescheduling(
    rng: Generator,
    trains: int = size(6, 2, 500),
    stations: int = size(5, 2, 100),
    overtaking_reach: int = size(2, 1, 50),
    groups_per_train: int = size(40, 1, 2000),
    headway: int = data(3, 1, 300),
    delay_in_headways: float = data(6.0, 1, 50),
    max_group: int = data(300, 2, 10_000),
    big_m_factor: float = data(1.0, 1, 100),
    integer_times: bool = option("departure times are integer variables", default=True),
    weighted_times: bool = option("each group's passenger-minutes are a variable with its own row"),
    complements: bool = option("catching and missing a connection are two binaries that sum to one"),
    real_copies: bool = option(
        "integer terms are copied to continuous variables, as typed modelling languages do"
    ),
    single_track: bool = option("trains keep their order between passing loops"),
) -> Instance:
    """Railway delay management and train dispatching. Retime and reorder delayed trains on a shared line with
    big-M headway rows, and decide which connections wait, to minimise the passengers' total delay."""
    running = integers(rng, 5 * headway, stations, spread=0.6)
    timetable = 2 * headway * np.arange(trains)[:, None] + running.cumsum()
    most_delay = round(delay_in_headways * headway)
    delay = integers(rng, most_delay, (trains, 1)) * (rng.random((trains, 1)) < 0.5)
    apart = np.arange(trains) - np.arange(trains)[:, None]
    ahead, behind = np.nonzero((apart > 0) & (apart <= overtaking_reach))
    groups = trains * groups_per_train
    pair, change = rng.integers(len(ahead), size=groups), rng.integers(stations - 1, size=groups)
    onward, destination = behind[pair], rng.integers(change + 1, stations)
    passengers = integers(rng, max_group, groups)
    next_service = most_delay + headway
    big_m = round(big_m_factor * (timetable.max() + most_delay + next_service))

    model = Model()
    time = model.variables(
        timetable.shape, timetable + delay, timetable + most_delay, integral=integer_times, name="time"
    )
    in_order = model.binary((len(ahead), stations), name="in_order", labels=[(ahead, behind), None])
    breaks = model.binary((len(ahead), stations - 1), name="breaks", labels=[(ahead, behind), None])
    model.start(time, timetable + most_delay)
    model.start(in_order, 1)
    model.add(time[:, 1:] - time[:, :-1] >= np.ceil(0.9 * running[1:]), name="running")
    model.add(
        time[behind] - time[ahead] >= headway - big_m * (1 - in_order),
        name="headway",
        labels=[(ahead, behind), None],
    )
    model.add(
        time[ahead] - time[behind] >= headway - big_m * in_order,
        name="overtaken",
        labels=[(ahead, behind), None],
    )
    model.add(
        time[behind, :-1] - time[ahead, :-1] >= 2 * headway - big_m * breaks,
        name="connection",
        labels=[(ahead, behind), None],
    )
    if single_track:
        model.add(in_order[:, 1::2] == in_order[:, :-1:2], name="keep_order", labels=[(ahead, behind), None])

    missed = breaks[pair, change]
    caught = 1 - missed
    if complements:
        caught = model.binary(groups, name="caught")
        model.add(caught + missed == 1, name="catch_or_miss")
        model.start(caught, 1)
    arrival = passengers * time[onward, destination]
    if weighted_times:
        arrival = model.define(arrival, integral=integer_times, name="arrival")
    if real_copies:
        arrival, missed = model.define(arrival, name="real_arrival"), model.define(missed, name="real_missed")
    # A group that catches its train travels until that train arrives; the others take the next service.
    journey = model.continuous(groups, name="journey")
    model.add(journey >= arrival - passengers * big_m * missed, name="journey_lower")
    model.add(journey <= arrival + passengers * big_m * missed, name="journey_upper")
    model.start(journey, model.value(arrival))
    due = timetable[onward, destination]
    model.minimize(journey.sum() + passengers @ ((due + next_service) * (1 - caught) - due))
    return model.build()

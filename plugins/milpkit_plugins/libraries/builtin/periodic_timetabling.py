"""Periodic timetabling: the periodic event scheduling problem (PESP) of railways and public transport."""

import numpy as np
from numpy.random import Generator
from scipy import sparse

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import random_graph
from milpkit.sampling import integers


def _activities(
    rng: Generator, events: int, line_length: int, per_event: float
) -> tuple[np.ndarray, np.ndarray]:
    """Tails and heads. The first `events - 1` are a spanning tree: lines, each hung on an earlier event."""
    later = np.arange(1, events)
    parent = np.where(later % line_length, later - 1, rng.integers(later))
    tails, heads = random_graph(rng, events, 2 * (per_event - 1))
    return np.concatenate([parent, tails]), np.concatenate([later, heads])


def _windows(
    rng: Generator, tension: np.ndarray, events: int, period: int, slack: float, headway_share: float
) -> tuple[np.ndarray, np.ndarray]:
    """Bounds round known tensions: narrow along lines, wider for transfers, widest for headways."""
    share = np.where(rng.random(len(tension)) < headway_share, 0.9, slack) * rng.uniform(0.7, 1, len(tension))
    share[: events - 1] = slack / 4
    span = np.clip(np.round(share * period), 1, period - 1).astype(int)
    lower = (tension - rng.integers(span + 1)) % period
    return lower, lower + span


@formulation(
    "periodic-timetabling",
    reference="Serafini and Ukovich (1989), A mathematical model for periodic scheduling problems",
)
def periodic_timetabling(
    rng: Generator,
    events: int = size(80, 3, 50_000),
    activities_per_event: float = size(3.0, 1.1, 40),
    line_length: int = data(6, 2, 50),
    period: int = data(60, 4, 3600),
    slack: float = data(0.4, 0.05, 0.95),
    headway_share: float = data(0.4, 0, 1),
    durations: str = choice(
        two_rows="two inequalities bound each activity's duration",
        ranged="one ranged row bounds each activity's duration",
        variables="each duration is a bounded variable with an equality row",
    ),
    integer_times: bool = option("event times are whole minutes"),
    tight_offsets: bool = option(
        "an offset is binary where its activity cannot wrap round twice", default=True
    ),
    soft: bool = option("upper bounds may be exceeded at a penalty"),
) -> Instance:
    """Periodic railway timetabling (PESP) with node potentials. Give each arrival and departure a time within
    the period; integer offsets keep driving, transfer and headway times within bounds modulo the period."""
    tails, heads = _activities(rng, events, line_length, activities_per_event)
    plan = rng.integers(period, size=events)
    lower, upper = _windows(rng, plan[heads] - plan[tails], events, period, slack, headway_share)
    passengers = integers(rng, 100, len(tails))

    model = Model()
    time = model.variables(events, 0, period - 1, integral=integer_times, name="time")
    longest = lower + period - 1 if soft else upper
    offset = model.integer(len(tails), 0, 1 + (longest > period) if tight_offsets else 2, name="offset")
    excess = model.continuous(len(tails), where=soft, name="excess")
    model.start(time, plan)
    model.start(offset, np.ceil((lower - plan[heads] + plan[tails]) / period))
    duration = time[heads] - time[tails] + period * offset - excess
    if durations == "two_rows":
        model.add(duration >= lower, name="least_duration")
        model.add(duration <= upper, name="most_duration")
    elif durations == "ranged":
        model.between(lower, duration, upper, name="duration")
    else:
        tension = model.variables(len(tails), lower, upper, integral=integer_times, name="tension")
        model.start(tension, model.value(duration))
        model.add(tension == duration, name="duration")
        duration = tension
    model.minimize(passengers @ (duration - lower + 3 * excess))
    return model.build()


def _fundamental_cycles(tails: np.ndarray, heads: np.ndarray, events: int) -> sparse.csr_array:
    """For each activity outside the tree, the signed activities of the cycle that it closes."""
    to_parent = sparse.csr_array(
        (np.ones(events - 1), (heads[: events - 1], tails[: events - 1])), shape=(events, events)
    )
    ancestors = sparse.eye_array(events, format="csr")
    while to_parent.nnz:
        ancestors += to_parent @ ancestors
        to_parent @= to_parent
    through_tree = ancestors[tails[events - 1 :]] - ancestors[heads[events - 1 :]]
    return sparse.hstack([through_tree[:, 1:], sparse.eye_array(through_tree.shape[0])], format="csr")


@formulation("periodic-timetabling-cycles", family="periodic-timetabling")
def periodic_timetabling_cycles(
    rng: Generator,
    events: int = size(80, 3, 20_000),
    activities_per_event: float = size(2.5, 1.1, 40),
    line_length: int = size(3, 1, 50),
    period: int = data(60, 4, 3600),
    slack: float = data(0.5, 0.05, 0.95),
    headway_share: float = data(0.5, 0, 1),
    offset_bounds: str = choice(
        tight="Odijk's inequalities bound each cycle's offset, and fixed offsets are substituted",
        loose="cycle offsets are general integers with loose bounds",
        rows="Odijk's cycle inequalities are added as rows",
    ),
    integer_times: bool = option("durations are whole minutes"),
    fleet_limit: bool = option("the total running time, and so the number of vehicles, is limited"),
) -> Instance:
    """Periodic timetabling (PESP) in the cycle periodicity form. Activity durations, or tensions, must sum to
    an integer multiple of the period round every cycle of a basis, at the least passenger waiting time."""
    tails, heads = _activities(rng, events, line_length, activities_per_event)
    plan = rng.integers(period, size=events)
    lower, upper = _windows(rng, plan[heads] - plan[tails], events, period, slack, headway_share)
    passengers = integers(rng, 100, len(tails))
    planned = lower + (plan[heads] - plan[tails] - lower) % period
    cycles = _fundamental_cycles(tails, heads, events)
    middle, radius = cycles @ (lower + upper) / 2, abs(cycles) @ (upper - lower) / 2
    fewest, most = np.ceil((middle - radius) / period), np.floor((middle + radius) / period)

    model = Model()
    tension = model.variables(len(tails), lower, upper, integral=integer_times, name="tension")
    if offset_bounds == "tight":
        offset = model.integer(len(most), 0, most - fewest, where=most > fewest, name="offset")
    else:
        offset = model.integer(len(most), -1, most - fewest + 1, name="offset")
    model.minimize(passengers @ (tension - lower))
    model.add(tension.combine(cycles) == period * (fewest + offset), name="cycle")
    if offset_bounds == "rows":
        model.add(tension.combine(cycles) >= period * fewest, name="least_turns")
        model.add(tension.combine(cycles) <= period * most, name="most_turns")
    if fleet_limit:
        model.add(tension[: events - 1].sum() <= planned[: events - 1].sum(), name="fleet")

    model.start(tension, planned)
    model.start(offset, cycles @ planned / period - fewest)
    return model.build()

"""Shop scheduling: jobs pass through machines that work on one operation at a time."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import both_ways
from milpkit.sampling import correlated, integers, one_hot, subsets


def _routes(rng: Generator, jobs: int, machines: int, steps: int, flow_share: float) -> np.ndarray:
    """Each job's machines in order; a share `flow_share` of the jobs follows the line from end to end."""
    route = rng.permuted(subsets(rng, jobs, machines, steps), axis=1)
    return np.where(rng.random((jobs, 1)) < flow_share, np.sort(route, axis=1), route)


def _dispatch(route: np.ndarray, duration: np.ndarray) -> np.ndarray:
    """Start times when all first operations are dispatched, then all second ones, and so on."""
    begin = np.zeros_like(duration)
    machine_free, job_free = np.zeros(route.max() + 1, int), np.zeros(len(route), int)
    for step in range(route.shape[1]):
        for job in np.argsort(job_free, kind="stable"):
            machine = route[job, step]
            begin[job, step] = max(machine_free[machine], job_free[job])
            machine_free[machine] = job_free[job] = begin[job, step] + duration[job, step]
    return begin


def _due_dates(rng: Generator, duration: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Due dates a little beyond each job's own work, and weights for being late."""
    return np.ceil(1.3 * duration.sum(axis=1)), rng.choice([1, 2, 4], len(duration), p=[0.2, 0.6, 0.2])


@formulation(
    "job-shop",
    reference="Manne (1960), On the job-shop scheduling problem; "
    "Ku and Beck (2016), Mixed integer programming models for job shop scheduling: a "
    "computational analysis",
)
def job_shop(
    rng: Generator,
    jobs: int = size(10, 2, 500),
    machines: int = size(6, 2, 200),
    route_share: float = size(1.0, 0.05, 1),
    max_duration: int = data(99, 2, 10_000),
    big_m_factor: float = data(1.0, 1, 100),
    flow_share: float = data(0.0, 0, 1),
    ordering: str = choice(
        single="one binary orders each pair of operations on a machine",
        both_ways="the disjunction is written for both orders of each pair",
        complementary="each pair has two precedence binaries that sum to one",
        surplus="each disjunction is one equality with a bounded surplus variable",
    ),
    objective: str = choice(
        makespan="the makespan is minimised", tardiness="weighted tardiness is minimised"
    ),
    integer_times: bool = option("start times are integer variables"),
    time_lags: bool = option("a job may wait only a limited time between operations"),
) -> Instance:
    """Job-shop scheduling with big-M disjunctive constraints. Choose start times so that each job's
    operations follow their route in order and no two operations overlap on a machine."""
    route = _routes(rng, jobs, machines, max(2, round(route_share * machines)), flow_share)
    duration = integers(rng, max_duration, route.shape)
    due, weight = _due_dates(rng, duration)
    big_m = round(big_m_factor * duration.sum())
    plan = _dispatch(route, duration)
    machine, length = route.ravel(), duration.ravel()
    first, second = np.nonzero(np.triu(machine[:, None] == machine, 1))
    if ordering in ("both_ways", "complementary"):
        first, second = both_ways(first, second)

    model = Model()
    start = model.variables(route.shape, integral=integer_times, name="start")
    precedes = model.binary(len(first), name="precedes", labels=[(first, second)])
    model.start(start, plan)
    model.start(precedes, plan.ravel()[first] < plan.ravel()[second])
    end = start + duration
    model.add(start[:, 1:] >= end[:, :-1], name="route")
    if time_lags:
        waiting = start[:, 1:] - end[:, :-1]
        model.add(waiting <= np.maximum(model.value(waiting), 2 * max_duration), name="time_lag")

    gap = start.ravel()[second] - end.ravel()[first] + big_m * (1 - precedes)
    if ordering == "surplus":
        surplus = model.continuous(
            len(first), 0, big_m - length[first] - length[second], name="surplus", labels=[(first, second)]
        )
        model.start(surplus, model.value(gap))
        model.add(gap == surplus, name="before", labels=[(first, second)])
    else:
        model.add(gap >= 0, name="before", labels=[(first, second)])
    if ordering == "complementary":
        model.add(precedes.reshape(2, -1).sum(axis=0) == 1, name="one_order")
    elif ordering != "surplus":
        model.add(
            start.ravel()[first] >= end.ravel()[second] - big_m * precedes,
            name="after",
            labels=[(first, second)],
        )

    if objective == "makespan":
        makespan = model.variables(integral=integer_times, name="makespan")
        model.add(makespan >= end[:, -1], name="last_end")
        model.minimize(makespan)
        model.start(makespan, model.value(end).max())
    else:
        tardiness = model.continuous(jobs, name="tardiness")
        model.add(tardiness >= end[:, -1] - due, name="due")
        model.minimize(weight @ tardiness)
        model.start(tardiness, np.maximum(0, model.value(end[:, -1]) - due))
    return model.build()


@formulation(
    "job-shop-time-indexed",
    family="job-shop",
    reference="Ku and Beck (2016), Mixed integer programming models for job shop scheduling: a "
    "computational analysis",
)
def job_shop_time_indexed(
    rng: Generator,
    jobs: int = size(5, 2, 100),
    machines: int = size(4, 2, 30),
    max_duration: int = size(5, 1, 100),
    horizon_factor: float = size(1.1, 1, 3),
    flow_share: float = data(0.0, 0, 1),
    precedence: str = choice(
        aggregated="one row compares the start times of consecutive operations",
        disaggregated="precedence is enforced period by period",
    ),
    objective: str = choice(
        makespan="a continuous makespan is minimised",
        integer_makespan="an integer makespan is minimised",
        tardiness="weighted tardiness is minimised",
    ),
    time_windows: bool = option("starts that leave no room for the rest of the job are removed"),
) -> Instance:
    """Time-indexed job-shop scheduling. A binary says that an operation starts in a given period, and each
    machine processes at most one operation in every period."""
    route = _routes(rng, jobs, machines, machines, flow_share)
    duration = integers(rng, max_duration, route.shape)
    due, weight = _due_dates(rng, duration)
    plan = _dispatch(route, duration)
    horizon = round(horizon_factor * (plan + duration).max())
    time = np.arange(horizon)
    head = (duration.cumsum(axis=1) - duration) * time_windows
    tail = duration.sum(axis=1, keepdims=True) - head if time_windows else duration

    model = Model()
    starts = model.binary(
        (jobs, machines, horizon),
        where=(head[..., None] <= time) & (time + tail[..., None] <= horizon),
        name="starts",
    )
    model.start(starts, one_hot(plan, horizon))
    model.add(starts.sum(axis=2) == 1, name="start_once")
    operation, lag = np.nonzero(np.arange(max_duration) < duration.reshape(-1, 1))
    begun = time - lag[:, None]
    running = starts.reshape(-1, horizon)[operation[:, None], begun] * (begun >= 0)
    model.add(running.sum_by(route.ravel()[operation], machines) <= 1, name="machine")
    end = starts @ time + duration
    if precedence == "aggregated":
        model.add(starts[:, 1:] @ time >= end[:, :-1], name="route")
    else:
        started = starts.cumsum()
        job, step, period = np.indices((jobs, machines - 1, horizon))
        ready = period - duration[job, step]
        model.add(started[:, 1:] <= started[job, step, ready] * (ready >= 0), name="route")
    if objective == "tardiness":
        lateness = time + (duration[:, -1] - due)[:, None]
        model.minimize((weight[:, None] * np.maximum(0, lateness) * starts[:, -1]).sum())
    else:
        makespan = model.variables(integral=objective == "integer_makespan", name="makespan")
        model.add(makespan >= end[:, -1], name="last_end")
        model.minimize(makespan)
        model.start(makespan, horizon)
    return model.build()


@formulation(
    "job-shop-flexible",
    family="job-shop",
    reference="Özgüven, Özbakir and Yavuz (2010), Mathematical models for job-shop scheduling problems "
    "with routing and process plan flexibility",
)
def job_shop_flexible(
    rng: Generator,
    jobs: int = size(6, 2, 200),
    steps: int = size(4, 2, 50),
    machines: int = size(5, 2, 100),
    alternatives: int = size(2, 1, 20),
    max_duration: int = data(20, 2, 10_000),
    big_m_factor: float = data(1.0, 1, 100),
    setup_ratio: float = data(0.0, 0, 1),
    timing: str = choice(
        operation="each operation has one start time",
        machine="each operation has a start time on every eligible machine, which is zero unless chosen",
    ),
    shared_order: bool = option("one binary orders a pair of operations on whichever machine they share"),
    load_bounds: bool = option("each machine's total load bounds the makespan"),
    integer_times: bool = option("start times are integer variables"),
) -> Instance:
    """Flexible job-shop scheduling. Assign every operation to one of its eligible machines and sequence the
    operations with big-M disjunctions and setup times, to minimise the makespan."""
    eligible = subsets(rng, jobs * steps, machines, alternatives)
    duration = integers(rng, max_duration, eligible.shape)
    setup = round(setup_ratio * max_duration)
    big_m = round(big_m_factor * (duration.max(axis=1) + setup).sum())
    plan = _dispatch(eligible[:, 0].reshape(jobs, steps), duration[:, 0].reshape(jobs, steps) + setup).ravel()
    machine, length = eligible.ravel(), duration.ravel()
    operation = np.arange(jobs * steps).repeat(eligible.shape[1])
    job = operation // steps
    first, second = np.nonzero((machine[:, None] == machine) & (job[:, None] < job))
    pair = operation[first] * jobs * steps + operation[second] if shared_order else np.arange(len(first))
    names, pair = np.unique(pair, return_inverse=True)

    model = Model()
    uses = model.binary(eligible.shape, name="uses")
    precedes = model.binary(len(names), name="precedes")[pair]
    makespan = model.variables(integral=integer_times, name="makespan")
    model.minimize(makespan)
    model.add(uses.sum(axis=1) == 1, name="assign")
    if timing == "operation":
        start = model.variables(jobs * steps, integral=integer_times, name="start")
        model.start(start, plan)
        at = start[operation]
    else:
        start_on = model.variables(eligible.shape, integral=integer_times, name="start_on")
        model.add(start_on <= big_m * uses, name="chosen_start")
        model.start(start_on[:, 0], plan)
        start, at = start_on.sum(axis=1), start_on.ravel()
    end = (start + (duration * uses).sum(axis=1)).reshape(jobs, steps)
    model.add(start.reshape(jobs, steps)[:, 1:] >= end[:, :-1], name="route")
    model.add(makespan >= end[:, -1], name="last_end")
    apart = 2 - uses.ravel()[first] - uses.ravel()[second]
    model.add(
        at[second] >= at[first] + length[first] + setup - big_m * (1 - precedes + apart),
        name="before",
        labels=[(first, second)],
    )
    model.add(
        at[first] >= at[second] + length[second] + setup - big_m * (precedes + apart),
        name="after",
        labels=[(first, second)],
    )
    if load_bounds:
        model.add((duration * uses).ravel().sum_by(machine, machines) <= makespan, name="load")

    model.start(uses[:, 0], 1)
    model.start(precedes, plan[operation[first]] < plan[operation[second]])
    model.start(makespan, model.value(end).max())
    return model.build()


@formulation(
    "job-shop-flow-line",
    family="job-shop",
    reference="Wagner (1959), An integer linear-programming model for machine scheduling",
)
def job_shop_flow_line(
    rng: Generator,
    jobs: int = size(12, 2, 500),
    machines: int = size(5, 2, 100),
    max_duration: int = data(99, 2, 10_000),
    job_correlation: float = data(0.0, 0, 1),
    form: str = choice(
        inequalities="start times by position are linked by inequalities",
        idle_and_wait="equality rows account for machine idle time and job waiting time",
    ),
    blocking: bool = option("there is no buffer, so a job blocks its machine until the next one is free"),
    flow_time: bool = option("the sum of completion times is minimised, with a variable for each"),
    integer_times: bool = option("start times are integer variables"),
) -> Instance:
    """Permutation flow-shop scheduling with positional variables. All jobs visit the machines in the same
    order; assign each job to a position in the sequence to minimise the makespan."""
    work = integers(rng, max_duration, (jobs, 1)).repeat(machines, axis=1)
    duration = correlated(rng, work, job_correlation)
    # The line moves in step, at the pace of its slowest operation.
    plan = np.add.outer(np.arange(jobs), np.arange(machines)) * duration.max()

    model = Model()
    holds = model.binary((jobs, jobs), name="holds")
    start = model.variables((jobs, machines), integral=integer_times, name="start")
    model.start(holds, np.eye(jobs))
    model.start(start, plan)
    model.add(holds.sum(axis=0) == 1, name="one_position")
    model.add(holds.sum(axis=1) == 1, name="one_job")
    end = start + holds @ duration
    for name, gap in (("machine", start[1:] - end[:-1]), ("job", start[:, 1:] - end[:, :-1])):
        pause = model.continuous(gap.shape, where=form == "idle_and_wait", name=f"{name}_pause")
        model.start(pause, model.value(gap))
        model.add(gap >= 0 if form == "inequalities" else gap == pause, name=f"{name}_order")
    if blocking:
        model.add(start[1:, :-1] >= start[:-1, 1:], name="blocking")
    completion = model.define(end[:, -1] if flow_time else end[-1, -1], name="completion")
    model.minimize(completion.sum())
    return model.build()

"""Project scheduling: activities linked by precedences compete for renewable resources."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import simple_edges
from milpkit.sampling import integers, membership, one_hot


def _precedences(rng: Generator, activities: int, per_activity: float) -> tuple[np.ndarray, np.ndarray]:
    """Arcs from lower to higher numbers, mostly between activities of neighbouring phases."""
    later = rng.integers(1, activities, max(1, round(per_activity * activities)))
    return simple_edges(rng.integers(np.maximum(0, later - activities // 2 - 1), later), later)


def _serial_schedule(
    duration: np.ndarray, before: np.ndarray, after: np.ndarray, use: np.ndarray, capacity: np.ndarray
) -> np.ndarray:
    """Start each activity in turn on the units of each resource that are free first."""
    begin = np.zeros(len(duration), int)
    free = np.where(np.arange(capacity.max()) < capacity[:, None], 0, duration.sum())
    for activity, need in enumerate(use):
        taken = np.arange(free.shape[1]) < need[:, None]
        ready = (begin + duration)[before[after == activity]].max(initial=0)
        begin[activity] = free[taken].max(initial=ready)
        free[taken] = begin[activity] + duration[activity]
        free.sort(axis=1)
    return begin


def _resources(
    rng: Generator, activities: int, resources: int, factor: float, strength: float, max_use: int
) -> tuple[np.ndarray, np.ndarray]:
    use = (
        integers(rng, max_use, (activities, resources))
        * membership(rng, activities, resources, factor).toarray()
    )
    return use.astype(int), np.ceil(use.max(axis=0) + strength * use.sum(axis=0) / 3).astype(int)


@formulation(
    "project-scheduling",
    reference="Pritsker, Watters and Wolfe (1969), Multiproject scheduling with limited resources: a "
    "zero-one programming approach",
)
def project_scheduling(
    rng: Generator,
    activities: int = size(14, 2, 500),
    resources: int = size(3, 1, 30),
    max_duration: int = size(5, 1, 50),
    arcs_per_activity: float = size(1.2, 0.1, 6),
    resource_factor: float = size(0.6, 0.05, 1),
    max_use: int = data(10, 1, 200),
    resource_strength: float = data(0.3, 0, 1),
    form: str = choice(
        aggregated="pulse binaries mark starts, and one row per precedence compares start times",
        disaggregated="pulse binaries mark starts, and precedences hold period by period",
        step="step binaries say that an activity has started by a period",
    ),
    objective: str = choice(
        makespan="the makespan is minimised",
        net_present_value="the net present value of the cash flows is maximised",
        investment="resource capacities are integer variables, bought at the least cost for a deadline",
    ),
    multi_mode: bool = option("an activity may be crashed in a faster mode, within a nonrenewable budget"),
) -> Instance:
    """Resource-constrained project scheduling (RCPSP) in discrete time. Start each activity after its
    predecessors finish, without exceeding any renewable resource in any period."""
    duration = integers(rng, max_duration, activities)
    before, after = _precedences(rng, activities, arcs_per_activity)
    use, capacity = _resources(rng, activities, resources, resource_factor, resource_strength, max_use)
    plan = _serial_schedule(duration, before, after, use, capacity)
    horizon = int((plan + duration).max()) + 1
    time = np.arange(horizon)
    modes = 1 + multi_mode
    length = np.stack([duration, (duration + 1) // 2])[:modes]
    cash = rng.integers(-50, 100, (activities, 1)) * 0.98**time
    price = integers(rng, 10, resources)
    fits = time + length[..., None] <= horizon
    mode, activity, period = np.indices(fits.shape)
    earlier = period - length[..., None]

    model = Model()
    if form == "step":
        started = model.binary(fits.shape, name="started")
        model.start(started[0], time >= plan[:, None])
        starts = started - started.shift()
        model.add(starts[..., 1:] >= 0, where=fits[..., 1:], name="stay_started")
        model.add(starts == 0, where=~fits, name="too_late")
        running = started - started[mode, activity, earlier] * (earlier >= 0)
        chosen = started[..., -1]
    else:
        starts = model.binary(fits.shape, where=fits, name="starts")
        model.start(starts[0], one_hot(plan, horizon))
        lag = np.arange(max_duration)[:, None, None, None]
        active = (lag < length[..., None]) & (lag <= period)
        running = (starts[mode, activity, np.maximum(0, period - lag)] * active).sum(axis=0)
        chosen = starts.sum(axis=2)
    model.add(chosen.sum(axis=0) == 1, name="start_once")
    end = (starts * (time + length[..., None])).sum(axis=(0, 2))
    if form == "aggregated":
        model.add(
            (starts @ time).sum(axis=0)[after] >= end[before], name="precedence", labels=[(before, after)]
        )
    else:
        started = started if form == "step" else starts.cumsum()
        finished = started[mode, activity, earlier] * (earlier >= 0)
        model.add(
            started.sum(axis=0)[after] <= finished.sum(axis=0)[before],
            name="precedence",
            labels=[(before, after), None],
        )
    load = use.T @ (running * (1 + mode)).sum(axis=0)
    if multi_mode:
        model.add(duration @ chosen[1] <= duration.sum() // 3, name="crash_budget")

    if objective == "investment":
        bought = model.integer(resources, 0, 2 * capacity, name="bought")
        model.add(load <= bought[:, None], name="resource")
        model.minimize(price @ bought)
        model.start(bought, capacity)
    else:
        model.add(load <= capacity[:, None], name="resource")
    if objective == "net_present_value":
        model.maximize((cash * starts).sum())
    if objective == "makespan":
        makespan = model.continuous(name="makespan")
        model.add(makespan >= end, where=~np.isin(np.arange(activities), before), name="last_end")
        model.minimize(makespan)
        model.start(makespan, horizon)
    return model.build()


def _handovers(plan: np.ndarray, duration: np.ndarray, use: np.ndarray, capacity: np.ndarray) -> np.ndarray:
    """Units of each resource that pass between activities in a schedule; the last node is the pool."""
    pool = len(plan)
    flow = np.zeros((pool + 1, pool + 1, len(capacity)))
    held = np.vstack([np.zeros_like(use), capacity])
    finish = np.append(plan + duration, 0)
    for activity in np.argsort(plan):
        offered = held * (finish <= plan[activity])[:, None]
        taken = np.diff(np.minimum(offered.cumsum(axis=0), use[activity]), axis=0, prepend=0)
        flow[:, activity] = taken
        held -= taken
        held[activity] = use[activity]
    flow[:, pool] = held
    return flow


@formulation(
    "project-scheduling-flow",
    family="project-scheduling",
    reference="Artigues, Michelon and Reusser (2003), Insertion techniques for static and dynamic "
    "resource-constrained project scheduling",
)
def project_scheduling_flow(
    rng: Generator,
    activities: int = size(14, 2, 300),
    resources: int = size(3, 1, 30),
    arcs_per_activity: float = size(1.2, 0.1, 6),
    resource_factor: float = size(0.7, 0.05, 1),
    max_duration: int = data(10, 1, 10_000),
    max_use: int = data(10, 1, 200),
    resource_strength: float = data(0.3, 0, 1),
    transitivity: bool = option("triangle rows make the order transitive"),
    integer_flows: bool = option("resource flows are integer variables"),
    integer_times: bool = option("start times are integer variables"),
) -> Instance:
    """Resource-constrained project scheduling in continuous time. Resource units flow from finished
    activities to later ones, and sequencing binaries with big-M rows allow each flow."""
    duration = integers(rng, max_duration, activities)
    before, after = _precedences(rng, activities, arcs_per_activity)
    use, capacity = _resources(rng, activities, resources, resource_factor, resource_strength, max_use)
    plan = _serial_schedule(duration, before, after, use, capacity)
    horizon = duration.sum()
    distinct = ~np.eye(activities, dtype=bool)
    through = np.vstack([use, capacity])
    most = np.minimum(through[:, None], through) * np.pad(distinct, (0, 1), constant_values=True)[..., None]

    model = Model()
    start = model.variables(activities, 0, horizon - duration, integral=integer_times, name="start")
    precedes = model.binary(distinct.shape, where=distinct, name="precedes")
    flow = model.variables(most.shape, integral=integer_flows, where=most > 0, name="flow")
    makespan = model.variables(integral=integer_times, name="makespan")
    model.minimize(makespan)
    model.add(makespan >= start + duration, name="last_end")
    model.add(precedes[before, after] == 1, name="precedence", labels=[(before, after)])
    model.add(precedes + precedes.T <= 1, where=np.triu(distinct), name="one_order")
    model.add(start >= (start + duration)[:, None] - horizon * (1 - precedes), where=distinct, name="timing")
    model.add(flow[:-1, :-1] <= most[:-1, :-1] * precedes[..., None], name="link")
    model.add(flow.sum(axis=0) == through, name="receive")
    model.add(flow.sum(axis=1) == through, name="hand_over")
    if transitivity:
        i, j, k = np.nonzero(distinct[:, :, None] & distinct[:, None] & distinct)
        model.add(
            precedes[i, j] + precedes[j, k] - precedes[i, k] <= 1, name="transitive", labels=[(i, j, k)]
        )

    model.start(start, plan)
    model.start(precedes, (plan + duration)[:, None] <= plan)
    model.start(flow, _handovers(plan, duration, use, capacity))
    model.start(makespan, horizon)
    return model.build()


@formulation(
    "project-scheduling-multi-skill",
    family="project-scheduling",
    reference="Correia, Lourenço and Saldanha-da-Gama (2012), Project scheduling with flexible resources: "
    "formulation and inequalities",
)
def project_scheduling_multi_skill(
    rng: Generator,
    activities: int = size(12, 2, 300),
    workers: int = size(8, 2, 200),
    skills: int = size(3, 1, 30),
    mastery: float = size(0.5, 0.05, 1),
    arcs_per_activity: float = size(1.0, 0.1, 6),
    max_duration: int = data(10, 1, 10_000),
    team_share: float = data(0.35, 0.05, 0.9),
    team_variables: bool = option("a binary says that a worker is on an activity's team", default=True),
    workload_bounds: bool = option("each worker's total work bounds the makespan"),
    at_least: bool = option("skill requirements are covering inequalities"),
    integer_times: bool = option("start times are integer variables", default=True),
) -> Instance:
    """Multi-skill project scheduling. Staff each activity with workers who master the skills it needs; two
    activities that share a worker must be sequenced, and the makespan is minimised."""
    duration = integers(rng, max_duration, activities)
    before, after = _precedences(rng, activities, arcs_per_activity)
    masters = membership(rng, workers, skills, mastery).toarray() > 0
    team = membership(rng, activities, workers, team_share).toarray().astype(int)
    role = one_hot((masters * rng.uniform(1, 2, (activities, workers, skills))).argmax(axis=2), skills)
    need = (role * team[..., None]).sum(axis=1)
    plan = _serial_schedule(duration, before, after, team, np.ones(workers, int))
    horizon = duration.sum()
    distinct = ~np.eye(activities, dtype=bool)
    one, other = np.triu_indices(activities, 1)

    model = Model()
    start = model.variables(activities, 0, horizon - duration, integral=integer_times, name="start")
    performs = model.binary(
        (activities, workers, skills), where=masters & (need > 0)[:, None], name="performs"
    )
    precedes = model.binary(distinct.shape, where=distinct, name="precedes")
    makespan = model.variables(integral=integer_times, name="makespan")
    model.minimize(makespan)
    model.add(makespan >= start + duration, name="last_end")
    model.add(start[after] >= (start + duration)[before], name="precedence", labels=[(before, after)])
    model.add(start >= (start + duration)[:, None] - horizon * (1 - precedes), where=distinct, name="timing")
    model.add(performs.sum(axis=1) >= need if at_least else performs.sum(axis=1) == need, name="need")
    works = performs.sum(axis=2)
    if team_variables:
        works = model.binary((activities, workers), name="works")
        model.add(works == performs.sum(axis=2), name="team")
        model.start(works, team)
    else:
        model.add(works <= 1, name="one_skill")
    model.add(
        works[one] + works[other] <= 1 + (precedes[one, other] + precedes[other, one])[:, None],
        name="shared_worker",
        labels=[(one, other), None],
    )
    if workload_bounds:
        model.add(duration @ works <= makespan, name="workload")

    model.start(start, plan)
    model.start(performs, role * team[..., None])
    model.start(precedes, (plan + duration)[:, None] <= plan)
    model.start(makespan, horizon)
    return model.build()

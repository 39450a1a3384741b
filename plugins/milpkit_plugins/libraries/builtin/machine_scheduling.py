"""Machine scheduling: jobs of one operation on a single machine or on parallel ones."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, concatenate, data, formulation, option, size
from milpkit.graphs import both_ways
from milpkit.sampling import correlated, integers, one_hot


def _in_turn(duration: np.ndarray, machines: int) -> np.ndarray:
    """Start times when the jobs are dealt to the machines in turn and run back to back."""
    rounds = np.pad(duration, (0, -len(duration) % machines)).reshape(-1, machines)
    return (rounds.cumsum(axis=0) - rounds).ravel()[: len(duration)]


@formulation(
    "machine-scheduling",
    reference="Sousa and Wolsey (1992), A time indexed formulation of non-preemptive single machine "
    "scheduling problems",
)
def machine_scheduling(
    rng: Generator,
    jobs: int = size(15, 2, 2000),
    machines: int = size(2, 1, 50),
    max_duration: int = size(8, 1, 200),
    window_share: float = size(0.8, 0.02, 1),
    due_date_tightness: float = data(0.5, 0, 1),
    max_weight: int = data(10, 1, 1000),
    capacity: str = choice(
        pooled="identical machines share one capacity row per period",
        dedicated="each job is placed on a named machine, at a cost that depends on the machine",
        flow="machines are units of flow along the time line, with idle arcs",
        cumulative="each job draws its own amount of a renewable resource",
    ),
    rejection: bool = option("jobs may be rejected, losing their revenue"),
    precedences: bool = option("some jobs must wait for others"),
    time_variables: bool = option(
        "finish times, tardiness and spare capacity are variables with their own rows"
    ),
) -> Instance:
    """Time-indexed scheduling on single or parallel machines. Binaries choose each job's start period between
    its release date and deadline, within the capacity of every period, to minimise weighted tardiness."""
    duration = integers(rng, max_duration, jobs)
    weight = integers(rng, max_weight, jobs)
    plan = _in_turn(duration, machines)
    horizon = int((plan + duration).max()) + max_duration
    release = np.maximum(0, plan - rng.integers(round(window_share * horizon) + 1, size=jobs))
    latest = np.minimum(release + round(window_share * horizon), horizon - duration)
    due = (
        release
        + duration
        + np.round((1 - due_date_tightness) * rng.uniform(0, 0.5, jobs) * (latest - release))
    )
    draw = integers(rng, 10, jobs) if capacity == "cumulative" else np.ones(jobs)
    lines = machines if capacity == "dedicated" else 1
    tooling = integers(rng, max_weight, (jobs, lines)) * (capacity == "dedicated")
    time = np.arange(horizon)
    job, begin = np.nonzero((release[:, None] <= time) & (time <= latest[:, None]))
    finish = begin + duration[job]

    model = Model()
    starts = model.binary((len(job), lines), name="starts", labels=[(job, begin), None])
    model.start(starts, (begin == plan[job])[:, None] & one_hot(job % lines, lines))
    chosen = starts.sum(axis=1)
    done = chosen.sum_by(job, jobs)
    model.add(done <= 1 if rejection else done == 1, name="start_once")
    if capacity == "flow":
        idle = model.integer(horizon, 0, machines, name="idle")
        change = chosen.sum_by(begin, horizon + 1)[:-1] - chosen.sum_by(finish, horizon + 1)[:-1]
        model.add(change + idle - idle.shift() == machines * (time == 0), name="machine_flow")
        model.start(idle, machines - model.value(change).cumsum())
    else:
        slot, lag = np.nonzero(np.arange(max_duration) < duration[job, None])
        load = (draw[job, None] * starts)[slot].sum_by(begin[slot] + lag, horizon)
        limit = max(machines // lines, model.value(load).max())
        if time_variables:
            spare = model.continuous(load.shape, name="spare")
            model.add(load + spare == limit, name="capacity")
            model.start(spare, limit - model.value(load))
        else:
            model.add(load <= limit, name="capacity")
    if precedences:
        waits = np.flatnonzero(rng.random(max(0, jobs - machines)) < 0.5)
        starting = (begin * chosen).sum_by(job, jobs) + horizon * rejection * (1 - done)
        model.add(
            starting[waits + machines] >= starting[waits] + duration[waits] * done[waits],
            name="precedence",
            labels=[(waits, waits + machines)],
        )
    tardiness = (np.maximum(0, finish - due[job]) * chosen).sum_by(job, jobs)
    if time_variables:
        late_by = model.continuous(jobs, name="late_by")
        model.add(
            late_by >= model.define((finish * chosen).sum_by(job, jobs), name="finish") - due, name="due"
        )
        model.start(late_by, model.value(tardiness))
        tardiness = late_by
    lost_revenue = rejection * 2 * (weight * duration) @ (1 - done)
    model.minimize(weight @ tardiness + (tooling[job] * starts).sum() + lost_revenue)
    return model.build()


@formulation(
    "machine-scheduling-sequencing",
    family="machine-scheduling",
    reference="Beasley, Krishnamoorthy, Sharaiha and Abramson (2000), Scheduling aircraft landings: the "
    "static case",
)
def machine_scheduling_sequencing(
    rng: Generator,
    jobs: int = size(25, 2, 2000),
    machines: int = size(2, 2, 20),
    window_share: float = size(0.6, 0.02, 2),
    max_separation: int = data(15, 2, 10_000),
    congestion: float = data(0.7, 0.1, 1),
    big_m_factor: float = data(1.0, 1, 100),
    shop: str = choice(
        single="all jobs share one machine or runway",
        parallel="jobs are assigned to parallel machines, and only those that share one are separated",
        optional="jobs may be turned down, and only accepted ones are separated",
    ),
    two_binaries: bool = option("each pair has a precedence binary for either order", default=True),
    earliness: bool = option("starting early is penalised as well", default=True),
    integer_times: bool = option("start times are integer variables"),
) -> Instance:
    """Sequencing with time windows and big-M precedence binaries, as in single-machine weighted tardiness and
    aircraft landing. Jobs keep a sequence-dependent separation and start close to their target times."""
    kind = rng.integers(4, size=jobs)
    separation = integers(rng, max_separation, (4, 4), spread=0.5)[kind[:, None], kind]
    lines = machines if shop == "parallel" else 1
    plan = _in_turn(separation.max(axis=1), lines)
    width = np.ceil(window_share * (plan.max() + max_separation))
    release = np.maximum(0, plan - np.round(width * rng.uniform(0.3, 0.9, jobs)))
    deadline = release + width
    target = np.round(release + (plan - release) * (1 - congestion * rng.random(jobs)))
    weight = integers(rng, 30, jobs, spread=0.7)
    reach = deadline[:, None] + separation - release
    one, other = np.nonzero(np.triu((reach > 0) & (reach.T > 0), 1))
    first, second = both_ways(one, other)

    model = Model()
    start = model.variables(jobs, release, deadline, integral=integer_times, name="start")
    late = model.continuous(jobs, name="late")
    early = model.continuous(jobs, where=earliness, name="early")
    accepted = model.binary(jobs, where=shop == "optional", name="accepted")
    model.start(accepted, 1)
    turned_down = 10 * max_separation * (shop == "optional") * (1 - accepted)
    model.minimize(weight @ (late + early + turned_down))
    model.add(start - target == late - early if earliness else start - target <= late, name="target")
    if shop == "parallel":
        runs_on = model.binary((jobs, lines), name="runs_on")
        meet = model.binary(len(one), name="meet", labels=[(one, other)])
        model.add(runs_on.sum(axis=1) == 1, name="assign")
        model.add(
            meet[:, None] >= runs_on[one] + runs_on[other] - 1,
            name="same_machine",
            labels=[(one, other), None],
        )
        model.start(runs_on, one_hot(np.arange(jobs) % lines, lines))
        model.start(meet, one % lines == other % lines)
        exempt = 1 - meet
    else:
        exempt = 2 * (shop == "optional") - accepted[one] - accepted[other]
    forward = model.binary(len(one), name="forward", labels=[(one, other)])
    model.start(forward, model.value(exempt) == 0)
    if two_binaries:
        backward = model.binary(len(one), name="backward", labels=[(one, other)])
        model.add(
            forward + backward == 1 if shop == "single" else forward + backward >= 1 - exempt,
            name="one_order",
            labels=[(one, other)],
        )
        relaxed = concatenate([1 - forward, 1 - backward])
    else:
        relaxed = concatenate([1 - forward + exempt, forward + exempt])
    big_m = np.ceil(big_m_factor * reach[first, second])
    model.add(
        start[second] >= start[first] + separation[first, second] - big_m * relaxed,
        name="separation",
        labels=[(first, second)],
    )

    model.start(start, plan)
    model.start(late, plan - target)
    return model.build()


@formulation(
    "machine-scheduling-parallel",
    family="machine-scheduling",
    reference="Lenstra, Shmoys and Tardos (1990), Approximation algorithms for scheduling unrelated "
    "parallel machines",
)
def machine_scheduling_parallel(
    rng: Generator,
    jobs: int = size(80, 2, 50_000),
    machines: int = size(8, 2, 500),
    eligible_share: float = size(1.0, 0.05, 1),
    jobs_per_family: int = size(5, 1, 200),
    max_duration: int = data(100, 2, 100_000),
    job_correlation: float = data(0.5, 0, 1),
    family_setups: bool = option("a machine needs a setup for each job family that it runs"),
    load_variables: bool = option("each machine's load is a variable with its own equality row"),
    job_limit: bool = option("a machine takes a limited number of jobs"),
    balance: bool = option("the gap between the largest and smallest load is minimised"),
    integer_makespan: bool = option("the makespan is an integer variable"),
) -> Instance:
    """Unrelated parallel machine scheduling, or load balancing. Assign each job to one eligible machine to
    minimise the makespan, the largest total processing time on any machine."""
    work = integers(rng, max_duration, (jobs, 1)).repeat(machines, axis=1)
    duration = correlated(rng, work, job_correlation)
    plan = one_hot(np.arange(jobs) % machines, machines)
    eligible = plan | (rng.random((jobs, machines)) < eligible_share)
    family = np.arange(jobs) // jobs_per_family
    setup_time = integers(rng, max_duration, family[-1] + 1, spread=0.5)

    model = Model()
    runs_on = model.binary((jobs, machines), where=eligible, name="runs_on")
    set_up = model.binary((family[-1] + 1, machines), where=family_setups, name="set_up")
    makespan = model.variables(integral=integer_makespan, name="makespan")
    lightest = model.continuous(where=balance, name="lightest")
    model.start(runs_on, plan)
    in_family = runs_on.sum_by(family, family[-1] + 1)
    model.start(set_up, model.value(in_family) > 0)
    model.minimize(makespan - lightest)
    model.add(runs_on.sum(axis=1) == 1, name="assign")
    load = (duration * runs_on).sum(axis=0) + setup_time @ set_up
    model.start(makespan, model.value(load).max())
    if load_variables:
        load = model.define(load, name="load")
    model.add(load <= makespan, name="most_load")
    if balance:
        model.add(load >= lightest, name="least_load")
    if family_setups:
        model.add(runs_on <= set_up[family], where=eligible, name="setup")
    if family_setups and balance:  # Or a needless setup would pad the lightest load.
        model.add(set_up <= in_family, name="setup_needed")
    if job_limit:
        model.add(runs_on.sum(axis=0) <= jobs // machines + 1, name="most_jobs")
    return model.build()


@formulation(
    "machine-scheduling-setups",
    family="machine-scheduling",
    reference="Avalos-Rosales, Angel-Bello and Alvarez (2015), Efficient metaheuristic algorithm and "
    "re-formulations for the unrelated parallel machine scheduling problem with sequence and "
    "machine-dependent setup times",
)
def machine_scheduling_setups(
    rng: Generator,
    jobs: int = size(12, 2, 500),
    machines: int = size(2, 1, 30),
    successor_share: float = size(1.0, 0.05, 1),
    max_duration: int = data(99, 2, 10_000),
    max_setup: int = data(50, 1, 10_000),
    big_m_factor: float = data(1.0, 1, 100),
    assignment_variables: bool = option("binaries say which machine runs each job", default=True),
    timing_per_machine: bool = option("the big-M timing rows are written for each machine"),
    tardiness: bool = option("total tardiness is minimised in place of the makespan"),
    integer_times: bool = option("completion times are integer variables"),
) -> Instance:
    """Parallel machine scheduling with sequence-dependent setup times. Binaries say which job directly
    follows which on each machine, and big-M rows carry completion times along the sequences."""
    nodes = jobs + 1  # Node 0 starts and ends every machine's sequence.
    duration = integers(rng, max_duration, (nodes, machines)) * (np.arange(nodes) > 0)[:, None]
    setup = integers(rng, max_setup, (nodes, nodes)) * (np.arange(nodes) > 0)
    job = np.arange(1, nodes)
    previous, home = np.maximum(0, job - machines), (job - 1) % machines
    allowed = rng.random((nodes, nodes)) < successor_share
    allowed[0] = allowed[:, 0] = allowed[previous, job] = True
    tail, head = np.nonzero(allowed & ~np.eye(nodes, dtype=bool))
    takes = setup[tail, head, None] + duration[head]
    length = setup[previous, job] + duration[job, home]
    plan = _in_turn(length, machines) + length
    due = np.round(rng.uniform(0.2, 0.8, jobs) * plan.max())
    big_m = round(big_m_factor * nodes * (max_duration + max_setup))

    model = Model()
    follows = model.binary((len(tail), machines), name="follows", labels=[(tail, head), None])
    completion = model.variables(nodes, integral=integer_times, where=np.arange(nodes) > 0, name="completion")
    used = np.where(head > 0, tail == previous[head - 1], tail + machines > jobs)
    model.start(follows, used[:, None] & one_hot(home[np.maximum(tail, head) - 1], machines))
    model.start(completion[1:], plan)
    entering, leaving = follows.sum_by(head, nodes), follows.sum_by(tail, nodes)
    runs_on = entering[1:]
    if assignment_variables:
        runs_on = model.binary((jobs, machines), name="runs_on", labels=[job, None])
        model.add(runs_on == entering[1:], name="enter", labels=[job, None])
        model.start(runs_on, one_hot(home, machines))
    model.add(runs_on.sum(axis=1) == 1, name="assign", labels=[job])
    model.add(runs_on == leaving[1:], name="leave", labels=[job, None])
    model.add(leaving[0] <= 1, name="first_job")
    gap = completion[head] - completion[tail]
    if timing_per_machine:
        model.add(
            gap[:, None] >= takes - big_m * (1 - follows),
            where=head[:, None] > 0,
            name="timing",
            labels=[(tail, head), None],
        )
    else:
        model.add(
            gap >= (takes * follows).sum(axis=1) - big_m * (1 - follows.sum(axis=1)),
            where=head > 0,
            name="timing",
            labels=[(tail, head)],
        )
    if tardiness:
        late = model.continuous(jobs, name="late", labels=[job])
        model.add(late >= completion[1:] - due, name="due", labels=[job])
        model.minimize(late.sum())
        model.start(late, plan)
    else:
        makespan = model.continuous(name="makespan")
        model.add(makespan >= completion[1:], name="last_end", labels=[job])
        model.add(makespan >= (takes * follows).sum(axis=0), name="load")
        model.minimize(makespan)
        model.start(makespan, plan.max())
    return model.build()


@formulation("machine-scheduling-positional", family="machine-scheduling")
def machine_scheduling_positional(
    rng: Generator,
    jobs: int = size(20, 2, 1000),
    position_share: float = size(1.0, 0.05, 1),
    max_duration: int = data(100, 2, 10_000),
    tardiness_factor: float = data(0.5, 0, 0.9),
    release_spread: float = data(0.4, 0.05, 1),
    objective: str = choice(
        tardiness="total tardiness is minimised",
        late_jobs="the number of late jobs is minimised",
        maximum_lateness="the maximum lateness is minimised",
    ),
    release_dates: bool = option("jobs have release dates", default=True),
    integer_times: bool = option("completion times are integer variables"),
) -> Instance:
    """Single-machine scheduling with positional variables. Assign jobs to the positions of a sequence; each
    position has a completion time, which is compared with the due date of the job that it holds."""
    duration = integers(rng, max_duration, jobs)
    work = duration.sum()
    release = np.sort(np.round(rng.uniform(0, release_spread * work, jobs))) * release_dates
    due = release + duration + np.round(rng.uniform(0, (1 - tardiness_factor) * work, jobs))
    allowed = abs(np.arange(jobs)[:, None] - np.arange(jobs)) <= max(1, position_share * jobs)
    horizon = work + release.max()

    model = Model()
    holds = model.binary((jobs, jobs), where=allowed, name="holds")
    completion = model.variables(jobs, integral=integer_times, name="completion")
    model.add(holds.sum(axis=0) == 1, name="one_position")
    model.add(holds.sum(axis=1) == 1, name="one_job")
    if release_dates:
        model.add(completion >= completion.shift() + holds @ duration, name="sequence")
        model.add(completion >= holds @ (release + duration), name="release")
    else:
        model.add(completion == completion.shift() + holds @ duration, name="sequence")
    if objective == "late_jobs":
        penalty, unit = model.binary(jobs, name="penalty"), horizon
    else:
        penalty, unit = model.continuous(jobs if objective == "tardiness" else 1, name="penalty"), 1
    model.add(completion - holds @ due <= unit * penalty, name="due")
    model.minimize(penalty.sum())

    model.start(holds, np.eye(jobs))
    model.start(completion, release.max() + duration.cumsum())
    model.start(penalty, horizon / unit)
    return model.build()

"""Educational timetabling: lectures and exams that share people must not share a time."""

import numpy as np
from numpy.random import Generator
from scipy import sparse

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import random_graph
from milpkit.sampling import integers, one_hot, subsets


def _compatible_groups(rng: Generator, groups: int, members: int, events: int, bands: int) -> np.ndarray:
    """Groups of events from different bands, where event `e` lies in band `e % bands`."""
    band = subsets(rng, groups, min(bands, events), members)
    return band + bands * rng.integers((events - 1 - band) // bands + 1)


@formulation(
    "course-timetabling",
    reference="Burke, Mareček, Parkes and Rudová (2010), Decomposition, reformulation, and diving in "
    "university course timetabling",
)
def course_timetabling(
    rng: Generator,
    courses: int = size(20, 2, 1500),
    days: int = size(5, 2, 30),
    slots: int = size(4, 2, 16),
    curricula_per_course: float = size(0.5, 0.05, 10),
    curriculum_size: int = size(4, 2, 30),
    availability: float = size(0.85, 0.1, 1),
    lectures: int = data(3, 1, 6),
    max_students: int = data(200, 2, 2000),
    rooms: str = choice(
        assigned="each lecture gets a room, and students without a seat are penalised",
        stable="each lecture gets a room, and every further room that a course uses is penalised",
        counted="rooms are only counted in each period",
    ),
    spread: bool = option("a course's lectures should fall on different days"),
    compact: bool = option("isolated lectures in a curriculum's day are penalised"),
    period_variables: bool = option("binaries mark the periods in which each curriculum is busy"),
) -> Instance:
    """Curriculum-based university course or school timetabling. Assign lectures to periods and rooms so that
    no room, teacher or student group has two at once, at the least penalty for soft constraints."""
    periods, lectures = days * slots, min(lectures, days)
    bands = periods // lectures
    plan = np.arange(courses)[:, None] % bands == rng.permutation(periods) // lectures
    curricula = _compatible_groups(
        rng, max(1, round(curricula_per_course * courses)), curriculum_size, courses, bands
    )
    available = plan | (rng.random(plan.shape) < availability)
    dislike = integers(rng, 5, plan.shape)
    room_count = (courses - 1) // bands + 1
    students, seats = (
        integers(rng, max_students, courses),
        integers(rng, max_students, room_count, spread=0.7),
    )

    model = Model()
    if rooms == "counted":
        meets = model.binary(plan.shape, where=available, name="meets")
        model.start(meets, plan)
        model.add(meets.sum(axis=0) <= room_count, name="rooms")
        penalty = (dislike * meets).sum()
    else:
        held = model.binary((courses, periods, room_count), where=available[..., None], name="held")
        model.start(held, plan[..., None] & one_hot(np.arange(courses) // bands, room_count)[:, None])
        meets = held.sum(axis=2)
        model.add(held.sum(axis=0) <= 1, name="room")
        model.add(meets <= 1, name="one_room")
        penalty = ((dislike[..., None] + np.maximum(0, students[:, None, None] - seats)) * held).sum()
    if rooms == "stable":
        uses = model.binary((courses, room_count), name="uses")
        model.add(held <= uses[:, None], where=available[..., None], name="use_room")
        model.start(uses, 1)
        penalty += uses.sum() - courses
    model.add(meets.sum(axis=1) == lectures, name="lectures")
    busy = meets[curricula].sum(axis=1)
    if period_variables:
        marked = model.binary(busy.shape, name="marked")
        model.start(marked, model.value(busy))
        model.add(marked == busy, name="busy")
        busy = marked
    else:
        model.add(busy <= 1, name="clash")
    if spread:
        taught, missing = (
            model.binary((courses, days), name="taught"),
            model.integer(courses, 0, days, name="missing"),
        )
        model.add(taught <= meets.reshape(courses, days, slots).sum(axis=2), name="day")
        model.add(taught.sum(axis=1) + missing >= lectures, name="spread")
        model.start(missing, lectures)
        penalty += 5 * missing.sum()
    if compact:
        by_day = busy.reshape(-1, days, slots)
        isolated = model.binary(by_day.shape, name="isolated")
        model.add(by_day - by_day.shift(1) - by_day.shift(-1) <= isolated, name="compact")
        model.start(isolated, 1)
        penalty += 2 * isolated.sum()
    model.minimize(penalty)
    return model.build()


@formulation(
    "course-timetabling-start-times",
    family="course-timetabling",
    reference="Manne (1960), On the job-shop scheduling problem; "
    "Schaerf (1999), A survey of automated timetabling",
)
def course_timetabling_start_times(
    rng: Generator,
    lectures: int = size(30, 3, 3000),
    conflict_density: float = size(0.4, 0.01, 1),
    absences_per_lecture: float = size(2.0, 0.1, 50),
    slots: int = data(12, 4, 100),
    days: int = data(5, 2, 30),
    max_length: int = data(3, 1, 12),
    big_m_factor: float = data(1.0, 1, 100),
    weeks_apart: bool = option("a start time names a week as well as a day and a slot", default=True),
    absences: bool = option("each lecture falls before or after every absence of its teacher", default=True),
    soft_conflicts: bool = option("overlaps are allowed at a penalty"),
    series: bool = option("the lectures of a series keep their order"),
    window_rows: bool = option("rows set teaching hours and fix some decisions in advance"),
) -> Instance:
    """Lecture or meeting scheduling with integer start times. For every two events that share people, a
    binary and two big-M rows put one before the other."""
    length = integers(rng, min(max_length, slots), lectures)
    per_day = slots // length.max()
    weeks = max(2, int(np.ceil(conflict_density * lectures / (per_day * days))))
    planned_day, turn = np.divmod(rng.integers(weeks * days * per_day, size=lectures), per_day)
    planned_slot = turn * length.max()
    plan = planned_day * slots + planned_slot
    one, other = random_graph(rng, lectures, conflict_density * lectures)
    one, other = (ends[plan[one] != plan[other]] for ends in (one, other))
    big_m = round(big_m_factor * weeks * days * slots)
    urgency = integers(rng, 5, lectures)

    model = Model()
    latest = slots - length
    slot = model.integer(lectures, 0, latest, name="slot")
    day = model.integer(lectures, 0, (days if weeks_apart else weeks * days) - 1, name="day")
    week = model.integer(lectures, 0, weeks - 1, where=weeks_apart, name="week")
    start = slot + slots * day + slots * days * week
    model.start(slot, planned_slot)
    model.start(day, planned_day % days if weeks_apart else planned_day)
    model.start(week, planned_day // days)
    before = model.binary(len(one), name="before", labels=[(one, other)])
    overlap = model.binary(len(one), where=soft_conflicts, name="overlap", labels=[(one, other)])
    model.start(before, plan[one] < plan[other])
    model.minimize(urgency @ start + 2 * slots * overlap.sum())
    model.add(
        start[one] + length[one] <= start[other] + big_m * (1 - before + overlap),
        name="first",
        labels=[(one, other)],
    )
    model.add(
        start[other] + length[other] <= start[one] + big_m * (before + overlap),
        name="second",
        labels=[(one, other)],
    )
    if absences:
        absent = rng.integers(lectures, size=max(1, round(absences_per_lecture * lectures)))
        away = (planned_day[absent] + rng.integers(1, weeks * days, len(absent))) % (weeks * days) * slots
        earlier = model.binary(len(absent), name="earlier")
        model.start(earlier, plan[absent] < away)
        model.add(start[absent] + length[absent] <= away + big_m * (1 - earlier), name="before_absence")
        model.add(start[absent] >= away + slots - big_m * earlier, name="after_absence")
    if series:
        pairs = np.arange(lectures // 2 * 2).reshape(-1, 2)
        lead, sequel = np.take_along_axis(pairs, plan[pairs].argsort(axis=1), axis=1).T
        model.add(
            start[lead] + length[lead] <= start[sequel],
            where=plan[lead] < plan[sequel],
            name="series",
            labels=[(lead, sequel)],
        )
    if window_rows:
        fixed = rng.random(lectures) < 0.3
        model.add(slot == planned_slot, where=fixed, name="fixed_slot")
        model.add(slot >= np.minimum(planned_slot, 2), where=~fixed, name="earliest")
        model.add(slot <= np.maximum(planned_slot, latest - 2), where=~fixed, name="latest")
        is_hard = rng.random(len(one)) < 0.1
        model.add(overlap == 0, where=is_hard, name="no_overlap", labels=[(one, other)])
    return model.build()


@formulation(
    "course-timetabling-exams",
    family="course-timetabling",
    reference="Carter, Laporte and Lee (1996), Examination timetabling: algorithmic strategies and "
    "applications",
)
def course_timetabling_exams(
    rng: Generator,
    exams: int = size(25, 3, 2000),
    periods: int = size(8, 3, 80),
    cohorts_per_exam: float = size(0.8, 0.1, 20),
    exams_per_cohort: int = size(3, 2, 15),
    max_cohort: int = data(40, 1, 2000),
    spare_seats: float = data(0.2, 0, 3),
    cliques: bool = option("one row per cohort and period replaces the pairwise conflict rows"),
    seating: bool = option("the seats in each period are limited", default=True),
    penalty_per_period: bool = option("each back-to-back pair has a penalty variable for every period"),
    binary_penalties: bool = option("penalty variables are declared binary", default=True),
) -> Instance:
    """Examination timetabling. Give each exam a period so that no student sits two at once, and as few
    students as possible have exams in consecutive periods."""
    cohorts = _compatible_groups(
        rng, max(1, round(cohorts_per_exam * exams)), exams_per_cohort, exams, periods
    )
    students = integers(rng, max_cohort, len(cohorts))
    takes = sparse.csr_array(
        (np.ones(cohorts.size), cohorts.ravel(), np.arange(len(cohorts) + 1) * cohorts.shape[1]),
        shape=(len(cohorts), exams),
    )
    one, other, shared = sparse.find(sparse.triu(takes.T @ (takes * students[:, None]), 1))
    enrolled = students @ takes

    model = Model()
    sits = model.binary((exams, periods), name="sits")
    clash = model.variables(
        (len(one), periods - 1 if penalty_per_period else 1),
        0,
        1,
        integral=binary_penalties,
        name="clash",
        labels=[(one, other), None],
    )
    model.start(sits, one_hot(np.arange(exams) % periods, periods))
    model.start(clash, 1)
    model.minimize((shared @ clash).sum())
    model.add(sits.sum(axis=1) == 1, name="assign")
    model.add(sits.combine(takes) <= 1 if cliques else sits[one] + sits[other] <= 1, name="conflict")
    model.add(sits[one, :-1] + sits[other, 1:] <= 1 + clash, name="back_to_back", labels=[(one, other), None])
    model.add(
        sits[one, 1:] + sits[other, :-1] <= 1 + clash,
        name="back_to_back_reversed",
        labels=[(one, other), None],
    )
    if seating:
        model.add(
            enrolled @ sits <= np.ceil((1 + spare_seats) * model.value(enrolled @ sits).max()), name="seats"
        )
    return model.build()

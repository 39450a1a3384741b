import itertools

import numpy as np
from enumeration import best, subsets, vectors
from options import each_option
from oracle import optimum

from milpkit.sampling import one_hot
from milpkit_plugins.libraries.builtin.course_timetabling import (
    course_timetabling,
    course_timetabling_exams,
    course_timetabling_start_times,
)


@each_option(course_timetabling, courses=4, days=2, slots=2, lectures=2, curriculum_size=2, max_students=10)
def test_curricula_match_brute_force(instance, d):
    pairs = np.array(list(itertools.combinations(range(d.periods), 2)))
    when = pairs[vectors([len(pairs)] * 4)]
    meets = one_hot(when, d.periods).any(axis=2)
    busy = meets[:, d.curricula].sum(axis=2)
    cost = (d.dislike * meets).sum(axis=(1, 2)) + 5 * d.spread * (np.diff(when // d.slots) == 0).sum(
        axis=(1, 2)
    )
    day = np.pad(busy.reshape(len(when), -1, d.slots), ((0, 0), (0, 0), (1, 1)))
    cost = cost + 2.0 * d.compact * (day[..., 1:-1] > day[..., :-2] + day[..., 2:]).sum(axis=(1, 2))
    fits = (meets.sum(axis=1) <= 2).all(axis=1) & (busy <= 1).all(axis=(1, 2))
    if d.rooms != "counted":
        room = subsets(8).reshape(-1, 4, 2)
        seating = np.maximum(0, d.students[:, None] - d.seats[room]).sum(axis=(1, 2))
        seating += (d.rooms == "stable") * (room[..., 0] != room[..., 1]).sum(axis=1)
        is_free = np.diff(np.sort((2 * when[fits, None] + room).reshape(-1, 256, 8))).all(axis=2)
        cost[fits] += np.where(is_free, seating, np.inf).min(axis=1)
    assert optimum(instance) == best(min, cost, fits, meets <= d.available)


@each_option(course_timetabling_start_times, lectures=3, conflict_density=1, slots=4, days=2)
def test_start_times_match_brute_force(instance, d):
    start = vectors([d.weeks * 8] * 3)
    end, slot = start + d.length, start % 4
    overlaps = (start[:, d.one] < end[:, d.other]) & (start[:, d.other] < end[:, d.one])
    rules = [slot + d.length <= 4, overlaps <= d.soft_conflicts]
    if d.absences:
        rules.append(start[:, d.absent] // 4 != d.away // 4)
    if d.series:
        rules.append((end[:, d.lead] <= start[:, d.sequel]) | (d.plan[d.lead] == d.plan[d.sequel]))
    if d.window_rows:
        in_hours = (slot >= np.minimum(d.planned_slot, 2)) & (
            slot <= np.maximum(d.planned_slot, 2 - d.length)
        )
        rules += [np.where(d.fixed, slot == d.planned_slot, in_hours), ~(overlaps & d.is_hard)]
    assert optimum(instance) == best(min, start @ d.urgency + 8 * overlaps.sum(axis=1), *rules)


@each_option(course_timetabling_exams, exams=6, periods=4)
def test_exams_match_brute_force(instance, d):
    period = vectors([4] * 6)
    gaps = np.diff(np.sort(period[:, d.cohorts], axis=2), axis=2)
    enrolled = d.students @ one_hot(d.cohorts, 6).any(axis=1)
    seats = (
        np.ceil((1 + d.spare_seats) * np.bincount(np.arange(6) % 4, enrolled).max()) if d.seating else np.inf
    )
    rules = gaps > 0, enrolled @ one_hot(period, 4) <= seats
    assert optimum(instance) == best(min, (gaps == 1).sum(axis=2) @ d.students, *rules)

import itertools

import numpy as np
import pytest
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin.course_timetabling import (
    course_timetabling,
    course_timetabling_exams,
    course_timetabling_start_times,
)


@pytest.mark.parametrize("compact", [False, True])
def test_curricula_match_brute_force(compact):
    instance, d = build_with_data(
        course_timetabling,
        courses=4,
        days=2,
        slots=2,
        lectures=2,
        curriculum_size=2,
        rooms="counted",
        spread=True,
        compact=compact,
    )
    weeks = [week for week in itertools.product([0, 1], repeat=4) if sum(week) == 2]
    meets = np.array(list(itertools.product(weeks, repeat=4)))
    busy = meets[:, d.curricula].sum(axis=2)
    feasible = (
        (meets <= d.available).all(axis=(1, 2))
        & (busy.max(axis=(1, 2)) <= 1)
        & (meets.sum(axis=1).max(axis=1) <= 2)
    )
    doubled = meets.reshape(len(meets), -1, 2).all(axis=2).sum(axis=1)
    isolated = (busy.reshape(len(meets), -1, 2).sum(axis=2) == 1).sum(axis=1)
    cost = (d.dislike * meets).sum(axis=(1, 2)) + 5 * doubled + 2 * compact * isolated
    assert optimum(instance) == pytest.approx(cost[feasible].min())


@pytest.mark.parametrize("soft", [False, True])
def test_start_times_match_brute_force(soft):
    instance, d = build_with_data(
        course_timetabling_start_times, lectures=3, conflict_density=1, slots=4, days=2, soft_conflicts=soft
    )
    start = np.array(list(itertools.product(range(d.weeks * 8), repeat=3)))
    end = start + d.length
    overlaps = ((start[:, d.one] < end[:, d.other]) & (start[:, d.other] < end[:, d.one])).sum(axis=1)
    feasible = (start % 4 + d.length <= 4).all(axis=1) & (start[:, d.absent] // 4 != d.away // 4).all(axis=1)
    assert optimum(instance) == pytest.approx(
        (start @ d.urgency + 8 * overlaps)[feasible & (soft | (overlaps == 0))].min()
    )


@pytest.mark.parametrize("cliques", [False, True])
def test_exams_match_brute_force(cliques):
    instance, d = build_with_data(
        course_timetabling_exams,
        exams=6,
        periods=4,
        seating=False,
        cliques=cliques,
        penalty_per_period=cliques,
    )
    period = np.array(list(itertools.product(range(4), repeat=6)))
    gaps = np.diff(np.sort(period[:, d.cohorts], axis=2), axis=2)
    assert optimum(instance) == pytest.approx(
        ((gaps == 1).sum(axis=2) @ d.students)[gaps.all(axis=(1, 2))].min()
    )

import itertools
from functools import cache

import numpy as np
import pytest
from enumeration import best, near, vectors
from linear import least
from options import each_option
from oracle import build_with_data, optimum

from milpkit.sampling import one_hot
from milpkit_plugins.libraries.builtin.nurse_rostering import (
    nurse_rostering,
    nurse_rostering_patterns,
    nurse_rostering_staffing,
    nurse_rostering_stints,
)


def rosters(days):
    """Every way to give a nurse the early shift, the late shift or a day off."""
    return one_hot(vectors([3] * days), 2)


def cover_penalty(d, surplus):
    shortfall = {"at_least": 1e9 * (surplus < 0), "exact": 1e9 * (surplus != 0), "soft": abs(surplus)}
    return shortfall[d.cover]


def cheapest_pair(d, roster, cost):
    """The best rosters of two nurses, where `cost` is by nurse and roster."""
    choices = np.array([[1, 0], [0, 1], [0, 0]])
    by_day = 100 * cover_penalty(d, choices[:, None, None] + choices[:, None] - d.demand).sum(axis=3)
    chosen = 1.0 * (roster[:, :, None] == choices).all(axis=3)
    cover = (
        np.einsum("nta,abt->ntb", chosen, by_day).reshape(len(roster), -1) @ chosen.reshape(len(roster), -1).T
    )
    cost = (
        cost + np.einsum("kts,nts->kn", d.dislike, roster) + 10 * d.weekends * roster[:, 5:].any(axis=(1, 2))
    )
    return near((cover + cost[0][:, None] + cost[1]).min())


@each_option(nurse_rostering, nurses=2, days=7, shifts=2, longest_run=4)
def test_assignment_matches_brute_force(instance, d):
    roster = rosters(7)
    roster = roster[~(roster[:, :-1, 1] & roster[:, 1:, 0]).any(axis=1)]
    works = roster.any(axis=2)
    broken = sum(works[:, day : day + 5].all(axis=1) for day in range(3))
    broken += d.no_single_days * (np.diff(works)[:, 1:] & np.diff(works)[:, :-1]).sum(axis=1)
    hours = (roster @ d.length).sum(axis=1) - (d.plan @ d.length).sum(axis=1, keepdims=True)
    cost = (30 if d.soft_rules else 1e9) * broken + 1e9 * d.contract_hours * (abs(hours) > d.max_shift_length)
    assert optimum(instance) == cheapest_pair(d, roster, cost)


@each_option(nurse_rostering_stints, nurses=2, days=6, shifts=2)
def test_stints_match_brute_force(instance, d):
    @cache
    def stints(works):
        runs = [(on, len(list(run))) for on, run in itertools.groupby(works)]
        return sum(max(0, 3 - n, n - 5) if on else max(0, 2 - n, n - 3) for on, n in runs)

    roster = rosters(6)
    penalty = np.array([stints(tuple(works)) for works in roster.any(axis=2).tolist()])
    penalty += d.workload * abs(roster.sum(axis=(1, 2)) - 4)
    penalty += d.unwanted_successions * (roster[:, :-1, 1] & roster[:, 1:, 0]).sum(axis=1)
    assert optimum(instance) == cheapest_pair(d, roster, 10 * penalty)


@each_option(nurse_rostering_patterns, nurses=4, patterns=6, days=3)
def test_patterns_match_brute_force(instance, d):
    picks = vectors([6 + d.optional_staff] * 4)
    works = d.pattern[range(4), picks % 6] * (picks < 6)[..., None]
    dislike = d.dislike[range(4), picks % 6] * (picks < 6)
    off_target = cover_penalty(d, d.counts_as.astype(int) @ works - d.demand).sum(axis=(1, 2))
    assert optimum(instance) == best(
        min, dislike.sum(axis=1) + 4 * d.fairness * dislike.max(axis=1) + 100 * off_target
    )


def test_staffing_matches_brute_force():
    instance, d = build_with_data(
        nurse_rostering_staffing, periods=5, shift_length=3, lengths=1, peak_demand=4
    )
    starting = np.array(list(itertools.product(range(int(d.demand.max()) + 1), repeat=5)))
    on_duty = sum(np.roll(starting, lag, axis=1) for lag in range(3))
    assert optimum(instance) == pytest.approx((starting @ d.wage[0])[(on_duty >= d.demand).all(axis=1)].min())


@each_option(nurse_rostering_staffing, periods=8, shift_length=3, lengths=2, peak_demand=9)
def test_staffing_matches_a_model_of_whole_shifts(instance, d):
    shifts = np.zeros((2, 2, 8, 8))  # By time of the break, length, start and period.
    for late, kind, start in np.ndindex(2, 2, 8):
        hours = [h for h in range(3 + kind) if not (d.breaks and h == (3 + kind) // 2 + late)]
        shifts[late, kind, start, (start + np.array(hours)) % 8] = 1

    def plan(workers, used, short):
        starting = workers.sum(axis=0)
        yield (d.wage * starting).sum() + 25 * short.sum()
        yield np.tensordot(workers, shifts, 3) + d.understaffing * short - d.demand
        if d.few_shift_types:
            yield from (d.demand.max() * used - starting, 1 - used, 5 - used.sum())
        if d.part_time_limit:
            yield 0.3 * starting.sum() - starting[0].sum()

    assert optimum(instance) == near(least(plan, (2, 2, 8), (2, 8), 8, whole=2))

import itertools

import numpy as np
import pytest
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin.nurse_rostering import (
    nurse_rostering,
    nurse_rostering_patterns,
    nurse_rostering_staffing,
    nurse_rostering_stints,
)


def rosters(nurses, days):
    """Every way to give each nurse the early shift, the late shift or a day off."""
    shift = np.array(list(itertools.product(range(3), repeat=nurses * days)))
    return shift.reshape(-1, nurses, days, 1) == np.arange(2)


@pytest.mark.parametrize("cover", ["at_least", "exact", "soft"])
def test_assignment_matches_brute_force(cover):
    instance, d = build_with_data(
        nurse_rostering, nurses=2, days=4, shifts=2, contract_hours=False, no_single_days=True, cover=cover
    )
    roster = rosters(2, 4)
    works, surplus = roster.any(axis=3), roster.sum(axis=1) - d.demand
    rushed = (roster[:, :, :-1, 1] & roster[:, :, 1:, 0]).any(axis=(1, 2))
    single = (np.diff(works)[..., 1:] & np.diff(works)[..., :-1]).any(axis=(1, 2))
    covered = {"at_least": surplus >= 0, "exact": surplus == 0, "soft": surplus < 9}[cover].all(axis=(1, 2))
    cost = (d.dislike * roster).sum(axis=(1, 2, 3)) + 100 * (cover == "soft") * abs(surplus).sum(axis=(1, 2))
    assert optimum(instance) == pytest.approx(cost[covered & ~rushed & ~single].min())


def test_stints_match_brute_force():
    instance, d = build_with_data(nurse_rostering_stints, nurses=2, days=4, shifts=2, workload=False)

    def stint_cost(works):
        runs = [(on, len(list(run))) for on, run in itertools.groupby(works)]
        return 10 * sum(max(0, 3 - n) if on else max(0, 2 - n, n - 3) for on, n in runs)

    covering = [roster for roster in rosters(2, 4) if (roster.sum(axis=0) == d.demand).all()]
    best = min((d.dislike * roster).sum() + sum(map(stint_cost, roster.any(axis=2))) for roster in covering)
    assert optimum(instance) == pytest.approx(best)


@pytest.mark.parametrize("fairness", [False, True])
def test_patterns_match_brute_force(fairness):
    instance, d = build_with_data(nurse_rostering_patterns, nurses=4, patterns=6, days=3, fairness=fairness)
    picks = np.array(list(itertools.product(range(6), repeat=4)))
    covered = (d.counts_as.astype(int) @ d.pattern[range(4), picks] >= d.demand).all(axis=(1, 2))
    dislike = d.dislike[range(4), picks[covered]]
    assert optimum(instance) == pytest.approx(
        (dislike.sum(axis=1) + 4 * fairness * dislike.max(axis=1)).min()
    )


def test_staffing_matches_brute_force():
    instance, d = build_with_data(
        nurse_rostering_staffing, periods=5, shift_length=3, lengths=1, peak_demand=4
    )
    starting = np.array(list(itertools.product(range(int(d.demand.max()) + 1), repeat=5)))
    on_duty = sum(np.roll(starting, lag, axis=1) for lag in range(3))
    assert optimum(instance) == pytest.approx((starting @ d.wage[0])[(on_duty >= d.demand).all(axis=1)].min())

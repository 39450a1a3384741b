import itertools
import re
from dataclasses import replace
from functools import partial

import numpy as np
from enumeration import best, near
from linear import equal, least
from network_oracle import masks
from options import each_option
from oracle import build_with_data, optimum

from milpkit.sampling import one_hot
from milpkit_plugins.libraries.builtin.sports_scheduling import sports_scheduling, sports_scheduling_travel

MATCHINGS = [((0, 1), (2, 3)), ((0, 2), (1, 3)), ((0, 3), (1, 2))]


def seasons(legs):
    """Every tournament of four teams, as the host and guest of each round's two games."""
    order = np.array(sorted(set(itertools.permutations([0, 1, 2] * legs))))
    is_return = np.tril(order[:, :, None] == order[:, None], -1).any(axis=2)
    swapped = masks(6).reshape(-1, 3, 2)[:, order] != is_return[..., None]
    games = np.array(MATCHINGS)[order]
    return np.where(swapped[..., None], games[..., ::-1], games).reshape(-1, 3 * legs, 2, 2)


@each_option(sports_scheduling, pairs_of_teams=2, availability=1)
def test_round_robin_matches_brute_force(instance, d):
    games = seasons(1 if d.season == "single" else 2)
    host, guest = np.moveaxis(games, 3, 0)
    at_home = one_hot(host, 4).any(axis=2)
    cost = d.cost[host, guest, np.arange(games.shape[1])[:, None]].sum(axis=(1, 2))
    cost += 20 * d.breaks * (at_home[:, 1:] == at_home[:, :-1]).sum(axis=(1, 2))
    rules = [games[:, :3] == games[:, 3:, :, ::-1]] if d.season == "mirrored" else []
    if d.shared_stadiums:
        rules.append(~(at_home[..., d.one[::2]] & at_home[..., d.other[::2]]))
    assert optimum(instance) == best(min, cost, *rules)


@each_option(sports_scheduling_travel, binary_legs=False, seed=7)
def test_travel_matches_brute_force(instance, d):
    # Fixing the first two rounds of the known plan keeps the solve short.
    is_early = np.array([bool(re.fullmatch(r"hosts\(.*,[01]\)", name)) for name in instance.column_names])
    begun = replace(instance, lower=instance.point * is_early)
    games = seasons(2)
    games = games[d.plan[games[:, :2, :, 0], games[:, :2, :, 1], [[0], [1]]].all(axis=(1, 2))]
    plays = one_hot(games, 4).any(axis=3)
    venue = (plays * games[..., :1]).sum(axis=2)
    repeats = (plays[:, 1:] == plays[:, :-1]).all(axis=(2, 3)).any(axis=1)
    home = np.broadcast_to(np.arange(4), (len(games), 1, 4))
    tour = np.concatenate([home, venue, home], axis=1)
    length = d.distance[tour[:, :-1], tour[:, 1:]].sum(axis=(1, 2))
    assert length[repeats].min() < length[~repeats].min()
    assert optimum(begun) == best(min, length, ~(repeats & d.no_repeaters))


def test_limited_runs_match_a_model_of_fixtures():
    """Four teams are too few for four games in a row at home."""
    instance, d = build_with_data(
        sports_scheduling, pairs_of_teams=3, availability=1, breaks=False, limited_runs=True
    )
    fixtures = list(itertools.permutations(range(6), 2))
    host, guest = np.array(fixtures).T
    is_host, is_guest = np.eye(6)[host].T, np.eye(6)[guest].T
    reverse = [fixtures.index(fixture[::-1]) for fixture in fixtures]

    def plan(plays, limited):
        yield (d.cost[host, guest] * plays).sum()
        yield from (equal((is_host + is_guest) @ plays, 1), equal((plays + plays[reverse]).sum(axis=1), 1))
        for venue, first in itertools.product([is_host, is_guest], range(2 * limited)):
            yield 3 - venue @ plays[:, first : first + 4].sum(axis=1)

    free, limited = (least(partial(plan, limited=limited), (30, 5), whole=1) for limited in (False, True))
    assert free + 0.5 < optimum(instance) == near(limited)

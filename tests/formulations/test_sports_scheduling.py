import itertools

import numpy as np
import pytest
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin.sports_scheduling import sports_scheduling, sports_scheduling_travel

MATCHINGS = [((0, 1), (2, 3)), ((0, 2), (1, 3)), ((0, 3), (1, 2))]


def seasons(legs):
    """Every tournament of four teams, as the host and guest of each round's two games."""
    for order in set(itertools.permutations([0, 1, 2] * legs)):
        for swaps in itertools.product([False, True], repeat=6):
            yield np.array(
                [
                    [
                        game[::-1] if swaps[2 * m + g] != (m in order[:day]) else game
                        for g, game in enumerate(MATCHINGS[m])
                    ]
                    for day, m in enumerate(order)
                ]
            )


@pytest.mark.parametrize("venue_variables", [False, True])
def test_single_round_robin_matches_brute_force(venue_variables):
    instance, d = build_with_data(
        sports_scheduling, pairs_of_teams=2, availability=1, venue_variables=venue_variables
    )
    host, guest = np.moveaxis(list(seasons(1)), 3, 0)
    at_home = (host[..., None] == np.arange(4)).any(axis=2)
    breaks = (at_home[:, 1:] == at_home[:, :-1]).sum(axis=(1, 2))
    cost = d.cost[host, guest, np.arange(3)[:, None]].sum(axis=(1, 2))
    assert optimum(instance) == pytest.approx((cost + 20 * breaks).min())


def test_travel_matches_brute_force():
    instance, d = build_with_data(sports_scheduling_travel, binary_legs=False)
    games = np.array(list(seasons(2)))
    plays = (games[..., None] == np.arange(4)).any(axis=3)
    venue = (plays * games[..., :1]).sum(axis=2)
    repeats = (plays[:, 1:] == plays[:, :-1]).all(axis=(2, 3)).any(axis=1)
    home = np.broadcast_to(np.arange(4), (len(games), 1, 4))
    tour = np.concatenate([home, venue, home], axis=1)
    assert optimum(instance) == pytest.approx(
        d.distance[tour[:, :-1], tour[:, 1:]].sum(axis=(1, 2))[~repeats].min()
    )

"""Sports scheduling: round-robin tournaments."""

import numpy as np
from numpy.random import Generator

from milpkit import Expression, Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import distances, integers, points


def _circle_method(teams: int, legs: int) -> np.ndarray:
    """De Werra's canonical schedule, mirrored in the second leg: true at (host, guest, round)."""
    rounds = teams - 1
    day, step = np.arange(rounds)[:, None], np.arange(teams // 2)
    left, right = (day + step) % rounds, np.where(step, (day - step) % rounds, rounds)
    swap = np.where(step, step, day) % 2 == 0
    games = np.zeros((teams, teams, rounds), bool)
    games[np.where(swap, right, left), np.where(swap, left, right), day] = True
    return np.concatenate([games, games.transpose(1, 0, 2)][:legs], axis=2)


def _add_round_robin(model: Model, plan: np.ndarray, allowed: np.ndarray) -> Expression:
    teams, _, rounds = plan.shape
    distinct = ~np.eye(teams, dtype=bool)
    hosts = model.binary(plan.shape, where=distinct[..., None] & (plan | allowed), name="hosts")
    model.start(hosts, plan)
    model.add(hosts.sum(axis=0) + hosts.sum(axis=1) == 1, name="play")
    games = hosts.sum(axis=2)
    if rounds < teams:
        model.add(games + games.T == 1, where=np.triu(distinct), name="meet")
    else:
        model.add(games == 1, where=distinct, name="meet")
    return hosts


@formulation(
    "sports-scheduling",
    reference="Nemhauser and Trick (1998), Scheduling a major college basketball conference",
)
def sports_scheduling(
    rng: Generator,
    pairs_of_teams: int = size(4, 2, 40),
    availability: float = size(0.9, 0.1, 1),
    max_cost: int = data(20, 2, 10_000),
    break_penalty: float = data(1.0, 0.1, 20),
    season: str = choice(
        single="teams meet once",
        double="teams meet twice, once at each venue",
        mirrored="the second half repeats the first with the venues swapped",
    ),
    breaks: bool = option("breaks, two home or two away games in a row, are penalised", default=True),
    limited_runs: bool = option("no team plays more than three home or away games in a row"),
    venue_variables: bool = option("binaries hold each team's home-away pattern"),
    shared_stadiums: bool = option("teams that share a stadium are never both at home"),
) -> Instance:
    """Round-robin sports league scheduling. Every team plays once in each round and meets every other team;
    choose rounds and venues of the fixtures at the least cost."""
    teams = 2 * pairs_of_teams
    plan = _circle_method(teams, 1 if season == "single" else 2)
    cost = integers(rng, max_cost, plan.shape)

    model = Model()
    hosts = _add_round_robin(model, plan, rng.random((teams, 1, plan.shape[2])) < availability)
    total = (cost * hosts).sum()
    if season == "mirrored":
        model.add(hosts[:, :, : teams - 1] == hosts[:, :, teams - 1 :].transpose(1, 0, 2), name="mirror")
    at_home, planned_home = hosts.sum(axis=1), plan.sum(axis=1)
    if venue_variables:
        pattern = model.binary(at_home.shape, name="pattern")
        model.add(pattern == at_home, name="venue")
        model.start(pattern, planned_home)
        at_home = pattern
    if breaks:
        is_break = model.binary((teams, plan.shape[2] - 1), name="is_break")
        model.add(at_home[:, :-1] + at_home[:, 1:] <= 1 + is_break, name="home_break")
        model.add(at_home[:, :-1] + at_home[:, 1:] >= 1 - is_break, name="away_break")
        model.start(is_break, 1)
        total += round(break_penalty * max_cost) * is_break.sum()
    if limited_runs:
        model.add(at_home.window(4)[:, 3:] <= 3, name="most_home")
        model.add(at_home.window(4)[:, 3:] >= 1, name="least_home")
    if shared_stadiums:
        one, other = np.nonzero(np.triu(np.all(planned_home[:, None] != planned_home, axis=2)))
        model.add(
            at_home[one[::2]] + at_home[other[::2]] <= 1,
            name="stadium",
            labels=[(one[::2], other[::2]), None],
        )
    model.minimize(total)
    return model.build()


@formulation(
    "sports-scheduling-travel",
    family="sports-scheduling",
    reference="Easton, Nemhauser and Trick (2001), The traveling tournament problem description and "
    "benchmarks",
)
def sports_scheduling_travel(
    rng: Generator,
    pairs_of_teams: int = size(2, 2, 15),
    longest_run: int = size(3, 3, 10),
    clustering: float = data(0.3, 0, 1),
    legs_as_flow: bool = option("each team's journeys form a unit flow from venue to venue", default=True),
    no_repeaters: bool = option("two teams do not meet in consecutive rounds", default=True),
    binary_legs: bool = option("journey variables are declared binary", default=True),
) -> Instance:
    """The travelling tournament problem. Schedule a double round robin with short home stands and road trips
    so that the total distance that the teams travel is least."""
    teams = 2 * pairs_of_teams
    distance = np.round(10 * distances(points(rng, teams, clustering)))
    plan = _circle_method(teams, 2)

    model = Model()
    hosts = _add_round_robin(model, plan, np.ones_like(plan))
    at_home = hosts.sum(axis=1)
    is_at = hosts.transpose(1, 0, 2) + np.eye(teams)[..., None] * at_home[:, None]
    before, after = is_at[:, :, :-1], is_at[:, :, 1:]
    travels = model.variables(
        (teams, teams, teams, plan.shape[2] - 1), 0, 1, integral=binary_legs, name="travels"
    )
    model.start(travels, model.value(before)[:, :, None] * model.value(after)[:, None])
    model.minimize(
        (distance[..., None] * travels).sum() + (distance * (is_at[..., 0] + is_at[..., -1])).sum()
    )
    if legs_as_flow:
        model.add(travels.sum(axis=2) == before, name="depart")
        model.add(travels.sum(axis=1) == after, name="arrive")
    else:
        model.add(travels >= before[:, :, None] + after[:, None] - 1, name="journey")
    home_games = at_home.window(longest_run + 1)[:, longest_run:]
    model.add(home_games <= longest_run, name="most_home")
    model.add(home_games >= 1, name="least_home")
    if no_repeaters:
        one, other = np.triu_indices(teams, 1)
        model.add(
            (hosts[one, other] + hosts[other, one]).window(2)[:, 1:] <= 1,
            name="no_repeat",
            labels=[(one, other), None],
        )
    return model.build()

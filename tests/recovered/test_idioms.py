"""Ways of modelling that people use. Each should come back as the rule, and not as the numbers it gave."""

from dataclasses import replace

import numpy as np
import pytest
from idioms import assigned, recovered

from milpkit import Model
from milpkit_plugins.recovery.recovery import recover_model


def big_m_from_each_jobs_longest_time(model, rng):
    x, end = assigned(model, rng), model.continuous(7, name="end")
    hours = rng.integers(10, 99, x.shape)
    model.add((hours * x).sum(axis=0) <= 300, name="load")
    model.add(end[:, None] >= hours - hours.max(axis=1).sum() * (1 - x), name="ends")


def big_m_over_the_pairs_that_exist(model, rng):
    pairs = np.nonzero(np.triu(np.ones((7, 7), bool), 2))
    y, end = model.binary(len(pairs[0]), name="y", labels=[pairs]), model.continuous(7, name="end")
    hours = rng.integers(10, 99, y.shape)
    model.add(end[pairs[0]] + hours.sum() * y >= end[pairs[1]], name="order", labels=[pairs])
    model.minimize(hours @ y + end.sum())


def makespan(model, rng):
    x, longest = assigned(model, rng), model.continuous(name="longest")
    model.add((rng.integers(10, 99, x.shape) * x).sum(axis=0) - longest <= 0, name="load")


def stock_that_starts_and_ends_empty(model, rng):
    stock, made = model.continuous(12, name="stock"), model.continuous(12, name="made")
    model.add(
        stock[:-1] + made[1:] - stock[1:] == rng.integers(10, 99, 11), name="balance", labels=[range(1, 12)]
    )
    model.add(stock[[0, 11]] == 0, name="empty", labels=[[0, 11]])
    model.minimize(stock.sum() + made.sum())


def second_dose_after_a_lag(model, rng):
    x, lag = model.integer((4, 14), name="x"), rng.permutation([2, 3, 4, 5])
    days = np.arange(14)
    earlier = days - lag[:, None]
    both = x + (earlier >= 0) * x[np.arange(4)[:, None], np.maximum(earlier, 0)]
    model.add(both <= rng.integers(10, 99, x.shape), name="doses")
    model.maximize((rng.integers(100, 999, x.shape) * x).sum())


def bound_by_a_table_that_shows_nowhere_else(model, rng):
    x, y = assigned(model, rng), model.continuous((7, 6), name="y")
    stock = rng.integers(40, 70, 6)
    model.add(y.sum(axis=0) <= stock, name="stock")
    model.add(y <= np.minimum(stock, rng.integers(10, 99, (7, 1))) * x, name="link")


def shifts_priced_by_the_hour(model, rng):
    x, hours = model.integer((3, 12), name="x"), np.arange(12)
    since = hours[:, None] - hours
    covers = (since >= 0) & (since < rng.permutation([3, 4, 6])[:, None, None])
    model.add((covers * x[:, None, :]).sum(axis=(0, 2)) >= rng.integers(5, 50, 12), name="need")
    model.minimize(((covers * rng.integers(100, 999, (12, 1))).sum(axis=1) * x).sum())


def conflicts_where_jobs_share_a_tool(model, rng):
    x, z = assigned(model, rng, 12, 3), model.binary((12, 8), name="z")
    uses = rng.random(z.shape) < 0.1
    uses[np.arange(12), rng.permutation(12) % 8] = True
    model.add(z <= x[:, :1], where=uses, name="uses")
    clash = np.triu(uses @ uses.T, 1)
    model.add(x[:, None, :] + x[None, :, :] <= 1, where=clash[:, :, None], name="clash")


def arcs_numbered_by_their_tails(model, rng):
    tail, head = np.nonzero(
        (rng.random((12, 12)) < 0.3) & ~np.eye(12, dtype=bool) | np.eye(12, k=1, dtype=bool)
    )
    flow = model.continuous(len(tail), name="flow")
    model.add(flow.sum_by(tail, 12) - flow.sum_by(head, 12) == rng.integers(-9, 9, 12), name="balance")
    model.minimize(rng.integers(1, 99, len(tail)) @ flow)


def edges_of_which_some_may_go(model, rng):
    edges = np.triu(rng.random((20, 20)) < 0.3, 1)
    x = model.binary(20, name="x")
    gone = model.binary(edges.shape, where=edges & (rng.random(edges.shape) < 0.5), name="gone")
    model.add(x[:, None] + x[None, :] - gone <= 1, where=edges, name="edge")
    model.maximize(x.sum() - gone.sum())


def last_jobs_end_before_the_project(model, rng):
    before, length = np.triu(rng.random((20, 20)) < 0.12, 1), rng.integers(10, 99, 20)
    start, end = model.continuous(20, name="start"), model.continuous(name="end")
    model.add(start[None, :] - start[:, None] >= length[:, None], where=before, name="after")
    model.add(end - start >= length, where=~before.any(axis=1), name="last")
    model.minimize(end + start.sum())


def coefficients_of_both_signs_with_gaps(model, rng):
    x = model.integer(12, name="x")
    weights = rng.integers(-40, 40, (15, 12)) * (rng.random((15, 12)) < 0.75)
    model.add((weights * x).sum(axis=1) <= rng.integers(10, 99, 15), name="limit")
    model.maximize(x.sum())


def every_vehicle_leaves_the_depot(model, rng):
    fleet = rng.integers(2, 12)
    x = model.binary((8, 8, fleet), where=~np.eye(8, dtype=bool)[:, :, None], name="x")
    model.add(x.sum(axis=(1, 2)) == np.where(np.arange(8) == 0, fleet, 1), name="leave")
    model.add(x.sum(axis=0) == x.sum(axis=1), name="pass")
    model.minimize((rng.integers(100, 999, (8, 8, 1)) * x).sum())


def edges_within_a_subtour(model, rng):
    x = model.binary((9, 9), where=np.triu(np.ones((9, 9), bool), 1), name="x")
    towns = rng.permuted(np.arange(9) < rng.integers(3, 7, (20, 1)), axis=1)
    inside = towns[:, :, None] & towns[:, None, :]
    model.add((inside * x).sum(axis=(1, 2)) <= towns.sum(axis=1) - 1, name="cut")
    model.add(x.sum(axis=0) + x.sum(axis=1) == 2, name="degree")
    model.minimize((rng.integers(100, 999, x.shape) * x).sum())


@pytest.mark.parametrize(
    ("build", "rule", "tables"),
    [
        (big_m_from_each_jobs_longest_time, "total_ends * (1 - x[i, j])", 3),
        (big_m_over_the_pairs_that_exist, "y_cost[i, j], where=", 2),
        (makespan, "<= longest)", 2),
        (stock_that_starts_and_ends_empty, "where=(t == T.first) | (t == T.last)", 1),
        (second_dose_after_a_lag, "x[i, t] + x[i, t - doses_x_lag[i]]", 3),
        (bound_by_a_table_that_shows_nowhere_else, "minimum(stock[j], link_x_own[i])", 3),
        (shifts_priced_by_the_hour, "total(u, x_cost_rate[u], where=", 3),
        (conflicts_where_jobs_share_a_tool, "uses_applies[i, k] & uses_applies[m, k]) > 0", 1),
        (every_vehicle_leaves_the_depot, "when(i == I.first, J.size, 1)", 1),
        (arcs_numbered_by_their_tails, "where=balance_flow_in2[", 2),
        (edges_of_which_some_may_go, "within=edge_applies[i, j]", 0),
        (last_jobs_end_before_the_project, "where=total(j, 1, where=after_applies[i, j]) == 0", 2),
        (coefficients_of_both_signs_with_gaps, "total(i, limit_x[j, i] * x[i]) <= limit[j]", 2),
    ],
)
def test_the_rule_comes_back(build, rule, tables):
    recovery = recovered(build)
    assert (recovery.explained(), len(recovery.model.tables)) == (1, tables)
    assert rule in recovery.code


def test_both_ends_of_an_edge_lie_in_one_subtour():
    recovery = recovered(edges_within_a_subtour)
    assert (list(recovery.model.relations), list(recovery.model.tables)) == (["cut_x_in"], ["x_cost"])


def test_no_label_reaches_across_a_bracket():
    def plant(seed):
        rng, model = np.random.default_rng(seed), Model()
        fuel, heat, on = model.continuous(8), model.continuous(8), model.binary(8)
        used = model.continuous()
        model.add(heat == 0.85 * fuel)
        model.add(fuel <= 95 * on)
        model.add(heat >= rng.integers(10, 70, 8))
        model.add(used == fuel.sum())
        model.minimize(used + on.sum())

        def named(stems, last):
            names = [*(f"{stem}({t})" for stem in stems for t in range(8)), last]
            return [f"{name}#{number}" for number, name in enumerate(names)]

        flows = ["Boiler(Q_fu)|flow_rate", "Boiler(Q_th)|flow_rate", "Boiler(Q_fu)|status"]
        return replace(
            model.build(),
            column_names=named(flows, "Boiler(Q_fu)|total_flow_hours"),
            row_names=named(["Boiler|conversion", "Boiler(Q_fu)|ub", "Heat|load"], "Boiler(Q_fu)|total"),
        )

    recovery = recover_model([plant(seed) for seed in range(3)])
    assert len(recovery.model.sets) == 1
    assert "Boiler(Q_fu)|status({i})#{##0}" in recovery.code


@pytest.mark.parametrize("plants", [range(1, 6), ["Lyon", "Bonn", "Oslo", "Riga"]])
def test_a_block_of_pyomo_is_an_index(plants):
    def blocks(seed):
        rng, model = np.random.default_rng(seed), Model()
        flow, used = model.continuous((len(plants), 6)), model.binary(len(plants))
        model.add(flow.sum(axis=1) <= rng.integers(50, 99, len(plants)) * used)
        model.add(flow.sum(axis=0) >= rng.integers(5, 30, 6))
        model.minimize((rng.integers(1, 30, flow.shape) * flow).sum() + used.sum())
        flows = [f"plant({plant})_flow({t})" for plant in plants for t in range(6)]
        return replace(
            model.build(),
            column_names=[*flows, *(f"plant({plant})_used" for plant in plants)],
            row_names=[*(f"plant({plant})_room" for plant in plants), *(f"demand({t})" for t in range(6))],
        )

    variables = recover_model([blocks(seed) for seed in range(2)]).model.variables
    assert [each.pattern for each in variables] == ["plant({i})_used", "plant({i})_flow({j})"]

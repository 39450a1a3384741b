"""Covering, packing, auction and satisfiability models against enumeration of all subsets."""

import itertools

import numpy as np
import pytest
from enumeration import best, near, subsets, vectors
from linear import cheapest
from options import each_option
from oracle import optimum

from milpkit.sampling import one_hot
from milpkit_plugins.libraries.builtin.combinatorial_auction import combinatorial_auction
from milpkit_plugins.libraries.builtin.max_coverage import max_coverage
from milpkit_plugins.libraries.builtin.max_sat import max_sat, minimum_cost_sat
from milpkit_plugins.libraries.builtin.pattern_mining import pattern_mining
from milpkit_plugins.libraries.builtin.pseudo_boolean import binary_encoded_program, boolean_circuit
from milpkit_plugins.libraries.builtin.set_cover import hitting_set, set_cover, steiner_cover, steiner_triples
from milpkit_plugins.libraries.builtin.set_packing import set_packing
from milpkit_plugins.libraries.builtin.set_partitioning import set_partitioning


@each_option(set_cover, rows=12, columns=11, density=0.3)
def test_set_cover(instance, d):
    x = subsets(11)
    short = np.maximum(0, d.demand - x @ d.covers.T)
    rules = [(short == 0) | d.penalties, (x.sum(axis=1) <= d.known.sum()) | (not d.cardinality)]
    if d.conflicts:
        rules.append(x[:, d.first] * x[:, d.second] <= d.known[d.first] * d.known[d.second])
    assert optimum(instance) == best(min, x @ d.cost + short @ d.penalty, *rules)


def test_set_cover_has_the_size_asked_for():
    size = set_cover.build({"rows": 500, "columns": 1000, "density": 0.05}).size
    assert size == (1000, 500, pytest.approx(25_000, rel=0.03))


@each_option(hitting_set, elements=9, sets=20, set_size=3.5, max_cost=9)
def test_hitting_set(instance, d):
    x = subsets(9)
    members = np.vstack([d.members.toarray(), np.full(9, -1)])
    needs = np.append(d.hits, -d.known.sum() if d.cardinality else -9)
    if d.fractional:
        bounds = [(part * d.whole, part | ~d.whole) for part in np.unique(x * d.whole, axis=0)]
        expected = near(min(cheapest(d.cost, A_ub=-members, b_ub=-needs, bounds=each) for each in bounds))
    else:
        expected = best(min, x @ d.cost, x @ members.T >= needs)
    assert optimum(instance) == expected


@pytest.mark.parametrize("order", [3, 5, 11])
def test_every_pair_of_points_lies_in_exactly_one_steiner_triple(order):
    triples = np.sort(steiner_triples(np.random.default_rng(0), order)).tolist()
    pairs = [pair for triple in triples for pair in itertools.combinations(triple, 2)]
    assert sorted(pairs) == list(itertools.combinations(range(3 * order), 2))


@each_option(steiner_cover, points=9)
def test_the_steiner_system_on_nine_points_needs_five(instance):
    assert optimum(instance) == pytest.approx(5)


@each_option(set_packing, rows=9, columns=11, density=0.25)
def test_set_packing(instance, d):
    x = subsets(11)
    rules = [x @ d.uses.T <= d.capacity]
    if d.budget:
        rules.append(x @ d.expense <= max(d.expense @ d.known, round(25 * 9 / d.length.mean())))
    if d.required_groups:
        rules.append(x @ one_hot(d.group, d.known.sum()) > 0)
    assert optimum(instance) == best(max, x @ d.value, *rules)


@each_option(set_partitioning, rows=6, columns=13, set_size=2.2)
def test_set_partitioning(instance, d):
    x = subsets(13)
    times, more = x @ d.sets, x.sum(axis=1) - d.known.sum()
    rules = [(times > 0) | d.penalties, (times < 2) | d.loose]
    rules.append({"free": more < 13, "exact": more == 0, "limited": more <= 0}[d.cardinality])
    if d.side_constraints:
        rules.append(x @ d.usage.T <= np.ceil(1.1 * d.usage @ d.known))
    assert optimum(instance) == best(min, x @ d.cost + 600 * (times == 0).sum(axis=1), *rules)


@each_option(max_coverage, sets=10, elements=20, sets_per_element=2.5, chosen_share=0.3)
def test_max_coverage(instance, d):
    x = subsets(10)
    times = x @ d.covers.T
    value = ((times >= 1) + 0.25 * d.backup * (times >= 2)) @ d.weight
    limits = {
        "at_most": x.sum(axis=1) <= 3,
        "exactly": x.sum(axis=1) == 3,
        "budget": x @ d.cost <= round(3 * d.cost.mean()),
    }
    assert optimum(instance) == best(
        max, value, limits[d.limit], (x @ one_hot(d.group, 4) <= 1) | (not d.groups)
    )


@each_option(combinatorial_auction, items=7, bids=12, bundle_size=2)
def test_combinatorial_auction(instance, d):
    x = subsets(12)
    won, left = x @ one_hot(d.bidder, d.bidders), d.stock - x @ d.bundles
    rules = [(won <= 1) | (not d.exclusive_bids)]
    if d.winner_limit:
        rules.append((won > 0).sum(axis=1) <= max(1, round(min(d.bidders, 3.5) / 2)))
    spot = np.maximum(left, 0) @ np.round(2 * d.common_value + 10, 2)
    if d.market == "forward":
        assert optimum(instance) == best(max, x @ d.price, left >= 0, *rules)
    else:
        assert optimum(instance) == best(min, x @ d.price + spot, *rules)


def satisfied(truths, literals):
    return (literals.toarray() == 2 * truths[:, None] - 1).any(axis=2)


@each_option(max_sat, variables=7, clauses=40, clause_length=2.2)
def test_max_sat(instance, d):
    x = subsets(7)
    holds = satisfied(x, d.literals)
    one_value = (x @ one_hot(np.arange(7) // 4, 2) == 1) | (not d.domains)
    sense, counted = (max, holds) if d.indicator == "satisfied" else (min, ~holds)
    assert optimum(instance) == best(sense, counted @ (d.weight * ~d.hard), holds[:, d.hard], one_value)


@each_option(minimum_cost_sat, variables=11, clauses=25, domain_size=3, max_cost=9)
def test_minimum_cost_sat(instance, d):
    x = subsets(11)
    true = x @ one_hot(d.group, 4)
    in_domain = {"none": true >= 0, "at_most_one": true <= 1}.get(d.domains, true == 1)
    assert optimum(instance) == best(min, x @ d.cost, satisfied(x, d.literals), in_domain)


@each_option(boolean_circuit, inputs=9, width=8, depth=2, observed_share=1)
def test_boolean_circuit(instance, d):
    signal = x = subsets(9)
    for wires, is_and, is_or, _ in d.layers:
        ones = signal @ wires.T
        signal = np.where(is_and, ones == wires.sum(axis=1), np.where(is_or, ones > 0, ones % 2))
    wrong = (signal != d.known).sum(axis=1)
    few = (x.sum(axis=1) <= instance.point[:9].sum()) | (not d.cardinality)
    assert optimum(instance) == best(min, x @ d.cost + d.max_cost * wrong, (wrong == 0) | d.faults, few)


@each_option(binary_encoded_program, quantities=4, rows=2, row_length=3, bits=3)
def test_binary_encoded_program(instance, d):
    x = vectors([8] * 4)
    excess = (x - d.known) @ d.matrix.T
    is_equation = {"equations": True, "inequalities": False, "both": [True, False]}[d.senses]
    rules = np.where(is_equation, excess == 0, excess <= 0), (x <= d.most) | ~d.bounded
    assert optimum(instance) == best(max, x @ d.profit, *rules)


@each_option(pattern_mining, transactions=30, attributes=4, values=2)
def test_pattern_mining(instance, d):
    # A pattern asks for one value of each attribute or leaves it open; asking for both covers nothing.
    asked = vectors([3] * 4)[:, None]
    covered = ((asked == d.table) | (asked == 2)).all(axis=2)
    covered = np.pad(covered, ((0, 1), (0, 0)))
    frequent = (covered.sum(axis=1) > d.transactions // 20) | (d.support != "minimum")
    assert optimum(instance) == best(max, covered @ (2 * d.positive - 1), frequent)

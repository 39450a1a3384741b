"""Covering, packing, auction and satisfiability models against enumeration of all subsets."""

import itertools

import numpy as np
import pytest
from enumeration import best, subsets, vectors
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin.combinatorial_auction import combinatorial_auction
from milpkit_plugins.libraries.builtin.max_coverage import max_coverage
from milpkit_plugins.libraries.builtin.max_sat import max_sat, minimum_cost_sat
from milpkit_plugins.libraries.builtin.pattern_mining import pattern_mining
from milpkit_plugins.libraries.builtin.pseudo_boolean import binary_encoded_program, boolean_circuit
from milpkit_plugins.libraries.builtin.set_cover import hitting_set, set_cover, steiner_cover, steiner_triples
from milpkit_plugins.libraries.builtin.set_packing import set_packing
from milpkit_plugins.libraries.builtin.set_partitioning import set_partitioning


@pytest.mark.parametrize("extras", [False, True])
def test_set_cover(extras):
    instance, d = build_with_data(
        set_cover, rows=12, columns=11, density=0.3, multicover=extras, cardinality=extras
    )
    x = subsets(11)
    within_limit = x.sum(axis=1) <= (d.known.sum() if extras else 11)
    assert optimum(instance) == best(min, x @ d.cost, x @ d.covers.T >= d.demand, within_limit)


def test_set_cover_has_the_size_asked_for():
    size = set_cover.build({"rows": 500, "columns": 1000, "density": 0.05}).size
    assert size == (1000, 500, pytest.approx(25_000, rel=0.03))


@pytest.mark.parametrize("multicover", [False, True])
def test_hitting_set(multicover):
    instance, d = build_with_data(
        hitting_set, elements=11, sets=25, set_size=3.5, max_cost=9, multicover=multicover
    )
    x = subsets(11)
    assert optimum(instance) == best(min, x @ d.cost, x @ d.members.T >= d.hits)


@pytest.mark.parametrize("order", [3, 5, 11])
def test_every_pair_of_points_lies_in_exactly_one_steiner_triple(order):
    triples = np.sort(steiner_triples(np.random.default_rng(0), order)).tolist()
    pairs = [pair for triple in triples for pair in itertools.combinations(triple, 2)]
    assert sorted(pairs) == list(itertools.combinations(range(3 * order), 2))


@pytest.mark.parametrize("variant", steiner_cover.variants())
def test_the_steiner_system_on_nine_points_needs_five(variant):
    assert optimum(steiner_cover.build({"points": 9, **variant})) == pytest.approx(5)


@pytest.mark.parametrize("capacities", [False, True])
def test_set_packing(capacities):
    instance, d = build_with_data(set_packing, rows=9, columns=11, density=0.25, capacities=capacities)
    x = subsets(11)
    assert optimum(instance) == best(max, x @ d.value, x @ d.uses.T <= d.capacity)


@pytest.mark.parametrize("cardinality", ["free", "exact"])
def test_set_partitioning(cardinality):
    instance, d = build_with_data(set_partitioning, rows=6, columns=13, set_size=2.2, cardinality=cardinality)
    x = subsets(13)
    right_number = (x.sum(axis=1) == d.known.sum()) | (cardinality == "free")
    assert optimum(instance) == best(min, x @ d.cost, x @ d.sets == 1, right_number)


@pytest.mark.parametrize("backup", [False, True])
def test_max_coverage(backup):
    instance, d = build_with_data(
        max_coverage, sets=10, elements=20, sets_per_element=2.5, chosen_share=0.3, backup=backup
    )
    x = subsets(10)
    times = x @ d.covers.T
    value = ((times >= 1) + 0.25 * backup * (times >= 2)) @ d.weight
    assert optimum(instance) == best(max, value, x.sum(axis=1) <= 3)


@pytest.mark.parametrize("market", ["forward", "reverse"])
@pytest.mark.parametrize("multi_unit", [False, True])
def test_combinatorial_auction(market, multi_unit):
    instance, d = build_with_data(
        combinatorial_auction, items=7, bids=12, bundle_size=2, market=market, multi_unit=multi_unit
    )
    x = subsets(12)
    one_each = x @ (d.bidder[:, None] == np.unique(d.bidder)) <= 1
    left = d.stock - x @ d.bundles
    spot = np.maximum(left, 0) @ np.round(2 * d.common_value + 10, 2)
    if market == "forward":
        assert optimum(instance) == best(max, x @ d.price, left >= 0, one_each)
    else:
        assert optimum(instance) == best(min, x @ d.price + spot, one_each)


def satisfied(truths, literals):
    return (literals.toarray() == 2 * truths[:, None] - 1).any(axis=2)


@pytest.mark.parametrize("indicator", ["satisfied", "violated"])
@pytest.mark.parametrize("partial", [False, True])
def test_max_sat(indicator, partial):
    instance, d = build_with_data(
        max_sat, variables=7, clauses=40, clause_length=2.2, indicator=indicator, partial=partial
    )
    holds = satisfied(subsets(7), d.literals)
    sense, counted = (max, holds) if indicator == "satisfied" else (min, ~holds)
    assert optimum(instance) == best(sense, counted @ (d.weight * ~d.hard), holds[:, d.hard])


@pytest.mark.parametrize("domains", ["none", "exactly_one", "pairwise"])
def test_minimum_cost_sat(domains):
    instance, d = build_with_data(
        minimum_cost_sat, variables=11, clauses=25, domain_size=3, max_cost=9, domains=domains
    )
    x = subsets(11)
    one_value = (x @ (d.group[:, None] == range(4)) == 1) | (domains == "none")
    assert optimum(instance) == best(min, x @ d.cost, satisfied(x, d.literals), one_value)


@pytest.mark.parametrize("encoding", ["clauses", "aggregated"])
def test_boolean_circuit(encoding):
    instance, d = build_with_data(
        boolean_circuit, inputs=9, width=8, depth=2, observed_share=1, parity_gates=True, encoding=encoding
    )
    signal = x = subsets(9)
    for wires, is_and, is_or, _ in d.layers:
        ones = signal @ wires.T
        signal = np.where(is_and, ones == wires.sum(axis=1), np.where(is_or, ones > 0, ones % 2))
    assert optimum(instance) == best(min, x @ d.cost, signal == d.known)


def test_binary_encoded_program():
    instance, d = build_with_data(
        binary_encoded_program, quantities=4, rows=2, row_length=3, bits=3, senses="both"
    )
    x = vectors([8] * 4)
    excess = (x - d.known) @ d.matrix.T
    rules = excess[:, 0] == 0, excess[:, 1] <= 0, (x <= d.most) | ~d.bounded
    assert optimum(instance) == best(max, x @ d.profit, *rules)


@pytest.mark.parametrize("variant", pattern_mining.variants()[::2])
def test_pattern_mining(variant):
    instance, d = build_with_data(pattern_mining, transactions=30, attributes=4, values=2, **variant)
    # A pattern asks for one value of each attribute or leaves it open; asking for both covers nothing.
    asked = vectors([3] * 4)[:, None]
    covered = ((asked == d.table) | (asked == 2)).all(axis=2)
    frequent = (covered.sum(axis=1) >= 2) | (d.support != "minimum")
    assert optimum(instance) == best(max, covered @ (2 * d.positive - 1), frequent)

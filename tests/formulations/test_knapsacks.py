"""Knapsack, assignment and other algebraic models against enumeration."""

import itertools

import numpy as np
import pytest
from enumeration import best, subsets, vectors
from oracle import build_with_data, optimum

from milpkit.sampling import one_hot
from milpkit_plugins.libraries.builtin.feasible_subsystem import feasible_subsystem
from milpkit_plugins.libraries.builtin.generalized_assignment import (
    generalized_assignment,
    two_choice_assignment,
)
from milpkit_plugins.libraries.builtin.integer_program import integer_program
from milpkit_plugins.libraries.builtin.item_placement import item_placement, load_balancing
from milpkit_plugins.libraries.builtin.latin_square import latin_square
from milpkit_plugins.libraries.builtin.market_split import market_split
from milpkit_plugins.libraries.builtin.matrix_factorization import (
    boolean_factorization,
    intensity_decomposition,
    ternary_decomposition,
)
from milpkit_plugins.libraries.builtin.mixed_integer_knapsack import mixed_integer_knapsack
from milpkit_plugins.libraries.builtin.multidimensional_knapsack import (
    covering_knapsack,
    multidimensional_knapsack,
    multiple_choice_knapsack,
)
from milpkit_plugins.libraries.builtin.multiple_knapsack import multiple_knapsack
from milpkit_plugins.libraries.builtin.quadratic_assignment import (
    compact_quadratic_assignment,
    quadratic_assignment,
    quadratic_grouping,
)


@pytest.mark.parametrize("setups", ["none", "knapsack"])
def test_multiple_knapsack(setups):
    instance, d = build_with_data(multiple_knapsack, items=7, knapsacks=2, eligible_share=0.8, setups=setups)
    packs = one_hot(vectors([3] * 7), 2)
    charges = packs.any(axis=1) @ d.charge if setups == "knapsack" else 0
    value = packs.sum(axis=2) @ d.profit - charges
    assert optimum(instance) == best(max, value, d.weight @ packs <= d.capacity, packs <= d.eligible.T)


@pytest.mark.parametrize("variant", [{}, {"overtime": True}, {"fixed_charges": True, "minimum_jobs": True}])
def test_generalized_assignment(variant):
    instance, d = build_with_data(generalized_assignment, agents=3, jobs=6, resources=2, **variant)
    does = one_hot(vectors([3] * 6), 3)
    excess = np.maximum(np.einsum("raj,nja->nra", d.weight, does) - d.capacity, 0)
    cost = np.einsum("aj,nja->n", d.cost, does) + 3 * excess.sum(axis=(1, 2))
    cost += d.fixed_charges * does.any(axis=1) @ d.charge
    enough = does.sum(axis=1) >= d.minimum_jobs * d.least * does.any(axis=1)
    assert optimum(instance) == best(min, cost, (excess == 0) | d.overtime, enough)


def test_two_choice_assignment():
    instance, d = build_with_data(two_choice_assignment, agents=3, jobs=10)
    pick = subsets(10), np.arange(10)
    load = (d.weight[pick] * one_hot(d.candidates[pick], 3)).sum(axis=1)
    assert optimum(instance) == best(min, d.cost[pick].sum(axis=1), load <= d.capacity.T)


@pytest.mark.parametrize("copies", [False, True])
def test_multidimensional_knapsack(copies):
    instance, d = build_with_data(
        multidimensional_knapsack, items=8, resources=3, tightness=0.5, max_copies=3, copies=copies
    )
    x = vectors(d.most + 1)
    assert optimum(instance) == best(max, x @ d.profit, x @ d.weight.T <= d.capacity)


@pytest.mark.parametrize("selection", ["exactly", "at_most"])
def test_multiple_choice_knapsack(selection):
    instance, d = build_with_data(
        multiple_choice_knapsack, groups=5, choices=3, resources=3, selection=selection
    )
    x = one_hot(vectors([3 + (selection == "at_most")] * 5), 3).reshape(-1, 15)
    assert optimum(instance) == best(max, x @ d.profit.ravel(), x @ d.weight.T <= d.capacity)


@pytest.mark.parametrize("shortfall", ["none", "each", "worst"])
def test_covering_knapsack(shortfall):
    instance, d = build_with_data(
        covering_knapsack, items=10, requirements=3, tightness=0.5, shortfall=shortfall
    )
    x = subsets(10)
    short = np.maximum(d.required - x @ d.supply.T, 0)
    cost = x @ d.cost + 5 * (short.max(axis=1) if shortfall == "worst" else short.sum(axis=1))
    assert optimum(instance) == best(min, cost, (short == 0) | (shortfall != "none"))


@pytest.mark.parametrize("bounds_as_rows", [False, True])
def test_mixed_integer_knapsack(bounds_as_rows):
    instance, d = build_with_data(
        mixed_integer_knapsack,
        rows=2,
        items=6,
        supplements=1,
        max_weight=20,
        tightness=0.4,
        bounds_as_rows=bounds_as_rows,
    )
    x = vectors(d.most + 1)
    needed = np.maximum(x @ d.weight.T - d.capacity, 0).max(axis=1)
    assert optimum(instance) == best(max, x @ d.profit - d.price * needed, needed <= d.most_extra)


@pytest.mark.parametrize("deviation", ["both", "shortfall", "none"])
def test_market_split(deviation):
    instance, d = build_with_data(market_split, products=2, retailers=8, deviation=deviation)
    x = subsets(8)
    gap = d.target - x @ d.demand.T
    allowed = {"both": np.isfinite(gap), "shortfall": gap >= 0, "none": gap == 0}[deviation]
    assert optimum(instance) == best(min, abs(gap).sum(axis=1) + x @ d.cost, allowed)


@pytest.mark.parametrize("senses", ["inequalities", "both"])
def test_integer_program(senses):
    instance, d = build_with_data(
        integer_program, variables=5, rows=4, max_value=3, max_coefficient=9, senses=senses
    )
    x = vectors([4] * 5)
    change = (x - d.known) @ d.matrix.T
    assert optimum(instance) == best(max, x @ d.profit, np.where(d.equation, change == 0, change <= d.slack))


@pytest.mark.parametrize("system", ["inequalities", "equations", "residuals"])
def test_feasible_subsystem(system):
    instance, d = build_with_data(
        feasible_subsystem, rows=12, unknowns=2, outlier_share=0.6, integer_unknowns=True, system=system
    )
    residual = (vectors([21, 21]) - 10) @ d.matrix.T - d.side
    broken = (abs(residual) if system == "equations" else residual) > d.tolerance
    assert 0 < optimum(instance) == best(min, broken.sum(axis=1))


@pytest.mark.parametrize("imbalance", ["both", "total", "peak"])
def test_item_placement(imbalance):
    instance, d = build_with_data(
        item_placement, items=6, containers=3, resources=2, large_ratio=2, imbalance=imbalance
    )
    load = np.einsum("icr,nic->ncr", d.need, one_hot(vectors([3] * 6), 3))
    deficit = np.maximum(1 - load, 0)
    total = deficit.sum(axis=(1, 2))
    cost = {"total": total, "both": total + 6 * deficit.max(1).sum(1), "peak": 6 * load.max(1).sum(1)}
    assert optimum(instance) == best(min, cost[imbalance], load <= d.capacity)


@pytest.mark.parametrize("robustness", ["explicit", "totals"])
@pytest.mark.parametrize("all_pairs", [False, True])
def test_one_workload_survives_the_loss_of_its_largest_worker(robustness, all_pairs):
    instance, d = build_with_data(
        load_balancing, workers=7, workloads=1, allowed_workers=6, robustness=robustness, all_pairs=all_pairs
    )
    used = subsets(7)
    offer = (used * np.minimum(d.capacity, d.load))[:, d.candidates[0]]
    assert optimum(instance) == best(min, used @ d.cost, offer.sum(axis=1) - offer.max(axis=1) >= d.load)


@pytest.mark.parametrize("linearization", ["equations", "lower", "mccormick"])
def test_quadratic_assignment(linearization):
    instance, d = build_with_data(
        quadratic_assignment, facilities=3, spare_locations=1, flow_density=1, linearization=linearization
    )
    place = np.array(list(itertools.permutations(range(4), 3)))
    assert optimum(instance) == best(min, d.distance[place[:, d.first], place[:, d.second]] @ d.flow)


@pytest.mark.parametrize("variant", compact_quadratic_assignment.variants()[::2])
def test_compact_quadratic_assignment(variant):
    instance, d = build_with_data(compact_quadratic_assignment, facilities=4, **variant)
    place = np.array(list(itertools.permutations(range(4))))
    assert optimum(instance) == best(
        min, (d.flow * d.distance[place[:, :, None], place[:, None]]).sum((1, 2))
    )


@pytest.mark.parametrize("objective", ["total", "bottleneck"])
def test_quadratic_grouping(objective):
    instance, d = build_with_data(quadratic_grouping, people=6, groups=2, objective=objective)
    group = subsets(6)
    borne = (d.cost.toarray() * (group[:, :, None] == group[:, None])).sum(axis=2)
    assert optimum(instance) == best(
        min, borne.sum(1) if objective == "total" else borne.max(1), group.sum(1) == 3
    )


@pytest.mark.parametrize("boxes", [False, True])
def test_latin_square(boxes):
    instance, d = build_with_data(latin_square, box_rows=2, box_columns=2, clues="symbols", boxes=boxes)
    squares = np.array(list(itertools.permutations(range(4))))[vectors([24] * 4)]
    squares = squares[(squares[:, d.given] == d.known[d.given]).all(axis=1)]
    holds = one_hot(squares, 4)
    in_box = holds.reshape(-1, 2, 2, 2, 2, 4).sum(axis=(2, 4))
    cost = (d.cost * holds).sum(axis=(1, 2, 3))
    assert optimum(instance) == best(min, cost, holds.sum(axis=1) == 1, (in_box == 1) | (not boxes))


@pytest.mark.parametrize("zeros", ["mccormick", "direct", "exact"])
def test_boolean_factorization(zeros):
    instance, d = build_with_data(boolean_factorization, rows=4, columns=3, rank=2, noise=0.5, zeros=zeros)
    x = subsets(14) > 0
    product = x[:, :8].reshape(-1, 4, 2) @ x[:, 8:].reshape(-1, 2, 3)
    errors = (product != d.target).sum(axis=(1, 2))
    assert optimum(instance) == best(min, errors, (product <= d.target) | (zeros != "exact"))


@pytest.mark.parametrize("tensor", [False, True])
def test_ternary_decomposition(tensor):
    instance, d = build_with_data(
        ternary_decomposition,
        side=2,
        depth=2,
        rank=1,
        nonzero_share=0.9,
        tensor=tensor,
        entry_variables=tensor,
    )
    x = vectors([3] * 6) - 1
    if tensor:
        product = np.einsum("ni,nj,nk->nijk", x[:, :2], x[:, 2:4], x[:, 4:])
    else:
        product = np.einsum("ni,nj->nij", x[:, :2], x[:, 2:])
    errors = abs(product - d.target).reshape(len(x), -1).sum(axis=1)
    assert optimum(instance) == best(min, 10 * errors + abs(x).sum(axis=1))


@pytest.mark.parametrize("rises", ["bounded", "exact"])
def test_one_row_of_intensities_needs_as_few_apertures_as_enumeration_finds(rises):
    instance, d = build_with_data(
        intensity_decomposition, rows=1, columns=4, levels=3, smoothness=0, objective="apertures", rises=rises
    )
    runs = [(np.arange(4) >= a) & (np.arange(4) < b) for a, b in itertools.combinations(range(5), 2)]
    shapes = np.array([np.zeros(4), *(level * run for level in (1, 2, 3) for run in runs)])
    plans = shapes[list(itertools.combinations_with_replacement(range(len(shapes)), 4))]
    rules = plans.sum(axis=1) == d.intensity, plans.max(axis=2).sum(axis=1) <= d.beam_time
    assert optimum(instance) == best(min, plans.any(axis=2).sum(axis=1), *rules)


def test_multiple_knapsack_with_families_and_conflicts():
    instance, d = build_with_data(multiple_knapsack, items=9, knapsacks=2, setups="family", conflicts=True)
    packs = one_hot(vectors([3] * 9), 2)
    load = d.weight @ packs + d.setup @ (one_hot(d.family, 2).T @ packs)
    clash = packs[:, d.first] & packs[:, d.second]
    assert optimum(instance) == best(max, packs.sum(axis=2) @ d.profit, load <= d.capacity, ~clash)

"""Knapsack, assignment and other algebraic models against enumeration."""

import itertools

import numpy as np
from enumeration import best, near, subsets, vectors
from linear import cheapest
from options import each_option
from oracle import optimum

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


@each_option(multiple_knapsack, items=8, knapsacks=2, eligible_share=0.8)
def test_multiple_knapsack(instance, d):
    packs = one_hot(vectors([3] * 8), 2)
    value, load = packs.sum(axis=2) @ d.profit, d.weight @ packs
    if d.setups == "knapsack":
        value -= packs.any(axis=1) @ d.charge
    elif d.setups == "family":
        load += d.setup @ (one_hot(d.family, 2).T @ packs)
    rules = [load <= d.capacity, packs <= d.eligible.T, (packs.sum(axis=1) <= 3) | (not d.cardinality)]
    if d.conflicts:
        rules.append(~(packs[:, d.first] & packs[:, d.second]))
    assert optimum(instance) == best(max, value, *rules)


@each_option(generalized_assignment, agents=3, jobs=5, resources=2)
def test_generalized_assignment(instance, d):
    does = subsets(3)[1:] if d.assignment == "covering" else np.eye(3)
    does = does[vectors([len(does)] * 5)]
    excess = np.maximum(np.einsum("raj,nja->nra", d.weight, does) - d.capacity, 0)
    in_use = does.any(axis=1) | (not d.fixed_charges)
    cost = (
        np.einsum("aj,nja->n", d.cost, does)
        + 3 * excess.sum(axis=(1, 2))
        + d.fixed_charges * in_use @ d.charge
    )
    enough = does.sum(axis=1) >= d.minimum_jobs * d.least * in_use
    assert optimum(instance) == best(min, cost, (excess == 0) | d.overtime, enough)


@each_option(two_choice_assignment, agents=3, jobs=10)
def test_two_choice_assignment(instance, d):
    pick = subsets(10), np.arange(10)
    excess = np.maximum(0, (d.weight[pick] * one_hot(d.candidates[pick], 3)).sum(axis=1) - d.capacity.T)
    cost = d.cost[pick].sum(axis=1) + 3 * (
        excess.max(axis=1) if d.overload == "worst" else excess.sum(axis=1)
    )
    few = (pick[0].sum(axis=1) <= d.known.sum()) | (not d.move_limit)
    assert optimum(instance) == best(min, cost, (excess == 0) | (d.overload != "forbidden"), few)


@each_option(multidimensional_knapsack, items=8, resources=3, tightness=0.5, max_copies=3)
def test_multidimensional_knapsack(instance, d):
    x = vectors(d.most + 1)
    rules = [x @ d.weight.T <= d.capacity]
    if d.demands:
        rules.append((x - d.known) @ d.supply.T >= 0)
    if d.cardinality:
        rules.append(x.sum(axis=1) <= max(d.known.sum(), np.ceil(0.4 * d.most.sum())))
    if d.conflicts:
        rules.append((x[:, d.first] * x[:, d.second] == 0) | (d.known[d.first] * d.known[d.second] > 0))
    assert optimum(instance) == best(max, x @ d.profit, *rules)


@each_option(multiple_choice_knapsack, groups=5, choices=3, resources=3)
def test_multiple_choice_knapsack(instance, d):
    x = one_hot(vectors([3 + (d.selection == "at_most")] * 5), 3).reshape(-1, 15)
    excess = np.maximum(0, x @ d.weight.T - d.capacity).sum(axis=1)
    is_good = (x @ d.quality.ravel() >= d.quality[d.known].sum()) | (not d.demands)
    assert optimum(instance) == best(
        max, x @ d.profit.ravel() - 5 * excess, (excess == 0) | d.elastic, is_good
    )


@each_option(covering_knapsack, items=8, requirements=3, tightness=0.5, max_copies=3)
def test_covering_knapsack(instance, d):
    x = vectors(d.most + 1)
    short = np.maximum(d.required - x @ d.supply.T, 0)
    cost = x @ d.cost + 5 * (short.max(axis=1) if d.shortfall == "worst" else short.sum(axis=1))
    few = (x.sum(axis=1) <= d.known.sum()) | (not d.cardinality)
    assert optimum(instance) == best(min, cost, (short == 0) | (d.shortfall != "none"), few)


@each_option(mixed_integer_knapsack, rows=2, items=5, supplements=1, max_weight=20, tightness=0.4)
def test_mixed_integer_knapsack(instance, d):
    # The data are whole, so a whole supplement is best.
    x = vectors([*(d.most + 1), d.most_extra[0] + 1])
    extra = x[:, 5] * (1 if d.relief == "none" else -1)
    short = np.maximum(x[:, :5] @ d.weight.T + extra[:, None] - d.capacity, 0)
    paid = 2 * d.module * np.ceil(short / d.module)
    if d.relief == "expansions":
        paid = np.minimum(
            paid, d.expansion + 2 * d.module * np.ceil((short - d.expansion).clip(0) / d.module)
        )
    value = x[:, :5] @ d.profit + d.price * extra - paid.mean(axis=1)
    assert optimum(instance) == best(max, value, (short == 0) | (d.relief in ("modules", "expansions")))


@each_option(market_split, products=2, retailers=7, max_outlets=3)
def test_market_split(instance, d):
    x = vectors(d.most + 1)
    gap = d.target - x @ d.demand.T
    allowed = {"both": np.isfinite(gap), "shortfall": gap >= 0, "none": gap == 0}[d.deviation]
    assert optimum(instance) == best(min, abs(gap).sum(axis=1) + x @ d.cost, allowed)


@each_option(integer_program, variables=4, rows=2, max_value=3, max_coefficient=9)
def test_integer_program(instance, d):
    matrix = np.vstack([d.matrix.toarray(), -d.matrix.toarray()[d.equation]])
    limit = matrix @ d.known + np.pad(d.slack * ~d.equation, (0, d.equation.sum()))
    x = vectors(d.whole * d.most + 1)
    if d.whole.all():
        expected = best(max, x @ d.profit, x @ matrix.T <= limit)
    else:
        expected = near(
            -min(cheapest(-d.profit, A_ub=matrix, b_ub=limit, bounds=(v, v + d.most * ~d.whole)) for v in x)
        )
    assert optimum(instance) == expected


@each_option(feasible_subsystem, rows=12, unknowns=2, outlier_share=0.6)
def test_feasible_subsystem(instance, d):
    x, matrix = vectors([21, 21]) - 10, d.matrix.toarray()
    if not d.integer_unknowns:  # Some corner, where two rows or bounds meet, is optimal.
        lines = np.vstack([matrix, matrix, np.eye(2), np.eye(2)])
        sides = np.r_[d.side + d.tolerance, d.side - d.tolerance, 10, 10, -10, -10]
        pairs = np.column_stack(np.triu_indices(len(lines), 1))
        pairs = pairs[abs(np.linalg.det(lines[pairs])) > 1e-6]
        x = np.linalg.solve(lines[pairs], sides[pairs, None])[..., 0].clip(-10, 10)
    residual = x @ matrix.T - d.side
    broken = ((abs(residual) if d.system == "equations" else residual) > d.tolerance + 1e-7).sum(axis=1)
    assert optimum(instance) == (
        best(min, x @ d.cost, broken <= d.outlier.sum()) if d.chance else best(min, broken)
    )


@each_option(item_placement, items=6, containers=3, resources=2, large_ratio=2)
def test_item_placement(instance, d):
    places = one_hot(vectors([3] * 6), 3)
    load = np.einsum("icr,nic->ncr", d.need, places)
    deficit = np.maximum(1 - load, 0)
    total = deficit.sum(axis=(1, 2))
    cost = {"total": total, "both": total + 6 * deficit.max(1).sum(1), "peak": 6 * load.max(1).sum(1)}
    are_apart = (places.reshape(-1, 2, 3, 3).sum(axis=2) <= 1) | (not d.replicas)
    few_moves = (places[:, d.known].sum(axis=1) >= 4) | (not d.move_limit)
    assert optimum(instance) == best(min, cost[d.imbalance], load <= d.capacity, are_apart, few_moves)


@each_option(load_balancing, workers=7, workloads=1, allowed_workers=6)
def test_one_workload_survives_the_loss_of_its_largest_worker(instance, d):
    used = subsets(7)
    offer = (used * np.minimum(d.capacity, d.load))[:, d.candidates[0]]
    assert optimum(instance) == best(min, used @ d.cost, offer.sum(axis=1) - offer.max(axis=1) >= d.load)


@each_option(quadratic_assignment, facilities=3, spare_locations=1, flow_density=1)
def test_quadratic_assignment(instance, d):
    place = np.array(list(itertools.permutations(range(4), 3)))
    if d.restrictions:
        place = place[d.zone[range(3), place][:, ::2].all(axis=1)]
    assert optimum(instance) == best(min, d.distance[place[:, d.first], place[:, d.second]] @ d.flow)


@each_option(compact_quadratic_assignment, facilities=4)
def test_compact_quadratic_assignment(instance, d):
    place = np.array(list(itertools.permutations(range(4))))
    assert optimum(instance) == best(
        min, (d.flow * d.distance[place[:, :, None], place[:, None]]).sum((1, 2))
    )


@each_option(quadratic_grouping, people=7, groups=3)
def test_quadratic_grouping(instance, d):
    group = vectors([3] * 7)
    borne = (d.cost.toarray() * (group[:, :, None] == group[:, None])).sum(axis=2)
    size = d.bulk @ one_hot(group, 3)
    fits = size == d.room if d.group_sizes == "exact" else size <= d.room.max()
    assert optimum(instance) == best(min, borne.sum(1) if d.objective == "total" else borne.max(1), fits)


@each_option(latin_square, box_rows=2, box_columns=2)
def test_latin_square(instance, d):
    order, empty = d.order, d.goal == "extend"
    lines = vectors([order + empty] * order) + 1 - empty  # Zero is an empty cell.
    lines = lines[(one_hot(lines - 1, order).sum(axis=1) <= 1).all(axis=1)]
    number = lines[:, None]
    for _ in range(order - 1):
        square, line = (
            ~((number[:, None] == lines[:, None]) & (lines[:, None] > 0)).any(axis=(2, 3))
        ).nonzero()
        number = np.concatenate([number[square], lines[line, None]], axis=1)
    holds, known = one_hot(number - 1, order), d.known + 1
    in_box = holds.reshape(-1, d.box_columns, d.box_rows, d.box_rows, d.box_columns, order).sum(axis=(2, 4))
    follows_clues = {
        "none": number >= 0,
        "symbols": (number == known) | ~d.given,
        "sums": (number[:, 1:] + number[:, :-1] == known[1:] + known[:-1]) | ~d.given[1:],
        "order": (np.diff(number, axis=1) * np.diff(known, axis=0) > 0) | ~d.given[1:],
    }[d.clues]
    cost = (d.cost * holds).sum(axis=(1, 2, 3))
    assert optimum(instance) == best(
        max if empty else min, cost, follows_clues, (in_box <= 1) | (not d.boxes)
    )


@each_option(boolean_factorization, rows=4, columns=3, rank=2, noise=0.5)
def test_boolean_factorization(instance, d):
    x = subsets(14) > 0
    product = x[:, :8].reshape(-1, 4, 2) @ x[:, 8:].reshape(-1, 2, 3)
    errors = (product != d.target).sum(axis=(1, 2))
    assert optimum(instance) == best(min, errors, (product <= d.target) | (d.zeros != "exact"))


@each_option(ternary_decomposition, side=2, depth=2, rank=1, nonzero_share=0.7)
def test_ternary_decomposition(instance, d):
    x = vectors([3] * 6) - 1
    factors = np.split(x, [2, 4] if d.tensor else [2], axis=1)
    product = np.einsum("ni,nj,nk->nijk" if d.tensor else "ni,nj->nij", *factors)
    errors = abs(product - d.target).reshape(len(x), -1).sum(axis=1)
    rules = [factor.any(axis=1) for factor in factors if d.nonzero_factors]
    assert optimum(instance) == best(min, 10 * errors + abs(x).sum(axis=1), *rules)

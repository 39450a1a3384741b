"""Graph models against enumeration of subsets, labellings and orders."""

import itertools

import numpy as np
from enumeration import best, near, subsets, vectors
from options import each_option
from oracle import optimum
from scipy.sparse.csgraph import connected_components

from milpkit.sampling import one_hot
from milpkit_plugins.libraries.builtin.cluster_editing import cluster_editing
from milpkit_plugins.libraries.builtin.dominating_set import dominating_set
from milpkit_plugins.libraries.builtin.generalized_independent_set import generalized_independent_set
from milpkit_plugins.libraries.builtin.graph_coloring import (
    coloring_by_representatives,
    edge_coloring,
    graph_coloring,
)
from milpkit_plugins.libraries.builtin.graph_partitioning import (
    graph_partitioning,
    hypergraph_partitioning,
    vertex_separator,
)
from milpkit_plugins.libraries.builtin.independent_set import independent_set, independent_set_clique
from milpkit_plugins.libraries.builtin.induced_path import induced_path
from milpkit_plugins.libraries.builtin.linear_ordering import feedback_set, linear_ordering
from milpkit_plugins.libraries.builtin.max_cut import max_cut
from milpkit_plugins.libraries.builtin.vertex_cover import vertex_cover


def are_connected(neighbours, node_sets):
    graph = neighbours.toarray()
    return np.array([connected_components(graph[np.ix_(s, s)])[0] == 1 for s in node_sets > 0])


def heaviest_independent_set(d):
    x = subsets(10)
    rules = (x @ d.expense <= 40 * d.limit) | (not d.budget), (x.sum(axis=1) <= d.limit) | (not d.cardinality)
    return best(max, x @ d.weight, x[:, d.tails] + x[:, d.heads] <= 1, *rules)


def chromatic_number(d):
    color = vectors([1, 2, 3, 4, 5, 5, 5])
    return best(min, color.max(axis=1) + 1, color[:, d.tails] != color[:, d.heads])


@each_option(generalized_independent_set, nodes=10, degree=5, cost_ratio=0.3)
def test_generalized_independent_set(instance, d):
    x = subsets(10)
    clash = x[:, d.tails] * x[:, d.heads]
    rules = (
        (clash.sum(axis=1) <= 2) | (not d.removal_limit),
        (x @ d.expense <= d.expense.sum() // 5) | (not d.budget),
    )
    assert optimum(instance) == best(max, x @ d.revenue - clash @ d.cost, clash <= d.removable, *rules)


@each_option(vertex_cover, nodes=8, degree=3, covered_share=0.75)
def test_vertex_cover(instance, d):
    x = subsets(8)
    if d.coverage == "capacitated":
        load = one_hot(np.where(subsets(12), d.tails, d.heads), 8).sum(axis=1)
        x = 1 * (load[(load <= d.capacity).all(axis=1)] > 0)
    missed = x[:, d.tails] + x[:, d.heads] == 0
    cost = x @ d.weight + (d.coverage == "prize") * missed @ d.penalty
    few = (x.sum(axis=1) <= np.count_nonzero(d.taken)) | (not d.cardinality)
    assert optimum(instance) == best(
        min, cost, missed.sum(axis=1) <= {"partial": 3, "prize": 12}.get(d.coverage, 0), few
    )


@each_option(dominating_set, nodes=7, degree=2.7, max_weight=9)
def test_dominating_set(instance, d):
    guards = vectors([3 if d.domination == "roman" else 2] * 7)
    x = 1 * (guards > 0)
    helpers = (guards == guards.max()) @ d.neighbours
    is_safe = {"total": helpers > 0, "double": 2 * x + helpers > 1}.get(d.domination, x + helpers > 0)
    rules = [x[:, 0] == 1, are_connected(d.neighbours, x)] if d.connected else []
    assert optimum(instance) == best(min, guards @ d.weight, is_safe, *rules)


@each_option(edge_coloring, nodes=5, degree=3)
def test_edge_coloring(instance, d):
    color = vectors([4] * len(d.tails))
    ends = list(map(set, zip(d.tails, d.heads, strict=True)))
    meeting = [(e, f) for e, f in itertools.combinations(range(len(ends)), 2) if ends[e] & ends[f]]
    assert optimum(instance) == best(min, color.max(1) + 1, *(color[:, e] != color[:, f] for e, f in meeting))


@each_option(max_cut, nodes=8, degree=4)
def test_max_cut(instance, d):
    x = subsets(8)
    value = (x[:, d.tails] != x[:, d.heads]) @ d.weight
    assert optimum(instance) == best(max, value, (x.sum(axis=1) == 4) | (not d.bisection))


@each_option(graph_partitioning, nodes=7, degree=3, parts=3)
def test_graph_partitioning(instance, d):
    part = vectors([3] * 7)
    size = d.bulk @ one_hot(part, 3)
    cut = (part[:, d.tails] != part[:, d.heads]) @ d.weight
    assert optimum(instance) == best(min, cut, size <= d.largest, size >= d.minimum_size * d.smallest)


@each_option(hypergraph_partitioning, nodes=7, nets=5, net_size=2.7, parts=3)
def test_hypergraph_partitioning(instance, d):
    holds = one_hot(vectors([3] * 7), 3)
    spanned, size = (d.pins.toarray() @ holds > 0).sum(axis=2), d.bulk @ holds
    cost = (spanned - 1 if d.objective == "connectivity" else spanned > 1) @ d.weight
    assert optimum(instance) == best(min, cost, size <= d.largest, size >= d.minimum_size * d.smallest)


@each_option(vertex_separator, nodes=7, nets=5, net_size=2.4, shores=3)
def test_vertex_separator(instance, d):
    holds = one_hot(vectors([4] * 7), 3)
    spanned = (d.pins.toarray() @ holds > 0).sum(axis=2)
    assert optimum(instance) == best(max, holds.sum(axis=(1, 2)), spanned <= 1, d.bulk @ holds <= d.capacity)


@each_option(linear_ordering, items=6)
def test_linear_ordering(instance, d):
    rank = np.array(list(itertools.permutations(range(6))))
    before = rank[:, :, None] < rank[:, None]
    moved = abs(rank - d.known).sum(axis=1) * (d.positions == "displacement")
    rules = [before >= d.required] if d.precedences else []
    if d.positions == "deadlines":
        rules.append((rank <= d.deadline) | (d.known >= 3))
    assert optimum(instance) == best(max, (d.weight * before).sum(axis=(1, 2)) - 5 * moved, *rules)


@each_option(feedback_set, nodes=5, degree=4)
def test_feedback_set(instance, d):
    rank = vectors([5] * 5)
    span = rank[:, d.heads] - rank[:, d.tails]
    if d.removal == "arcs":
        cost = (span <= 0) @ d.weight + d.arrangement * span.clip(0).sum(axis=1) / 5
    else:
        removed = subsets(5)
        kept = removed[:, d.tails] + removed[:, d.heads] == 0
        cost = np.where((span <= 0) @ kept.T, np.inf, removed @ d.weight + d.arrangement * span @ kept.T / 5)
    assert optimum(instance) == near(cost.min())


@each_option(cluster_editing, nodes=6, clusters=2, noise=0.5)
def test_cluster_editing(instance, d):
    label = vectors([2] * 6 if d.cluster_limit else [1, 2, 3, 4, 5, 6])
    same = label[:, :, None] == label[:, None]
    edits = np.triu(d.weight * (same != d.similar), 1).sum(axis=(1, 2))
    rules = [(same & d.rivals).sum(axis=2) <= 1] if d.forbidden_pairs else []
    assert optimum(instance) == best(min, edits, same.sum(axis=2) <= (3 if d.size_limit else 6), *rules)


@each_option(induced_path, height=3, width=5, max_value=9)
def test_induced_path(instance, d):
    x = subsets(15)
    x = x[((x @ d.neighbours == 2 - d.is_end) | (x == 0)).all(axis=1) & (x >= d.is_end).all(axis=1)]
    if d.line_counts:
        x = x[(x[:, d.grid].sum(axis=2) >= np.bincount(d.path // 5)).all(axis=1)]
    assert optimum(instance) == best(max, x @ d.value, are_connected(d.neighbours, x), x <= ~d.blocked)


@each_option(independent_set, nodes=10, degree=5, max_weight=9)
def test_independent_set(instance, d):
    assert optimum(instance) == heaviest_independent_set(d)


@each_option(independent_set_clique, nodes=10, degree=5, max_weight=9)
def test_independent_set_by_cliques(instance, d):
    assert optimum(instance) == heaviest_independent_set(d)


@each_option(graph_coloring, nodes=7, degree=4, colors=5)
def test_vertex_coloring(instance, d):
    assert optimum(instance) == chromatic_number(d)


@each_option(coloring_by_representatives, nodes=7, density=0.67)
def test_coloring_by_representatives(instance, d):
    assert optimum(instance) == chromatic_number(d)

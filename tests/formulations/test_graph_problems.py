"""Graph models against enumeration of subsets, labellings and orders."""

import itertools

import numpy as np
import pytest
from enumeration import best, subsets, vectors
from oracle import build_with_data, optimum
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


@pytest.mark.parametrize(
    ("formulation", "variant"),
    [
        (independent_set, {}),
        (independent_set, {"triangle_cuts": True}),
        (independent_set_clique, {"cliques": "partition"}),
        (independent_set_clique, {"cliques": "cover"}),
    ],
)
def test_independent_sets_are_exactly_the_feasible_points(formulation, variant):
    instance, d = build_with_data(formulation, nodes=10, degree=5, max_weight=9, **variant)
    x = subsets(10)
    independent = (x[:, d.tails] + x[:, d.heads] <= 1).all(axis=1)
    assert ((x @ instance.matrix.T <= instance.row_upper).all(axis=1) == independent).all()
    assert optimum(instance) == best(max, x @ d.weight, independent)


@pytest.mark.parametrize("continuous", [False, True])
def test_generalized_independent_set(continuous):
    instance, d = build_with_data(
        generalized_independent_set, nodes=10, degree=5, cost_ratio=0.3, continuous_removal=continuous
    )
    x = subsets(10)
    clash = x[:, d.tails] * x[:, d.heads]
    assert optimum(instance) == best(max, x @ d.revenue - clash @ d.cost, clash <= d.removable)


@pytest.mark.parametrize("coverage", ["full", "partial", "prize"])
def test_vertex_cover(coverage):
    instance, d = build_with_data(vertex_cover, nodes=10, degree=4, covered_share=0.75, coverage=coverage)
    x = subsets(10)
    missed = x[:, d.tails] + x[:, d.heads] == 0
    cost = x @ d.weight + (coverage == "prize") * missed @ d.penalty
    allowed = {"full": 0, "partial": 5, "prize": 20}[coverage]
    assert optimum(instance) == best(min, cost, missed.sum(axis=1) <= allowed)


@pytest.mark.parametrize(
    ("domination", "connected"), [("closed", False), ("closed", True), ("total", False), ("double", False)]
)
def test_dominating_set(domination, connected):
    instance, d = build_with_data(
        dominating_set, nodes=9, degree=2.7, max_weight=9, domination=domination, connected=connected
    )
    x = subsets(9)
    near = x @ d.neighbours
    rules = [{"closed": x + near > 0, "total": near > 0, "double": (x > 0) | (near > 1)}[domination]]
    if connected:
        rules += [x[:, 0] == 1, are_connected(d.neighbours, x)]
    assert optimum(instance) == best(min, x @ d.weight, *rules)


@pytest.mark.parametrize(
    ("formulation", "parameters"),
    [
        *((graph_coloring, {"degree": 4, "colors": 5, **v}) for v in graph_coloring.variants()[::3]),
        *(
            (coloring_by_representatives, {"density": 0.67, **v})
            for v in coloring_by_representatives.variants()[::3]
        ),
    ],
)
def test_vertex_coloring(formulation, parameters):
    instance, d = build_with_data(formulation, nodes=7, **parameters)
    color = vectors([1, 2, 3, 4, 5, 5, 5])
    assert optimum(instance) == best(min, color.max(axis=1) + 1, color[:, d.tails] != color[:, d.heads])


@pytest.mark.parametrize("linking", ["nodes", "edges"])
def test_edge_coloring(linking):
    instance, d = build_with_data(edge_coloring, nodes=5, degree=3, linking=linking)
    color = vectors([4] * len(d.tails))
    ends = list(map(set, zip(d.tails, d.heads, strict=True)))
    meeting = [(e, f) for e, f in itertools.combinations(range(len(ends)), 2) if ends[e] & ends[f]]
    assert optimum(instance) == best(min, color.max(1) + 1, *(color[:, e] != color[:, f] for e, f in meeting))


@pytest.mark.parametrize("linearization", ["cut", "frustration", "product"])
@pytest.mark.parametrize("extras", [False, True])
def test_max_cut(linearization, extras):
    instance, d = build_with_data(
        max_cut, nodes=8, degree=4, linearization=linearization, signed=extras, bisection=extras
    )
    x = subsets(8)
    value = (x[:, d.tails] != x[:, d.heads]) @ d.weight
    assert optimum(instance) == best(max, value, (x.sum(axis=1) == 4) | (not extras))


@pytest.mark.parametrize("edge_variables", ["cut", "inside", "leaving"])
def test_graph_partitioning(edge_variables):
    instance, d = build_with_data(
        graph_partitioning, nodes=6, degree=3, parts=3, weighted_nodes=True, edge_variables=edge_variables
    )
    part = vectors([3] * 6)
    cut = (part[:, d.tails] != part[:, d.heads]) @ d.weight
    assert optimum(instance) == best(min, cut, d.bulk @ one_hot(part, 3) <= d.largest)


@pytest.mark.parametrize("objective", ["connectivity", "cut_nets"])
@pytest.mark.parametrize("aggregated", [False, True])
def test_hypergraph_partitioning(objective, aggregated):
    instance, d = build_with_data(
        hypergraph_partitioning,
        nodes=6,
        nets=5,
        net_size=2.7,
        parts=3,
        objective=objective,
        aggregated=aggregated,
    )
    holds = one_hot(vectors([3] * 6), 3)
    spanned = (d.pins.toarray() @ holds > 0).sum(axis=2)
    cost = (spanned - 1 if objective == "connectivity" else spanned > 1) @ d.weight
    assert optimum(instance) == best(min, cost, holds.sum(axis=1) <= d.largest)


@pytest.mark.parametrize("separation", ["nets", "nets_and_nodes", "pairs"])
@pytest.mark.parametrize("shores", [2, 3])
def test_vertex_separator(separation, shores):
    instance, d = build_with_data(
        vertex_separator, nodes=7, nets=5, net_size=2.4, shores=shores, separation=separation
    )
    holds = one_hot(vectors([shores + 1] * 7), shores)
    spanned = (d.pins.toarray() @ holds > 0).sum(axis=2)
    assert optimum(instance) == best(max, holds.sum(axis=(1, 2)), spanned <= 1, holds.sum(1) <= d.capacity)


@pytest.mark.parametrize("variables", ["both", "half"])
@pytest.mark.parametrize("positions", ["none", "displacement"])
def test_linear_ordering(variables, positions):
    instance, d = build_with_data(linear_ordering, items=6, variables=variables, positions=positions)
    rank = np.array(list(itertools.permutations(range(6))))
    agreement = (d.weight * (rank[:, :, None] < rank[:, None])).sum(axis=(1, 2))
    moved = abs(rank - d.known).sum(axis=1) * (positions == "displacement")
    assert optimum(instance) == best(max, agreement - 5 * moved)


def test_feedback_arc_set():
    instance, d = build_with_data(feedback_set, nodes=6, degree=5)
    rank = np.array(list(itertools.permutations(range(6))))
    assert 0 < optimum(instance) == best(min, (rank[:, d.tails] > rank[:, d.heads]) @ d.weight)


@pytest.mark.parametrize("limited", [False, True])
def test_cluster_editing(limited):
    instance, d = build_with_data(
        cluster_editing, nodes=6, clusters=2, noise=0.5, cluster_limit=limited, size_limit=limited
    )
    label = vectors([2] * 6 if limited else [1, 2, 3, 4, 5, 6])
    same = label[:, :, None] == label[:, None]
    edits = np.triu(d.weight * (same != d.similar), 1).sum(axis=(1, 2))
    assert optimum(instance) == best(min, edits, same.sum(axis=2) <= (3 if limited else 6))


@pytest.mark.parametrize("variant", induced_path.variants()[::2])
def test_induced_path(variant):
    instance, d = build_with_data(induced_path, height=3, width=5, max_value=9, **variant)
    x = subsets(15)
    x = x[((x @ d.neighbours == 2 - d.is_end) | (x == 0)).all(axis=1) & (x >= d.is_end).all(axis=1)]
    assert optimum(instance) == best(max, x @ d.value, are_connected(d.neighbours, x), x <= ~d.blocked)

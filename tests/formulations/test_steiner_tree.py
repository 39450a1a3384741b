import networkx as nx
import numpy as np
import pytest
from enumeration import near
from network_oracle import masks
from options import each_option
from oracle import optimum

from milpkit_plugins.libraries.builtin import steiner_tree as models

TINY = {"nodes": 6, "degree": 2.7}


def subgraphs(d):
    """Every set of edges as a graph, with its cost."""
    edges = np.column_stack([d.tails, d.heads])[: len(d.tails) // 2]
    for chosen in masks(len(edges)):
        graph = nx.empty_graph(d.nodes)
        graph.add_edges_from(edges[chosen].tolist())
        yield graph, d.cost[: len(edges)] @ chosen


@each_option(models.steiner_tree, terminals=4, **TINY)
def test_flows_match_all_subgraphs(instance, d):
    loss = d.prize if d.prizes else np.full(len(d.sinks), np.inf)
    known = d.paths.sum(axis=0) > 0
    degree = max(3, np.bincount([*d.tails[known], *d.heads[known]]).max()) if d.degree_limit else np.inf
    assert optimum(instance) == near(
        min(
            cost + loss[~np.isin(d.sinks, list(nx.node_connected_component(graph, 0)))].sum()
            for graph, cost in subgraphs(d)
            if max(dict(graph.degree).values()) <= degree
        )
    )


@each_option(models.steiner_tree_hops, terminal_share=0.7, extra_hops=0, **TINY)
def test_hop_limits_match_all_subgraphs(instance, d):
    reached = [(set(nx.single_source_shortest_path_length(g, 0, d.hops)), cost) for g, cost in subgraphs(d)]
    if d.revenues:
        best = max(d.revenue[list(nodes)].sum() for nodes, cost in reached if cost <= d.cost[d.in_tree].sum())
    else:
        best = min(cost for nodes, cost in reached if nodes >= set(d.sinks))
    assert optimum(instance) == pytest.approx(best)


@each_option(models.steiner_tree_diameter, extra_hops=0, **TINY)
def test_diameter_limit_matches_all_spanning_trees(instance, d):
    children = np.bincount(d.tails[d.paths.sum(axis=0) > 0]).max() if d.degree_limit else np.inf
    assert optimum(instance) == near(
        min(
            cost
            for graph, cost in subgraphs(d)
            if nx.is_tree(graph)
            for centre, depth in nx.eccentricity(graph).items()
            if depth <= d.radius
            and max(degree - (node != centre) for node, degree in graph.degree) <= children
        )
    )

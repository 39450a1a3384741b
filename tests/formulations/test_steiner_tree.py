import networkx as nx
import numpy as np
import pytest
from network_oracle import each_option, masks
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin import steiner_tree as models

TINY = {"nodes": 6, "degree": 2.7}


def subgraphs(d):
    """Every set of edges as a graph, with its cost."""
    edges = np.column_stack([d.tails, d.heads])[: len(d.tails) // 2]
    for chosen in masks(len(edges)):
        graph = nx.empty_graph(d.nodes)
        graph.add_edges_from(edges[chosen].tolist())
        yield graph, d.cost[: len(edges)] @ chosen


@each_option(models.steiner_tree, "commodities", "directed", "prizes", "integer_flow")
def test_flows_match_all_subgraphs(variant):
    instance, d = build_with_data(models.steiner_tree, terminals=3, **TINY, **variant)
    loss = d.prize if d.prizes else np.full(3, np.inf)
    best = min(
        cost + loss[~np.isin(d.sinks, list(nx.node_connected_component(graph, 0)))].sum()
        for graph, cost in subgraphs(d)
    )
    assert optimum(instance) == pytest.approx(best)


@each_option(models.steiner_tree_hops)
def test_hop_limits_match_all_subgraphs(variant):
    instance, d = build_with_data(
        models.steiner_tree_hops, terminal_share=0.7, extra_hops=0, **TINY, **variant
    )
    reached = [(set(nx.single_source_shortest_path_length(g, 0, d.hops)), cost) for g, cost in subgraphs(d)]
    if d.revenues:
        best = max(d.revenue[list(nodes)].sum() for nodes, cost in reached if cost <= d.cost[d.in_tree].sum())
    else:
        best = min(cost for nodes, cost in reached if nodes >= set(d.sinks))
    assert optimum(instance) == pytest.approx(best)


@each_option(models.steiner_tree_diameter, "lifted", "integer_depths", "edge_variables")
def test_diameter_limit_matches_all_spanning_trees(variant):
    instance, d = build_with_data(models.steiner_tree_diameter, 1, extra_hops=0, **TINY, **variant)
    best = min(
        cost for graph, cost in subgraphs(d) if nx.is_tree(graph) and nx.diameter(graph) <= 2 * d.radius
    )
    assert optimum(instance) == pytest.approx(best)

import networkx as nx
import numpy as np
import pytest

from milpkit import graphs
from milpkit.sampling import points


@pytest.mark.parametrize("locality", [0, 0.5, 1])
@pytest.mark.parametrize(("nodes", "degree"), [(3, 2), (40, 2), (40, 7)])
def test_connected_graph_is_simple_and_has_the_degree(nodes, degree, locality):
    rng = np.random.default_rng(0)
    tails, heads = graphs.connected_graph(rng, points(rng, nodes), degree, locality)
    graph = nx.Graph(zip(tails, heads, strict=True))
    assert (tails < heads).all() and nx.is_connected(graph) and len(graph) == nodes
    assert graph.number_of_edges() == len(tails) == nodes * degree / 2


def test_paths_are_as_short_as_networkx_finds():
    rng = np.random.default_rng(1)
    tails, heads, length = graphs.two_way_network(rng, 30, 4)
    origins, destinations = graphs.node_pairs(rng, 30, 50)
    graph = nx.DiGraph()
    graph.add_weighted_edges_from(zip(tails, heads, length, strict=True))
    distance = nx.floyd_warshall_numpy(graph, range(30))

    paths = graphs.shortest_paths(tails, heads, length, origins, destinations)
    assert (paths @ length == distance[origins, destinations]).all()
    nearest = graphs.paths_from_nearest(tails, heads, length, [3, 7], destinations)
    assert (nearest @ length == distance[[3, 7]].min(axis=0)[destinations]).all()


def test_candidate_paths_differ_and_join_their_pairs():
    rng = np.random.default_rng(2)
    tails, heads, length = graphs.two_way_network(rng, 20, 4)
    origins, destinations = graphs.node_pairs(rng, 20, 15)
    paths, pair = graphs.candidate_paths(rng, tails, heads, length, (origins, destinations), 5)
    outflow = (paths @ graphs.incidence(tails, heads, 20).T).toarray()
    assert (outflow == (np.eye(20)[origins] - np.eye(20)[destinations])[pair]).all()
    assert list(pair[:15]) == list(range(15))
    assert len(np.unique(np.column_stack([paths.toarray(), pair]), axis=0)) == len(pair) > 15


def test_sweep_visits_each_customer_once_with_like_loads():
    rng = np.random.default_rng(3)
    demand = np.append(0, rng.integers(1, 10, 40))
    routes = graphs.sweep_routes(points(rng, 41), demand, 4)
    assert sorted(np.concatenate(routes)) == [0, 0, 0, *range(41)]
    assert all(abs(demand[route].sum() - demand.sum() / 4) <= demand.max() for route in routes)

"""Random graphs for formulations. A graph is two arrays, `tails` and `heads`, with one entry per edge."""

from __future__ import annotations

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike
from scipy import sparse

from milpkit.sampling import points

Edges = tuple[np.ndarray, np.ndarray]


def random_graph(rng: Generator, nodes: int, degree: float, skew: float = 0.0) -> Edges:
    """A simple graph of about this mean degree, `tails < heads`. `skew` 0 is Erdős-Rényi; 1 has hubs."""
    pairs = nodes * (nodes - 1) // 2
    count = min(pairs, max(1, round(nodes * degree / 2)))
    weight = np.arange(1, nodes + 1) ** (-0.7 * skew)
    if pairs <= 8 * count:
        tails, heads = np.triu_indices(nodes, 1)
        chosen = np.argsort(rng.exponential(size=pairs) / (weight[tails] * weight[heads]))[:count]
    else:
        tails, heads = simple_edges(*rng.choice(nodes, (2, 2 * count + 10), p=weight / weight.sum()))
        chosen = rng.permutation(len(tails))[:count]
    chosen.sort()
    return tails[chosen], heads[chosen]


def road_network(rng: Generator, places: np.ndarray, degree: float) -> Edges:
    """A connected simple graph of about this mean degree that joins nearby places, `tails < heads`."""
    from scipy.spatial import KDTree

    nodes = len(places)
    # A path that snakes through strips of the map keeps the graph connected.
    strip = np.argsort(np.argsort(places[:, 0])) // max(1, round((2 * nodes) ** 0.5))
    path = np.lexsort((np.where(strip % 2, -places[:, 1], places[:, 1]), strip))
    neighbours = min(nodes - 1, int(degree) + 2)
    near = KDTree(places).query(places, range(2, neighbours + 2))[1]
    tails, heads = simple_edges(
        np.concatenate([path[:-1], np.repeat(np.arange(nodes), neighbours)]),
        np.concatenate([path[1:], near.ravel()]),
    )
    step = np.argsort(path)
    length = np.hypot(*(places[tails] - places[heads]).T) * rng.uniform(0.5, 1.5, len(tails))
    length[abs(step[tails] - step[heads]) == 1] = -1
    chosen = np.sort(np.argsort(length, kind="stable")[: max(nodes - 1, round(nodes * degree / 2))])
    return tails[chosen], heads[chosen]


def simple_edges(tails: np.ndarray, heads: np.ndarray) -> Edges:
    """The undirected edges without loops or repeats, `tails < heads`."""
    low, high = np.minimum(tails, heads).astype(np.int64), np.maximum(tails, heads)
    base = int(high.max(initial=0)) + 1
    keys = np.sort((low * base + high)[low < high])
    return np.divmod(keys[np.diff(keys, prepend=-1) > 0], base)


def both_ways(tails: np.ndarray, heads: np.ndarray) -> Edges:
    """Two arcs for each edge: all forward arcs, then all backward ones."""
    return np.concatenate([tails, heads]), np.concatenate([heads, tails])


def adjacency(tails: np.ndarray, heads: np.ndarray, nodes: int) -> sparse.csr_array:
    """The symmetric 0/1 matrix of an undirected graph."""
    return sparse.csr_array((np.ones(2 * len(tails)), both_ways(tails, heads)), shape=(nodes, nodes))


def connected_graph(rng: Generator, places: np.ndarray, degree: float, locality: float = 1.0) -> Edges:
    """A connected simple graph, `tails < heads`: a tree of short edges, and more edges up to about this
    mean degree. These join nearby places at `locality` 1 and any two places at 0."""
    from scipy.sparse.csgraph import minimum_spanning_tree

    nodes = len(places)
    near, far = road_network(rng, places, degree + 1), random_graph(rng, nodes, degree)
    weights = sparse.csr_array((rng.uniform(1, 2, len(near[0])), near), shape=(nodes, nodes))
    kinds = (minimum_spanning_tree(weights).nonzero(), near, far)
    keys = np.concatenate([tails.astype(np.int64) * nodes + heads for tails, heads in kinds])
    urgency = np.repeat([np.inf, locality + 1e-9, 1 - locality + 1e-9], [len(tails) for tails, _ in kinds])
    keys = keys[np.argsort(rng.exponential(size=len(keys)) / urgency)]
    first = np.sort(np.unique(keys, return_index=True)[1])
    return np.divmod(np.sort(keys[first[: max(nodes - 1, round(nodes * degree / 2))]]), nodes)


def two_way_network(
    rng: Generator, nodes: int, degree: float, locality: float = 1.0
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Tails, heads and whole lengths of the arcs of a `connected_graph`, in the order of `both_ways`."""
    places = points(rng, nodes) * max(1, nodes**0.5 / 10)
    tails, heads = both_ways(*connected_graph(rng, places, degree, locality))
    return tails, heads, np.ceil(np.hypot(*(places[tails] - places[heads]).T))


def node_pairs(rng: Generator, nodes: int, count: int) -> Edges:
    """Origins and destinations that differ. Pairs may repeat."""
    origins = rng.integers(nodes, size=count)
    return origins, (origins + rng.integers(1, nodes, count)) % nodes


def incidence(tails: np.ndarray, heads: np.ndarray, nodes: int) -> sparse.csr_array:
    """The node-arc matrix: times a flow, it gives each node's outflow less its inflow."""
    arcs = len(tails)
    entries = (np.repeat([1.0, -1.0], arcs), (np.concatenate([tails, heads]), np.tile(np.arange(arcs), 2)))
    return sparse.csr_array(entries, shape=(nodes, arcs))


def shortest_paths(
    tails: np.ndarray, heads: np.ndarray, length: np.ndarray, origins: np.ndarray, destinations: np.ndarray
) -> sparse.csr_array:
    """A 0/1 row over the arcs for each origin and its destination. No two arcs may be parallel."""
    from scipy.sparse.csgraph import dijkstra

    roots, tree = np.unique(origins, return_inverse=True)
    parents = dijkstra(_weighted(tails, heads, length), indices=roots, return_predecessors=True)[1]
    return _trace(tails, heads, parents, tree, destinations)


def paths_from_nearest(
    tails: np.ndarray, heads: np.ndarray, length: np.ndarray, sources: ArrayLike, destinations: np.ndarray
) -> sparse.csr_array:
    """As `shortest_paths`, from whichever source is nearest. Together the paths form a forest."""
    from scipy.sparse.csgraph import dijkstra

    graph = _weighted(tails, heads, length)
    parents = dijkstra(graph, indices=sources, return_predecessors=True, min_only=True)[1]
    return _trace(tails, heads, parents[None], np.zeros(len(destinations), int), destinations)


def candidate_paths(
    rng: Generator, tails: np.ndarray, heads: np.ndarray, length: np.ndarray, pairs: Edges, tries: int
) -> tuple[sparse.csr_array, np.ndarray]:
    """Up to `tries` distinct short paths for each pair, and each path's pair. Path `k` serves pair `k`."""
    found = [shortest_paths(tails, heads, length * rng.lognormal(0, 0.3, len(length)), *pairs)]
    # Arcs grow longer with use, which pushes later paths on to detours.
    use = np.zeros(len(length))
    for _ in range(tries - 1):
        use += found[-1].sum(axis=0) / found[-1].sum(axis=0).max()
        found.append(shortest_paths(tails, heads, length * (1 + use) * rng.lognormal(0, 1, len(use)), *pairs))
    paths, pair = sparse.vstack(found, format="csr"), np.tile(np.arange(len(pairs[0])), tries)
    fingerprint = paths @ rng.integers(1 << 40, size=len(length)).astype(float) + pair
    distinct = np.sort(np.unique(fingerprint, return_index=True)[1])
    return paths[distinct], pair[distinct]


def nearest_neighbour_tour(cost: np.ndarray) -> np.ndarray:
    """All nodes from node 0, each the cheapest to reach of those left."""
    tour, visited = np.zeros(len(cost), int), np.zeros(len(cost))
    for step in range(1, len(cost)):
        visited[tour[step - 1]] = np.inf
        tour[step] = np.argmin(cost[tour[step - 1]] + visited)
    return tour


def sweep_routes(places: np.ndarray, demand: np.ndarray, count: int) -> list[np.ndarray]:
    """At most `count` routes of like load, each a sector round the depot. All start with it, node 0."""
    order = 1 + np.argsort(np.arctan2(*(places[1:] - places[0]).T))
    sector = (demand[order].cumsum() - demand[order] / 2) * count // demand[order].sum()
    return [np.append(0, stops) for stops in np.split(order, 1 + np.flatnonzero(np.diff(sector)))]


def tour_matrix(tour: np.ndarray, nodes: int) -> np.ndarray:
    """True for each arc of a closed walk."""
    driven = np.zeros((nodes, nodes), bool)
    driven[tour, np.roll(tour, -1)] = len(tour) > 1
    return driven


def near_arcs(cost: np.ndarray, share: float) -> np.ndarray:
    """True, in both directions, for about this share of the cheapest arcs out of each node. No loops."""
    rank = round(share * (len(cost) - 1))
    near = cost <= np.partition(cost, rank, axis=1)[:, rank, None]
    return (near | near.T) & ~np.eye(len(cost), dtype=bool)


def _weighted(tails: np.ndarray, heads: np.ndarray, length: np.ndarray) -> sparse.csr_array:
    nodes = max(tails.max(), heads.max()) + 1
    return sparse.csr_array((length, (tails.astype(np.int32), heads.astype(np.int32))), shape=(nodes, nodes))


def _trace(
    tails: np.ndarray, heads: np.ndarray, parents: np.ndarray, tree: np.ndarray, destinations: np.ndarray
) -> sparse.csr_array:
    """Walk back from all destinations at once, each in its own tree of `parents`."""
    path, node, steps = np.arange(len(destinations)), np.asarray(destinations), []
    while len(path):
        parent = parents[tree[path], node]
        going = parent >= 0
        steps.append(np.stack([path, parent, node])[:, going])
        path, node = path[going], parent[going]
    path, parent, node = np.concatenate(steps, axis=1)
    keys = tails.astype(np.int64) * parents.shape[1] + heads
    order = np.argsort(keys)
    arc = order[np.searchsorted(keys[order], parent * parents.shape[1] + node)]
    return sparse.csr_array((np.ones(len(arc)), (path, arc)), shape=(len(destinations), len(tails)))

"""Random graphs for formulations. A graph is two arrays, `tails` and `heads`, with one entry per edge."""

from __future__ import annotations

import numpy as np
from numpy.random import Generator
from scipy import sparse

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

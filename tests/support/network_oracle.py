"""Brute force over tiny networks, for the tests of routing, flow and location models."""

import itertools

import networkx as nx
import numpy as np
from linear import cheapest

from milpkit.sampling import one_hot


def grid(*sizes):
    """Every vector whose entries are below these sizes, one per row."""
    return np.indices(sizes).reshape(len(sizes), -1).T


def masks(count):
    return grid(*[2] * count).astype(bool)


def tour_length(cost, stops):
    return sum(cost[a, b] for a, b in itertools.pairwise([0, *stops, 0]))


def simple_paths(tails, heads, origin, destination):
    """Every simple path, as a 0/1 row over the arcs."""
    arcs = list(zip(tails, heads, strict=True))
    paths = nx.all_simple_edge_paths(nx.DiGraph(arcs), origin, destination)
    return np.array([[arc in path for arc in arcs] for path in paths], dtype=float)


def router(paths, demand, length, unmet=None, overflow=None, whole=False):
    """A function from capacities to the least cost of splitting each demand over its paths.

    With a capacity per edge, the two directions share it. `unmet` and `overflow` are prices, if allowed.
    """
    owner = np.repeat(np.arange(len(paths)), [len(options) for options in paths])
    rows = np.vstack(paths)

    def route(capacity, may_overflow=True):
        load = rows.reshape(len(rows), -1, len(capacity)).sum(axis=1).T
        serves, ends = owner == np.arange(len(paths))[:, None], len(paths) + len(capacity)
        prices = [
            np.zeros(n) if price is None else price
            for price, n in ((unmet, len(paths)), (overflow, len(capacity)))
        ]
        exceeds = np.diag(np.full(len(capacity), may_overflow) & (overflow is not None))
        return cheapest(
            np.concatenate([rows @ length, *prices]),
            A_eq=np.hstack([serves, np.eye(len(paths), ends) * (unmet is not None)]),
            b_eq=demand,
            A_ub=np.hstack([load, np.zeros((len(capacity), len(paths))), -1 * exceeds]),
            b_ub=capacity,
            whole=whole,
        )

    return route


def cheapest_transport(cost, supply, demand):
    sources, sinks = cost.shape
    sent, received = np.kron(np.eye(sources), np.ones(sinks)), np.tile(np.eye(sinks), sources)
    return cheapest(cost.ravel(), A_ub=sent, b_ub=supply, A_eq=received, b_eq=demand)


def serving_cost(cost, demand, capacity, single):
    """The least cost of serving all customers, where `cost` is for the whole of a customer's demand."""
    if not single:
        return cheapest_transport(cost / demand, capacity, demand)
    serves = one_hot(grid(*[len(capacity)] * len(demand)), len(capacity))
    return (cost.T * serves).sum(axis=(1, 2))[(demand @ serves <= capacity).all(axis=1)].min(initial=np.inf)

"""Brute force over tiny networks, for the tests of routing, flow and location models."""

import itertools

import networkx as nx
import numpy as np
import pytest
from scipy.optimize import linprog


def each_option(formulation, *names):
    """Runs a test on the default `variant`, and on each other value of the named options (default: all)."""
    variants = formulation.variants()
    changes = [{name: value for name, value in v.items() if value != variants[0][name]} for v in variants]
    single = [change for change in changes if len(change) <= 1 and set(change) <= set(names or change)]
    return pytest.mark.parametrize("variant", single, ids=str)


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


def cheapest(cost, **rows):
    """The optimum of a linear programme in nonnegative variables; infinite if it has none."""
    result = linprog(cost, **rows)
    return result.fun if result.status == 0 else np.inf


def cheapest_routing(paths, demand, length, capacity):
    """Split each demand over its paths. With a capacity per edge, the two directions share it."""
    owner = np.repeat(np.arange(len(paths)), [len(options) for options in paths])
    rows = np.vstack(paths)
    load = rows.reshape(len(rows), -1, len(capacity)).sum(axis=1).T
    serves = owner == np.arange(len(paths))[:, None]
    return cheapest(rows @ length, A_eq=serves, b_eq=demand, A_ub=load, b_ub=capacity)


def cheapest_transport(cost, supply, demand):
    sources, sinks = cost.shape
    sent, received = np.kron(np.eye(sources), np.ones(sinks)), np.tile(np.eye(sinks), sources)
    return cheapest(cost.ravel(), A_ub=sent, b_ub=supply, A_eq=received, b_eq=demand)


def cheapest_cover(columns, cost, count, exact):
    """The least cost of covering all of `count` items, by the number of sets used."""
    best = {(0, 0): 0.0}
    for items, price in zip(columns, cost, strict=True):
        bits = sum(1 << int(item) for item in items)
        for (covered, used), value in list(best.items()):
            if not (exact and covered & bits):
                key = (covered | bits, used + 1)
                best[key] = min(best.get(key, np.inf), value + price)
    return {used: value for (covered, used), value in best.items() if covered == (1 << count) - 1}

"""Small targets whose structure and data are known, each with a feasible point."""

from types import SimpleNamespace

import numpy as np
import pytest

from milpkit import Instance


def model(matrix, row_lower, row_upper, cost, point, upper=1, integral=True, lower=0, sense="min"):
    rows, columns = np.shape(matrix)
    sides = (np.full(rows, side, float) for side in (row_lower, row_upper))
    bounds = (np.full(columns, bound, float) for bound in (lower, upper))
    point = None if point is None else np.full(columns, point, float)
    return Instance(matrix, *sides, *bounds, np.full(columns, integral), cost, sense, point=point)


def knapsack(seed=0, items=60):
    """Profits follow the weights closely."""
    rng = np.random.default_rng(seed)
    weight = rng.choice(np.arange(100, 1000), items, replace=False)
    return model([weight], -np.inf, weight.sum() // 2, weight + rng.integers(1, 20, items), 0, sense="max")


def set_cover(seed=0, rows=40, columns=60):
    covers = np.random.default_rng(seed).random((rows, columns)) < 0.15
    covers[np.arange(rows), np.arange(rows)] = True
    return model(covers, 1, np.inf, np.ones(columns), 1)


def assignment(n=8):
    """No data and no irregular pattern."""
    sums = np.vstack([np.kron(np.eye(n), np.ones(n)), np.kron(np.ones(n), np.eye(n))])
    return model(sums, 1, 1, np.ones(n * n), np.eye(n).ravel())


def facilities(sites=6, customers=20):
    """Serve[customer, site], then open[site]. Demand rows, then `serve <= demand * open`."""
    rng, pairs = np.random.default_rng(0), sites * customers
    demand = rng.choice(np.arange(10, 200), customers, replace=False)
    serves = np.hstack([np.kron(np.eye(customers), np.ones(sites)), np.zeros((customers, sites))])
    links = np.hstack([np.eye(pairs), -np.kron(demand[:, None], np.eye(sites))])
    is_open = np.arange(pairs + sites) >= pairs
    point = np.append(demand[:, None] * np.eye(sites)[np.arange(customers) % sites], np.ones(sites))
    return model(
        np.vstack([serves, links]),
        np.append(demand, np.full(pairs, -np.inf)),
        np.append(demand, np.zeros(pairs)),
        np.append(rng.uniform(1, 9, pairs).round(2), rng.integers(300, 900, sites)),
        point,
        np.where(is_open, 1, np.inf),
        is_open,
    )


def sequencing(jobs=8, big_m=1000):
    """Start[job], then before[pair]. Each pair has a row for `i` first, then one for `j` first."""
    duration = np.random.default_rng(0).choice(np.arange(10, 60), jobs, replace=False)
    i, j = np.triu_indices(jobs, 1)
    gap, switch = np.eye(jobs)[i] - np.eye(jobs)[j], big_m * np.eye(len(i))
    is_order = np.arange(jobs + len(i)) >= jobs
    return model(
        np.block([[gap, switch], [-gap, -switch]]),
        -np.inf,
        np.append(big_m - duration[i], -duration[j]),
        ~is_order,
        np.append(70 * np.arange(jobs), np.ones(len(i))),
        np.where(is_order, 1, np.inf),
        is_order,
    )


@pytest.fixture(scope="session")
def targets_of():
    return SimpleNamespace(
        **{make.__name__: make for make in (model, knapsack, set_cover, assignment, facilities, sequencing)}
    )

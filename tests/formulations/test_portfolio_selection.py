import itertools

import numpy as np
import pytest
from enumeration import vectors
from options import each_option
from oracle import optimum

from milpkit_plugins.libraries.builtin.portfolio_selection import (
    portfolio_selection,
    portfolio_selection_index_tracking,
)


def two_asset_portfolios(d):
    """A fine grid over the portfolios of at most two assets, or all of those in whole lots."""
    shares = np.linspace([0, 1], [1, 0], 3001)
    found = []
    for pair in map(list, itertools.combinations(range(4), 2)):
        if getattr(d, "round_lots", False):
            shares = vectors([81, 81]) * d.lot[pair]
            shares = shares[abs(shares.sum(axis=1) - 0.99) <= 0.01 + 1e-9]
        found.append(shares @ np.eye(4)[pair])
    x = np.vstack(found)
    return x[((x == 0) | (x >= d.buy_in / 6 - 1e-9)).all(axis=1)]


@each_option(portfolio_selection, assets=4, scenarios=10, tail_share=0.2)
def test_risk_measures_match_a_grid_search(instance, d):
    x = two_asset_portfolios(d)
    if d.sector_limits:  # Each asset is a sector.
        x = x[(x <= np.maximum(d.plan, 0.3) + 1e-9).all(axis=1)]
    loss = np.sort(-x @ d.returns.T, axis=1)
    loss = loss[-loss.mean(axis=1) >= d.mean @ d.plan - 1e-9]
    measures = {
        "mad": abs(loss - loss.mean(axis=1, keepdims=True)).mean(axis=1),
        "cvar": loss[:, -2:].mean(axis=1),
        "worst_case": loss[:, -1],
        "value_at_risk": loss[:, -3],
    }
    assert optimum(instance) == pytest.approx(measures[d.risk].min(), abs=2e-3)


@each_option(portfolio_selection_index_tracking, assets=4, periods=8)
def test_index_tracking_matches_a_grid_search(instance, d):
    x = 1000 * two_asset_portfolios(d)
    trades = abs(x - d.current).round(6)
    spent = trades.sum(axis=1) + 100 * (d.trading == "fixed") * (trades > 0).sum(axis=1)
    x = x[
        ((spent <= 1000 * d.turnover + 1e-6) | (d.trading == "free"))
        & (((x > 0).sum(axis=1) == 2) | (not d.exact_count))
    ]
    error = (np.max if d.worst_period else np.sum)(abs(x @ d.value.T - d.index), axis=1)
    assert optimum(instance) == pytest.approx(error.min(), rel=3e-3)

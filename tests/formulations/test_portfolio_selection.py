import itertools

import numpy as np
import pytest
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin.portfolio_selection import (
    portfolio_selection,
    portfolio_selection_index_tracking,
)


def two_asset_portfolios(assets):
    """A fine grid over the portfolios of at most two assets, each held at a sixth or more."""
    share = np.append(np.linspace(1 / 6, 5 / 6, 4001), [0, 1])[:, None]
    return np.vstack([share * a + (1 - share) * b for a, b in itertools.combinations(np.eye(assets), 2)])


@pytest.mark.parametrize("risk", ["mad", "cvar", "worst_case", "value_at_risk"])
def test_risk_measures_match_a_grid_search(risk):
    instance, d = build_with_data(portfolio_selection, assets=4, scenarios=10, tail_share=0.2, risk=risk)
    loss = np.sort(-two_asset_portfolios(4) @ d.returns.T, axis=1)
    loss = loss[-loss.mean(axis=1) >= d.mean @ d.plan - 1e-9]
    measures = {
        "mad": abs(loss - loss.mean(axis=1, keepdims=True)).mean(axis=1),
        "cvar": loss[:, -2:].mean(axis=1),
        "worst_case": loss[:, -1],
        "value_at_risk": loss[:, -3],
    }
    assert optimum(instance) == pytest.approx(measures[risk].min(), abs=2e-3)


@pytest.mark.parametrize(("worst_period", "measure"), [(False, np.sum), (True, np.max)])
def test_index_tracking_matches_a_grid_search(worst_period, measure):
    instance, d = build_with_data(
        portfolio_selection_index_tracking, assets=4, periods=8, worst_period=worst_period
    )
    error = abs(1000 * two_asset_portfolios(4) @ d.value.T - d.index)
    assert optimum(instance) == pytest.approx(measure(error, axis=1).min(), rel=2e-3)

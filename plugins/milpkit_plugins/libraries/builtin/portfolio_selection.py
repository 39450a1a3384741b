"""Portfolio selection with linear risk measures over return scenarios."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import integers


def _returns(
    rng: Generator, scenarios: int, assets: int, volatility: float, correlation: float
) -> np.ndarray:
    """Returns in percent from a one-factor model with heavy tails; riskier assets earn more."""
    risk = volatility * rng.uniform(0.5, 1.5, assets)
    market, own = rng.standard_t(5, (scenarios, 1)), rng.standard_t(5, (scenarios, assets))
    return np.round(risk * (0.15 + correlation**0.5 * market + (1 - correlation) ** 0.5 * own), 4)


@formulation(
    "portfolio-selection",
    reference="Konno and Yamazaki (1991), Mean-absolute deviation portfolio optimization model and its "
    "applications to Tokyo stock market",
)
def portfolio_selection(
    rng: Generator,
    assets: int = size(40, 3, 5000),
    scenarios: int = size(50, 3, 10_000),
    held_share: float = data(0.2, 0.02, 0.8),
    volatility: float = data(4.0, 0.01, 100),
    correlation: float = data(0.3, 0, 0.95),
    tail_share: float = data(0.1, 0.01, 0.5),
    capital: int = data(1, 1, 1_000_000),
    risk: str = choice(
        mad="risk is the mean absolute deviation",
        cvar="risk is the conditional value at risk",
        worst_case="risk is the loss in the worst scenario",
        value_at_risk="risk is the value at risk, with a binary for each scenario that may exceed it",
    ),
    buy_in: bool = option("an asset that is held has a minimum position", default=True),
    round_lots: bool = option("assets are bought in whole lots"),
    sector_limits: bool = option("exposure to each sector is limited"),
) -> Instance:
    """Cardinality-constrained portfolio optimisation. Invest a budget in a limited number of assets to reach
    a target expected return with the least risk over historical scenarios."""
    returns = _returns(rng, scenarios, assets, volatility, correlation)
    mean = returns.mean(axis=0)
    most_held = max(2, round(held_share * assets))
    lot = capital / most_held / integers(rng, 40, assets, spread=0.8)
    plan = (rng.permutation(assets) < most_held) * capital / most_held

    model = Model()
    held = model.binary(assets, name="held")
    bought = model.variables(assets, integral=round_lots, name="bought")
    position = lot * bought if round_lots else bought
    model.start(held, plan > 0)
    model.start(bought, np.round(plan / lot) if round_lots else plan)
    if round_lots:
        model.between(0.98 * capital, position.sum(), capital, name="capital")
    else:
        model.add(position.sum() == capital, name="capital")
    model.add(mean @ position >= mean @ plan, name="mean_return")
    model.add(position <= capital * min(1, 3 / most_held) * held, name="link")
    model.add(held.sum() <= most_held, name="cardinality")
    if buy_in:
        model.add(position >= capital / (3 * most_held) * held, name="buy_in")
    if sector_limits:
        exposure = position.sum_by(np.arange(assets) % 5, 5)
        model.add(exposure <= np.maximum(model.value(exposure), 0.3 * capital), name="sector")

    loss = -returns @ position
    if risk == "mad":
        deviation, centred = model.continuous(scenarios, name="deviation"), (returns - mean) @ position
        model.add(deviation >= centred, name="above_mean")
        model.add(deviation >= -centred, name="below_mean")
        model.start(deviation, abs(model.value(centred)))
        model.minimize(deviation.sum() / scenarios)
    else:
        level = model.continuous(lower=-np.inf, name="level")
        excess = model.continuous(scenarios, where=risk == "cvar", name="excess")
        ignored = model.binary(scenarios, where=risk == "value_at_risk", name="ignored")
        big_m = np.ceil(capital * (np.maximum(0, returns.max()) - np.minimum(0, returns.min(axis=1))))
        model.add(loss <= level + excess + big_m * ignored, name="loss")
        model.add(ignored.sum() <= int(tail_share * scenarios), name="most_ignored")
        model.start(level, model.value(loss).max())
        model.minimize(level + excess.sum() / (tail_share * scenarios))
    return model.build()


@formulation(
    "portfolio-selection-index-tracking",
    family="portfolio-selection",
    reference="Guastaroba and Speranza (2012), Kernel search: an application to the index tracking problem",
)
def portfolio_selection_index_tracking(
    rng: Generator,
    assets: int = size(40, 3, 5000),
    periods: int = size(50, 2, 5000),
    held_share: float = data(0.2, 0.02, 0.8),
    volatility: float = data(3.0, 0.1, 10),
    correlation: float = data(0.4, 0, 0.95),
    capital: int = data(1000, 1, 1_000_000),
    turnover: float = data(0.8, 0.05, 2),
    trading: str = choice(
        free="the fund is built from cash",
        proportional="purchases and sales from the current holdings have a turnover limit",
        fixed="trades pay fixed and proportional transaction costs out of a budget",
    ),
    worst_period: bool = option("the largest deviation is minimised in place of their sum"),
    buy_in: bool = option("an asset that is held has a minimum position", default=True),
    exact_count: bool = option("the fund holds exactly the given number of assets"),
) -> Instance:
    """Index tracking. Choose a few stocks and their weights so that the fund's value follows a market index
    through past periods with the least absolute tracking error."""
    growth = np.exp(
        _returns(rng, periods, assets, volatility, correlation).cumsum(axis=0) / 100 / max(1, periods / 50)
    )
    value = np.round(growth / growth[-1], 4)
    index = np.round(capital * value @ rng.dirichlet(np.ones(assets)), 4)
    most_held = max(2, round(held_share * assets))
    current = (rng.permutation(assets) < most_held) * capital / most_held
    largest = capital * min(1, 3 / most_held)

    model = Model()
    held = model.binary(assets, name="held")
    position = model.continuous(assets, name="position")
    model.start(held, current > 0)
    model.start(position, current)
    model.add(position.sum() == capital, name="capital")
    model.add(position <= largest * held, name="link")
    model.add(held.sum() == most_held if exact_count else held.sum() <= most_held, name="cardinality")
    if buy_in:
        model.add(position >= capital / (3 * most_held) * held, name="buy_in")
    error = value @ position - index
    if worst_period:
        worst = model.continuous(name="worst")
        model.add(error <= worst, name="above_index")
        model.add(error >= -worst, name="below_index")
        model.start(worst, abs(model.value(error)).max())
        model.minimize(worst)
    else:
        gap = model.continuous((2, periods), name="gap")
        model.add(error == gap[0] - gap[1], name="track")
        model.start(gap, np.maximum(0, np.outer([1, -1], model.value(error))))
        model.minimize(gap.sum())
    if trading != "free":
        bought, sold = model.continuous(assets, name="bought"), model.continuous(assets, name="sold")
        traded = model.binary(assets, where=trading == "fixed", name="traded")
        model.add(position == current + bought - sold, name="rebalance")
        model.add(
            (bought + sold + 0.2 * capital / most_held * traded).sum() <= turnover * capital, name="turnover"
        )
        model.add(bought + sold <= largest * traded, where=trading == "fixed", name="trade")
    return model.build()

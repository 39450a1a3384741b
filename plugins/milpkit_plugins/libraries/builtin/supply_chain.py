"""Supply chain planning: products move from plants through warehouses to markets, period by period."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import integers, one_hot, seasonal


@formulation(
    "supply-chain",
    reference="Arntzen et al. (1995), Global supply chain management at Digital Equipment Corporation; "
    "Pochet and Wolsey (2006), Production planning by mixed integer programming",
)
def supply_chain(
    rng: Generator,
    products: int = size(4, 1, 1000),
    plants: int = size(2, 1, 50),
    warehouses: int = size(3, 1, 200),
    markets: int = size(8, 1, 2000),
    periods: int = size(6, 2, 200),
    lane_share: float = size(0.5, 0.01, 1),
    max_demand: int = data(50, 2, 100_000),
    capacity_ratio: float = data(1.5, 1, 10),
    lots: str = choice(
        setups="production needs a setup",
        minimum="production needs a setup and has a minimum lot size",
        batches="production comes in whole batches",
    ),
    shortage: str = choice(
        lost="unmet demand is lost at a penalty", backlog="unmet demand is backlogged at a penalty"
    ),
    trucks: bool = option("shipments to warehouses fill whole trucks"),
    safety_stock: bool = option("stock below a safety level is penalised"),
    storage_limit: bool = option("each warehouse has limited space"),
) -> Instance:
    """Multi-period, multi-product supply network planning. Plan production lots at the plants, transport,
    and inventory at the distribution centres to meet forecast demand at the least cost."""
    usual = integers(rng, max_demand, (markets, products, 1), spread=0.9)
    demand = np.ceil(usual * seasonal(rng, products, periods, 12))
    lane = one_hot(rng.integers(warehouses, size=markets), warehouses).T
    source, market = (lane | (rng.random(lane.shape) < lane_share)).nonzero()
    inbound, outbound = rng.integers(1, 6, (plants, warehouses)), rng.integers(1, 10, len(source))
    hours = rng.integers(1, 4, products)[:, None]
    volume = demand.sum(axis=0).mean(axis=1, keepdims=True)
    capacity = np.ceil(capacity_ratio * (hours * volume).sum() / plants * rng.uniform(0.8, 1.2, (plants, 1)))
    lot, setup = np.ceil(volume / plants / 2), np.ceil(volume * rng.uniform(1, 4, (plants, products, 1)))
    truckload = np.ceil(volume.sum() / warehouses / 2)

    model = Model()
    ships = model.continuous((plants, warehouses, products, periods), name="ships")
    delivers = model.continuous(
        (len(source), products, periods), name="delivers", labels=[(source, market), None, None]
    )
    stock = model.continuous((warehouses, products, periods), name="stock")
    short = model.continuous(demand.shape, name="short")
    makes = model.continuous((plants, products, periods), name="makes")
    runs = model.integer(makes.shape, upper=np.inf if lots == "batches" else 1, name="runs")
    cost = (inbound * ships.sum(axis=(2, 3))).sum() + (outbound @ delivers).sum() + stock.sum()
    cost += (setup * runs).sum() + 50 * short.sum()
    model.add(makes == ships.sum(axis=1), name="ship_all")
    model.add((hours * makes).sum(axis=1) <= capacity, name="capacity")
    model.add(
        makes == lot * runs if lots == "batches" else makes <= np.ceil(capacity[:, None] / hours) * runs,
        name="lot",
    )
    if lots == "minimum":
        model.add(makes >= lot * runs, name="least_lot")
    model.add(
        stock == stock.shift() + ships.sum(axis=0) - delivers.sum_by(source, warehouses), name="balance"
    )
    is_backlog = shortage == "backlog"
    model.add(delivers.sum_by(market, markets) + short - is_backlog * short.shift() == demand, name="demand")
    model.start(short, demand.cumsum(axis=2) if is_backlog else demand)
    if trucks:
        hired = model.integer((plants, warehouses, periods), name="hired")
        model.add(ships.sum(axis=2) <= truckload * hired, name="truckload")
        cost += 2 * truckload * hired.sum()
    if safety_stock:
        target, below = np.ceil(0.3 * volume / warehouses), model.continuous(stock.shape, name="below")
        model.add(stock + below >= target, name="safety")
        model.start(below, target)
        cost += 3 * below.sum()
    if storage_limit:
        model.add(stock.sum(axis=1) <= 2 * truckload, name="storage")
    model.minimize(cost)
    return model.build()

"""Fixed-charge transportation: sources ship straight to sinks, and each lane in use has a fixed cost."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import integers

FAMILY = "fixed-charge-transportation"


def balanced_amounts(
    rng: Generator, sources: int, sinks: int, max_demand: int, spread: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Positive supplies and demands of equal total, and the north-west corner plan that ships them."""
    demand = integers(rng, max_demand, sinks, spread)
    demand += rng.multinomial(max(0, sources - demand.sum()), np.full(sinks, 1 / sinks))
    share = rng.uniform(1 - spread, 1, sources)
    supply = 1 + rng.multinomial(demand.sum() - sources, share / share.sum())
    shipped = np.minimum.outer(np.append(0, supply.cumsum()), np.append(0, demand.cumsum()))
    return supply, demand, np.diff(np.diff(shipped, axis=0), axis=1)


@formulation(FAMILY, reference="Balinski (1961), Fixed-cost transportation problems")
def fixed_charge_transportation(
    rng: Generator,
    sources: int = size(15, 2, 2000),
    sinks: int = size(20, 2, 5000),
    lane_share: float = size(1.0, 0.02, 1),
    max_demand: int = data(30, 2, 100_000),
    spread: float = data(0.9, 0, 1),
    looseness: float = data(1.0, 1, 100),
    fixed_cost_ratio: float = data(3.0, 0.1, 100),
    balance: str = choice(
        balanced="supplies and demands are met exactly",
        spare_supply="supplies are limits, and demands are met exactly",
        inequalities="supplies are limits and demands are minimums",
    ),
    integer_shipments: bool = option("the shipments are integer"),
    cover_cuts: bool = option("valid inequalities open enough lanes into each sink"),
    minimum_lots: bool = option("a lane in use carries a minimum quantity"),
) -> Instance:
    """Fixed-charge transportation problem (FCTP). Ship goods from suppliers to customers over a bipartite
    network, paying a cost per unit and a fixed charge for every route that is used."""
    supply, demand, plan = balanced_amounts(rng, sources, sinks, max_demand, spread)
    if balance != "balanced":
        supply = np.ceil(1.1 * supply)
    lane = (plan > 0) | (rng.random(plan.shape) < lane_share)
    most = np.minimum.outer(supply, demand) * lane
    unit = rng.integers(3, 9, plan.shape)
    fixed = np.ceil(fixed_cost_ratio * 5 * demand.mean() * rng.uniform(0.4, 1.6, plan.shape))

    model = Model()
    ships = model.variables(plan.shape, integral=integer_shipments, where=lane, name="ships")
    is_used = model.binary(plan.shape, where=lane, name="is_used")
    model.minimize((unit * ships + fixed * is_used).sum())
    sent, received = ships.sum(axis=1), ships.sum(axis=0)
    model.add(sent == supply if balance == "balanced" else sent <= supply, name="supply")
    model.add(received >= demand if balance == "inequalities" else received == demand, name="demand")
    model.add(ships <= np.ceil(looseness * most) * is_used, name="link")
    if cover_cuts:
        model.add((most * is_used).sum(axis=0) >= demand, name="cover")
        model.add(is_used.sum(axis=0) >= np.ceil(demand / most.max(axis=0)), name="lanes")
    if minimum_lots:
        model.add(
            ships >= np.minimum(np.where(plan > 0, plan, most), np.ceil(most / 4)) * is_used, name="least_lot"
        )

    model.start(ships, plan)
    model.start(is_used, plan > 0)
    return model.build()


@formulation(f"{FAMILY}-trucks", family=FAMILY)
def fixed_charge_transportation_trucks(
    rng: Generator,
    sources: int = size(8, 2, 500),
    sinks: int = size(15, 2, 2000),
    products: int = size(2, 1, 100),
    truck_types: int = size(2, 1, 10),
    max_demand: int = data(40, 2, 100_000),
    truck_share: float = data(0.7, 0.05, 5),
    fixed_cost_ratio: float = data(2.0, 0.1, 100),
    trucks: str = choice(
        many="a lane takes any whole number of trucks", one="a lane takes one truck or tariff step at most"
    ),
    spare_supply: bool = option("supplies are limits"),
    fleet_limit: bool = option("each source has a limited number of trucks"),
    integer_shipments: bool = option("the shipments are integer"),
) -> Instance:
    """Multi-product transportation with step fixed charges. Products share the trucks or containers on a
    lane, and each truck is paid in full however little it carries."""
    amounts = [balanced_amounts(rng, sources, sinks, max_demand, 0.9) for _ in range(products)]
    supply, demand, plan = (np.array(part) for part in zip(*amounts, strict=True))
    supply = np.ceil(supply * (1.1 if spare_supply else 1))
    largest = plan.sum(axis=0).max() if trucks == "one" else truck_share * products * max_demand
    capacity = np.ceil(largest * np.linspace(1, 0, truck_types, endpoint=False))
    unit = rng.integers(3, 9, plan.shape)
    hire = np.ceil(fixed_cost_ratio * rng.uniform(4, 12, (sources, sinks, 1)) * capacity**0.8)
    needed = np.ceil(plan.sum(axis=0) / capacity[0])

    model = Model()
    ships = model.variables(plan.shape, integral=integer_shipments, name="ships")
    hired = model.integer(hire.shape, upper=1 if trucks == "one" else np.inf, name="hired")
    model.minimize((unit * ships).sum() + (hire * hired).sum())
    model.add(ships.sum(axis=2) <= supply if spare_supply else ships.sum(axis=2) == supply, name="supply")
    model.add(ships.sum(axis=1) == demand, name="demand")
    model.add(ships.sum(axis=0) <= hired @ capacity, name="capacity")
    if trucks == "one":
        model.add(hired.sum(axis=2) <= 1, name="one_truck")
    if fleet_limit:
        model.add(hired.sum(axis=(1, 2)) <= needed.sum(axis=1), name="fleet")

    model.start(ships, plan)
    model.start(hired[:, :, 0], needed)
    return model.build()

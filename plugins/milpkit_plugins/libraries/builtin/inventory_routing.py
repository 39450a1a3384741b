"""Inventory routing: the supplier decides when to deliver, how much, and on which routes."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, concatenate, data, formulation, option, size
from milpkit.graphs import near_arcs, sweep_routes, tour_matrix
from milpkit.sampling import distances, integers, one_hot, points, seasonal


@formulation(
    "inventory-routing",
    reference="Archetti et al. (2007), A branch-and-cut algorithm for a vendor-managed inventory-routing "
    "problem",
)
def inventory_routing(
    rng: Generator,
    customers: int = size(10, 2, 300),
    periods: int = size(4, 2, 60),
    arc_share: float = size(1.0, 0.05, 1),
    vehicles: int = data(2, 1, 30),
    max_demand: int = data(100, 2, 10_000),
    storage_periods: float = data(2.0, 1, 6),
    capacity_ratio: float = data(1.3, 1, 5),
    subtours: str = choice(
        flow="the load on each arc forbids subtours", mtz="MTZ load constraints forbid subtours"
    ),
    order_up_to: bool = option("each delivery fills the customer's stock to its maximum"),
    production: bool = option("the supplier plans production with setups, as in production routing"),
    lost_sales: bool = option("demand may be lost at a penalty"),
) -> Instance:
    """Inventory routing problem (IRP) under vendor-managed inventory. Plan delivery quantities and vehicle
    routes in every period so that no retailer runs out of stock, at the least travel and holding cost."""
    places = points(rng, customers + 1)
    cost = np.ceil(5 * distances(places))
    usual = integers(rng, max_demand, (customers, 1), spread=0.9)
    demand = np.ceil(usual * seasonal(rng, customers, periods, 7, 0.2)).T
    storage = np.ceil(storage_periods * demand.max(axis=0))
    holding = np.round(rng.uniform(10, 50, customers) / max_demand, 3)
    # The known plan replaces, every period, what was sold in the one before.
    refill = np.roll(demand, 1, axis=0)
    routes = sweep_routes(places, np.append(0, demand.max(axis=0)), vehicles)
    aboard = np.zeros((periods, customers + 1))
    for route in routes:
        aboard[:, route[1:]] = refill[:, route[1:] - 1].cumsum(axis=1)
    capacity = np.ceil(capacity_ratio * aboard.max())
    driven = tour_matrix(np.concatenate(routes), customers + 1)
    arc = near_arcs(cost, arc_share) | driven | driven.T
    arc[0, 1:] = arc[1:, 0] = True

    model = Model()
    retailers = range(1, customers + 1)
    goes = model.binary((periods, *arc.shape), where=arc, name="goes")
    visits = model.binary(demand.shape, name="visits", labels=[None, retailers])
    delivers, stock = (
        model.continuous(demand.shape, name="delivers", labels=[None, retailers]),
        model.continuous(demand.shape, name="stock", labels=[None, retailers]),
    )
    lost = model.continuous(demand.shape, 0, demand, where=lost_sales, name="lost", labels=[None, retailers])
    total = (cost * goes).sum() + (holding * stock).sum() + 2000 / max_demand * lost.sum()
    before = concatenate([(storage - refill[0])[None], stock[:-1]])
    model.add(before + delivers + lost - stock == demand, name="balance", labels=[None, retailers])
    model.add(before + delivers <= storage, name="storage", labels=[None, retailers])
    model.add(delivers <= storage * visits, name="link", labels=[None, retailers])
    if order_up_to:
        model.add(before + delivers >= storage * visits, name="fill_up", labels=[None, retailers])
    model.add(goes.sum(axis=1)[:, 1:] == visits, name="enter", labels=[None, retailers])
    model.add(goes.sum(axis=2)[:, 1:] == visits, name="leave", labels=[None, retailers])
    model.add(goes[:, 0].sum(axis=1) <= vehicles, name="fleet")
    if subtours == "flow":
        load = model.continuous(goes.shape, where=arc, name="load")
        model.add(
            (load.sum(axis=2) - load.sum(axis=1))[:, 1:] == delivers,
            name="load_balance",
            labels=[None, retailers],
        )
        model.add(load <= capacity * goes, name="carry")
        model.start(load, aboard[:, :, None] * driven)
    else:
        load = model.continuous(demand.shape, 0, capacity, name="load", labels=[None, retailers])
        growth = load[:, :, None] + (delivers - load)[:, None]
        model.add(
            growth <= capacity * (1 - goes[:, 1:, 1:]),
            where=arc[1:, 1:],
            name="load_order",
            labels=[None, retailers, retailers],
        )
        model.add(load >= delivers, name="least_load", labels=[None, retailers])
        model.start(load, aboard[:, 1:])
    if production:
        makes, kept, is_set_up = (
            model.continuous(periods, name="makes"),
            model.continuous(periods, name="kept"),
            model.binary(periods, name="is_set_up"),
        )
        model.add(kept.shift() + makes - kept == delivers.sum(axis=1), name="plant_balance")
        model.add(makes <= 2 * demand.sum(axis=1).max() * is_set_up, name="setup")
        model.start(makes, refill.sum(axis=1))
        model.start(is_set_up, 1)
        total += 30 * customers * is_set_up.sum() + 10 / max_demand * kept.sum()
    model.minimize(total)

    model.start(goes, driven)
    model.start(visits, 1)
    model.start(delivers, refill)
    model.start(stock, storage - demand)
    return model.build()


@formulation(
    "inventory-routing-maritime",
    family="inventory-routing",
    reference="Papageorgiou et al. (2014), MIRPLib: a library of maritime inventory routing problem "
    "instances: survey, core model, and benchmark results",
)
def inventory_routing_maritime(
    rng: Generator,
    ports: int = size(5, 2, 60),
    ships: int = size(3, 1, 60),
    periods: int = size(15, 4, 400),
    ship_size: int = data(300, 10, 100_000),
    longest_voyage: int = data(4, 1, 15),
    storage_ratio: float = data(1.5, 1, 5),
    full_loads: bool = option("ships load and discharge full cargoes only"),
    berth_limit: bool = option("a port serves one ship at a time", default=True),
    minimum_parcel: bool = option("a ship that calls moves a minimum quantity"),
    spot_limit: bool = option("each port's trade on the spot market is limited"),
) -> Instance:
    """Maritime inventory routing and ship scheduling on a time-space network. Tankers sail between loading
    and discharging ports to keep every tank within its limits; the spot market takes up the rest."""
    distance = distances(points(rng, ports))
    voyage = np.maximum(1, np.ceil(longest_voyage * distance / distance.max())).astype(int)
    gain = np.where(np.arange(ports) < max(1, ports // 3), 1, -1)
    hold = np.ceil(ship_size * rng.uniform(0.7, 1, (ships, 1, 1)))
    share = ships * ship_size / (2 * longest_voyage + 2) / (gain == gain[:, None]).sum(axis=1)
    rate = np.ceil(share[:, None] * seasonal(rng, ports, periods, 30, 0.2))
    tank = np.ceil(storage_ratio * ship_size * rng.uniform(1, 1.5, (ports, 1)))
    opening = tank // 2 * (np.arange(periods) == 0)
    home = one_hot(rng.integers(ports, size=ships), ports)
    origin, target, day = np.indices((ports, ports, periods)).reshape(3, -1)
    arrival = day + voyage[origin, target]
    on_time = arrival < periods

    model = Model()
    sails = model.binary(
        (ships, len(day)),
        where=on_time | (origin == target),
        name="sails",
        labels=[None, (origin, target, day)],
    )
    operates = model.binary((ships, ports, periods), name="operates")
    moves = model.continuous(operates.shape, name="moves")
    cargo = model.continuous((ships, periods), 0, hold[:, 0], name="cargo")
    stock, spot = (
        model.continuous(rate.shape, 0, tank, name="stock"),
        model.continuous(rate.shape, name="spot"),
    )
    fuel = np.ceil(distance[origin, target])
    model.minimize((sails @ fuel).sum() + operates.sum() + 400 / ship_size * spot.sum())
    leaves = sails.sum_by(origin * periods + day, rate.size, axis=1).reshape(operates.shape[0], *rate.shape)
    enters = sails[:, on_time].sum_by((target * periods + arrival)[on_time], rate.size, axis=1)
    model.add(
        leaves - enters.reshape(*leaves.shape) == home[..., None] * (np.arange(periods) == 0),
        name="continuity",
    )
    model.add(operates <= leaves, name="in_port")
    model.add(moves == hold * operates if full_loads else moves <= hold * operates, name="hold")
    model.add(cargo == cargo.shift() + (gain[:, None] * moves).sum(axis=1), name="cargo_balance")
    model.add(
        stock == stock.shift() + opening + gain[:, None] * (rate - moves.sum(axis=0) - spot),
        name="stock_balance",
    )
    if berth_limit:
        model.add(operates.sum(axis=0) <= 1, name="berth")
    if minimum_parcel:
        model.add(moves >= hold // 4 * operates, name="least_parcel")
    if spot_limit:
        model.add(spot.sum(axis=1) <= rate.sum(axis=1), name="spot_limit")

    model.start(sails, home[:, origin] & (origin == target))
    model.start(spot, rate)
    model.start(stock, tank // 2)
    return model.build()

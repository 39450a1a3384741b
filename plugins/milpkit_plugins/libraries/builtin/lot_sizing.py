"""Lot sizing: when to set up production, and how much to make and store."""

import numpy as np
from numpy.random import Generator
from scipy import sparse

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import integers, one_hot, seasonal


def _demand(rng: Generator, items: int, periods: int, max_demand: int, lumpiness: float) -> np.ndarray:
    """Seasonal demand; a share `lumpiness` of the periods has no order."""
    level = integers(rng, max_demand, (items, 1), spread=0.7) * seasonal(rng, items, periods, 12) / 1.5
    return np.ceil(level) * (rng.random((items, periods)) >= lumpiness)


def _lot_periods(rng: Generator, items: int, periods: int, cycle: int) -> np.ndarray:
    """The period that makes each demand when the items take turns, each once in `cycle` periods."""
    period = np.arange(periods)
    return np.maximum(0, period - (period + rng.integers(cycle, size=(items, 1))) % cycle)


def _cyclic_lots(rng: Generator, demand: np.ndarray, cycle: int) -> np.ndarray:
    items, periods = demand.shape
    lots = np.zeros_like(demand)
    np.add.at(lots, (np.arange(items)[:, None], _lot_periods(rng, items, periods, cycle)), demand)
    return lots


def _capacity(load: np.ndarray, utilisation: float) -> np.ndarray:
    """A steady capacity, with extra shifts in the periods where the known plan needs them."""
    return np.ceil(np.maximum(load, load.mean(axis=-1, keepdims=True) / utilisation))


def _still_to_come(demand: np.ndarray) -> np.ndarray:
    return demand[:, ::-1].cumsum(axis=1)[:, ::-1]


@formulation(
    "lot-sizing", reference="Trigeiro, Thomas and McClain (1989), Capacitated lot sizing with setup times"
)
def lot_sizing(
    rng: Generator,
    items: int = size(15, 1, 3000),
    periods: int = size(20, 2, 500),
    items_per_machine: int = size(15, 1, 3000),
    max_demand: int = data(180, 2, 100_000),
    max_unit_time: int = data(1, 1, 100),
    lumpiness: float = data(0.1, 0, 0.7),
    utilisation: float = data(0.9, 0.2, 1),
    periods_between_orders: float = data(3.0, 1, 10),
    capacity_use: str = choice(
        setup_times="setups take machine time",
        production="only production takes machine time",
        overtime="setups take machine time, and overtime can be bought",
        unlimited="machines have no capacity limit, as in the Wagner-Whitin model",
    ),
    shortage: str = choice(
        forbidden="demand is met on time",
        backlog="demand may be backlogged at a penalty",
        lost_sales="unmet demand is lost at a penalty",
    ),
    start_ups: bool = option("a start-up cost is paid when a run of production periods begins"),
    whole_units: bool = option("production and stock are whole numbers"),
) -> Instance:
    """Multi-item capacitated lot sizing. Plan production and inventory over a horizon to meet each period's
    demand at the least setup and holding cost, with stock balance rows and big-M setup forcing."""
    demand = _demand(rng, items, periods, max_demand, lumpiness)
    holding = integers(rng, 5, (items, 1))
    setup_cost = np.ceil(
        holding * demand.mean() * periods_between_orders**2 * rng.uniform(0.3, 0.7, (items, 1))
    )
    unit_time = integers(rng, max_unit_time, (items, 1))
    setup_time = np.ceil(unit_time * max_demand * rng.uniform(0.05, 0.3, (items, 1)))
    setup_time *= capacity_use != "production"
    machine = np.arange(items) // items_per_machine
    lots = _cyclic_lots(rng, demand, cycle=2)

    model = Model()
    make = model.variables((items, periods), integral=whole_units, name="make")
    stock = model.variables((items, periods), integral=whole_units, name="stock")
    setup = model.binary((items, periods), name="setup")
    late = model.continuous(
        (items, periods), where=(shortage == "backlog") & (np.arange(periods) < periods - 1), name="late"
    )
    lost = model.continuous((items, periods), 0, demand, where=shortage == "lost_sales", name="lost")
    begins = model.binary((items, periods), where=start_ups, name="begins")
    overtime = model.continuous((machine[-1] + 1, periods), where=capacity_use == "overtime", name="overtime")
    model.start(make, lots)
    model.start(stock, (lots - demand).cumsum(axis=1))
    model.start(setup, lots > 0)
    model.start(begins, lots > 0)

    cost = holding * (stock + 3 * late + 20 * lost) + setup_cost * (setup + begins / 2)
    model.minimize(cost.sum() + 15 * overtime.sum())
    model.add((stock - late).shift() + make + lost == demand + stock - late, name="balance")
    largest_lot = demand.sum(axis=1, keepdims=True) if shortage == "backlog" else _still_to_come(demand)
    model.add(make <= largest_lot * setup, name="link")
    load = (unit_time * make + setup_time * setup).sum_by(machine, machine[-1] + 1)
    capacity = _capacity(model.value(load), utilisation)
    if capacity_use != "unlimited":
        model.add(load <= capacity + overtime, name="capacity")
    if start_ups:
        model.add(begins >= setup - setup.shift(), name="start_up")
    return model.build()


@formulation(
    "lot-sizing-multi-level",
    family="lot-sizing",
    reference="Billington, McClain and Thomas (1983), Mathematical programming approaches to "
    "capacity-constrained MRP systems: review, formulation and problem reduction",
)
def lot_sizing_multi_level(
    rng: Generator,
    items: int = size(24, 2, 5000),
    periods: int = size(12, 2, 300),
    parents_per_part: int = size(2, 1, 10),
    items_per_machine: int = size(6, 1, 1000),
    levels: int = data(3, 2, 5),
    max_demand: int = data(100, 2, 10_000),
    max_usage: int = data(2, 1, 4),
    utilisation: float = data(0.85, 0.2, 1),
    periods_between_orders: float = data(3.0, 1, 10),
    lot_rule: str = choice(
        free="lots have any size",
        minimum="each lot has a minimum size",
        batches="production comes in a whole number of batches",
    ),
    setup_times: bool = option("setups take machine time", default=True),
    overtime: bool = option("overtime can be bought"),
    backlog: bool = option("end products may be delivered late"),
    storage_limit: bool = option("the warehouse limits the total stock"),
) -> Instance:
    """Multi-level capacitated lot sizing for material requirements and supply chain planning. Making a
    product consumes components according to a bill of materials, and items compete for shared machines."""
    level = np.arange(items) * min(levels, items) // items
    tiers = [np.flatnonzero(level == depth) for depth in range(level[-1] + 1)]
    parts = np.flatnonzero(level > 0)
    above = level[parts, None] - 1
    parents = np.searchsorted(level, above) + rng.integers(
        np.bincount(level)[above], size=(len(parts), parents_per_part)
    )
    entries = (integers(rng, max_usage, parents.size), (parts.repeat(parents_per_part), parents.ravel()))
    bill = sparse.csr_array(entries, shape=(items, items))
    demand = _demand(rng, items, periods, max_demand, 0.1) * (level == 0)[:, None]
    batch = integers(rng, max_demand, (items, 1), spread=0.7)
    lots = _cyclic_lots(rng, demand, cycle=2)
    for tier in tiers:
        lots[tier] += bill[tier] @ lots
        if lot_rule != "free":
            lots[tier] = batch[tier] * np.diff(np.ceil(lots[tier].cumsum(axis=1) / batch[tier]), prepend=0)
    volume = np.ceil(lots.mean(axis=1, keepdims=True)) + 1
    holding = integers(rng, 3, (items, 1)) + level[-1] - level[:, None]
    setup_cost = np.ceil(holding * volume * periods_between_orders**2 / 2)
    setup_time = np.ceil(volume * rng.uniform(0.1, 0.4, (items, 1))) * setup_times
    machine = np.arange(items) // items_per_machine

    model = Model()
    make = model.continuous((items, periods), name="make")
    stock = model.continuous((items, periods), name="stock")
    setup = model.binary((items, periods), name="setup")
    batches = model.integer((items, periods), where=lot_rule == "batches", name="batches")
    late = model.continuous((items, periods), where=backlog & (level == 0)[:, None], name="late")
    extra = model.continuous((machine[-1] + 1, periods), where=overtime, name="extra")
    model.start(make, lots)
    model.start(stock, (lots - demand - bill @ lots).cumsum(axis=1))
    model.start(setup, lots > 0)
    model.start(batches, lots / batch)

    model.minimize((holding * (stock + 10 * late) + setup_cost * setup).sum() + 20 * extra.sum())
    model.add((stock - late).shift() + make == demand + make.combine(bill) + stock - late, name="balance")
    largest_lot = lots.sum(axis=1, keepdims=True)
    model.add(make <= largest_lot * setup, name="link")
    load = (make + setup_time * setup).sum_by(machine, machine[-1] + 1)
    capacity = _capacity(model.value(load), utilisation)
    model.add(load <= capacity + extra, name="capacity")
    if lot_rule == "minimum":
        model.add(make >= batch * setup, name="least_lot")
    if lot_rule == "batches":
        model.add(make == batch * batches, name="whole_batches")
    if storage_limit:
        model.add(
            stock.sum(axis=0) <= model.value(stock).sum(axis=0).max() + volume.sum() // 2, name="storage"
        )
    return model.build()


@formulation(
    "lot-sizing-extended",
    family="lot-sizing",
    reference="Krarup and Bilde (1977), Plant location, set covering and economic lot size: an "
    "O(mn)-algorithm for structured problems",
)
def lot_sizing_extended(
    rng: Generator,
    items: int = size(10, 1, 1000),
    periods: int = size(12, 2, 200),
    shelf_life: int = size(8, 2, 200),
    items_per_family: int = size(3, 1, 50),
    max_demand: int = data(150, 2, 100_000),
    utilisation: float = data(0.9, 0.2, 1),
    periods_between_orders: float = data(3.0, 1, 10),
    form: str = choice(
        facility_location="a variable is the share of one period's demand that is made in another",
        shortest_path="a variable is a lot that covers a run of periods, and lots form a path through time",
    ),
    setups: str = choice(
        item="each item has its own setup",
        family="the items of a product family share one setup",
        both="an item's minor setup needs its family's major setup",
    ),
    setup_times: bool = option("setups take machine time", default=True),
    overtime: bool = option("overtime can be bought"),
    production_variables: bool = option("equality rows define each period's production quantity"),
) -> Instance:
    """Capacitated lot sizing in a tight extended formulation. Production is split by the period whose demand
    it serves, so setups are forced without big-M rows and no inventory variables are needed."""
    demand = _demand(rng, items, periods, max_demand, 0)
    holding = integers(rng, 5, (items, 1))
    setup_cost = np.ceil(
        holding * demand.mean() * periods_between_orders**2 * rng.uniform(0.3, 0.7, (items, 1))
    )
    setup_time = np.ceil(max_demand * rng.uniform(0.05, 0.3, items)) * setup_times
    family = np.arange(items) // items_per_family
    families = family[-1] + 1
    ahead = np.arange(periods) - np.arange(periods)[:, None]
    made, due = np.nonzero((ahead >= 0) & (ahead < shelf_life))
    lot_period = _lot_periods(rng, families, periods, cycle=2)[family]
    planned = lot_period[:, due] == made

    model = Model()
    share = model.continuous((items, len(made)), 0, 1, name="share", labels=[None, (made, due)])
    minor = model.binary((items, periods), where=setups != "family", name="minor")
    major = model.binary((families, periods), where=setups != "item", name="major")
    extra = model.continuous(periods, where=overtime, name="extra")
    setup = major[family] if setups == "family" else minor
    if form == "facility_location":
        amount, stored = demand[:, due], demand[:, due] * (due - made)
        model.add(share.sum_by(due, periods, axis=1) == 1, name="demand")
        model.add(share <= setup[:, made], name="link", labels=[None, (made, due)])
    else:
        totals = np.pad([demand, demand * np.arange(periods)], ((0, 0), (0, 0), (1, 0))).cumsum(axis=2)
        amount, dated = totals[:, :, due + 1] - totals[:, :, made]
        stored = dated - made * amount
        leaving = share.sum_by(made, periods, axis=1)
        model.add(
            leaving - share.sum_by(due, periods, axis=1).shift() == (np.arange(periods) == 0), name="path"
        )
        model.add(leaving <= setup, name="link")
        planned &= np.diff(lot_period, append=periods)[:, due] > 0
    model.start(share, planned)
    model.start(setup, lot_period == np.arange(periods))
    model.start(major, lot_period[::items_per_family] == np.arange(periods))
    output = (amount * share).sum_by(made, periods, axis=1)
    if production_variables:
        output = model.define(output, name="output")
    if setups == "both":
        model.add(minor <= major[family], name="major_setup")
    load = output.sum(axis=0) + setup_time @ minor + 2 * setup_time[:families] @ major
    capacity = _capacity(model.value(load), utilisation)
    model.add(load <= capacity + extra, name="capacity")
    setting_up = (setup_cost * minor).sum() + (2 * setup_cost[:families] * major).sum()
    model.minimize((holding * stored * share).sum() + setting_up + 15 * extra.sum())
    return model.build()


@formulation(
    "lot-sizing-changeovers",
    family="lot-sizing",
    reference="Pochet and Wolsey (2006), Production planning by mixed integer programming",
)
def lot_sizing_changeovers(
    rng: Generator,
    items: int = size(6, 2, 200),
    periods: int = size(24, 2, 1000),
    machines: int = size(1, 1, 30),
    max_rate: int = data(20, 1, 10_000),
    utilisation: float = data(0.85, 0.2, 1),
    max_changeover_cost: int = data(200, 2, 100_000),
    changeovers: str = choice(
        flow="sequence-dependent changeovers form a unit flow through the periods",
        pairwise="a sequence-dependent changeover is forced by each pair of consecutive setups",
        start_up="each start-up has a cost, whatever ran before",
    ),
    all_or_nothing: bool = option("a machine makes a full batch or nothing in a period"),
    backlog: bool = option("demand may be backlogged at a penalty"),
    binary_changeovers: bool = option("changeover variables are declared binary", default=True),
) -> Instance:
    """Small-bucket lot sizing and scheduling. Each machine is set up for one product per period, and
    switching products costs a changeover, which is traded against holding inventory."""
    rate = integers(rng, max_rate, (items, 1), spread=0.5)
    holding = integers(rng, 10, (items, 1)) / rate
    switching = integers(rng, max_changeover_cost, (items, items), spread=0.7) * (1 - np.eye(items))
    state = one_hot(rng.integers(items, size=(machines, periods)), items).transpose(0, 2, 1)
    running = state & (rng.random((machines, 1, periods)) < utilisation)
    _, product, period = running.nonzero()
    demand = np.zeros((items, periods))
    np.add.at(
        demand, (product, np.minimum(period + rng.poisson(3, len(period)), periods - 1)), rate[product, 0]
    )

    model = Model()
    setup = model.binary((machines, items, periods), name="setup")
    activity = model.variables(
        setup.shape, integral=all_or_nothing, upper=1 if all_or_nothing else np.inf, name="activity"
    )
    stock = model.continuous((items, periods), name="stock")
    late = model.continuous((items, periods), where=backlog, name="late")
    batch = rate if all_or_nothing else np.ones_like(rate)
    model.add(setup.sum(axis=1) == 1, name="one_setup")
    model.add(activity <= rate / batch * setup, name="rate")
    model.add((stock - late).shift() + batch * activity.sum(axis=0) == demand + stock - late, name="balance")
    before, after = setup[:, :, :-1], setup[:, :, 1:]
    if changeovers == "start_up":
        begins = model.variables(after.shape, 0, 1, integral=binary_changeovers, name="begins")
        model.add(begins >= after - before, name="start_up")
        model.start(begins, state[:, :, 1:])
        changing = (switching.max(axis=0)[:, None] * begins).sum()
    else:
        switch = model.variables(
            (machines, items, items, periods - 1), 0, 1, integral=binary_changeovers, name="switch"
        )
        if changeovers == "flow":
            model.add(switch.sum(axis=2) == before, name="switch_from")
            model.add(switch.sum(axis=1) == after, name="switch_to")
        else:
            model.add(switch >= before[:, :, None] + after[:, None] - 1, name="changeover")
        model.start(switch, state[:, :, None, :-1] & state[:, None, :, 1:])
        changing = (switching[:, :, None] * switch).sum()
    model.minimize(changing + (holding * (stock + 8 * late)).sum())

    model.start(setup, state)
    model.start(activity, running * rate / batch)
    model.start(stock, (rate * running.sum(axis=0) - demand).cumsum(axis=1))
    return model.build()

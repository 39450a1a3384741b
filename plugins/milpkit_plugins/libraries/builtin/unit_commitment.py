"""Unit commitment: which power plants run in each hour, and at what output."""

import numpy as np
from numpy.random import Generator

from milpkit import Expression, Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import integers, seasonal


def _recent(events: Expression, hours: np.ndarray) -> Expression:
    """For each unit and hour, the sum of its events in the last `hours[unit]` hours."""
    units, periods = events.shape
    unit, lag = np.nonzero(np.arange(hours.max()) < hours[:, None])
    then = np.arange(periods) - lag[:, None]
    return (events[unit[:, None], np.maximum(then, 0)] * (then >= 0)).sum_by(unit, units)


def _load_curve(rng: Generator, periods: int) -> np.ndarray:
    """The daily load as a share of the installed capacity."""
    return np.clip(0.62 * seasonal(rng, 1, periods, 24, 0.25)[0], 0.42, 0.88)


@formulation(
    "unit-commitment",
    reference="Carrión and Arroyo (2006), A computationally efficient mixed-integer linear formulation "
    "for the thermal unit commitment problem; "
    "Rajan and Takriti (2005), Minimum up/down polytopes of the unit commitment problem with "
    "start-up costs",
)
def unit_commitment(
    rng: Generator,
    units: int = size(10, 2, 3000),
    periods: int = size(24, 2, 400),
    longest_minimum_time: int = size(5, 1, 48),
    segments: int = size(3, 2, 20),
    lines: int = size(3, 0, 300),
    max_output: int = data(450, 10, 10_000),
    size_spread: float = data(0.85, 0, 0.95),
    start_cost_hours: float = data(4.0, 0.1, 50),
    ramp_share: float = data(0.35, 0.05, 1),
    binaries: str = choice(
        three="binaries mark running, starting up and shutting down",
        pairwise="three binaries, and a minimum up or down time row for each pair of hours",
        relaxed="start-up and shut-down indicators are continuous",
        one="only running is binary, and start-up costs are continuous variables",
    ),
    ramping: bool = option("output changes are limited by ramp rates", default=True),
    piecewise_cost: bool = option("fuel cost is convex and piecewise linear"),
    system: str = choice(
        balanced="generation equals demand",
        covered="generation is at least the demand",
        secure="units hold spinning reserve, critical lines have flow limits, and load may be shed",
    ),
) -> Instance:
    """Thermal unit commitment in a power system. Switch generators on and off and dispatch them between their
    output limits to meet hourly demand, with minimum up and down times, at the least fuel and start-up
    cost."""
    most = integers(rng, max_output, (units, 1), size_spread)
    least = np.floor(most * rng.uniform(0.2, 0.4, (units, 1)))
    fuel = np.round(rng.uniform(15, 25, (units, 1)) * (max_output / most) ** 0.2, 2)
    no_load = np.round(0.15 * fuel * most)
    start_cost = np.round(start_cost_hours * no_load)
    minimum_time = integers(rng, longest_minimum_time, units)
    demand = np.round(_load_curve(rng, periods) * most.sum(), 1)
    plan = most * demand / most.sum()

    model = Model()
    hours = range(1, periods)
    on = model.binary((units, periods), name="on")
    output = model.continuous((units, periods), name="output")
    spare = model.continuous((units, periods), where=system == "secure", name="spare")
    shed = model.continuous(periods, where=system == "secure", name="shed")
    model.start(on, 1)
    model.start(output, plan)
    model.start(spare, 0.1 * plan)
    model.add(
        output.sum(axis=0) >= demand if system == "covered" else output.sum(axis=0) + shed == demand,
        name="demand",
    )
    model.add(output >= least * on, name="least_output")
    model.add(output + spare <= most * on, name="most_output")
    change = on[:, 1:] - on[:, :-1]
    if binaries == "one":
        up, down = change, -change
        starting = model.continuous(change.shape, name="starting", labels=[None, hours])
        model.add(starting >= start_cost * change, name="start_cost", labels=[None, hours])
    else:
        up = model.variables(
            change.shape, 0, 1, integral=binaries != "relaxed", name="up", labels=[None, hours]
        )
        down = model.variables(
            change.shape, 0, 1, integral=binaries != "relaxed", name="down", labels=[None, hours]
        )
        model.add(up - down == change, name="switch", labels=[None, hours])
        starting = start_cost * up
    if binaries == "pairwise":
        model.add(up + down <= 1, name="up_or_down", labels=[None, hours])
    if binaries in ("one", "pairwise"):
        lags = np.arange(1, longest_minimum_time)[:, None]
        in_horizon = np.arange(1, periods) + lags < periods
        unit, lag, hour = np.nonzero(in_horizon & (lags < minimum_time[:, None, None]))
        model.add(
            up[unit, hour] <= on[unit, hour + lag + 2],
            name="stay_up",
            labels=[(unit, hour + 1, hour + lag + 2)],
        )
        model.add(
            down[unit, hour] <= 1 - on[unit, hour + lag + 2],
            name="stay_down",
            labels=[(unit, hour + 1, hour + lag + 2)],
        )
    else:
        model.add(_recent(up, minimum_time) <= on[:, 1:], name="stay_up", labels=[None, hours])
        model.add(_recent(down, minimum_time) <= 1 - on[:, 1:], name="stay_down", labels=[None, hours])
    cost = starting.sum() + (no_load * on + fuel * output).sum() + 1000 * shed.sum()
    if ramping:
        ramp = np.ceil(np.maximum(ramp_share * most, abs(np.diff(plan)).max(axis=1, keepdims=True)))
        model.add(
            output[:, 1:] - output[:, :-1] <= ramp + least * (1 - on[:, :-1]),
            name="ramp_up",
            labels=[None, hours],
        )
        model.add(
            output[:, :-1] - output[:, 1:] <= ramp + least * (1 - on[:, 1:]),
            name="ramp_down",
            labels=[None, hours],
        )
    if piecewise_cost:
        block = model.continuous((segments, units, periods), 0, (most - least) / segments, name="block")
        model.add(output == least * on + block.sum(axis=0), name="blocks")
        model.start(block, (plan - least) / segments)
        cost += (fuel * (np.linspace(0, 0.3, segments) @ block)).sum()
    if system == "secure":
        model.add(spare.sum(axis=0) >= 0.1 * demand, name="reserve")
        # A line carries a share of each unit's output, less a share of the load that is served.
        unit_factor = np.round(rng.normal(0, 0.25, (lines, units)), 3)
        load_factor = np.round(rng.normal(0, 0.1, (lines, 1)), 3)
        flow = unit_factor @ output - load_factor * (demand - shed)
        limit = np.ceil(1.05 * abs(model.value(flow)).max(axis=1, keepdims=True))
        model.add(flow <= limit, name="line_upper")
        model.add(flow >= -limit, name="line_lower")
    model.minimize(cost)
    return model.build()


@formulation(
    "unit-commitment-hydro",
    family="unit-commitment",
    reference="Borghetti, D'Ambrosio, Lodi and Martello (2008), An MILP approach for short-term hydro "
    "scheduling and unit commitment with head-dependent reservoir",
)
def unit_commitment_hydro(
    rng: Generator,
    reservoirs: int = size(4, 1, 300),
    turbines: int = size(2, 1, 20),
    periods: int = size(24, 2, 9000),
    river_length: int = data(3, 1, 30),
    max_discharge: int = data(100, 5, 100_000),
    storage_hours: float = data(12.0, 1, 1000),
    inflow_share: float = data(0.3, 0.05, 0.9),
    pumping: bool = option("plants can pump water back into storage, but not while generating"),
    start_costs: bool = option("starting a turbine has a cost", default=True),
    power_variables: bool = option("equality rows turn discharge into power"),
    ramping: bool = option("the release from a reservoir changes only gradually"),
    pooled_turbines: bool = option("an integer counts the identical turbines that run"),
) -> Instance:
    """Short-term hydro power and energy storage scheduling. Release water through the turbines of cascaded
    reservoirs when prices are high, with storage balances, spillage and on-off discharge limits."""
    price = np.round(50 * seasonal(rng, 1, periods, 24)[0], 2)
    most = integers(rng, max_discharge, (reservoirs, 1, 1), spread=0.6)
    least = np.floor(0.4 * most)
    efficiency = np.round(rng.uniform(0.5, 1.5, (reservoirs, 1, 1)), 2)
    inflow = np.round(inflow_share * turbines * most[:, 0] * seasonal(rng, reservoirs, periods, 168), 1)
    capacity = np.ceil(storage_hours * turbines * most[:, 0])
    fed = (np.arange(reservoirs) % river_length > 0)[:, None]
    shape = (reservoirs, 1 if pooled_turbines else turbines, periods)
    count = turbines if pooled_turbines else 1

    model = Model()
    running = model.integer(shape, 0, count, name="running")
    discharge = model.continuous(shape, name="discharge")
    volume = model.continuous(inflow.shape, 0, capacity, name="volume")
    spill = model.continuous(inflow.shape, name="spill")
    pumps = model.binary(inflow.shape, where=pumping, name="pumps")
    model.add(discharge <= most * running, name="most_discharge")
    model.add(discharge >= least * running, name="least_discharge")
    release = discharge.sum(axis=1) + spill - most[:, 0] * pumps
    initial = capacity / 2 * (np.arange(periods) == 0)
    model.add(
        volume == volume.shift() + initial + inflow + fed * release.shift(axis=0) - release, name="balance"
    )
    model.add(volume[:, -1:] >= capacity / 2, name="final_volume")
    power = efficiency * (discharge - 0.1 * least * running)
    if power_variables:
        power = model.define(power, name="power")
    profit = ((power.sum(axis=1) - 1.3 * (efficiency * most)[:, 0] * pumps) @ price).sum()
    if pumping:
        model.add(running + count * pumps[:, None] <= count, name="pump_or_run")
    if start_costs:
        started = model.integer(shape, 0, count, name="started")
        model.add(started >= running - running.shift(), name="start_up")
        profit -= (10 * most * started).sum()
    if ramping:
        step = (discharge[..., 1:] - discharge[..., :-1]).sum(axis=1)
        model.add(step <= most[:, 0], name="ramp_up")
        model.add(step >= -most[:, 0], name="ramp_down")
    model.maximize(profit)

    gathered = inflow.cumsum(axis=0)
    source = np.arange(reservoirs) // river_length * river_length
    model.start(spill, gathered - (gathered - inflow)[source])
    model.start(volume, capacity / 2)
    return model.build()

"""Power grids under the DC load flow: which lines to open, and which to build."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy import sparse

from milpkit import Expression, Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import road_network
from milpkit.sampling import integers, points


class Grid(NamedTuple):
    """A network with one known operating point for each scenario, which is the last axis."""

    tails: np.ndarray
    heads: np.ndarray
    length: np.ndarray
    susceptance: np.ndarray
    angle: np.ndarray
    flow: np.ndarray
    generation: np.ndarray
    load: np.ndarray


def _grid(
    rng: Generator, buses: int, degree: float, scenarios: int, max_load: int, generator_share: float
) -> Grid:
    from scipy.sparse.linalg import spsolve

    places = points(rng, buses)
    tails, heads = road_network(rng, places, degree)
    length = np.hypot(*(places[tails] - places[heads]).T)[:, None] + 1
    susceptance = np.round(max_load * 20 * length.mean() / (length + length.mean()), 2)
    load = np.round(integers(rng, max_load, (buses, 1)) * rng.uniform(0.7, 1, (buses, scenarios)), 1)
    share = rng.uniform(1, 4, buses) * (rng.permutation(buses) < max(2, generator_share * buses))
    generation = np.outer(share / share.sum(), load.sum(axis=0))
    identity = sparse.eye_array(buses, format="csr")
    incidence = (identity[tails] - identity[heads])[:, 1:]
    angle = np.zeros_like(load)
    laplacian = sparse.csc_array(incidence.T @ (incidence * susceptance))
    angle[1:] = spsolve(laplacian, (generation - load)[1:]).reshape(buses - 1, scenarios)
    flow = susceptance * (angle[tails] - angle[heads])
    return Grid(tails, heads, length, susceptance, angle, flow, generation, load)


def _add_dispatch(
    model: Model, grid: Grid, flow: Expression, price: np.ndarray, shedding: bool
) -> Expression:
    """Balance every bus, and return the operating cost."""
    buses = len(grid.load)
    capacity = np.ceil(1.6 * grid.generation.max(axis=1, keepdims=True))
    generation = model.continuous(grid.load.shape, 0, capacity, where=capacity > 0, name="generation")
    shed = model.continuous(grid.load.shape, 0, grid.load, where=shedding, name="shed")
    model.add(
        generation + shed + flow.sum_by(grid.heads, buses) - flow.sum_by(grid.tails, buses) == grid.load,
        name="balance",
    )
    model.start(generation, grid.generation)
    return (price @ generation).sum() + 1000 * shed.sum()


@formulation(
    "transmission-switching", reference="Fisher, O'Neill and Ferris (2008), Optimal transmission switching"
)
def transmission_switching(
    rng: Generator,
    buses: int = size(60, 3, 20_000),
    degree: float = size(3.0, 2, 8),
    scenarios: int = size(1, 1, 100),
    switchable_share: float = size(1.0, 0.05, 1),
    generator_share: float = size(0.3, 0.05, 1),
    max_load: int = data(100, 2, 10_000),
    line_margin: float = data(0.15, 0.01, 2),
    big_m_factor: float = data(1.0, 1, 100),
    few_switches: bool = option("only a few lines may be opened", default=True),
    load_shedding: bool = option("load may be shed at a high price"),
    no_islands: bool = option("every bus keeps at least one closed line"),
    reference_bus: bool = option("a row fixes the angle of the reference bus"),
) -> Instance:
    """Optimal transmission switching in a power grid. Dispatch generators under DC power flow, and open lines
    to relieve congestion; big-M rows tie a line's flow to the voltage angles only while it is closed."""
    grid = _grid(rng, buses, degree, scenarios, max_load, generator_share)
    lines = len(grid.tails)
    price = integers(rng, 60, buses, spread=0.8)
    limit = np.ceil((1 + line_margin) * abs(grid.flow).max(axis=1, keepdims=True) + 0.05 * max_load)
    max_angle = np.round(1.5 * abs(grid.angle).max() + 0.1, 2)
    switchable = (rng.permutation(lines) < switchable_share * lines)[:, None]

    model = Model()
    closed = model.binary((lines, 1), where=switchable, name="closed")
    angle = model.continuous(grid.angle.shape, -max_angle, max_angle, name="angle")
    flow = model.continuous(grid.flow.shape, -limit, limit, name="flow")
    model.minimize(_add_dispatch(model, grid, flow, price, load_shedding))
    mismatch = flow - grid.susceptance * (angle[grid.tails] - angle[grid.heads])
    big_m = np.ceil(big_m_factor * 2 * max_angle * grid.susceptance)
    model.add(mismatch == 0, where=~switchable, name="voltage_law")
    for side, sign in (("upper", 1), ("lower", -1)):
        model.add(sign * mismatch <= big_m * (1 - closed), where=switchable, name=f"voltage_law_{side}")
        model.add(sign * flow <= limit * closed, where=switchable, name=f"limit_{side}")
    if few_switches:
        model.add(closed.sum() >= switchable.sum() - max(1, lines // 10), name="switches")
    if no_islands:
        in_service = closed + ~switchable
        model.add(
            in_service.sum_by(grid.tails, buses) + in_service.sum_by(grid.heads, buses) >= 1, name="connected"
        )
    if reference_bus:
        model.add(angle[0] == 0, name="reference")

    model.start(closed, 1)
    model.start(angle, grid.angle)
    model.start(flow, grid.flow)
    return model.build()


@formulation(
    "transmission-switching-expansion",
    family="transmission-switching",
    reference="Garver (1970), Transmission network estimation using linear programming",
)
def transmission_switching_expansion(
    rng: Generator,
    buses: int = size(30, 3, 10_000),
    degree: float = size(3.5, 2, 8),
    circuits: int = size(3, 2, 10),
    scenarios: int = size(2, 1, 100),
    existing_share: float = size(0.6, 0, 1),
    max_load: int = data(100, 2, 10_000),
    line_margin: float = data(0.5, 0.01, 3),
    big_m_factor: float = data(1.0, 1, 100),
    physics: str = choice(
        disjunctive="each candidate circuit obeys Kirchhoff's voltage law once built, by big-M rows",
        ordered="candidate circuits obey Kirchhoff's voltage law by big-M rows, and are built in order",
        transport="only flow conservation holds, and an integer counts the new circuits of a corridor",
    ),
    load_shedding: bool = option("load may be shed at a high price"),
    budget: bool = option("investment is limited by a budget"),
) -> Instance:
    """Transmission network expansion planning. Build new circuits in the corridors of a power grid so that
    generation reaches the load in every scenario, at the least investment and operating cost."""
    grid = _grid(rng, buses, degree, scenarios, max_load, 0.3)
    corridors = len(grid.tails)
    price = integers(rng, 60, buses, spread=0.8)
    plan = rng.integers(1, circuits + 1, (corridors, 1))
    susceptance = grid.susceptance / plan
    limit = np.ceil((1 + line_margin) * abs(grid.flow).max(axis=1, keepdims=True) / plan + 0.1 * max_load)
    exists = rng.random((corridors, 1)) < existing_share
    building_cost = np.round(grid.length * max_load)

    model = Model()
    if physics == "transport":
        added = model.integer((corridors, 1), 0, circuits - exists, name="added")
        total = model.continuous(grid.flow.shape, -np.inf, name="total")
        model.add(total <= limit * (exists + added), name="limit_upper")
        model.add(total >= -limit * (exists + added), name="limit_lower")
        model.start(added, plan - exists)
        model.start(total, grid.flow)
    else:
        max_angle = np.round(circuits * abs(grid.angle).max() + 0.1, 2)
        candidate = ~exists | (np.arange(circuits) > 0)[:, None, None]
        built = model.binary(candidate.shape, where=candidate, name="built")
        angle = model.continuous(grid.angle.shape, -max_angle, max_angle, name="angle")
        flow = model.continuous((circuits, *grid.flow.shape), -limit, limit, name="flow")
        mismatch = flow - susceptance * (angle[grid.tails] - angle[grid.heads])
        big_m = np.ceil(big_m_factor * 2 * max_angle * susceptance)
        model.add(mismatch == 0, where=~candidate, name="voltage_law")
        for side, sign in (("upper", 1), ("lower", -1)):
            model.add(sign * mismatch <= big_m * (1 - built), where=candidate, name=f"voltage_law_{side}")
            model.add(sign * flow <= limit * built, where=candidate, name=f"limit_{side}")
        if physics == "ordered":
            model.add(built[1:] <= built[:-1], where=candidate[:-1], name="in_order")
        added, total = built.sum(axis=0), flow.sum(axis=0)
        in_plan = np.arange(circuits)[:, None, None] < plan
        model.start(built, in_plan)
        model.start(angle, grid.angle)
        model.start(flow, in_plan * grid.flow / plan)
    investment = (building_cost * added).sum()
    if budget:
        model.add(investment <= model.value(investment), name="budget")
    model.minimize(investment + _add_dispatch(model, grid, total, price, load_shedding) / scenarios)
    return model.build()

"""Fixed-charge network flow: one commodity, and arcs that cost something to open."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import incidence, paths_from_nearest, two_way_network
from milpkit.sampling import integers

FAMILY = "fixed-charge-network-flow"


def known_flow(
    rng: Generator, tails: np.ndarray, heads: np.ndarray, sources: int, sink_share: float, max_demand: int
) -> tuple[np.ndarray, np.ndarray]:
    """Each node's supply, negative at a sink, and a flow on a random forest that meets it."""
    nodes = tails.max() + 1
    plants, others = np.split(rng.permutation(nodes), [min(sources, nodes // 2)])
    sinks = others[: max(1, round(sink_share * len(others)))]
    paths = paths_from_nearest(tails, heads, rng.lognormal(0, 1, len(tails)), plants, sinks)
    flow = integers(rng, max_demand, len(sinks)) @ paths
    return incidence(tails, heads, nodes) @ flow, flow


@formulation(
    FAMILY,
    reference="Ortega and Wolsey (2003), A branch-and-cut algorithm for the single-commodity, "
    "uncapacitated, fixed-charge network flow problem",
)
def fixed_charge_network_flow(
    rng: Generator,
    nodes: int = size(60, 3, 100_000),
    degree: float = size(6.0, 2, 200),
    sources: int = data(3, 1, 1000),
    sink_share: float = data(0.4, 0.01, 1),
    max_demand: int = data(20, 1, 10_000),
    capacity_share: float = data(0.3, 0.01, 4),
    looseness: float = data(1.0, 1, 1000),
    fixed_cost_ratio: float = data(10.0, 0.1, 1000),
    locality: float = data(0.5, 0, 1),
    balance: str = choice(
        equality="supplies and demands are met exactly",
        inequality="supplies are limits and demands are minimums",
    ),
    integer_flow: bool = option("the flows are integer"),
    one_direction: bool = option("a link is opened in at most one direction"),
    dicuts: bool = option("dicut inequalities open an arc into each demand node"),
    budget: bool = option("a budget limits the total fixed cost"),
) -> Instance:
    """Single-commodity fixed-charge network flow (FCNF). Send goods from supply to demand nodes at the least
    cost, where an arc carries flow, up to its capacity or a big-M, only if its fixed cost is paid."""
    tails, heads, length = two_way_network(rng, nodes, degree, locality)
    supply, routed = known_flow(rng, tails, heads, sources, sink_share, max_demand)
    big_m, arcs = looseness * supply[supply > 0].sum(), len(tails)
    capacity = np.maximum(
        routed, np.ceil(big_m * np.minimum(1, capacity_share * rng.uniform(0.3, 1.7, arcs)))
    )
    fixed = np.ceil(fixed_cost_ratio * max_demand * length * rng.uniform(0.5, 1.5, arcs))

    model = Model()
    flow = model.variables(arcs, integral=integer_flow, name="flow", labels=[(tails, heads)])
    is_open = model.binary(arcs, name="is_open", labels=[(tails, heads)])
    model.minimize(length @ flow + fixed @ is_open)
    outflow = flow.combine(incidence(tails, heads, nodes))
    exact = (supply == 0) | (balance == "equality")
    model.add(outflow == supply, where=exact, name="balance")
    model.add(outflow <= np.maximum(supply, np.ceil(1.2 * supply)), where=~exact, name="balance")
    model.add(flow <= capacity * is_open, name="capacity", labels=[(tails, heads)])
    if one_direction:
        model.add(is_open.reshape(2, -1).sum(axis=0) <= 1, name="one_direction")
    if dicuts:
        model.add(is_open.sum_by(heads, nodes) >= 1, where=supply < 0, name="dicut")
    if budget:
        model.add(fixed @ is_open <= fixed[routed > 0].sum(), name="budget")

    model.start(flow, routed)
    model.start(is_open, routed > 0)
    return model.build()


@formulation(f"{FAMILY}-expansion", family=FAMILY)
def fixed_charge_network_flow_expansion(
    rng: Generator,
    nodes: int = size(40, 3, 20_000),
    degree: float = size(6.0, 2, 200),
    modules: int = size(4, 1, 50),
    sources: int = data(6, 1, 1000),
    sink_share: float = data(0.5, 0.01, 1),
    max_demand: int = data(20, 1, 10_000),
    capacity_ratio: float = data(2.0, 1, 100),
    locality: float = data(0.3, 0, 1),
    balance: str = choice(
        inequality="supplies are limits and demands are minimums",
        equality="supplies and demands are met exactly",
    ),
    installation: str = choice(
        one="at most one size is installed on an arc",
        any="each size may be installed once, and their capacities add up",
        many="any whole number of each size may be installed",
        in_order="a size is installed only on top of the smaller ones",
    ),
    integer_flow: bool = option("the flows are integer"),
) -> Instance:
    """Capacity expansion of a single-commodity network, with additive variable upper bounds. Choose pipe
    or cable sizes for the arcs, with economies of scale, so that supplies can reach the demands."""
    tails, heads, length = two_way_network(rng, nodes, degree, locality)
    supply, routed = known_flow(rng, tails, heads, sources, sink_share, max_demand)
    arcs = len(tails)
    largest = np.maximum(routed, capacity_ratio * max_demand * rng.uniform(0.5, 1.5, arcs))
    capacity = np.ceil(largest[:, None] * np.geomspace(1, max(0.01, 2.0 ** (1 - modules)), modules)[::-1])
    price = np.ceil(length[:, None] * capacity**0.7 * rng.uniform(0.9, 1.1, capacity.shape))

    model = Model()
    flow = model.variables(arcs, integral=integer_flow, name="flow", labels=[(tails, heads)])
    installs = model.integer(
        (arcs, modules),
        upper=np.inf if installation == "many" else 1,
        name="installs",
        labels=[(tails, heads), None],
    )
    model.minimize((price * installs).sum())
    outflow = flow.combine(incidence(tails, heads, nodes))
    exact = (supply == 0) | (balance == "equality")
    model.add(outflow == supply, where=exact, name="balance")
    model.add(outflow <= np.maximum(supply, np.ceil(1.2 * supply)), where=~exact, name="balance")
    model.add(flow <= (capacity * installs).sum(axis=1), name="capacity", labels=[(tails, heads)])
    if installation == "one":
        model.add(installs.sum(axis=1) <= 1, name="one_size", labels=[(tails, heads)])
    elif installation == "in_order":
        model.add(installs[:, 1:] <= installs[:, :-1], name="in_order", labels=[(tails, heads), None])

    model.start(flow, routed)
    model.start(installs[:, -1] if installation == "one" else installs.T, routed > 0)
    return model.build()


@formulation(f"{FAMILY}-piecewise", family=FAMILY)
def fixed_charge_network_flow_piecewise(
    rng: Generator,
    nodes: int = size(25, 3, 20_000),
    degree: float = size(5.0, 2, 100),
    segments: int = size(3, 2, 40),
    sources: int = data(3, 1, 1000),
    sink_share: float = data(0.5, 0.01, 1),
    max_demand: int = data(20, 1, 10_000),
    capacity_ratio: float = data(4.0, 1, 100),
    concavity: float = data(0.5, 0.05, 0.95),
    locality: float = data(0.7, 0, 1),
    encoding: str = choice(
        multiple_choice="the multiple choice model picks one segment for each arc",
        incremental="the incremental model fills the segments in order",
        convex_combination="the lambda model weighs two adjacent breakpoints, as an SOS2 set does",
    ),
    flow_variables: bool = option("the flow on each arc is a variable defined by an equation"),
    cost_variables: bool = option("the cost of each arc is a variable defined by an equation"),
) -> Instance:
    """Minimum-cost network flow with concave piecewise linear costs. Freight rates fall with volume, so
    binary variables choose the segment of each arc's cost curve."""
    tails, heads, length = two_way_network(rng, nodes, degree, locality)
    supply, routed = known_flow(rng, tails, heads, sources, sink_share, max_demand)
    arcs = len(tails)
    capacity = np.maximum(routed, capacity_ratio * max_demand * rng.uniform(0.5, 1.5, arcs))
    width = np.ceil(capacity / segments)[:, None]
    breaks = width * np.arange(segments + 1)
    tariff = np.round(length[:, None] * breaks ** (1 - concavity), 2)
    slope = np.diff(tariff) / width
    filled = np.clip(routed[:, None] - breaks[:, :-1], 0, width)
    active = np.arange(segments) == np.maximum(0, np.ceil(routed[:, None] / width) - 1)

    model = Model()
    if encoding == "multiple_choice":
        part, picks = (
            model.continuous((arcs, segments), name="part", labels=[(tails, heads), None]),
            model.binary((arcs, segments), name="picks", labels=[(tails, heads), None]),
        )
        model.add(part <= breaks[:, 1:] * picks, name="segment_end", labels=[(tails, heads), None])
        model.add(
            part[:, 1:] >= (breaks[:, :-1] * picks)[:, 1:],
            name="segment_start",
            labels=[(tails, heads), range(1, segments)],
        )
        model.add(picks.sum(axis=1) <= 1, name="one_segment", labels=[(tails, heads)])
        flow, cost = part, slope * part + (tariff[:, :-1] - slope * breaks[:, :-1]) * picks
        model.start(part, routed[:, None] * active)
        model.start(picks, active)
    elif encoding == "incremental":
        part, picks = (
            model.continuous((arcs, segments), name="part", labels=[(tails, heads), None]),
            model.binary((arcs, segments), name="picks", labels=[(tails, heads), None]),
        )
        model.add(part <= width * picks, name="segment_end", labels=[(tails, heads), None])
        model.add(part[:, :-1] >= width * picks[:, 1:], name="filled", labels=[(tails, heads), None])
        flow, cost = part, slope * part
        model.start(part, filled)
        model.start(picks, filled > 0)
    else:
        weight, picks = (
            model.continuous((arcs, segments + 1), name="weight", labels=[(tails, heads), None]),
            model.binary((arcs, segments), name="picks", labels=[(tails, heads), None]),
        )
        model.add(weight.sum(axis=1) == 1, name="convex", labels=[(tails, heads)])
        model.add(picks.sum(axis=1) == 1, name="one_segment", labels=[(tails, heads)])
        model.add(
            weight <= picks @ (np.eye(segments, segments + 1) + np.eye(segments, segments + 1, 1)),
            name="adjacent",
            labels=[(tails, heads), None],
        )
        flow, cost = breaks * weight, tariff * weight
        model.start(weight, np.maximum(0, 1 - abs(routed[:, None] - breaks) / width))
        model.start(picks, active)
    flow = (
        model.define(flow.sum(axis=1), name="flow", labels=[(tails, heads)])
        if flow_variables
        else flow.sum(axis=1)
    )
    model.add(flow.combine(incidence(tails, heads, nodes)) == supply, name="balance")
    model.minimize(
        (
            model.define(cost.sum(axis=1), name="cost", labels=[(tails, heads)]) if cost_variables else cost
        ).sum()
    )
    return model.build()


@formulation(f"{FAMILY}-tree", family=FAMILY)
def fixed_charge_network_flow_tree(
    rng: Generator,
    nodes: int = size(30, 3, 20_000),
    degree: float = size(10.0, 2, 300),
    max_demand: int = data(10, 1, 10_000),
    capacity_share: float = data(0.25, 0.01, 1),
    locality: float = data(0.7, 0, 1),
    lower_bounds: bool = option("a chosen arc carries at least the demand of its end"),
    one_direction: bool = option("a link is chosen in at most one direction"),
    degree_limit: bool = option("each node has a limited number of children"),
    integer_flow: bool = option("the flows are integer"),
) -> Instance:
    """Capacitated minimum spanning tree, or arborescence flow. Each terminal of an access network gets
    exactly one incoming link, and the flow from the root must fit the capacities of the chosen links."""
    tails, heads, length = two_way_network(rng, nodes, degree, locality)
    arcs, terminal = len(tails), np.arange(nodes) > 0
    demand = integers(rng, max_demand, nodes) * terminal
    routed = demand @ paths_from_nearest(tails, heads, rng.uniform(1, 2, arcs), [0], np.arange(nodes))
    capacity = np.maximum(routed, np.ceil(capacity_share * demand.sum() * rng.uniform(0.7, 1.3, arcs)))
    children = max(2, np.bincount(tails[routed > 0]).max())

    model = Model()
    flow = model.variables(
        arcs, integral=integer_flow, where=terminal[heads], name="flow", labels=[(tails, heads)]
    )
    chosen = model.binary(arcs, where=terminal[heads], name="chosen", labels=[(tails, heads)])
    model.minimize(length @ chosen)
    model.add(chosen.sum_by(heads, nodes) == 1, where=terminal, name="parent")
    model.add(flow.combine(incidence(tails, heads, nodes)) == -demand, where=terminal, name="balance")
    model.add(flow <= capacity * chosen, name="capacity", labels=[(tails, heads)])
    if lower_bounds:
        model.add(flow >= demand[heads] * chosen, name="least_flow", labels=[(tails, heads)])
    if one_direction:
        model.add(chosen.reshape(2, -1).sum(axis=0) <= 1, name="one_direction")
    if degree_limit:
        model.add(chosen.sum_by(tails, nodes) <= children, name="children")

    model.start(flow, routed)
    model.start(chosen, routed > 0)
    return model.build()

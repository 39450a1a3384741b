"""Multicommodity flow: shipments with their own origins and destinations share the arcs of a network."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import candidate_paths, incidence, node_pairs, shortest_paths, two_way_network
from milpkit.sampling import correlated, integers, one_hot


def capacities(rng: Generator, load: np.ndarray, capacity_ratio: float) -> np.ndarray:
    """Capacities round a multiple of the mean load on a used arc, and never below an arc's own load."""
    return np.maximum(
        load, np.ceil(capacity_ratio * load[load > 0].mean() * rng.uniform(0.5, 1.5, len(load)))
    )


@formulation(
    "multicommodity-flow",
    reference="Gendron, Crainic and Frangioni (1999), Multicommodity capacitated network design",
)
def multicommodity_flow(
    rng: Generator,
    nodes: int = size(15, 3, 2000),
    degree: float = size(5.0, 2, 100),
    commodities: int = size(15, 2, 2000),
    max_demand: int = data(50, 2, 10_000),
    capacity_ratio: float = data(2.0, 0.3, 50),
    fixed_cost_ratio: float = data(5.0, 0.1, 200),
    locality: float = data(0.3, 0, 1),
    linking: str = choice(
        aggregated="only the capacity rows tie flows to open arcs",
        strong="each commodity's flow is tied to the arc being open",
        uncapacitated="arcs have no capacity, and each commodity's flow is tied to the arc being open",
    ),
    flows: str = choice(
        amounts="flows are measured in units of goods",
        shares="flows are shares of each demand, and the redundant balance at its destination is left out",
        whole_amounts="flows are integer amounts",
    ),
    design_balance: bool = option("as many open arcs enter each node as leave it, so that vehicles return"),
    unmet_demand: bool = option("demand may go unmet at a penalty"),
) -> Instance:
    """Multicommodity capacitated fixed-charge network design (MCND, FCMCNF). Open arcs at a fixed cost and
    route every commodity from its origin to its destination within the arc capacities that they share."""
    tails, heads, length = two_way_network(rng, nodes, degree, locality)
    arcs = len(tails)
    origins, destinations = node_pairs(rng, nodes, commodities)
    demand = integers(rng, max_demand, commodities, spread=0.8)
    paths = shortest_paths(tails, heads, rng.uniform(1, 3, arcs), origins, destinations)
    capacity = capacities(rng, demand @ paths, capacity_ratio)
    fixed = np.ceil(fixed_cost_ratio * demand.mean() * length * rng.uniform(0.5, 1.5, arcs))
    amount = np.ones(commodities) if flows == "shares" else demand
    weight = demand / amount
    direction = 1.0 * one_hot(origins, nodes) - one_hot(destinations, nodes)

    model = Model()
    flow = model.variables(
        (commodities, arcs),
        0,
        amount[:, None],
        integral=flows == "whole_amounts",
        name="flow",
        labels=[None, (tails, heads)],
    )
    is_open = model.binary(arcs, name="is_open", labels=[(tails, heads)])
    unmet = model.continuous(commodities, 0, amount, where=unmet_demand, name="unmet")
    load, ends = weight @ flow, incidence(tails, heads, nodes)
    model.minimize(
        length @ load + fixed @ is_open + 5 * (1 + fixed_cost_ratio) * length.max() * weight @ unmet
    )
    is_stated = (direction >= 0) | (flows != "shares")
    model.add(flow @ ends.T == direction * (amount - unmet)[:, None], where=is_stated, name="balance")
    if linking != "uncapacitated":
        model.add(load <= capacity * is_open, name="capacity", labels=[(tails, heads)])
    if linking != "aggregated":
        model.add(flow <= amount[:, None] * is_open, name="link", labels=[None, (tails, heads)])
    if design_balance:
        model.add(is_open.combine(ends) == 0, name="design_balance")

    model.start(flow, amount[:, None] * paths.toarray())
    model.start(is_open, 1)
    return model.build()


@formulation(
    "multicommodity-flow-unsplittable",
    family="multicommodity-flow",
    reference="Barnhart, Hane and Vance (2000), Using branch-and-price-and-cut to solve "
    "origin-destination integer multicommodity flow problems",
)
def multicommodity_flow_unsplittable(
    rng: Generator,
    nodes: int = size(15, 3, 2000),
    degree: float = size(4.0, 2, 100),
    commodities: int = size(20, 2, 2000),
    max_demand: int = data(50, 1, 100_000),
    capacity_ratio: float = data(1.0, 0.3, 20),
    locality: float = data(0.6, 0, 1),
    goal: str = choice(
        cost="every commodity is routed, at the least cost",
        revenue="the most valuable calls are accepted, as in bandwidth packing",
        congestion="the highest load on an arc is minimised",
        design="arcs are opened at a fixed cost",
    ),
    delay_limit: bool = option("each path has a limit on its delay or length"),
    simple_paths: bool = option("a path leaves each node at most once"),
    shared_capacity: bool = option("the two directions of a link share its capacity"),
) -> Instance:
    """Unsplittable or integer multicommodity flow. Each demand of a telecommunication or freight network
    follows one single path, chosen by binary arc variables, within the capacities of the links."""
    tails, heads, length = two_way_network(rng, nodes, degree, locality)
    arcs, ways = len(tails), 2 if shared_capacity else 1
    origins, destinations = node_pairs(rng, nodes, commodities)
    demand = integers(rng, max_demand, commodities, spread=0.9)
    paths = shortest_paths(tails, heads, rng.uniform(1, 3, arcs), origins, destinations)
    is_routed = (np.arange(commodities) % 2 == 0) | (goal != "revenue")
    capacity = capacities(rng, (demand * is_routed @ paths).reshape(ways, -1).sum(axis=0), capacity_ratio)
    revenue, longest = correlated(rng, demand, 0.7), np.ceil(1.3 * (paths @ length))
    direction = 1.0 * one_hot(origins, nodes) - one_hot(destinations, nodes)

    model = Model()
    uses = model.binary((commodities, arcs), name="uses", labels=[None, (tails, heads)])
    model.start(uses, paths.toarray() * is_routed[:, None])
    load, outflow = (demand @ uses).reshape(ways, -1).sum(axis=0), uses @ incidence(tails, heads, nodes).T
    if goal == "revenue":
        accepted = model.binary(commodities, name="accepted")
        model.start(accepted, is_routed)
        model.maximize(revenue @ accepted)
        model.add(outflow == direction * accepted[:, None], name="balance")
    else:
        model.minimize(demand @ uses @ length)
        model.add(outflow == direction, name="balance")
    if goal == "congestion":
        peak = model.continuous(name="peak")
        model.start(peak, capacity.max())
        model.minimize(peak)
        model.add(load <= peak, name="congestion")
    elif goal == "design":
        is_open = model.binary(len(capacity), name="is_open")
        model.start(is_open, 1)
        model.minimize(demand @ uses @ length + 3 * max_demand * length[: len(capacity)] @ is_open)
        model.add(load <= capacity * is_open, name="capacity")
    else:
        model.add(load <= capacity, name="capacity")
    if delay_limit:
        model.add(uses @ length <= longest, name="delay")
    if simple_paths:
        model.add(uses.sum_by(tails, nodes, axis=1) <= 1, name="leave_once")
    return model.build()


@formulation(
    "multicommodity-flow-paths",
    family="multicommodity-flow",
    reference="Parker and Ryan (1993), A column generation algorithm for bandwidth packing",
)
def multicommodity_flow_paths(
    rng: Generator,
    nodes: int = size(25, 3, 500),
    degree: float = size(4.0, 2, 30),
    commodities: int = size(80, 2, 30_000),
    paths_each: int = size(6, 2, 40),
    max_demand: int = data(50, 2, 100_000),
    capacity_ratio: float = data(1.2, 0.3, 20),
    fixed_cost_ratio: float = data(5.0, 0.1, 200),
    locality: float = data(0.8, 0, 1),
    routing: str = choice(
        single="each commodity takes one path, and the arcs are given",
        single_design="each commodity takes one path over arcs opened at a fixed cost",
        split_design="a commodity may split over paths, on arcs opened at a fixed cost",
        strong_design="a commodity may split, and its paths are tied to each arc being open",
    ),
    demands: str = choice(
        met="every demand is routed",
        optional="a demand earns revenue if it is routed",
        penalised="a slack variable takes up unmet demand at a penalty",
    ),
    overflow: bool = option("capacity may be exceeded at a penalty"),
) -> Instance:
    """Path-based multicommodity flow. Each origin-destination demand chooses among a few candidate routes,
    and the routes that cross an arc share its capacity or bandwidth."""
    tails, heads, length = two_way_network(rng, nodes, degree, locality)
    paths, owner = candidate_paths(rng, tails, heads, length, node_pairs(rng, nodes, commodities), paths_each)
    demand = integers(rng, max_demand, commodities, spread=0.9)
    capacity = capacities(rng, demand @ paths[:commodities], capacity_ratio)
    cost = demand[owner] * (paths @ length)
    fixed = np.ceil(fixed_cost_ratio * demand.mean() * length)
    worth = np.ceil((2 + fixed_cost_ratio) * cost[:commodities] * rng.uniform(0.7, 1.3, commodities))

    model = Model()
    takes = model.variables(len(owner), 0, 1, integral=routing.startswith("single"), name="takes")
    is_open = model.binary(len(tails), where=routing != "single", name="is_open", labels=[(tails, heads)])
    unmet = model.continuous(commodities, where=demands == "penalised", name="unmet")
    excess = model.continuous(len(tails), where=overflow, name="excess", labels=[(tails, heads)])
    routed = takes.sum_by(owner, commodities)
    total = cost @ takes + fixed @ is_open + worth @ unmet + 3 * (1 + fixed_cost_ratio) * length @ excess
    model.minimize(total - worth @ routed if demands == "optional" else total)
    model.add(routed <= 1 if demands == "optional" else routed + unmet == 1, name="demand")
    model.add(
        (demand[owner] * takes) @ paths - excess <= (capacity if routing == "single" else capacity * is_open),
        name="capacity",
        labels=[(tails, heads)],
    )
    if routing == "strong_design":
        path, arc = paths.nonzero()
        crossings, crossing = np.unique(owner[path] * len(tails) + arc, return_inverse=True)
        model.add(
            takes[path].sum_by(crossing, len(crossings)) <= is_open[crossings % len(tails)], name="link"
        )

    model.start(takes[:commodities], 1)
    model.start(is_open, 1)
    return model.build()

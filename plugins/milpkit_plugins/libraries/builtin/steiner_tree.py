"""Steiner trees: the cheapest way to connect terminals to a root, which is node 0."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import incidence, paths_from_nearest, two_way_network
from milpkit.sampling import integers, one_hot


def draw_terminals(rng: Generator, nodes: int, share: float) -> np.ndarray:
    return 1 + rng.permutation(nodes - 1)[: max(1, round(share * (nodes - 1)))]


@formulation(
    "steiner-tree",
    reference="Wong (1984), A dual ascent approach for Steiner tree problems on a directed graph; "
    "Goemans and Myung (1993), A catalog of Steiner tree formulations",
)
def steiner_tree(
    rng: Generator,
    nodes: int = size(50, 3, 50_000),
    degree: float = size(4.0, 2, 100),
    terminals: int = size(8, 2, 1000),
    locality: float = data(0.5, 0, 1),
    cost_spread: float = data(0.5, 0, 1),
    commodities: str = choice(
        multiple="a multicommodity flow sends one unit to each terminal separately",
        single="a single commodity flow drops one unit at each terminal",
    ),
    directed: bool = option("the tree is an arborescence of directed arcs", default=True),
    degree_limit: bool = option("each node has a limited degree"),
    prizes: bool = option("a terminal may be left out at the loss of its prize"),
    integer_flow: bool = option("the flows are integer"),
) -> Instance:
    """Steiner tree problem in graphs, flow formulation. Connect the terminals to a root by the cheapest
    set of edges, through optional Steiner nodes; flow may use only the edges that are bought."""
    tails, heads, length = two_way_network(rng, nodes, degree, locality)
    ways = 1 if directed else 2
    cost = np.ceil(cost_spread * length + (1 - cost_spread) * length.mean())[: len(tails) // ways]
    sinks = 1 + rng.permutation(nodes - 1)[:terminals]
    paths = paths_from_nearest(tails, heads, rng.uniform(1, 3, len(tails)), [0], sinks)
    prize = integers(rng, int(6 * cost.mean()), len(sinks))
    # A commodity is a group of terminals.
    group = np.arange(len(sinks)) * (commodities == "multiple")
    groups = group.max() + 1

    model = Model()
    bought = model.binary(len(cost), name="bought")
    flow = model.variables(
        (groups, len(tails)), integral=integer_flow, name="flow", labels=[None, (tails, heads)]
    )
    skipped = model.binary(len(sinks), where=prizes, name="skipped", labels=[sinks])
    model.minimize(cost @ bought + prize @ skipped)
    served = 1 - skipped
    supply = served.sum_by(group * nodes, groups * nodes) - served.sum_by(
        group * nodes + sinks, groups * nodes
    )
    model.add(flow @ incidence(tails, heads, nodes).T == supply.reshape(groups, nodes), name="balance")
    model.add(flow.reshape(groups, ways, -1).sum(axis=1) <= len(sinks) // groups * bought, name="link")
    model.start(flow, one_hot(group, groups).T @ paths)
    model.start(bought, paths.sum(axis=0).reshape(ways, -1).any(axis=0))
    if degree_limit:
        touching = bought.combine(abs(incidence(tails, heads, nodes))[:, : len(cost)])
        model.add(touching <= max(3, model.value(touching).max()), name="degree")
    return model.build()


@formulation(
    "steiner-tree-hops",
    family="steiner-tree",
    reference="Voß (1999), The Steiner tree problem with hop constraints",
)
def steiner_tree_hops(
    rng: Generator,
    nodes: int = size(40, 3, 5000),
    degree: float = size(6.0, 2, 200),
    extra_hops: int = size(1, 0, 30),
    terminal_share: float = data(0.4, 0.02, 1),
    locality: float = data(0.4, 0, 1),
    depths: str = choice(
        mtz="MTZ constraints count the hops from the root",
        lifted="lifted MTZ constraints count the hops from the root",
        integer="integer depth variables count the hops from the root",
        layered="each arc has a copy for every depth, as in a layered graph",
    ),
    node_variables: bool = option("binary variables say which nodes are in the tree"),
    revenues: bool = option("the tree collects the most revenue within a budget"),
) -> Instance:
    """Hop-constrained Steiner or spanning tree. Connect the terminals to a central node at the least cost,
    each within a limited number of hops, which bounds the delay in an access network."""
    tails, heads, cost = two_way_network(rng, nodes, degree, locality)
    arcs, others = len(tails), np.arange(nodes) > 0
    sinks = draw_terminals(rng, nodes, terminal_share)
    paths = paths_from_nearest(tails, heads, np.ones(arcs), [0], np.arange(nodes))
    level = paths.sum(axis=1)
    hops = int(level[sinks].max()) + extra_hops
    in_tree = paths[sinks].sum(axis=0) > 0
    revenue = integers(rng, 100, nodes) * others

    model = Model()
    if depths == "layered":
        layer = np.arange(hops)[:, None]
        at_depth = model.binary(
            (hops, arcs),
            where=others[heads] & ((layer == 0) == (tails == 0)),
            name="at_depth",
            labels=[None, (tails, heads)],
        )
        model.add(
            at_depth[1:] <= at_depth.sum_by(heads, nodes, axis=1)[:-1, tails],
            where=others[tails],
            name="layer",
            labels=[range(1, hops), (tails, heads)],
        )
        model.start(at_depth, in_tree & (level[tails] == layer))
        bought = at_depth.sum(axis=0)
    else:
        bought = model.binary(arcs, where=others[heads], name="bought", labels=[(tails, heads)])
        depth = model.variables(nodes, others, hops * others, integral=depths == "integer", name="depth")
        reverse = bought.roll(arcs // 2) * max(0, hops - 2) * (depths == "lifted") * others[tails]
        model.add(
            depth[tails] - depth[heads] + hops * bought + reverse <= hops - 1,
            where=others[heads],
            name="deeper",
            labels=[(tails, heads)],
        )
        model.start(bought, in_tree)
        model.start(depth, np.minimum(level, hops))
    entered = bought.sum_by(heads, nodes)
    if node_variables:
        parents, entered = entered, model.binary(nodes, where=others, name="entered")
        model.add(parents == entered, name="in_tree")
        model.start(entered, model.value(parents))
    is_required = np.isin(np.arange(nodes), sinks) & (not revenues)
    model.add(entered == 1, where=is_required, name="terminal")
    model.add(entered <= 1, where=~is_required & (not node_variables), name="one_parent")
    if depths != "layered":
        model.add(
            bought <= entered[tails],
            where=others[tails] & others[heads] & ~is_required[tails],
            name="connected",
            labels=[(tails, heads)],
        )
    if revenues:
        model.add(cost @ bought <= cost[in_tree].sum(), name="budget")
        model.maximize(revenue @ entered)
    else:
        model.minimize(cost @ bought)
    return model.build()


@formulation("steiner-tree-diameter", family="steiner-tree")
def steiner_tree_diameter(
    rng: Generator,
    nodes: int = size(30, 3, 5000),
    degree: float = size(8.0, 2, 300),
    extra_hops: int = data(1, 0, 30),
    locality: float = data(0.3, 0, 1),
    lifted: bool = option("the depth constraints are lifted with the reverse arc"),
    integer_depths: bool = option("the depths are integer variables"),
    edge_variables: bool = option("a binary for each edge is the sum of its two directions"),
    degree_limit: bool = option("each node has a limited number of children"),
) -> Instance:
    """Diameter-constrained minimum spanning tree. Choose a centre and direct the tree away from it, with
    every node at most half the diameter deep, so that no path in the tree has too many edges."""
    tails, heads, cost = two_way_network(rng, nodes, degree, locality)
    arcs = len(tails)
    paths = paths_from_nearest(tails, heads, np.ones(arcs), [0], np.arange(nodes))
    radius = int(paths.sum(axis=1).max()) + extra_hops

    model = Model()
    bought = model.binary(arcs, name="bought", labels=[(tails, heads)])
    is_centre = model.binary(nodes, name="is_centre")
    depth = model.variables(nodes, 0, radius, integral=integer_depths, name="depth")
    model.start(bought, paths.sum(axis=0) > 0)
    model.start(is_centre[0], 1)
    model.start(depth, paths.sum(axis=1))
    model.add(is_centre.sum() == 1, name="one_centre")
    model.add(bought.sum_by(heads, nodes) + is_centre == 1, name="parent")
    model.add(depth <= radius * (1 - is_centre), name="centre_depth")
    reverse = lifted * (radius - 1) * bought.roll(arcs // 2)
    model.add(
        depth[tails] - depth[heads] + (radius + 1) * bought + reverse <= radius,
        name="deeper",
        labels=[(tails, heads)],
    )
    if edge_variables:
        edge, either_way = model.binary(arcs // 2, name="edge"), bought.reshape(2, -1).sum(axis=0)
        model.add(edge == either_way, name="either_way")
        model.add(edge.sum() == nodes - 1, name="edges")
        model.start(edge, model.value(either_way))
    if degree_limit:
        children = bought.sum_by(tails, nodes)
        model.add(children <= model.value(children).max(), name="children")
    model.minimize(cost @ bought)
    return model.build()

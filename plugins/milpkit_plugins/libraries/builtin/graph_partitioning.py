"""Partitioning graphs and hypergraphs into parts of bounded size."""

import numpy as np
from numpy.random import Generator
from scipy import sparse

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import random_graph
from milpkit.sampling import counts, incidence, integers, one_hot


@formulation("graph-partitioning")
def graph_partitioning(
    rng: Generator,
    nodes: int = size(45, 3, 50_000),
    degree: float = size(6.0, 1, 500),
    parts: int = size(4, 2, 200),
    skew: float = data(0.2, 0, 1),
    imbalance: float = data(0.05, 0, 1),
    max_node_weight: int = data(20, 2, 10_000),
    max_edge_weight: int = data(10, 1, 10_000),
    edge_variables: str = choice(
        cut="a variable per edge says that it is cut",
        inside="a variable per edge and part says that the part holds both its ends",
        leaving="a variable per edge and part says that the edge leaves the part",
    ),
    weighted_nodes: bool = option("nodes have weights, so part sizes are knapsack rows"),
    minimum_size: bool = option("parts also have a minimum size"),
    continuous_edges: bool = option("the edge variables are continuous"),
) -> Instance:
    """Balanced graph partitioning (minimum k-cut, bisection). Assign the nodes to parts of about equal size
    so that the edges between different parts weigh the least."""
    tails, heads = random_graph(rng, nodes, degree, skew)
    weight = integers(rng, max_edge_weight, len(tails))
    bulk = integers(rng, max_node_weight if weighted_nodes else 1, nodes)
    known = one_hot(np.argsort(np.argsort(bulk)) % parts, parts)
    largest = max(np.ceil((1 + imbalance) * bulk.sum() / parts), (bulk @ known).max())
    smallest = min(np.floor((1 - imbalance) * bulk.sum() / parts), (bulk @ known).min())

    model = Model()
    holds = model.binary((nodes, parts), name="holds")
    shape = (len(tails), 1 if edge_variables == "cut" else parts)
    mark = model.variables(
        shape, 0, 1, integral=not continuous_edges, name="mark", labels=[(tails, heads), None]
    )
    model.add(holds.sum(axis=1) == 1, name="assign")
    model.add(bulk @ holds <= largest, name="most_size")
    if minimum_size:
        model.add(bulk @ holds >= smallest, name="least_size")
    if edge_variables == "inside":
        model.minimize(weight @ (1 - mark.sum(axis=1)))
        model.add(mark <= holds[tails], name="tail_inside", labels=[(tails, heads), None])
        model.add(mark <= holds[heads], name="head_inside", labels=[(tails, heads), None])
    else:
        model.minimize(weight @ mark.sum(axis=1))
        model.add(mark >= holds[tails] - holds[heads], name="tail_leaves", labels=[(tails, heads), None])
        model.add(
            mark >= holds[heads] - holds[tails],
            where=edge_variables == "cut",
            name="head_leaves",
            labels=[(tails, heads), None],
        )
        model.start(mark, 1)

    model.start(holds, known)
    return model.build()


@formulation(
    "graph-partitioning-hypergraph",
    family="graph-partitioning",
    reference="Lengauer (1990), Combinatorial algorithms for integrated circuit layout",
)
def hypergraph_partitioning(
    rng: Generator,
    nodes: int = size(60, 3, 50_000),
    nets: int = size(70, 2, 100_000),
    net_size: float = size(3.5, 2, 200),
    parts: int = size(4, 2, 200),
    size_spread: float = data(0.8, 0, 2),
    locality: float = data(0.3, 0, 1),
    imbalance: float = data(0.05, 0, 1),
    max_node_weight: int = data(20, 2, 10_000),
    max_net_weight: int = data(1, 1, 10_000),
    objective: str = choice(
        connectivity="each net pays for every further part that it touches",
        cut_nets="each net pays once unless one part holds it whole",
    ),
    aggregated: bool = option("one row per net and part replaces the rows for its pins"),
    weighted_nodes: bool = option("nodes have weights, so part sizes are knapsack rows"),
    minimum_size: bool = option("parts also have a minimum size"),
) -> Instance:
    """Hypergraph partitioning, as in circuit layout and sparse matrix decomposition. Assign the nodes to
    balanced parts so that few nets (hyperedges) span several parts."""
    pins = incidence(rng, counts(rng, nets, net_size, size_spread, least=2), nodes, locality=locality)
    net, node = pins.nonzero()
    length = pins.sum(axis=1)[:, None]
    weight = integers(rng, max_net_weight, nets)
    bulk = integers(rng, max_node_weight if weighted_nodes else 1, nodes)
    known = one_hot(np.argsort(np.lexsort((rng.random(nodes), bulk))) % parts, parts)
    largest = max(np.ceil((1 + imbalance) * bulk.sum() / parts), (bulk @ known).max())
    smallest = min(np.floor((1 - imbalance) * bulk.sum() / parts), (bulk @ known).min())

    model = Model()
    holds = model.binary((nodes, parts), name="holds")
    mark = model.binary((nets, parts), name="mark")
    model.add(holds.sum(axis=1) == 1, name="assign")
    model.add(bulk @ holds <= largest, name="most_size")
    if minimum_size:
        model.add(bulk @ holds >= smallest, name="least_size")
    if objective == "connectivity":
        model.minimize(weight @ (mark.sum(axis=1) - 1))
        model.add(pins @ holds <= length * mark if aggregated else holds[node] <= mark[net], name="touch")
        model.start(mark, 1)
    else:
        is_cut = model.binary(nets, name="is_cut")
        model.minimize(weight @ is_cut)
        model.add(mark.sum(axis=1) + is_cut == 1, name="whole_or_cut")
        model.add(pins @ holds >= length * mark if aggregated else holds[node] >= mark[net], name="whole")
        model.start(is_cut, 1)

    model.start(holds, known)
    return model.build()


@formulation(
    "graph-partitioning-separator",
    family="graph-partitioning",
    reference="Borndörfer, Ferreira and Martin (1998), Decomposing matrices into blocks",
)
def vertex_separator(
    rng: Generator,
    nodes: int = size(60, 3, 50_000),
    nets: int = size(55, 2, 100_000),
    net_size: float = size(3.3, 2, 200),
    shores: int = size(6, 2, 200),
    size_spread: float = data(0.8, 0, 2),
    skew: float = data(0.1, 0, 1),
    locality: float = data(0.2, 0, 1),
    capacity_ratio: float = data(1.1, 0.3, 2),
    max_node_weight: int = data(20, 2, 10_000),
    separation: str = choice(
        nets="each net belongs to one shore, and a node may join only the shore of its nets",
        nets_and_nodes="each net belongs to one shore, and each node also has a packing row of its own",
        pairs="conflict rows keep two nodes of a net out of different shores",
    ),
    weighted_nodes: bool = option("nodes have weights, so shore capacities are knapsack rows"),
    symmetry_breaking: bool = option("shores are ordered by size"),
) -> Instance:
    """Capacitated vertex separator of a hypergraph, which brings a matrix to bordered block diagonal form.
    Remove the fewest nodes so that the rest fall into shores of bounded size that no net joins."""
    pins = incidence(rng, counts(rng, nets, net_size, size_spread, least=2), nodes, skew, locality)
    net, node = pins.nonzero()
    bulk = integers(rng, max_node_weight if weighted_nodes else 1, nodes)
    capacity = np.ceil(capacity_ratio * bulk.sum() / shores)

    model = Model()
    holds = model.binary((nodes, shores), name="holds")
    model.maximize(holds.sum())
    model.add(bulk @ holds <= capacity, name="capacity")
    if separation == "pairs":
        first, second = sparse.triu(pins.T @ pins, 1).nonzero()
        elsewhere = holds.sum(axis=1)[:, None] - holds
        model.add(holds[first] + elsewhere[second] <= 1, name="apart", labels=[(first, second), None])
    else:
        owns = model.binary((nets, shores), name="owns")
        model.add(owns.sum(axis=1) <= 1, name="one_owner")
        model.add(holds[node] <= owns[net], name="pin", labels=[(net, node), None])
    # A net's own row already keeps its nodes out of two shores at once.
    model.add(
        holds.sum(axis=1) <= 1, where=(pins.sum(axis=0) == 0) | (separation != "nets"), name="one_shore"
    )
    if symmetry_breaking:
        model.add(holds[:, 1:].sum(axis=0) <= holds[:, :-1].sum(axis=0), name="symmetry")
    return model.build()

"""Dominating sets: nodes that have every other node as a neighbour."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import adjacency, both_ways, random_graph, simple_edges
from milpkit.sampling import integers


@formulation(
    "dominating-set", reference="Haynes, Hedetniemi and Slater (1998), Fundamentals of domination in graphs"
)
def dominating_set(
    rng: Generator,
    nodes: int = size(200, 3, 500_000),
    degree: float = size(9.0, 2, 1000),
    skew: float = data(0.2, 0, 1),
    max_weight: int = data(1, 1, 10_000),
    domination: str = choice(
        closed="a chosen node dominates itself and its neighbours",
        total="a chosen node also needs a chosen neighbour",
        double="a node that is not chosen needs two chosen neighbours",
        roman="in Roman domination only nodes with a second guard protect their neighbours",
    ),
    connected: bool = option("a flow from a base node keeps the chosen nodes connected, as a backbone"),
) -> Instance:
    """Minimum dominating set. Choose the fewest or lightest nodes of a graph, such as monitors or cluster
    heads in a network, so that every node is chosen or next to a chosen one."""
    # A random tree under the other edges keeps the graph connected.
    parent = rng.integers(np.arange(1, nodes))
    extra = random_graph(rng, nodes, degree - 2, skew)
    tails, heads = simple_edges(np.r_[parent, extra[0]], np.r_[1:nodes, extra[1]])
    neighbours = adjacency(tails, heads, nodes)
    weight = integers(rng, max_weight, nodes)

    model = Model()
    chosen = model.binary(nodes, name="chosen")
    second_guard = model.binary(nodes, where=domination == "roman", name="second_guard")
    model.minimize(weight @ (chosen + second_guard))
    if domination == "closed":
        model.add(chosen + neighbours @ chosen >= 1, name="dominate")
    elif domination == "total":
        model.add(neighbours @ chosen >= 1, name="dominate")
    elif domination == "double":
        model.add(2 * chosen + neighbours @ chosen >= 2, name="dominate")
    else:
        model.add(chosen + neighbours @ second_guard >= 1, name="dominate")
        model.add(second_guard <= chosen, name="guard")
    if connected:
        start, end = both_ways(tails, heads)
        flow = model.continuous(len(start), where=end > 0, name="flow", labels=[(start, end)])
        inflow = flow.sum_by(end, nodes)
        model.add(
            (inflow - flow.sum_by(start, nodes) - chosen)[1:] == 0, name="conserve", labels=[range(1, nodes)]
        )
        model.add(inflow[1:] <= (nodes - 1) * chosen[1:], name="link", labels=[range(1, nodes)])
        model.add(chosen[0] == 1, name="base")
        # In the known point, each arc of the tree carries a unit for every node below it.
        below = np.ones(nodes)
        for node in range(nodes - 1, 0, -1):
            below[parent[node - 1]] += below[node]
        model.start(flow, below[end] * (start == np.r_[-1, parent][end]))

    model.start(chosen, 1)
    return model.build()

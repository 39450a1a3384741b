"""Vertex covers: nodes that touch every edge."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import random_graph
from milpkit.sampling import integers


@formulation(
    "vertex-cover",
    reference="Nemhauser and Trotter (1975), Vertex packings: structural properties and algorithms",
)
def vertex_cover(
    rng: Generator,
    nodes: int = size(150, 3, 500_000),
    degree: float = size(12.0, 1, 2000),
    skew: float = data(0.2, 0, 1),
    max_weight: int = data(20, 1, 10_000),
    weight_spread: float = data(1.0, 0, 1),
    covered_share: float = data(0.8, 0.1, 0.99),
    coverage: str = choice(
        full="every edge must be covered",
        partial="only a share of the edges must be covered",
        prize="an edge may stay uncovered at a penalty",
        capacitated="each edge is assigned to one of its ends, which can take only so many",
    ),
    cardinality: bool = option("the number of chosen nodes is limited"),
) -> Instance:
    """Minimum weight vertex cover (node cover). Choose the lightest set of nodes of a graph that holds at
    least one end of every edge."""
    tails, heads = random_graph(rng, nodes, degree, skew)
    edges = len(tails)
    weight = integers(rng, max_weight, nodes, weight_spread)
    penalty = integers(rng, max_weight, edges) / 4
    degrees = np.bincount(np.concatenate([tails, heads]), minlength=nodes)
    by_tail = degrees[tails] >= degrees[heads]
    taken = np.bincount(np.where(by_tail, tails, heads), minlength=nodes)

    model = Model()
    chosen = model.binary(nodes, name="chosen")
    missed = model.binary(
        edges, where=coverage in ("partial", "prize"), name="missed", labels=[(tails, heads)]
    )
    model.minimize(weight @ chosen + (penalty @ missed if coverage == "prize" else 0))
    if coverage == "capacitated":
        capacity = np.maximum(taken, np.ceil(0.7 * degrees))
        at_tail, at_head = (
            model.binary(edges, name="at_tail", labels=[(tails, heads)]),
            model.binary(edges, name="at_head", labels=[(tails, heads)]),
        )
        model.add(at_tail + at_head == 1, name="assign", labels=[(tails, heads)])
        model.add(
            at_tail.sum_by(tails, nodes) + at_head.sum_by(heads, nodes) <= capacity * chosen, name="capacity"
        )
        model.start(at_tail, by_tail)
        model.start(at_head, ~by_tail)
    else:
        model.add(chosen[tails] + chosen[heads] + missed >= 1, name="cover", labels=[(tails, heads)])
    if coverage == "partial":
        model.add(missed.sum() <= int((1 - covered_share) * edges), name="most_missed")
    if cardinality:
        model.add(chosen.sum() <= np.count_nonzero(taken), name="cardinality")

    model.start(chosen, taken > 0)
    return model.build()

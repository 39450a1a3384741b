"""Maximum cut: split a graph in two across its heaviest edges."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import random_graph
from milpkit.sampling import integers


@formulation("max-cut", reference="Barahona and Mahjoub (1986), On the cut polytope")
def max_cut(
    rng: Generator,
    nodes: int = size(70, 3, 200_000),
    degree: float = size(10.0, 1, 1000),
    skew: float = data(0.1, 0, 1),
    max_weight: int = data(10, 1, 10_000),
    negative_share: float = data(0.5, 0.05, 0.95),
    linearization: str = choice(
        cut="a variable per edge says that it is cut",
        frustration="a variable per edge says that it is frustrated, as in edge bipartisation",
        product="a variable per edge is the product of its ends, with McCormick rows",
    ),
    signed: bool = option("edge weights have both signs, as in spin glasses and balanced subgraphs"),
    continuous_edges: bool = option("the edge variables are continuous"),
    bisection: bool = option("the two sides have equal size"),
) -> Instance:
    """Maximum cut, or quadratic unconstrained binary optimisation (QUBO), linearised. Split the nodes of a
    graph into two sides so that the edges between the sides weigh the most."""
    tails, heads = random_graph(rng, nodes, degree, skew)
    negative = signed & (rng.random(len(tails)) < negative_share)
    weight = np.where(negative, -1, 1) * integers(rng, max_weight, len(tails))
    known = np.arange(nodes) % 2

    model = Model()
    side = model.binary(nodes, name="side")
    mark = model.variables(
        len(tails), 0, 1, integral=not continuous_edges, name="mark", labels=[(tails, heads)]
    )
    first, second = side[tails], side[heads]
    if linearization == "product":
        cut = first + second - 2 * mark
        model.add(mark >= first + second - 1, where=~negative, name="product_both", labels=[(tails, heads)])
        model.add(mark <= first, where=negative, name="product_tail", labels=[(tails, heads)])
        model.add(mark <= second, where=negative, name="product_head", labels=[(tails, heads)])
        model.start(mark, known[tails] & known[heads])
    else:
        # A frustrated edge is one that its weight would rather have the other way.
        flipped = ~negative & (linearization == "frustration")
        cut = flipped + np.where(flipped, -1, 1) * mark
        model.add(cut <= first + second, where=~negative, name="one_in", labels=[(tails, heads)])
        model.add(cut <= 2 - first - second, where=~negative, name="one_out", labels=[(tails, heads)])
        model.add(cut >= first - second, where=negative, name="tail_side", labels=[(tails, heads)])
        model.add(cut >= second - first, where=negative, name="head_side", labels=[(tails, heads)])
        model.start(mark, (known[tails] != known[heads]) ^ flipped)
    if bisection:
        model.add(side.sum() == nodes // 2, name="bisection")
    model.maximize(weight @ cut)

    model.start(side, known)
    return model.build()

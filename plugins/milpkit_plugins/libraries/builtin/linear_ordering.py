"""Linear ordering: rank items to agree with pairwise preferences."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import random_graph
from milpkit.sampling import integers


@formulation(
    "linear-ordering",
    reference="Grötschel, Jünger and Reinelt (1984), A cutting plane algorithm for the linear ordering "
    "problem",
)
def linear_ordering(
    rng: Generator,
    items: int = size(16, 3, 250),
    max_weight: int = data(100, 2, 100_000),
    consensus: float = data(0.2, 0, 1),
    variables: str = choice(
        both="each ordered pair has a variable, and an equation picks one direction",
        half="each pair has one variable, which is complemented for the other direction",
    ),
    precedences: bool = option("some items must precede others"),
    positions: str = choice(
        none="",
        deadlines="some items must be ranked within the first places",
        displacement="rank variables measure the displacement from a given order, which has a cost",
    ),
) -> Instance:
    """The linear ordering problem (matrix triangulation, Kemeny rank aggregation). Rank the items so that
    the preferences that agree with the order weigh the most; 3-cycle inequalities keep it transitive."""
    merit = rng.random(items)
    lean = 1 + consensus * np.sign(merit[:, None] - merit)
    weight = np.round(rng.uniform(0, max_weight / 2, (items, items)) * lean) * ~np.eye(items, dtype=bool)
    known = rng.permutation(items)
    upper = ~np.tri(items, dtype=bool)
    i, j, k = np.nonzero(upper[:, :, None] & upper)

    model = Model()
    pair = model.binary((items, items), where=upper | upper.T if variables == "both" else upper, name="pair")
    before = pair if variables == "both" else pair + upper.T - pair.T
    ahead_of = before.sum(axis=0)
    gain = (weight * before).sum()
    model.add(before + before.T == 1, where=upper & (variables == "both"), name="one_order")
    model.add(before[i, j] + before[j, k] + before[k, i] <= 2, name="cycle", labels=[(i, j, k)])
    model.add(before[j, i] + before[k, j] + before[i, k] <= 2, name="reverse_cycle", labels=[(i, j, k)])
    if precedences:
        required = (known[:, None] < known) & (rng.random((items, items)) < 2 / items)
        model.add(before == 1, where=required, name="precedence")
    if positions == "deadlines":
        deadline = known + rng.integers(items // 2, size=items)
        model.add(ahead_of <= deadline, where=known < items // 2, name="deadline")
    elif positions == "displacement":
        rank, moved = model.integer(items, 0, items - 1, name="rank"), model.continuous(items, name="moved")
        model.add(rank == ahead_of, name="ranking")
        model.add(moved >= rank - known, name="moved_later")
        model.add(moved >= known - rank, name="moved_earlier")
        gain -= max_weight / 20 * moved.sum()
        model.start(rank, known)
    model.maximize(gain)

    model.start(pair, known[:, None] < known)
    return model.build()


@formulation(
    "linear-ordering-feedback",
    family="linear-ordering",
    reference="Karp (1972), Reducibility among combinatorial problems; "
    "Miller, Tucker and Zemlin (1960), Integer programming formulation of traveling salesman "
    "problems",
)
def feedback_set(
    rng: Generator,
    nodes: int = size(100, 3, 200_000),
    degree: float = size(10.0, 2, 500),
    skew: float = data(0.2, 0, 1),
    max_weight: int = data(10, 1, 10_000),
    big_m_ratio: float = data(1.0, 1, 100),
    removal: str = choice(arcs="arcs are removed", nodes="nodes are removed, with all their arcs"),
    integer_ranks: bool = option("the ranks are general integers"),
    arrangement: bool = option("the lengths of the kept arcs, in layers, also have a cost"),
) -> Instance:
    """Minimum feedback arc or vertex set (maximum acyclic subgraph). Remove the lightest arcs or nodes so
    that a directed graph has a topological order, stated by big-M rows on the nodes' ranks."""
    low, high = random_graph(rng, nodes, degree, skew)
    forward = rng.random(len(low)) < 0.5
    tails, heads = np.where(forward, low, high), np.where(forward, high, low)
    weight = integers(rng, max_weight, len(tails) if removal == "arcs" else nodes)
    big_m = round(big_m_ratio * nodes)

    model = Model()
    rank = model.variables(nodes, 0, nodes - 1, integral=integer_ranks, name="rank")
    removed = model.binary(len(weight), name="removed")
    length = model.continuous(len(tails), where=arrangement, name="length", labels=[(tails, heads)])
    gone = removed if removal == "arcs" else removed[tails] + removed[heads]
    model.minimize(weight @ removed + length.sum() / nodes)
    model.add(rank[heads] >= rank[tails] + 1 - big_m * gone, name="ordered", labels=[(tails, heads)])
    if arrangement:
        model.add(length >= rank[heads] - rank[tails] - big_m * gone, name="span", labels=[(tails, heads)])

    model.start(removed, 1)
    return model.build()

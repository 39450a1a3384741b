"""Graph colouring: the fewest colours that keep neighbours apart."""

import numpy as np
from numpy.random import Generator
from scipy import sparse

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import adjacency, random_graph, simple_edges
from milpkit.sampling import one_hot


def greedy_colors(neighbours: sparse.csr_array) -> np.ndarray:
    """Each node in turn takes the lowest colour that no earlier neighbour has."""
    starts, ends = neighbours.indptr.tolist(), neighbours.indices.tolist()
    colors = [-1] * neighbours.shape[0]
    for node in range(len(colors)):
        taken = {colors[other] for other in ends[starts[node] : starts[node + 1]]}
        colors[node] = next(color for color in range(len(taken) + 1) if color not in taken)
    return np.array(colors)


@formulation(
    "graph-coloring", reference="Méndez-Díaz and Zabala (2006), A branch-and-cut algorithm for graph coloring"
)
def graph_coloring(
    rng: Generator,
    nodes: int = size(35, 3, 20_000),
    degree: float = size(8.0, 1, 500),
    colors: int = size(9, 2, 500),
    skew: float = data(0.2, 0, 1),
    linking: str = choice(
        edges="each edge row also marks its colour as used",
        nodes="each node's colour is marked as used by a row of its own",
        aggregated="one big-M row per colour marks it as used",
        neighborhoods="one row per node and colour excludes all its neighbours",
        highest="an integer variable bounds the highest colour in use",
    ),
    covering: bool = option("each node takes at least one colour, not exactly one"),
    symmetry_breaking: bool = option("colours are used in order"),
) -> Instance:
    """Vertex colouring by assignment variables. Give each node of a graph a colour so that adjacent nodes
    differ, with the fewest colours (the chromatic number), as in register and frequency allocation."""
    tails, heads = random_graph(rng, nodes, degree, skew)
    neighbours = adjacency(tails, heads, nodes)
    known = greedy_colors(neighbours)
    colors = max(colors, known.max() + 1)

    model = Model()
    has = model.binary((nodes, colors), name="has")
    used = model.binary(colors, where=linking != "highest", name="used")
    highest = model.integer((), 0, colors, where=linking == "highest", name="highest")
    model.minimize(used.sum() + highest)
    model.add(has.sum(axis=1) >= 1 if covering else has.sum(axis=1) == 1, name="color")
    if linking == "neighborhoods":
        most = np.maximum(neighbours.sum(axis=1), 1)[:, None]
        model.add(neighbours @ has + most * has <= most * used, name="neighborhood")
    else:
        model.add(
            has[tails] + has[heads] <= (used if linking == "edges" else 1),
            name="edge",
            labels=[(tails, heads), None],
        )
    if linking == "nodes":
        model.add(has <= used, name="link")
    elif linking == "aggregated":
        model.add(has.sum(axis=0) <= nodes * used, name="link")
    elif linking == "highest":
        model.add(has @ np.arange(1, colors + 1) <= highest, name="highest_color")
    if symmetry_breaking:
        usage = has.sum(axis=0) if linking == "highest" else used
        model.add(usage[1:] <= usage[:-1], name="symmetry")

    largest_first = np.argsort(np.argsort(-np.bincount(known)))
    model.start(has, one_hot(largest_first[known], colors))
    model.start(used, 1)
    model.start(highest, colors)
    return model.build()


@formulation("graph-coloring-representatives", family="graph-coloring")
def coloring_by_representatives(
    rng: Generator,
    nodes: int = size(32, 3, 1000),
    density: float = size(0.3, 0.01, 0.95),
    skew: float = data(0.1, 0, 1),
    asymmetric: bool = option("a node is represented only by itself or an earlier node", default=True),
    all_pairs: bool = option("adjacent pairs also get a variable, which a conflict row rules out"),
    variable_bounds: bool = option("every assignment is tied to its representative by a row of its own"),
    covering: bool = option("each node has at least one representative, not exactly one"),
) -> Instance:
    """Vertex colouring by representatives. Each colour class of the graph is named after one of its nodes,
    which removes the symmetry between colours; minimise the number of representatives."""
    tails, heads = random_graph(rng, nodes, density * (nodes - 1), skew)
    neighbours = adjacency(tails, heads, nodes)
    own = np.eye(nodes, dtype=bool)
    allowed = (np.tri(nodes, dtype=bool) | (not asymmetric)) & ((neighbours.toarray() == 0) | all_pairs)
    other = allowed & ~own
    # An edge row already ties both its ends to their representative.
    edge, leader = np.nonzero(other[tails] & other[heads])
    in_edge_row = np.zeros_like(own)
    in_edge_row[tails[edge], leader] = in_edge_row[heads[edge], leader] = True

    model = Model()
    follows = model.binary((nodes, nodes), where=allowed, name="follows")
    leads = follows[own]
    model.minimize(leads.sum())
    model.add(follows.sum(axis=1) >= 1 if covering else follows.sum(axis=1) == 1, name="represent")
    model.add(
        follows[tails[edge], leader] + follows[heads[edge], leader] <= leads[leader],
        name="edge",
        labels=[(tails[edge], heads[edge], leader)],
    )
    model.add(follows <= leads, where=other & (variable_bounds | ~in_edge_row), name="link")
    model.add(follows + leads <= 1, where=other & (neighbours.toarray() > 0), name="conflict")

    model.start(leads, 1)
    return model.build()


@formulation(
    "graph-coloring-edge",
    family="graph-coloring",
    reference="Nemhauser and Park (1991), A polyhedral approach to edge coloring",
)
def edge_coloring(
    rng: Generator,
    nodes: int = size(120, 4, 200_000),
    degree: int = size(3, 2, 100),
    colors: int = size(4, 2, 300),
    linking: str = choice(
        nodes="each node's row also marks its colour as used",
        edges="each edge's colour is marked as used by a row of its own",
    ),
    covering: bool = option("each edge takes at least one colour, not exactly one"),
    symmetry_breaking: bool = option("colours are used in order"),
) -> Instance:
    """Edge colouring of a nearly regular graph. Split the edges into the fewest matchings (the chromatic
    index), so that edges that meet at a node differ in colour."""
    stubs = np.concatenate([rng.permutation(nodes) for _ in range(degree)])
    tails, heads = simple_edges(stubs[:-1:2], stubs[1::2])
    edges = len(tails)
    touches = sparse.csr_array((np.ones(2 * edges), (np.r_[tails, heads], np.r_[:edges, :edges])))
    known = greedy_colors(sparse.csr_array(touches.T @ touches))
    colors = max(colors, known.max() + 1)

    model = Model()
    has = model.binary((edges, colors), name="has", labels=[(tails, heads), None])
    used = model.binary(colors, name="used")
    model.minimize(used.sum())
    model.add(
        has.sum(axis=1) >= 1 if covering else has.sum(axis=1) == 1, name="color", labels=[(tails, heads)]
    )
    model.add(touches @ has <= (used if linking == "nodes" else 1), name="node")
    if linking == "edges":
        model.add(has <= used, name="link", labels=[(tails, heads), None])
    if symmetry_breaking:
        model.add(used[1:] <= used[:-1], name="symmetry")

    model.start(has, one_hot(known, colors))
    model.start(used, 1)
    return model.build()

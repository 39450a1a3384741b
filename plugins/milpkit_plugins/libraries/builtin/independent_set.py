"""Independent sets: nodes of a graph with no edge between them."""

import itertools

import numpy as np
from numpy.random import Generator
from scipy import sparse

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import Edges, adjacency, random_graph
from milpkit.sampling import integers


def some_triangles(rng: Generator, tails: np.ndarray, heads: np.ndarray, nodes: int) -> np.ndarray:
    """The triangles found by trying, for each edge, one neighbour of its head."""
    graph = adjacency(tails, heads, nodes)
    third = graph.indices[rng.integers(graph.indptr[heads], graph.indptr[heads + 1])]
    closed = graph[tails, third] > 0
    return np.unique(np.sort(np.column_stack([tails, heads, third])[closed]), axis=0)


@formulation(
    "independent-set",
    reference="Nemhauser and Trotter (1975), Vertex packings: structural properties and algorithms",
)
def independent_set(
    rng: Generator,
    nodes: int = size(150, 3, 500_000),
    degree: float = size(14.0, 1, 2000),
    skew: float = data(0.0, 0, 1),
    max_weight: int = data(1, 1, 10_000),
    weight_spread: float = data(1.0, 0, 1),
    triangle_cuts: bool = option("triangle inequalities strengthen the edge rows"),
    budget: bool = option("the chosen nodes must fit a knapsack budget"),
    cardinality: bool = option("the number of chosen nodes is limited"),
) -> Instance:
    """Maximum weight independent set (stable set, node packing, or maximum clique in the complement), with
    one conflict row per edge. Choose the heaviest set of nodes of which no two are adjacent."""
    tails, heads = random_graph(rng, nodes, degree, skew)
    weight = integers(rng, max_weight, nodes, weight_spread)
    expense = integers(rng, 100, nodes)
    limit = max(1, round(nodes * np.log1p(degree) / (1 + degree)))

    model = Model()
    chosen = model.binary(nodes, name="chosen")
    model.maximize(weight @ chosen)
    model.add(chosen[tails] + chosen[heads] <= 1, name="edge", labels=[(tails, heads)])
    if triangle_cuts:
        model.add(chosen[some_triangles(rng, tails, heads, nodes)].sum(axis=1) <= 1, name="triangle")
    if budget:
        model.add(expense @ chosen <= 40 * limit, name="budget")
    if cardinality:
        model.add(chosen.sum() <= limit, name="cardinality")
    return model.build()


def greedy_cliques(graph: sparse.csr_array, edges: Edges, disjoint: bool) -> sparse.csr_array:
    """Cliques of three nodes or more, one per row, each grown from an edge that no earlier one holds."""
    ends = graph.indices.tolist()
    neighbours = [set(ends[start:stop]) for start, stop in itertools.pairwise(graph.indptr.tolist())]
    covered: set[tuple[int, ...]] = set()
    used: set[int] = set()
    members, starts = [], [0]
    for tail, head in zip(edges[0].tolist(), edges[1].tolist(), strict=True):
        if neighbours[tail].isdisjoint(neighbours[head]) or tail in used or head in used:
            continue
        clique, common = [tail, head], (neighbours[tail] & neighbours[head]) - used
        if common and (tail, head) not in covered:
            while common:
                clique.append(min(common))
                common &= neighbours[clique[-1]]
            covered.update(itertools.combinations(sorted(clique), 2))
            used.update(clique if disjoint else ())
            members += clique
            starts.append(len(members))
    return sparse.csr_array(
        (np.ones(len(members)), members, starts), shape=(len(starts) - 1, len(neighbours))
    )


@formulation(
    "independent-set-clique",
    family="independent-set",
    reference="Padberg (1973), On the facial structure of set packing polyhedra",
)
def independent_set_clique(
    rng: Generator,
    nodes: int = size(250, 3, 200_000),
    degree: float = size(8.0, 1, 500),
    skew: float = data(0.8, 0, 1),
    max_weight: int = data(1, 1, 10_000),
    cliques: str = choice(
        partition="a greedy partition into cliques is used, and other edges keep their own rows",
        cover="every edge is grown into a maximal clique",
    ),
    budget: bool = option("the chosen nodes must fit a knapsack budget"),
    cardinality: bool = option("the number of chosen nodes is limited"),
) -> Instance:
    """Maximum independent set (stable set) with clique inequalities, on a graph with hubs. Choose the most
    nodes, at most one from each clique of a family that covers the edges."""
    tails, heads = random_graph(rng, nodes, degree, skew)
    members = greedy_cliques(adjacency(tails, heads, nodes), (tails, heads), disjoint=cliques == "partition")
    in_clique = sparse.csr_array(members.T @ members)[tails, heads] > 0
    weight = integers(rng, max_weight, nodes)
    expense = integers(rng, 100, nodes)
    limit = max(1, round(nodes * np.log1p(degree) / (1 + degree)))

    model = Model()
    chosen = model.binary(nodes, name="chosen")
    model.maximize(weight @ chosen)
    model.add(members @ chosen <= 1, name="clique")
    model.add(chosen[tails] + chosen[heads] <= 1, where=~in_clique, name="edge", labels=[(tails, heads)])
    if budget:
        model.add(expense @ chosen <= 40 * limit, name="budget")
    if cardinality:
        model.add(chosen.sum() <= limit, name="cardinality")
    return model.build()

"""Set covering: choose the cheapest columns that meet every row."""

import numpy as np
from numpy.random import Generator
from scipy import sparse

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import random_graph
from milpkit.sampling import counts, incidence, integers, membership


def quick_cover(covers: sparse.csr_array) -> np.ndarray:
    """The columns chosen when each row takes the longest column that meets it."""
    order = np.argsort(covers.sum(axis=0), kind="stable")
    best = np.maximum.reduceat(np.argsort(order)[covers.indices], covers.indptr[:-1])
    return np.bincount(order[best], minlength=len(order)) > 0


@formulation(
    "set-cover",
    reference="Balas and Ho (1980), Set covering algorithms using cutting planes, heuristics, and "
    "subgradient optimization: a computational study",
)
def set_cover(
    rng: Generator,
    rows: int = size(200, 2, 200_000),
    columns: int = size(400, 3, 1_000_000),
    density: float = size(0.05, 0.00002, 0.6),
    max_cost: int = data(100, 1, 10_000),
    cost_spread: float = data(1.0, 0, 1),
    max_demand: int = data(3, 2, 50),
    multicover: bool = option("some rows must be covered several times"),
    penalties: bool = option("a row may stay uncovered at a penalty"),
    cardinality: bool = option("the number of chosen sets is limited"),
    conflicts: bool = option("some pairs of sets exclude each other"),
) -> Instance:
    """Weighted or unicost set covering. Choose sets (columns) of least total cost so that every element
    (row) lies in at least one of them."""
    covers = membership(rng, rows, columns, density, per_row=2)
    cost = integers(rng, max_cost, columns, cost_spread)
    known = quick_cover(covers)
    demand = np.minimum(integers(rng, max_demand, rows), covers @ known) if multicover else 1

    model = Model()
    chosen = model.binary(columns, name="chosen")
    uncovered = model.continuous(rows, where=penalties, name="uncovered")
    penalty = integers(rng, max_cost, rows, 0.5)
    model.minimize(cost @ chosen + penalty @ uncovered)
    model.add(covers @ chosen + uncovered >= demand, name="cover")
    if cardinality:
        model.add(chosen.sum() <= known.sum(), name="cardinality")
    if conflicts:
        first, second = random_graph(rng, columns, 2)
        model.add(
            chosen[first] + chosen[second] <= 1,
            where=~(known[first] & known[second]),
            name="conflict",
            labels=[(first, second)],
        )

    model.start(chosen, known)
    return model.build()


@formulation(
    "set-cover-hitting",
    family="set-cover",
    reference="Karp (1972), Reducibility among combinatorial problems",
)
def hitting_set(
    rng: Generator,
    elements: int = size(150, 3, 200_000),
    sets: int = size(700, 2, 1_000_000),
    set_size: float = size(7.0, 2, 500),
    size_spread: float = data(0.3, 0, 1),
    skew: float = data(0.2, 0, 1),
    locality: float = data(0.0, 0, 1),
    max_cost: int = data(1, 1, 1000),
    fractional_share: float = data(0.6, 0.05, 0.95),
    smallest: str = choice(
        triples="every set has three elements or more",
        singletons="set sizes vary widely, down to pairs and single elements",
    ),
    fractional: bool = option("some of the elements may be picked fractionally"),
    multicover: bool = option("large sets must be hit twice"),
    cardinality: bool = option("the number of picked elements is limited"),
) -> Instance:
    """Minimum hitting set, a covering problem with many more short rows than columns. Pick the fewest
    elements that meet every set, as in test cover, diagnosis and covering infeasible subsystems."""
    least, spread = (3, size_spread) if smallest == "triples" else (1, size_spread + 0.4)
    members = incidence(rng, counts(rng, sets, set_size, spread, least), elements, skew, locality)
    cost = integers(rng, max_cost, elements)
    known = quick_cover(members)
    hits = np.where(multicover & (members.sum(axis=1) > set_size), np.minimum(members @ known, 2), 1)
    whole = rng.random(elements) >= fractional * fractional_share
    whole[0] = True

    model = Model()
    picked = model.variables(elements, 0, 1, integral=whole, name="picked")
    model.minimize(cost @ picked)
    model.add(members @ picked >= hits, name="hit")
    if cardinality:
        model.add(picked.sum() <= known.sum(), name="cardinality")

    model.start(picked, known)
    return model.build()


def steiner_triples(rng: Generator, order: int) -> np.ndarray:
    """A Steiner triple system on `3 * order` points, for odd `order`, by Bose's construction."""
    first, second = np.triu_indices(order, 1)
    middle = (first + second) * (order + 1) // 2 % order
    blocks = [np.arange(order)[:, None] + order * np.arange(3)]
    for level in range(3):
        # Relabelling each level's quasigroup by itself gives systems that are not isomorphic.
        label = rng.permutation(order)
        offsets = order * np.array([level, level, (level + 1) % 3])
        blocks.append(label[np.column_stack([first, second, middle])] + offsets)
    return np.concatenate(blocks)


@formulation(
    "set-cover-steiner",
    family="set-cover",
    reference="Fulkerson, Nemhauser and Trotter (1974), Two computationally difficult set covering "
    "problems that arise in computing the 1-width of incidence matrices of Steiner triple "
    "systems",
)
def steiner_cover(
    rng: Generator,
    points: int = size(63, 9, 3000),
    triple_share: float = size(1.0, 0.05, 1),
    max_cost: int = data(1, 1, 1000),
    complemented: bool = option("variables mark the points left out, at most two of each triple"),
    lower_bound: bool = option("one row bounds the size of the cover from below"),
) -> Instance:
    """Steiner triple covering, a small but hard unicost set cover with three ones in each row. Choose the
    fewest points that meet every triple of a Steiner triple system."""
    order = points // 3 | 1
    points = 3 * order
    triples = rng.permutation(steiner_triples(rng, order))
    triples = triples[: max(1, round(triple_share * len(triples)))]
    degree = np.bincount(triples.ravel(), minlength=points)
    cost = integers(rng, max_cost, points)

    model = Model()
    marked = model.binary(points, name="marked")
    chosen = 1 - marked if complemented else marked
    model.minimize(cost @ chosen)
    model.add(chosen[triples].sum(axis=1) >= 1, name="cover")
    # The triples through one point share no other, so they need a point each when it is left out.
    if lower_bound:
        model.add(chosen.sum() >= degree.min(), name="least_points")

    model.start(marked, not complemented)
    return model.build()

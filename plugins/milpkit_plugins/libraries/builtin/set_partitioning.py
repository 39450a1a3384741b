"""Set partitioning: the cheapest columns that meet every row exactly once."""

import numpy as np
from numpy.random import Generator
from scipy import sparse

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import counts, incidence, integers


def partition(
    rng: Generator, elements: int, set_size: float, spread: float, reach: float
) -> sparse.csr_array:
    """Disjoint sets, one per row, that hold every element; a set's elements lie within about `reach`."""
    order = np.argsort(np.arange(elements) + rng.uniform(0, 2 * reach, elements))
    owner = np.repeat(np.arange(elements), counts(rng, elements, set_size, spread))[:elements]
    return sparse.csr_array((np.ones(elements), (owner, order)))


@formulation("set-partitioning", reference="Balas and Padberg (1976), Set partitioning: a survey")
def set_partitioning(
    rng: Generator,
    rows: int = size(50, 3, 50_000),
    columns: int = size(800, 3, 2_000_000),
    set_size: float = size(6.0, 1.5, 200),
    size_spread: float = data(0.4, 0, 1.2),
    skew: float = data(0.0, 0, 1),
    locality: float = data(0.1, 0, 1),
    cost_spread: float = data(0.3, 0.01, 1),
    max_usage: int = data(100, 2, 100_000),
    cardinality: str = choice(
        free="",
        exact="a given number of sets must be chosen",
        limited="the number of chosen sets is limited",
    ),
    side_constraints: bool = option("knapsack side rows limit the resources that the chosen sets use"),
    penalties: bool = option("an element may stay uncovered at a penalty"),
    overcovering: bool = option("some elements may be covered more than once"),
) -> Instance:
    """Set partitioning (exact cover), the master problem over enumerated routes, duties or clusters. Choose
    sets (columns) of least total cost so that every element (row) lies in exactly one."""
    reach = set_size + rows * (1 - locality) ** 4
    # A few whole partitions hide among the random sets, which alone would seldom fit together.
    partitions = [partition(rng, rows, set_size, size_spread, reach) for _ in range(4)]
    others = max(0, columns - sum(part.shape[0] for part in partitions))
    extra = incidence(rng, counts(rng, others, set_size, size_spread), rows, skew, locality)
    columns = max(columns, partitions[0].shape[0])
    order = rng.permutation(columns)
    sets = sparse.vstack([*partitions, extra], format="csr")[order]
    known = order < partitions[0].shape[0]
    cost = np.round(100 * (2 + sets.sum(axis=1)) * (1 + cost_spread * rng.uniform(-0.9, 0.9, columns)))
    usage = integers(rng, max_usage, (3, columns))
    loose = overcovering & (np.arange(rows) % 3 == 0)

    model = Model()
    chosen = model.binary(columns, name="chosen")
    uncovered = model.continuous(rows, where=penalties, name="uncovered")
    model.minimize(cost @ chosen + 600 * uncovered.sum())
    model.add(chosen @ sets + uncovered == 1, where=~loose, name="partition")
    model.add(chosen @ sets + uncovered >= 1, where=loose, name="cover")
    if cardinality != "free":
        model.add(
            chosen.sum() == known.sum() if cardinality == "exact" else chosen.sum() <= known.sum(),
            name="cardinality",
        )
    if side_constraints:
        model.add(usage @ chosen <= np.ceil(1.1 * usage @ known), name="resource")

    model.start(chosen, known)
    return model.build()

"""The generator of these instances. Edit the parameters or the model below, then run

    python formulation.py [-n COUNT] [-o FOLDER] [--seed SEED] [--jobs JOBS]

Unedited, it writes the same instances again.
"""

# The parameter block.
PARAMETERS = [
    {
        'items': 12,  # size, 2 to 200000
        'resources': 10,  # size, 1 to 5000
        'density': 1.0,  # size, 0.002 to 1
        'max_weight': 1000,  # data, 2 to 1e+06
        'weight_spread': 1.0,  # data, 0.1 to 1
        'tightness': 0.25,  # data, 0.02 to 0.9
        'correlation': 0.7,  # data, 0 to 1
        'max_copies': 5,  # data, 2 to 1000
        'copies': False,  # False or True
        'demands': False,  # False or True
        'cardinality': False,  # False or True
        'conflicts': False,  # False or True
    },
]
RUN = {
    'count': 1,
    'seed': 0,
    'format': 'mps',
    'compress': False,
    'solver': 'highs',
    'first': [  # Seeds to use before any others.
        800000000
    ],
}

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, data, formulation, option, size
from milpkit.graphs import random_graph
from milpkit.sampling import correlated, integers, membership


@formulation("multidimensional-knapsack", reference="Chu and Beasley (1998)")
def multidimensional_knapsack(
    rng: Generator,
    items: int = size(150, 2, 200_000),
    resources: int = size(10, 1, 5000),
    density: float = size(1.0, 0.002, 1),
    max_weight: int = data(1000, 2, 1_000_000),
    weight_spread: float = data(1.0, 0.1, 1),
    tightness: float = data(0.25, 0.02, 0.9),
    correlation: float = data(0.7, 0, 1),
    max_copies: int = data(5, 2, 1000),
    copies: bool = option("an item may be taken several times, as a general integer"),
    demands: bool = option("some rows are demands to be met, not capacities"),
    cardinality: bool = option("the number of items is limited"),
    conflicts: bool = option("some pairs of items exclude each other"),
) -> Instance:
    """The multidimensional (multi-constraint) knapsack problem, as in capital budgeting. Choose items or
    projects of the greatest profit within the capacity of every resource."""
    weight = membership(rng, resources, items, density)
    weight.data *= integers(rng, max_weight, weight.nnz, weight_spread)
    profit = correlated(rng, weight.sum(axis=0) / resources, correlation)
    most = integers(rng, max_copies, items) if copies else np.ones(items, int)
    known = rng.binomial(most, 0.8 * tightness) * demands
    capacity = np.maximum(np.floor(tightness * (weight @ most)), weight @ known)

    model = Model()
    taken = model.integer(items, 0, most)
    model.maximize(profit @ taken)
    model.add(weight @ taken <= capacity)
    if demands:
        supply = membership(rng, (resources + 1) // 2, items, density)
        supply.data *= integers(rng, max_weight, supply.nnz, weight_spread)
        model.add(supply @ taken >= supply @ known)
    if cardinality:
        model.add(taken.sum() <= max(known.sum(), np.ceil(0.8 * tightness * most.sum())))
    if conflicts:
        first, second = random_graph(rng, items, 3)
        used = model.binary(items) if copies else taken
        model.add(taken <= most * used, where=copies)
        model.add(used[first] + used[second] <= 1, where=known[first] * known[second] == 0)
        model.start(used, known > 0)

    model.start(taken, known)
    return model.build()


FORMULATION = multidimensional_knapsack


if __name__ == "__main__":
    import milpkit

    milpkit.run_script(__file__, FORMULATION, PARAMETERS, **RUN)

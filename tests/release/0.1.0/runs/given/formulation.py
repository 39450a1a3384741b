"""The generator of these instances. Edit the parameters or the model below, then run

    python formulation.py [-n COUNT] [-o FOLDER] [--seed SEED] [--jobs JOBS]

Unedited, it writes the same instances again.
"""

# The parameter block.
PARAMETERS = [
    {
        'rows': 12,  # size, 2 to 200000
        'columns': 20,  # size, 3 to 1e+06
        'density': 0.05,  # size, 2e-05 to 0.6
        'max_cost': 100,  # data, 1 to 10000
        'cost_spread': 1.0,  # data, 0 to 1
        'max_demand': 3,  # data, 2 to 50
        'multicover': False,  # False or True
        'penalties': False,  # False or True
        'cardinality': False,  # False or True
        'conflicts': False,  # False or True
    },
]
RUN = {
    'count': 2,
    'seed': 0,
    'format': 'lp',
    'compress': True,
    'solver': 'highs',
}

import numpy as np
from numpy.random import Generator
from scipy import sparse

from milpkit import Instance, Model, data, formulation, option, size
from milpkit.graphs import random_graph
from milpkit.sampling import integers, membership


def quick_cover(covers: sparse.csr_array) -> np.ndarray:
    """The columns chosen when each row takes the longest column that meets it."""
    order = np.argsort(covers.sum(axis=0), kind="stable")
    best = np.maximum.reduceat(np.argsort(order)[covers.indices], covers.indptr[:-1])
    return np.bincount(order[best], minlength=len(order)) > 0


@formulation("set-cover", reference="Balas and Ho (1980)")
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
    chosen = model.binary(columns)
    uncovered = model.continuous(rows, where=penalties)
    model.minimize(cost @ chosen + integers(rng, max_cost, rows, 0.5) @ uncovered)
    model.add(covers @ chosen + uncovered >= demand)
    if cardinality:
        model.add(chosen.sum() <= known.sum())
    if conflicts:
        first, second = random_graph(rng, columns, 2)
        model.add(chosen[first] + chosen[second] <= 1, where=~(known[first] & known[second]))

    model.start(chosen, known)
    return model.build()


FORMULATION = set_cover


if __name__ == "__main__":
    import milpkit

    milpkit.run_script(__file__, FORMULATION, PARAMETERS, **RUN)

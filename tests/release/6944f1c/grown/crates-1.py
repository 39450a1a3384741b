# milpkit: model-written. While this line is here, milpkit runs the file only in its sandbox.
# Attempt 1 by m: mutate sack
import numpy as np

from milpkit import Model, formulation, size


@formulation("Crates!", family="packing")
def crates(rng, items=size(8, 4, 100)):
    """Fill crates."""
    pass
    weight = rng.integers(2, 50, items)
    model = Model()
    x = model.integer(items, 0, 5)
    model.maximize(rng.integers(1, 100, items) @ x)
    model.add(weight @ x <= weight.sum())
    model.add(x[1:] <= x[:-1])
    return model.build()

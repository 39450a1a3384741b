"""The largest consistent part of an inconsistent linear system."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import integers, membership


@formulation(
    "feasible-subsystem",
    reference="Amaldi, Pfetsch and Trotter (2003), On the maximum feasible subsystem problem, IISs and "
    "IIS-hypergraphs",
)
def feasible_subsystem(
    rng: Generator,
    rows: int = size(120, 2, 200_000),
    unknowns: int = size(15, 1, 20_000),
    density: float = size(0.7, 0.0005, 1),
    max_coefficient: int = data(100, 2, 100_000),
    outlier_share: float = data(0.4, 0.05, 1),
    big_m_ratio: float = data(1.0, 1, 1000),
    max_weight: int = data(1, 1, 1000),
    system: str = choice(
        inequalities="the system is one of inequalities",
        equations="each equation must hold within a tolerance, as in consensus maximisation",
        residuals="each row's residual is a variable, which is zero unless the row is dropped",
    ),
    integer_unknowns: bool = option("the unknowns are general integers"),
    chance: bool = option(
        "only so many rows may be dropped and a linear cost is minimised, as a chance constraint"
    ),
) -> Instance:
    """Maximum feasible subsystem (MaxFS). Drop the fewest rows of an infeasible linear system, each switched
    off by a binary and a big-M, so that the others can hold together."""
    matrix = membership(rng, rows, unknowns, density)
    matrix.data *= integers(rng, max_coefficient, matrix.nnz) * rng.choice([-1, 1], matrix.nnz)
    reach = 10 * abs(matrix).sum(axis=1)
    known = rng.integers(-10, 10, unknowns, endpoint=True)
    outlier = np.arange(rows) < outlier_share * rows
    side = matrix @ known - outlier * np.ceil(reach * rng.uniform(0, 0.3, rows))
    tolerance = max_coefficient // 2 if system == "equations" else 0
    big_m = np.round(big_m_ratio * (reach + abs(side)))
    weight, cost = integers(rng, max_weight, rows), rng.integers(-10, 10, unknowns, endpoint=True)

    model = Model()
    x = model.variables(unknowns, -10, 10, integral=integer_unknowns, name="x")
    dropped = model.binary(rows, name="dropped")
    model.start(x, known)
    model.start(dropped, outlier)
    residual = matrix @ x - side
    if system == "residuals":
        residual = model.define(residual, lower=-np.inf, name="residual")
    model.add(residual <= tolerance + big_m * dropped, name="at_most")
    if system == "equations":
        model.add(residual >= -tolerance - big_m * dropped, name="at_least")
    if chance:
        model.add(dropped.sum() <= outlier.sum(), name="most_dropped")
    model.minimize(cost @ x if chance else weight @ dropped)
    return model.build()

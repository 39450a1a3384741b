"""Integer programs with no structure beyond their signs, types and density."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import correlated, integers, membership


@formulation(
    "integer-program", reference="Nemhauser and Wolsey (1988), Integer and combinatorial optimization"
)
def integer_program(
    rng: Generator,
    variables: int = size(60, 2, 200_000),
    rows: int = size(30, 1, 200_000),
    density: float = size(0.8, 0.0001, 1),
    max_coefficient: int = data(100, 2, 1_000_000),
    max_value: int = data(10, 2, 10_000),
    negative_share: float = data(0.3, 0.02, 0.6),
    looseness: float = data(0.1, 0, 3),
    correlation: float = data(0.7, 0, 1),
    types: str = choice(
        integer="all variables are general integers",
        binary="all variables are binary",
        mixed_integer="general integer and continuous variables are mixed",
        mixed_binary="binary and continuous variables are mixed",
    ),
    senses: str = choice(
        inequalities="all rows are inequalities",
        both="some rows are equations",
        equations="all rows are equations",
    ),
    signed: bool = option("coefficients have both signs", default=True),
) -> Instance:
    """A general integer program with a random constraint matrix and bounded variables, and no combinatorial
    structure. Maximise a linear objective over the lattice points of a polytope."""
    matrix = membership(rng, rows, variables, density, per_row=3)
    matrix.data *= integers(rng, max_coefficient, matrix.nnz)
    matrix.data[signed & (rng.random(matrix.nnz) < negative_share)] *= -1
    profit = correlated(rng, abs(matrix).sum(axis=0) / rows, correlation)
    most = 1 if types.endswith("binary") else max_value
    known = rng.binomial(most, 0.4, variables)
    equation = np.arange(rows) < {"inequalities": 0, "both": rows / 4, "equations": rows}[senses]
    slack = np.round(looseness * most * rng.random(rows) * np.sqrt((matrix**2).sum(axis=1)))
    whole = (np.arange(variables) % 3 > 0) | (not types.startswith("mixed"))

    model = Model()
    x = model.variables(variables, 0, most, integral=whole, name="x")
    model.maximize(profit @ x)
    model.add(matrix @ x <= matrix @ known + slack, where=~equation, name="inequality")
    model.add(matrix @ x == matrix @ known, where=equation, name="equation")

    model.start(x, known)
    return model.build()

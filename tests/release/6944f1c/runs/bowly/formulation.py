"""The generator of these instances. Edit the parameters or the model below, then run

    python formulation.py [-n COUNT] [-o FOLDER] [--seed SEED] [--jobs JOBS]

Unedited, it writes the same instances again.
"""

from __future__ import annotations

# The parameter block.
PARAMETERS = [
    {
        'variables': 20,  # size, 1 to 1e+07
        'constraints': 8,  # size, 1 to 1e+07
        'density': 0.225,  # size, 1e-09 to 1
        'variable_skew': 0.2222,  # data, 0 to 20
        'constraint_skew': 0.1111,  # data, 0 to 20
        'coefficient_mean': 4.194,  # data, -1e+12 to 1e+12
        'coefficient_std': 3.094,  # data, 0 to 1e+12
        'binary_share': 0.0,  # data, 0 to 1
        'integer_share': 0.8,  # data, 0 to 1
        'fractional_share': 0.3,  # data, 0 to 1
    },
]
RUN = {
    'count': 2,
    'seed': 0,
    'format': 'mps',
    'compress': False,
    'solver': 'highs',
}

import numpy as np
from numpy.random import Generator
from scipy import sparse

from milpkit import Instance, Model, data, formulation, size


@formulation("bowly", family="random", reference="Bowly, Smith-Miles, Baatar and Mittelmann (2020)")
def random_program(
    rng: Generator,
    variables: int = size(100, 1, 1e7),
    constraints: int = size(50, 1, 1e7),
    density: float = size(0.1, 1e-9, 1),
    variable_skew: float = data(0.3, 0, 20),
    constraint_skew: float = data(0.3, 0, 20),
    coefficient_mean: float = data(0.5, -1e12, 1e12),
    coefficient_std: float = data(1.0, 0, 1e12),
    binary_share: float = data(0.5, 0, 1),
    integer_share: float = data(0.0, 0, 1),
    fractional_share: float = data(0.3, 0, 1),
) -> Instance:
    """A random matrix, with costs and right-hand sides built round a random basis of the relaxation."""
    # A skew is the deviation of the degrees over their mean; gamma weights give that in one draw.
    draws = max(1, round(-np.log1p(-min(density, 0.99)) * variables * constraints))
    ends = []
    for count, skew in ((constraints, constraint_skew), (variables, variable_skew)):
        weight = rng.gamma(max(skew, 0.01) ** -2, size=count) + 1e-12
        ends.append(rng.choice(count, draws, p=weight / weight.sum()))
    matrix = sparse.csr_array((np.ones(draws), tuple(ends)), shape=(constraints, variables))
    matrix.data = rng.normal(coefficient_mean, coefficient_std, matrix.nnz)

    kind = rng.random(variables)
    binary, integral = kind < binary_share, kind < binary_share + integer_share
    basic, basic_slack = np.split(rng.permutation(variables + constraints) < constraints, [variables])
    whole = basic * np.where(binary, 1, np.ceil(rng.lognormal(size=variables)))
    primal = whole - basic * (rng.random(variables) < fractional_share) * rng.random(variables)
    slack, dual = (rng.lognormal(size=constraints) * side for side in (basic_slack, ~basic_slack))
    reduced_cost = rng.lognormal(size=variables) * ~basic

    model = Model()
    x = model.variables(variables, 0, np.where(binary, 1, np.inf), integral=integral)
    model.maximize((matrix.T @ dual - reduced_cost) @ x)
    # The construction promises only a feasible relaxation, so rows also make room for its rounding.
    model.add(matrix @ x <= np.maximum(matrix @ primal + slack, matrix @ whole))
    model.start(x, whole)
    return model.build()


FORMULATION = random_program


if __name__ == "__main__":
    import milpkit

    milpkit.run_script(__file__, FORMULATION, PARAMETERS, **RUN)

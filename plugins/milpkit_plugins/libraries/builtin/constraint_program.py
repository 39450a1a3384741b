"""Finite-domain constraint programs, linearised the way modelling languages do it."""

import numpy as np
from numpy.random import Generator

from milpkit import Expression, Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import simple_edges
from milpkit.sampling import integers, subsets


def _value_indicators(model: Model, variable: Expression, values: np.ndarray) -> Expression:
    """Binaries, on a new last axis, that say which value each integer variable takes."""
    takes = model.binary((*variable.shape, len(values)), name="takes")
    model.add(takes.sum(axis=-1) == 1, name="one_value")
    model.add(takes @ values == variable, name="channel")
    model.start(takes, model.value(variable)[..., None] == values)
    return takes


@formulation(
    "constraint-program",
    reference="Refalo (2000), Linear formulation of constraint programming models and hybrid solvers; "
    "Belov, Stuckey, Tack and Wallace (2016), Improved linearization of constraint programming "
    "models",
)
def constraint_program(
    rng: Generator,
    variables: int = size(30, 4, 20_000),
    domain: int = size(10, 3, 500),
    scopes_per_variable: float = size(0.3, 0.02, 5),
    scope_size: int = size(4, 2, 100),
    clauses_per_variable: float = size(1.5, 0.1, 200),
    literals: int = size(3, 2, 10),
    max_cost: int = data(50, 2, 100_000),
    big_m_factor: float = data(1.0, 1, 1000),
    all_different: str = choice(
        indicators="all-different is written on the value indicators",
        disjunctions="all-different is written as a big-M disjunction for each pair",
    ),
    atoms: str = choice(
        differences="clauses speak of differences between two variables",
        bounds="clauses speak of bounds on single variables",
    ),
    full_reification: bool = option("a binary is one exactly when its inequality holds", default=True),
    implications: bool = option("a binary holds each clause's truth, and a false one has a cost"),
    element_variables: bool = option("element constraints give each cost its own integer variable"),
) -> Instance:
    """A constraint satisfaction and optimisation model flattened to a MILP. Integer variables are channelled
    to 0/1 value indicators, with all-different constraints, table costs and logical clauses over reified
    rows."""
    values = np.arange(1, domain + 1)
    plan = rng.permutation(values)[np.arange(variables) % domain]
    residue = subsets(rng, max(1, round(scopes_per_variable * variables)), min(domain, variables), scope_size)
    scopes = residue + domain * rng.integers((variables - 1 - residue) // domain + 1)
    table = integers(rng, max_cost, (variables, domain))
    clauses = max(1, round(clauses_per_variable * variables))
    left, right = subsets(rng, clauses * literals, variables, 2).T.reshape(2, clauses, literals)
    sign = rng.choice([-1, 1], left.shape)
    paired = atoms == "differences"
    planned = sign * (plan[left] - paired * plan[right])
    bound = sign * rng.permuted(sign * planned)
    bound[:, 0] = np.maximum(bound[:, 0], planned[:, 0])
    big_m = round(2 * domain * big_m_factor)

    model = Model()
    x = model.integer(variables, 1, domain, name="x")
    model.start(x, plan)
    takes = _value_indicators(model, x, values)
    if all_different == "indicators":
        model.add(takes[scopes].sum(axis=1) <= 1, name="all_different")
    else:
        one, other = simple_edges(*(scopes[:, k].ravel() for k in np.triu_indices(scopes.shape[1], 1)))
        smaller = model.binary(len(one), name="smaller", labels=[(one, other)])
        model.add(x[one] + 1 <= x[other] + big_m * (1 - smaller), name="less", labels=[(one, other)])
        model.add(x[other] + 1 <= x[one] + big_m * smaller, name="greater", labels=[(one, other)])
        model.start(smaller, plan[one] < plan[other])
    holds = model.binary(left.shape, name="holds")
    model.start(holds, planned <= bound)
    body = sign * (x[left] - paired * x[right])
    model.add(body <= bound + big_m * (1 - holds), name="if_holds")
    if full_reification:
        model.add(body >= bound + 1 - big_m * holds, name="unless_holds")
    cost = (table * takes).sum(axis=1)
    if element_variables:
        cost = model.define(cost, integral=True, name="cost")
    if implications:
        satisfied = model.binary(clauses, name="satisfied")
        model.add(holds <= satisfied[:, None], name="literal")
        model.add(holds.sum(axis=1) >= satisfied, name="clause")
        model.start(satisfied, 1)
        model.minimize(cost.sum() + max_cost * (1 - satisfied).sum())
    else:
        model.add(holds.sum(axis=1) >= 1, name="clause")
        model.minimize(cost.sum())
    return model.build()

"""Satisfiability: truth values that satisfy clauses."""

import numpy as np
from numpy.random import Generator
from scipy import sparse

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import counts, incidence, integers


def signed(rng: Generator, mentions: sparse.csr_array, negated_share: float) -> sparse.csr_array:
    """Clauses as rows: 1 for a variable, -1 for its negation."""
    clauses = mentions.copy()
    clauses.data[rng.random(clauses.nnz) < negated_share] = -1
    return clauses


def negations(clauses: sparse.csr_array) -> np.ndarray:
    return (clauses < 0).sum(axis=1)


def make_true(clauses: sparse.csr_array, truth: np.ndarray, which: np.ndarray | bool) -> None:
    """Flip the first literal of each of these clauses that the truth values leave false."""
    false = clauses @ truth + negations(clauses) == 0
    clauses.data[clauses.indptr[:-1][false & which]] *= -1


def one_per_group(rng: Generator, variables: int, width: int) -> np.ndarray:
    """Truth values with one true among each `width` consecutive variables."""
    starts = np.arange(0, variables, width)
    return np.bincount(rng.integers(starts, np.minimum(starts + width, variables)), minlength=variables)


@formulation(
    "max-sat",
    reference="Goemans and Williamson (1994), New 3/4-approximation algorithms for the maximum "
    "satisfiability problem",
)
def max_sat(
    rng: Generator,
    variables: int = size(80, 2, 200_000),
    clauses: int = size(600, 2, 1_000_000),
    clause_length: float = size(3.0, 2, 100),
    length_spread: float = data(0.0, 0, 1.5),
    negated_share: float = data(0.5, 0.05, 0.95),
    hard_share: float = data(0.3, 0.05, 0.95),
    locality: float = data(0.0, 0, 1),
    max_weight: int = data(10, 1, 10_000),
    indicator: str = choice(
        satisfied="a variable per soft clause earns its weight when it is satisfied",
        violated="a relaxation variable per soft clause pays its weight when it is violated",
    ),
    partial: bool = option("some clauses are hard"),
    continuous_indicators: bool = option("the clause variables are continuous"),
    domains: bool = option("groups of variables encode a choice of exactly one value"),
) -> Instance:
    """Weighted maximum satisfiability (MaxSAT). Set Boolean variables so that the satisfied clauses of a
    formula in conjunctive normal form weigh the most."""
    lengths = counts(rng, clauses, clause_length, length_spread, least=2)
    literals = signed(rng, incidence(rng, lengths, variables, locality=locality), negated_share)
    weight = integers(rng, max_weight, clauses)
    hard = partial & (rng.random(clauses) < hard_share)
    truth = one_per_group(rng, variables, 4) if domains else rng.integers(2, size=variables)
    make_true(literals, truth, hard)

    model = Model()
    value = model.binary(variables, name="value")
    mark = model.variables(clauses, 0, 1, integral=not continuous_indicators, where=~hard, name="mark")
    true_literals = literals @ value + negations(literals)
    if indicator == "satisfied":
        model.maximize(weight @ mark)
        model.add(true_literals >= mark + hard, name="clause")
    else:
        model.minimize(weight @ mark)
        model.add(true_literals + mark >= 1, name="clause")
        model.start(mark, 1)
    if domains:
        model.add(value.sum_by(np.arange(variables) // 4, (variables + 3) // 4) == 1, name="domain")

    model.start(value, truth)
    return model.build()


@formulation(
    "max-sat-minimum-cost",
    family="max-sat",
    reference="Hooker (1988), A quantitative approach to logical inference",
)
def minimum_cost_sat(
    rng: Generator,
    variables: int = size(200, 3, 500_000),
    clauses: int = size(850, 2, 2_000_000),
    clause_length: float = size(3.3, 3, 100),
    domain_size: int = size(5, 3, 200),
    length_spread: float = data(0.8, 0, 2),
    negated_share: float = data(0.5, 0.05, 0.95),
    binary_share: float = data(0.5, 0.05, 0.95),
    locality: float = data(0.2, 0, 1),
    max_cost: int = data(1, 1, 10_000),
    domains: str = choice(
        none="",
        exactly_one="groups of variables encode a choice of exactly one value",
        at_most_one="at most one variable of each group is true",
        pairwise="choices of one value are encoded by a long clause and pairwise exclusions",
    ),
    implications: bool = option("many clauses are implications between two literals"),
    unit_clauses: bool = option("unit clauses fix some variables"),
) -> Instance:
    """Minimum-cost Boolean satisfiability (SAT, min-ones). Satisfy every clause of a propositional formula,
    each a generalised covering row, with the cheapest set of true variables."""
    lengths = counts(rng, clauses, clause_length, length_spread, least=3)
    lengths[rng.random(clauses) < implications * binary_share] = 2
    lengths[: unit_clauses * (1 + variables // 50)] = 1
    literals = signed(rng, incidence(rng, lengths, variables, locality=locality), negated_share)
    cost = integers(rng, max_cost, variables)
    group = np.arange(variables) // domain_size
    free = domains == "none"
    truth = rng.integers(2, size=variables) if free else one_per_group(rng, variables, domain_size)
    make_true(literals, truth, True)

    model = Model()
    value = model.binary(variables, name="value")
    true_in_group = value.sum_by(group, group[-1] + 1)
    model.minimize(cost @ value)
    model.add(literals @ value + negations(literals) >= 1, name="clause")
    if domains == "exactly_one":
        model.add(true_in_group == 1, name="domain")
    elif domains == "at_most_one":
        model.add(true_in_group <= 1, name="domain")
    elif domains == "pairwise":
        first, second = (
            np.add.outer(np.unique(group) * domain_size, k) for k in np.triu_indices(domain_size, 1)
        )
        exists = second < variables
        model.add(true_in_group >= 1, name="domain")
        model.add(
            value[first[exists]] + value[second[exists]] <= 1,
            name="exclusion",
            labels=[(first[exists], second[exists])],
        )

    model.start(value, truth)
    return model.build()

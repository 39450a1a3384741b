"""Pseudo-Boolean optimisation: logic and arithmetic in binary variables alone."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import counts, incidence, integers


@formulation(
    "pseudo-boolean-circuit",
    family="pseudo-boolean",
    reference="Tseitin (1968), On the complexity of derivation in propositional calculus",
)
def boolean_circuit(
    rng: Generator,
    inputs: int = size(40, 3, 20_000),
    width: int = size(40, 3, 20_000),
    depth: int = size(5, 1, 200),
    fan_in: float = size(2.5, 2, 100),
    observed_share: float = data(0.5, 0.05, 1),
    or_share: float = data(0.5, 0, 1),
    locality: float = data(0.2, 0, 1),
    max_cost: int = data(10, 1, 10_000),
    encoding: str = choice(
        clauses="each gate has a row per input",
        aggregated="each gate has two rows that sum its inputs",
    ),
    parity_gates: bool = option("some gates are XOR, by an equation with an integer carry"),
    faults: bool = option("observed outputs may be wrong at a cost, as in diagnosis"),
    cardinality: bool = option("the number of true inputs is limited"),
) -> Instance:
    """Circuit satisfiability with AND and OR gates, as in verification and test pattern generation. Find the
    cheapest inputs that give a layered Boolean circuit its observed outputs."""
    cost = integers(rng, max_cost, inputs)
    known = rng.integers(2, size=inputs)
    layers = []
    for sources in [inputs, *[width] * (depth - 1)]:
        wires = incidence(rng, counts(rng, width, fan_in, least=2), sources, locality=locality)
        is_xor = parity_gates & (np.arange(width) % 4 == 0)
        is_or = ~is_xor & (rng.random(width) < or_share)
        layers.append((wires, ~is_xor & ~is_or, is_or, is_xor))

    model = Model()
    signal = given = model.binary(inputs, name="given")
    model.start(given, known)
    if cardinality:
        model.add(given.sum() <= known.sum(), name="cardinality")
    for layer, (wires, is_and, is_or, is_xor) in enumerate(layers):
        (gate, source), fan = wires.nonzero(), wires.sum(axis=1)
        ones, output = wires @ signal, model.binary(width, name=f"output{layer}")
        carry = model.integer(width, 0, fan // 2, where=is_xor, name=f"carry{layer}")
        model.add(ones == output + 2 * carry, where=is_xor, name=f"xor{layer}")
        model.add(output >= ones - fan + 1, where=is_and, name=f"and_all{layer}")
        model.add(output <= ones, where=is_or, name=f"or_none{layer}")
        if encoding == "clauses":
            model.add(
                output[gate] <= signal[source],
                where=is_and[gate],
                name=f"and_input{layer}",
                labels=[(gate, source)],
            )
            model.add(
                output[gate] >= signal[source],
                where=is_or[gate],
                name=f"or_input{layer}",
                labels=[(gate, source)],
            )
        else:
            model.add(fan * output <= ones, where=is_and, name=f"and_inputs{layer}")
            model.add(fan * output >= ones, where=is_or, name=f"or_inputs{layer}")
        count = wires @ known
        signal, known = output, np.select([is_and, is_or], [count == fan, count > 0], count % 2)
        model.start(output, known)
        model.start(carry, count // 2)
    observed = np.flatnonzero(np.arange(width) < observed_share * width)
    wrong = model.binary(len(observed), where=faults, name="wrong")
    agrees = known * signal + (1 - known) * (1 - signal)
    model.add(agrees[observed] + wrong >= 1, name="observed")
    model.minimize(cost @ given + max_cost * wrong.sum())
    return model.build()


@formulation(
    "pseudo-boolean-encoded",
    family="pseudo-boolean",
    reference="Watters (1967), Reduction of integer polynomial programming problems to zero-one linear "
    "programming problems",
)
def binary_encoded_program(
    rng: Generator,
    quantities: int = size(60, 3, 100_000),
    rows: int = size(30, 1, 100_000),
    row_length: float = size(5.0, 2, 500),
    bits: int = size(10, 2, 20),
    max_coefficient: int = data(3, 1, 1000),
    bounded_share: float = data(0.7, 0.05, 1),
    locality: float = data(0.55, 0, 1),
    senses: str = choice(
        equations="the rows are balance equations",
        inequalities="the rows are inequalities",
        both="equations and inequalities are mixed",
    ),
    bound_rows: bool = option("a knapsack row over its bits bounds a quantity", default=True),
    signed: bool = option("coefficients have both signs", default=True),
) -> Instance:
    """A linear or integer program in pseudo-Boolean form. Every quantity is expanded into binary digits, so
    that all variables are binary and the coefficients run through the powers of two."""
    matrix = incidence(rng, counts(rng, rows, row_length, least=2), quantities, locality=locality)
    matrix.data *= integers(rng, max_coefficient, matrix.nnz)
    if signed:
        matrix.data *= rng.choice([-1, 1], matrix.nnz)
        # Each row balances: its first two terms are opposite.
        matrix.data[matrix.indptr[:-1]] = -matrix.data[matrix.indptr[:-1] + 1]
    most = integers(rng, 2**bits - 1, quantities, spread=0.5)
    known = rng.integers(most, endpoint=True)
    profit = integers(rng, 10, quantities)
    bounded = bound_rows & (rng.random(quantities) < bounded_share)
    equation = np.arange(rows) < {"inequalities": 0, "both": rows / 2, "equations": rows}[senses]

    model = Model()
    digit = model.binary((quantities, bits), name="digit")
    quantity = digit @ 2 ** np.arange(bits)
    model.maximize(profit @ quantity)
    model.add(matrix @ quantity == matrix @ known, where=equation, name="equation")
    model.add(matrix @ quantity <= matrix @ known, where=~equation, name="inequality")
    model.add(quantity <= most, where=bounded, name="most")

    model.start(digit, known[:, None] >> np.arange(bits) & 1)
    return model.build()

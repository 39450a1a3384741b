"""Pattern mining: the itemset that best describes a class of transactions."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size


@formulation(
    "pattern-mining", reference="De Raedt, Guns and Nijssen (2008), Constraint programming for itemset mining"
)
def pattern_mining(
    rng: Generator,
    transactions: int = size(100, 2, 100_000),
    attributes: int = size(10, 2, 1000),
    values: int = size(3, 2, 50),
    skew: float = data(0.5, 0, 1),
    noise: float = data(0.3, 0.01, 0.5),
    aggregated: bool = option("one big-M row per transaction replaces the rows for its missing items"),
    complemented: bool = option("variables mark the items that are left out of the pattern"),
    support: str = choice(
        free="",
        minimum="the pattern must cover a minimum number of transactions",
        counted="general integers count the covered transactions of each class",
    ),
) -> Instance:
    """Discriminative itemset mining (rule learning, maximum monomial agreement). Choose a conjunction of
    items that covers many positive transactions, those that hold all of its items, and few negative ones."""
    frequency = np.arange(1, values + 1) ** -(2.0 * skew)
    table = rng.choice(values, (transactions, attributes), p=frequency / frequency.sum())
    lacks = (table[:, :, None] != np.arange(values)).reshape(transactions, -1)
    follows_a_rule = (table[:, :2] == 0).all(axis=1) | (table[:, -2:] == 1).all(axis=1)
    positive = follows_a_rule ^ (rng.random(transactions) < noise)

    model = Model()
    marked = model.binary(attributes * values, name="marked")
    covered = model.binary(transactions, name="covered")
    model.start(marked, complemented)
    model.start(covered, 1)
    in_pattern = 1 - marked if complemented else marked
    missing = lacks @ in_pattern
    model.add(covered + missing >= 1, name="cover")
    if aggregated:
        model.add(missing <= lacks.sum(axis=1) * (1 - covered), name="lacks")
    else:
        transaction, item = lacks.nonzero()
        model.add(covered[transaction] + in_pattern[item] <= 1, name="lacks", labels=[(transaction, item)])
    by_class = covered.sum_by(positive, 2)
    if support == "minimum":
        model.add(covered.sum() >= 1 + transactions // 20, name="support")
    elif support == "counted":
        by_class = model.define(by_class, integral=True, name="by_class")
    model.maximize(by_class[1] - by_class[0])
    return model.build()

"""Maximum coverage: cover as much as possible with a limited number of sets."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import counts, incidence, integers


@formulation("max-coverage", reference="Church and ReVelle (1974), The maximal covering location problem")
def max_coverage(
    rng: Generator,
    sets: int = size(120, 3, 200_000),
    elements: int = size(400, 2, 1_000_000),
    sets_per_element: float = size(7.0, 1.5, 500),
    coverage_spread: float = data(0.5, 0, 1.5),
    locality: float = data(0.2, 0, 1),
    chosen_share: float = data(0.1, 0.002, 0.6),
    max_weight: int = data(100, 1, 100_000),
    max_cost: int = data(20, 2, 10_000),
    limit: str = choice(
        at_most="at most a given number of sets is chosen",
        exactly="exactly a given number of sets is chosen",
        budget="the chosen sets must fit a knapsack budget",
    ),
    continuous_coverage: bool = option("the coverage variables are continuous"),
    backup: bool = option("covering an element a second time earns a bonus"),
    groups: bool = option("at most one set is chosen from each group of alternatives"),
) -> Instance:
    """Maximum coverage (maximal covering location). Choose a limited number of sets, sites or sensors so
    that the elements or demand points that they cover weigh the most."""
    covers = incidence(rng, counts(rng, elements, sets_per_element, coverage_spread), sets, locality=locality)
    weight = integers(rng, max_weight, elements)
    cost = integers(rng, max_cost, sets, spread=0.8)
    group, group_count = np.arange(sets) // 3, (sets + 2) // 3
    count = min(max(1, round(chosen_share * sets)), group_count if groups else sets)

    model = Model()
    chosen = model.binary(sets, name="chosen")
    covered = model.variables(elements, 0, 1, integral=not continuous_coverage, name="covered")
    twice = model.variables(elements, 0, 1, integral=not continuous_coverage, where=backup, name="twice")
    model.maximize(weight @ (covered + 0.25 * twice))
    model.add(covers @ chosen >= covered + twice, name="cover")
    if limit == "budget":
        model.add(cost @ chosen <= round(count * cost.mean()), name="budget")
    elif limit == "at_most":
        model.add(chosen.sum() <= count, name="cardinality")
    else:
        model.add(chosen.sum() == count, name="cardinality")
        model.start(chosen[:: 3 if groups else 1][:count], 1)
    if backup:
        model.add(twice <= covered, name="backup")
    if groups:
        model.add(chosen.sum_by(group, group_count) <= 1, name="group")
    return model.build()

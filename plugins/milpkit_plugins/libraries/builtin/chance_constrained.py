"""Chance-constrained programs: demand must be met in most scenarios."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import distances, integers, points


@formulation(
    "chance-constrained",
    reference="Luedtke, Ahmed and Nemhauser (2010), An integer programming approach for linear programs "
    "with probabilistic constraints",
)
def chance_constrained(
    rng: Generator,
    suppliers: int = size(6, 1, 500),
    customers: int = size(12, 2, 2000),
    scenarios: int = size(50, 4, 10_000),
    risk: float = size(0.15, 0.01, 0.5),
    max_demand: int = data(100, 5, 100_000),
    variability: float = data(0.25, 0.02, 1),
    correlation: float = data(0.3, 0, 0.95),
    form: str = choice(
        big_m="a big-M row covers each customer in each scenario",
        quantile="quantile bounds shrink the big-M rows and remove most of them",
        extended="the extended mixing-set formulation orders each customer's largest demands",
    ),
    delivery_variables: bool = option("each customer's total delivery is a variable", default=True),
    unequal_probabilities: bool = option(
        "scenarios have different probabilities, so the risk row is a knapsack"
    ),
    fixed_costs: bool = option("using a supplier has a fixed cost"),
) -> Instance:
    """Transportation under a joint chance constraint, by sample average approximation. Ship goods before the
    demand is known; binaries give up a few scenarios, and all customers are satisfied in the rest."""
    shock = correlation**0.5 * rng.normal(size=scenarios) + (1 - correlation) ** 0.5 * rng.normal(
        size=(customers, scenarios)
    )
    demand = np.ceil(integers(rng, max_demand, (customers, 1), spread=0.7) * np.exp(variability * shock))
    weight = integers(rng, 10, scenarios, spread=0.6) if unequal_probabilities else np.ones(scenarios)
    allowance = np.floor(risk * weight.sum())
    cost = np.ceil(distances(points(rng, suppliers), points(rng, customers)))
    plan = np.outer(rng.dirichlet(np.full(suppliers, 5)), demand.max(axis=1))
    capacity = np.ceil(1.5 * plan.sum(axis=1))
    most_dropped = int((np.sort(weight).cumsum() <= allowance).sum())
    worst = np.argsort(-demand, axis=1)[:, : most_dropped + 1]
    peaks = np.take_along_axis(demand, worst, axis=1)

    model = Model()
    shipped = model.continuous(plan.shape, name="shipped")
    dropped = model.binary(scenarios, name="dropped")
    is_used = model.binary(suppliers, where=fixed_costs, name="is_used")
    model.start(shipped, plan)
    model.start(is_used, 1)
    model.minimize((cost * shipped).sum() + 10 * capacity @ is_used)
    model.add(shipped.sum(axis=1) <= (capacity * is_used if fixed_costs else capacity), name="capacity")
    model.add(weight @ dropped <= allowance, name="risk")
    delivered = shipped.sum(axis=0)
    if delivery_variables:
        delivered = model.define(delivered, name="delivered")
    if form == "big_m":
        model.add(delivered[:, None] >= demand * (1 - dropped), name="demand")
    elif form == "quantile":
        model.add(delivered[:, None] >= peaks - (peaks - peaks[:, -1:]) * dropped[worst], name="demand")
    else:
        skipped = model.binary((customers, most_dropped), name="skipped")
        model.add(delivered >= peaks[:, 0] + (np.diff(peaks) * skipped).sum(axis=1), name="mixing")
        model.add(skipped[:, 1:] <= skipped[:, :-1], name="skip_order")
        model.add(skipped <= dropped[worst[:, :-1]], name="skip_link")
    return model.build()

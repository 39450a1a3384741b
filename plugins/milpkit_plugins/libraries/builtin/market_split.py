"""Market split: meet several dense equations at once with whole numbers."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import integers, membership


@formulation("market-split", reference="Cornuéjols and Dawande (1999), A class of hard small 0-1 programs")
def market_split(
    rng: Generator,
    products: int = size(12, 1, 1000),
    retailers: int = size(100, 3, 20_000),
    density: float = size(1.0, 0.05, 1),
    max_demand: int = data(99, 3, 1_000_000),
    share: float = data(0.5, 0.1, 0.9),
    max_outlets: int = data(5, 2, 100),
    deviation: str = choice(
        both="slack variables measure the shortfall and the excess",
        shortfall="no target may be exceeded, and a slack variable measures the shortfall",
        none="every target must be met exactly, at least cost",
    ),
    paired_rows: bool = option("each equation is written as two inequalities"),
    outlets: bool = option("a retailer has several outlets, counted by a general integer"),
) -> Instance:
    """Market split (market sharing, multiple subset sum equations). Allocate retailers to one of two
    divisions so that each division gets its target share of the demand for every product."""
    sells = membership(rng, products, retailers, density).toarray()
    demand = sells * integers(rng, max_demand, (products, retailers))
    most = integers(rng, max_outlets, retailers) if outlets else np.ones(retailers, int)
    known = rng.binomial(most, share) * (deviation == "none")
    target = demand @ known if deviation == "none" else np.floor(share * demand @ most)
    cost = integers(rng, 10, retailers) * (deviation == "none")

    model = Model()
    allocated = model.integer(retailers, 0, most, name="allocated")
    short = model.continuous(products, where=deviation != "none", name="short")
    excess = model.continuous(products, where=deviation == "both", name="excess")
    model.minimize(short.sum() + excess.sum() + cost @ allocated)
    reached = demand @ allocated + short - excess
    if paired_rows:
        model.add(reached <= target, name="at_most")
        model.add(reached >= target, name="at_least")
    else:
        model.add(reached == target, name="target")

    model.start(allocated, known)
    model.start(short, target)
    return model.build()

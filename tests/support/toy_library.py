"""Three small formulations, so that tests of the pipeline need not index the whole builtin library."""

import numpy as np

import milpkit
from milpkit import Model, data, formulation, option, size
from milpkit.sampling import membership

LIGHTEST = 1


def weights(rng, shape, heaviest):
    # Whole numbers keep the files short.
    return rng.integers(LIGHTEST, heaviest + 1, shape)


@formulation("toy-cover", family="set-cover")
def cover(rng, rows=size(30, 2, 5000), columns=size(60, 4, 5000), density=size(0.1, 0.01, 0.5)):
    """Cover every row."""
    model = Model()
    chosen = model.binary(columns)
    model.minimize(rng.integers(1, 100, columns) @ chosen)
    model.add(membership(rng, rows, columns, density, per_row=3) @ chosen >= 1)
    model.start(chosen, 1)
    return model.build()


@formulation("toy-knapsacks", family="multiple-knapsack")
def knapsacks(
    rng,
    items=size(30, 3, 5000),
    sacks=size(5, 3, 200),
    heaviest=data(50, 2, 100_000),
    tightness=data(0.5, 0.05, 0.95),
    splittable=option("items may be split"),
    ordered=option("each sack holds at least as many items as the next"),
):
    """Pack items into sacks."""
    weight = weights(rng, items, heaviest)
    model = Model()
    packed = model.variables((sacks, items), 0, 1, integral=not splittable)
    model.maximize((packed @ weights(rng, items, 100)).sum())
    model.add(packed.sum(axis=0) <= 1)
    model.add(packed @ weight <= np.ceil(tightness * weight.sum() / sacks))
    if ordered:
        model.add(packed[:-1].sum(axis=1) >= packed[1:].sum(axis=1))
    return model.build()


@formulation("toy-lots", family="lot-sizing")
def lots(rng, products=size(4, 1, 500), periods=size(8, 2, 500)):
    """Meet the demand of each period."""
    demand = rng.integers(1, 50, (products, periods))
    model = Model()
    made, stock = model.continuous(demand.shape), model.continuous(demand.shape)
    set_up = model.binary(demand.shape)
    model.minimize((100 * set_up + stock).sum())
    model.add(stock.shift() + made - stock == demand)
    model.add(made <= demand.sum() * set_up)
    model.start(made, demand)
    model.start(set_up, 1)
    return model.build()


class Toys:
    def formulations(self, targets=()):
        return [cover, knapsacks, lots]


@milpkit.hookimpl
def milpkit_libraries():
    return [milpkit.Plugin("toys", "For tests", f"{__name__}:Toys")]

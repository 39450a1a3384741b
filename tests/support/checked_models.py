"""Small models whose numbers or wiring hang together, each with switches that spoil one such tie."""

from dataclasses import replace

import numpy as np

import milpkit


def unnamed(instance):
    return replace(instance, row_names=None, column_names=None)


def transport(seed, sources=6, sinks=9, free_big_m=False):
    """A lane's big-M is the smaller of its supply and its demand."""
    rng, model = np.random.default_rng(seed), milpkit.Model()
    supply, demand = rng.integers(30, 120, sources), rng.integers(10, 60, sinks)
    big_m = rng.integers(10, 60, (sources, sinks)) if free_big_m else np.minimum.outer(supply, demand)
    ship, used = model.continuous(big_m.shape, name="ship"), model.binary(big_m.shape, name="used")
    model.minimize(
        (rng.integers(2, 30, big_m.shape) * ship + rng.integers(50, 300, big_m.shape) * used).sum()
    )
    model.add(ship.sum(axis=1) <= supply, name="supply")
    model.add(ship.sum(axis=0) >= demand, name="demand")
    model.add(ship <= big_m * used, name="link")
    return model.build()


def schedule(seed, jobs=7, two_durations=False):
    """One machine, on which each job has one duration."""
    rng, model = np.random.default_rng(seed), milpkit.Model()
    first, second = np.triu_indices(jobs, 1)
    duration = rng.integers(5, 60, jobs)
    again = rng.integers(5, 60, len(first)) if two_durations else duration[second]
    start, before = model.continuous(jobs), model.binary(len(first))
    model.minimize(rng.integers(2, 9, jobs) @ start)
    big_m = 100 + duration.sum()
    model.add(start[first] - start[second] + big_m * before <= big_m - duration[first])
    model.add(start[second] - start[first] - big_m * before <= -again)
    return unnamed(model.build())


def plants(seed, count=14, periods=4, swapped=False, free_costs=False, forked=False):
    """A plant's least output is below its most, and its fixed cost grows with that by a power."""
    rng, model = np.random.default_rng(seed), milpkit.Model()
    most = rng.integers(40, 400, count)
    least = np.ceil(most * rng.uniform(0.2, 0.9, count))
    least = rng.permutation(least) if swapped else least
    fixed = np.round(9 * (rng.permutation(most) if free_costs else most) ** 0.6, 2)
    output, on = model.continuous((periods, count), name="output"), model.binary((periods, count), name="on")
    model.minimize((rng.integers(10, 60, count) * output + fixed * on).sum())
    model.add(output <= most * on, name="most")
    model.add(output >= least * on, name="least")
    earlier = np.zeros(periods - 1, int) if forked else np.arange(periods - 1)
    model.add(output[1:] - output[earlier] <= 150, name="ramp")
    model.add(output.sum(axis=1) >= rng.integers(300, 900, periods), name="demand")
    return model.build()


def knapsacks(seed, rows=8, items=25, share=0.5):
    """Each capacity is a share of its row's weights; with no share, it is drawn."""
    rng, model = np.random.default_rng(seed), milpkit.Model()
    weights = rng.integers(2, 100, (rows, items))
    capacity = np.floor(share * weights.sum(axis=1)) if share else rng.integers(550, 750, rows)
    take = model.binary(items, name="take")
    model.maximize(rng.integers(2, 100, items) @ take)
    model.add(weights @ take <= capacity, name="room")
    return model.build()


def depots(seed, customers=12, count=5, big_m=None):
    """The big-M of a depot is the number of customers."""
    rng, model = np.random.default_rng(seed), milpkit.Model()
    opened, serve = model.binary(count, name="open"), model.binary((count, customers), name="serve")
    model.minimize(rng.integers(500, 900, count) @ opened + (rng.integers(5, 60, serve.shape) * serve).sum())
    model.add(serve.sum(axis=0) == 1, name="served")
    model.add(serve.sum(axis=1) <= (big_m or customers) * opened, name="link")
    return model.build()


def lots(seed, items=5, periods=8, loose=False):
    """The big-M of a set-up is the demand that is still to come."""
    rng, model = np.random.default_rng(seed), milpkit.Model()
    demand = rng.integers(100, 600, (items, periods))
    big_m = demand[:, ::-1].cumsum(axis=1)[:, ::-1] + loose * rng.integers(0, 90, demand.shape)
    made, stock, set_up = (
        model.continuous(demand.shape),
        model.continuous(demand.shape),
        model.binary(demand.shape),
    )
    model.minimize((1000 * set_up + stock).sum())
    model.add(stock.shift() + made - stock == demand)
    model.add(made <= big_m * set_up)
    return model.build()


def tour(seed, cities=9, symmetric=True):
    """The assignment part of a tour, with the same distance both ways."""
    rng, model = np.random.default_rng(seed), milpkit.Model()
    distance = rng.integers(10, 900, (cities, cities))
    distance = (distance + distance.T if symmetric else 2 * distance) * (1 - np.eye(cities))
    go = model.binary((cities, cities), name="go")
    model.minimize((distance * go).sum())
    model.add(go.sum(axis=0) == 1, name="enter")
    model.add(go.sum(axis=1) == 1, name="leave")
    return model.build()

"""Batch process scheduling: recipes that run on the shared vessels of a chemical plant."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, data, formulation, option, size
from milpkit.sampling import integers, subsets


@formulation(
    "batch-process-scheduling",
    reference="Kondili, Pantelides and Sargent (1993), A general algorithm for short-term scheduling of "
    "batch operations: I. MILP formulation",
)
def batch_process_scheduling(
    rng: Generator,
    tasks: int = size(8, 2, 500),
    units: int = size(4, 1, 200),
    units_per_task: int = size(2, 1, 10),
    periods: int = size(16, 3, 1000),
    max_duration: int = size(3, 1, 24),
    max_batch: int = data(200, 5, 100_000),
    storage_batches: float = data(1.0, 0.1, 20),
    minimum_batch: bool = option("a batch must fill part of its vessel", default=True),
    utilities: bool = option("running batches share a limited supply of steam"),
    orders: bool = option("shortfalls against due orders are penalised"),
    batch_counts: bool = option("integer variables count each task's batches"),
    unit_balance: bool = option("equality rows track idle units, as in a resource-task network"),
) -> Instance:
    """Short-term batch scheduling of a chemical plant as a state-task network. Start batches of tasks on
    units in discrete time, with material balances and finite storage, to maximise the value of the
    products."""
    # Task k makes state k + 1 from two earlier states; state 0 is the raw material.
    states = tasks + 1
    feeds = rng.integers(
        np.maximum(0, np.arange(tasks) - 3)[:, None], np.arange(1, states)[:, None], (tasks, 2)
    )
    share = rng.integers(2, 9, tasks) / 10
    is_product = ~np.isin(np.arange(states), feeds)
    price = integers(rng, 20, states, spread=0.5) * is_product
    duration = integers(rng, min(max_duration, periods - 1), tasks)
    unit = subsets(rng, tasks, units, units_per_task)
    volume = integers(rng, max_batch, units, spread=0.7)[unit][..., None]
    time = np.arange(periods)
    fits = time + duration[:, None, None] < periods
    began = time - duration[:, None]

    model = Model()
    starts = model.binary((*unit.shape, periods), where=fits, name="starts")
    batch = model.continuous(starts.shape, where=fits, name="batch")
    stock = model.continuous(
        (tasks, periods), 0, np.where(is_product[1:, None], np.inf, storage_batches * max_batch), name="stock"
    )
    model.add(batch <= volume * starts, name="most_batch")
    if minimum_batch:
        model.add(batch >= np.ceil(0.3 * volume) * starts, name="least_batch")
    charged = batch.sum(axis=1)
    made = charged[np.arange(tasks)[:, None], began] * (began >= 0)
    used = (share[:, None] * charged).sum_by(feeds[:, 0], states) + ((1 - share[:, None]) * charged).sum_by(
        feeds[:, 1], states
    )
    model.add(stock == stock.shift() + made - used[1:], name="balance")
    task, lag = np.nonzero(np.arange(max_duration) < duration[:, None])
    then = time - lag[:, None]
    running = starts.transpose(0, 2, 1)[task[:, None], then] * (then >= 0)[..., None]
    busy = running.transpose(0, 2, 1).reshape(-1, periods).sum_by(unit[task].ravel(), units)
    if unit_balance:
        idle = model.continuous((units, periods), 0, 1, name="idle")
        model.add(idle - idle.shift() + busy - busy.shift() == (time == 0), name="unit_balance")
        model.start(idle, 1)
    else:
        model.add(busy <= 1, name="one_batch")
    if utilities:
        steam = integers(rng, 10, tasks)
        model.add(steam[task] @ running.sum(axis=2) <= max(10, 3 * units), name="steam")
    if batch_counts:
        model.define(starts.sum(axis=2), integral=True, name="batches")
    profit = price[1:] @ stock[:, -1] - max_batch / 20 * starts.sum()
    if orders:
        short = model.continuous(tasks, where=is_product[1:], name="short")
        model.add(stock[:, 2 * periods // 3] + short >= max_batch, where=is_product[1:], name="order")
        model.start(short, max_batch)
        profit -= 5 * short.sum()
    model.maximize(profit)
    return model.build()

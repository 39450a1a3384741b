"""Spreading data and workloads over machines."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import integers, one_hot, subsets

REFERENCE = (
    "Gasse et al. (2022), The machine learning for combinatorial optimization competition "
    "(ML4CO): results and insights"
)


@formulation("item-placement", reference=REFERENCE)
def item_placement(
    rng: Generator,
    items: int = size(105, 2, 20_000),
    containers: int = size(10, 2, 1000),
    resources: int = size(3, 1, 50),
    large_share: float = data(0.05, 0, 0.5),
    large_ratio: float = data(20.0, 1, 200),
    headroom: float = data(2.0, 1.02, 5),
    imbalance: str = choice(
        both="the deficits and each resource's largest deficit are penalised",
        total="the deficits are penalised",
        peak="each resource's highest load is minimised",
    ),
    replicas: bool = option("items have copies, which must go to different containers"),
    move_limit: bool = option("only so many items may leave the container that they are in now"),
) -> Instance:
    """Balanced item placement. Spread items such as files or processes over disks or machines, within their
    capacities, so that every resource is used evenly."""
    scale = np.where(np.arange(items) < large_share * items, large_ratio, 1)[:, None]
    need = scale * rng.uniform(0.05, 1, (items, resources))
    need = np.round(need * containers / need.sum(axis=0), 7)[:, None] * rng.uniform(
        0.95, 1.05, (containers, 1)
    )
    known = one_hot(np.arange(items) % containers, containers)
    capacity = np.maximum(headroom * rng.uniform(0.95, 1, (containers, 1)), (need * known[..., None]).sum(0))

    model = Model()
    places = model.binary((items, containers), name="places")
    deficit = model.continuous((containers, resources), 0, 1, where=imbalance != "peak", name="deficit")
    worst = model.continuous(resources, where=imbalance != "total", name="worst")
    load = (need * places[:, :, None]).sum(axis=0)
    model.minimize(deficit.sum() + containers * resources * worst.sum())
    model.add(places.sum(axis=1) == 1, name="assign")
    model.add(load <= capacity, name="capacity")
    model.add(load <= worst if imbalance == "peak" else load + deficit >= 1, name="balance")
    if imbalance == "both":
        model.add(deficit <= worst, name="worst_deficit")
    if replicas:
        copies = min(3, containers)
        model.add(places.sum_by(np.arange(items) // copies, -(-items // copies)) <= 1, name="replicas")
    if move_limit:
        model.add(places[known].sum() >= 0.7 * items // 1, name="moves")

    model.start(places, known)
    model.start(deficit, 1)
    model.start(worst, capacity.max() + 1)
    return model.build()


@formulation("item-placement-load-balancing", family="item-placement", reference=REFERENCE)
def load_balancing(
    rng: Generator,
    workers: int = size(50, 3, 20_000),
    workloads: int = size(20, 1, 10_000),
    allowed_workers: int = size(10, 2, 200),
    utilization: float = data(0.4, 0.05, 0.95),
    max_cost: int = data(10, 1, 10_000),
    robustness: str = choice(
        explicit="one row per workload and worker covers the failure of that worker",
        totals="each workload's total reservation is a variable, from which a failure is deducted",
    ),
    strong_capacity: bool = option("the capacity rows also carry the worker's on-off variable"),
    all_pairs: bool = option("pairs that are not allowed also have variables, bounded at zero", default=True),
) -> Instance:
    """Workload apportionment (robust load balancing). Reserve capacity for data streams on the cheapest set
    of servers, so that every workload is still served if any one worker fails."""
    candidates = subsets(rng, workloads, workers, allowed_workers)
    choices = candidates.shape[1]
    load = np.round(rng.uniform(0.1, 1.9, workloads) * utilization * workers / workloads, 5)
    cost = integers(rng, max_cost, workers, spread=0.5)
    worker = np.tile(np.arange(workers), (workloads, 1)) if all_pairs else candidates
    allowed = np.full(worker.shape, not all_pairs)
    if all_pairs:
        np.put_along_axis(allowed, candidates, True, axis=1)
    known = allowed * load[:, None] / (choices - 1)
    capacity = np.maximum(rng.uniform(0.8, 1.2, workers), np.bincount(worker.ravel(), known.ravel(), workers))

    model = Model()
    used = model.binary(workers, name="used")
    reserved = model.continuous(worker.shape, 0, np.where(allowed, np.inf, 0), name="reserved")
    model.start(used, 1)
    model.start(reserved, known)
    model.minimize(cost @ used)
    model.add(reserved <= np.minimum(capacity[worker], load[:, None]) * used[worker], name="link")
    booked = reserved.ravel().sum_by(worker.ravel(), workers)
    model.add(booked <= (capacity * used if strong_capacity else capacity), name="capacity")
    shares = reserved[allowed].reshape(workloads, choices)
    total = model.define(shares.sum(axis=1), name="total") if robustness == "totals" else shares.sum(axis=1)
    model.add(total[:, None] - shares >= load[:, None], name="failure")
    return model.build()

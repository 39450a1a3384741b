"""Generalised assignment: give each job to an agent with the capacity for it."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import integers, membership, one_hot, subsets


@formulation(
    "generalized-assignment",
    reference="Ross and Soland (1975), A branch and bound algorithm for the generalized assignment problem",
)
def generalized_assignment(
    rng: Generator,
    agents: int = size(10, 2, 2000),
    jobs: int = size(80, 2, 50_000),
    resources: int = size(1, 1, 30),
    eligible_share: float = size(1.0, 0.05, 1),
    max_weight: int = data(100, 3, 100_000),
    weight_spread: float = data(0.95, 0.1, 1),
    correlation: float = data(0.8, 0, 1),
    tightness: float = data(0.8, 0.1, 2),
    assignment: str = choice(
        exact="each job goes to exactly one agent", covering="each job goes to at least one agent"
    ),
    overtime: bool = option("capacity may be exceeded at a price"),
    fixed_charges: bool = option("using an agent has a fixed cost"),
    minimum_jobs: bool = option("each agent in use takes a minimum number of jobs"),
) -> Instance:
    """The generalised assignment problem (GAP). Assign every job to an agent or machine at least cost, where
    both the cost and the capacity that a job uses depend on the agent."""
    weight = integers(rng, max_weight, (resources, agents, jobs), weight_spread)
    effort = weight.mean(axis=0) / max_weight
    # Hard instances make the cheap agent the one that needs the most capacity.
    cost = np.round(10 + 100 * (correlation * (1 - effort) + (1 - correlation) * rng.random((agents, jobs))))
    eligible = membership(rng, agents, jobs, eligible_share).toarray() > 0
    known = one_hot(np.where(eligible, effort + rng.random((agents, jobs)) / 10, np.inf).argmin(0), agents).T
    capacity = np.maximum(np.floor(tightness * weight.sum(axis=2) / agents), (weight * known).sum(axis=2))
    least = np.minimum(known.sum(axis=1), max(2, jobs // (2 * agents)))
    charge = integers(rng, 40 * (1 + jobs // agents), agents, spread=0.5)

    model = Model()
    does = model.binary((agents, jobs), where=eligible, name="does")
    extra = model.continuous((resources, agents), where=overtime, name="extra")
    hired = model.binary(agents, where=fixed_charges, name="hired")
    in_use = hired if fixed_charges else np.ones(agents)
    model.minimize((cost * does).sum() + 300 / max_weight * extra.sum() + charge @ hired)
    model.add(does.sum(axis=0) == 1 if assignment == "exact" else does.sum(axis=0) >= 1, name="assign")
    model.add((weight * does).sum(axis=2) <= capacity * in_use + extra, name="capacity")
    if overtime and fixed_charges:  # Or an agent could work on overtime alone, without being hired.
        model.add(extra <= weight.sum(axis=2) * hired, name="overtime")
    if minimum_jobs:
        model.add(does.sum(axis=1) >= least * in_use, name="least_jobs")

    model.start(does, known)
    model.start(hired, 1)
    return model.build()


@formulation(
    "generalized-assignment-two-choice",
    family="generalized-assignment",
    reference="Ebenlendr, Krčál and Sgall (2008), Graph balancing: a special case of scheduling unrelated "
    "parallel machines",
)
def two_choice_assignment(
    rng: Generator,
    agents: int = size(40, 2, 50_000),
    jobs: int = size(600, 2, 1_000_000),
    resources: int = size(1, 1, 30),
    max_weight: int = data(100, 3, 100_000),
    weight_spread: float = data(0.95, 0.1, 1),
    second_ratio: float = data(0.6, 0.1, 10),
    tightness: float = data(0.9, 0.5, 1.5),
    overload: str = choice(
        forbidden="capacities are hard",
        priced="each agent's overload is paid for",
        worst="the largest overload is paid for",
    ),
    move_limit: bool = option("only so many jobs may go to their second agent"),
) -> Instance:
    """Generalised assignment where each job has two candidate agents (graph balancing). One binary per job
    moves it from its first agent to its second, so capacity rows have coefficients of both signs."""
    candidates = subsets(rng, jobs, agents, 2).T
    weight = integers(rng, max_weight, (2, jobs, resources), weight_spread)
    weight[1] = np.ceil(second_ratio * weight[1])
    cost = np.round(110 - 100 * weight.mean(axis=2) / weight.max() + rng.uniform(-10, 10, (2, jobs)))
    known = weight.sum(axis=2).argmin(axis=0)

    model = Model()
    moved = model.binary(jobs, name="moved")
    model.start(moved, known)
    stays, goes = weight[0] * (1 - moved[:, None]), weight[1] * moved[:, None]
    load = stays.sum_by(candidates[0], agents) + goes.sum_by(candidates[1], agents)
    capacity = np.maximum(np.floor(tightness * weight.mean() * jobs / agents), model.value(load))
    excess = model.continuous(
        load.shape if overload == "priced" else (), where=overload != "forbidden", name="excess"
    )
    model.minimize(cost[0] @ (1 - moved) + cost[1] @ moved + 300 / max_weight * excess.sum())
    model.add(load <= capacity + excess, name="capacity")
    if move_limit:
        model.add(moved.sum() <= known.sum(), name="moves")
    return model.build()


@formulation(
    "generalized-assignment-profit",
    family="generalized-assignment",
    reference="Martello and Toth (1990), Knapsack problems: algorithms and computer implementations",
)
def profit_assignment(
    rng: Generator,
    agents: int = size(8, 2, 2000),
    jobs: int = size(60, 2, 50_000),
    eligible_share: float = size(1.0, 0.05, 1),
    max_weight: int = data(25, 3, 100_000),
    weight_spread: float = data(0.8, 0.1, 1),
    profit_spread: float = data(0.4, 0.1, 1),
    tightness: float = data(0.8, 0.1, 2),
    everyone_works: bool = option("each agent takes at least one job, where that is known to fit"),
    job_limit: bool = option("each agent takes a limited number of jobs"),
) -> Instance:
    """The generalised assignment problem in its maximising form. Give each job to one agent for the greatest
    profit within the agents' capacities; a job's profit and weight both depend on the agent."""
    weight = integers(rng, max_weight, (agents, jobs), weight_spread)
    profit = integers(rng, 100, (agents, jobs), profit_spread)
    eligible = membership(rng, agents, jobs, eligible_share).toarray() > 0
    lightest = np.where(eligible, weight + rng.random((agents, jobs)), np.inf).argmin(axis=0)
    known = one_hot(lightest, agents).T
    capacity = np.maximum(np.floor(tightness * weight.sum(axis=1) / agents), (weight * known).sum(axis=1))

    model = Model()
    does = model.binary((agents, jobs), where=eligible, name="does")
    model.maximize((profit * does).sum())
    model.add(does.sum(axis=0) == 1, name="assign")
    model.add((weight * does).sum(axis=1) <= capacity, name="capacity")
    if everyone_works:
        model.add(does.sum(axis=1) >= 1, where=known.any(axis=1), name="least_jobs")
    if job_limit:
        model.add(does.sum(axis=1) <= np.maximum(known.sum(axis=1), 1 + jobs // agents), name="most_jobs")

    model.start(does, known)
    return model.build()

"""Network interdiction: the dual of the network user's problem makes the two levels one model."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import node_pairs, two_way_network
from milpkit.sampling import integers, one_hot


@formulation(
    "network-interdiction",
    reference="Wood (1993), Deterministic network interdiction; "
    "Israeli and Wood (2002), Shortest-path network interdiction",
)
def network_interdiction(
    rng: Generator,
    nodes: int = size(50, 3, 50_000),
    degree: float = size(6.0, 2, 100),
    scenarios: int = size(3, 1, 500),
    max_delay: int = data(50, 1, 10_000),
    max_effort: int = data(5, 2, 1000),
    budget_share: float = data(0.05, 0.001, 0.5),
    locality: float = data(0.8, 0, 1),
    follower: str = choice(
        shortest_path="the evader's shortest path is made as long as possible",
        maximum_flow="the maximum flow is made as small as possible",
    ),
    targets: str = choice(arcs="arcs are interdicted", nodes="nodes are interdicted"),
    cardinality: bool = option("the budget counts the interdictions"),
    worst_case: bool = option("the worst scenario counts, not their sum"),
) -> Instance:
    """Shortest-path or maximum-flow network interdiction, a bilevel Stackelberg game. Spend a budget on
    blocking or delaying parts of a network to hinder its user, over several origin-destination scenarios."""
    tails, heads, length = two_way_network(rng, nodes, degree, locality)
    arcs = len(tails)
    origins, destinations = node_pairs(rng, nodes, scenarios)
    at_origin, at_destination = one_hot(origins, nodes), one_hot(destinations, nodes)
    delay, capacity = integers(rng, max_delay, (2, arcs))
    effort = integers(rng, 1 if cardinality else max_effort, arcs if targets == "arcs" else nodes)
    budget = np.ceil(budget_share * effort.sum())

    model = Model()
    interdicts = model.binary(len(effort), name="interdicts")
    model.add(effort @ interdicts <= budget, name="budget")
    hit = interdicts if targets == "arcs" else interdicts[heads]
    if follower == "shortest_path":
        potential = model.continuous(at_origin.shape, where=~at_origin, name="potential")
        model.add(
            potential[:, heads] - potential[:, tails] <= length + delay * hit,
            name="distance",
            labels=[None, (tails, heads)],
        )
        outcome, sign = potential[at_destination], 1
    else:
        sink_side = model.integer(at_origin.shape, at_destination, ~at_origin, name="sink_side")
        is_cut = model.binary((scenarios, arcs), name="is_cut", labels=[None, (tails, heads)])
        model.add(
            sink_side[:, heads] - sink_side[:, tails] <= is_cut + hit,
            name="cut",
            labels=[None, (tails, heads)],
        )
        model.start(is_cut, at_destination[:, heads])
        outcome, sign = is_cut @ capacity, -1
    if worst_case:
        worst = model.continuous(name="worst")
        model.add(sign * (outcome - worst) >= 0, name="worst_scenario")
        model.start(worst, model.value(outcome).max())
        outcome = worst
    (model.maximize if follower == "shortest_path" else model.minimize)(outcome.sum())
    return model.build()

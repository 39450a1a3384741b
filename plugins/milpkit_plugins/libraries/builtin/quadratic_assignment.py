"""Assignments whose costs depend on pairs of decisions, linearised."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import adjacency, random_graph
from milpkit.sampling import distances, integers, one_hot, points


@formulation(
    "quadratic-assignment",
    reference="Adams and Johnson (1994), Improved linear programming-based lower bounds for the quadratic "
    "assignment problem",
)
def quadratic_assignment(
    rng: Generator,
    facilities: int = size(7, 2, 100),
    flow_density: float = size(0.7, 0.02, 1),
    spare_locations: int = size(0, 0, 100),
    max_flow: int = data(10, 1, 10_000),
    clustering: float = data(0.2, 0, 1),
    linearization: str = choice(
        equations="products sum to the assignment variables, by the reformulation-linearisation technique",
        lower="each product is bounded from below by its two factors",
        mccormick="each product has all three McCormick rows",
    ),
    binary_products: bool = option("the product variables are binary"),
    restrictions: bool = option("some facilities must lie within a zone of locations"),
) -> Instance:
    """The quadratic assignment problem (QAP), with a variable for each product of two assignments. Put
    facilities at distinct locations so that the sum of flow times distance is least."""
    locations = facilities + spare_locations
    first, second = random_graph(rng, facilities, flow_density * (facilities - 1))
    flow = integers(rng, max_flow, len(first))
    distance = np.ceil(distances(points(rng, locations, clustering)) / 5)
    distinct = ~np.eye(locations, dtype=bool)
    known = one_hot(rng.permutation(locations)[:facilities], locations)
    zone = known | (rng.random(known.shape) < 0.5)

    model = Model()
    at = model.binary((facilities, locations), name="at")
    both = model.variables(
        (len(first), locations, locations),
        0,
        1,
        integral=binary_products,
        where=distinct,
        name="both",
        labels=[(first, second), None, None],
    )
    model.minimize((flow[:, None, None] * distance * both).sum())
    model.add(at.sum(axis=1) == 1, name="place")
    model.add(at.sum(axis=0) <= 1 if spare_locations else at.sum(axis=0) == 1, name="occupy")
    if linearization == "equations":
        model.add(both.sum(axis=2) == at[first], name="sum_first", labels=[(first, second), None])
        model.add(both.sum(axis=1) == at[second], name="sum_second", labels=[(first, second), None])
    else:
        model.add(
            both >= at[first, :, None] + at[second, None, :] - 1,
            where=distinct,
            name="product_both",
            labels=[(first, second), None, None],
        )
    if linearization == "mccormick":
        model.add(
            both <= at[first, :, None],
            where=distinct,
            name="product_first",
            labels=[(first, second), None, None],
        )
        model.add(
            both <= at[second, None, :],
            where=distinct,
            name="product_second",
            labels=[(first, second), None, None],
        )
    if restrictions:
        model.add((zone * at).sum(axis=1)[::2] >= 1, name="zone", labels=[range(0, facilities, 2)])

    model.start(at, known)
    model.start(both, known[first, :, None] & known[second, None, :])
    return model.build()


@formulation(
    "quadratic-assignment-compact",
    family="quadratic-assignment",
    reference="Kaufman and Broeckx (1978), An algorithm for the quadratic assignment problem using "
    "Benders' decomposition",
)
def compact_quadratic_assignment(
    rng: Generator,
    facilities: int = size(9, 2, 80),
    flow_density: float = size(0.7, 0.02, 1),
    max_flow: int = data(10, 1, 10_000),
    max_distance: int = data(20, 2, 10_000),
    cost_variables: str = choice(
        pairs="a cost variable for each facility and location", facilities="a cost variable for each facility"
    ),
    bound_cuts: bool = option("Gilmore-Lawler bounds hold the cost variables up"),
    integer_costs: bool = option("the cost variables are general integers"),
) -> Instance:
    """The quadratic assignment problem (QAP) in a compact big-M linearisation. One dense row per facility
    and location charges the flow times distance to all the others, if the facility is put there."""
    flow = adjacency(*random_graph(rng, facilities, flow_density * (facilities - 1)), facilities).toarray()
    flow *= integers(rng, max_flow, flow.shape)
    distance = np.ceil(distances(points(rng, facilities)) * max_distance / 140)
    most = np.sort(flow) @ np.sort(distance).T
    least = np.sort(flow)[:, :0:-1] @ np.sort(distance)[:, 1:].T

    model = Model()
    at = model.binary((facilities, facilities), name="at")
    charge = model.variables(
        (facilities, facilities if cost_variables == "pairs" else 1), integral=integer_costs, name="charge"
    )
    model.minimize(charge.sum())
    model.add(at.sum(axis=1) == 1, name="place")
    model.add(at.sum(axis=0) == 1, name="occupy")
    model.add(charge >= flow @ (at @ distance) - most * (1 - at), name="cost")
    if bound_cuts:
        model.add(
            charge >= (least * at if cost_variables == "pairs" else (least * at).sum(axis=1)[:, None]),
            name="least_cost",
        )

    model.start(at, np.eye(facilities))
    model.start(charge, most.max())
    return model.build()


@formulation(
    "quadratic-assignment-groups",
    family="quadratic-assignment",
    reference="Glover (1975), Improved linear integer programming formulations of nonlinear integer problems",
)
def quadratic_grouping(
    rng: Generator,
    people: int = size(24, 3, 2000),
    groups: int = size(4, 2, 200),
    density: float = size(1.0, 0.01, 1),
    max_cost: int = data(10, 2, 10_000),
    objective: str = choice(
        total="the sum of everyone's cost is minimised",
        bottleneck="the worst cost of any one person is minimised",
    ),
    group_sizes: str = choice(
        exact="groups have given sizes",
        limited="groups have a largest size",
        weighted="groups have knapsack capacities",
    ),
    integer_costs: bool = option("the cost variables are general integers"),
) -> Instance:
    """Quadratic semi-assignment (team formation, seating, task allocation), in Glover's linearisation. Put
    people into groups of given sizes so that the pairwise costs within the groups are least."""
    cost = adjacency(*random_graph(rng, people, density * (people - 1)), people)
    cost.data *= integers(rng, max_cost, cost.nnz)
    most = cost.sum(axis=1)[:, None]
    bulk = integers(rng, 20 if group_sizes == "weighted" else 1, people)
    known = one_hot(rng.permutation(people) % groups, groups)
    room = bulk @ known

    model = Model()
    joins = model.binary((people, groups), name="joins")
    charge = model.variables(
        (people, 1) if objective == "total" else (), integral=integer_costs, name="charge"
    )
    model.minimize(charge.sum())
    model.add(joins.sum(axis=1) == 1, name="assign")
    model.add(bulk @ joins == room if group_sizes == "exact" else bulk @ joins <= room.max(), name="size")
    model.add(charge >= cost @ joins - most * (1 - joins), name="cost")

    model.start(joins, known)
    model.start(charge, most.max())
    return model.build()

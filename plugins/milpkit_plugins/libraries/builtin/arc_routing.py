"""Arc routing: vehicles serve streets, not addresses."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, data, formulation, option, size
from milpkit.graphs import incidence, paths_from_nearest, two_way_network
from milpkit.sampling import integers, one_hot


@formulation("arc-routing", reference="Golden and Wong (1981), Capacitated arc routing problems")
def arc_routing(
    rng: Generator,
    junctions: int = size(20, 3, 3000),
    degree: float = size(3.2, 2, 10),
    vehicles: int = size(3, 1, 60),
    required_share: float = size(0.7, 0.05, 1),
    max_demand: int = data(10, 1, 10_000),
    tightness: float = data(0.85, 0.2, 1),
    one_way_service: bool = option("each street must be served in a given direction"),
    lower_bounds: bool = option("the load on a served street is at least its demand"),
    symmetry_breaking: bool = option("the vehicles are ordered by load, which breaks symmetry"),
    longest_route: bool = option("the longest route is minimised"),
) -> Instance:
    """Capacitated arc routing (CARP), or the rural postman problem for one vehicle. Refuse trucks, sweepers
    or snow ploughs leave a depot to serve the required streets, and deadhead along others."""
    tails, heads, length = two_way_network(rng, junctions, degree)
    arcs = len(tails)
    streets = rng.permutation(arcs // 2)[: max(1, round(required_share * arcs / 2))]
    demand = np.tile(np.bincount(streets, integers(rng, max_demand, len(streets)), arcs // 2), 2)
    crew = one_hot(np.arange(len(streets)) % vehicles, vehicles).T * 1.0
    crew = crew[np.argsort(-crew @ demand[streets])]
    capacity = max(np.ceil(demand[streets].sum() / vehicles / tightness), (crew @ demand[streets]).max())
    ends, away = incidence(tails, heads, junctions), np.arange(junctions) > 0

    model = Model()
    can_serve = (demand > 0) & ((np.arange(arcs) < arcs // 2) | (not one_way_service))
    serves = model.binary((vehicles, arcs), where=can_serve, name="serves", labels=[None, (tails, heads)])
    deadheads = model.integer((vehicles, arcs), name="deadheads", labels=[None, (tails, heads)])
    load = model.continuous((vehicles, arcs), name="load", labels=[None, (tails, heads)])
    drives, collected = serves + deadheads, serves @ demand
    model.add(drives @ ends.T == 0, name="continuity")
    model.add(
        serves.sum(axis=0).reshape(2, -1).sum(axis=0)[streets] == 1,
        name="serve",
        labels=[(tails[streets], heads[streets])],
    )
    model.add(
        load @ ends.T + (demand * serves).sum_by(heads, junctions, axis=1) == 0,
        where=away,
        name="load_balance",
    )
    model.add(load <= capacity * drives, name="carry", labels=[None, (tails, heads)])
    model.add(collected <= capacity, name="capacity")
    if lower_bounds:
        model.add(load >= demand * serves, where=can_serve, name="least_load", labels=[None, (tails, heads)])
    if symmetry_breaking:
        model.add(collected[:-1] >= collected[1:], name="symmetry")

    # The known plan drives out to each street, serves it and comes back the same way.
    approach = paths_from_nearest(tails, heads, length, [0], tails[streets])
    model.start(serves[:, streets], crew)
    outward = crew @ approach
    model.start(deadheads, outward + np.roll(outward + model.value(serves), arcs // 2, axis=1))
    model.start(load, (crew * demand[streets]) @ approach + demand * model.value(serves))
    if longest_route:
        longest = model.continuous(name="longest")
        model.add(drives @ length <= longest, name="route_length")
        model.start(longest, model.value(drives @ length).max())
    model.minimize(longest if longest_route else (drives @ length).sum())
    return model.build()

"""The p-center problem: a given number of sites, with the farthest customer as near as possible."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import distances, integers, one_hot, points


@formulation(
    "p-center", reference="Daskin (1995), Network and discrete location: models, algorithms, and applications"
)
def p_center(
    rng: Generator,
    sites: int = size(20, 2, 2000),
    customers: int = size(25, 2, 10_000),
    center_share: float = data(0.2, 0.01, 0.9),
    distance_scale: float = data(1.0, 0.05, 1000),
    max_demand: int = data(20, 1, 10_000),
    tightness: float = data(0.8, 0.2, 1),
    clustering: float = data(0.3, 0, 1),
    linking: str = choice(
        strong="each assignment is tied to its center",
        aggregated="one big-M row per site ties its assignments to being a center",
        capacitated="each center has a capacity",
    ),
    radius_rows: str = choice(
        per_customer="one row per customer bounds the radius",
        per_pair="one row per site and customer bounds the radius",
    ),
    count: str = choice(exactly="exactly p centers are chosen", at_most="at most p centers are chosen"),
    integer_radius: bool = option("the radius is an integer variable"),
) -> Instance:
    """Vertex p-center or k-center problem. Place p emergency stations and assign every customer to one, so
    that the largest distance or response time, a min-max objective, is least."""
    centers = max(1, int(center_share * sites))
    demand = integers(rng, max_demand, customers)
    distance = np.ceil(distance_scale * distances(points(rng, sites), points(rng, customers, clustering)))
    home = one_hot(np.arange(customers) % centers, sites).T
    capacity = max(np.ceil(demand.sum() / centers / tightness), (home @ demand).max())

    model = Model()
    is_center = model.binary(sites, name="is_center")
    serves = model.binary((sites, customers), name="serves")
    radius = model.variables(integral=integer_radius, name="radius")
    model.minimize(radius)
    model.add(serves.sum(axis=0) == 1, name="assign")
    model.add(
        is_center.sum() == centers if count == "exactly" else is_center.sum() <= centers, name="centers"
    )
    travel = distance * serves
    model.add((travel.sum(axis=0) if radius_rows == "per_customer" else travel) <= radius, name="reach")
    if linking == "aggregated":
        model.add(serves.sum(axis=1) <= customers * is_center, name="link")
    else:
        model.add(serves <= is_center[:, None], name="link")
    if linking == "capacitated":
        model.add(serves @ demand <= capacity, name="capacity")

    model.start(is_center[:centers], 1)
    model.start(serves, home)
    model.start(radius, distance.max())
    return model.build()


@formulation(
    "p-center-covering",
    family="p-center",
    reference="Elloumi, Labbé and Pochet (2004), A new formulation and resolution method for the p-center "
    "problem",
)
def p_center_covering(
    rng: Generator,
    sites: int = size(30, 2, 2000),
    customers: int = size(30, 2, 5000),
    radii: int = size(25, 2, 1000),
    center_share: float = data(0.15, 0.01, 0.9),
    clustering: float = data(0.3, 0, 1),
    levels: str = choice(
        exceeded="a binary says that a radius is exceeded",
        ordered="a binary says that a radius is exceeded, and these binaries are ordered",
        selected="exactly one radius is selected",
    ),
    count: str = choice(exactly="exactly p centers are chosen", at_most="at most p centers are chosen"),
    backup: bool = option("each customer needs a second center within the radius"),
) -> Instance:
    """The p-center problem as a sequence of covering problems. Find the smallest of the distinct distances
    at which p centers cover every customer, with no assignment variables."""
    needed = 2 if backup else 1
    centers = max(needed, int(center_share * sites))
    distance = distances(points(rng, customers, clustering), points(rng, sites))
    # The optimum lies between the radius that all sites reach and the one that the first p reach.
    least, most = (np.sort(distance[:, :end], axis=1)[:, needed - 1].max() for end in (sites, centers))
    # Distances are whole numbers, in a unit that leaves at most `radii` distinct ones between the two.
    scale = (radii - 1) / max(most - least, 0.1 * most)
    distance, least, most = (np.ceil(scale * length) for length in (distance, least, most))
    radius = np.unique(distance[(least <= distance) & (distance <= most)])
    covers = (distance <= radius[:, None, None]).reshape(-1, sites)

    model = Model()
    is_center = model.binary(sites, name="is_center")
    level = model.binary(len(radius), name="level")
    model.add(
        is_center.sum() == centers if count == "exactly" else is_center.sum() <= centers, name="centers"
    )
    cover = is_center.combine(covers).reshape(len(radius), customers)
    if levels == "selected":
        model.minimize(radius @ level)
        model.add(level.sum() == 1, name="one_radius")
        model.add(cover >= needed * level[:, None], name="cover")
        model.start(level[-1], 1)
    else:
        # Level k is paid for unless radius k - 1 is enough.
        model.minimize(np.diff(radius, prepend=0) @ level)
        model.add(level[0] == 1, name="first_level")
        model.add(cover + needed * level.shift(-1)[:, None] >= needed, name="cover")
        if levels == "ordered":
            model.add(level[1:] <= level[:-1], name="level_order")
        model.start(level, 1)

    model.start(is_center[:centers], 1)
    return model.build()

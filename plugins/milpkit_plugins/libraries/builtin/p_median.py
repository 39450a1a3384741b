"""The p-median problem: a given number of sites, as near as possible to the customers on average."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, concatenate, data, formulation, option, size
from milpkit.sampling import distances, integers, one_hot, points


@formulation("p-median", reference="ReVelle and Swain (1970), Central facilities location")
def p_median(
    rng: Generator,
    sites: int = size(25, 2, 3000),
    customers: int = size(25, 2, 10_000),
    reach: float = size(1.0, 0.02, 1),
    median_share: float = data(0.2, 0.01, 0.9),
    max_demand: int = data(20, 1, 10_000),
    tightness: float = data(0.85, 0.2, 1),
    clustering: float = data(0.3, 0, 1),
    linking: str = choice(
        strong="each assignment is tied to its median",
        capacitated="each site has a capacity, and each assignment is tied to its median",
        capacity_linked="only the capacity rows tie assignments to medians, as in capacitated clustering",
    ),
    binary_assignment: bool = option("the assignments are binary", default=True),
    count: str = choice(exactly="exactly p medians are chosen", at_most="at most p medians are chosen"),
) -> Instance:
    """The p-median problem, or k-medoids clustering. Choose p sites and assign every customer to one, so
    that the total demand-weighted distance is least; sites have no fixed cost."""
    medians = max(1, int(median_share * sites))
    demand = integers(rng, max_demand, customers)
    distance = np.ceil(distances(points(rng, sites, clustering), points(rng, customers, clustering)))
    home = one_hot(rng.permutation(customers) % medians, sites).T
    lane = home | (distance <= np.quantile(distance, reach, axis=0))
    capacity = max(np.ceil(demand.sum() / medians / tightness), (home @ demand).max())

    model = Model()
    is_median = model.binary(sites, name="is_median")
    serves = model.variables(lane.shape, 0, 1, integral=binary_assignment, where=lane, name="serves")
    model.minimize((distance * demand * serves).sum())
    model.add(serves.sum(axis=0) == 1, name="assign")
    model.add(
        is_median.sum() == medians if count == "exactly" else is_median.sum() <= medians, name="medians"
    )
    if linking == "capacity_linked":
        model.add(serves @ demand <= capacity * is_median, name="capacity")
    else:
        model.add(serves <= is_median[:, None], where=lane, name="link")
    if linking == "capacitated":
        model.add(serves @ demand <= capacity, name="capacity")

    model.start(is_median[:medians], 1)
    model.start(serves, home)
    return model.build()


@formulation(
    "p-median-radius",
    family="p-median",
    reference="Elloumi (2010), A tighter formulation of the p-median problem",
)
def p_median_radius(
    rng: Generator,
    sites: int = size(30, 4, 2000),
    customers: int = size(30, 2, 5000),
    depth: float = size(1.0, 0.02, 1),
    median_share: float = size(0.1, 0.01, 0.9),
    noise: float = data(0.5, 0, 1),
    levels: str = choice(
        chain="each distance level is linked to the one before",
        covering="each distance level has a covering row over all nearer sites",
        products="the cost is a pseudo-Boolean polynomial in the closed sites, with linearised products",
    ),
    binary_levels: bool = option("the level variables are binary"),
    count: str = choice(exactly="exactly p medians are chosen", at_most="at most p medians are chosen"),
) -> Instance:
    """The p-median problem in the radius formulation, without assignment variables. A customer pays for
    each step along its list of nearest sites while none so far is open, up to a given depth."""
    medians = max(1, min(sites - 2, int(median_share * sites)))
    distance = distances(points(rng, customers), points(rng, sites))
    distance = np.ceil(10 * ((1 - noise) * distance + noise * rng.uniform(0, 100, distance.shape)))
    steps = max(2, round(depth * (sites - medians)))
    ranked, nearest = np.sort(distance, axis=1), distance.argsort(axis=1)[:, :steps]
    extra = np.diff(ranked)[:, :steps]
    is_chosen = np.arange(sites) < medians
    all_closed = is_chosen[nearest].cumsum(axis=1) == 0

    model = Model()
    if levels == "products":
        is_closed = model.binary(sites, name="is_closed")
        product = model.variables((customers, steps - 1), 0, 1, integral=binary_levels, name="product")
        beyond = concatenate([is_closed[nearest[:, :1]], product], axis=1)
        model.add(product >= beyond[:, :-1] + is_closed[nearest[:, 1:]] - 1, name="closed_so_far")
        is_open = 1 - is_closed
        model.start(is_closed, ~is_chosen)
        model.start(product, all_closed[:, 1:])
    else:
        is_open = model.binary(sites, name="is_open")
        beyond = model.variables((customers, steps), 0, 1, integral=binary_levels, name="beyond")
        if levels == "chain":
            model.add(beyond + is_open[nearest] >= beyond.shift() + (np.arange(steps) == 0), name="chain")
        else:
            model.add(beyond + is_open[nearest].cumsum() >= 1, name="cover")
        model.start(is_open, is_chosen)
        model.start(beyond, all_closed)
    model.add(is_open.sum() == medians if count == "exactly" else is_open.sum() <= medians, name="medians")
    model.minimize(ranked[:, 0].sum() + (extra * beyond).sum())
    return model.build()

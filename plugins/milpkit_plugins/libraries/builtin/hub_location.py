"""Hub location: traffic between cities is gathered at hubs, between which it travels at a discount."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import distances, one_hot, points


def gravity_traffic(rng: Generator, cities: int, mean_traffic: float, skew: float) -> np.ndarray:
    population = rng.lognormal(0, skew, cities)
    traffic = np.outer(population, population) * rng.uniform(0.5, 1.5, (cities, cities))
    return np.ceil(mean_traffic * traffic / traffic.mean()) * (1 - np.eye(cities))


@formulation(
    "hub-location",
    reference="Ernst and Krishnamoorthy (1996), Efficient algorithms for the uncapacitated single "
    "allocation p-hub median problem",
)
def hub_location(
    rng: Generator,
    cities: int = size(10, 3, 200),
    candidate_share: float = size(1.0, 0.05, 1),
    hub_share: float = data(0.3, 0.02, 0.9),
    mean_traffic: float = data(20.0, 1, 10_000),
    skew: float = data(0.6, 0, 1.5),
    discount: float = data(0.6, 0.1, 1),
    hubs: str = choice(median="exactly p hubs are located", fixed_cost="hubs are opened at a fixed cost"),
    capacitated: bool = option("each hub can sort a limited amount of traffic"),
    direct_transfer: bool = option("traffic leaves only the hub of its origin, so it visits two at most"),
    link_costs: bool = option("the links between hubs are opened at a fixed cost"),
) -> Instance:
    """Single allocation hub location in a hub-and-spoke airline or postal network, flow formulation. Each
    city sends and receives through one hub; pay for collection, discounted transfer and distribution."""
    traffic = gravity_traffic(rng, cities, mean_traffic, skew)
    distance = np.ceil(distances(points(rng, cities, 0.3)))
    sent, received = traffic.sum(axis=1), traffic.sum(axis=0)
    sites = max(2, round(candidate_share * cities))
    count = max(1, round(hub_share * sites))
    home = one_hot(np.arange(cities) % count, sites)
    capacity = np.maximum(sent @ home, np.ceil(sent.sum() / count * rng.uniform(0.8, 1.6, sites)))
    opening = np.ceil(20 * sent.sum() / count * rng.uniform(0.7, 1.3, sites)) * (hubs == "fixed_cost")
    between, apart = distance[:sites, :sites], ~np.eye(sites, dtype=bool)

    model = Model()
    assigned = model.binary((cities, sites), name="assigned")
    flow = model.continuous((cities, sites, sites), where=apart, name="flow")
    linked = model.binary((sites, sites), where=apart & link_costs, name="linked")
    is_hub = assigned[np.diag_indices(sites)]
    access = ((sent + received)[:, None] * distance[:, :sites] * assigned).sum()
    transfer = (between * (discount * flow.sum(axis=0) + mean_traffic * linked)).sum()
    model.minimize(access + transfer + opening @ is_hub)
    model.add(assigned.sum(axis=1) == 1, name="assign")
    model.add(assigned <= is_hub, name="link")
    model.add(
        flow.sum(axis=2) - flow.sum(axis=1) == sent[:, None] * assigned - traffic @ assigned, name="balance"
    )
    if hubs == "median":
        model.add(is_hub.sum() == count, name="hubs")
    if capacitated:
        model.add(sent @ assigned <= capacity * is_hub, name="capacity")
    if direct_transfer:
        model.add(flow.sum(axis=2) <= sent[:, None] * assigned, name="direct")
    if link_costs:
        model.add(flow.sum(axis=0) <= sent.sum() * linked, name="link_open")
        model.add(linked <= is_hub, where=apart, name="hub_to")
        model.add(linked <= is_hub[:, None], where=apart, name="hub_from")

    model.start(assigned, home)
    model.start(flow, home[:, :, None] * (traffic @ home)[:, None])
    model.start(linked[:count, :count], 1)
    return model.build()


@formulation(
    "hub-location-multiple",
    family="hub-location",
    reference="Campbell (1994), Integer programming formulations of discrete hub location problems",
)
def hub_location_multiple(
    rng: Generator,
    cities: int = size(8, 3, 150),
    candidate_share: float = size(0.7, 0.05, 1),
    pair_share: float = size(1.0, 0.05, 1),
    hub_share: float = data(0.4, 0.02, 0.9),
    mean_traffic: float = data(20.0, 1, 10_000),
    skew: float = data(0.6, 0, 1.5),
    discount: float = data(0.6, 0.1, 1),
    hubs: str = choice(median="exactly p hubs are located", fixed_cost="hubs are opened at a fixed cost"),
    linking: str = choice(
        facets="one row ties all of a pair's routes through a hub to that hub",
        by_position="separate rows tie the first and the second hub of a pair's routes",
        by_route="every route is tied to both of its hubs",
    ),
    capacitated: bool = option("each hub can collect a limited amount of traffic"),
    binary_routes: bool = option("each pair takes a single route"),
) -> Instance:
    """Multiple allocation hub location, four-index path formulation. Every origin-destination pair chooses
    its own route through one or two open hubs, with a discount on the leg between them."""
    traffic = gravity_traffic(rng, cities, mean_traffic, skew)
    distance = np.ceil(distances(points(rng, cities, 0.3)))
    pairs = rng.permutation(np.argwhere(np.triu(traffic)))
    origins, destinations = pairs[: max(2, round(pair_share * len(pairs)))].T
    volume = traffic[origins, destinations]
    sites = max(2, round(candidate_share * cities))
    count = max(1, round(hub_share * sites))
    spoke = distance[:, :sites]
    fare = spoke[origins, :, None] + discount * spoke[:sites] + spoke[destinations, None]
    home = one_hot(np.arange(len(volume)) % count, sites)
    capacity = np.maximum(volume @ home, np.ceil(volume.sum() / count * rng.uniform(0.8, 1.6, sites)))
    opening = np.ceil(20 * volume.sum() / count * rng.uniform(0.7, 1.3, sites)) * (hubs == "fixed_cost")

    model = Model()
    is_hub = model.binary(sites, name="is_hub")
    route = model.variables(fare.shape, 0, 1, integral=binary_routes, name="route")
    model.minimize((volume[:, None, None] * fare * route).sum() + opening @ is_hub)
    model.add(route.sum(axis=(1, 2)) == 1, name="demand")
    first, second = route.sum(axis=2), route.sum(axis=1)
    only = route[:, np.arange(sites), np.arange(sites)]
    if linking == "facets":
        model.add(first + second - only <= is_hub, name="link")
    elif linking == "by_position":
        model.add(first <= is_hub, name="link_first")
        model.add(second <= is_hub, name="link_second")
    else:
        model.add(route <= is_hub[:, None], name="link_first")
        model.add(route <= is_hub, where=~np.eye(sites, dtype=bool), name="link_second")
    if hubs == "median":
        model.add(is_hub.sum() == count, name="hubs")
    if capacitated:
        model.add(volume @ first <= capacity * is_hub, name="capacity")

    model.start(is_hub[:count], 1)
    model.start(only, home)
    return model.build()

"""Telecommunication network design: buy capacity in modules, so that all traffic can be routed."""

import numpy as np
from numpy.random import Generator
from scipy import sparse

from milpkit import Expression, Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import (
    both_ways,
    candidate_paths,
    incidence,
    node_pairs,
    random_graph,
    shortest_paths,
    simple_edges,
    two_way_network,
)
from milpkit.sampling import integers, one_hot, points

FAMILY = "network-design"


def traffic_matrix(rng: Generator, nodes: int, source_share: float, mean_demand: float) -> np.ndarray:
    """Gravity demands from the first nodes, one row each, to all others."""
    weight = rng.lognormal(-0.18, 0.6, nodes)
    sources = max(1, round(source_share * nodes))
    return np.ceil(mean_demand * np.outer(weight[:sources], weight)) * (1 - np.eye(sources, nodes))


def source_flows(
    model: Model, tails: np.ndarray, heads: np.ndarray, length: np.ndarray, traffic: np.ndarray, whole: bool
) -> Expression:
    """One conserved flow for all the traffic of each source, started on shortest paths."""
    sources, nodes = traffic.shape
    flow = model.variables(
        (sources, len(tails)),
        integral=whole,
        where=heads != np.arange(sources)[:, None],
        name="flow",
        labels=[None, (tails, heads)],
    )
    supply = traffic.sum(axis=1, keepdims=True) * np.eye(sources, nodes) - traffic
    model.add(flow @ incidence(tails, heads, nodes).T == supply, name="balance")
    origins, destinations = traffic.nonzero()
    amounts = sparse.csr_array((traffic[origins, destinations], (origins, np.arange(len(origins)))))
    model.start(flow, (amounts @ shortest_paths(tails, heads, length, origins, destinations)).toarray())
    return flow


def module_catalogue(length: np.ndarray, modules: int, largest: float) -> tuple[np.ndarray, np.ndarray]:
    """Capacities, the largest first, and their prices on each link, with economies of scale."""
    scale = np.geomspace(1, max(4.0 ** (1 - modules), 1 / 64), modules)
    return np.ceil(largest * scale), np.ceil(100 * (10 + length[:, None]) * scale**0.7)


def both_directions(load: Expression) -> Expression:
    return load.reshape(2, -1).sum(axis=0)


@formulation(FAMILY, reference="Orlowski et al. (2010), SNDlib 1.0: survivable network design library")
def network_design(
    rng: Generator,
    nodes: int = size(15, 3, 400),
    degree: float = size(4.0, 2, 60),
    source_share: float = size(1.0, 0.02, 1),
    modules: int = size(3, 1, 100),
    mean_demand: float = data(50.0, 1, 1_000_000),
    module_ratio: float = data(2.0, 0.1, 200),
    locality: float = data(0.8, 0, 1),
    capacities: str = choice(
        modular="any whole number of each module may be installed",
        explicit="each link gets at most one capacity from a list",
        setup="a link has a setup cost before modules can be installed",
    ),
    links: str = choice(
        undirected="the two directions share a link's capacity",
        bidirected="each direction has the link's full capacity",
    ),
    cut_sets: bool = option("rounded cut-set inequalities put enough modules round each node"),
    existing: bool = option("an existing network is expanded, with variables for the spare capacity"),
) -> Instance:
    """Capacitated network design, or network loading, with modular link capacities as in SNDlib. Install
    capacity on the links of a backbone so that a multicommodity flow can carry the traffic matrix."""
    tails, heads, length = two_way_network(rng, nodes, degree, locality)
    edges = len(tails) // 2
    traffic = traffic_matrix(rng, nodes, source_share, mean_demand)

    model = Model()
    flow = source_flows(model, tails, heads, length * rng.uniform(0.5, 2, 2 * edges), traffic, whole=False)
    load = flow.sum(axis=0).reshape(2, edges)
    if links == "undirected":
        load = load.sum(axis=0)[None]
    peak = model.value(load).max(axis=0)
    largest = max(module_ratio * peak.mean(), peak.max() if capacities == "explicit" else 1)
    capacity, price = module_catalogue(length[:edges], modules, largest)
    installed = existing * np.round(peak.mean() * rng.uniform(0, 0.5, edges))
    most = 1 if capacities == "explicit" else np.inf
    bought = model.integer((edges, modules), upper=most, name="bought")
    model.start(bought[:, 0], np.ceil(peak / capacity[0]))
    cost = (price * bought).sum()
    if existing:
        spare = model.continuous(load.shape, name="spare")
        model.add(load + spare == bought @ capacity + installed, name="capacity")
        model.start(spare, model.value(bought @ capacity + installed - load))
        cost += (flow @ length).sum() * 10 / capacity[0]
    else:
        model.add(load <= bought @ capacity, name="capacity")
    if capacities == "explicit":
        model.add(bought.sum(axis=1) <= 1, name="one_capacity")
    elif capacities == "setup":
        is_built = model.binary(edges, name="is_built")
        model.add(bought.sum(axis=1) <= (1 + np.ceil(peak.max() / capacity[0])) * is_built, name="setup")
        model.start(is_built, 1)
        cost += price[:, 0] @ is_built
    if cut_sets:
        touches = abs(incidence(tails[:edges], heads[:edges], nodes))
        short = traffic.sum(axis=0) - touches @ installed
        model.add(
            bought.sum(axis=1).combine(touches) >= np.ceil(short / capacity[0]),
            where=short > 0,
            name="cut_set",
        )
    model.minimize(cost)
    return model.build()


@formulation(
    f"{FAMILY}-paths",
    family=FAMILY,
    reference="Pióro and Medhi (2004), Routing, flow, and capacity design in communication and computer "
    "networks",
)
def network_design_paths(
    rng: Generator,
    nodes: int = size(20, 3, 500),
    degree: float = size(4.0, 2, 30),
    demands: int = size(80, 2, 30_000),
    paths_each: int = size(5, 2, 40),
    modules: int = size(2, 1, 30),
    max_demand: int = data(50, 2, 1_000_000),
    module_ratio: float = data(1.0, 0.1, 100),
    locality: float = data(0.8, 0, 1),
    routing: str = choice(
        split="a demand splits freely over its paths",
        integer="a demand splits into whole channels",
        single="a demand takes a single path",
    ),
    diversified: bool = option("each demand with a choice is routed twice, on different paths"),
    node_equipment: bool = option("each node needs switches with ports for its modules"),
    oversupply: bool = option("at least the demand is routed"),
) -> Instance:
    """Network dimensioning in the link-path formulation. Route each traffic demand over its admissible
    paths and buy whole capacity modules on the links, at the least installation cost."""
    tails, heads, length = two_way_network(rng, nodes, degree, locality)
    edges = len(tails) // 2
    paths, owner = candidate_paths(rng, tails, heads, length, node_pairs(rng, nodes, demands), paths_each)
    demand = integers(rng, max_demand, demands, spread=0.9)
    amount = np.ones(demands) if routing == "single" else demand
    copies = np.minimum(np.bincount(owner), 2 if diversified else 1)
    order = np.argsort(owner, kind="stable")
    rank = np.argsort(order) - np.searchsorted(owner[order], owner)

    model = Model()
    carries = model.variables(
        len(owner), 0, 1 if routing == "single" else np.inf, integral=routing != "split", name="carries"
    )
    model.start(carries, amount[owner] * (rank < copies[owner]))
    load = both_directions(((demand / amount)[owner] * carries) @ paths)
    routed = carries.sum_by(owner, demands)
    model.add(routed >= copies * amount if oversupply else routed == copies * amount, name="demand")
    if diversified:
        model.add(carries <= amount[owner], where=copies[owner] > 1, name="diversify")
    capacity, price = module_catalogue(length[:edges], modules, module_ratio * model.value(load).mean())
    bought = model.integer((edges, modules), name="bought")
    model.add(load <= bought @ capacity, name="capacity")
    model.start(bought[:, 0], np.ceil(model.value(load) / capacity[0]))
    switches = model.integer(nodes, where=node_equipment, name="switches")
    if node_equipment:
        ports = bought.sum(axis=1).combine(abs(incidence(tails[:edges], heads[:edges], nodes)))
        model.add(ports <= 8 * switches, name="ports")
        model.start(switches, np.ceil(model.value(ports) / 8))
    model.minimize((price * bought).sum() + np.round(price.mean()) * switches.sum())
    return model.build()


@formulation(f"{FAMILY}-single-path", family=FAMILY)
def network_design_single_path(
    rng: Generator,
    nodes: int = size(12, 3, 500),
    degree: float = size(4.0, 2, 60),
    demands: int = size(25, 2, 3000),
    modules: int = size(2, 1, 30),
    offered_share: float = size(1.0, 0.05, 1),
    max_demand: int = data(100, 2, 100_000),
    module_ratio: float = data(2.0, 0.1, 100),
    locality: float = data(0.7, 0, 1),
    capacities: str = choice(
        modular="any whole number of each line type may be leased",
        explicit="each link gets at most one capacity from a list",
    ),
    cost_variables: bool = option("the cost of each link is a variable defined by an equation"),
    hop_limit: bool = option("each path has a limited number of hops"),
    cut_sets: bool = option("rounded cut-set inequalities put enough lines round each node"),
    port_limit: bool = option("each node has a limited number of ports"),
) -> Instance:
    """Private-line network design with unsplittable, non-bifurcated routing. Each demand follows a single
    path of binary arc variables, and leased lines of discrete sizes must carry the load on every link."""
    tails, heads, length = two_way_network(rng, nodes, degree, locality)
    edges = len(tails) // 2
    origins, destinations = node_pairs(rng, nodes, demands)
    demand = integers(rng, max_demand, demands)
    paths = shortest_paths(tails, heads, rng.uniform(1, 2, 2 * edges), origins, destinations)
    peak = (demand @ paths).reshape(2, edges).sum(axis=0)
    largest = max(module_ratio * peak.mean(), peak.max() if capacities == "explicit" else 1)
    capacity, price = module_catalogue(length[:edges], modules, largest)
    direction = 1.0 * one_hot(origins, nodes) - one_hot(destinations, nodes)
    ends = incidence(tails, heads, nodes)

    model = Model()
    is_forward = (heads != origins[:, None]) & (tails != destinations[:, None])
    uses = model.binary(is_forward.shape, where=is_forward, name="uses", labels=[None, (tails, heads)])
    is_offered = (np.arange(modules) == 0) | (rng.random(price.shape) < offered_share)
    leased = model.integer(
        price.shape, upper=1 if capacities == "explicit" else np.inf, where=is_offered, name="leased"
    )
    model.start(uses, paths.toarray())
    model.start(leased[:, 0], np.ceil(peak / capacity[0]))
    model.add(uses @ ends.T == direction, name="balance")
    model.add(both_directions(demand @ uses) <= leased @ capacity, name="capacity")
    if capacities == "explicit":
        model.add(leased.sum(axis=1) <= 1, name="one_capacity")
    if hop_limit:
        model.add(uses.sum(axis=1) <= paths.sum(axis=1) + 1, name="hops")
    ports = leased.sum(axis=1).combine(abs(ends[:, :edges]))
    if cut_sets:
        model.add(
            ports >= np.ceil(demand @ abs(direction) / capacity[0]),
            where=direction.any(axis=0),
            name="cut_set",
        )
    if port_limit:
        model.add(ports <= model.value(ports).max(), name="ports")
    cost = (price * leased).sum(axis=1)
    model.minimize((model.define(cost, name="cost") if cost_variables else cost).sum())
    return model.build()


@formulation(f"{FAMILY}-two-layer", family=FAMILY)
def network_design_two_layer(
    rng: Generator,
    nodes: int = size(12, 3, 300),
    degree: float = size(3.0, 2, 20),
    logical_degree: float = size(8.0, 1, 300),
    source_share: float = size(1.0, 0.02, 1),
    routes_each: int = size(1, 1, 40),
    modules: int = size(2, 1, 10),
    mean_demand: float = data(50.0, 1, 1_000_000),
    module_ratio: float = data(2.0, 0.1, 200),
    channels: int = data(40, 4, 200),
    fibres: str = choice(bought="fibres are bought in whole numbers", given="the fibres are given"),
    connectivity: bool = option("a valid inequality asks for enough lightpaths to connect the nodes"),
    routers: bool = option("each node needs routers that can switch its lightpaths"),
    integer_flow: bool = option("the flows are integer"),
) -> Instance:
    """Two-layer network design, such as IP over WDM with traffic grooming. Traffic is routed on logical
    links, whose capacity comes from lightpaths, which in turn use the channels of physical fibres."""
    tails, heads, length = two_way_network(rng, nodes, degree)
    edges = len(tails) // 2
    express = random_graph(rng, nodes, logical_degree)
    logical = simple_edges(np.append(tails, express[0]), np.append(heads, express[1]))
    routes, link = candidate_paths(rng, tails, heads, length, logical, routes_each)
    links = len(logical[0])
    traffic = traffic_matrix(rng, nodes, source_share, mean_demand)

    model = Model()
    flow = source_flows(model, *both_ways(*logical), rng.uniform(1, 2, 2 * links), traffic, integer_flow)
    load = both_directions(flow.sum(axis=0))
    capacity, price = module_catalogue(routes @ length / 10, modules, module_ratio * model.value(load).mean())
    lightpaths = model.integer(price.shape, name="lightpaths")
    model.start(lightpaths[:links, 0], np.ceil(model.value(load) / capacity[0]))
    model.add(load <= (lightpaths @ capacity).sum_by(link, links), name="capacity", labels=[logical])
    lit = both_directions((lightpaths @ np.arange(modules, 0, -1)) @ routes)
    needed = np.maximum(1, np.ceil(model.value(lit) / channels))
    laid = model.integer(edges, where=fibres == "bought", name="laid")
    model.start(laid, needed)
    model.add(lit <= channels * (laid if fibres == "bought" else needed), name="channels")
    if connectivity:
        model.add(lightpaths.sum() >= nodes - 1, name="connectivity")
    chassis = model.integer(nodes, where=routers, name="chassis")
    if routers:
        switched = (lightpaths @ capacity).sum_by(link, links).combine(abs(incidence(*logical, nodes)))
        model.add(switched <= 8 * capacity[0] * chassis, name="routers")
        model.start(chassis, np.ceil(model.value(switched) / (8 * capacity[0])))
    model.minimize((price * lightpaths).sum() + 50 * length[:edges] @ laid + 3000 * chassis.sum())
    return model.build()


@formulation(f"{FAMILY}-survivable", family=FAMILY)
def network_design_survivable(
    rng: Generator,
    nodes: int = size(14, 4, 1000),
    degree: float = size(5.0, 1, 60),
    demands: int = size(12, 1, 2000),
    max_demand: int = data(20, 1, 100_000),
    module_ratio: float = data(0.3, 0.05, 5),
    protection: str = choice(
        links="the two paths share no link", nodes="the two paths share no link and no node"
    ),
    dimensioning: bool = option("capacity modules must carry both paths, as in 1+1 dedicated protection"),
    binary_flow: bool = option("the paths are binary"),
    degree_cuts: bool = option("valid inequalities give each terminal two links"),
) -> Instance:
    """Survivable network design. Build the cheapest network in which every demand has two disjoint paths,
    a working and a backup one, so that it stays connected after any single failure."""
    places = points(rng, nodes)
    ring, chords = np.arange(nodes), random_graph(rng, nodes, degree)
    tails, heads = both_ways(
        *simple_edges(np.append(ring, chords[0]), np.append(np.roll(ring, 1), chords[1]))
    )
    edges = len(tails) // 2
    length = np.ceil(np.hypot(*(places[tails] - places[heads]).T))[:edges]
    origins, destinations = node_pairs(rng, nodes, demands)
    demand = integers(rng, max_demand, demands)
    direction = 1.0 * one_hot(origins, nodes) - one_hot(destinations, nodes)
    ends, module = incidence(tails, heads, nodes), np.ceil(module_ratio * demand.sum())

    model = Model()
    is_built = model.binary(edges, name="is_built")
    flow = model.variables(
        (demands, 2 * edges), 0, 1, integral=binary_flow, name="flow", labels=[None, (tails, heads)]
    )
    bought = model.integer(edges, where=dimensioning, name="bought")
    model.minimize(length @ (is_built + bought / 2))
    model.add(flow @ ends.T == 2 * direction, name="balance")
    on_link = flow.reshape(demands, 2, edges).sum(axis=1)
    model.add(on_link <= is_built, name="disjoint_links")
    if protection == "nodes":
        model.add(flow.sum_by(heads, nodes, axis=1) <= 1, where=direction == 0, name="disjoint_nodes")
    if dimensioning:
        model.add(demand @ on_link <= module * bought, name="capacity")
    if degree_cuts:
        model.add(is_built.combine(abs(ends[:, :edges])) >= 2, where=direction.any(axis=0), name="degree")

    # The known paths go both ways round the ring.
    for way in (1, -1):
        ahead = way * (tails - origins[:, None]) % nodes < (way * (destinations - origins) % nodes)[:, None]
        model.start(flow[ahead & (heads == (tails + way) % nodes)], 1)
    model.start(is_built, 1)
    model.start(bought, np.ceil(demand.sum() / module))
    return model.build()


@formulation(
    f"{FAMILY}-topology",
    family=FAMILY,
    reference="Bienstock and Günlük (1995), Computational experience with a difficult mixed-integer "
    "multicommodity flow problem",
)
def network_design_topology(
    rng: Generator,
    nodes: int = size(8, 4, 120),
    arc_share: float = size(1.0, 0.05, 1),
    source_share: float = size(1.0, 0.05, 1),
    ports: int = data(2, 1, 8),
    mean_demand: float = data(10.0, 1, 100_000),
    looseness: float = data(1.0, 1, 20),
    linking: str = choice(
        strong="each source's flow is tied to the arc being chosen",
        aggregated="a big-M row ties the total flow to the arc being chosen",
        both="both the total flow and each source's flow are tied to the arc being chosen",
    ),
    degrees: str = choice(exactly="every port is used", at_most="ports may stay unused"),
    load_variables: bool = option("the load on each arc is a variable defined by an equation"),
) -> Instance:
    """Logical topology design of a lightwave or ATM network. Choose a directed graph with a fixed in-degree
    and out-degree and route all traffic on it, so that the congestion, the highest arc load, is least."""
    traffic = traffic_matrix(rng, nodes, source_share, mean_demand)
    reach = min(ports, nodes - 1)
    offset = (np.arange(nodes) - np.arange(nodes)[:, None]) % nodes
    tails, heads = ((offset > 0) & ((offset <= reach) | (rng.random(offset.shape) < arc_share))).nonzero()
    circulant = offset[tails, heads] <= reach

    model = Model()
    flow = source_flows(model, tails, heads, np.where(circulant, 1.0, nodes), traffic, whole=False)
    chosen = model.binary(len(tails), name="chosen", labels=[(tails, heads)])
    congestion = model.continuous(name="congestion")
    model.minimize(congestion)
    load = (
        model.define(flow.sum(axis=0), name="load", labels=[(tails, heads)])
        if load_variables
        else flow.sum(axis=0)
    )
    model.add(load <= congestion, name="most_load", labels=[(tails, heads)])
    for name, end in (("out", tails), ("in", heads)):
        used = chosen.sum_by(end, nodes)
        model.add(used == reach if degrees == "exactly" else used <= reach, name=f"{name}_degree")
    if linking != "aggregated":
        model.add(
            flow <= traffic.sum(axis=1, keepdims=True) * chosen,
            where=heads != np.c_[: len(traffic)],
            name="link",
            labels=[None, (tails, heads)],
        )
    if linking != "strong":
        model.add(
            load <= np.ceil(looseness * model.value(load).max()) * chosen,
            name="link_total",
            labels=[(tails, heads)],
        )

    model.start(chosen, circulant)
    model.start(congestion, model.value(load).max())
    return model.build()

"""The travelling salesman problem and its relatives: one tour, and ways to forbid subtours."""

import numpy as np
from numpy.random import Generator
from scipy import sparse

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import incidence, near_arcs, nearest_neighbour_tour, tour_matrix
from milpkit.sampling import distances, integers, one_hot, points


def travel_costs(rng: Generator, cities: int, clustering: float, asymmetry: float = 0.0) -> np.ndarray:
    detour = 1 + asymmetry * rng.uniform(-0.9, 0.9, (cities, cities))
    return np.ceil(10 * distances(points(rng, cities, clustering)) * detour)


def known_tour(cost: np.ndarray, arc_share: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A greedy tour, its arcs, and the arcs of the model: the short ones and the tour's."""
    tour = nearest_neighbour_tour(cost)
    driven = tour_matrix(tour, len(cost))
    return tour, driven, near_arcs(cost, arc_share) | driven | driven.T


@formulation(
    "tsp",
    reference="Miller, Tucker and Zemlin (1960), Integer programming formulation of traveling salesman "
    "problems; "
    "Desrochers and Laporte (1991), Improvements and extensions to the Miller-Tucker-Zemlin "
    "subtour elimination constraints",
)
def tsp(
    rng: Generator,
    cities: int = size(25, 4, 1500),
    arc_share: float = size(1.0, 0.03, 1),
    clustering: float = data(0.3, 0, 1),
    asymmetry: float = data(0.0, 0, 1),
    looseness: float = data(1.0, 1, 1000),
    lifted: bool = option("the ordering constraints are lifted with the reverse arc"),
    integer_order: bool = option("the positions in the tour are integer variables"),
    two_cycles: bool = option("subtours of two cities are cut off explicitly"),
    bounds_as_rows: bool = option("the bounds on the positions are written as constraints"),
    loops: bool = option("the arcs from a city to itself exist and are fixed to zero by constraints"),
) -> Instance:
    """Travelling salesman problem (TSP) with Miller-Tucker-Zemlin (MTZ) subtour elimination. Find the
    shortest tour that enters and leaves each city once; big-M rows order the cities along it."""
    cost = travel_costs(rng, cities, clustering, asymmetry)
    tour, driven, arc = known_tour(cost, arc_share)
    big_m = np.ceil(looseness * (cities - 1))

    model = Model()
    others = range(1, cities)
    goes = model.binary((cities, cities), where=arc | (loops & np.eye(cities, dtype=bool)), name="goes")
    first, last = (0, np.inf) if bounds_as_rows else (1, cities - 1)
    position = model.variables(
        cities - 1, first, last, integral=integer_order, name="position", labels=[others]
    )
    model.minimize((cost * goes).sum())
    model.add(goes.sum(axis=1) == 1, name="leave")
    model.add(goes.sum(axis=0) == 1, name="enter")
    inner = goes[1:, 1:]
    order = position[:, None] - position + big_m * inner
    model.add(
        (order + (big_m - 2) * inner.T if lifted else order) <= big_m - 1,
        where=arc[1:, 1:],
        name="order",
        labels=[others, others],
    )
    if two_cycles:
        model.add(goes + goes.T <= 1, where=np.triu(arc), name="two_cycle")
    if bounds_as_rows:
        model.add(position >= 1, name="first_position", labels=[others])
        model.add(position <= cities - 1, name="last_position", labels=[others])
    if loops:
        model.add(goes[np.diag_indices(cities)] == 0, name="no_loop")

    model.start(goes, driven)
    model.start(position, np.argsort(tour)[1:])
    return model.build()


@formulation(
    "tsp-flow",
    family="tsp",
    reference="Gavish and Graves (1978), The travelling salesman problem and related problems",
)
def tsp_flow(
    rng: Generator,
    cities: int = size(15, 4, 400),
    arc_share: float = size(1.0, 0.03, 1),
    clustering: float = data(0.3, 0, 1),
    commodities: str = choice(
        single="a single commodity flow drops one unit at each city",
        multiple="a multicommodity flow sends one unit to each city separately",
    ),
    undirected: bool = option("the problem is symmetric: each city touches two chosen edges"),
    integer_flow: bool = option("the flows are integer"),
    root_balance: bool = option("flow conservation is also stated at the first city", default=True),
) -> Instance:
    """Travelling salesman problem with flow-based subtour elimination. The salesman carries goods from the
    first city to all others along the chosen arcs, which keeps the shortest tour connected."""
    cost = travel_costs(rng, cities, clustering)
    tour, driven, arc = known_tour(cost, arc_share)
    tails, heads = arc.nonzero()
    receives = np.eye(cities)[1:] if commodities == "multiple" else (np.arange(cities) > 0)[None] * 1.0
    amount = receives.sum(axis=1, keepdims=True)
    supply = amount * one_hot(np.array(0), cities) - receives

    model = Model()
    goes = model.binary((cities, cities), where=np.triu(arc) if undirected else arc, name="goes")
    flow = model.variables(
        (len(supply), len(tails)), integral=integer_flow, name="flow", labels=[None, (tails, heads)]
    )
    model.minimize((cost * goes).sum())
    usable = goes + goes.T if undirected else goes
    model.add(usable.sum(axis=1) == (2 if undirected else 1), name="leave")
    if not undirected:
        model.add(goes.sum(axis=0) == 1, name="enter")
    balance = flow @ incidence(tails, heads, cities).T
    model.add(balance == supply, where=root_balance | (np.arange(cities) > 0), name="balance")
    model.add(flow <= amount * usable[tails, heads], name="link", labels=[None, (tails, heads)])

    model.start(goes, driven | driven.T if undirected else driven)
    on_board = supply[:, tour].cumsum(axis=1)[:, np.argsort(tour)]
    model.start(flow, on_board[:, tails] * driven[tails, heads])
    return model.build()


@formulation(
    "tsp-subtour",
    family="tsp",
    reference="Dantzig, Fulkerson and Johnson (1954), Solution of a large-scale traveling-salesman problem",
)
def tsp_subtour(
    rng: Generator,
    cities: int = size(30, 4, 2000),
    arc_share: float = size(1.0, 0.03, 1),
    cuts_per_city: float = size(1.0, 0, 20),
    largest_subset: int = size(8, 3, 60),
    clustering: float = data(0.5, 0, 1),
    directed: bool = option("the tour is directed, with one arc into and one out of each city"),
    cuts: str = choice(
        packing="a subset holds fewer chosen edges than cities",
        cutset="the tour must cross the border of each subset",
        lazy="only the degree constraints are stated, and subtour elimination is left to lazy constraints",
    ),
    length_variable: bool = option("the tour length is a variable defined by an equation"),
) -> Instance:
    """Symmetric travelling salesman problem in the Dantzig-Fulkerson-Johnson (DFJ) edge formulation, as a
    cutting-plane method holds it: degree constraints, and subtour elimination for groups of nearby
    cities only. It is a relaxation, so its optimum may still have subtours."""
    cost = travel_costs(rng, cities, clustering)
    _, driven, arc = known_tour(cost, arc_share)
    count = round(cuts_per_city * cities)
    members = np.minimum(rng.integers(3, largest_subset, count, endpoint=True), cities - 1)
    rank = cost.argsort(axis=1).argsort(axis=1)
    subsets = np.unique(rank[rng.integers(cities, size=count)] < members[:, None], axis=0)
    tails, heads = (arc if directed else np.triu(arc)).nonzero()
    ends = incidence(tails, heads, cities)
    # Within a subset, the degrees count an inner edge twice and a crossing edge once.
    crossing = abs(sparse.csr_array(subsets * 1.0) @ ends)
    inside = (sparse.csr_array(subsets * 1.0) @ abs(ends) - crossing) / 2

    model = Model()
    goes = model.binary(len(tails), name="goes", labels=[(tails, heads)])
    model.start(goes, (driven if directed else driven | driven.T)[tails, heads])
    if directed:
        model.add(goes.sum_by(tails, cities) == 1, name="leave")
        model.add(goes.sum_by(heads, cities) == 1, name="enter")
    else:
        model.add(goes.combine(abs(ends)) == 2, name="degree")
    if cuts == "packing":
        model.add(goes.combine(inside) <= subsets.sum(axis=1) - 1, name="subtour")
    elif cuts == "cutset":
        model.add(goes.combine(crossing) >= 2, name="subtour")
    length = cost[tails, heads] @ goes
    model.minimize(model.define(length, name="length") if length_variable else length)
    return model.build()


@formulation(
    "tsp-time-windows",
    family="tsp",
    reference="Ascheuer, Fischetti and Grötschel (2001), Solving the asymmetric travelling salesman "
    "problem with time windows by branch-and-cut",
)
def tsp_time_windows(
    rng: Generator,
    cities: int = size(25, 4, 1200),
    window_share: float = size(0.5, 0.03, 2),
    service_time: int = data(50, 1, 10_000),
    clustering: float = data(0.3, 0, 1),
    looseness: float = data(1.0, 1, 100),
    timing: str = choice(
        big_m="big-M constraints carry the start times along the tour",
        arc_flow="each arc has its own time variable, which needs no big-M",
    ),
    lateness: bool = option("time windows are soft, and lateness is penalised"),
    integer_times: bool = option("the times are integer"),
    two_cycles: bool = option("subtours of two cities are cut off explicitly"),
) -> Instance:
    """Travelling salesman problem with time windows (TSPTW). Sequence the visits of one vehicle or machine
    so that each starts between its release time and its deadline, at the least travel cost."""
    cost = travel_costs(rng, cities, clustering)
    duration = cost + service_time
    tour = nearest_neighbour_tour(cost * rng.lognormal(0, 0.7, cost.shape))
    arrival = np.append(0, duration[tour[:-1], tour[1:]].cumsum())[np.argsort(tour)]
    before, after = np.round(window_share * arrival.max() * rng.random((2, cities)))
    release, due = np.maximum(0, arrival - before), arrival + after
    deadline = due + lateness * np.round(duration.mean())
    deadline[0] = 0
    arc = (release[:, None] + duration <= deadline) | (np.arange(cities) == 0)
    arc[0, 0] = False
    tails, heads = (arc & ~np.eye(cities, dtype=bool)).nonzero()

    model = Model()
    goes = model.binary(len(tails), name="goes", labels=[(tails, heads)])
    model.start(goes, tour_matrix(tour, cities)[tails, heads])
    model.add(goes.sum_by(tails, cities) == 1, name="leave")
    model.add(goes.sum_by(heads, cities) == 1, name="enter")
    if timing == "big_m":
        start = model.variables(cities, release, deadline, integral=integer_times, name="start")
        model.start(start, arrival)
        big_m = np.ceil(looseness * np.maximum(0, deadline[tails] + duration[tails, heads] - release[heads]))
        model.add(
            start[tails] + duration[tails, heads] - start[heads] <= big_m * (1 - goes),
            where=heads > 0,
            name="timing",
            labels=[(tails, heads)],
        )
    else:
        leaves = model.variables(len(tails), integral=integer_times, name="leaves", labels=[(tails, heads)])
        model.start(leaves, arrival[tails] * model.value(goes))
        start = leaves.sum_by(tails, cities)
        model.add(
            (leaves + duration[tails, heads] * goes).sum_by(heads, cities)[1:] <= start[1:],
            name="timing",
            labels=[range(1, cities)],
        )
        model.add(
            leaves >= release[tails] * goes, where=release[tails] > 0, name="release", labels=[(tails, heads)]
        )
        model.add(leaves <= deadline[tails] * goes, name="deadline", labels=[(tails, heads)])
    late = model.continuous(cities, where=lateness, name="late")
    if lateness:
        model.add(start[1:] - late[1:] <= due[1:], name="due", labels=[range(1, cities)])
    if two_cycles:
        both = goes.sum_by(np.minimum(tails, heads) * cities + np.maximum(tails, heads), cities**2)
        model.add(
            both <= 1,
            where=np.triu(arc & arc.T).ravel(),
            name="two_cycle",
            labels=[np.divmod(np.arange(cities**2), cities)],
        )
    model.minimize(cost[tails, heads] @ goes + late.sum())
    return model.build()


@formulation(
    "tsp-prize-collecting",
    family="tsp",
    reference="Vansteenwegen et al. (2011), The orienteering problem: a survey",
)
def tsp_prize_collecting(
    rng: Generator,
    cities: int = size(22, 4, 1200),
    arc_share: float = size(1.0, 0.03, 1),
    max_prize: int = data(100, 1, 10_000),
    visited_share: float = data(0.5, 0.1, 0.95),
    clustering: float = data(0.3, 0, 1),
    goal: str = choice(
        quota="the shortest tour must collect a quota of prizes",
        orienteering="the tour collects the most prizes within a travel budget, as in orienteering",
        profit="the tour maximises its prizes less its travel cost",
    ),
    subtours: str = choice(mtz="MTZ ordering forbids subtours", flow="a commodity flow forbids subtours"),
    arc_linking: bool = option("an edge can be used only if its end is visited"),
) -> Instance:
    """Prize-collecting travelling salesman, selective TSP or orienteering problem. Choose which cities
    to visit from the depot, and in what order, trading their rewards against the length of the tour."""
    cost = travel_costs(rng, cities, clustering)
    prize = integers(rng, max_prize, cities)
    tour = nearest_neighbour_tour(cost)[: max(3, round(visited_share * cities))]
    driven = tour_matrix(tour, cities)
    arc = near_arcs(cost, arc_share) | driven | driven.T
    step = np.bincount(tour, np.arange(len(tour)), cities)

    model = Model()
    others = range(1, cities)
    goes = model.binary((cities, cities), where=arc, name="goes")
    visits = model.binary(cities, name="visits")
    model.start(goes, driven)
    model.start(visits[tour], 1)
    model.add(visits[0] == 1, name="depot")
    model.add(goes.sum(axis=1) == visits, name="leave")
    model.add(goes.sum(axis=0) == visits, name="enter")
    if subtours == "mtz":
        position = model.continuous(cities - 1, 0, cities - 1, name="position", labels=[others])
        model.add(
            position[:, None] - position + cities * goes[1:, 1:] <= cities - 1,
            where=arc[1:, 1:],
            name="order",
            labels=[others, others],
        )
        model.start(position, step[1:])
    else:
        flow = model.continuous((cities, cities), where=arc, name="flow")
        model.add((flow.sum(axis=1) - flow.sum(axis=0))[1:] == visits[1:], name="balance", labels=[others])
        model.add(flow <= (cities - 1) * goes, name="link")
        model.start(flow, step[:, None] * driven)
    if arc_linking:
        model.add(
            (goes + goes.T)[1:, 1:] <= visits[1:],
            where=arc[1:, 1:],
            name="edge_link",
            labels=[others, others],
        )
    length, collected = (cost * goes).sum(), prize @ visits
    if goal == "quota":
        model.add(collected >= model.value(collected), name="quota")
        model.minimize(length)
    elif goal == "orienteering":
        model.add(length <= model.value(length), name="budget")
        model.maximize(collected)
    else:
        price = model.value(length) / model.value(collected)
        model.maximize(price * collected - length)
    return model.build()


@formulation("tsp-generalized", family="tsp")
def tsp_generalized(
    rng: Generator,
    clusters: int = size(10, 3, 400),
    cluster_size: int = size(3, 1, 30),
    scatter: float = data(8.0, 0.5, 100),
    looseness: float = data(1.0, 1, 100),
    subtours: str = choice(
        cluster_order="MTZ constraints order the clusters",
        node_order="MTZ constraints order the clusters through a position for each node",
        flow="a commodity flow between the clusters forbids subtours",
    ),
    length_variable: bool = option("the tour length is a variable defined by an equation"),
    inner_arcs: bool = option("arcs within a cluster exist and are fixed to zero by constraints"),
    both_degrees: bool = option("each cluster is both entered once and left once"),
    partly_relaxed: bool = option("only the first clusters' arcs are binary, as in a relax-and-fix step"),
) -> Instance:
    """Generalised or set travelling salesman problem (GTSP). The nodes form clusters, such as the ways
    to fly a survey strip or to cut a part; the shortest tour visits exactly one node of each cluster."""
    nodes = clusters * cluster_size
    cluster = np.arange(nodes) // cluster_size
    cost = np.ceil(10 * distances(points(rng, clusters)[cluster] + rng.normal(0, scatter, (nodes, 2))))
    apart, other = cluster[:, None] != cluster, ~np.eye(clusters, dtype=bool)
    big_m = np.ceil(looseness * clusters)

    model = Model()
    others = range(1, clusters)
    is_binary = (cluster[:, None] < clusters / 2) | (not partly_relaxed)
    goes = model.variables((nodes, nodes), 0, 1, integral=is_binary, where=apart | inner_arcs, name="goes")
    model.start(goes, tour_matrix(np.arange(clusters) * cluster_size, nodes))
    moves = (goes * apart).reshape(clusters, cluster_size, clusters, cluster_size).sum(axis=(1, 3))
    model.add(moves.sum(axis=1) == 1, name="leave")
    if both_degrees:
        model.add(moves.sum(axis=0) == 1, name="enter")
    model.add(goes.sum(axis=1) == goes.sum(axis=0), name="continuity")
    if inner_arcs:
        model.add(goes[~apart] == 0, name="no_inner_arc")
    if subtours == "flow":
        flow = model.continuous((clusters, clusters), where=other, name="flow")
        model.add((flow.sum(axis=1) - flow.sum(axis=0))[1:] == 1, name="balance", labels=[others])
        model.add(flow <= big_m * moves, name="link")
        model.start(flow, np.arange(clusters)[:, None] * model.value(moves))
    else:
        parts = model.continuous(
            (clusters - 1, cluster_size if subtours == "node_order" else 1),
            name="parts",
            labels=[others, None],
        )
        position = parts.sum(axis=1)
        model.add(
            position[:, None] - position + big_m * moves[1:, 1:] <= big_m - 1,
            where=other[1:, 1:],
            name="order",
            labels=[others, others],
        )
        model.start(parts[:, 0], np.arange(1, clusters))
    length = (cost * goes).sum()
    model.minimize(model.define(length, name="length") if length_variable else length)
    return model.build()

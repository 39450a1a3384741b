"""Cutting stock: cut ordered widths from the fewest rolls."""

import numpy as np
from numpy.random import Generator
from scipy import sparse

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import first_fit, integers


@formulation(
    "cutting-stock",
    reference="Kantorovich (1960), Mathematical methods of organizing and planning production",
)
def cutting_stock(
    rng: Generator,
    orders: int = size(15, 2, 1000),
    max_demand: int = size(12, 2, 200),
    spare_rolls: float = size(1.2, 1, 10),
    roll_width: int = data(1000, 10, 1_000_000),
    widest_order: float = data(0.5, 0.05, 1),
    exact_demand: bool = option("orders are met exactly, with no surplus"),
    waste_variables: bool = option("each roll's trim loss is a variable defined by an equation"),
    knife_limit: bool = option("the knives limit the pieces cut from a roll"),
    symmetry_breaking: bool = option("rolls are used in order"),
) -> Instance:
    """One-dimensional cutting stock, in Kantorovich's roll-by-roll model. General integers count the pieces
    of each ordered width cut from each roll or bar; use the fewest rolls."""
    width = integers(rng, max(2, round(widest_order * roll_width)), orders, spread=0.8)
    demand = integers(rng, max_demand, orders)
    pieces = np.repeat(np.arange(orders), demand)
    roll_of_piece = first_fit(width[pieces], roll_width)
    rolls = round(spare_rolls * (roll_of_piece.max() + 1))
    known = np.bincount(pieces * rolls + roll_of_piece, minlength=orders * rolls).reshape(orders, rolls)
    knives = known.sum(axis=0).max()

    model = Model()
    cuts = model.integer((orders, rolls), name="cuts")
    used = model.binary(rolls, name="used")
    model.minimize(used.sum())
    model.add(cuts.sum(axis=1) == demand if exact_demand else cuts.sum(axis=1) >= demand, name="demand")
    if waste_variables:
        waste = model.continuous(rolls, name="waste")
        model.add(width @ cuts + waste == roll_width * used, name="width")
        model.start(waste, roll_width - width @ known)
    else:
        model.add(width @ cuts <= roll_width * used, name="width")
    if knife_limit:
        model.add(cuts.sum(axis=0) <= knives, name="knives")
    if symmetry_breaking:
        model.add(used[1:] <= used[:-1], name="symmetry")

    model.start(cuts, known)
    model.start(used, 1)
    return model.build()


def random_patterns(rng: Generator, width: np.ndarray, roll_width: int, count: int) -> sparse.csr_array:
    """Maximal cutting patterns, one per column, filled with random pieces that still fit."""
    narrow_first = np.argsort(width)
    room, pattern = np.full(count, roll_width), np.arange(count)
    found = [np.empty((2, 0), int)]
    while len(pattern := pattern[room[pattern] >= width.min()]):
        piece = narrow_first[rng.integers(np.searchsorted(width[narrow_first], room[pattern], side="right"))]
        room[pattern] -= width[piece]
        found.append(np.stack([piece, pattern]))
    pieces, patterns = np.hstack(found)
    return sparse.csr_array((np.ones(len(pieces)), (pieces, patterns)), shape=(len(width), count))


@formulation(
    "cutting-stock-patterns",
    family="cutting-stock",
    reference="Gilmore and Gomory (1961), A linear programming approach to the cutting-stock problem",
)
def cutting_patterns(
    rng: Generator,
    orders: int = size(40, 2, 20_000),
    patterns: int = size(500, 2, 1_000_000),
    pieces_per_roll: float = size(4.0, 1.7, 50),
    roll_width: int = data(1000, 100, 1_000_000),
    max_demand: int = data(100, 2, 100_000),
    surplus: str = choice(
        free="surplus pieces cost nothing",
        limited="surplus pieces are limited",
        priced="surplus pieces are variables with a holding cost",
    ),
    setups: bool = option("each pattern that is used needs a setup"),
    stock_limit: bool = option("the rolls in stock are limited"),
) -> Instance:
    """Cutting stock over enumerated cutting patterns (trim loss, paper rolls). General integers say how
    often each pattern is cut, so that every ordered width meets its demand with the fewest rolls."""
    width = integers(rng, round(roll_width / (0.6 * pieces_per_roll)), orders, spread=0.8)
    demand = integers(rng, max_demand, orders)
    # A pattern of each width alone makes sure that every order can be met.
    alone = roll_width // width
    mixed = random_patterns(rng, width, roll_width, max(1, patterns - orders))
    yields = sparse.hstack([sparse.diags_array(alone, dtype=float), mixed], format="csr")
    known = np.concatenate([np.ceil(demand / alone), np.zeros(mixed.shape[1])])

    model = Model()
    times = model.integer(len(known), name="times")
    extra = model.continuous(orders, where=surplus == "priced", name="extra")
    is_set_up = model.binary(len(known), where=setups, name="is_set_up")
    model.minimize(times.sum() + 0.1 * width / roll_width @ extra + 0.5 * is_set_up.sum())
    model.add(
        yields @ times == demand + extra if surplus == "priced" else yields @ times >= demand, name="demand"
    )
    if surplus == "limited":
        model.add(yields @ times <= np.maximum(np.ceil(1.1 * demand), yields @ known), name="surplus")
    if setups:
        model.add(times <= demand.max() * is_set_up, name="setup")
    if stock_limit:
        model.add(times.sum() <= known.sum(), name="stock")

    model.start(times, known)
    model.start(extra, yields @ known - demand)
    model.start(is_set_up, known > 0)
    return model.build()


@formulation(
    "cutting-stock-arc-flow",
    family="cutting-stock",
    reference="Valério de Carvalho (1999), Exact solution of bin-packing problems using column generation "
    "and branch-and-bound",
)
def arc_flow_cutting(
    rng: Generator,
    orders: int = size(20, 2, 2000),
    roll_width: int = size(100, 6, 20_000),
    widest_order: float = data(0.6, 0.1, 1),
    width_spread: float = data(0.8, 0.2, 1),
    max_demand: int = data(40, 1, 100_000),
    exact_demand: bool = option("orders are met exactly, with no surplus"),
    continuous_loss: bool = option("flows on the loss arcs are continuous"),
    several_stocks: bool = option("shorter rolls are also in stock, in limited numbers"),
) -> Instance:
    """Cutting stock or bin packing as an arc flow. Nodes are positions along the roll, arcs are pieces or
    trim loss, and each path is a cutting pattern; route the least integer flow that meets the demands."""
    width = -np.sort(-integers(rng, max(2, round(widest_order * roll_width)), orders, width_spread))
    demand = integers(rng, max_demand, orders)
    # Pieces are cut widest first, so an arc starts only where wider or equal pieces can end.
    reached, starts = np.arange(roll_width + 1) == 0, []
    for piece, copies in zip(width, demand, strict=True):
        for _ in range(min(copies, roll_width // piece) - 1):
            reached[piece:] |= reached[:-piece].copy()
        starts.append(np.flatnonzero(reached[:-piece]))
        reached[starts[-1] + piece] = True
    order, tails = np.repeat(np.arange(orders), list(map(len, starts))), np.concatenate(starts)
    stock = np.unique(np.ceil(roll_width * np.array([1, 0.8, 0.6] if several_stocks else [1])).astype(int))
    reached[stock] = True
    stops, nodes = np.flatnonzero(reached)[1:], roll_width + 1

    model = Model()
    cuts = model.integer(len(tails), name="cuts", labels=[(order, tails)])
    loss = model.variables(len(stops) - 1, integral=not continuous_loss, name="loss", labels=[stops[:-1]])
    rolls = model.integer(len(stock), name="rolls")
    model.minimize(stock / roll_width @ rolls)
    arriving = cuts.sum_by(tails + width[order], nodes) + loss.sum_by(stops[1:], nodes)
    leaving = cuts.sum_by(tails, nodes) + loss.sum_by(stops[:-1], nodes) + rolls.sum_by(stock, nodes)
    model.add(leaving[0] == rolls.sum(), name="source")
    model.add(arriving[1:] == leaving[1:], name="conserve", labels=[range(1, nodes)])
    made = cuts.sum_by(order, orders)
    model.add(made == demand if exact_demand else made >= demand, name="demand")
    model.add(rolls[:-1] <= 1 + demand.sum() // 20, name="stock")

    model.start(cuts, demand[order] * (tails == 0))
    model.start(loss, np.bincount(width, demand, nodes).cumsum()[stops[:-1]])
    model.start(rolls[-1], demand.sum())
    return model.build()


@formulation(
    "cutting-stock-pattern-design",
    family="cutting-stock",
    reference="Harjunkoski, Westerlund, Pörn and Skrifvars (1998), Different transformations for solving "
    "non-convex trim-loss problems by MINLP",
)
def pattern_design(
    rng: Generator,
    orders: int = size(8, 2, 500),
    patterns: int = size(6, 1, 500),
    bits: int = size(4, 1, 12),
    roll_width: int = data(2000, 20, 1_000_000),
    widest_order: float = data(0.3, 0.05, 1),
    integer_products: bool = option("the products of digits and pieces are general integers"),
    full_linearization: bool = option("each product is also bounded from below"),
    deviations: bool = option("equations measure each order's surplus and shortage, at a cost"),
    count_variables: bool = option("a general integer holds each pattern's number of repeats"),
) -> Instance:
    """Trim loss with few patterns (pattern minimisation, prepack design). Design the cutting patterns and
    choose how often to repeat each; a binary expansion of the repeats linearises the bilinear terms."""
    width = integers(rng, max(2, round(widest_order * roll_width)), orders, spread=0.6)
    most = roll_width // width
    known = random_patterns(rng, width, roll_width, patterns).toarray()
    place = 2 ** np.arange(bits)
    demand = np.ceil(known.sum(axis=1) * place.sum() * rng.uniform(0.3, 0.9, orders))

    model = Model()
    pieces = model.integer((orders, patterns), 0, most[:, None], name="pieces")
    digit, used = model.binary((patterns, bits), name="digit"), model.binary(patterns, name="used")
    product = model.variables((orders, patterns, bits), integral=integer_products, name="product")
    for block, values in (pieces, known), (digit, 1), (used, 1), (product, known[:, :, None]):
        model.start(block, values)
    repeats = model.define(digit @ place, integral=True, name="repeats") if count_variables else digit @ place
    made, cost = (product @ place).sum(axis=1), repeats.sum() + 0.1 * used.sum()
    model.add(width @ pieces <= roll_width * used, name="width")
    model.add(product <= pieces[:, :, None], name="product_pieces")
    model.add(product <= most[:, None, None] * digit, name="product_digit")
    if full_linearization:
        model.add(product >= pieces[:, :, None] - most[:, None, None] * (1 - digit), name="product_lower")
    elif deviations:  # A product below its true value would hide a surplus.
        lowest = pieces.sum(axis=0)[:, None] - most.sum() * (1 - digit)
        model.add(product.sum(axis=0) >= lowest, name="products_lower")
    if deviations:
        surplus, shortage = model.integer(orders, name="surplus"), model.integer(orders, name="shortage")
        model.add(made - surplus + shortage == demand, name="demand")
        model.start(surplus, model.value(made) - demand)
        cost += 0.05 * surplus.sum() + 2 * shortage.sum()
    else:
        model.add(made >= demand, name="demand")
    model.minimize(cost)
    return model.build()

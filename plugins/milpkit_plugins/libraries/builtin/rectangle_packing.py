"""Placing rectangles and boxes so that they do not overlap."""

import numpy as np
from numpy.random import Generator
from scipy import sparse

from milpkit import Instance, Model, choice, concatenate, data, formulation, option, size
from milpkit.graphs import random_graph
from milpkit.sampling import correlated, integers


@formulation(
    "rectangle-packing",
    reference="Chen, Lee and Shen (1995), An analytical model for the container loading problem",
)
def rectangle_packing(
    rng: Generator,
    rectangles: int = size(16, 2, 1000),
    strip_width: int = data(40, 4, 100_000),
    largest_side: float = data(0.6, 0.1, 1),
    side_spread: float = data(0.8, 0.1, 1),
    big_m_ratio: float = data(1.0, 1, 100),
    objective: str = choice(
        strip="all rectangles are packed into the shortest strip",
        knapsack="the most valuable rectangles are cut from one sheet",
    ),
    disjunction: str = choice(
        at_least="each pair is apart in at least one direction",
        exactly="each pair is assigned exactly one direction",
        encoded="two binaries per pair encode its direction",
    ),
    rotation: bool = option("rectangles may be turned by ninety degrees"),
    integer_coordinates: bool = option("coordinates are general integers"),
) -> Instance:
    """Two-dimensional orthogonal packing (strip packing, floor planning). Give rectangles coordinates; big-M
    rows put each one left of, right of, below or above every other."""
    sides = integers(rng, max(2, round(largest_side * strip_width)), (2, rectangles), side_spread)
    area = sides.prod(axis=0)
    value = correlated(rng, area, 0.7)
    strip = objective == "strip"
    sheet_length = max(sides.max(), area.sum() // (2 * strip_width))
    extent = np.array([strip_width, sides[1].sum() if strip else sheet_length])
    big_m = np.round(big_m_ratio * extent)[:, None]
    first, second = np.triu_indices(rectangles, 1)

    model = Model()
    corner = model.variables((2, rectangles), integral=integer_coordinates, name="corner")
    turned = model.binary(rectangles, where=rotation, name="turned")
    left_out = model.binary(rectangles, where=not strip, name="left_out")
    far = corner + sides + (sides[::-1] - sides) * turned
    model.add(far[0] <= extent[0], name="fit_width")
    if strip:
        length = model.variables((), 0, extent[1], integral=integer_coordinates, name="length")
        model.minimize(length)
        model.add(far[1] <= length, name="fit_length")
        model.start(length, extent[1])
        model.start(corner[1], sides[1].cumsum() - sides[1])
    else:
        model.maximize(value @ (1 - left_out))
        model.add(far[1] <= extent[1], name="fit_length")
        model.start(left_out, 1)
    absent = left_out[first] + left_out[second]
    # Along each axis, a pair has a row for either order; a switch of 1 or more turns the row off.
    if disjunction == "encoded":
        vertical, reverse = (
            model.binary(len(first), name="vertical", labels=[(first, second)]),
            model.binary(len(first), name="reverse", labels=[(first, second)]),
        )
        other_axis = concatenate([vertical[None], 1 - vertical[None]])
        forward_off, backward_off = other_axis + reverse + absent, other_axis + 1 - reverse + absent
        model.start(vertical, 1)
    else:
        precedes, follows = (
            model.binary((2, len(first)), name="precedes", labels=[None, (first, second)]),
            model.binary((2, len(first)), name="follows", labels=[None, (first, second)]),
        )
        ways = (precedes + follows).sum(axis=0)
        if disjunction == "exactly":
            model.add(ways == 1, name="one_way", labels=[(first, second)])
            forward_off, backward_off = 1 - precedes + absent, 1 - follows + absent
        else:
            model.add(ways + absent >= 1, name="some_way", labels=[(first, second)])
            forward_off, backward_off = 1 - precedes, 1 - follows
        model.start(precedes[1], strip or disjunction == "exactly")
    model.add(
        far[:, first] <= corner[:, second] + big_m * forward_off,
        name="before",
        labels=[None, (first, second)],
    )
    model.add(
        far[:, second] <= corner[:, first] + big_m * backward_off,
        name="after",
        labels=[None, (first, second)],
    )
    return model.build()


@formulation("rectangle-packing-container", family="rectangle-packing")
def container_loading(
    rng: Generator,
    boxes: int = size(8, 2, 500),
    container_side: int = data(30, 6, 100_000),
    volume_ratio: float = data(1.2, 0.3, 3),
    side_spread: float = data(0.6, 0.1, 0.95),
    rotation: bool = option("an assignment of sides to axes lets each box turn", default=True),
    cargo: str = choice(
        mixed="a knapsack row limits the loaded volume",
        identical="all boxes are alike, so the volume limits their number",
        unlimited="no row limits the loaded volume",
    ),
    tied_separation: bool = option("only loaded boxes may be marked as separated", default=True),
) -> Instance:
    """Three-dimensional container loading (3D knapsack packing). Choose boxes and place their centres in a
    container, each pair separated along some axis, to load the most volume."""
    room = integers(rng, container_side, 3, spread=0.3)
    typical = (volume_ratio * room.prod() / boxes) ** (1 / 3) / (1 - side_spread / 2)
    shapes = integers(rng, max(2, round(typical)), (1 if cargo == "identical" else boxes, 3), side_spread)
    sides = np.broadcast_to(np.minimum(shapes, room), (boxes, 3))
    volume = sides.prod(axis=1)
    distinct = ~np.eye(boxes, dtype=bool)
    first, second = np.triu_indices(boxes, 1)

    model = Model()
    loaded = model.binary(boxes, name="loaded")
    centre = model.continuous((boxes, 3), name="centre")
    precedes = model.binary((boxes, boxes, 3), where=distinct[:, :, None], name="precedes")
    model.maximize(volume @ loaded)
    if rotation:
        along = model.binary((boxes, 3, 3), name="along")
        model.add(along.sum(axis=1) == loaded[:, None], name="one_side")
        model.add(along.sum(axis=2) == loaded[:, None], name="one_axis")
        half = (sides[:, :, None] / 2 * along).sum(axis=1)
    else:
        half = sides / 2 * loaded[:, None]
    model.add(centre >= half, name="near_wall")
    model.add(centre + half <= room * loaded[:, None], name="far_wall")
    model.add(
        (centre + half)[:, None] <= centre - half + room * (1 - precedes),
        where=distinct[:, :, None],
        name="before",
    )
    separations = (precedes[first, second] + precedes[second, first]).sum(axis=1)
    model.add(separations >= loaded[first] + loaded[second] - 1, name="separate", labels=[(first, second)])
    if tied_separation:
        model.add(separations <= loaded[first], name="first_loaded", labels=[(first, second)])
        model.add(separations <= loaded[second], name="second_loaded", labels=[(first, second)])
    if cargo != "unlimited":
        model.add(volume @ loaded <= room.prod(), name="volume")
    return model.build()


@formulation("rectangle-packing-layout", family="rectangle-packing")
def block_layout(
    rng: Generator,
    blocks: int = size(9, 3, 150),
    degree: float = size(3.0, 1, 150),
    max_side: int = data(14, 2, 10_000),
    max_flow: int = data(20, 1, 10_000),
    floor_ratio: float = data(1.3, 1, 10),
    integer_coordinates: bool = option("blocks lie on a grid, at general integer coordinates"),
    transitivity: bool = option("3-cycle inequalities keep the relative positions consistent"),
    distance_cuts: bool = option("valid inequalities bound each distance by the sizes of its blocks"),
    centering: bool = option("each block's distance from the middle also has a cost"),
) -> Instance:
    """Facility layout or orthogonal diagram drawing. Place rectangular blocks without overlap so that the
    flow-weighted rectilinear distances between their centres are least."""
    half = integers(rng, max_side // 2, (2, blocks), spread=0.7)
    tails, heads = random_graph(rng, blocks, degree)
    flow = integers(rng, max_flow, len(tails))
    # The known layout gives each block a cell of a square grid.
    per_row = int(np.ceil(blocks**0.5))
    cell, pitch = np.array(np.divmod(np.arange(blocks), per_row)), 2 * half.max(axis=1, keepdims=True)
    floor = np.ceil(floor_ratio * pitch * per_row)
    upper = ~np.tri(blocks, dtype=bool)
    first, second = np.nonzero(upper | upper.T)

    model = Model()
    centre = model.variables((2, blocks), half, floor - half, integral=integer_coordinates, name="centre")
    precedes = model.binary((2, blocks, blocks), where=upper | upper.T, name="precedes")
    distance = model.continuous((2, len(tails)), name="distance", labels=[None, (tails, heads)])
    offset = model.continuous((2, blocks), where=centering, name="offset")
    model.minimize((distance @ flow).sum() + offset.sum())
    apart = precedes + precedes.transpose(0, 2, 1)
    model.add(apart.sum(axis=0) == 1, where=upper, name="one_way")
    model.add(
        (centre + half)[:, first] <= (centre - half)[:, second] + floor * (1 - precedes[:, first, second]),
        name="before",
        labels=[None, (first, second)],
    )
    model.add(
        distance >= centre[:, tails] - centre[:, heads], name="tail_ahead", labels=[None, (tails, heads)]
    )
    model.add(
        distance >= centre[:, heads] - centre[:, tails], name="head_ahead", labels=[None, (tails, heads)]
    )
    if transitivity:
        i, j, k = np.nonzero(upper[:, :, None] & upper)
        model.add(
            precedes[:, i, j] + precedes[:, j, k] + precedes[:, k, i] <= 2,
            name="cycle",
            labels=[None, (i, j, k)],
        )
        model.add(
            precedes[:, j, i] + precedes[:, k, j] + precedes[:, i, k] <= 2,
            name="reverse_cycle",
            labels=[None, (i, j, k)],
        )
    if distance_cuts:
        gap = half[:, tails] + half[:, heads]
        model.add(
            distance >= gap * (1 - apart[::-1, tails, heads]), name="gap", labels=[None, (tails, heads)]
        )
        model.add(distance.sum(axis=0) >= gap.min(axis=0), name="least_distance", labels=[(tails, heads)])
    if centering:
        model.add(offset >= centre - floor // 2, name="past_middle")
        model.add(offset >= floor // 2 - centre, name="short_of_middle")

    model.start(centre, cell * pitch + half)
    model.start(precedes[0], cell[0][:, None] < cell[0])
    model.start(precedes[1], upper & (cell[0][:, None] == cell[0]))
    model.start(distance, floor)
    model.start(offset, floor)
    return model.build()


@formulation(
    "rectangle-packing-contiguous",
    family="rectangle-packing",
    reference="Côté, Dell'Amico and Iori (2014), Combinatorial Benders' cuts for the strip packing problem",
)
def contiguous_packing(
    rng: Generator,
    rectangles: int = size(25, 2, 5000),
    strip_width: int = size(30, 3, 5000),
    widest: float = size(0.4, 0.01, 0.9),
    max_height: int = data(30, 2, 100_000),
    height_spread: float = data(0.95, 0.1, 1),
    objective: str = choice(
        height="the highest column is minimised",
        overflow="what sticks out above a given height is minimised",
        knapsack="rectangles may be left out, and height beyond a given one is paid for",
    ),
    integer_height: bool = option("the height or overflow is a general integer"),
    order: bool = option("some rectangles must start to the left of others"),
) -> Instance:
    """Bin packing with contiguity, the bar relaxation of strip packing. Each rectangle takes a run of
    adjacent unit columns, and the heights that share a column add up."""
    width = integers(rng, max(2, round(widest * strip_width)), rectangles)
    height = integers(rng, max_height, rectangles, height_spread)
    item, left = np.nonzero(np.arange(strip_width) + width[:, None] <= strip_width)
    position, step = np.nonzero(np.arange(width.max()) < width[item, None])
    fills = sparse.csr_array((height[item[position]], (left[position] + step, position)))
    level = np.ceil(width @ height / strip_width)

    model = Model()
    starts = model.binary(len(item), name="starts", labels=[(item, left)])
    above = model.variables(
        strip_width if objective == "overflow" else (), integral=integer_height, name="above"
    )
    placed = starts.sum_by(item, rectangles)
    if objective == "knapsack":
        model.maximize(width * height @ placed - strip_width * above)
        model.add(placed <= 1, name="place")
    else:
        model.minimize(above.sum())
        model.add(placed == 1, name="place")
    model.add(
        fills @ starts <= above + {"height": 0, "overflow": level, "knapsack": level // 2}[objective],
        name="column",
    )
    if order:
        first, second = random_graph(rng, rectangles, 1)
        column = (left * starts).sum_by(item, rectangles)
        excused = strip_width * (1 - placed[second]) if objective == "knapsack" else 0
        model.add(column[first] <= column[second] + excused, name="order", labels=[(first, second)])

    model.start(starts, left == 0)
    model.start(above, height.sum())
    return model.build()

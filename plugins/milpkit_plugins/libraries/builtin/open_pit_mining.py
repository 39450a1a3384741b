"""Open-pit mining: which blocks of an ore body to dig, and when."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import integers


def _block_model(rng: Generator, blocks: int, benches: int, slope_arcs: int) -> tuple[np.ndarray, ...]:
    """Each block's ore grade, and arcs from a block to the nearest ones on the bench above it."""
    from scipy.spatial import KDTree

    per_bench = -(-blocks // min(benches, blocks))
    bench, cell = np.divmod(np.arange(blocks), per_bench)
    side = np.ceil(per_bench**0.5)
    grid = np.column_stack(np.divmod(np.arange(per_bench), side))
    nearest = KDTree(grid).query(grid, range(1, min(slope_arcs, per_bench) + 1))[1]
    below = np.arange(per_bench, blocks)
    above = (bench[below, None] - 1) * per_bench + nearest[cell[below]]
    place = np.column_stack([grid[cell] / side, bench / (bench[-1] + 1)])
    lodes = rng.uniform(0.15, 0.85, (3, 1, 3))
    grade = np.exp(-12 * ((place - lodes) ** 2).sum(axis=2)).sum(axis=0) * rng.lognormal(0, 0.4, blocks)
    return grade / grade.mean(), below.repeat(above.shape[1]), above.ravel()


@formulation(
    "open-pit-mining",
    reference="Chicoisne, Espinoza, Goycoolea, Moreno and Rubio (2012), A new algorithm for the open-pit "
    "mine production scheduling problem",
)
def open_pit_mining(
    rng: Generator,
    blocks: int = size(100, 4, 200_000),
    periods: int = size(5, 1, 60),
    slope_arcs: int = size(4, 1, 30),
    resources: int = size(2, 1, 12),
    benches: int = data(6, 2, 40),
    max_tonnage: int = data(500, 2, 1_000_000),
    tonnage_spread: float = data(0.6, 0, 1),
    capacity_share: float = data(0.6, 0.05, 1.2),
    discount_rate: float = data(0.1, 0.01, 0.3),
    timing: str = choice(
        by="a binary says that a block has been mined by a period",
        at="a binary says that a block is mined in a period",
    ),
    destinations: bool = option("continuous variables split each block between the mill and the waste dump"),
    blending: bool = option("the mill's feed must reach a minimum grade"),
    steady_output: bool = option("the tonnage mined may not rise sharply from one period to the next"),
) -> Instance:
    """Open-pit mine production scheduling, a precedence-constrained knapsack over time. A block is extracted
    only after those above it, within mining and processing capacities, to maximise net present value."""
    grade, below, above = _block_model(rng, blocks, benches, slope_arcs)
    tonnage = integers(rng, max_tonnage, blocks, tonnage_spread)
    is_ore = grade > 0.5
    use = np.ceil(tonnage * rng.uniform(0.5, 1.5, (resources, blocks))) * is_ore
    use[0] = tonnage
    capacity = np.ceil(capacity_share * use.sum(axis=1) / periods)
    margin = np.round(tonnage * (4 * grade - 2))
    discount = (1 + discount_rate) ** -np.arange(periods)

    model = Model()
    if timing == "by":
        mined_by = model.binary((blocks, periods), name="mined_by")
        mined = mined_by - mined_by.shift()
        model.add(mined[:, 1:] >= 0, name="stay_mined")
    else:
        mined = model.binary((blocks, periods), name="mined")
        mined_by = mined.cumsum()
        model.add(mined.sum(axis=1) <= 1, name="mine_once")
    model.add(mined_by[below] <= mined_by[above], name="slope", labels=[(below, above), None])
    milled = mined * is_ore[:, None]
    if destinations:
        milled = model.continuous((blocks, periods), 0, 1, where=is_ore[:, None], name="milled")
        model.add(milled <= mined, where=is_ore[:, None], name="mill")
    model.maximize((margin @ milled - tonnage @ mined) @ discount)
    model.add(tonnage @ mined <= capacity[0], name="mining")
    model.add(use[1:] @ milled <= capacity[1:, None], name="processing")
    if blending:
        model.add(np.round(tonnage * (grade - 1.2), 2) @ milled >= 0, name="grade")
    if steady_output:
        output = tonnage @ mined
        model.add(output[1:] <= 1.2 * output[:-1], name="steady")
    return model.build()

"""Conservation planning: which land to buy so that a species spreads."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, data, formulation, option, size
from milpkit.graphs import both_ways, road_network
from milpkit.sampling import integers, points


@formulation(
    "conservation-planning",
    reference="Sheldon et al. (2010), Maximizing the spread of cascades using network design",
)
def conservation_planning(
    rng: Generator,
    patches: int = size(60, 4, 5000),
    years: int = size(5, 1, 100),
    scenarios: int = size(4, 1, 200),
    patches_per_parcel: int = size(3, 1, 100),
    colonisations: float = size(0.8, 0.05, 8),
    survival: float = data(0.8, 0.3, 1),
    max_price: int = data(100, 2, 10_000_000),
    budget_share: float = data(0.25, 0.02, 0.9),
    binary_occupancy: bool = option("occupancy variables are declared binary"),
    staged: bool = option("purchases are spread over the years, each with its own budget"),
    reliability: bool = option("the worst scenario's population is maximised"),
) -> Instance:
    """Maximising the spread of a stochastic cascade by sample average approximation, as in reserve design and
    influence maximisation. Buy land parcels within a budget; a patch is occupied only if it is bought and an
    occupied patch of the year before reaches it."""
    places = points(rng, patches, 0.5)
    near, far = both_ways(*road_network(rng, places, 2 + 2 * colonisations))
    tails, heads = np.append(near, np.arange(patches)), np.append(far, np.arange(patches))
    chance = np.where(tails == heads, survival, colonisations * patches / len(near))
    spreads = rng.random((len(tails), scenarios, years)) < chance[:, None, None]
    parcel = np.argsort(np.lexsort((places[:, 1], places[:, 0] // 20))) // patches_per_parcel
    price = integers(rng, max_price, parcel.max() + 1, spread=0.9)
    settled = rng.permutation(patches) <= patches // 4

    model = Model()
    bought = model.binary((len(price), years if staged else 1), name="bought")
    occupied = model.variables((patches, scenarios, years), 0, 1, integral=binary_occupancy, name="occupied")
    model.add(price @ bought <= np.ceil(budget_share * price.sum() / bought.shape[1]), name="budget")
    if staged:
        model.add(bought.sum(axis=1) <= 1, name="buy_once")
    model.add(occupied <= bought.cumsum()[parcel, None], name="owned")
    year_before = occupied.shift() + settled[:, None, None] * (np.arange(years) == 0)
    model.add(occupied <= (spreads * year_before[tails]).sum_by(heads, patches), name="reached")
    population = occupied[..., -1].sum(axis=0)
    if reliability:
        worst = model.continuous(name="worst")
        model.add(worst <= population, name="worst_scenario")
        model.maximize(worst)
    else:
        model.maximize(population.sum() / scenarios)
    return model.build()

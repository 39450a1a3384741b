"""Blending: mixing raw materials into products of a given quality."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import integers, one_hot, seasonal, subsets


@formulation("blending")
def blending(
    rng: Generator,
    materials: int = size(12, 3, 1000),
    products: int = size(4, 1, 300),
    periods: int = size(5, 1, 100),
    qualities: int = size(2, 1, 30),
    max_demand: int = data(200, 5, 1_000_000),
    tolerance: float = data(0.1, 0.01, 0.9),
    recipe_share: float = data(0.3, 0.05, 0.9),
    decisions: str = choice(
        recipes="each blend uses a limited number of ingredients",
        purchases="each purchase has a fixed cost",
    ),
    thresholds: bool = option("quantities are semi-continuous: zero or above a threshold", default=True),
    storage: bool = option("materials can be stored for later periods", default=True),
    plant_limits: bool = option("each refining line has a least and a greatest throughput"),
    exact_quality: bool = option("the first quality must be met exactly"),
) -> Instance:
    """Multi-period blending, as in food manufacture, diet, feed mix and refinery planning. Buy raw materials
    and mix them to meet demand within quality specifications, with logical conditions on what is used."""
    content = np.round(rng.lognormal(0, 0.6, (qualities, materials)), 3)
    price = np.round(100 * seasonal(rng, materials, periods, 6, 0.2) * content.mean(axis=0)[:, None] ** 0.5)
    demand = integers(rng, max_demand, (products, periods), spread=0.6)
    ingredients = max(2, round(recipe_share * materials))
    recipe = one_hot(subsets(rng, products, materials, ingredients), materials).sum(axis=1).T / ingredients
    standard = (content @ recipe)[..., None]
    plan = recipe[..., None] * demand

    model = Model()
    mixed = model.continuous(plan.shape, name="mixed")
    bought = model.continuous((materials, periods), name="bought")
    stock = model.continuous(bought.shape, 0, max_demand, where=storage, name="stock")
    model.start(mixed, plan)
    model.start(bought, plan.sum(axis=1))
    model.add(mixed.sum(axis=0) == demand, name="demand")
    model.add(stock.shift() + bought == mixed.sum(axis=1) + stock, name="balance")
    quality = mixed.combine(content)
    exact = (np.arange(qualities) < exact_quality)[:, None, None]
    model.add(quality == standard * demand, where=exact, name="exact_quality")
    model.add(quality <= (1 + tolerance) * standard * demand, where=~exact, name="most_quality")
    model.add(quality >= (1 - tolerance) * standard * demand, where=~exact, name="least_quality")
    amount, most = (mixed, demand) if decisions == "recipes" else (bought, demand.sum())
    is_used = model.binary(amount.shape, name="is_used")
    model.start(is_used, model.value(amount) > 0)
    model.add(amount <= most * is_used, name="link")
    if thresholds:
        model.add(amount >= demand.min() / (2 * ingredients) * is_used, name="threshold")
    if decisions == "recipes":
        model.add(is_used.sum(axis=0) <= ingredients, name="ingredients")
    if plant_limits:
        throughput = mixed.sum(axis=1).sum_by(np.arange(materials) % 2, 2)
        model.add(throughput <= np.ceil(1.2 * model.value(throughput)), name="most_throughput")
        model.add(throughput >= np.floor(0.5 * model.value(throughput)), name="least_throughput")
    ordering = 10 * max_demand * (decisions == "purchases") * is_used.sum()
    model.minimize((price * bought + 5 * stock).sum() + ordering)
    return model.build()

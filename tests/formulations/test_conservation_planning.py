import numpy as np
from enumeration import best, vectors
from options import each_option
from oracle import optimum

from milpkit.sampling import one_hot
from milpkit_plugins.libraries.builtin.conservation_planning import conservation_planning


@each_option(
    conservation_planning,
    patches=10,
    years=3,
    scenarios=2,
    patches_per_parcel=2,
    colonisations=2,
    budget_share=0.7,
)
def test_matches_simulating_every_purchase(instance, d):
    stages = 3 if d.staged else 1
    bought = one_hot(vectors([stages + 1] * 5), stages)
    owned = np.broadcast_to(bought.cumsum(axis=2)[:, d.parcel] > 0, (len(bought), 10, 3))
    occupied = np.broadcast_to(d.settled, (2, len(bought), 10))
    for year in range(3):
        spreading = occupied[..., d.tails] & d.spreads[:, :, year].T[:, None]
        occupied = (spreading @ one_hot(d.heads, 10)) & owned[..., year]
    population = (np.min if d.reliability else np.mean)(occupied.sum(axis=2), axis=0)
    assert optimum(instance) == best(
        max, population, d.price @ bought <= np.ceil(0.7 * d.price.sum() / stages)
    )

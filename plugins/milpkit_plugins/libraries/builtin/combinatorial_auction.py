"""Combinatorial auctions: which bids on bundles of items win."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.sampling import counts, incidence, integers


@formulation(
    "combinatorial-auction",
    reference="Leyton-Brown, Pearson and Shoham (2000), Towards a universal test suite for combinatorial "
    "auction algorithms",
)
def combinatorial_auction(
    rng: Generator,
    items: int = size(100, 2, 100_000),
    bids: int = size(500, 3, 1_000_000),
    bundle_size: float = size(5.0, 1.5, 200),
    bids_per_bidder: float = size(4.0, 1.5, 50),
    bundle_spread: float = data(0.6, 0, 1.5),
    popularity: float = data(0.15, 0, 1),
    locality: float = data(0.1, 0, 1),
    value_deviation: float = data(0.3, 0.01, 1),
    synergy: float = data(0.2, 0, 1),
    max_units: int = data(5, 2, 1000),
    market: str = choice(
        forward="the auctioneer sells, for the most revenue",
        reverse="the auctioneer procures every item at least cost, from bids or the spot market",
    ),
    exclusive_bids: bool = option("each bidder wins at most one of their XOR bids", default=True),
    multi_unit: bool = option("items come in several units and bids name quantities"),
    winner_limit: bool = option("the number of winning bidders is limited"),
) -> Instance:
    """Winner determination in a combinatorial auction. Bidders price bundles of complementary items;
    accept the best set of bids without giving any item away twice."""
    bundles = incidence(rng, counts(rng, bids, bundle_size, bundle_spread), items, popularity, locality)
    bidder = np.repeat(np.arange(bids), counts(rng, bids, bids_per_bidder))[:bids]
    bidders = bidder[-1] + 1
    stock = np.ones(items)
    if multi_unit:
        bundles.data = integers(rng, max_units, bundles.nnz).astype(float)
        stock = integers(rng, 3 * max_units, items, spread=0.6)
    common_value = rng.uniform(1, 100, items)
    taste = 1 + value_deviation * (rng.uniform(-0.5, 0.5, bidders)[bidder] + rng.uniform(-0.5, 0.5, bids))
    price = np.round(taste * (bundles @ common_value) + bundles.sum(axis=1) ** (1 + synergy), 2)

    model = Model()
    wins = model.binary(bids, name="wins")
    if market == "forward":
        model.maximize(price @ wins)
        model.add(wins @ bundles <= stock, name="stock")
    else:
        spot = model.continuous(items, name="spot")
        model.minimize(price @ wins + np.round(2 * common_value + 10, 2) @ spot)
        model.add(wins @ bundles + spot >= stock, name="demand")
        model.start(spot, stock)
    if exclusive_bids:
        model.add(wins.sum_by(bidder, bidders) <= 1, where=np.bincount(bidder) > 1, name="exclusive")
    if winner_limit:
        is_winner = model.binary(bidders, name="is_winner")
        model.add(wins <= is_winner[bidder], name="winner")
        model.add(is_winner.sum() <= max(1, round(0.5 * min(bidders, items / bundle_size))), name="winners")
    return model.build()

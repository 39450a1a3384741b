"""Bin packing: fit all items into the fewest bins."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, data, formulation, option, size
from milpkit.graphs import random_graph
from milpkit.sampling import first_fit, integers, one_hot


@formulation(
    "bin-packing",
    reference="Martello and Toth (1990), Knapsack problems: algorithms and computer implementations",
)
def bin_packing(
    rng: Generator,
    items: int = size(40, 2, 5000),
    bins: int = size(30, 2, 5000),
    dimensions: int = size(1, 1, 50),
    capacity: int = data(150, 10, 1_000_000),
    largest_item: float = data(0.7, 0.05, 1),
    weight_spread: float = data(0.8, 0.1, 1),
    linking: str = choice(
        capacity="only the capacity rows tie items to used bins",
        strong="each assignment is tied to its bin being used",
        separate="capacities are constants, and a big-M row per bin marks it as used",
    ),
    covering: bool = option("each item is packed at least once, not exactly once"),
    symmetry_breaking: bool = option("bins are used in order"),
    conflicts: bool = option("some pairs of items cannot share a bin"),
) -> Instance:
    """One-dimensional or vector bin packing. Pack items of given sizes into the fewest identical bins,
    containers or servers without exceeding their capacity."""
    weight = integers(rng, max(2, round(largest_item * capacity)), (items, dimensions), weight_spread)
    known = first_fit(weight, capacity)
    bins = max(bins, known.max() + 1)

    model = Model()
    packs = model.binary((items, bins), name="packs")
    used = model.binary(bins, name="used")
    model.minimize(used.sum())
    model.add(packs.sum(axis=1) >= 1 if covering else packs.sum(axis=1) == 1, name="pack")
    model.add(weight.T @ packs <= (capacity if linking == "separate" else capacity * used), name="capacity")
    if linking == "strong":
        model.add(packs <= used, name="link")
    elif linking == "separate":
        model.add(packs.sum(axis=0) <= items * used, name="link")
    if symmetry_breaking:
        model.add(used[1:] <= used[:-1], name="symmetry")
    if conflicts:
        first, second = random_graph(rng, items, 3)
        apart = known[first] != known[second]
        model.add(
            packs[first[apart]] + packs[second[apart]] <= (used if linking == "strong" else 1),
            name="conflict",
            labels=[(first[apart], second[apart]), None],
        )

    model.start(packs, one_hot(known, bins))
    model.start(used, 1)
    return model.build()


@formulation("bin-packing-colors", family="bin-packing")
def bin_packing_with_colors(
    rng: Generator,
    items: int = size(36, 2, 5000),
    colors: int = size(12, 2, 2000),
    spare_bins: float = size(1.1, 1, 5),
    sizes: int = size(4, 2, 50),
    capacity: int = data(44, 10, 1_000_000),
    largest_item: float = data(0.6, 0.05, 1),
    colors_per_bin: int = data(2, 1, 20),
    objective: str = choice(
        bins="a bin holds a limited number of colours, and the fewest bins are used",
        waste="a bin holds a limited number of colours, and its size is chosen to waste the least",
        fragmentation="each colour is spread over as few bins as possible",
    ),
    aggregated: bool = option("one big-M row per colour and bin replaces the rows for its items"),
    load_variables: bool = option("each bin's load is an integer variable defined by an equation"),
) -> Instance:
    """Bin packing with colours or classes, as in steel mill slab design. Pack coloured items into bins or
    slabs, keeping track of which colours each one holds."""
    weight = integers(rng, max(2, round(largest_item * capacity)), items, spread=0.9)
    color = rng.permutation(items) % colors
    # The known packing fills bins with one batch of colours at a time.
    known = np.zeros(items, int)
    for start in range(0, min(colors, items), colors_per_bin):
        batch = (color >= start) & (color < start + colors_per_bin)
        known[batch] = first_fit(weight[batch], capacity) + (known.max() + 1 if start else 0)
    bins = round(spare_bins * (known.max() + 1))
    volume = np.round(np.linspace(capacity, capacity / 3, sizes if objective == "waste" else 1))

    model = Model()
    packs = model.binary((items, bins), name="packs")
    shows = model.binary((color.max() + 1, bins), name="shows")
    sized = model.binary((len(volume), bins), where=objective != "fragmentation", name="sized")
    model.start(packs, one_hot(known, bins))
    model.start(shows, model.value(packs.sum_by(color, color.max() + 1)) > 0)
    model.start(sized[0], 1)
    load = model.define(weight @ packs, integral=True, name="load") if load_variables else weight @ packs
    model.add(packs.sum(axis=1) == 1, name="pack")
    if aggregated:
        model.add(packs.sum_by(color, color.max() + 1) <= np.bincount(color)[:, None] * shows, name="show")
    else:
        model.add(packs <= shows[color], name="show")
    if objective == "fragmentation":
        model.minimize(shows.sum())
        model.add(load <= capacity, name="capacity")
    else:
        model.minimize((volume @ sized).sum() - weight.sum() if objective == "waste" else sized.sum())
        model.add(load <= volume @ sized, name="capacity")
        model.add(shows.sum(axis=0) <= colors_per_bin, name="colors")
        model.add(sized.sum(axis=0) <= 1, where=objective == "waste", name="one_size")
    return model.build()

"""Bin packing, cutting and geometric packing models against enumeration."""

import itertools
from functools import cache

import numpy as np
import pytest
from enumeration import best, near, vectors
from options import each_option
from oracle import build_with_data, optimum

from milpkit.sampling import one_hot
from milpkit_plugins.libraries.builtin.bin_packing import bin_packing, bin_packing_with_colors
from milpkit_plugins.libraries.builtin.cutting_stock import (
    arc_flow_cutting,
    cutting_patterns,
    cutting_stock,
    pattern_design,
)
from milpkit_plugins.libraries.builtin.rectangle_packing import (
    block_layout,
    container_loading,
    contiguous_packing,
    rectangle_packing,
)


def fewest_bins(weights, capacity, most=np.inf):
    """Some order of the items, cut greedily into bins of so many items at most, is optimal."""
    orders = np.array(list(set(itertools.permutations(weights))))
    bins, load, count = np.zeros(len(orders)), np.full(len(orders), capacity), 0
    for weight in orders.T:
        full = (load + weight > capacity) | (count == most)
        bins, load, count = bins + full, ~full * load + weight, ~full * count + 1
    return bins.min()


def are_disjoint(low, high):
    """For boxes given as [candidate, axis, box]: whether each pair is apart along some axis."""
    first, second = np.triu_indices(low.shape[2], 1)
    return ((high[..., first] <= low[..., second]) | (high[..., second] <= low[..., first])).any(axis=1)


@each_option(bin_packing, items=6, bins=4, dimensions=2, largest_item=0.5)
def test_bin_packing(instance, d):
    home = vectors([1, *[d.bins] * 5])
    rules = [d.weight.T @ one_hot(home, d.bins) <= 150]
    if d.conflicts:
        rules.append((home[:, d.first] != home[:, d.second]) | ~d.apart)
    assert optimum(instance) == best(min, home.max(axis=1) + 1, *rules)


@each_option(bin_packing_with_colors, items=6, colors=4)
def test_bin_packing_with_colors(instance, d):
    packs = one_hot(vectors([d.bins] * 6), d.bins)
    load, colors = d.weight @ packs, (one_hot(d.color, 4).T @ packs).sum(axis=1)
    sizes = np.r_[0, d.volume[::-1], np.inf]
    cost = {"bins": load > 0, "waste": sizes[np.searchsorted(sizes, load)] - load, "fragmentation": colors}
    few_colors = (colors <= 2) | (d.objective == "fragmentation")
    assert optimum(instance) == best(min, cost[d.objective].sum(axis=1), load <= 44, few_colors)


@each_option(cutting_stock, orders=3, max_demand=3, widest_order=0.7)
def test_cutting_stock(instance, d):
    pieces = np.repeat(d.width, d.demand).tolist()
    assert optimum(instance) == near(fewest_bins(pieces, 1000, d.knives if d.knife_limit else np.inf))


@each_option(arc_flow_cutting, orders=3, roll_width=20, max_demand=2)
def test_arc_flow_cutting(instance, d):
    pieces, short = np.repeat(d.width, d.demand), d.stock[:-1]  # There is one roll of each shorter length.
    whole_rolls = cache(lambda rest: fewest_bins(rest, 20))
    costs = [
        whole_rolls(tuple(pieces[~cut.any(axis=1)])) + cut.any(axis=0) @ short / 20
        for cut in one_hot(vectors([len(d.stock)] * len(pieces)), len(short))
        if (pieces @ cut <= short).all()
    ]
    assert optimum(instance) == near(min(costs))


def test_enough_patterns_reach_the_fewest_rolls():
    instance, d = build_with_data(cutting_patterns, orders=3, patterns=200, pieces_per_roll=2.5, max_demand=3)
    assert (d.width @ d.yields <= 1000).all()
    assert optimum(instance) == near(fewest_bins(np.repeat(d.width, d.demand).tolist(), 1000))


@each_option(pattern_design, orders=2, patterns=2, bits=2, widest_order=0.5)
def test_pattern_design(instance, d):
    plan = vectors([*(d.most + 1), *(d.most + 1), 4, 4])
    pieces, repeats = plan[:, :4].reshape(-1, 2, 2), plan[:, 4:]
    surplus = (repeats[:, :, None] * pieces).sum(axis=1) - d.demand
    cost = repeats.sum(axis=1) + 0.1 * pieces.any(axis=2).sum(axis=1)
    cost += d.deviations * np.maximum(0.05 * surplus, -2 * surplus).sum(axis=1)
    assert optimum(instance) == best(min, cost, pieces @ d.width <= 2000, (surplus >= 0) | d.deviations)


@each_option(rectangle_packing, seed=2, rectangles=3, strip_width=4, largest_side=0.9)
def test_rectangle_packing(instance, d):
    strip, (width, length) = d.objective == "strip", d.extent
    values = []
    for state in itertools.product(["straight", *["turned"] * d.rotation, *["out"] * (not strip)], repeat=3):
        packed = np.array(state) != "out"
        sides = np.where(np.array(state) == "turned", d.sides[::-1], d.sides)[:, packed]
        count = packed.sum()
        low = vectors([1, *[width] * count, *[length] * count])[:, 1:].reshape(-1 if count else 1, 2, count)
        high = low + sides
        high = high[are_disjoint(low, high).all(axis=1) & (high <= d.extent[:, None]).all(axis=(1, 2))]
        if len(high):
            values.append(high[:, 1].max(axis=1).min() if strip else d.value @ packed)
    assert optimum(instance) == best(min if strip else max, np.array(values))


@each_option(container_loading, boxes=2, volume_ratio=0.6)
def test_two_boxes_load_together_only_if_they_fit_end_to_end(instance, d):
    poses = [np.array(list(itertools.permutations(box)) if d.rotation else [box]) for box in d.sides]
    first, second = (pose[(pose <= d.room).all(axis=1)] for pose in poses)
    together = (first[:, None] + second <= d.room).any()
    assert optimum(instance) == pytest.approx(d.volume.sum() if together else d.volume.max())


@each_option(block_layout, blocks=3, max_side=4, floor_ratio=1)
def test_block_layout(instance, d):
    low = vectors((d.floor - 2 * d.half + 1).astype(int).ravel()).reshape(-1, 2, 3)
    centre = low + d.half
    cost = abs(centre[..., d.tails] - centre[..., d.heads]).sum(axis=1) @ d.flow
    cost = cost + d.centering * abs(centre - d.floor // 2).sum(axis=(1, 2))
    assert optimum(instance) == best(min, cost, are_disjoint(low, centre + d.half))


@each_option(contiguous_packing, rectangles=5, strip_width=6, widest=0.7)
def test_contiguous_packing(instance, d):
    left = vectors(7 - d.width + (d.objective == "knapsack"))
    placed, offset = left + d.width <= 6, np.arange(6) - left[:, :, None]
    piled = d.height @ ((offset >= 0) & (offset < d.width[:, None]) & placed[..., None])
    sense, value = {
        "height": (min, piled.max(axis=1)),
        "overflow": (min, np.maximum(piled - d.level, 0).sum(axis=1)),
        "knapsack": (max, piled.sum(axis=1) - 6 * np.maximum(piled.max(axis=1) - d.level // 2, 0)),
    }[d.objective]
    rules = (
        [(left[:, d.first] <= left[:, d.second]) | ~(placed[:, d.first] & placed[:, d.second])]
        if d.order
        else []
    )
    assert optimum(instance) == best(sense, value, *rules)


@each_option(cutting_patterns, orders=3, patterns=6, pieces_per_roll=3, max_demand=4)
def test_cutting_patterns(instance, d):
    times = vectors([5] * 6)
    surplus = times @ d.yields.T - d.demand
    cost = (
        times.sum(axis=1)
        + 0.5 * d.setups * (times > 0).sum(axis=1)
        + (d.surplus == "priced") * surplus @ d.width / 10_000
    )
    rules = [surplus >= 0, (times.sum(axis=1) <= d.known.sum()) | (not d.stock_limit)]
    if d.surplus == "limited":
        rules.append(surplus + d.demand <= np.maximum(np.ceil(1.1 * d.demand), d.yields @ d.known))
    assert optimum(instance) == best(min, cost, *rules)

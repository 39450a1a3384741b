"""Bin packing, cutting and geometric packing models against enumeration."""

import itertools

import numpy as np
import pytest
from enumeration import best, vectors
from oracle import build_with_data, optimum

from milpkit.sampling import one_hot
from milpkit_plugins.libraries.builtin.bin_packing import bin_packing, bin_packing_with_colors, line_balancing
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


def fewest_bins(weights, capacity):
    """Some order of the items, cut greedily into bins, is optimal."""
    orders = np.array(list(set(itertools.permutations(weights.tolist()))))
    bins, load = np.ones(len(orders)), np.zeros(len(orders))
    for weight in orders.T:
        full = load + weight > capacity
        bins, load = bins + full, np.where(full, 0, load) + weight
    return best(min, bins)


def are_disjoint(low, high):
    """For boxes given as [candidate, axis, box]: whether each pair is apart along some axis."""
    first, second = np.triu_indices(low.shape[2], 1)
    return ((high[..., first] <= low[..., second]) | (high[..., second] <= low[..., first])).any(axis=1)


@pytest.mark.parametrize("variant", bin_packing.variants()[::6])
def test_bin_packing(variant):
    instance, d = build_with_data(bin_packing, items=7, bins=5, **variant)
    assert optimum(instance) == fewest_bins(d.weight[:, 0], 150)


@pytest.mark.parametrize("objective", ["bins", "waste", "fragmentation"])
@pytest.mark.parametrize("compact", [False, True])
def test_bin_packing_with_colors(objective, compact):
    instance, d = build_with_data(
        bin_packing_with_colors,
        items=6,
        colors=4,
        objective=objective,
        aggregated=compact,
        load_variables=compact,
    )
    packs = one_hot(vectors([d.bins] * 6), d.bins)
    load, colors = d.weight @ packs, (one_hot(d.color, 4).T @ packs).sum(axis=1)
    sizes = np.r_[0, d.volume[::-1], np.inf]
    cost = {"bins": load > 0, "waste": sizes[np.searchsorted(sizes, load)] - load, "fragmentation": colors}
    few_colors = (colors <= 2) | (objective == "fragmentation")
    assert optimum(instance) == best(min, cost[objective].sum(axis=1), load <= 44, few_colors)


@pytest.mark.parametrize("variant", line_balancing.variants()[::2])
def test_line_balancing(variant):
    instance, d = build_with_data(line_balancing, tasks=7, **variant)
    station = vectors([d.stations] * 7)
    busiest = (d.duration @ one_hot(station, d.stations)).max(axis=1)
    cost = busiest if d.objective == "cycle" else station.max(axis=1) + 1
    assert optimum(instance) == best(min, cost, station[:, d.earlier] <= station[:, d.later], busiest <= 1000)


@pytest.mark.parametrize("variant", cutting_stock.variants()[::4])
def test_cutting_stock(variant):
    instance, d = build_with_data(cutting_stock, orders=3, max_demand=3, widest_order=0.7, **variant)
    assert optimum(instance) == fewest_bins(np.repeat(d.width, d.demand), 1000)


@pytest.mark.parametrize("seed", range(4))
def test_arc_flow_cutting(seed):
    instance, d = build_with_data(
        arc_flow_cutting, seed, orders=4, roll_width=20, max_demand=2, exact_demand=seed % 2 == 0
    )
    assert optimum(instance) == fewest_bins(np.repeat(d.width, d.demand), 20)


def test_enough_patterns_reach_the_fewest_rolls():
    instance, d = build_with_data(cutting_patterns, orders=3, patterns=200, pieces_per_roll=2.5, max_demand=3)
    assert (d.width @ d.yields <= 1000).all()
    assert optimum(instance) == fewest_bins(np.repeat(d.width, d.demand), 1000)


@pytest.mark.parametrize("full", [False, True])
def test_pattern_design(full):
    instance, d = build_with_data(
        pattern_design,
        orders=2,
        patterns=2,
        bits=2,
        widest_order=0.5,
        full_linearization=full,
        count_variables=full,
    )
    plan = vectors([*(d.most + 1), *(d.most + 1), 4, 4])
    pieces, repeats = plan[:, :4].reshape(-1, 2, 2), plan[:, 4:]
    cost = repeats.sum(axis=1) + 0.1 * pieces.any(axis=2).sum(axis=1)
    made = (repeats[:, :, None] * pieces).sum(axis=1)
    assert optimum(instance) == best(min, cost, pieces @ d.width <= 2000, made >= d.demand)


@pytest.mark.parametrize("variant", rectangle_packing.variants()[::2])
def test_rectangle_packing(variant):
    instance, d = build_with_data(
        rectangle_packing, 2, rectangles=3, strip_width=4, largest_side=0.9, **variant
    )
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


@pytest.mark.parametrize("rotation", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_two_boxes_load_together_only_if_they_fit_end_to_end(rotation, seed):
    instance, d = build_with_data(container_loading, seed, boxes=2, volume_ratio=0.6, rotation=rotation)
    poses = [np.array(list(itertools.permutations(box)) if rotation else [box]) for box in d.sides]
    first, second = (pose[(pose <= d.room).all(axis=1)] for pose in poses)
    together = (first[:, None] + second <= d.room).any()
    assert optimum(instance) == pytest.approx(d.volume.sum() if together else d.volume.max())


@pytest.mark.parametrize("cuts", [False, True])
def test_block_layout(cuts):
    instance, d = build_with_data(
        block_layout,
        blocks=3,
        max_side=4,
        floor_ratio=1,
        integer_coordinates=True,
        transitivity=cuts,
        distance_cuts=cuts,
    )
    low = vectors((d.floor - 2 * d.half + 1).astype(int).ravel()).reshape(-1, 2, 3)
    centre = low + d.half
    cost = abs(centre[..., d.tails] - centre[..., d.heads]).sum(axis=1) @ d.flow
    assert optimum(instance) == best(min, cost, are_disjoint(low, centre + d.half))


@pytest.mark.parametrize("objective", ["height", "overflow"])
def test_contiguous_packing(objective):
    instance, d = build_with_data(
        contiguous_packing, rectangles=5, strip_width=6, widest=0.7, objective=objective
    )
    offset = np.arange(6) - vectors(7 - d.width)[:, :, None]
    piled = d.height @ ((offset >= 0) & (offset < d.width[:, None]))
    cost = piled.max(axis=1) if objective == "height" else np.maximum(piled - d.level, 0).sum(axis=1)
    assert optimum(instance) == best(min, cost)


@pytest.mark.parametrize("linking", ["capacity", "strong"])
def test_vector_bin_packing_with_conflicts(linking):
    instance, d = build_with_data(
        bin_packing, items=6, bins=4, dimensions=2, largest_item=0.5, conflicts=True, linking=linking
    )
    home = vectors([d.bins] * 6)
    rules = d.weight.T @ one_hot(home, d.bins) <= 150, (home[:, d.first] != home[:, d.second])[:, d.apart]
    assert optimum(instance) == best(min, home.max(axis=1) + 1, *rules)

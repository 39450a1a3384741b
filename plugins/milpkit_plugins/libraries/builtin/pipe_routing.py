"""Pipe routing: axis-parallel pipes through a plant full of equipment."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, choice, concatenate, data, formulation, option, size
from milpkit.sampling import integers, one_hot


def _known_routes(rng: Generator, pipes: int, segments: int, extent: int) -> np.ndarray:
    """Corner points of routes whose middle corners lie at different heights."""
    axis = rng.integers(1, 3, (pipes, segments)).cumsum(axis=1) % 3
    reach = extent // 4
    steps = one_hot(axis, 3) * rng.integers(-reach, reach + 1, (pipes, segments, 1))
    corners = np.pad(steps, ((0, 0), (1, 0), (0, 0))).cumsum(axis=1)
    middle = rng.integers(extent + 1, size=(pipes, 3))
    middle[:, 2] = rng.choice(extent + 1, pipes, replace=False)
    return np.clip(corners - corners[:, [segments // 2]] + middle[:, None], 0, extent)


def _clear_boxes(
    rng: Generator, routes: np.ndarray, count: int, extent: int
) -> tuple[np.ndarray, np.ndarray]:
    """Opposite corners of up to `count` boxes that no route enters."""
    low = rng.integers(1, extent - 1, (4 * count, 3))
    high = np.minimum(low + integers(rng, max(1, extent // 3), low.shape), extent - 1)
    ends = np.stack([routes[:, :-1], routes[:, 1:]]).reshape(2, -1, 1, 3)
    clear = ((ends.max(axis=0) <= low) | (ends.min(axis=0) >= high)).any(axis=2).all(axis=0)
    return low[clear][:count], high[clear][:count]


@formulation(
    "pipe-routing",
    reference="Belov, Czauderna, Dzaferovic, Garcia de la Banda, Wybrow and Wallace (2017), An "
    "optimization model for 3D pipe routing with flexibility constraints",
)
def pipe_routing(
    rng: Generator,
    pipes: int = size(2, 1, 50),
    segments: int = size(4, 2, 20),
    obstacles: int = size(8, 1, 1000),
    extent: int = size(30, 4, 2000),
    bend_cost: float = data(0.1, 0.01, 2),
    big_m_factor: float = data(1.0, 1, 100),
    avoidance: str = choice(
        reified="binaries say exactly on which sides of a box each corner lies, and logic rows combine them",
        implied="a binary for each side of a box forces both ends of a segment onto that side",
    ),
    rack_levels: bool = option("value indicators put the pipes on different rack levels", default=True),
    integer_lengths: bool = option("segment lengths are integer variables", default=True),
    true_bends: bool = option("a segment in use has some length and turns away from the one before"),
) -> Instance:
    """Three-dimensional pipe routing in plant layout. Choose integer coordinates for the bends of
    axis-parallel pipes between nozzles, clear of box obstacles, with the least length and fewest bends."""
    extent = max(extent, pipes)
    plan = _known_routes(rng, pipes, segments, extent)
    low, high = _clear_boxes(rng, plan, obstacles, extent)
    nozzle = (np.arange(segments + 1) % segments == 0)[:, None]
    big_m = round(big_m_factor * extent) + 1

    model = Model()
    corner = model.integer(
        plan.shape, np.where(nozzle, plan, 0), np.where(nozzle, plan, extent), name="corner"
    )
    length = model.variables((pipes, segments, 3), 0, extent, integral=integer_lengths, name="length")
    runs_along = model.binary(length.shape, name="runs_along")
    model.start(corner, plan)
    model.start(length, abs(np.diff(plan, axis=1)))
    model.start(runs_along, np.diff(plan, axis=1) != 0)
    model.minimize(length.sum() + np.ceil(bend_cost * extent) * runs_along.sum())
    model.add(length >= corner[:, 1:] - corner[:, :-1], name="length_up")
    model.add(length >= corner[:, :-1] - corner[:, 1:], name="length_down")
    model.add(length <= extent * runs_along, name="link")
    model.add(runs_along.sum(axis=2) <= 1, name="one_axis")

    # How far each corner lies outside each of the six faces of each box.
    beyond = concatenate([low - corner[:, :, None], corner[:, :, None] - high], axis=3)
    outside = model.value(beyond) >= 0
    passes = model.binary(outside[:, 1:].shape, name="passes")
    model.start(passes, outside[:, 1:] & outside[:, :-1])
    model.add(passes.sum(axis=3) >= 1, name="avoid")
    if avoidance == "reified":
        side = model.binary(outside.shape, name="side")
        model.start(side, outside)
        model.add(beyond >= -big_m * (1 - side), name="if_side")
        model.add(beyond <= big_m * side - 1, name="unless_side")
        model.add(passes <= side[:, 1:], name="passes_end")
        model.add(passes <= side[:, :-1], name="passes_start")
        model.add(passes >= side[:, 1:] + side[:, :-1] - 1, name="passes_both")
    else:
        model.add(beyond[:, 1:] >= -big_m * (1 - passes), name="passes_end")
        model.add(beyond[:, :-1] >= -big_m * (1 - passes), name="passes_start")
    if rack_levels:
        on_level = model.binary((pipes, extent + 1), name="on_level")
        model.add(on_level.sum(axis=1) == 1, name="one_level")
        model.add(on_level @ np.arange(extent + 1) == corner[:, segments // 2, 2], name="level")
        model.add(on_level.sum(axis=0) <= 1, name="level_once")
        model.start(on_level, one_hot(plan[:, segments // 2, 2], extent + 1))
    if true_bends:
        model.add(length >= runs_along, name="least_length")
        model.add(runs_along[:, 1:] + runs_along[:, :-1] <= 1, name="turn")
    return model.build()

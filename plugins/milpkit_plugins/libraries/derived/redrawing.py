"""Gives an instance new data while a point stays feasible."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from milpkit import Instance
from milpkit_plugins.structure.hashing import colour, group_sizes
from milpkit_plugins.synthesis.table.domain import decimals, rounded

from .data import InstanceData
from .moving import Mover
from .points import point_of

ROUNDS = 40
NOISE = 1e-10
MOST_DEVIATIONS = 2


def redraw(
    data: InstanceData, peers: Sequence[InstanceData], variation: float, rng: np.random.Generator
) -> tuple[Instance, int]:
    """The new instance, and how many data changed.

    The point moves a little, and right-hand sides that are data give way to it. A row that is still broken
    gets its old numbers back, and the rest is tried again.
    """
    s, start = data.structure, point_of(data.instance)
    entry_datum, _, _, lower_datum, upper_datum, _ = data.split(data.datum)
    side_datum, side_base, side_number = map(data.sides, (data.datum, data.base, data.numbers))
    drawn = data.draw(peers, variation, rng)
    constant = (group_sizes(data.kind) == 1) & (drawn == data.value)
    pinned = np.append(data.held | constant, True)  # The last is datum -1, which stands for structure.
    drawn = _with_proportional_sides(data, drawn)
    mover = Mover(data.instance, s, ~pinned[side_datum].all(axis=0), variation, rng)
    allowed = _breaches(data.instance, start).max(axis=0).clip(0) + NOISE
    for _ in range(ROUNDS):
        values = np.where(pinned[:-1], data.value, drawn)
        instance = data.with_values(values)
        x = mover.point(instance)
        sides = _sides_that_fit(data, instance, x, allowed) - side_base
        gives_way = ~pinned[side_datum] & (np.sign(sides) == np.sign(side_number))
        values[side_datum[gives_way]] = abs(sides[gives_way])
        instance = replace(data.with_values(values), point=x)
        broken = _breaches(instance, x).max(axis=0) > allowed
        astray = _strays(instance, x) > _strays(data.instance, start)
        if not (broken.any() or astray.any()):
            return instance, data.changes(values)
        pinned[entry_datum[broken[s.row] & (start[s.column] != 0)]] = True
        for datum in (side_datum[:, broken], lower_datum[astray], upper_datum[astray]):
            pinned[datum] = True
        mover.hold((astray | (s.per_column(broken[s.row]) > 0)) & (x != start))
    # The repairs did not settle, so only costs change.
    pinned[data.datum[: data.ends[-2]]] = True
    values = np.where(pinned[:-1], data.value, drawn)
    return data.with_values(values), data.changes(values)


def _with_proportional_sides(data: InstanceData, drawn: np.ndarray) -> np.ndarray:
    """Where sides are a share of their rows' total weight, they remain that share of the new weight."""
    s, values = data.structure, drawn.copy()
    old, new = (s.per_row(abs(instance.matrix.data)) for instance in (data.instance, data.with_values(drawn)))
    for datum in data.sides(data.datum):
        rows = np.flatnonzero((datum >= 0) & (old > 0))
        side, kind = data.value[datum[rows]], s.row_class[rows]
        is_share = _deviation(kind, np.log(side / old[rows])) < _deviation(kind, np.log(side)) / 2
        scaled = rounded(side * new[rows] / old[rows], decimals(side))
        values[datum[rows][is_share]] = np.where(scaled > 0, scaled, side)[is_share]
    return values


def _sides_that_fit(data: InstanceData, instance: Instance, x: np.ndarray, allowed: np.ndarray) -> np.ndarray:
    """Lower and upper sides that `x` asks for, and NaN where it asks for none or for an outlier.

    Where the slacks of a class are more alike than its sides, it is the slack that is kept.
    """
    old = data.instance
    before, after = old.matrix @ point_of(old), instance.matrix @ x
    fitting = []
    for side, breach in zip((old.row_lower, old.row_upper), _breaches(instance, x), strict=True):
        finite = np.nan_to_num(side, posinf=0, neginf=0)
        kind = colour(data.structure.row_class, finite != 0)
        deviation = _deviation(kind, finite)
        keeps_slack = (_deviation(kind, finite - before) < deviation / 2) & (after != before)
        wanted = np.select([keeps_slack, breach > allowed], [after + (finite - before), after], np.nan)
        fitting.append(np.where(abs(wanted - finite) <= MOST_DEVIATIONS * deviation, wanted, np.nan))
    return np.array(fitting)


def _deviation(kinds: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each element, the standard deviation of its kind."""
    sizes = group_sizes(kinds)
    return np.sqrt(group_sizes(kinds, (values - group_sizes(kinds, values) / sizes) ** 2) / sizes)


def _breaches(instance: Instance, x: np.ndarray) -> np.ndarray:
    """How far each row is below its lower side, and above its upper side."""
    activity = instance.matrix @ x
    # Relative to a big-M, a real breach would pass for noise.
    scale = np.clip(abs(activity), 1, 1000) + 1e-5 * abs(activity)
    return np.array([instance.row_lower - activity, activity - instance.row_upper]) / scale


def _strays(instance: Instance, x: np.ndarray) -> np.ndarray:
    """How far each variable is from its bounds, or from a whole number."""
    return np.max([instance.lower - x, x - instance.upper, abs(x - np.round(x)) * instance.integral], axis=0)

"""Gives an instance new data while a point stays feasible."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from milpkit import Instance

from .data import Data, jitter
from .points import point_of
from .structure import Structure, group_sizes, numbered

ROUNDS = 40
DEEPEST_DEFINITION = 8


def redraw(
    data: Data, peers: Sequence[Data], variation: float, rng: np.random.Generator
) -> tuple[Instance, int]:
    """The new instance, and how many data changed.

    Variables that an equation defines absorb the change, then the right-hand sides that are data. A row
    that is still broken gets its old numbers back, and the rest is tried again.
    """
    s, start = data.structure, point_of(data.instance)
    entry_datum, lower_datum, upper_datum, *bound_data, _ = data.split(data.datum)
    drawn = data.draw(peers, variation, rng)
    constant = (group_sizes(data.kind) == 1) & (drawn == data.value)
    pinned = np.append(data.held | constant, True)  # The last is datum -1, which stands for structure.
    definitions = _definitions(data.instance, s)
    flow, moved = _flows(data, definitions, s.equality & ~pinned[upper_datum], variation, rng)
    stuck = np.zeros(s.columns, bool)
    allowed = np.maximum(*_breaches(data.instance, start)).clip(0)
    for _ in range(ROUNDS):
        values = np.where(pinned[:-1], data.value, drawn)
        x = np.where(stuck, start, moved)
        instance = data.with_values(values)
        for entries in definitions:
            _solve_for(instance, s, entries[~stuck[s.column[entries]]], x)
        activity = instance.matrix @ x
        sides = (lower_datum, instance.row_lower), (upper_datum, instance.row_upper)
        for breach, (datum, side) in zip(_breaches(instance, x), sides, strict=True):
            follows = (breach > allowed) & ~pinned[datum] & (np.sign(activity) == np.sign(side))
            values[datum[follows]] = abs(activity[follows])
        instance = replace(data.with_values(values), point=x)
        broken = np.maximum(*_breaches(instance, x)) > allowed
        astray = _strays(instance, x) > _strays(data.instance, start)
        if not (broken.any() or astray.any()):
            return instance, int((values != data.value).sum())
        pinned[entry_datum[broken[s.row] & (start[s.column] != 0)]] = True
        for datum in (lower_datum[broken], upper_datum[broken], *(bound[astray] for bound in bound_data)):
            pinned[datum] = True
        stuck |= np.isin(flow, flow[(astray | (s.per_column(broken[s.row]) > 0)) & (x != start)])
    pinned[data.datum[: data.ends[-2]]] = True
    values = np.where(pinned[:-1], data.value, drawn)
    return data.with_values(values), int((values != data.value).sum())


def _breaches(instance: Instance, x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How far each row is below its lower and above its upper side, rounding errors aside."""
    activity = instance.matrix @ x
    size = np.maximum(abs(activity), 1)
    return (instance.row_lower - activity) / size - 1e-10, (activity - instance.row_upper) / size - 1e-10


def _strays(instance: Instance, x: np.ndarray) -> np.ndarray:
    """How far each variable is from its bounds, or from a whole number."""
    return np.max([instance.lower - x, x - instance.upper, abs(x - np.round(x)) * instance.integral], axis=0)


def _definitions(instance: Instance, s: Structure) -> list[np.ndarray]:
    """The nonzeros of variables that equations define, as `z = c @ x` does, in the order to compute them."""
    movable = ~instance.binary & (instance.lower < instance.upper)
    unused = point_of(instance) == 0
    open_rows, layers = s.equality.copy(), []
    for _ in range(DEEPEST_DEFINITION):
        in_one = movable & (s.per_column(open_rows[s.row]) == 1)
        entries = np.flatnonzero(open_rows[s.row] & in_one[s.column])
        if not len(entries):
            break
        entries = entries[np.argsort(unused[s.column[entries]], kind="stable")]
        rows, first = np.unique(s.row[entries], return_index=True)
        open_rows[rows] = False
        layers.append(entries[first])
    return layers[::-1]


def _solve_for(instance: Instance, s: Structure, entries: np.ndarray, x: np.ndarray) -> None:
    rows = s.row[entries]
    missing = instance.row_upper[rows] - instance.matrix[rows] @ x
    x[s.column[entries]] += np.where(abs(missing) > 1e-9, missing / instance.matrix.data[entries], 0)


def _flows(
    data: Data, definitions: list[np.ndarray], demands: np.ndarray, variation: float, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Moves the point so that demands can change: each variable's flow, and its new value.

    A flow is a set of variables that balance equations connect, so they can only grow together.
    """
    s, x = data.structure, point_of(data.instance)
    used = (x != 0) & ~data.instance.binary
    plain = s.equality.copy()
    for entries in definitions:
        plain[s.row[entries]] = False
    flow = numbered(s.blocks((plain & ~demands)[s.row] & used[s.column]))
    serving = np.flatnonzero(used & (s.per_column((plain & demands)[s.row]) > 0))
    flows, first = np.unique(flow[serving], return_index=True)
    amount = abs(x[serving[first]])
    factor = np.ones(s.columns)
    factor[flows] = jitter(amount, s.column_class[serving[first]], variation, rng) / amount
    moved, whole = x * factor[flow], x == np.round(x)
    breaks_units = np.isin(flow, flow[whole & (abs(moved - np.round(moved)) > 1e-9)])
    return flow, np.where(breaks_units, x, np.where(whole, np.round(moved), moved))

"""Moves the feasible point, so that equations and demands can have new data."""

from __future__ import annotations

import numpy as np

from milpkit import Instance
from milpkit_plugins.structure.classes import Structure
from milpkit_plugins.structure.hashing import numbered
from milpkit_plugins.synthesis.table import Pool

from .points import point_of

DEEPEST_DEFINITION = 8


class Mover:
    """Scales flows, and recomputes the variables that equations define, as `z = c @ x` does.

    A *flow* is a set of variables that balance equations connect, so that they can only grow together.
    """

    def __init__(
        self,
        instance: Instance,
        s: Structure,
        has_data: np.ndarray,
        variation: float,
        rng: np.random.Generator,
    ) -> None:
        """`has_data` marks the rows whose side may change."""
        self.structure, self.start = s, point_of(instance)
        self.held = np.zeros(s.columns, bool)
        self.definitions, ordinary = _definitions(instance, s)
        used = (self.start != 0) & ~instance.binary
        self.flow = numbered(s.blocks((ordinary & s.equality & ~has_data)[s.row] & used[s.column]))
        is_sum = abs(s.per_row(np.sign(instance.matrix.data))) == s.length
        demand = ordinary & has_data & (s.equality | is_sum & (instance.row_lower > 0))
        self.moved = self._scaled(np.flatnonzero(used & (s.per_column(demand[s.row]) > 0)), variation, rng)

    def point(self, instance: Instance) -> np.ndarray:
        """The moved point, for an instance with the same pattern and other numbers."""
        s, x = self.structure, np.where(self.held, self.start, self.moved)
        for layer in self.definitions:
            entries = layer[~self.held[s.column[layer]]]
            missing = instance.row_upper[s.row[entries]] - instance.matrix[s.row[entries]] @ x
            x[s.column[entries]] += np.where(abs(missing) > 1e-9, missing / instance.matrix.data[entries], 0)
        return x

    def hold(self, columns: np.ndarray) -> None:
        """From now on these variables, and their flows, keep their old values."""
        self.held |= np.isin(self.flow, self.flow[columns])

    def _scaled(self, serving: np.ndarray, variation: float, rng: np.random.Generator) -> np.ndarray:
        """New amounts for the flows that serve a demand. Whole numbers stay whole."""
        x, kinds = self.start, self.structure.column_class
        flows, first = np.unique(self.flow[serving], return_index=True)
        amount, factor = abs(x[serving[first]]), np.ones(len(x))
        pool = Pool(amount, kinds[serving[first]])
        factor[flows] = pool.jittered(rng.standard_normal(len(flows)), variation, rng) / amount
        moved, whole = x * factor[self.flow], x == np.round(x)
        splits_units = np.isin(self.flow, self.flow[whole & (abs(moved - np.round(moved)) > 1e-9)])
        return np.where(splits_units, x, np.where(whole, np.round(moved), moved))


def _definitions(instance: Instance, s: Structure) -> tuple[list[np.ndarray], np.ndarray]:
    """The nonzeros of defined variables, in layers to compute in order; and the rows that define none."""
    movable = ~instance.binary & (instance.lower < instance.upper)
    unused = point_of(instance) == 0
    ordinary, layers = np.ones(s.rows, bool), []
    for _ in range(DEEPEST_DEFINITION):
        is_open = (ordinary & s.equality)[s.row]
        entries = np.flatnonzero(is_open & (movable & (s.per_column(is_open) == 1))[s.column])
        if not len(entries):
            break
        entries = entries[np.argsort(unused[s.column[entries]], kind="stable")]
        rows, first = np.unique(s.row[entries], return_index=True)
        ordinary[rows] = False
        layers.append(entries[first])
    return layers[::-1], ordinary

"""Tables whose entries keep their character from one file to the next, and tables of one number."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from milpkit_plugins.algebra import Keys
from milpkit_plugins.structure.hashing import positions

from .draft import Draft
from .examples import SAMPLE, embeddings, sample
from .table import DataModel
from .table.domain import has_levels, is_scalable
from .table_profile import TIED, TableProfile, correlation, lines_along

LIMIT_JITTER = 0.25
"""The share of its spread by which a limit strays from the template's, which was set to suit the load."""
PRICE_JITTER = 0.1
"""How far a new member's costs stray from its donor's, so that the two are not interchangeable."""


class Constant:
    def __init__(self, table: TableProfile) -> None:
        self.value = table.values[0] if len(table.values) else 0.0

    def draw(self, draft: Draft, keys: Keys) -> np.ndarray:
        return np.full(len(keys), self.value, float)

    def describe(self) -> str:
        return ""


class Scalar:
    def __init__(self, table: TableProfile) -> None:
        self.table = table

    def draw(self, draft: Draft, keys: Keys) -> np.ndarray:
        table = self.table
        own = np.append(table.values[table.file == draft.template], table.values)[:1]
        if not np.isfinite(own[0]) or not own[0]:
            return own
        deviation = table.domain.squashed(table.finite).std() * (LIMIT_JITTER if table.constraining else 0.6)
        score = table.domain.squashed(own) + deviation * draft.rng.standard_normal()
        moved = table.domain.keep(table.domain.unsquashed(score))
        return table.domain.round(own + draft.spread * (moved - own))

    def describe(self) -> str:
        return f"near a target's, between {self.table.values.min():g} and {self.table.values.max():g}"


class Lasting:
    """Each entry takes after the entry of its members' donors."""

    def __init__(self, table: TableProfile, others: Sequence[TableProfile] = ()) -> None:
        self.table, self._others = table, others

    @cached_property
    def model(self) -> DataModel:
        table, (keys, lines) = self.table, self.table.entries
        if table.is_seen_once:
            lines = np.vstack([np.fmax.reduce(lines), np.full_like(lines[1:], np.nan)])
        keys, profiles = keys.take(self._order), None
        # A rating shows as a bound, or as a ceiling that differs from member to member.
        if table.time_axis is not None and (len(table.sets) > 1 or table.name in table.examples.usage.bounds):
            profiles = lines_along(keys, table.time_axis)
        axes = self._with_factors(keys.columns[1:])
        return DataModel(lines[:, self._order], axes, smooth=table.is_curve, profiles=profiles)

    def draw(self, draft: Draft, keys: Keys) -> np.ndarray:
        table, order = self.table, self._time_last(keys)
        keys = keys.take(order)
        places, donors = (
            draft.places(table.sets, keys),
            positions(self._order)[table.donor_entries(draft, keys)],
        )
        axes = self._with_factors(places)
        values = self.model.draw(draft.rng, donors, axes=axes, spread=draft.spread, latent=draft.latent)
        owners = [(name, own) for name, own in zip(table.sets, places, strict=True) if name != table.time_set]
        if any(draft.members[name].new.any() for name, _ in owners) and self._is_free_cost:
            levels = np.sum([draft.price_level(name)[own] for name, own in owners], axis=0)
            moves = is_scalable(values) & (levels != 0)
            values[moves] = table.domain.keep(values[moves] * np.exp(PRICE_JITTER * levels[moves]))
        return values[positions(order)]

    def _with_factors(self, axes: Sequence[np.ndarray]) -> Sequence[np.ndarray]:
        """The axes whose members have a factor in each file. One for each period would roughen a curve."""
        rough = self.table.time_axis if self.table.is_curve else None
        return [members for axis, members in enumerate(axes) if len(axes) > 1 and axis != rough]

    @cached_property
    def _order(self) -> np.ndarray:
        return self._time_last(self.table.entries[0])

    def _time_last(self, keys: Keys) -> np.ndarray:
        """An order in which neighbours are consecutive periods, so that the noise can be as smooth."""
        axis = self.table.time_axis
        if axis is None:
            return np.arange(len(keys))
        return np.lexsort((keys.columns[1 + axis], lines_along(keys, axis)))

    @cached_property
    def _is_free_cost(self) -> bool:
        """Whether it is a cost that neither takes a few set values nor goes with a table of the rows."""
        table, rows = self.table, sample(len(self.table.values), SAMPLE)
        if table.constraining or has_levels(table.entries[1][0]):
            return False
        columns = table.keys.take(rows).columns
        return not any(
            abs(correlation(table.values[rows], other.at(table.examples.data, columns, way))[0]) > TIED
            for other in self._others
            if other.constraining
            for way in embeddings(other.sets, table.sets)
        )

    def describe(self) -> str:
        return "" if self.table.stays else f"each entry varies about its own mean, {self.model.describe()}"


class Copied:
    """Values that belong to a pattern which no rule explains. Each entry has that of its members' donors."""

    def __init__(self, table: TableProfile) -> None:
        self.table = table

    def draw(self, draft: Draft, keys: Keys) -> np.ndarray:
        return self.table.inherited(draft, keys)

    def describe(self) -> str:
        return "taken from a target, with the pattern that it belongs to"

"""Tables whose entries keep their character from one file to the next, and tables of one number."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from milpkit_plugins.algebra import Keys

from .draft import Draft
from .table import DataModel
from .table_profile import TableProfile

LIMIT_JITTER = 0.25
"""The share of its spread by which a limit strays from the template's, which was set to suit the load."""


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
        deviation = table.squashed(table.finite).std() * (LIMIT_JITTER if table.constraining else 0.6)
        score = table.squashed(own) + deviation * draft.rng.standard_normal()
        moved = table.domain.keep(table.unsquashed(score))
        return table.domain.round(own + draft.spread * (moved - own))

    def describe(self) -> str:
        return f"near a target's, between {self.table.values.min():g} and {self.table.values.max():g}"


class Lasting:
    """Each entry takes after the entry of its members' donors."""

    def __init__(self, table: TableProfile) -> None:
        self.table = table

    @cached_property
    def model(self) -> DataModel:
        keys, lines = self.table.entries
        return DataModel(lines, keys.columns[1:] if len(self.table.sets) > 1 else ())

    def draw(self, draft: Draft, keys: Keys) -> np.ndarray:
        table, examples = self.table, self.table.examples
        places, known = draft.places(table.sets, keys), table.entries[0]
        wanted, new = [keys.columns[0]], np.zeros(len(keys), bool)
        for name, members in zip(table.sets, places, strict=True):
            identities = examples.identities(name)[examples.rows(name, draft.template)]
            wanted.append(identities[draft.members[name].donors][members])
            new |= draft.members[name].new[members]
        donors = known.find(table.declared.stored_keys(wanted))
        if (unseen := donors < 0).any():
            axis = 1 + int(np.argmax([len(draft.members[name]) for name in table.sets]))
            starts, counts, order = known.matching((axis,), [wanted[axis][unseen]])
            within = draft.rng.integers(np.where(counts > 0, counts, len(known)))
            donors[unseen] = order[np.where(counts > 0, starts, 0) + within]
        axes = places if len(places) > 1 else ()
        return self.model.draw(
            draft.rng, donors, axes=axes, new=new, spread=draft.spread, latent=draft.latent
        )

    def describe(self) -> str:
        return "" if self.table.stays else f"each entry varies about its own mean, {self.model.describe()}"


class Copied:
    """Values that belong to a pattern which no rule explains. Each entry has that of its members' donors."""

    def __init__(self, table: TableProfile) -> None:
        self.table = table

    def draw(self, draft: Draft, keys: Keys) -> np.ndarray:
        table, columns = self.table, [keys.columns[0] + draft.template]
        for name, places in zip(table.sets, draft.places(table.sets, keys), strict=True):
            columns.append(table.examples.numbers(name, draft.template)[draft.members[name].donors][places])
        values = table.at(table.examples.data, columns)
        return np.where(np.isnan(values), table.values[0], values)

    def describe(self) -> str:
        return "taken from a target, with the pattern that it belongs to"

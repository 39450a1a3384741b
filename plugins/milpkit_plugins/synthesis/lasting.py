"""Tables whose entries keep their character from one file to the next, and tables of one number."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from milpkit_plugins.algebra import Keys
from milpkit_plugins.synthesis.table import DataModel

from .draft import Draft
from .sheets import Sheet

LIMIT_JITTER = 0.25
"""The share of its spread by which a limit strays from the template's, which was set to suit the load."""


class Constant:
    def __init__(self, sheet: Sheet) -> None:
        self.value = sheet.values[0] if len(sheet.values) else 0.0

    def draw(self, draft: Draft, keys: Keys) -> np.ndarray:
        return np.full(len(keys), self.value, float)

    def describe(self) -> str:
        return ""


class Scalar:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet

    def draw(self, draft: Draft, keys: Keys) -> np.ndarray:
        sheet = self.sheet
        own = np.append(sheet.values[sheet.file == draft.template], sheet.values)[:1]
        if not np.isfinite(own[0]) or not own[0]:
            return own
        deviation = sheet.squashed(sheet.finite).std() * (LIMIT_JITTER if sheet.constraining else 0.6)
        moved = sheet.domain.keep(
            sheet.unsquashed(sheet.squashed(own) + deviation * draft.rng.standard_normal())
        )
        return sheet.domain.round(own + draft.spread * (moved - own))

    def describe(self) -> str:
        return f"near a target's, between {self.sheet.values.min():g} and {self.sheet.values.max():g}"


class Lasting:
    """Each entry takes after the entry of its members' donors."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet

    @cached_property
    def model(self) -> DataModel:
        keys, lines = self.sheet.entries
        return DataModel(lines, keys.columns[1:] if len(self.sheet.sets) > 1 else ())

    def draw(self, draft: Draft, keys: Keys) -> np.ndarray:
        sheet, examples = self.sheet, self.sheet.examples
        places, known = draft.places(sheet.sets, keys), sheet.entries[0]
        wanted, new = [keys.columns[0]], np.zeros(len(keys), bool)
        for name, members in zip(sheet.sets, places, strict=True):
            identities = examples.identities(name)[examples.rows(name, draft.template)]
            wanted.append(identities[draft.casts[name].donors][members])
            new |= draft.casts[name].new[members]
        donors = known.find(sheet.table.stored_keys(wanted))
        if (unseen := donors < 0).any():
            axis = 1 + int(np.argmax([len(draft.casts[name]) for name in sheet.sets]))
            starts, counts, order = known.matching((axis,), [wanted[axis][unseen]])
            within = draft.rng.integers(np.where(counts > 0, counts, len(known)))
            donors[unseen] = order[np.where(counts > 0, starts, 0) + within]
        axes = places if len(places) > 1 else ()
        return self.model.draw(draft.rng, donors, axes=axes, new=new, spread=draft.spread, mood=draft.mood)

    def describe(self) -> str:
        return "" if self.sheet.stays else f"each entry varies about its own mean, {self.model.describe()}"


class Copied:
    """Values that belong to a pattern which no rule explains. Each entry has that of its members' donors."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet

    def draw(self, draft: Draft, keys: Keys) -> np.ndarray:
        sheet, columns = self.sheet, [keys.columns[0] + draft.template]
        for name, places in zip(sheet.sets, draft.places(sheet.sets, keys), strict=True):
            columns.append(sheet.examples.numbers(name, draft.template)[draft.casts[name].donors][places])
        values = sheet.at(sheet.examples.data, columns)
        return np.where(np.isnan(values), sheet.values[0], values)

    def describe(self) -> str:
        return "taken from a target, with the pattern that it belongs to"

"""Tables whose zeros are a pattern, such as the few nodes that have a supply."""

from __future__ import annotations

import numpy as np

from milpkit_plugins.algebra import Keys
from milpkit_plugins.algebra.keys import spans

from .draft import Draft
from .table import Pool
from .table_profile import TableProfile

EVIDENT_ABSENCES = 4
"""If chance would leave so many lines without a value and none is, then none may be."""


class Scattered:
    """The nonzero values move, and each line has as many as before."""

    def __init__(self, table: TableProfile, axis: int | None) -> None:
        self.table, self.axis = table, axis

    @classmethod
    def of(cls, table: TableProfile) -> Scattered | None:
        filled = table.values != 0
        is_sparse = filled.mean() <= 0.5
        if filled.all() or len(np.unique(table.file)) < table.examples.files:
            return None
        if len(table.sets) == 1:
            return cls(table, None) if is_sparse else None
        by_axis = [
            np.bincount(Keys([table.file, column]).distinct()[1], filled) for column in table.keys.columns[1:]
        ]
        # A few zeros on a diagonal, or for all of one member, have their places.
        if not is_sparse and (len(set(table.sets)) < len(table.sets) or not all(map(np.all, by_axis))):
            return None
        for axis, counts in enumerate(by_axis):
            is_regular = counts.var() < 0.3 * counts.mean() * (1 - filled.mean())
            empty_by_chance = len(counts) * (1 - filled.mean()) ** (len(filled) / len(counts))
            if len(counts) >= 8 and (is_regular or (counts.all() and empty_by_chance > EVIDENT_ABSENCES)):
                return cls(table, axis)
        return None

    def draw(self, draft: Draft, keys: Keys) -> np.ndarray:
        table, rng = self.table, draft.rng
        rows = rng.permutation(np.flatnonzero((table.file == draft.template) & (table.values != 0)))
        pool, drawn = Pool(table.values[rows]), np.zeros(len(keys))
        if self.axis is None:
            count = round(len(rows) * len(keys) / np.count_nonzero(table.file == draft.template))
            count = min(max(count, min(len(rows), 2)), len(keys))
            places = rng.permutation(len(keys))[:count]
            taken = np.argsort(pool.values)[np.linspace(0, len(rows) - 1, count).round().astype(int)]
        else:
            name, column = table.sets[self.axis], 1 + self.axis
            order = np.lexsort((rng.random(len(keys)), keys.columns[column]))
            members = keys.columns[column][order]
            numbers, first, room = np.unique(members, return_index=True, return_counts=True)
            donors = draft.members[name].shuffled[draft.members[name].places(numbers)]
            donors = table.examples.numbers(name, draft.template)[donors]
            starts, counts, lines = Keys([table.keys.columns[column][rows]]).matching((0,), [donors])
            counts = np.minimum(counts, room)
            places, taken = order[spans(first, counts)[1]], lines[spans(starts, counts)[1]]
        drawn[places] = table.domain.round(pool.near(taken, rng))
        return drawn

    def describe(self) -> str:
        return "afresh in each file, with as many zeros"

"""Relations and tables that only make sense together, such as the blocks that a teacher can take on a day.

A relation of three or more sets may hold a small pattern for each tuple of its *frame*, with tables that
describe that pattern. They are all borrowed from the same donors, and the patterns then trade places.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from milpkit_plugins.algebra import Keys

from .draft import Draft
from .examples import SAMPLE, Examples, embeddings, sample, set_names
from .relation_profile import RelationProfile
from .table_profile import TIED, TableProfile, correlation


@dataclass(frozen=True)
class Bundle:
    name: str
    frame: tuple[str, ...]
    inner: tuple[str, ...]
    """The sets that the patterns are made of, which cannot change."""
    names: frozenset[str]
    """Of its relations and tables."""

    @classmethod
    def of(cls, relation: RelationProfile, profiles: Iterable[TableProfile]) -> Bundle | None:
        is_explained = relation.key or relation.pair or relation.lasting == 1
        if len(relation.sets) < 3 or relation.listed or is_explained:
            return None
        model = relation.examples.model
        tied = [table for table in profiles if _describes(table, relation)]
        outer = [set_names(r.indices) for n, r in sorted(model.relations.items()) if n in relation.depends]
        frames = [table.sets for table in tied]
        frames += [sets for sets in outer if len(sets) + 2 <= len(relation.sets)]
        if not frames:
            return None
        frame = min(frames, key=len)
        inner = tuple(name for name in relation.sets if name not in frame)
        names = frozenset({relation.name, *relation.depends, *(table.name for table in tied)})
        return cls(relation.name, frame, inner, names)

    def trade_places(self, draft: Draft, examples: Examples) -> None:
        """For each member of the frame's first set, shuffles its last, unless the order of that matters."""
        owner, other = self.frame[0], self.frame[-1]
        declared = {**examples.model.relations, **examples.model.tables}
        sets_of = {name: set_names(each.indices) for name, each in declared.items() if name in self.names}
        shared = any(other in sets and owner not in sets for sets in sets_of.values())
        if shared or owner == other or other in examples.usage.timelike:
            return
        drawn, count = draft.members[other], len(draft.members[owner])
        moved = np.tile(drawn.numbers, (count, 1))
        moved[:, ~drawn.pinned] = draft.rng.permuted(moved[:, ~drawn.pinned], axis=1)

        def traded(keys: Keys, sets: Sequence[str]) -> Keys:
            if other not in sets:
                return keys
            columns, places = list(keys.columns), draft.places(sets, keys)
            columns[1 + sets.index(other)] = moved[places[sets.index(owner)], places[sets.index(other)]]
            return Keys(columns)

        for name, sets in sets_of.items():
            if name in draft.data.relations:
                draft.data.relations[name] = traded(draft.data.relations[name], sets)
            else:
                draft.data.tables[name].keys = traded(draft.data.tables[name].keys, sets)


def _describes(table: TableProfile, relation: RelationProfile) -> bool:
    """Whether the table's values go with the numbers of tuples that have its keys."""
    if table.constant or not 1 < len(table.sets) < len(relation.sets):
        return False
    rows, tuples = sample(len(table.values), SAMPLE), relation.examples.data.relations[relation.name]
    for way in embeddings(table.sets, relation.sets):
        counts = tuples.matching((0, *(1 + column for column in way)), table.keys.take(rows).columns)[1]
        if abs(correlation(counts.astype(float), table.values[rows])[0]) > TIED:
            return True
    return False

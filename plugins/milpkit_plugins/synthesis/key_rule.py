"""Finds which keys a table has entries for, so that a draw of another size gets just those."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from milpkit import MilpkitError
from milpkit_plugins.algebra import Data, Frame, Index, Keys, Relation, Table, Value
from milpkit_plugins.algebra.queries import extend, keys_where
from milpkit_plugins.algebra.symbols import Has, Listing

from .examples import SAMPLE, Examples, embeddings, sample, set_names

MOST_UNUSED = 20
"""How many keys may be drawn for each that the model reads."""


class KeyRule:
    def __init__(self, examples: Examples, table: Table, keys: Keys) -> None:
        self._examples = examples
        self._indices = [Index(f"#{k}", index.set) for k, index in enumerate(table.indices)]
        self._conditions = self._met_by(keys)
        self.relations = [each.listing.name for each in self._conditions or () if isinstance(each, Has)]
        """The relations that the keys lie within."""

    def keys(self, data: Data) -> Keys | None:
        """None if no rule was found."""
        if self._conditions is None:
            return None
        keys = keys_where(data, self._indices, self._conditions)
        return keys.unique() if self._conditions else keys

    def _met_by(self, keys: Keys) -> list[Value] | None:
        """Conditions that every key meets, unless they leave far too many."""
        data, indices = replace(self._examples.data, variables={}), self._indices
        sizes = [self._examples.sizes[name] for name in set_names(indices)]
        everything = np.prod(sizes, axis=0, dtype=float).sum()
        if not indices or everything == len(keys):
            return []
        frame = Frame.of(data, indices, keys.take(sample(len(keys), SAMPLE)))
        conditions = [each for each in self._candidates() if each.evaluate(frame).all()]
        try:
            if everything > MOST_UNUSED * len(keys):
                extend(Frame.of(data), indices, conditions, MOST_UNUSED * len(keys) + SAMPLE)
        except MilpkitError:
            return None
        return conditions

    def _candidates(self) -> Iterator[Value]:
        indices, own = self._indices, set_names(self._indices)
        for relation in self._examples.model.relations.values():
            sets = set_names(relation.indices)
            for way in embeddings(sets, own):
                yield Has(relation, [indices[k] for k in way])
            if len(sets) > len(own):
                for way in embeddings(own, sets):
                    yield Has(Projection(relation, way), indices)
        for one, other in itertools.permutations(indices, 2):
            if one.set is other.set:
                yield from (one != other, one <= other)
        for index in indices:
            usage, name = self._examples.usage, index.set.name
            yield from (index != getattr(index.set, end) for end in sorted(usage.ends[name]))
            yield from (index != index.set[label] for label in sorted(usage.named[name]))


class Projection(Listing):
    """A relation with only some of its columns."""

    def __init__(self, relation: Relation, columns: Sequence[int]) -> None:
        self.name, self.indices = relation.name, tuple(relation.indices[column] for column in columns)
        self._positions = (0, *(1 + column for column in columns))

    def keys(self, data: Data) -> Keys:
        return data.relations[self.name].project(self._positions)

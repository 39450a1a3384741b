"""Which tuples a relation may have in one draw."""

from __future__ import annotations

import math
from functools import cached_property

import numpy as np

from milpkit_plugins.algebra import Frame
from milpkit_plugins.algebra.queries import keys_where

from . import graphs
from .draft import Draft
from .relation_profile import RelationProfile


class TupleRules:
    """Tuples are arrays of places, one row each.

    Until they are `finished`, a symmetric graph has each edge once, and a reflexive one has no loops.
    """

    def __init__(self, relation: RelationProfile, draft: Draft) -> None:
        self.relation, self.draft, self.rng = relation, draft, draft.rng
        self.members = [draft.members[name] for name in relation.sets]
        self.sizes = [len(drawn) for drawn in self.members]
        self.old = relation.tuples[draft.template]
        if relation.symmetric:
            self.old = self.old[self.old[:, relation.pair[0]] <= self.old[:, relation.pair[1]]]
        if relation.reflexive:
            self.old = self.old[self.old[:, 0] != self.old[:, 1]]

    def finished(self, tuples: np.ndarray) -> np.ndarray:
        if self.relation.reflexive:
            tuples = np.concatenate([tuples, np.arange(self.sizes[0]).repeat(2).reshape(-1, 2)])
        return np.concatenate([tuples, self.relation.reversed(tuples)]) if self.relation.symmetric else tuples

    def allowed(self) -> np.ndarray:
        """Every tuple that the relation could have."""
        declared = self.relation.relations[0]
        conditions = [condition for _, condition in self.relation.conditions]
        keys = keys_where(self.draft.data, declared.indices, conditions)
        tuples = np.column_stack(self.draft.places(self.relation.sets, keys))
        return tuples[self.valid(tuples) & (self.oriented(tuples) == tuples).all(axis=1)]

    def meets_conditions(self, tuples: np.ndarray) -> np.ndarray:
        relation, is_valid = self.relation, np.ones(len(tuples), bool)
        for declared, condition in relation.conditions:
            columns = relation.columns[declared.name]
            keys = self.draft.keys([relation.sets[c] for c in columns], tuples[:, columns])
            is_valid &= condition.evaluate(Frame.of(self.draft.data, declared.indices, keys)) != 0
        return is_valid

    def valid(self, tuples: np.ndarray, depth: bool = False) -> np.ndarray:
        """With `depth`, edges must also lead to deeper donors, so that no chain grows longer."""
        relation, is_valid = self.relation, self.meets_conditions(tuples)
        if relation.pair:
            starts, ends = tuples[:, relation.pair].T
            is_valid &= (starts != ends) | (0 in relation.steps and not relation.reflexive)
            if relation.reach < math.inf and self._in_order:
                growth = max(self.members[relation.pair[0]].growth, 1)
                is_valid &= abs(ends - starts) <= (relation.reach + 1) * growth
            if relation.acyclic:
                is_valid &= self._ranks[starts] < self._ranks[ends]
            if relation.acyclic and depth:
                is_valid &= self._depths[starts] < self._depths[ends]
        return is_valid

    def oriented(self, tuples: np.ndarray) -> np.ndarray:
        relation = self.relation
        if not (relation.symmetric or relation.acyclic) or set(relation.pair) & set(relation.key):
            return tuples
        starts, ends = (self._ranks[tuples[:, column]] for column in relation.pair)
        return np.where((starts > ends)[:, None], relation.reversed(tuples), tuples)

    @cached_property
    def _in_order(self) -> bool:
        return bool((np.diff(self.members[self.relation.pair[0]].donors) >= 0).all())

    @cached_property
    def _depths(self) -> np.ndarray:
        drawn = self.members[self.relation.pair[0]]
        return graphs.depths(self.old[:, self.relation.pair], drawn.old_size)[drawn.donors]

    @cached_property
    def _ranks(self) -> np.ndarray:
        """An order that every edge follows."""
        if self.relation.symmetric or self.relation.direction:
            return np.arange(self.sizes[self.relation.pair[0]]) * (self.relation.direction or 1)
        return np.argsort(np.argsort(self._depths, kind="stable"))

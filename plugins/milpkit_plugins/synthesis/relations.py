"""Chooses how each relation is drawn."""

from __future__ import annotations

import math
from collections.abc import Collection

import numpy as np

from . import graphs
from .draft import Draft
from .patterns import DEGREES, WORDS, Pattern
from .relation_profile import RelationProfile
from .wiring import Wiring

MOSTLY_LASTING = 0.5


class RelationLaw:
    def __init__(self, relation: RelationProfile, has_lengths: bool, bundled: bool) -> None:
        """`has_lengths` says that a table holds the distances along its edges."""
        self.relation, self.pattern = relation, Pattern(relation, has_lengths)
        self.bundled = bundled
        self.copied = relation.listed or relation.is_pattern
        self.stays = self.copied or relation.lasting == 1
        self.lasts = self.stays or (relation.lasting >= MOSTLY_LASTING and not bundled)
        self.ordered = bool(relation.direction) or relation.reach < np.inf

    @property
    def resizable(self) -> bool:
        """Whether it makes sense to ask for more or fewer tuples."""
        relation = self.relation
        has_fixed_count = relation.key or relation.single or relation.along is not None
        return len(relation.sets) == 2 and not (self.stays or self.bundled or has_fixed_count)

    @property
    def ways(self) -> list[str]:
        """Of drawing its pattern, the best first."""
        return [DEGREES] if self.lasts or self.bundled else self.pattern.ways

    def fixed(self, is_held: bool, cyclic: Collection[str]) -> dict[str, str]:
        """The sets whose new members could not get tuples, with the reasons. The `cyclic` ones repeat."""
        relation, usage = self.relation, self.relation.examples.usage
        repeated = {name for name in relation.sets if relation.sets.count(name) > 1}
        periods = usage.timelike.intersection(relation.sets)
        if self.copied:
            # A member can take its donor's pattern along, if that stays among its own variables.
            linked = {name for each, name in usage.links if each in relation.columns}
            names = linked | repeated | periods if relation.listed and linked else set(relation.sets)
            return dict.fromkeys(sorted(names), f"no rule explains {relation.name}, which lists its members")
        reasons = {}
        if (self.lasts or is_held) and not self.stays:
            for name in sorted(periods - (set(cyclic) - repeated)):
                reasons[name] = f"no rule says which new periods would be in {relation.name}"
        if is_held:
            for column in relation.matched or ():
                reasons[relation.sets[column]] = f"{relation.name} keeps a target's orders of its members"
        return reasons

    def draw(self, draft: Draft, factor: float, patterned: Collection[str], way: str | None = None) -> None:
        """The `patterned` sets are those whose members have a fixed part to play."""
        relation, wiring = self.relation, Wiring(self.relation, draft)
        tuples = relation.tuples[draft.template]
        is_held = relation.relations[0].name in draft.held
        stays = self.copied or is_held or (self.stays and not draft.anonymous)
        changed = [c for c, drawn in enumerate(wiring.members) if drawn.growth != 1 or drawn.new.any()]
        is_as_it_was = stays and not changed and (self.copied or is_held or not relation.depends)
        if (self.copied or self.bundled) and not is_as_it_was:
            tuples = wiring.cloned()
        elif len(tuples) and not is_as_it_was:
            if stays and set(changed).isdisjoint(relation.matched or ()):
                tuples = wiring.inherited()
            else:
                tuples = self._afresh(wiring, patterned, way)
            tuples = tuples if factor == 1 else wiring.resized(tuples, math.ceil(factor * len(tuples)))
            tuples = wiring.finished(wiring.connected(wiring.covering(wiring.with_hubs(tuples))))
        for name, columns in relation.columns.items():
            sets = [relation.sets[column] for column in columns]
            draft.data.relations[name] = draft.keys(sets, graphs.distinct(tuples[:, columns]))

    def _afresh(self, wiring: Wiring, patterned: Collection[str], way: str | None) -> np.ndarray:
        relation = self.relation
        if relation.matched:
            return wiring.matching()
        if len(relation.sets) == 1 and not self.lasts:
            return wiring.repaired(wiring.subset())
        if len(relation.sets) == 1:
            return wiring.repaired(self._subset_with_core(wiring))
        if relation.depends:
            return wiring.chosen()
        if relation.along is not None:
            return wiring.repaired(wiring.windows())
        tuples = wiring.inherited()
        if self.lasts and not wiring.draft.anonymous:
            return wiring.swapped(tuples, ~self._in_core(wiring, tuples))
        if (way := way or self.pattern.ways[0]) != DEGREES:
            return self.pattern.draw(way, wiring, tuples)
        if len(relation.sets) > 2 and not relation.key and not relation.pair and len(tuples):
            return wiring.permuted(tuples, set(relation.sets) - set(patterned))
        return wiring.exceptions_swapped(tuples) if relation.dense else wiring.swapped(tuples)

    def _subset_with_core(self, wiring: Wiring) -> np.ndarray:
        """Each member is in it as often as its donor was."""
        if wiring.draft.anonymous:
            return wiring.subset()
        examples, [name], [drawn] = self.relation.examples, self.relation.sets, wiring.members
        identities = examples.identities(name)
        inside = np.concatenate([self.relation.identified(file)[:, 0] for file in range(examples.files)])
        chances = np.bincount(inside, minlength=identities.max() + 1) / np.bincount(identities)
        own = identities[examples.rows(name, wiring.draft.template)][drawn.donors]
        return np.flatnonzero(wiring.rng.random(len(drawn)) < chances[own])[:, None]

    def _in_core(self, wiring: Wiring, tuples: np.ndarray) -> np.ndarray:
        """Marks the tuples that take after one that every target has."""
        relation, template = self.relation, wiring.draft.template
        own = relation.identified(template)
        everywhere = [graphs.among(own, relation.identified(file)) for file in range(relation.examples.files)]
        donors = np.column_stack([each.donors[tuples[:, k]] for k, each in enumerate(wiring.members)])
        return graphs.among(donors, relation.tuples[template][np.all(everywhere, axis=0)])

    def describe(self) -> str:
        relation, name = self.relation, self.relation.name
        if self.copied:
            return f"{name}: copied from a target, since no rule explains the pattern."
        if self.bundled and not self.stays:
            return f"{name}: a target's patterns, given to other members, since no rule explains them."
        if self.stays:
            return f"{name}: the same in every target, and kept; new members take after old ones."
        has_order = relation.matched or relation.along is not None
        facts = {
            "as a new order for each member": relation.matched,
            "with as many members": len(relation.sets) == 1,
            "in runs of the same lengths": relation.along is not None,
            WORDS[self.ways[0]]: len(relation.sets) > 1 and not has_order,
            "symmetric": relation.symmetric,
            "each member with itself": relation.reflexive,
            "connected": relation.connection,
            "with each pair in order": relation.acyclic,
            "keeping what all targets share": self.lasts,
        }
        return f"{name}: drawn afresh, {', '.join(words for words, holds in facts.items() if holds)}."

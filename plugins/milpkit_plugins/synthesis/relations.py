"""Chooses how each relation is drawn."""

from __future__ import annotations

import math
from collections.abc import Collection
from functools import cached_property

import numpy as np

from . import graphs
from .draft import Draft
from .members import Cast
from .shapes import Shape
from .wiring import Wiring

MOSTLY_LASTING = 0.5
MOST_WEDGES = 2e7
LOCAL_EXCESS = 1.3


class RelationLaw:
    def __init__(self, shape: Shape, has_lengths: bool, bundled: bool) -> None:
        """`has_lengths` says that a table holds the distances along its edges."""
        self.shape, self._has_lengths = shape, has_lengths
        self.bundled = bundled
        self.copied = shape.listed or shape.is_pattern
        self.stays = self.copied or shape.lasting == 1
        self.lasts = self.stays or (shape.lasting >= MOSTLY_LASTING and not bundled)
        self.ordered = bool(shape.direction) or shape.reach < np.inf

    @property
    def resizable(self) -> bool:
        """Whether it makes sense to ask for more or fewer tuples."""
        shape = self.shape
        return len(shape.sets) == 2 and not (
            self.stays or self.bundled or shape.key or shape.single or shape.along is not None
        )

    def draw(self, draft: Draft, factor: float, patterned: Collection[str]) -> None:
        """The `patterned` sets are those whose members have a fixed part to play."""
        shape, wiring = self.shape, Wiring(self.shape, draft)
        tuples = shape.tuples[draft.template]
        stays = self.copied or (self.stays and not draft.anonymous)
        unchanged = all(cast.growth == 1 and not cast.new.any() for cast in wiring.casts)
        if self.bundled and not self.copied:
            tuples = wiring.cloned()
        elif len(tuples) and not (self.copied or (stays and unchanged and not shape.depends)):
            if stays and (unchanged or not shape.matched):
                tuples = wiring.inherited()
            else:
                tuples = self._afresh(wiring, patterned)
            tuples = tuples if factor == 1 else wiring.resized(tuples, math.ceil(factor * len(tuples)))
            tuples = wiring.finished(wiring.connected(wiring.covering(tuples)))
        for name, columns in shape.columns.items():
            sets = [shape.sets[column] for column in columns]
            draft.data.relations[name] = draft.keys(sets, graphs.distinct(tuples[:, columns]))

    def _afresh(self, wiring: Wiring, patterned: Collection[str]) -> np.ndarray:
        shape = self.shape
        if shape.matched:
            return wiring.matching()
        if len(shape.sets) == 1 and not self.lasts:
            return wiring.mended(wiring.subset())
        if len(shape.sets) == 1:
            return wiring.mended(self._subset_with_core(wiring))
        if shape.depends:
            return wiring.chosen()
        if shape.along is not None:
            return wiring.mended(wiring.windows())
        tuples = wiring.inherited()
        if self.lasts and not wiring.draft.anonymous:
            return wiring.swapped(tuples, ~self._in_core(wiring, tuples))
        if self.local:
            return wiring.nearby(len(tuples))
        if len(shape.sets) > 2 and not shape.key and not shape.pair and len(tuples):
            return wiring.permuted(tuples, set(shape.sets) - set(patterned))
        return wiring.exceptions_swapped(tuples) if shape.dense else wiring.swapped(tuples)

    def _subset_with_core(self, wiring: Wiring) -> np.ndarray:
        """Each member is in it as often as its donor was."""
        if wiring.draft.anonymous:
            return wiring.subset()
        examples, [name], [cast] = self.shape.examples, self.shape.sets, wiring.casts
        identities = examples.identities(name)
        inside = np.concatenate([self.shape.identified(file)[:, 0] for file in range(examples.files)])
        chances = np.bincount(inside, minlength=identities.max() + 1) / np.bincount(identities)
        own = identities[examples.rows(name, wiring.draft.template)][cast.donors]
        return np.flatnonzero(wiring.rng.random(len(cast)) < chances[own])[:, None]

    def _in_core(self, wiring: Wiring, tuples: np.ndarray) -> np.ndarray:
        """Marks the tuples that take after one that every target has."""
        shape, template = self.shape, wiring.draft.template
        own = shape.identified(template)
        everywhere = [graphs.among(own, shape.identified(file)) for file in range(shape.examples.files)]
        donors = np.column_stack(
            [cast.donors[each] for cast, each in zip(wiring.casts, tuples.T, strict=True)]
        )
        return graphs.among(donors, shape.tuples[template][np.all(everywhere, axis=0)])

    @cached_property
    def local(self) -> bool:
        """Whether it has far more short cycles than the same degrees give by chance."""
        shape = self.shape
        if len(shape.sets) != 2 or shape.key or shape.single or shape.reach < np.inf or shape.depends:
            return False
        if self._has_lengths or shape.dense:
            return self._has_lengths
        real = chance = wedges = 0.0
        for file, tuples in enumerate(shape.tuples[:5]):
            wedges += sum(np.square(shape.degrees(column)[file]).sum() for column in (0, 1))
            if wedges > MOST_WEDGES:
                break
            casts = {name: _as_it_is(size) for name, size in zip(shape.sets, shape.sizes[file], strict=True)}
            wiring = _Unconditional(shape, Draft(file, casts, np.random.default_rng(0), len(shape.tuples)))
            rows, columns = shape.sizes[file]
            real += graphs.short_cycles(tuples, rows, columns, bool(shape.pair))
            chance += graphs.short_cycles(wiring.swapped(wiring.old), rows, columns, bool(shape.pair))
        return bool(real > LOCAL_EXCESS * chance + 3 * np.sqrt(chance + 1))

    def describe(self) -> str:
        shape = self.shape
        if self.copied:
            return f"{shape.name}: copied from a target, since no rule explains the pattern."
        if self.bundled and not self.stays:
            return f"{shape.name}: a target's patterns, given to other members, since no rule explains them."
        if self.stays:
            return f"{shape.name}: the same in every target, and kept; new members take after old ones."
        facts = {
            "as a new order for each member": shape.matched,
            "with as many members": len(shape.sets) == 1,
            "in runs of the same lengths": shape.along is not None,
            "between members that lie close together": self.local,
            "with the same degrees": len(shape.sets) > 1 and not shape.matched and shape.along is None,
            "symmetric": shape.symmetric,
            "connected": shape.connection,
            "with each pair in order": shape.acyclic,
            "keeping what all targets share": self.lasts,
        }
        return f"{shape.name}: drawn afresh, {', '.join(words for words, holds in facts.items() if holds)}."


class _Unconditional(Wiring):
    """For a trial that has only places, and so cannot work out the model's conditions."""

    def meets_conditions(self, tuples: np.ndarray) -> np.ndarray:
        return np.ones(len(tuples), bool)


def _as_it_is(size: int) -> Cast:
    places, nobody = np.arange(size), np.zeros(size, bool)
    return Cast(places.astype(object), places, places, places, nobody, nobody, size)

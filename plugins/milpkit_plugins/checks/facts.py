"""A fact, and when its exceptions are enough to break it."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from milpkit_plugins.structure.hashing import colour

from .features import FINE_ROWS, Feature, Features, Span

Change: TypeAlias = Literal["size", "data"]
Subject: TypeAlias = Literal["wiring", "numbers", "dependence"]
SIGNIFICANCE = 1e-3
UNLIKELY, VERY_UNLIKELY = 12.0, 20.0
"""As negative logarithms, how seldom chance must give a tendency, and a law, for it to be a fact."""


@dataclass(frozen=True, eq=False)
class Fact:
    """`test` takes the features' values and marks the exceptions, of which the targets have none.

    A law, which has no `witnesses`, is broken by one exception. Anything else may have held by luck, so it is
    broken by more exceptions than a real file is likely to have after so many witnesses without one.
    """

    subject: Subject
    words: str
    features: tuple[Feature, ...]
    test: Callable[..., np.ndarray]
    witnesses: int | None = None
    by_value: bool = False
    """Whether equal numbers count as one witness, as a demand does that many rows repeat."""
    gives_way_to: tuple[Change, ...] = ()
    """The changes that the user may ask for, after which it need not hold."""

    allows: Callable[[Span], bool] | None = None
    """Whether the span of the first feature leaves no room for an exception, which spares the test."""

    def can_be_broken(self, files: int) -> bool:
        """Whether a file like one of so many targets has witnesses enough, were they all exceptions."""
        if self.witnesses is None or self.by_value or self.features[0].side != FINE_ROWS:
            return True  # A larger file, or one with more distinct values, may have any number.
        each = math.ceil(self.witnesses / files)
        return chance(each, each, self.witnesses) < SIGNIFICANCE

    def is_broken_in(self, instances: Sequence[Features]) -> bool:
        if self.allows:
            for instance in instances:  # A loop, since most facts end here and a generator takes longer.
                if not self.allows(instance.span(self.features[0])):
                    break
            else:
                return False
        exceptions = total = 0
        values = [[instance[feature] for feature in self.features] for instance in instances]
        marks = [self.test(*own) for own in values]
        if not any(own.any() for own in marks):
            return False
        if self.witnesses is None:
            return True
        for own, wrong in zip(values, marks, strict=True):
            exceptions += witnesses([each[wrong] for each in own], self.by_value)
            total += witnesses(own, self.by_value)
        return chance(exceptions, total, self.witnesses) < SIGNIFICANCE


def witnesses(values: Sequence[np.ndarray], by_value: bool) -> int:
    known = ~np.isnan(values).any(axis=0)
    return len(np.unique(colour(*(each[known] for each in values)))) if by_value else int(known.sum())


def chance(exceptions: int, new: int, old: int) -> float:
    """That so many exceptions among `new + old` witnesses would all fall among the new (Fisher's test)."""
    return math.exp(sum(math.log((new - k) / (new + old - k)) for k in range(min(exceptions, new, 200))))

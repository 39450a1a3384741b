"""The tuples that conditions are to describe, and a condition with its price."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from milpkit import MilpkitError
from milpkit_plugins.algebra import Frame, Index, Value
from milpkit_plugins.algebra.queries import extend
from milpkit_plugins.algebra.symbols import Has
from milpkit_plugins.algebra.values import Number
from milpkit_plugins.recovery.findings import Findings
from milpkit_plugins.recovery.lengths import (
    formula_bits,
)
from milpkit_plugins.recovery.rules import OrUnknown, holds
from milpkit_plugins.recovery.tables import LOGICAL

SAMPLE = 4000
TUPLES_PER_WANTED, FEW_TUPLES = 6, 300_000
"""The unwanted tuples are listed up to so many for each wanted one, and so many more; or else sampled."""


@dataclass(eq=False)
class Subset:
    """The `wanted` tuples of `indices`, among all that extend `base` and meet `given`."""

    name: str
    """For new data: the family's name and a word, such as `ship_allowed`."""
    indices: Sequence[Index]
    wanted: Frame
    base: Frame
    given: Sequence[Value] = ()
    hints: Sequence[Value] = ()
    matters: Callable[[Frame], np.ndarray] | None = None
    """Which unwanted tuples must be ruled out, if not all."""

    def __post_init__(self) -> None:
        self.free = [index for index in self.indices if index.name not in self.base.columns]
        self.keys = self.wanted.keys(self.indices)

    def extras(self, conditions: Sequence[Value]) -> Frame | None:
        """The unwanted tuples that the conditions let through; None if there are too many to list."""
        misses = []

        def missed(_: object, keys: Sequence[np.ndarray]) -> np.ndarray:
            misses.append(keys)
            return np.full(len(keys[0]), np.nan)

        base = Frame(replace(self.base.data, supply=missed), self.base.columns)
        limit = TUPLES_PER_WANTED * len(self.wanted) + FEW_TUPLES
        try:
            found = extend(base, self.free, [*self.given, *conditions], limit)
            if misses:  # A table says nothing about a tuple that it has no entry for.
                found = extend(base, self.free, [*self.given, *map(OrUnknown, conditions)], limit)
        except MilpkitError:
            return None
        return self.unwanted(found.take(np.arange(0)) if len(found) == len(self.wanted) else found)

    def unwanted(self, frame: Frame) -> Frame:
        frame = frame.take(self.keys.find(frame.locate(self.indices)) < 0)
        return frame.take(self.matters(frame)) if self.matters and len(frame) else frame

    def near_misses(self, conditions: Sequence[Value], seed: int) -> Frame:
        """Wanted tuples with some members changed at random."""
        rng = np.random.default_rng(seed)
        frame = self.wanted.take(rng.integers(len(self.wanted), size=4 * SAMPLE))
        for index in self.free:
            members = frame.data.sets[index.set.name]
            starts = members.size.cumsum() - members.size
            others = members.keys.columns[1][starts[frame.file] + rng.integers(members.size[frame.file])]
            changed = rng.random(len(frame)) < 1 / len(self.free)
            frame.columns[index.name] = np.where(changed, others, frame.columns[index.name])
        for condition in (*self.given, *conditions):
            frame = frame.take(holds(OrUnknown(condition), frame))
        return self.unwanted(frame)


@dataclass(eq=False)
class PricedCondition:
    """A condition that holds for the wanted tuples.

    `extra_bits` are for its search and any new data, which `adopt` makes part of the model.
    """

    condition: Value
    extra_bits: float = 0
    adopt: Callable[[Sequence[Value]], Value] | None = None

    @cached_property
    def bits(self) -> float:
        return formula_bits(self.condition) + self.extra_bits


def is_arbitrary(condition: Value, findings: Findings) -> bool:
    """Whether it counts off members that are in no order. Its number is then data, and no rule."""
    parts = list(condition.walk())
    counts = (
        len(condition.free) == 1
        and not isinstance(condition, Has)
        and any(isinstance(part, Number) and part.value not in LOGICAL for part in parts)
    )
    return counts and not all(findings.is_sequence(part.set) for part in parts if isinstance(part, Index))

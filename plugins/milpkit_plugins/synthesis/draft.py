"""One file's data, while they are being drawn."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from milpkit_plugins.algebra import Data, Keys

from .examples import one_file
from .members import Cast

LOYALTY = 0.8
"""The correlation between a draw's common factors and its template's."""


@dataclass(eq=False)
class Draft:
    template: int
    casts: Mapping[str, Cast]
    rng: np.random.Generator
    files: int
    spread: float = 1.0
    anonymous: bool = False
    held: Collection[str] = ()
    """The tables and relations that keep the template's values."""
    points: dict[str, np.ndarray] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.data = Data(sets={name: cast.members(self.anonymous) for name, cast in self.casts.items()})
        self.mood = np.sqrt(1 - LOYALTY**2) * self.rng.standard_normal(self.files)
        self.mood[self.template] += LOYALTY * np.sqrt(self.files)

    def keys(self, sets: Sequence[str], tuples: np.ndarray) -> Keys:
        """For lines of places."""
        return one_file([self.casts[name].numbers[tuples[:, k]] for k, name in enumerate(sets)], len(tuples))

    def places(self, sets: Sequence[str], keys: Keys) -> list[np.ndarray]:
        return [self.casts[name].places(column) for name, column in zip(sets, keys.columns[1:], strict=True)]

    def value_donors(self, name: str) -> np.ndarray:
        return self.casts[name].shuffled if self.anonymous else self.casts[name].donors

    def points_of(self, name: str) -> np.ndarray:
        """Where the members lie, in about a unit square."""
        if name not in self.points:
            self.points[name] = self.rng.random((len(self.casts[name]), 2))
        return self.points[name]

"""One file's data, while they are being drawn."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from milpkit_plugins.algebra import Data, Keys

from .examples import one_file
from .members import DrawnSet

TEMPLATE_CORRELATION = 0.8
"""The correlation between a draw's common factors and its template's."""


@dataclass(eq=False)
class Draft:
    template: int
    members: Mapping[str, DrawnSet]
    rng: np.random.Generator
    files: int
    spread: float = 1.0
    anonymous: bool = False
    held: Collection[str] = ()
    """The tables and relations that keep the template's values."""
    points: dict[str, np.ndarray] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.data = Data(
            sets={name: drawn.as_members(self.anonymous) for name, drawn in self.members.items()}
        )
        self.latent = np.sqrt(1 - TEMPLATE_CORRELATION**2) * self.rng.standard_normal(self.files)
        self.latent[self.template] += TEMPLATE_CORRELATION * np.sqrt(self.files)

    def keys(self, sets: Sequence[str], tuples: np.ndarray) -> Keys:
        """For lines of places."""
        return one_file(
            [self.members[name].numbers[tuples[:, k]] for k, name in enumerate(sets)], len(tuples)
        )

    def places(self, sets: Sequence[str], keys: Keys) -> list[np.ndarray]:
        return [
            self.members[name].places(column) for name, column in zip(sets, keys.columns[1:], strict=True)
        ]

    def value_donors(self, name: str) -> np.ndarray:
        return self.members[name].shuffled if self.anonymous else self.members[name].donors

    def points_of(self, name: str) -> np.ndarray:
        """Where the members lie, in about a unit square."""
        if name not in self.points:
            self.points[name] = self.rng.random((len(self.members[name]), 2))
        return self.points[name]

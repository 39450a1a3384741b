"""A formulation that a library offers for the targets, with what has been found out about it."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from milpkit import Formulation, Values

from .fitting.resemblance import Quality
from .fitting.selection import Fit
from .probing.behaviour import Behaviour
from .vetting import Vetted

UNLIKE_TO_A_SOLVER, FURTHEST = 0.25, 8
"""What each doubling of the distance in behaviour takes from a score, and up to where."""


@dataclass(frozen=True, eq=False)
class Offer:
    """Its sample is at the targets' own size, whatever the request sets or scales."""

    library: str
    formulation: Formulation
    verdict: str = "derived"
    fit: Fit | None = None
    """What a search found, if the formulation does not fit itself."""
    quality: Quality | None = None
    score: float = -math.inf
    settings: Sequence[Values] = ()
    behaviour: Behaviour | None = None
    distance: float = 0.0
    """Of its behaviour from the targets', if it was probed."""
    is_tailored: bool = True
    vetted: Vetted | None = None
    """What the checks found. A tailored offer's `formulation` stays as it was made, with nothing held."""

    @property
    def as_vetted(self) -> Formulation:
        return self.vetted.formulation if self.vetted else self.formulation

    @property
    def is_sound(self) -> bool:
        return self.vetted is not None and not self.vetted.examination.broken

    @property
    def is_near_copy(self) -> bool:
        return self.vetted is not None and self.vetted.examination.shared.is_near_copy

    @property
    def shared(self) -> float:
        return self.vetted.examination.shared.generated if self.vetted else 1.0

    @property
    def merit(self) -> float:
        return self.score - UNLIKE_TO_A_SOLVER * math.log2(np.clip(self.distance, 1, FURTHEST))

    def is_shaped_by(self, names: Collection[str]) -> bool:
        """Whether any is one of its sizes or structures, which means that the user wants this very model."""
        return any(p.role != "data" and p.name in names for p in self.formulation.parameters)

    def lacks(self, names: Iterable[str]) -> list[str]:
        known = {parameter.name for parameter in self.formulation.parameters}
        return [name for name in names if name not in known]

"""Draws a formulation's parameters for a training class, and builds its instances at several sizes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

from milpkit import Formulation, Instance, Parameter
from milpkit_plugins.coordinates import random_value

USUAL_GROWTH = 2.2
"""Nonzeros tend to grow with about this power of a factor on all of the counts."""
LARGEST_STEP = 2.0
TRIES = 3


@dataclass(frozen=True)
class Setting:
    formulation: Formulation
    values: dict[str, Any]

    @classmethod
    def draw(cls, formulation: Formulation, rng: Generator) -> Setting:
        return cls(formulation, {p.name: _draw(p, rng) for p in formulation.parameters})

    def build(self, nonzeros: float, rng: Generator) -> Instance:
        """An instance within a factor of two of `nonzeros`, as far as a few tries reach."""
        counts = [p for p in self.formulation.parameters if p.role == "size" and p.is_integer]
        powers, factor = rng.uniform(0.6, 1.2, len(counts)), 1.0
        for _ in range(TRIES):
            scaled = {
                p.name: p.nearest(np.multiply(self.values[p.name], factor**power))
                for p, power in zip(counts, powers, strict=True)
            }
            instance = self.formulation.build(self.values | scaled, rng)
            shortfall = nonzeros / max(instance.size.nonzeros, 1)
            if 0.5 < shortfall < 2:
                break
            factor *= min(shortfall ** (1 / USUAL_GROWTH), LARGEST_STEP)
        return instance


def _draw(parameter: Parameter, rng: Generator) -> Any:
    """Often the default, since that is the textbook model."""
    if rng.random() < 0.35:
        return parameter.default
    if parameter.choices:
        return list(parameter.choices)[rng.integers(len(parameter.choices))]
    if parameter.role == "size":
        return parameter.nearest(np.multiply(parameter.default, np.exp(rng.uniform(-1, 1))))
    return random_value(parameter, rng)

"""Grows or shrinks a formulation's instances to a multiple of their nonzeros."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from milpkit import Formulation, Instance, Values
from milpkit_plugins.scales import check_scale

from .search import Search, log_size

NEAR_ENOUGH, WORTH_A_WARNING = np.log(1.03), np.log(1.25)
BUILDS = 30


@dataclass(frozen=True)
class Nonzeros:
    """Reach a number of nonzeros by the smallest and most even change of the parameters."""

    log_wanted: float

    def measure(self, instance: Instance) -> np.ndarray:
        return log_size(instance)

    def score(self, features: np.ndarray, moves: np.ndarray) -> np.ndarray:
        return -np.maximum(abs(features[:, 2] - self.log_wanted), NEAR_ENOUGH) - 0.03 * (moves**2).sum(axis=1)


def rescale(
    formulation: Formulation, values: Values, nonzeros: int, scale: float, pinned: Collection[str] = ()
) -> Values:
    """`nonzeros` is what `values` give."""
    aim = Nonzeros(np.log(nonzeros * scale))
    sizes = [p for p in formulation.parameters if p.role == "size" and p.name not in pinned]
    # Counts move first. Densities and ratios give an instance its character, so they move only if they must.
    for free in ([p for p in sizes if p.is_integer], sizes):
        fixed = [p.name for p in formulation.parameters if p not in free]
        search = Search(formulation, values, aim, fixed).run(BUILDS // 3 if formulation.costly else BUILDS)
        values, miss = search.values, search.best.features[2] - aim.log_wanted
        if abs(miss) <= WORTH_A_WARNING:
            return values
    check_scale(formulation.name, scale, scale * np.exp(miss))
    return values

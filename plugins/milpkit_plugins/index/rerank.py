"""Puts the first few matches in their final order, and finds those that are one matrix."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from milpkit import Toolkit

from .rank import CLOSE, Ranked

RERANKED = 8
# Both are in cosines.
STRUCTURE_WEIGHT, SPECIALISED = 0.15, 0.05
SAME_STRUCTURE, SAME_SCORE = 0.02, 0.06


def reranked(ranked: Sequence[Ranked], toolkit: Toolkit) -> list[Ranked]:
    """By how well a sample fits in embedding and structure. A specialised formulation must fit better."""
    libraries = toolkit.load_libraries()

    def merit(item: Ranked) -> float:
        specialisation = getattr(libraries[item.entry.library], "specialisation", lambda _: 0)
        return _fit(item) - SPECIALISED * specialisation(item.entry.formulation)

    return [*sorted(ranked[:RERANKED], key=merit, reverse=True), *ranked[RERANKED:]]


def same_matrix(ranked: Sequence[Ranked]) -> list[str]:
    """The other families that fit as closely as the first."""
    first, *others = ranked[:RERANKED]
    structure, family = first.structures[first.best], first.entry.formulation.family
    alike = [
        other.entry.formulation.family
        for other in others
        if abs(other.structures[other.best] - structure) <= SAME_STRUCTURE
        and abs(other.scores.max() - first.scores.max()) <= SAME_SCORE
    ]
    return [other for other in dict.fromkeys(alike) if other != family] if structure >= CLOSE else []


def _fit(item: Ranked) -> float:
    return float(np.max(item.scores + STRUCTURE_WEIGHT * item.structures))

"""Ranks the indexed formulations against targets (Eq. 6), and says how far to trust a match."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from milpkit import Instance, Toolkit
from milpkit_plugins.structure.embedding import unit_vectors
from milpkit_plugins.structure.habits import plain
from milpkit_plugins.structure.signatures import signature

from .build import IndexEntry, load_index

# In structure likeness, which unlike a cosine has one scale for every embedder. See benchmarks/verdicts.py.
CLOSE, RELATED = 0.75, 0.5


@dataclass(frozen=True)
class Ranked:
    """How each sample of an indexed formulation compares with the targets."""

    entry: IndexEntry
    scores: np.ndarray
    structures: np.ndarray

    @property
    def best(self) -> int:
        """The sample that is most like the targets in both."""
        return int((self.scores + self.structures).argmax())


def rank_formulations(targets: Sequence[Instance], toolkit: Toolkit) -> list[Ranked]:
    """The formulations that the toolkit's libraries hold, best first. Indexes any that are new."""
    entries, _ = load_index(toolkit)
    return rank(list(map(plain, targets)), entries, toolkit) if entries else []


def rank(instances: Sequence[Instance], entries: Sequence[IndexEntry], toolkit: Toolkit) -> list[Ranked]:
    """The formulations by their best sample's mean cosine to instances in plain form, best first."""
    centre = unit_vectors(toolkit.load_embedder(), instances).mean(axis=0)
    signatures = [signature(instance) for instance in instances]
    ranked = [
        Ranked(
            entry,
            np.minimum(entry.samples.vectors.astype(np.float32) @ centre, 1),
            np.mean([entry.samples.structure_likeness(found) for found in signatures], axis=0),
        )
        for entry in entries
    ]
    return sorted(ranked, key=lambda item: -item.scores.max())


def verdict_of(structure: float) -> str:
    """The word for a structure likeness."""
    return "close" if structure >= CLOSE else "related" if structure >= RELATED else "none"

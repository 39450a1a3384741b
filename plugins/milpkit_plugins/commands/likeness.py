"""Pairwise likeness of instances, which `report` and `evaluate` both show."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from milpkit import Instance, Toolkit, progress, signature, stat_likeness, statistics_of, unit_vectors


def likeness_matrices(instances: Sequence[Instance], toolkit: Toolkit) -> dict[str, np.ndarray]:
    """Square matrices by embedding cosine, by the ten statistics, and by structure."""
    vectors = unit_vectors(toolkit.load_embedder(), instances).astype(float)
    statistics = [statistics_of(instance) for instance in progress(instances, "Measuring", len(instances))]
    signatures = [signature(instance) for instance in instances]
    return {
        "embedding": np.minimum(vectors @ vectors.T, 1),
        "stat": np.array([[stat_likeness(p, q) for q in statistics] for p in statistics]),
        "structure": np.array([[p.likeness(q) for q in signatures] for p in signatures]),
    }

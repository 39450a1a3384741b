"""How far each instance is from its nearest target, beside how far the targets are from each other."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from milpkit import Instance
from milpkit_plugins.checks.novelty import Novelty

from .numbers import Alignment, Numbers, change, is_data

NOMINAL = 0.1
"""The distance that stands in for the targets' own, where they have none."""
NEAR_COPY = 0.15
"""Of the targets' distance."""
LEAST_DATA = 0.01
"""The share of places that counts as data even in a model of zeros and ones."""


def distances(
    alignment: Alignment, targets: Sequence[Instance], generated: Sequence[Instance]
) -> dict[str, Any]:
    """`generated` and `targets` are in units of a typical target's distance to its nearest fellow.

    A file is new if either its values or its pattern of nonzeros is, so the larger of the two counts.
    """
    distinct = list({target.digest(): position for position, target in enumerate(targets)}.values())
    real = [alignment.targets[position] for position in distinct]
    among = np.array([[_apart(a, b) for b in real if b is not a] for a in real]).reshape(
        len(real), len(real) - 1, 2
    )
    unit = np.array([_typical(among[..., aspect]) for aspect in range(2)])
    measured = bool(unit.any())
    weight = np.divide(1, unit, out=np.zeros(2), where=unit > 0) if measured else np.full(2, 1 / NOMINAL)

    def nearest(numbers: Numbers, others: Sequence[Numbers]) -> float:
        return min((float((_apart(numbers, other) * weight).max()) for other in others), default=np.inf)

    own = (among * weight).max(axis=2).min(axis=1).tolist() if measured else []
    near = min(NEAR_COPY, min(own, default=1) / 2)
    novelty, made = Novelty(targets), [nearest(numbers, real) for numbers in alignment.generated]
    for k, instance in enumerate(generated):
        # Place by place, a reordered copy looks new. The overlap of its data shows it in any order.
        shared = novelty.shared([instance])
        if made[k] >= near and 1 - shared.generated < NEAR_COPY * (1 - (shared.targets or 0)):
            made[k] = 0.0
    repeats = [
        nearest(numbers, alignment.generated[:k]) < near for k, numbers in enumerate(alignment.generated)
    ]
    return {
        "generated": made,
        "targets": own,
        "copies": sum(distance < near for distance in made),
        "repeats": sum(repeat and distance >= near for repeat, distance in zip(repeats, made, strict=True)),
    }


def _typical(among: np.ndarray) -> float:
    """The median distance to the nearest fellow; if most have an equal, to those that differ."""
    if not among.any():
        return 0.0
    return float(np.median(among.min(axis=1)) or np.median(among[among > 0]))


def _apart(first: Numbers, second: Numbers) -> np.ndarray:
    """The mean change of the data that both have, and the share of places that only one has."""
    values, present = second.at(first.places)
    mine, theirs, common = first.values[present], values[present], present.sum()
    data = max(1, LEAST_DATA * common, (is_data(mine) | is_data(theirs)).sum())
    pattern = 1 - common / (len(first.places) + len(second.places) - common) if len(present) else 0
    return np.array([change(mine, theirs).sum() / data, pattern])

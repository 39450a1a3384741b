"""How far each instance is from its nearest target, beside how far the targets are from each other."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from milpkit import Instance

from .numbers import Alignment, Numbers, change, is_data

NOMINAL = 0.1
"""The distance that stands in for the targets' own, where they have none."""
NEAR_COPY = 0.15
"""Of the targets' distance."""
LEAST_DATA = 0.01
"""The share of places that counts as data even in a model of zeros and ones."""
STEPS_PER_E = 100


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
    made = [nearest(numbers, real) for numbers in alignment.generated]
    reordered = _reordered([targets[position] for position in distinct], generated)
    made = [
        0.0 if copy and distance >= near else distance for distance, copy in zip(made, reordered, strict=True)
    ]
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


def _reordered(targets: Sequence[Instance], generated: Sequence[Instance]) -> list[bool]:
    """Whether each is a target with next to no change, whatever its order and names."""
    bags = list(map(_bag, targets))
    among = min((_unmatched(a, b) for k, a in enumerate(bags) for b in bags[:k]), default=np.inf)
    found = []
    for instance in generated:
        bag, data = _bag(instance), is_data(np.append(instance.matrix.data, instance.cost)).sum()
        unmatched = min(_unmatched(bag, other) for other in bags)
        found.append(bool(unmatched <= max(2, 0.2 * np.sqrt(data)) and unmatched + 1 < NEAR_COPY * among))
    return found


def _bag(instance: Instance) -> tuple[np.ndarray, np.ndarray]:
    """Counts the numbers by kind, value to 1%, and the lengths of their row and column."""
    matrix = instance.matrix.tocoo()
    length = np.bincount(matrix.row, minlength=matrix.shape[0])
    degree = np.bincount(matrix.col, minlength=matrix.shape[1])
    parts = [(matrix.data, length[matrix.row] * 1_000_003 + degree[matrix.col])]
    parts += [(values, length) for values in (instance.row_lower, instance.row_upper)]
    parts += [(values, degree) for values in (instance.cost, instance.lower, instance.upper)]
    tokens = []
    for kind, (values, context) in enumerate(parts):
        step = np.round(STEPS_PER_E * np.log(abs(values).clip(1e-30, 1e30))).astype(np.int64)
        tokens.append(((context * 16_001 + step) * 2 + (values < 0)) * len(parts) + kind)
    return np.unique(np.concatenate(tokens), return_counts=True)


def _unmatched(first: tuple[np.ndarray, np.ndarray], second: tuple[np.ndarray, np.ndarray]) -> int:
    _, mine, theirs = np.intersect1d(first[0], second[0], assume_unique=True, return_indices=True)
    return int(max(first[1].sum(), second[1].sum()) - np.minimum(first[1][mine], second[1][theirs]).sum())

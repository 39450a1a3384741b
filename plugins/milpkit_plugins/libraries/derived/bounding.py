"""Keeps an instance's objective finite."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from milpkit import Instance

from .points import point_of

PROPAGATIONS = 10
FAR = 1000


def bound_objective(instance: Instance) -> Instance:
    """Give a distant bound to each variable that gains from growing, unless the rows provably stop it."""
    gain = instance.cost if instance.sense == "max" else -instance.cost
    rises, falls = np.isinf(instance.upper), np.isinf(instance.lower)
    entries = instance.matrix.tocoo()
    row, column = entries.coords
    for _ in range(PROPAGATIONS):
        if not (rises[gain > 0].any() or falls[gain < 0].any()):
            return instance
        for side, pushes in ((instance.row_upper, entries.data > 0), (instance.row_lower, entries.data < 0)):
            relieves = np.where(pushes, falls[column], rises[column])
            stopped = np.isfinite(side)[row] & (np.bincount(row, relieves, len(side))[row] == relieves)
            rises[column[stopped & pushes]] = falls[column[stopped & ~pushes]] = False
    numbers = abs(np.concatenate([point_of(instance), instance.row_lower, instance.row_upper, entries.data]))
    far = np.ceil(FAR * numbers[np.isfinite(numbers)].max(initial=1))
    return replace(
        instance,
        lower=np.where(falls & (gain < 0), -far, instance.lower),
        upper=np.where(rises & (gain > 0), far, instance.upper),
    )

"""Finds the whole sizes at which a formulation has just a target's variables, constraints and nonzeros.

Ten jobs on four machines look much like eight on six, and are far harder. Only the exact counts tell.
"""

from __future__ import annotations

from collections.abc import Collection
from functools import cache

import numpy as np

from milpkit import Formulation, Instance, Parameter, Values

from .search import log_size

MOST_STEPS, LONGEST_STEP = 6, 0.7
"""Of the Gauss-Newton method, in the logarithms of the sizes."""
NEAR_DEFAULT = 1.5


def exact_sizes(
    formulation: Formulation, values: Values, target: Instance, pinned: Collection[str]
) -> Values | None:
    """A value for each size that is not pinned, if that meets the target."""
    sizes = [p for p in formulation.parameters if p.role == "size" and p.name not in pinned]
    counts = [p for p in sizes if p.is_integer and not p.is_interval]
    shares = {p.name: p.default if _is_near_default(p, values) else values[p.name] for p in sizes}

    def setting(point: tuple[int, ...]) -> Values:
        return shares | {p.name: p.nearest(count) for p, count in zip(counts, point, strict=True)}

    @cache
    def errors(*point: int) -> np.ndarray:
        return log_size(formulation.build({**values, **setting(point)}, 0)) - log_size(target)

    point = np.array([max(values[p.name], 1) for p in counts])
    try:
        for _ in range(MOST_STEPS if counts else 0):
            if not errors(*point).any():
                return setting(tuple(point))
            slopes = np.array([errors(*other) for other in point + np.eye(len(point), dtype=int)]).T
            slopes = (slopes - errors(*point)[:, None]) / np.log1p(1 / point)
            step = np.linalg.lstsq(slopes, -errors(*point))[0]
            point = np.rint(point * np.exp(step / max(abs(step).max() / LONGEST_STEP, 1))).clip(1).astype(int)
    except Exception:  # Someone else's formulation may refuse values that its bounds allow.
        return None
    return None


def _is_near_default(parameter: Parameter, values: Values) -> bool:
    """A share that fitting moved so little was only making up for the wrong counts."""
    ratio = np.max(values[parameter.name]) / max(np.max(parameter.default), 1e-9)
    return bool(1 / NEAR_DEFAULT < ratio < NEAR_DEFAULT)

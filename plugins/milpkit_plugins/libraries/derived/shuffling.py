"""The last resort of a variation: the same problem in another order, which a solver meets a little anew."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from milpkit import Instance

from .naming import chosen_names


def shuffled(instance: Instance, rng: np.random.Generator) -> Instance:
    rows, columns = map(rng.permutation, instance.matrix.shape)
    parts: dict[str, Any] = {name: getattr(instance, name)[rows] for name in ("row_lower", "row_upper")}
    parts |= {
        name: getattr(instance, name)[columns] for name in ("lower", "upper", "integral", "cost", "point")
    }
    return replace(
        instance,
        matrix=instance.matrix[rows][:, columns],
        row_names=chosen_names(instance.row_names, rows),
        column_names=chosen_names(instance.column_names, columns),
        **parts,
    )

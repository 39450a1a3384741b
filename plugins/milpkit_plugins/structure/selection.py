"""An instance with fewer rows or variables, more of them, or another order; and some of many instances."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from milpkit import Instance

COLUMN_FIELDS = ("lower", "upper", "integral", "cost")


def keep_rows(model: Instance, rows: np.ndarray) -> Instance:
    if rows.dtype == bool and rows.all():
        return model
    lower, upper, names = model.row_lower[rows], model.row_upper[rows], keep_names(model.row_names, rows)
    return replace(model, matrix=model.matrix[rows], row_lower=lower, row_upper=upper, row_names=names)


def keep_columns(model: Instance, columns: np.ndarray) -> Instance:
    if columns.dtype == bool and columns.all():
        return model
    kept = {name: getattr(model, name)[columns] for name in COLUMN_FIELDS}
    point = None if model.point is None else model.point[columns]
    names = keep_names(model.column_names, columns)
    return replace(model, matrix=model.matrix[:, columns], point=point, column_names=names, **kept)


def keep_names(names: Sequence[str] | None, chosen: np.ndarray) -> list[str] | None:
    return None if names is None else np.array(list(names), object)[chosen].tolist()


def with_rows(
    model: Instance, rows: sparse.csr_array, lower: ArrayLike, upper: ArrayLike, name: str = "added"
) -> Instance:
    """If the model has names, the new rows are `name(0)`, `name(1)` and so on."""
    count = rows.shape[0]
    return replace(
        model,
        matrix=sparse.vstack([model.matrix, rows], format="csr"),
        row_lower=np.append(model.row_lower, np.broadcast_to(lower, count)),
        row_upper=np.append(model.row_upper, np.broadcast_to(upper, count)),
        row_names=_more_names(model.row_names, name, count),
    )


def with_columns(
    model: Instance, columns: sparse.csr_array, name: str = "added", point: Any = None, **given: Any
) -> Instance:
    """They are continuous, non-negative and free of cost unless `given` says otherwise.

    The model keeps its point if `point` has their values in it.
    """
    count, values = columns.shape[1], {"lower": 0.0, "upper": np.inf, "integral": False, "cost": 0.0} | given
    fields: dict[str, Any] = {
        key: np.append(getattr(model, key), np.broadcast_to(values[key], count)) for key in COLUMN_FIELDS
    }
    return replace(
        model,
        matrix=sparse.hstack([model.matrix, columns], format="csr"),
        point=None if model.point is None or point is None else np.append(model.point, point),
        column_names=_more_names(model.column_names, name, count),
        **fields,
    )


def _more_names(names: Sequence[str] | None, stem: str, count: int) -> list[str] | None:
    if names is None:
        return None
    known = list(names)
    while any(name.startswith(stem) for name in known):
        stem += "_"
    return [*known, *(f"{stem}({number})" for number in range(count))]


def evenly_spaced(instances: Sequence[Instance], most: int) -> list[Instance]:
    """The first, the last and others between them, or all if there are no more than `most`."""
    places = np.linspace(0, len(instances) - 1, min(len(instances), most))
    return [instances[round(place)] for place in places]


def across_sizes(instances: Iterable[Instance], most: int) -> list[Instance]:
    """Some from across their range of nonzeros, the smallest first."""
    return evenly_spaced(sorted(instances, key=lambda instance: instance.size.nonzeros), most)


def first_copies(instances: Sequence[Instance]) -> list[int]:
    """The places of those that repeat no earlier one, names included. A copy is no further evidence."""
    keys = [(each.digest(), *(each.column_names or ())) for each in instances]
    return [place for place, key in enumerate(keys) if keys.index(key) == place]


def unnamed(model: Instance) -> Instance:
    return replace(model, row_names=None, column_names=None)


def shuffled(model: Instance, rng: np.random.Generator) -> Instance:
    """The same problem in a random order."""
    rows, columns = map(rng.permutation, model.matrix.shape)
    return keep_columns(keep_rows(model, rows), columns)

"""Solutions and bipartite graphs as NumPy archives, for training models. docs/formats.md describes them."""

from __future__ import annotations

from typing import Any

import numpy as np

from milpkit.io.archives import archive_bytes
from milpkit.model.instance import Instance

VERSION = 2


def solution_archive(instance: Instance, solution: np.ndarray, status: str, bound: float | None) -> bytes:
    no_bound = -np.inf if instance.sense == "min" else np.inf
    return _archive(
        instance,
        status=status,
        solution=solution,
        objective=instance.objective(solution),
        bound=no_bound if bound is None else bound,
    )


def graph_archive(instance: Instance) -> bytes:
    variables = {"cost": instance.cost, "integral": instance.integral} | _sides(
        instance.lower, instance.upper
    )
    constraints = _sides(instance.row_lower, instance.row_upper)
    edges = instance.matrix.tocoo()
    return _archive(
        instance,
        edge_index=np.stack([edges.row, edges.col]).astype(np.int64),
        edge_values=edges.data,
        variable_features=np.column_stack(list(variables.values())).astype(float),
        variable_feature_names=list(variables),
        constraint_features=np.column_stack(list(constraints.values())).astype(float),
        constraint_feature_names=list(constraints),
        sense=instance.sense,
        offset=instance.offset,
    )


def _sides(lower: np.ndarray, upper: np.ndarray) -> dict[str, np.ndarray]:
    """A missing bound is a flag and a zero, since an infinity would spoil a network's input."""
    features: dict[str, np.ndarray] = {}
    for name, side in (("lower", lower), ("upper", upper)):
        features |= {f"has_{name}": np.isfinite(side), name: np.where(np.isfinite(side), side, 0)}
    return features


def _archive(instance: Instance, **arrays: Any) -> bytes:
    for key, names in (("variable_names", instance.column_names), ("constraint_names", instance.row_names)):
        arrays[key] = np.array([] if names is None else list(names), str)
    return archive_bytes(version=VERSION, **arrays)

"""Reads a run's graphs and labels back."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from milpkit import Instance


def arrays_in(path: Path) -> dict[str, Any]:
    with np.load(path) as archive:
        return dict(archive)


def model_in(path: Path) -> Instance:
    """A graph's model, which its label fits. Reading an LP file would leave out the variable `Constant`."""
    graph = arrays_in(path)
    columns = dict(zip(graph["variable_feature_names"], graph["variable_features"].T, strict=True))
    rows = dict(zip(graph["constraint_feature_names"], graph["constraint_features"].T, strict=True))
    shape = len(rows["lower"]), len(columns["lower"])
    return Instance(
        sparse.csr_array((graph["edge_values"], tuple(graph["edge_index"])), shape),
        *_sides(rows),
        *_sides(columns),
        columns["integral"],
        columns["cost"],
        graph["sense"].item(),
        float(graph["offset"]),
    )


def _sides(features: dict[str, np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    return (
        np.where(features["has_lower"], features["lower"], -np.inf),
        np.where(features["has_upper"], features["upper"], np.inf),
    )

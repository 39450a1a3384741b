"""The `inspect` command."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np

from milpkit import Instance, ReadOptions, constraint_classes, read, variable_types


def inspect(file: str | Path | Instance, *, reading: ReadOptions = ReadOptions()) -> dict[str, Any]:
    """A model's sense, sizes, variable types and constraint classes."""
    instance = file if isinstance(file, Instance) else read(file, reading)
    continuous, integer, binary = np.bincount(variable_types(instance), minlength=3).tolist()
    return {
        "sense": instance.sense,
        **instance.size._asdict(),
        "variable_types": {"binary": binary, "integer": integer, "continuous": continuous},
        "constraint_classes": constraint_classes(instance),
    }

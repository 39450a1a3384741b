"""Stores a series and a feasible point as plain arrays in one .npz file."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import numpy as np

from milpkit import archive_bytes, from_arrays, open_archive, to_arrays

from .history import VECTORS, History

VERSION = 1
NAMES = ("row_names", "column_names")


def pack(history: History, point: np.ndarray) -> bytes:
    template = history.template
    words: dict[str, Any] = {"sense": template.sense, "offset": template.offset}
    words |= {name: list(names) for name in NAMES if (names := getattr(template, name)) is not None}
    arrays: dict[str, Any] = {"version": VERSION, "json": np.frombuffer(json.dumps(words).encode(), np.uint8)}
    # A run knows its formulation by these bytes, so the vectors keep their order.
    arrays |= dict.fromkeys(VECTORS) | to_arrays(template)
    return archive_bytes(places=history.places, values=history.values, point=point, **arrays)


def unpack(path: Path) -> tuple[History, np.ndarray]:
    with open_archive(path, VERSION) as arrays:
        template = from_arrays(arrays, **json.loads(arrays["json"].tobytes()))
        return History(template, arrays["places"], arrays["values"]), arrays["point"]

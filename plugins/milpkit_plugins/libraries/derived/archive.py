"""Stores templates as plain arrays in one .npz file."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from milpkit import Instance, archive_bytes, from_arrays, open_archive, to_arrays

VERSION = 2
"""Version 1 has no names."""
OTHERS = ("point", "sense", "offset")
NAMES = ("row_names", "column_names")


def pack(templates: Sequence[Instance]) -> bytes:
    arrays: dict[str, Any] = {}
    for number, template in enumerate(templates):
        arrays |= to_arrays(template, f"{number}.", **{name: getattr(template, name) for name in OTHERS})
        for name in NAMES:
            if (names := getattr(template, name)) is not None:
                # As JSON, since an array of strings pads each to the longest.
                arrays[f"{number}.{name}"] = np.frombuffer(json.dumps(list(names)).encode(), np.uint8)
    return archive_bytes(version=VERSION, templates=len(templates), **arrays)


def unpack(path: Path) -> list[Instance]:
    with open_archive(path, VERSION) as arrays:
        return [_template(arrays, f"{number}.") for number in range(arrays["templates"])]


def _template(arrays: Mapping[str, Any], prefix: str) -> Instance:
    point, sense, offset = (arrays[prefix + name] for name in OTHERS)
    names = {name: json.loads(arrays[prefix + name].tobytes()) for name in NAMES if prefix + name in arrays}
    return from_arrays(arrays, prefix, point=point, sense=sense.item(), offset=offset.item(), **names)

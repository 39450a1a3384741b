"""Stores templates as plain arrays in one .npz file."""

from __future__ import annotations

import io
import json
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from scipy import sparse

from milpkit import Instance, MilpkitError

VERSION = 2
"""Version 1 has no names."""
NAMES = ("row_names", "column_names")
VECTORS = ("row_lower", "row_upper", "lower", "upper", "integral", "cost", "point")
MATRIX = ("data", "indices", "indptr")


def pack(templates: Sequence[Instance]) -> bytes:
    arrays: dict[str, Any] = {"version": VERSION, "templates": len(templates)}
    for number, template in enumerate(templates):
        parts = {name: getattr(template, name) for name in (*VECTORS, "sense", "offset")}
        parts |= {name: getattr(template.matrix, name) for name in MATRIX}
        for name in NAMES:
            if (names := getattr(template, name)) is not None:
                # As JSON, since an array of strings pads each to the longest.
                parts[name] = np.frombuffer(json.dumps(list(names)).encode(), np.uint8)
        arrays |= {f"{number}.{name}": part for name, part in parts.items()}
    file = io.BytesIO()
    np.savez_compressed(file, **arrays)
    return file.getvalue()


def unpack(path: Path) -> list[Instance]:
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            if (version := arrays["version"]) not in range(1, VERSION + 1):
                raise MilpkitError(f"{path} has format version {version}. Upgrade milpkit.")
            return [_template(arrays, f"{number}.") for number in range(arrays["templates"])]
    except (OSError, ValueError, KeyError, EOFError, BadZipFile, zlib.error) as error:
        remedy = "Keep the file that milpkit wrote beside formulation.py, or generate it again."
        raise MilpkitError(f"{path} cannot be read ({error}). {remedy}") from None


def _template(arrays: Mapping[str, Any], prefix: str) -> Instance:
    vectors = {name: arrays[prefix + name] for name in VECTORS}
    shape = len(vectors["row_lower"]), len(vectors["cost"])
    matrix = sparse.csr_array(tuple(arrays[prefix + name] for name in MATRIX), shape=shape)
    matrix.check_format()
    sense, offset = (arrays[prefix + name].item() for name in ("sense", "offset"))
    names = {name: json.loads(arrays[prefix + name].tobytes()) for name in NAMES if prefix + name in arrays}
    return Instance(matrix, sense=sense, offset=offset, **vectors, **names)

"""Stores a series and a feasible point as plain arrays in one .npz file."""

from __future__ import annotations

import io
import json
import zlib
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from scipy import sparse

from milpkit import Instance, MilpkitError

from .history import VECTORS, History

VERSION = 1
ARRAYS = (*VECTORS, "integral")
MATRIX = ("data", "indices", "indptr")
NAMES = ("row_names", "column_names")


def pack(history: History, point: np.ndarray) -> bytes:
    template = history.template
    words: dict[str, Any] = {"sense": template.sense, "offset": template.offset}
    words |= {name: list(names) for name in NAMES if (names := getattr(template, name)) is not None}
    arrays: dict[str, Any] = {"version": VERSION, "json": np.frombuffer(json.dumps(words).encode(), np.uint8)}
    arrays |= {name: getattr(template, name) for name in ARRAYS}
    arrays |= {name: getattr(template.matrix, name) for name in MATRIX}
    file = io.BytesIO()
    np.savez_compressed(file, places=history.places, values=history.values, point=point, **arrays)
    return file.getvalue()


def unpack(path: Path) -> tuple[History, np.ndarray]:
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            if (version := arrays["version"]) != VERSION:
                raise MilpkitError(f"{path} has format version {version}, not {VERSION}. Upgrade milpkit.")
            vectors = {name: arrays[name] for name in ARRAYS}
            shape = len(vectors["row_lower"]), len(vectors["cost"])
            matrix = sparse.csr_array(tuple(arrays[name] for name in MATRIX), shape=shape)
            matrix.check_format()
            template = Instance(matrix, **vectors, **json.loads(arrays["json"].tobytes()))
            return History(template, arrays["places"], arrays["values"]), arrays["point"]
    except (OSError, ValueError, KeyError, EOFError, BadZipFile, zlib.error) as error:
        remedy = "Keep the file that milpkit wrote beside formulation.py, or generate it again."
        raise MilpkitError(f"{path} cannot be read ({error}). {remedy}") from None

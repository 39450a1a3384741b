"""Instances as named arrays, and the .npz files that hold arrays. Nothing here is pickled."""

import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from scipy import sparse

from milpkit.errors import MilpkitError
from milpkit.model.instance import Instance

VECTORS = ("row_lower", "row_upper", "lower", "upper", "integral", "cost")
MATRIX = ("data", "indices", "indptr")


def to_arrays(instance: Instance, prefix: str = "", **more: Any) -> dict[str, Any]:
    """The instance's vectors and matrix, with `more`. Each name gets the prefix."""
    vectors = {name: getattr(instance, name) for name in VECTORS}
    matrix = {name: getattr(instance.matrix, name) for name in MATRIX}
    return {prefix + name: array for name, array in (vectors | more | matrix).items()}


def from_arrays(arrays: Mapping[str, Any], prefix: str = "", **fields: Any) -> Instance:
    """The reverse of `to_arrays`. `fields` are the instance's others, such as `sense`."""
    vectors = {name: arrays[prefix + name] for name in VECTORS}
    shape = len(vectors["row_lower"]), len(vectors["cost"])
    matrix = sparse.csr_array(tuple(arrays[prefix + name] for name in MATRIX), shape=shape)
    matrix.check_format(full_check=True)  # SciPy and the solvers trust the indices.
    return Instance(matrix, **vectors, **fields)


def archive_bytes(**arrays: Any) -> bytes:
    """The content of an .npz file. One of the arrays is its format's `version`."""
    buffer = BytesIO()
    np.savez_compressed(buffer, **arrays)
    return buffer.getvalue()


@contextmanager
def open_archive(path: Path, newest: int) -> Iterator[Mapping[str, np.ndarray]]:
    """Gives its arrays. A missing or damaged one, or a later version, raises a `MilpkitError`."""
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            if (version := arrays["version"]) not in range(1, newest + 1):
                raise MilpkitError(f"{path} has format version {version}. Upgrade milpkit.")
            yield arrays
    except (OSError, ValueError, KeyError, EOFError, BadZipFile, zlib.error) as error:
        remedy = "Keep the file where milpkit wrote it, or generate it again."
        raise MilpkitError(f"{path} cannot be read ({error}). {remedy}") from None

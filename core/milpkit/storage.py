"""Where milpkit keeps files, and how it writes them safely."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

PARTIAL_SUFFIX, LOCK = ".partial", ".lock"


def cache_folder() -> Path:
    """Holds what milpkit can rebuild, such as indexes. `MILPKIT_CACHE` moves it."""
    return Path(os.environ.get("MILPKIT_CACHE") or platformdirs.user_cache_path("milpkit"))


@contextmanager
def atomic_write(path: str | Path) -> Iterator[BinaryIO]:
    """Open `path` for writing, so that it appears whole or not at all."""
    path = Path(path)
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}{PARTIAL_SUFFIX}")
    try:
        with naming(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with partial.open("wb") as file:
                yield file
            partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


def is_leftover(path: Path) -> bool:
    """Whether this is a lock, or a file that `atomic_write` did not finish."""
    return path.name == LOCK or re.fullmatch(rf"\..+\.[0-9a-f]+\{PARTIAL_SUFFIX}", path.name) is not None


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the path into the system's errors, since one from a write, such as a full disk, names none."""
    try:
        yield
    except OSError as error:
        if error.errno and not error.filename:
            error.filename = str(path)
        raise

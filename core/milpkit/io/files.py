"""Reading and writing one model file, with the format taken from its name."""

from __future__ import annotations

import gzip
import logging
import stat
from dataclasses import replace
from pathlib import Path

from milpkit.errors import MilpkitError, unknown_name
from milpkit.instance import Instance
from milpkit.io.lp_reader import read_lp
from milpkit.io.lp_writer import lp_text
from milpkit.io.model_file import UNPACKERS, ModelFile
from milpkit.io.mps_reader import read_mps
from milpkit.io.mps_writer import mps_text
from milpkit.io.options import ReadOptions
from milpkit.storage import atomic_write

log = logging.getLogger("milpkit")

READERS = {"mps": read_mps, "lp": read_lp}
WRITERS = {"mps": mps_text, "lp": lp_text}
FORMATS = tuple(WRITERS)
MODEL_NAMES = f".mps or .lp, perhaps followed by one of {', '.join(UNPACKERS)}"
GZIP_LEVEL = 3


def format_of(path: Path) -> str | None:
    """`mps` or `lp` if the name says so, as `model.mps` and `MODEL.LP.GZ` do."""
    unpacked = Path(path.stem) if path.suffix.lower() in UNPACKERS else path
    format = unpacked.suffix.lower().removeprefix(".")
    return format if format in FORMATS else None


def read(path: str | Path, options: ReadOptions = ReadOptions()) -> Instance:
    """The model in an MPS or CPLEX LP file, or a `ReadError` that names the line and the cause."""
    file = ModelFile(Path(path), options)
    try:
        is_folder = stat.S_ISDIR(file.path.stat().st_mode)
    except OSError as error:
        raise file.error(f"cannot read it: {error.strerror}.") from error
    if is_folder:
        raise file.error("it is a folder. Name one model file.")
    format = format_of(file.path)
    if format is None:
        raise file.error(f"its format is unknown. A model's name ends with {MODEL_NAMES}.")
    instance = READERS[format](file)
    for warning in file.warnings:
        log.warning("%s", warning)
    return replace(instance, sense=options.sense) if options.sense else instance


def to_bytes(instance: Instance, format: str = "mps", compress: bool = False) -> bytes:
    """The instance as a file's content. The same instance always gives the same bytes."""
    if format not in WRITERS:
        raise unknown_name("format", format, FORMATS)
    if not instance.size.variables:
        raise MilpkitError("A model with no variables cannot be written.")
    if (crossed := instance.row_lower > instance.row_upper).any():
        raise MilpkitError(
            f"Row {crossed.argmax()} cannot be written: its lower side is above its upper side."
        )
    text = b"".join(WRITERS[format](instance))
    return gzip.compress(text, GZIP_LEVEL, mtime=0) if compress else text


def write(instance: Instance, path: str | Path) -> None:
    """Write `path` whole or not at all. Its name ends with .mps, .lp, .mps.gz or .lp.gz."""
    path = Path(path)
    format, suffix = format_of(path), path.suffix.lower()
    if format is None or suffix not in (f".{format}", ".gz"):
        raise MilpkitError(f"Cannot write {path}: end its name with .mps, .lp, .mps.gz or .lp.gz.")
    content = to_bytes(instance, format, compress=suffix == ".gz")
    try:
        with atomic_write(path) as file:
            file.write(content)
    except OSError as error:
        raise MilpkitError(f"Cannot write {path}: {error.strerror}.") from error

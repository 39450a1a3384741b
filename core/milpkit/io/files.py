"""Reading and writing one model file, with the format taken from its name."""

import gzip
import logging
import os
import stat
import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol

from milpkit.errors import MilpkitError, ReadError
from milpkit.extension.hooks import Adapter
from milpkit.extension.registry import clash, installed, load_attribute
from milpkit.io.model_file import UNPACKERS, ModelFile
from milpkit.io.options import ReadOptions
from milpkit.model.instance import Instance
from milpkit.storage import atomic_write

log = logging.getLogger("milpkit")

GZIP_LEVEL = 3


@dataclass(frozen=True)
class Written:
    """A file's `content`, and the `instance` that a solver finds in it, with its names as spelt there.

    Its rows may differ from the given ones. Its columns are the given ones, then perhaps some that are fixed.
    A run shows its first `warning` and its first `hint`.
    """

    content: bytes
    instance: Instance
    warning: str = ""
    hint: str = ""


class FileFormat(Protocol):
    """May also have `simplify(instance)`, which rewrites what solvers that need `minimize` would misread."""

    def read(self, file: ModelFile) -> Instance:
        """The model in `file.chunks()`. A fault is raised as `file.error_at(line, cause)`."""

    def write(self, instance: Instance) -> Iterable[bytes] | Written:
        """Always the same for the same instance: the content in pieces, or `Written` if the model changed."""


def load_format(name: str) -> FileFormat:
    """What follows a colon, as in `lp:verbatim`, goes to the format's factory."""
    name, *argument = name.split(":", 1)
    factory = load_attribute(installed().find("format", name).factory, f"The format {name!r}")
    try:
        return factory(*argument)
    except TypeError as error:
        raise MilpkitError(f"The format {':'.join([name, *argument])!r} cannot be made: {error}") from error


def format_of(path: Path) -> str | None:
    """The format that the name shows, as `model.mps` and `MODEL.LP.GZ` do."""
    suffix = (Path(path.stem) if path.suffix.lower() in UNPACKERS else path).suffix.lower()
    matches = [entry for entry in installed().of_kind("format") if suffix in entry.record.suffixes]
    if len(matches) > 1:
        raise clash(f"format for {suffix} files", matches)
    return matches[0].record.name if matches else None


def model_names(packings: Iterable[str] = UNPACKERS) -> str:
    """How the name of a model file ends, in words."""
    suffixes = [entry.record.suffixes for entry in installed().of_kind("format")]
    usual, others = " or ".join(s[0] for s in suffixes), ", ".join(x for s in suffixes for x in s[1:])
    return f"{usual}{f' (or {others})' * bool(others)}, perhaps followed by {' or '.join(packings)}"


def adapter_of(model: object) -> Adapter | None:
    """The adapter for a live model. A tool that has not been imported cannot have made it."""
    for entry in installed().of_kind("adapter"):
        if entry.record.model.partition(":")[0] not in sys.modules:
            continue
        if isinstance(model, load_attribute(entry.record.model, f"The adapter {entry.record.name!r}")):
            return installed().find("adapter", entry.record.name)
    return None


def read(path: Any, options: ReadOptions = ReadOptions()) -> Instance:
    """The model in a file, or a tool's live model. A `ReadError` names the cause, and any line."""
    if isinstance(path, str | os.PathLike):
        instance = _read_file(ModelFile(Path(path), options))
    elif adapter := adapter_of(path):
        instance = load_attribute(adapter.factory, f"The adapter {adapter.name!r}")(path, options)
    else:
        tools = ", ".join(installed().names("adapter"))
        raise ReadError(f"Cannot read a {type(path).__name__}. Give a path, or a model of one of: {tools}.")
    return replace(instance, sense=options.sense) if options.sense else instance


def _read_file(file: ModelFile) -> Instance:
    try:
        is_folder = stat.S_ISDIR(file.path.stat().st_mode)
    except OSError as error:
        raise file.error(f"cannot read it: {error.strerror}.") from error
    if is_folder:
        raise file.error("it is a folder. Name one model file.")
    format = format_of(file.path)
    if format is None:
        raise file.error(f"its format is unknown. A model's name ends with {model_names()}.")
    instance = load_format(format).read(file)
    for warning in file.warnings:
        log.warning("%s", warning)
    return instance


def to_bytes(instance: Instance, format: str = "mps", compress: bool = False) -> bytes:
    """The instance as a file's content. The same instance always gives the same bytes."""
    return render(instance, format, compress).content


def render(instance: Instance, format: str, compress: bool = False, minimize: bool = False) -> Written:
    writer = load_format(format)
    if not instance.size.variables:
        raise MilpkitError("A model with no variables cannot be written.")
    if (crossed := instance.row_lower > instance.row_upper).any():
        raise MilpkitError(
            f"Row {crossed.argmax()} cannot be written: its lower side is above its upper side."
        )
    if minimize and instance.sense == "max":
        instance = replace(instance, sense="min", cost=0 - instance.cost, offset=0 - instance.offset)
    if minimize and hasattr(writer, "simplify"):
        instance = writer.simplify(instance)
    output = writer.write(instance)
    written = output if isinstance(output, Written) else Written(b"".join(output), instance)
    if compress:
        return replace(written, content=gzip.compress(written.content, GZIP_LEVEL, mtime=0))
    return written


def write(instance: Instance, path: str | Path, *, minimize: bool = False) -> None:
    """Write `path` whole or not at all. Its name gives the format, and may add .gz.

    `minimize` writes for CBC and GLPK: an objective to maximise is negated, so the optimum changes sign.
    """
    path = Path(path)
    format, suffix = format_of(path), path.suffix.lower()
    if format is None or (suffix in UNPACKERS and suffix != ".gz"):
        raise MilpkitError(f"Cannot write {path}: end its name with {model_names(['.gz'])}.")
    written = render(instance, format, suffix == ".gz", minimize)
    try:
        with atomic_write(path) as file:
            file.write(written.content)
    except OSError as error:
        raise MilpkitError(f"Cannot write {path}: {error.strerror}.") from error
    if written.warning:
        log.warning("%s: %s", path, written.warning)

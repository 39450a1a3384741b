"""Turns what a user names as targets into instances."""

import json
import logging
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias

from milpkit.console import progress
from milpkit.errors import MilpkitError, ReadError
from milpkit.io.files import adapter_of, format_of, model_names, read
from milpkit.io.options import ReadOptions
from milpkit.model.instance import Instance
from milpkit.replacement import restore

log = logging.getLogger("milpkit")


@dataclass(frozen=True)
class Target:
    """A user's model. `name` is the path of its file, if it came from one."""

    name: str
    instance: Instance


@dataclass(frozen=True)
class Unread:
    name: str
    source: Any
    """A path, or a live model."""


TargetLike: TypeAlias = str | os.PathLike[str] | Instance | Target | Any
"""`Any` stands for the live model of a tool that has an adapter."""
Targets: TypeAlias = TargetLike | Iterable[TargetLike]


def load_targets(targets: Targets, reading: ReadOptions = ReadOptions()) -> list[Target]:
    """Read files and folders in the order given. One error names every file that cannot be read."""
    return _loaded(_items(targets), reading)


def target_batches(
    targets: Targets, size: int, reading: ReadOptions = ReadOptions()
) -> Iterator[list[Target]]:
    """The same, a few at a time, for more files than fit in memory."""
    items = _items(targets)
    for start in range(0, len(items), size):
        if batch := _loaded(items[start : start + size], reading, may_be_empty=start > 0):
            yield batch


def _items(targets: Targets) -> list[Target | Unread]:
    given = [targets]
    if isinstance(targets, Iterable) and not isinstance(targets, str) and not adapter_of(targets):
        given = list(targets)
    if not given:
        raise MilpkitError("No targets were given. Name at least one model file or folder.")
    return [item for position, target in enumerate(given, 1) for item in _expand(target, position)]


def _loaded(items: list[Target | Unread], reading: ReadOptions, may_be_empty: bool = False) -> list[Target]:
    loaded, faults = [], []
    for item in progress(items, "Reading", len(items)):
        try:
            loaded.append(_load(item, reading))
        except ReadError as fault:
            faults.append(str(fault))
    if faults and not (reading.skip_bad and (loaded or may_be_empty)):
        raise ReadError(_summary(faults, len(items)))
    for cause in faults:
        log.warning("Skipped %s", cause)
    return loaded


def _expand(target: TargetLike, position: int) -> list[Target] | list[Unread]:
    if isinstance(target, Target):
        return [target]
    if isinstance(target, Instance):
        return [Target(f"instance {position}", target)]
    if not isinstance(target, str | os.PathLike):
        return [Unread(f"model-{position}", target)]
    path = Path(target)
    try:
        return [Unread(str(file), file) for file in (_models_in(path) if path.is_dir() else [path])]
    except OSError as error:
        raise ReadError(f"{path}: cannot read it: {error.strerror}.") from error


def _models_in(folder: Path) -> list[Path]:
    restore(folder)
    own = set()
    if (folder / "run.json").is_file() and (folder / "instances").is_dir():
        own, folder = _listed(folder), folder / "instances"
    visible = (path for path in folder.iterdir() if not path.name.startswith("."))
    models = sorted(path for path in visible if format_of(path) and not path.is_dir())
    # Where one of a run's files is gone, any other may have taken its place.
    if own and own < set(models):
        log.warning("%s: skipped %d files that the run did not write.", folder, len(models) - len(own))
        models = sorted(own)
    if not models:
        raise ReadError(
            f"{folder}: this folder holds no models. Their names end with {model_names()}; "
            "subfolders are not searched."
        )
    return models


def _listed(run: Path) -> set[Path]:
    """The instances in a run's manifest; none if it has no readable one."""
    try:
        lines = (run / "manifest.jsonl").read_bytes().split(b"\n")[:-1]
        return {run / json.loads(line)["file"] for line in lines}
    except (OSError, ValueError, TypeError, KeyError):
        return set()


def _load(item: Target | Unread, reading: ReadOptions) -> Target:
    if isinstance(item, Unread):
        return Target(item.name, read(item.source, reading))
    if reading.sense in (None, item.instance.sense):
        return item
    return Target(item.name, replace(item.instance, sense=reading.sense))


def _summary(faults: list[str], total: int) -> str:
    if total == 1:
        return faults[0]
    listing = "".join(f"\n  {fault}" for fault in faults)
    remedy = "\nPass --skip-bad to go on without them." if len(faults) < total else ""
    return f"{len(faults)} of {total} targets cannot be read:{listing}{remedy}"

"""Gives the user's own files the graphs and labels that generated instances have."""

from __future__ import annotations

import logging
import re
from collections.abc import Sequence
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from milpkit import (
    Failure,
    Instance,
    Job,
    Log,
    MilpkitError,
    SolveResult,
    SolveSettings,
    Target,
    Toolkit,
    Workers,
    Written,
    allowance,
    atomic_write,
    graph_archive,
    progress,
    render,
    solution_archive,
)
from milpkit_plugins.commands.records import Record

log = logging.getLogger("milpkit")
RUN_VERSION, REQUEST = 1, {"command": "dataset"}
KINDS = ("file", "graph", "solution")


def write_real(folder: Path, targets: Sequence[Target], whole: Job, workers: Workers, seconds: float) -> None:
    """As in a run, the archives describe the model as written. A file that gives no solution has no label."""
    manifest, output = Log(folder / "manifest.jsonl"), whole.output
    record, names = Record(folder / "run.json", RUN_VERSION), [target.name for target in targets]
    stored = record.read() or {"request": REQUEST}
    if stored["request"] != REQUEST:
        raise MilpkitError(f"{folder} holds a run that is not this set's. Move it, or choose another folder.")
    paths = [_paths(name, number, output.suffix) for number, name in enumerate(names)]
    files = {*files_of_real(folder), *(path for each in paths for path in each.values())}
    record.update(request=REQUEST, targets=names, files=sorted(files))
    models = [render(target.instance, output.format, output.compress, output.minimize) for target in targets]
    done = 0
    for entry, target, written in zip(manifest, targets, models, strict=False):
        if not _is_whole(folder, entry, target, written):
            break
        done += 1
    manifest.keep(done)
    waiting = range(done, len(targets))
    instances = (written.instance for written in models[done:])
    results = workers.map(partial(_solve, whole.toolkit, seconds), instances, cpu_limit=allowance(seconds))
    for number, result in progress(zip(waiting, results, strict=True), "Solving yours", len(waiting)):
        target, written = targets[number], models[number]
        if isinstance(result, Failure):
            if result.kind != "cpu":
                raise MilpkitError(f"Solving {target.name} failed: {result.reason}")
            result = SolveResult("time-limit", None, None, seconds, seconds, 0, 0.0)
        manifest.append(_write_one(folder, paths[number], target, written, result))


def files_of_real(folder: Path) -> set[str]:
    """The paths within the folder that `write_real` has written, or has put on record before doing so."""
    path = folder / "run.json"
    record = Record(path, RUN_VERSION).read() if path.is_file() else None
    if not record or record["request"] != REQUEST:
        return set()
    listed = {entry[kind] for entry in Log(folder / "manifest.jsonl") for kind in KINDS if kind in entry}
    return {"run.json", "manifest.jsonl", *listed, *record.get("files", [])}


def _write_one(
    folder: Path, paths: dict[str, str], target: Target, written: Written, result: SolveResult
) -> dict[str, Any]:
    """Returns the line for the manifest."""
    instance = written.instance
    contents = {"file": written.content, "graph": graph_archive(instance)}
    if result.solution is None:
        log.warning("%s gave no solution (%s), so it has no label.", target.name, result.status)
    else:
        contents["solution"] = solution_archive(instance, result.solution, result.status, result.bound)
    for kind, content in contents.items():
        with atomic_write(folder / paths[kind]) as file:
            file.write(content)
    if written.warning:
        log.warning("%s: %s", folder / paths["file"], written.warning)
    return {
        **{kind: paths[kind] for kind in contents},
        "source": target.name,
        **instance.size._asdict(),
        "digest": instance.digest(),
        **({"negated": True} if instance.sense != target.instance.sense else {}),
        **{name: getattr(result, name) for name in ("status", "objective", "bound", "nodes", "work")},
        "seconds": result.cpu_seconds,
    }


def _is_whole(folder: Path, entry: dict[str, Any], target: Target, written: Written) -> bool:
    """Whether the entry's files are there, and describe the model as it is written."""
    if not all((folder / entry[kind]).exists() for kind in KINDS if kind in entry):
        return False
    if entry.get("negated", False) != (written.instance.sense != target.instance.sense):
        return False
    with np.load(folder / entry["graph"]) as kept, np.load(BytesIO(graph_archive(written.instance))) as right:
        return all(np.array_equal(kept[name], right[name]) for name in kept if name != "version")


def _paths(source: str, number: int, suffix: str) -> dict[str, str]:
    stem = f"{re.sub(r'[^A-Za-z0-9_-]', '_', Path(source).name.split('.')[0])[:100]}-{number:05d}"
    return {
        "file": f"instances/{stem}{suffix}",
        "graph": f"graphs/{stem}.npz",
        "solution": f"solutions/{stem}.npz",
    }


def _solve(toolkit: Toolkit, seconds: float, instance: Instance) -> SolveResult:
    return toolkit.load_solver().solve(instance, SolveSettings(seconds)).verified(instance)

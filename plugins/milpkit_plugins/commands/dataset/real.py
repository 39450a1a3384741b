"""Gives the user's own files the graphs and labels that generated instances have."""

from __future__ import annotations

import logging
import re
from functools import partial
from pathlib import Path

from milpkit import (
    Failure,
    Instance,
    Job,
    Log,
    MilpkitError,
    SolveResult,
    SolveSettings,
    Toolkit,
    Workers,
    atomic_write,
    graph_archive,
    progress,
    read,
    write,
)
from milpkit_plugins.commands.api.solving import write_solution
from milpkit_plugins.commands.records import Record

log = logging.getLogger("milpkit")
RUN_VERSION = 1


def write_real(folder: Path, whole: Job, workers: Workers, seconds: float) -> None:
    """A file that gives no solution keeps its graph, and has no label."""
    targets, manifest = whole.choice.targets, Log(folder / "manifest.jsonl")
    names = [target.name for target in targets]
    Record(folder / "run.json", RUN_VERSION).update(request={"command": "dataset"}, targets=names)
    done = 0
    for entry in manifest:
        if not (folder / entry["file"]).exists():
            break
        done += 1
    manifest.keep(done)
    waiting = targets[done:]
    stems = [f"{_stem(target.name)}-{number:05d}" for number, target in enumerate(waiting, done)]
    models = []
    for target, stem in zip(waiting, stems, strict=True):
        path = folder / f"instances/{stem}{whole.output.suffix}"
        write(target.instance, path, minimize=whole.output.minimize)
        models.append(read(path))  # As in a run, the archives describe the model that is in the file.
    results = workers.map(partial(_solve, whole.toolkit, seconds), models, cpu_limit=5 + 1.5 * seconds)
    labelled = zip(waiting, stems, models, results, strict=True)
    for target, stem, instance, result in progress(labelled, "Solving yours", len(waiting)):
        if isinstance(result, Failure):
            if result.kind != "cpu":
                raise MilpkitError(f"Solving {target.name} failed: {result.reason}")
            result = SolveResult("time-limit", None, None, seconds, seconds, 0, 0.0)
        files = {"file": f"instances/{stem}{whole.output.suffix}", "graph": f"graphs/{stem}.npz"}
        with atomic_write(folder / files["graph"]) as file:
            file.write(graph_archive(instance))
        if result.solution is None:
            log.warning("%s gave no solution (%s), so it has no label.", target.name, result.status)
        else:
            files["solution"] = f"solutions/{stem}.npz"
            write_solution(instance, result, folder / files["solution"])
        facts = {name: getattr(result, name) for name in ("status", "objective", "bound", "nodes", "work")}
        sizes = instance.size._asdict() | {"digest": instance.digest()}
        manifest.append(files | {"source": target.name} | sizes | facts | {"seconds": result.cpu_seconds})


def _stem(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_-]", "_", Path(name).name.split(".")[0])[:100]


def _solve(toolkit: Toolkit, seconds: float, instance: Instance) -> SolveResult:
    return toolkit.load_solver().solve(instance, SolveSettings(seconds)).verified(instance)

"""What the user asked for, and how that starts a run or resumes one."""

from __future__ import annotations

import json
import logging
import platform
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from importlib import metadata
from pathlib import Path
from typing import Any

from milpkit import __version__
from milpkit.errors import MilpkitError
from milpkit.extension.planning import Plan
from milpkit.extension.toolkit import Toolkit
from milpkit.io import Target
from milpkit.model.formulations import Formulation
from milpkit.model.parameters import Values
from milpkit.runs.folder import RunFolder
from milpkit.runs.planning import plan

log = logging.getLogger("milpkit")
AFRESH = "Choose another folder, or replace the run with --overwrite."


@dataclass(frozen=True)
class Request:
    """Equal requests continue the same run. `details` holds whatever else changes its results."""

    command: str
    toolkit: Toolkit
    targets: Sequence[Target] = ()
    formulation: str | Formulation | None = None
    parameters: Values | None = None
    scale: float = 1.0
    details: Mapping[str, Any] = field(default_factory=dict)

    def plan(self) -> Plan:
        return plan(
            self.targets,
            self.toolkit,
            formulation=self.formulation,
            parameters=self.parameters,
            scale=self.scale,
        )

    def identity(self) -> dict[str, Any]:
        given = self.formulation
        identity = {
            "command": self.command,
            "targets": [target.instance.digest() for target in self.targets],
            "formulation": given.content_key() if isinstance(given, Formulation) else given,
            "parameters": dict(self.parameters or {}),
            "scale": self.scale,
            **{
                kind: self.toolkit.chosen(kind)
                for kind in ("embedder", "metric", "library", "solver", "tuner")
            },
            "options": dict(self.toolkit.options or {}),
            **self.details,
        }
        return json.loads(json.dumps(identity, default=str))


@dataclass(frozen=True)
class Run:
    """A finished run, as its run.json tells it."""

    folder: Path
    formulation: str
    verdict: str
    reason: str
    settings: list[dict[str, Any]]
    count: int
    tuning: dict[str, Any] | None

    @classmethod
    def at(cls, folder: RunFolder) -> Run:
        record = folder.record() or {}
        told = (record[key] for key in ("formulation", "verdict", "reason", "settings", "count", "tuning"))
        return cls(folder.path, *told)

    @property
    def files(self) -> list[Path]:
        return [self.folder / entry["file"] for entry in RunFolder(self.folder).manifest]

    def summary(self) -> dict[str, Any]:
        return asdict(self) | {"folder": str(self.folder)}


@contextmanager
def open_run(
    folder: RunFolder, request: Request, overwrite: bool, inputs: object = (), made: Plan | None = None
) -> Iterator[Plan]:
    """Hold the folder and give the run's plan: the stored one, the one already `made`, or a new one.

    Nothing is touched until there is a plan. `inputs` are the user's targets as given, to spare them.
    """
    identity = request.identity()
    if overwrite:
        _spare(inputs, folder)
    stored = _resumable(folder, identity, overwrite)
    chosen = _stored_plan(stored, request) if stored else made or request.plan()
    log.info("%s", chosen.reason)
    with folder.locked():
        if _resumable(folder, identity, overwrite):
            log.info("Resuming the run in %s.", folder.path)
            folder.repair()
        else:
            record = _new_record(chosen, request) | {"request": identity}
            folder.remove_run()
            folder.start(record)
            folder.repair()
        yield chosen


def _resumable(folder: RunFolder, identity: Mapping[str, Any], overwrite: bool) -> dict[str, Any] | None:
    record = folder.record()
    if record is None or overwrite:
        return None
    stored = record["request"]
    if differing := [key for key in {**identity, **stored} if identity.get(key) != stored.get(key)]:
        if not folder.holds_results():
            return None  # Such as a run that stopped at a mistake, which this request may be correcting.
        raise MilpkitError(f"{folder.path} holds another run (it differs in {differing[0]}). {AFRESH}")
    return record


def _spare(inputs: object, folder: RunFolder) -> None:
    for given in inputs if isinstance(inputs, list | tuple) else [inputs]:
        if isinstance(given, str | Path) and Path(given).resolve().is_relative_to(folder.path.resolve()):
            raise MilpkitError(f"Overwriting {folder.path} would remove {given}. Choose another folder.")


def _stored_plan(record: Mapping[str, Any], request: Request) -> Plan:
    for formulation in _formulations(request):
        if formulation.name == record["formulation"] and formulation.content_key() == record["content_key"]:
            settings = tuple(map(formulation.resolve, record["planned"]))
            return Plan(formulation, settings, record["verdict"], record["reason"])
    raise MilpkitError(f"The formulation {record['formulation']} has changed since this run began. {AFRESH}")


def _formulations(request: Request) -> Iterator[Formulation]:
    """Lazily, and last, those that take time to make from the targets."""
    if isinstance(request.formulation, Formulation):
        yield request.formulation
    for instances in ([], [target.instance for target in request.targets]):
        for library in request.toolkit.load_libraries().values():
            yield from library.formulations(instances)


def _new_record(chosen: Plan, request: Request) -> dict[str, Any]:
    formulation = chosen.formulation
    return {
        "status": "started",
        "verdict": chosen.verdict,
        "reason": chosen.reason,
        "formulation": formulation.name,
        "family": formulation.family,
        "content_key": formulation.content_key(),
        "attachments": list(formulation.attachments()),
        "targets": [target.name for target in request.targets],
        "planned": [dict(values) for values in chosen.settings],
        "settings": None,
        "tuning": None,
        "count": 0,
        "versions": {
            "milpkit": __version__,
            "python": platform.python_version(),
            **{name: metadata.version(name) for name in ("numpy", "scipy")},
        },
    }

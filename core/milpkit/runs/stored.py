"""Finds the formulation of a stored run again, though the libraries may have changed since."""

from __future__ import annotations

import logging
import runpy
from collections.abc import Mapping
from typing import Any

from milpkit.errors import MilpkitError
from milpkit.extension.planning import Plan
from milpkit.model.formulations import Formulation
from milpkit.model.restated import Restated
from milpkit.runs.folder import SCRIPT, RunFolder
from milpkit.runs.job import Job
from milpkit.runs.planning import find_formulation
from milpkit.runs.script import holds_code_of

log = logging.getLogger("milpkit")
AFRESH = "Choose another folder, or replace the run with --overwrite."


def stored_plan(folder: RunFolder, job: Job) -> Plan:
    """With the first there is of: the same code at hand, the run's own script, and its namesake today."""
    record = folder.record() or {}
    name, given = record["formulation"], job.choice.formulation
    at_hand = [given] if isinstance(given, Formulation) else [f for f in _held(job) if f.name == name]
    if same := [f for f in at_hand if _is_unchanged(f, folder)]:
        formulation = _restated(same[0], record)
    elif (
        all((folder.path / file).is_file() for file in (SCRIPT, *record["attachments"]))
        and not folder.edited()
    ):
        if at_hand:
            log.warning(
                "%s has changed since this run began, so the run goes on with its own %s.", name, SCRIPT
            )
        try:
            formulation = runpy.run_path(str(folder.path / SCRIPT))["FORMULATION"]
        except Exception as error:
            raise MilpkitError(f"{folder.path / SCRIPT} no longer runs: {error}. {AFRESH}") from error
    else:
        targets = [target.instance for target in job.choice.targets]
        formulation = _restated(
            at_hand[0] if at_hand else find_formulation(name, job.toolkit, targets), record
        )
        if formulation.content_key() != record["content_key"]:
            log.warning("%s has changed since this run began, and so will its further instances.", name)
    try:
        settings = tuple(map(formulation.resolve, record["planned"]))
    except MilpkitError as error:
        raise MilpkitError(f"{name} has changed since this run began: {error} {AFRESH}") from error
    return Plan(formulation, settings, record["verdict"], record["reason"], record.get("considered", ()))


def is_the_same_formulation(folder: RunFolder, job: Job) -> bool:
    """Whether the job's formulation object is the run's, though an upgrade has changed its content key."""
    given = job.choice.formulation
    if not (isinstance(given, Formulation) and given.name == (folder.record() or {})["formulation"]):
        return False
    return _is_unchanged(given, folder) or (job.command != "script" and any(f is given for f in _held(job)))


def _is_unchanged(formulation: Formulation, folder: RunFolder) -> bool:
    record, script = folder.record() or {}, folder.path / SCRIPT
    formulation = _restated(formulation, record)
    if formulation.content_key() == record["content_key"]:
        return True
    files = ((folder.path / name, content) for name, content in formulation.attachments().items())
    return (
        script.is_file()
        and not folder.edited()
        and holds_code_of(script.read_text("utf-8"), formulation)
        and all(path.is_file() and path.read_bytes() == content for path, content in files)
    )


def _held(job: Job) -> list[Formulation]:
    return [f for library in job.toolkit.load_libraries().values() for f in library.formulations()]


def _restated(formulation: Formulation, record: Mapping[str, Any]) -> Formulation:
    objective = record.get("objective")
    return (
        Restated(formulation, **objective)
        if objective and not isinstance(formulation, Restated)
        else formulation
    )

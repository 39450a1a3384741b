"""Finds the formulation of a stored run again, though the libraries may have changed since."""

import logging
import runpy
from dataclasses import replace
from itertools import islice
from pathlib import Path

from milpkit.errors import MilpkitError
from milpkit.extension.planning import Plan
from milpkit.extension.registry import command_attribute
from milpkit.io import render
from milpkit.model.formulations import Formulation
from milpkit.model.helpers import helpers_key
from milpkit.runs.folder import SCRIPT, RunFolder
from milpkit.runs.identity import stored_format
from milpkit.runs.job import Job
from milpkit.runs.masking import Mask
from milpkit.runs.planning import held_by, make_plan, new_plan
from milpkit.runs.records import AFRESH, digest

log = logging.getLogger("milpkit")
REBUILT = 3


def stored_plan(folder: RunFolder, job: Job) -> Plan:
    """With the first there is of: the same code at hand, the run's own script, and its namesake today."""
    record = folder.record()
    if record.get("private"):
        return _planned_again(folder, job)
    name, given = record["formulation"], job.choice.formulation
    at_hand = (
        [given] if isinstance(given, Formulation) else [f for _, f in held_by(job.toolkit) if f.name == name]
    )
    files = [folder.path / file for file in (SCRIPT, *record["attachments"])]
    if same := [f for f in at_hand if _is_unchanged(f, folder)]:
        formulation = same[0]
    elif all(map(Path.is_file, files)) and not folder.edited():
        if at_hand and not _is_in_script(at_hand[0], folder):
            log.warning("%s has changed since this run began, so it goes on with its own %s.", name, SCRIPT)
        try:
            formulation = runpy.run_path(str(files[0]))["FORMULATION"]
        except Exception as error:
            raise MilpkitError(f"{files[0]} no longer runs: {error}. {AFRESH}") from error
    else:
        formulation = make_plan(job.choice, job.toolkit).formulation
        if formulation.name != name:
            formulation = make_plan(replace(job.choice, formulation=name), job.toolkit).formulation
        _refuse_another_model(formulation, folder, job)
    if helpers_key(formulation.source()) != record.get("helpers_key", ""):
        log.warning("A module that %s imports has changed since this run began; so may its instances.", name)
    try:
        settings = tuple(map(formulation.resolve, record["planned"]))
    except MilpkitError as error:
        raise MilpkitError(f"{name} has changed since this run began: {error} {AFRESH}") from error
    told = {key: record[key] for key in ("considered", "claim", "account", "checks") if key in record}
    return Plan(formulation, settings, record["verdict"], record["reason"], **told)


def _planned_again(folder: RunFolder, job: Job) -> Plan:
    """A private run keeps no code, so its formulation comes from the targets once more."""
    plan = new_plan(job)
    folder.mask = Mask(plan.formulation)
    try:
        _refuse_another_model(plan.formulation, folder, job)
        return replace(plan, settings=tuple(map(plan.formulation.resolve, folder.record()["planned"])))
    except KeyError:
        raise MilpkitError(f"The model has other parameters than when this run began. {AFRESH}") from None


def _refuse_another_model(formulation: Formulation, folder: RunFolder, job: Job) -> None:
    """Code that has changed may go on only if it still builds the run's first instances."""
    if _is_unchanged(formulation, folder):
        return
    format = stored_format(folder.record()["request"])
    for entry in islice(folder.manifest, REBUILT):
        built = formulation.build(entry["parameters"], entry["seed"])
        written = render(built, format, minimize=job.output.minimize).instance
        if entry["digest"] not in (built.digest(), written.digest()):
            raise MilpkitError(
                f"{formulation.name} has changed since this run began, and the run has no unedited {SCRIPT} "
                f"to go on with. {AFRESH}"
            )


def source_key(formulation: Formulation) -> str:
    """Of what a run's script would hold. Unlike the content key, it outlasts an upgrade of milpkit."""
    return digest(b"".join([formulation.source().encode(), *formulation.attachments().values()]))


def is_the_same_formulation(folder: RunFolder, job: Job) -> bool:
    """Whether the job's formulation object is the run's, though an upgrade has changed its content key."""
    given, record = job.choice.formulation, folder.record()
    if not (
        isinstance(given, Formulation) and (record.get("private") or given.name == record["formulation"])
    ):
        return False
    return _is_unchanged(given, folder) or (
        job.command != "script" and any(f is given for _, f in held_by(job.toolkit))
    )


def _is_unchanged(formulation: Formulation, folder: RunFolder) -> bool:
    record = folder.record()
    if formulation.content_key() == record["content_key"] or source_key(formulation) == record.get(
        "source_key"
    ):
        return True
    files = ((folder.path / name, content) for name, content in formulation.attachments().items())
    has_its_files = all(path.is_file() and path.read_bytes() == content for path, content in files)
    return has_its_files and not folder.edited() and _is_in_script(formulation, folder)


def _is_in_script(formulation: Formulation, folder: RunFolder) -> bool:
    script = folder.path / SCRIPT
    return script.is_file() and command_attribute("script_holds")(script.read_text("utf-8"), formulation)

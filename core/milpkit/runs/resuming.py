"""Starts a job's run, or takes up the one that its folder holds."""

import logging
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path

from milpkit import __version__
from milpkit.errors import MilpkitError, WriteError
from milpkit.extension.planning import Plan
from milpkit.model.helpers import helpers_key
from milpkit.runs.folder import RunFolder
from milpkit.runs.identity import differences, identity
from milpkit.runs.job import Job
from milpkit.runs.masking import Mask, hashed
from milpkit.runs.planning import new_plan
from milpkit.runs.records import digest
from milpkit.runs.stored import is_the_same_formulation, source_key, stored_plan

log = logging.getLogger("milpkit")


@contextmanager
def open_run(folder: RunFolder, job: Job) -> Iterator[tuple[Plan, bool]]:
    """Hold the folder and give the run's plan, with whether it is a stored one.

    Nothing is touched until there is a plan. A run that is overwritten stays until the new one is finished.
    """
    if job.output.overwrite:
        folder.spare(target.name for target in job.choice.targets)
    plan = plan_for(job, _resumable(folder, job))
    log.info("%s", plan.reason)
    try:
        with folder.opened(job.output.overwrite, lambda: _resumes(folder, plan, job)) as resumed:
            if resumed:
                log.info("Resuming the run in %s.", folder.path)
                folder.mask = Mask(plan.formulation) if folder.record().get("private") else None
            else:
                start_run(folder, plan, job)
            folder.repair()
            try:
                yield plan, resumed
            except MilpkitError:
                tuning = folder.record()["tuning"]
                missed = tuning and tuning["target"] and not any(folder.manifest)
                folder.update(status="failed", tuning=tuning | {"reached": False} if missed else tuning)
                raise
    except OSError as error:
        if not error.filename:
            raise
        failure = WriteError(
            f"Cannot write {error.filename}: {error.strerror}. Mend that, and the same command resumes."
        )
        failure.errno = error.errno
        raise failure from error


def plan_for(job: Job, run: Path | None = None) -> Plan:
    """The job's own plan, or else that of the stored `run`, or else a new one."""
    if job.choice.plan:
        return job.choice.plan
    return stored_plan(RunFolder(run), job) if run else new_plan(job)


def _resumes(folder: RunFolder, plan: Plan, job: Job) -> bool:
    """If the job does not, its new run may replace no file of the user's."""
    if _resumable(folder, job):
        return True
    ours = folder.record().get("attachments", [])
    for name in plan.formulation.attachments():
        if folder.attachment(name).exists() and name not in ours:
            raise MilpkitError(f"The run would replace your {folder.path / name}. Choose another folder.")
    return False


def _resumable(folder: RunFolder, job: Job) -> Path | None:
    """The folder of the run that the job goes on with."""

    def differing(run: RunFolder) -> list[str]:
        keys = differences(run.record(), job)
        return [] if keys == ["formulation"] and is_the_same_formulation(run, job) else keys

    run = folder.resumable(job.output.overwrite, differing)
    if not run or (job.output.overwrite and run.record()["status"] == "failed"):
        return None
    # A run with nothing to show starts afresh, since its request or its code may have been corrected.
    return run.path if run.holds_results() or any(run.trials) else None


def start_run(folder: RunFolder, plan: Plan, job: Job) -> None:
    formulation = plan.formulation
    private = any(map(formulation.is_private, plan.settings))
    attachments = {} if private else formulation.attachments()
    record = {
        "status": "started",
        "private": private,
        "claim": plan.claim,
        "account": plan.account,
        "checks": dict(plan.checks),
        "verdict": plan.verdict,
        "reason": plan.reason,
        "considered": list(map(dict, plan.considered)),
        "formulation": formulation.family if private else formulation.name,
        "family": formulation.family,
        "content_key": formulation.content_key(),
        "source_key": source_key(formulation),
        "helpers_key": helpers_key(formulation.source()),
        "attachments": list(attachments),
        "attachment_digests": {name: digest(content) for name, content in attachments.items()},
        "targets": [target.name for target in job.choice.targets],
        "planned": [dict(values) for values in plan.settings],
        "settings": None,
        "tuning": None,
        "count": 0,
        "versions": {
            "milpkit": __version__,
            "python": platform.python_version(),
            **{name: metadata.version(name) for name in ("numpy", "scipy")},
        },
        "request": hashed(identity(job)) if private else identity(job),
    }
    folder.clear()
    folder.mask = Mask(formulation) if private else None
    folder.save(folder.RECORD, record)

"""What makes two jobs the same run. run.json keeps it as `request`."""

import json
from collections.abc import Mapping
from typing import Any

from milpkit.extension.toolkit import DEFAULT_LIBRARIES, KINDS
from milpkit.model.formulations import Formulation
from milpkit.runs.job import Choice, Job, Output
from milpkit.runs.masking import hashed

EXTENT = ("count", "keep", "confirm", "trials", "budget")
CIRCUMSTANCES = ("folder", "overwrite", "taken", "plot", "format_for", "memory_limit", "executor")
MAY_CHANGE = EXTENT + CIRCUMSTANCES
FIRST_DEFAULT_LIBRARIES = ["builtin", "derived"]


def identity(job: Job) -> dict[str, Any]:
    """A new field of `Output` or `Difficulty` joins it, unless it is named in `MAY_CHANGE`."""
    choice, toolkit, given = job.choice, job.toolkit, job.choice.formulation
    chosen = {kind: toolkit.chosen(kind) for kind in KINDS} | vars(job.output) | vars(job.difficulty)
    executors = ("executor.", f"{toolkit.executor.partition(':')[0]}.")
    found = {
        "command": job.command,
        "targets": [target.instance.digest() for target in choice.targets],
        "formulation": given.content_key() if isinstance(given, Formulation) else given,
        "parameters": dict(choice.parameters or {}),
        "scale": choice.scale,
        "settings": choice.plan and choice.plan.settings,
        **{name: value for name, value in chosen.items() if name not in MAY_CHANGE},
        "default_libraries": toolkit.chosen("library") == list(DEFAULT_LIBRARIES),
        "options": {k: v for k, v in (toolkit.options or {}).items() if not k.startswith(executors)},
        "count": job.output.keep,
        "trial_seeds": job.output.trials,
    }
    return json.loads(json.dumps(found, default=str))


def stored_format(request: Mapping[str, Any]) -> str:
    return request["suffix"].split(".")[1] if "suffix" in request else request.get("format", "mps")


def differences(record: Mapping[str, Any], job: Job) -> list[str]:
    """The keys in which a run's request is not the job's. A key that it lacks was at its default."""
    request, as_stored = record["request"], hashed if record.get("private") else dict
    wanted = as_stored(identity(job))
    stored = as_stored(identity(Job("generate", Choice(), Output("")))) | request
    if suffix := stored.pop("suffix", None):
        stored["compress"] = suffix.endswith(".gz")
    stored["format"] = wanted["format"] if job.output.format_for else stored_format(request)
    # The default libraries grow from release to release, and a run that has its plan needs no new ones.
    stored.pop("default_libraries")
    if wanted.pop("default_libraries") and request.get(
        "default_libraries", stored["library"] == FIRST_DEFAULT_LIBRARIES
    ):
        stored["library"] = wanted["library"]
    return [key for key in stored if stored[key] != wanted.get(key)]

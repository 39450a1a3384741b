"""The model behind a run as mathematics, to which the report links."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from milpkit import MilpkitError, Target, Targets
from milpkit_plugins.exports import FILE_NAMES, html_section
from milpkit_plugins.libraries.recovered.words import with_borrowed_words
from milpkit_plugins.libraries.scripts.recovered import is_recovered
from milpkit_plugins.recovery.decisions import Decisions
from milpkit_plugins.recovery.recovery import recover_model
from milpkit_plugins.structure.selection import first_copies

from .intent import run_folder, run_record


def link_to(model: str | Path, report: str | Path) -> str:
    """From the report to the page in a folder of `recover`."""
    page = Path(model, FILE_NAMES["html"])
    if not page.is_file():
        raise MilpkitError(f"{model} has no {page.name}. Name a folder that `milpkit recover` wrote.")
    return quote(os.path.relpath(page, Path(report).parent))


def section_of(targets: Sequence[Target], generated: Targets) -> str:
    """Nothing, unless the run holds the very model that the targets give. A report runs no folder's code."""
    script = folder / "formulation.py" if (folder := run_folder(generated)) else None
    code = script.read_text("utf-8", "replace") if script and script.is_file() else ""
    if not is_recovered(code):
        return ""
    options = run_record(generated).get("request", {}).get("options") or {}
    try:
        decisions = Decisions.from_json(options.get("recovered.decisions", ""))
        instances = [target.instance for target in targets]
        instances = [instances[place] for place in first_copies(instances)]
        found = recover_model(instances, decisions=decisions, wording=with_borrowed_words)
        return html_section(found.model, found.data, "The model", found.notes) if found.code in code else ""
    except MilpkitError:
        return ""

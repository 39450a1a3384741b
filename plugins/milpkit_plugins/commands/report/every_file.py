"""Turns what the sweep over all files found into checks."""

from __future__ import annotations

from dataclasses import replace
from pathlib import PurePath
from typing import Any

from .check import Check


def with_every_file(checks: list[Check], swept: dict[str, Any]) -> list[Check]:
    """A check that the first files pass fails all the same if later ones do."""
    later = {
        each["name"]: (f"in files {each['from']} to {each['to']}, {each['generated']}", each["note"])
        for each in reversed(swept["failures"])
    }
    if repeats := swept["repeats"]:
        words = (
            f"{len(repeats)} of {swept['files']} repeat an earlier file, such as {PurePath(repeats[0]).name}"
        )
        later.setdefault("novelty", (words, "A model that is trained on these sees some twice."))
    return [
        replace(check, passed=False, generated=later[check.name][0], note=later[check.name][1])
        if check.name in later and check.passed is not False
        else check
        for check in checks
    ] + [_facts(swept)]


def _facts(swept: dict[str, Any]) -> Check:
    files, targets = swept["files"], f"{swept['facts']:,} facts hold throughout"
    if not swept["breaking"]:
        return Check("facts", True, f"all {files} keep every fact", targets)
    first = swept["examples"][0]
    note = f"In {PurePath(first['name']).name} it is not so that {first['facts'][0]}."
    return Check("facts", False, f"{swept['breaking']} of {files} break a fact", targets, note)

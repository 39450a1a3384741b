"""Reads every generated file, a batch at a time, so that a spoilt one is found however many there are."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from milpkit import Target, Toolkit
from milpkit_plugins.checks.checker import Checker

from .excusing import checks_of
from .figures import figures_of

MOST_LISTED = 20


def sweep(
    checker: Checker,
    targets: Sequence[Target],
    batches: Iterable[Sequence[Target]],
    toolkit: Toolkit,
    intent: dict[str, Any],
) -> dict[str, Any]:
    """The files that break a fact or repeat another, and what fails in the batches after the first."""
    count, breaking, repeats, failures = 0, [], [], []
    digests: set[str] = set()
    for batch in batches:
        for target in batch:
            if facts := checker.broken([target.instance], intent["changes"]):
                breaking.append({"name": target.name, "facts": [fact.words for fact in facts[:MOST_LISTED]]})
            if (digest := target.instance.digest()) in digests:
                repeats.append(target.name)
            digests.add(digest)
        if count:
            figures = figures_of({"targets": targets, "generated": batch}, toolkit, intent)
            failures += [{"from": count + 1, "to": count + len(batch), **each} for each in _failures(figures)]
        count += len(batch)
    return {
        "files": count,
        "facts": len(checker.asked(intent["changes"])),
        "breaking": len(breaking),
        "examples": breaking[:MOST_LISTED],
        "repeats": repeats,
        "failures": failures,
    }


def _failures(figures: dict[str, Any]) -> list[dict[str, str]]:
    """Only what one file can cause. Among many batches, some are bound to differ in their averages."""
    names = ["fixed numbers", "structure", "size"]
    names += ["novelty"] * bool(figures["distance"]["copies"] or figures["distance"]["repeats"])
    failed = (check for check in checks_of(figures | {"solver": None}) if check.passed is False)
    return [{"name": c.name, "generated": c.generated, "note": c.note} for c in failed if c.name in names]

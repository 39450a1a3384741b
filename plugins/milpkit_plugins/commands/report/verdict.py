"""Turns the checks into one sentence. The embedding, which chose the formulation, has no vote."""

from __future__ import annotations

from typing import Any

from .check import Check
from .every_file import with_every_file
from .excusing import checks_of

VITAL = {"feasibility", "novelty", "structure"}


def judge(figures: dict[str, Any]) -> dict[str, Any]:
    checks = with_every_file(checks_of(figures), figures["every_file"])
    failed = [check.name for check in checks if check.passed is False]
    missing = [check for check in checks if check.passed is None]
    if VITAL & set(failed):
        outcome, verdict = (
            "unlike",
            f"The generated instances are no stand-in: they fail on {_joined(failed)}.",
        )
    elif failed:
        outcome = "partly"
        verdict = f"The generated instances have the targets' structure, but differ in {_joined(failed)}."
    elif any(check.needed for check in missing):
        outcome, verdict = "unproven", "No check failed, but that does not show the instances to be alike."
    else:
        which = f"the {len(checks) - len(missing)} checks that apply" if missing else "every check"
        outcome, verdict = "alike", f"The generated instances are like the targets in {which}."
    if missing:
        verdict += f" No result for {_joined([check.name for check in missing])}."
    records = list(map(_record, checks))
    return {"outcome": outcome, "verdict": verdict, "coverage": _coverage(figures), "checks": records}


def _coverage(figures: dict[str, Any]) -> str:
    files, shown = figures["every_file"]["files"], figures["files"]["generated"]
    words = f"All {files} generated files were checked for facts, fixed numbers, copies, structure and size."
    if len(shown) < files:
        words += f" The other figures and the pictures are of the first {len(shown)}."
    if solved := sum("solve" in file for file in shown):
        words += f" The solver was given {'all' if solved == files else 'the first'} {solved}."
    return words


def _record(check: Check) -> dict[str, Any]:
    figures = check.generated and f"{check.generated} (targets: {check.targets})."
    return {
        "name": check.name,
        "passed": check.passed,
        "result": _result(check),
        "finding": f"{figures} {check.note}".strip(),
        "generated": check.generated,
        "targets": check.targets,
        "note": check.note,
    }


def _result(check: Check) -> str:
    if check.passed is None:
        return "undecided" if check.generated and check.needed else "not run"
    return "pass" if check.passed else "fail"


def _joined(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))

"""Turns the figures into checks and one sentence. The embedding, which chose the formulation, has no vote."""

from __future__ import annotations

from typing import Any

import numpy as np

LEAST_LIKENESS = {"structure": 0.75, "stat": 0.6}
SIZE_FACTOR, TIME_FACTOR = 1.5, 3.0
INSTANT = 0.05
"""Seconds below which solve times are noise."""


def judge(figures: dict[str, Any]) -> dict[str, Any]:
    targets, generated = figures["files"]["targets"], figures["files"]["generated"]
    checks = [
        _likeness("structure", "structure", figures["similarity"], len(targets)),
        _sizes(targets, generated),
        _likeness("statistics", "stat", figures["similarity"], len(targets)),
        _novelty(targets, generated),
        *(_solving(targets, generated) if figures["solver"] else ()),
    ]
    failed = [check["name"] for check in checks if not check["passed"]]
    if not failed:
        outcome, verdict = "alike", "The generated instances are like the targets in every check."
    elif {"structure", "novelty", "feasibility"} & set(failed):
        outcome, verdict = (
            "unlike",
            f"The generated instances are no stand-in: they fail on {', '.join(failed)}.",
        )
    else:
        outcome = "partly"
        verdict = f"The generated instances have the targets' structure, but differ in {', '.join(failed)}."
    if not figures["solver"]:
        verdict += " Difficulty was not compared; --solve does that."
    return {"outcome": outcome, "verdict": verdict, "checks": checks}


def _check(name: str, passed: bool, finding: str) -> dict[str, Any]:
    return {"name": name, "passed": bool(passed), "finding": finding}


def _likeness(name: str, measure: str, similarity: dict[str, list], targets: int) -> dict[str, Any]:
    matrix, least = np.array(similarity[measure]), LEAST_LIKENESS[measure]
    nearest = matrix[targets:, :targets].max(axis=1).mean()
    finding = f"likeness {nearest:.2f} to the nearest target (at least {least} passes)"
    if targets > 1:
        among = (matrix[:targets, :targets] - 2 * np.eye(targets)).max(axis=1).mean()
        finding += f"; a target has {among:.2f} to its nearest fellow"
    return _check(name, nearest >= least, finding)


def _sizes(targets: list[dict], generated: list[dict]) -> dict[str, Any]:
    wanted, made = (
        np.log([[max(1, facts[key]) for key in ("variables", "constraints", "nonzeros")] for facts in group])
        for group in (targets, generated)
    )
    factor = np.exp(np.median(abs(made[:, None] - wanted).max(axis=2).min(axis=1)))
    finding = f"typically within {factor:.2f}x of a target's size (up to {SIZE_FACTOR}x passes)"
    return _check("size", factor <= SIZE_FACTOR, finding)


def _novelty(targets: list[dict], generated: list[dict]) -> dict[str, Any]:
    new = {facts["digest"] for facts in generated} - {facts["digest"] for facts in targets}
    repeats = len(generated) - len(new)
    return _check(
        "novelty", not repeats, f"{repeats} of {len(generated)} repeat a target or each other exactly"
    )


def _solving(targets: list[dict], generated: list[dict]) -> list[dict[str, Any]]:
    wanted, made = ([facts["solve"] for facts in group] for group in (targets, generated))
    faulty = sum(result["status"] in ("infeasible", "unbounded") for result in made)
    low, high = (extreme(result["seconds"] for result in wanted) for extreme in (min, max))
    median = float(np.median([result["seconds"] for result in made]))
    inside = low / TIME_FACTOR <= max(median, INSTANT) and median <= TIME_FACTOR * max(high, INSTANT)
    finding = (
        f"median {median:.3g} s; the targets take {low:.3g} to {high:.3g} s (within {TIME_FACTOR:g}x passes)"
    )
    if stopped := sum(result["status"] == "time-limit" for result in wanted + made):
        finding += f"; {stopped} solves hit the time limit, so those times are lower bounds"
    return [
        _check("feasibility", not faulty, f"{faulty} of {len(made)} are infeasible or unbounded"),
        _check("solve time", inside, finding),
    ]

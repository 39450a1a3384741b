"""Writes the splits: one plan for all, one tuning for each level, and a run for each split."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from milpkit import Choice, Difficulty, Job, Log, MilpkitError, Plan, execute, plan_for
from milpkit_plugins.commands.dataset.layout import EFFORTS, TUNING, Level, Part
from milpkit_plugins.commands.records import Record
from milpkit_plugins.planners.rescaling import rescaled

log = logging.getLogger("milpkit")


def write_splits(record: Record, whole: Job, parts: Sequence[Part]) -> None:
    """`whole` holds the command's flags; each run's job is made from it."""
    base = _shared_plan(record, whole)
    for part in parts:
        level = _settled(record, whole, base, part.level)
        aims = {name: level["target"] for name in EFFORTS if getattr(part.level.difficulty, name)}
        difficulty = replace(part.level.difficulty, **aims, keep_size=False, trials=None, budget=None)
        splits = _register(record, "splits", part.folder, split=part.split, level=part.level.name)
        log.info("Split %s: %d instances.", part.folder, part.count)
        output = replace(
            whole.output,
            folder=record.folder / part.folder,
            count=part.count,
            seed=part.seed(whole.output.seed),
            plot=None,
            taken=_digests(record.folder / name for name in splits if name != part.folder),
        )
        choice = replace(_with(whole.choice, base, level["settings"]), tuned=True)
        execute(replace(whole, command="generate", choice=choice, output=output, difficulty=difficulty))


def _shared_plan(record: Record, whole: Job) -> Plan:
    """A resumed set takes its formulation from a run that it has begun, whatever the libraries hold now."""
    stored = record.read() or {}
    folders = [*stored.get("splits", {}), *(f"{TUNING}/{name}" for name in stored.get("levels", {}))]
    for folder in folders:
        if (record.folder / folder / "formulation.py").is_file():
            plan = plan_for(whole, record.folder / folder)
            return replace(plan, settings=tuple(map(plan.formulation.resolve, stored["planned"])))
    plan = plan_for(whole)
    record.update(
        formulation=plan.formulation.name,
        verdict=plan.verdict,
        reason=plan.reason,
        planned=list(map(dict, plan.settings)),
        levels={},
    )
    return plan


def _settled(record: Record, whole: Job, base: Plan, level: Level) -> dict[str, Any]:
    """The level's settings and the effort that it aims at, found once and then kept."""
    asked = {"scale": level.scale} | {name: getattr(level.difficulty, name) for name in EFFORTS}
    stored = (record.read() or {})["levels"].get(level.name, {})
    if "settings" in stored:
        if stored["asked"] != asked:
            raise MilpkitError(
                f"{record.folder} has another level called {level.name}. Rename yours, or use --overwrite."
            )
        return stored
    choice = whole.choice
    targets = [target.instance for target in choice.targets]
    settings = list(
        map(dict, rescaled(base, targets, choice.parameters or {}, level.scale, choice.scale).settings)
    )
    target = None
    if level.difficulty.wanted:
        _register(record, "levels", level.name, asked=asked)
        log.info("Tuning the level %s.", level.name)
        output = replace(
            whole.output, folder=record.folder / TUNING / level.name, solutions=False, graphs=False
        )
        output = replace(output, overwrite=bool(stored) and stored["asked"] != asked)
        job = Job(
            "tune", _with(choice, base, settings), output, level.difficulty, whole.resources, whole.toolkit
        )
        run = execute(job)
        settings, target = run.settings, (run.tuning or {})["target"]
        if not _within_reach(run.folder, target, level.difficulty):
            raise MilpkitError(f"The level {level.name} was not reached. Allow more --trials, or change it.")
    return _register(record, "levels", level.name, asked=asked, settings=settings, target=target)[level.name]


def _within_reach(folder: Path, target: float, wish: Difficulty) -> bool:
    """Each instance is measured, so it is enough that a trial came near or that trials fell on both sides."""
    efforts = [trial["effort"] for trial in Log(folder / "trials.jsonl") if trial["effort"] is not None]
    return min(efforts) <= target * (1 + wish.tolerance) and max(efforts) >= target / (1 + wish.tolerance)


def _with(choice: Choice, plan: Plan, settings: Sequence[dict[str, Any]]) -> Choice:
    return replace(
        choice, formulation=None, plan=replace(plan, settings=tuple(map(plan.formulation.resolve, settings)))
    )


def _register(record: Record, kind: str, name: str, **fields: Any) -> dict[str, Any]:
    entries = (record.read() or {}).get(kind, {}) | {name: fields}
    record.update(**{kind: entries})
    return entries


def _digests(folders: Iterable[Path]) -> list[str]:
    return [entry["digest"] for folder in folders for entry in Log(folder / "manifest.jsonl")]

"""Writes the splits: one plan for all, one tuning for each level, and a run for each split."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from milpkit import Choice, Difficulty, Job, Log, MilpkitError, Plan, execute, plan_for, rescale
from milpkit_plugins.commands.dataset.folder import SetFolder
from milpkit_plugins.commands.dataset.layout import EFFORTS, TUNING, Part
from milpkit_plugins.commands.dataset.separation import Templates, settings_for, templates_by_split

log = logging.getLogger("milpkit")


def write_splits(folder: SetFolder, whole: Job, parts: Sequence[Part]) -> Plan:
    """`whole` holds the command's flags; each run's job is made from it. Returns the plan that they share."""
    folder.check_free(part.folder for part in parts)
    base = _shared_plan(folder, whole)
    stored = folder.record()
    format = stored.get("format") or stored["request"]["format"]
    if not format and (choose := whole.output.format_for):
        format = choose(base.formulation.build(base.settings[0]))
    folder.update(format=format)
    whole = replace(whole, output=replace(whole.output, format=format, format_for=None))
    begun = {entry["split"]: None for entry in stored.get("splits", {}).values()}
    templates = templates_by_split(base, whole.choice.targets, parts, begun | stored.get("templates", {}))
    folder.update(templates=templates)
    for part in parts:
        level = _settled(folder, whole, base, part, templates[part.split])
        aims = {name: level["target"] for name in EFFORTS if getattr(part.level.difficulty, name)}
        difficulty = replace(part.level.difficulty, **aims, keep_size=False, trials=None, budget=None)
        splits = _register(folder, "splits", part.folder, split=part.split, level=part.level.name)
        log.info("Split %s: %d instances.", part.folder, part.count)
        others = _digests(folder.path / name for name in splits if name != part.folder)
        output = replace(
            whole.output,
            folder=folder.path / part.folder,
            count=part.count,
            seed=part.seed(whole.output.seed),
            plot=None,
            taken=[*whole.output.taken, *others],
        )
        settings = folder.unpacked(level["settings"], base.formulation)
        choice = replace(_with(whole.choice, base, settings), tuned=True)
        execute(replace(whole, command="generate", choice=choice, output=output, difficulty=difficulty))
    return base


def _shared_plan(folder: SetFolder, whole: Job) -> Plan:
    """A resumed set takes its formulation from a run that it has begun, whatever the libraries hold now."""
    stored = folder.record()
    if run := next(iter(folder.begun().values()), None):
        plan = plan_for(whole, run.path)
        planned = folder.unpacked(stored["planned"], plan.formulation)
        return replace(plan, settings=tuple(map(plan.formulation.resolve, planned)))
    plan = plan_for(whole)
    folder.update(
        formulation="anonymous" if folder.is_anonymous else plan.formulation.name,
        verdict=plan.verdict,
        reason="" if folder.is_anonymous else plan.reason,
        account="" if folder.is_anonymous else plan.account,
        planned=folder.packed(plan.settings, plan.formulation),
    )
    return plan


def _settled(folder: SetFolder, whole: Job, base: Plan, part: Part, templates: Templates) -> dict[str, Any]:
    """The level's settings and the effort that it aims at, found once and then kept.

    A split with targets of its own settles the level for itself, since another's settings need not suit them.
    """
    level, levels = part.level, folder.record().get("levels", {})
    name = f"{level.name}.{part.split}" if templates else level.name
    asked = {"scale": level.scale} | {effort: getattr(level.difficulty, effort) for effort in EFFORTS}
    settled = [
        kept for key, kept in levels.items() if key.partition(".")[0] == level.name and "settings" in kept
    ]
    if settled and settled[0]["asked"] != asked:
        raise MilpkitError(
            f"{folder.path} has another level called {level.name}. Rename yours, or use --overwrite."
        )
    if "settings" in (stored := levels.get(name, {})):
        return stored
    folder.check_free([f"{TUNING}/{name}"])
    choice, target = whole.choice, None
    scaled = rescale(base, choice, whole.toolkit, level.scale).settings
    settings = settings_for(templates, scaled, base.formulation)
    if level.difficulty.wanted:
        _register(folder, "levels", name, asked=asked)
        log.info("Tuning the level %s.", name)
        aims = {effort: kept["target"] for kept in settled for effort in EFFORTS if asked[effort]}
        output = replace(whole.output, folder=folder.path / TUNING / name, solutions=False, graphs=False)
        output = replace(output, overwrite=bool(stored) and stored["asked"] != asked)
        aim = replace(level.difficulty, **aims)  # "same" is measured once for all the splits.
        run = execute(Job("tune", _with(choice, base, settings), output, aim, whole.resources, whole.toolkit))
        settings, target = run.settings, (run.tuning or {})["target"]
        if not _within_reach(run.folder, target, level.difficulty):
            raise MilpkitError(f"The level {level.name} was not reached. Allow more --trials, or change it.")
    packed = folder.packed(settings, base.formulation)
    return _register(folder, "levels", name, asked=asked, settings=packed, target=target)[name]


def _within_reach(folder: Path, target: float, aim: Difficulty) -> bool:
    """Each instance is measured, so it is enough that a trial came near or that trials fell on both sides."""
    efforts = [trial["effort"] for trial in Log(folder / "trials.jsonl") if trial["effort"] is not None]
    band = aim.band(target)
    return min(efforts) <= band.high and max(efforts) >= band.low


def _with(choice: Choice, plan: Plan, settings: Sequence[dict[str, Any]]) -> Choice:
    return replace(
        choice, formulation=None, plan=replace(plan, settings=tuple(map(plan.formulation.resolve, settings)))
    )


def _register(folder: SetFolder, kind: str, name: str, **fields: Any) -> dict[str, Any]:
    entries = folder.record().get(kind, {}) | {name: fields}
    folder.update(**{kind: entries})
    return entries


def _digests(folders: Iterable[Path]) -> list[str]:
    return [entry["digest"] for folder in folders for entry in Log(folder / "manifest.jsonl")]

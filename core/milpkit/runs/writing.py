"""Writes a run's instances in the order of their seeds, so that no byte depends on the number of jobs."""

from __future__ import annotations

import hashlib
import itertools
import logging
import re
from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from milpkit.console import progress
from milpkit.errors import MilpkitError
from milpkit.model.parameters import Values
from milpkit.runs.candidates import Candidate, Maker
from milpkit.runs.folder import SCRIPT, RunFolder
from milpkit.runs.recipe import Draw, Recipe
from milpkit.runs.script import script_text
from milpkit.workers import Failure, Workers

log = logging.getLogger("milpkit")
OUT_OF_BAND = (40, "Widen --tolerance, or tune with more --trials.")
GIVING_UP = {
    "duplicate": (200, "These parameters allow few distinct instances; ask for fewer, or larger ones."),
    "too easy": OUT_OF_BAND,
    "too hard": OUT_OF_BAND,
    "failed": (5, "Check the parameters and the formulation."),
}
"""How many rejections of a kind end a run when no instance comes between them, and what to do then."""
OTHERWISE = (20, "Try looser parameters, or another solver.")


def write_run(
    folder: RunFolder,
    workers: Workers,
    maker: Maker,
    settings: Sequence[Values],
    recipe: Recipe,
    taken: Iterable[str] = (),
) -> None:
    """Bring the folder up to the recipe's count. `taken` are digests that no instance may have."""
    digests, tried = set(taken), {entry["seed"] for entry in folder.skipped}
    done = 0
    for entry in folder.manifest:
        done += 1
        digests.add(entry["digest"])
        tried.add(entry["seed"])
    recipe = replace(recipe, count=max(recipe.count, folder.numbers_used()))
    folder.update(status="started", settings=[dict(values) for values in settings], count=recipe.count)
    _write_script(folder, maker, settings, recipe)

    draws = (draw for draw in recipe.draws(settings) if draw.seed not in tried)
    stem = re.sub(r"[^A-Za-z0-9_-]", "_", maker.formulation.name)[:100]
    missing = range(done, recipe.count)
    with closing(_accepted(folder, workers, maker, draws, digests)) as accepted:
        for number, (draw, candidate) in progress(
            zip(missing, accepted, strict=False), "Writing", len(missing)
        ):
            _write_instance(folder, f"{stem}-{number:05d}", recipe.suffix, draw, candidate)

    _write_script(folder, maker, settings, recipe)
    folder.update(status="complete")
    if skipped := Counter(entry["reason"] for entry in folder.skipped):
        log.info("Seeds skipped: %s.", ", ".join(f"{count} {why}" for why, count in skipped.items()))


def _accepted(
    folder: RunFolder, workers: Workers, maker: Maker, draws: Iterator[Draw], digests: set[str]
) -> Generator[tuple[Draw, Candidate], None, None]:
    """Yields each draw that passes, with its candidate, and logs the others."""
    sent, expected = itertools.tee(draws)
    streak: Counter[str] = Counter()
    with closing(workers.map(maker, sent, **maker.hard_limits)) as results:
        for draw, result in zip(expected, results, strict=True):
            candidate = _judged(result, digests)
            if candidate.rejection is None:
                digests.add(candidate.facts["digest"])
                streak.clear()
                yield draw, candidate
                continue
            folder.skipped.append({"seed": draw.seed, "reason": candidate.rejection, **candidate.facts})
            streak[candidate.rejection] += 1
            patience, remedy = GIVING_UP.get(candidate.rejection, OTHERWISE)
            if streak[candidate.rejection] >= patience:
                why = candidate.facts.get("error", candidate.rejection).rstrip(".")
                raise MilpkitError(
                    f"{maker.formulation.name} gave no usable instance in {streak.total()} tries: {why}. "
                    f"{remedy} {folder.path} keeps the {sum(1 for _ in folder.manifest)} written."
                )


def _judged(result: Candidate | Failure, digests: set[str]) -> Candidate:
    if isinstance(result, Failure):
        return Candidate({"error": result.reason}, "too hard" if result.kind == "cpu" else "failed")
    if result.rejection is None and result.facts["digest"] in digests:
        return Candidate({}, "duplicate")
    return result


def _write_instance(folder: RunFolder, stem: str, suffix: str, draw: Draw, candidate: Candidate) -> None:
    names = {kind: f"{kind}/{stem}{suffix if kind == 'instances' else '.npz'}" for kind in candidate.files}
    for kind, content in candidate.files.items():
        folder.write(names[kind], content)
    keys = {"instances": "file", "solutions": "solution", "graphs": "graph"}
    files = {keys[kind]: name for kind, name in names.items()}
    folder.manifest.append(
        {**files, "seed": draw.seed, "parameters": dict(draw.parameters), **candidate.facts}
    )


def _write_script(folder: RunFolder, maker: Maker, settings: Sequence[Values], recipe: Recipe) -> None:
    """Leaves alone a script that the user has edited."""
    path, ours = folder.path / SCRIPT, (folder.record() or {}).get("script_digests", [])
    skip = sorted({*recipe.skip, *(entry["seed"] for entry in folder.skipped)})
    text = script_text(maker.formulation, settings, replace(recipe, skip=skip), maker.toolkit.solver).encode()
    present = [hashlib.sha256(path.read_bytes()).hexdigest()] if path.exists() else []
    if present and present[0] not in ours:
        log.warning("%s has been edited, so it stays as it is.", path)
        return
    # Both digests are recorded first, so that a run cut short here does not mistake either for an edit.
    folder.update(script_digests=list(dict.fromkeys([*present, hashlib.sha256(text).hexdigest()])))
    for name, content in maker.formulation.attachments().items():
        folder.write(name, content)
    folder.write(SCRIPT, text)

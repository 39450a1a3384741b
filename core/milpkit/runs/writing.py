"""Writes a run's instances in the order of their seeds, so that no byte depends on the number of jobs."""

import itertools
import logging
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any, Protocol

from milpkit.console import progress
from milpkit.errors import MilpkitError
from milpkit.extension.registry import command_attribute
from milpkit.io import Target
from milpkit.model.parameters import Values
from milpkit.runs.candidates import Candidate, Maker
from milpkit.runs.draws import Draw
from milpkit.runs.folder import INSTANCE_FOLDERS, SCRIPT, RunFolder, file_stem
from milpkit.runs.identity import stored_format
from milpkit.runs.job import Output
from milpkit.runs.records import digest
from milpkit.workers import Failure, Workers

log = logging.getLogger("milpkit")
OUT_OF_BAND = (40, "Widen --tolerance, or tune with more --trials.")
GIVING_UP = {
    "duplicate": (200, "These parameters allow few distinct instances; ask for fewer, or larger ones."),
    "too easy": OUT_OF_BAND,
    "too hard": OUT_OF_BAND,
    "breaks a fact": (40, "Set fewer parameters, or choose another --library."),
    "failed": (5, "Check the parameters and the formulation."),
    "no point in time": (3, "Raise --time-limit, or try looser parameters."),
    "out of memory": (1, "Ask for smaller instances or fewer --jobs, or raise --memory-limit."),
}
"""How many rejections of a kind end a run when no instance comes between them, and what to do then."""
OTHERWISE = (20, "Try looser parameters, or another solver.")
MISHAPS = ("failed", "no point in time", "out of memory")
"""These may be the machine's fault, so their seeds count as skipped only once a later seed succeeds."""
NOT_THE_FORMULATIONS = ("too easy", "too hard", "out of memory")


class Stalled(MilpkitError):
    cause = ""
    """Set if another formulation might do better."""


class Digests(Protocol):
    """Those of the instances that must not come again."""

    def __contains__(self, digest: str, /) -> bool: ...

    def add(self, digest: str, /) -> None: ...


def write_run(
    folder: RunFolder,
    workers: Workers,
    maker: Maker,
    settings: Sequence[Values],
    targets: Iterable[Target] = (),
) -> None:
    """Bring the folder up to the output's count, with instances that repeat no other and no target."""
    maker = replace(maker, output=_with_format(folder, workers, maker, settings))
    digests, tried = {t.instance.digest() for t in targets}, {entry["seed"] for entry in folder.skipped}
    digests.update(maker.output.taken)
    done = 0
    for entry in folder.manifest:
        done += 1
        digests.add(entry["digest"])
        tried.add(entry["seed"])
    output = replace(maker.output, count=max(maker.output.count, folder.numbers_used()))
    folder.update(status="started", settings=[dict(values) for values in settings], count=output.count)
    if edited := folder.edited():
        log.warning(
            "%s has been edited. It stays as it is, and this run ignores it.", folder.path / edited[0]
        )
    _write_script(folder, maker, settings, output)

    draws = (draw for draw in output.draws(settings) if draw.seed not in tried)
    stem = file_stem(folder.record()["formulation"])
    missing, suffix = range(done, output.count), output.suffix
    told: set[int] = set()

    def kept() -> str:
        return f" {folder.path} keeps the {sum(1 for _ in folder.manifest)} written."

    with closing(accepted_draws(workers, maker, draws, digests, folder.skipped.append, kept)) as accepted:
        for number, (draw, candidate) in progress(
            zip(missing, accepted, strict=False), "Writing", len(missing)
        ):
            _write_instance(folder, f"{stem}-{number:05d}", suffix, draw, candidate)
            for level, note in candidate.notes:
                if note and level not in told:
                    told.add(level)
                    log.log(level, "%s", note)

    _write_script(folder, maker, settings, output)
    folder.update(status="complete")
    if skipped := Counter(entry["reason"] for entry in folder.skipped):
        log.info("Seeds skipped: %s.", ", ".join(f"{count} {why}" for why, count in skipped.items()))
    if repeats := skipped["duplicate"]:
        message = (
            "%s has few distinct instances: %d of %d draws repeated an earlier one or a target. "
            "This run holds no repeat, but a run with another --seed may share instances with it."
        )
        log.warning(message, maker.formulation.name, repeats, output.count + repeats)


def _with_format(folder: RunFolder, workers: Workers, maker: Maker, settings: Sequence[Values]) -> Output:
    """Settles a format that was left open. A run that has instances keeps its own."""
    record, output, build = folder.record(), maker.output, maker.formulation.build
    if not (choose := output.format_for):
        return output
    format = stored_format(record["request"])
    if not (any(folder.manifest) or folder.numbers_used()):
        draws = itertools.islice(output.draws(settings), GIVING_UP["failed"][0])
        with closing(workers.map(lambda draw: choose(build(*draw)), draws, **maker.hard_limits)) as results:
            format = next((found for found in results if not isinstance(found, Failure)), format)
        folder.update(request=record["request"] | {"format": format})
    return replace(output, format=format, format_for=None)


def accepted_draws(
    workers: Workers,
    maker: Maker,
    draws: Iterator[Draw],
    digests: Digests,
    skip: Callable[[dict[str, Any]], None] = lambda entry: None,
    kept: Callable[[], str] = str,
) -> Generator[tuple[Draw, Candidate], None, None]:
    """Yields each draw that passes, with its candidate. `skip` hears of the others; `kept` ends an error."""
    sent, expected = itertools.tee(draws)
    streak: Counter[str] = Counter()
    mishaps: list[dict[str, Any]] = []
    with closing(workers.map(maker, sent, **maker.hard_limits)) as results:
        for draw, result in zip(expected, results, strict=True):
            candidate = _judged(result, digests)
            if candidate.rejection is None:
                for entry in mishaps:
                    log.warning("Seed %d is skipped: %s", entry["seed"], entry.get("error", entry["reason"]))
                    skip(entry)
                digests.add(candidate.facts["digest"])
                streak, mishaps = Counter(), []
                yield draw, candidate
                continue
            entry = {"seed": draw.seed, "reason": candidate.rejection, **candidate.facts}
            (mishaps.append if candidate.rejection in MISHAPS else skip)(entry)
            streak[candidate.rejection] += 1
            patience, remedy = GIVING_UP.get(candidate.rejection, OTHERWISE)
            if streak[candidate.rejection] >= patience:
                why = candidate.facts.get("error", candidate.rejection).rstrip(".")
                tries = f" in {streak.total()} tries" if streak.total() > 1 else ""
                cause = f"{maker.formulation.name} gave no usable instance{tries}: {why}."
                error = Stalled(f"{cause} {remedy}{kept()}")
                error.cause = "" if candidate.rejection in NOT_THE_FORMULATIONS else cause
                raise error


def _judged(result: Candidate | Failure, digests: Digests) -> Candidate:
    if isinstance(result, Failure):
        rejection = {"cpu": "too hard", "memory": "out of memory"}.get(result.kind, "failed")
        return Candidate({"error": result.reason}, rejection)
    own = (result.facts["digest"], result.built_digest) if result.rejection is None else ()
    if any(each in digests for each in own if each):
        return Candidate({}, "duplicate")
    return result


def _write_instance(folder: RunFolder, stem: str, suffix: str, draw: Draw, candidate: Candidate) -> None:
    files = {}
    for kind, content in candidate.files.items():
        name = files[INSTANCE_FOLDERS[kind]] = f"{kind}/{stem}{suffix if kind == 'instances' else '.npz'}"
        folder.write(name, content)
    folder.manifest.append(files | {"seed": draw.seed, "parameters": dict(draw.parameters)} | candidate.facts)


def _write_script(folder: RunFolder, maker: Maker, settings: Sequence[Values], output: Output) -> None:
    """Leaves alone an edited script, and any attachment that is there. A private run has neither."""
    if folder.mask or SCRIPT in folder.edited():
        return
    path, record = folder.path / SCRIPT, folder.record()
    earlier = path.read_bytes() if path.exists() else b""
    if not (earlier and all(folder.attachment(name).exists() for name in record["attachments"])):
        for name, content in maker.formulation.attachments().items():
            if not folder.attachment(name).exists():
                folder.write(name, content)
    output = replace(output, skip=sorted({*output.skip, *(entry["seed"] for entry in folder.skipped)}))
    script_text = command_attribute("script_text")  # It comes with `run_script`, which the script calls.
    text = script_text(maker.formulation, settings, output, maker.toolkit.solver, earlier.decode()).encode()
    # Both digests are recorded first, so that a run cut short here does not mistake either for an edit.
    folder.update(script_digests=list(dict.fromkeys(map(digest, filter(None, (earlier, text))))))
    folder.write(SCRIPT, text)

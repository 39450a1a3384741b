"""The data set's README.md: how it was made, and what it holds."""

from __future__ import annotations

import json
import re
import statistics
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from milpkit import Log
from milpkit_plugins.commands.dataset.layout import REAL
from milpkit_plugins.commands.dataset.overlaps import SAMPLE

SIZES = ("variables", "constraints", "nonzeros")
HEADER = ("folder", "instances", *SIZES, "seconds", "optimal", "claim")


def figures_of(folder: Path) -> dict[str, Any]:
    """Sizes and CPU seconds are medians. Real files need no claim, and a run that states none has none."""
    run = json.loads((folder / "run.json").read_bytes())
    entries = list(Log(folder / "manifest.jsonl"))
    medians = {
        key: statistics.median([entry[key] for entry in entries] or [0]) for key in (*SIZES, "seconds")
    }
    return {
        "instances": len(entries),
        **{key: round(medians[key]) for key in SIZES},
        "seconds": round(medians["seconds"], 2),
        "optimal": sum(entry["status"] == "optimal" for entry in entries),
        "claim": "" if folder.name == REAL else run.get("claim", "none"),
    }


def card(record: Mapping[str, Any]) -> str:
    lines = [
        "# An anonymous data set"
        if record["anonymous"]
        else f"# A data set of {_code(record['formulation'])}",
        "",
        *_table(HEADER, ([name, *row.values()] for name, row in record["figures"].items())),
        "",
        "Sizes and CPU seconds are medians; `optimal` counts the labels that are proved optimal.",
        "No instance is in two splits, and none repeats a real file.",
        *(["", f"What the splits claim: {_code(record['account'])}"] if record.get("account") else []),
        "",
        *_overlaps(record),
        *_making(record),
        "## Use",
        "",
        "```python",
        "from milpkit_plugins.learning import GraphDataset",
        "",
        f"graphs = GraphDataset({json.dumps(next(iter(record['figures'])))})",
        "```",
    ]
    if held := record["held_out"]:
        lines += [
            "",
            f"`real` holds copies of the files that were kept out of all fitting: {_names(held)}.",
            "The splits may reuse the numbers of the others. Share with care.",
        ]
    elif record["targets"]:
        lines += [
            "",
            "The generator was fitted to the files in `real`, so test on files kept by `--holdout`.",
            "That folder holds copies of them, and the splits may reuse their numbers. Share with care.",
        ]
    return "\n".join([*lines, ""])


def _making(record: Mapping[str, Any]) -> list[str]:
    labels, targets, named = record["labels"], record["targets"], not record["anonymous"]
    sources = f", from {len(targets)} real files: {_names(targets)}" if targets else ""
    pool = f" Each holds a pool of up to {labels['pool']} solutions." if labels["pool"] > 1 else ""
    lines = [
        f"- milpkit {record['milpkit']}, seed {record['request']['seed']}{sources}.",
        f"- The plan's verdict is {_code(record['verdict'])}"
        + (f": {_code(record['reason'])}" if named else "."),
        *(_level(name, level, named) for name, level in record["levels"].items() if "settings" in level),
        f"- Labels are from {_code(labels['solver'])} {_code(labels['version'])} on one thread, "
        f"with a limit of {labels['seconds']:g} s.{pool}",
    ]
    if named:
        lines += [
            "- Each split's `formulation.py` writes its instances again. `dataset.json` has every option."
        ]
    return ["## How it was made", "", *lines, ""]


def _overlaps(record: Mapping[str, Any]) -> list[str]:
    between, among = record["overlaps"]["folders"], record["overlaps"]["targets"]
    rows = ([name, *map(_percent, row.values())] for name, row in between.items())
    lines = [
        "## Overlap",
        "",
        "A cell is the share of an instance's data that its nearest other instance in the column's folder",
        f"has too, in the same places or in any order. It is a mean over up to {SAMPLE} of each folder.",
        "",
        *_table(["folder", *between], rows),
        "",
    ]
    if among is not None:
        lines += [f"The files fitted to share {among:.0%} with each other, so that much is no leak.", ""]
    if all(record["templates"].values()):
        counts = ", ".join(f"{len(own)} for {_code(split)}" for split, own in record["templates"].items())
        lines += [f"Each split varies real files of its own, at every level: {counts}.", ""]
    return lines


def _table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> list[str]:
    return ["| " + " | ".join(map(str, row)) + " |" for row in (header, ["---"] * len(header), *rows)]


def _percent(share: float | None) -> str:
    return "" if share is None else f"{share:.0%}"


def _names(paths: Iterable[str]) -> str:
    return ", ".join(_code(Path(path).name) for path in paths)


def _level(name: str, level: Mapping[str, Any], named: bool) -> str:
    aim = next((key for key, value in level["asked"].items() if value and key != "scale"), None)
    tuned = f", tuned to {aim.replace('_', ' ')} {level['target']:.3g}" if aim else ""
    more = f", the first of {len(level['settings'])} settings" if len(level["settings"]) > 1 else ""
    settings = f" Parameters{more}: {_code(json.dumps(level['settings'][0]))}" if named else ""
    return f"- Level {_code(name)}: scale {level['asked']['scale']:g}{tuned}.{settings}"


def _code(text: str) -> str:
    """A code span, in which Markdown takes nothing for markup."""
    text = " ".join(text.split())
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"

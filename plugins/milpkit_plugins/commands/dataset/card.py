"""The data set's README.md: how it was made, and what it holds."""

from __future__ import annotations

import json
import re
import statistics
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from milpkit import Log

SIZES = ("variables", "constraints", "nonzeros")
HEADER = ("folder", "instances", *SIZES, "seconds", "optimal")


def figures_of(folder: Path) -> dict[str, Any]:
    """Sizes and CPU seconds are medians."""
    entries = list(Log(folder / "manifest.jsonl"))
    medians = {
        key: statistics.median([entry[key] for entry in entries] or [0]) for key in (*SIZES, "seconds")
    }
    return {
        "instances": len(entries),
        **{key: round(medians[key]) for key in SIZES},
        "seconds": round(medians["seconds"], 2),
        "optimal": sum(entry["status"] == "optimal" for entry in entries),
    }


def card(record: Mapping[str, Any]) -> str:
    request, labels, targets = record["request"], record["labels"], record["targets"]
    rows = [
        HEADER,
        ["---"] * len(HEADER),
        *([name, *row.values()] for name, row in record["figures"].items()),
    ]
    pool = f" Each holds a pool of up to {labels['pool']} solutions." if labels["pool"] > 1 else ""
    lines = [
        f"# A data set of {_code(record['formulation'])}",
        "",
        *("| " + " | ".join(map(str, row)) + " |" for row in rows),
        "",
        "Sizes and CPU seconds are medians; `optimal` counts the labels that are proved optimal.",
        "No instance is in two splits, and none repeats a real file.",
        "",
        "## How it was made",
        "",
        f"- milpkit {record['milpkit']}, seed {request['seed']}, from {len(targets)} real files"
        + (f": {', '.join(_code(Path(name).name) for name in targets)}." if targets else "."),
        f"- The plan's verdict is {_code(record['verdict'])}: {_code(record['reason'])}",
        *(_level(name, level) for name, level in record["levels"].items() if "settings" in level),
        f"- Labels are from {_code(request['solver'])} {_code(labels['version'])} on one thread, "
        f"with a limit of {labels['seconds']:g} s.{pool}",
        "- Each split's `formulation.py` writes its instances again. `dataset.json` has every option.",
        "",
        "## Use",
        "",
        "```python",
        "from milpkit_plugins.learning import GraphDataset",
        "",
        f"graphs = GraphDataset({json.dumps(next(iter(record['figures'])))})",
        "```",
    ]
    if targets:
        lines += [
            "",
            "The generator was fitted to the files in `real`, so files it never saw are a stricter test.",
            "That folder holds copies of them, and the splits may reuse their numbers. Share with care.",
        ]
    return "\n".join([*lines, ""])


def _level(name: str, level: Mapping[str, Any]) -> str:
    aim = next((key for key, value in level["asked"].items() if value and key != "scale"), None)
    tuned = f", tuned to {aim.replace('_', ' ')} {level['target']:.3g}" if aim else ""
    more = f", the first of {len(level['settings'])} settings" if len(level["settings"]) > 1 else ""
    settings = _code(json.dumps(level["settings"][0]))
    return f"- Level {_code(name)}: scale {level['asked']['scale']:g}{tuned}. Parameters{more}: {settings}"


def _code(text: str) -> str:
    """A code span, in which Markdown takes nothing for markup."""
    text = " ".join(text.split())
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"

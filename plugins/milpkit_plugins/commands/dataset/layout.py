"""The splits and levels that the user asks for, and the folders that they make."""

from __future__ import annotations

import math
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from milpkit import Difficulty, MilpkitError

REAL, TUNING = "real", "tuning"
EFFORTS = ("solve_time", "nodes", "work")
ONLY_LEVEL = "default"


@dataclass(frozen=True)
class Level:
    name: str
    scale: float
    difficulty: Difficulty


@dataclass(frozen=True)
class Part:
    """One split at one level: a run folder."""

    folder: str
    split: str
    level: Level
    count: int

    def seed(self, run_seed: int) -> int:
        """Its own, and unchanged when other splits come or go."""
        return zlib.crc32(f"{run_seed} {self.folder}".encode()) % 10**6


def levels_of(levels: Mapping[str, Mapping[str, Any]], scale: float, difficulty: Difficulty) -> list[Level]:
    """What a level leaves unsaid comes from the command's own flags."""
    made = []
    for name, flags in (levels or {ONLY_LEVEL: {}}).items():
        _check_name("level", name)
        values = {key.replace("-", "_"): _number(name, key, value) for key, value in flags.items()}
        own_scale = values.pop("scale", scale)
        if not (isinstance(own_scale, int | float) and 0 < own_scale < math.inf):
            raise MilpkitError(f"The scale must be a positive number, not {own_scale}.")
        efforts: dict[str, Any] = dict.fromkeys(EFFORTS) | values if values else {}
        made.append(Level(name, own_scale, replace(difficulty, **efforts)))
    return made


def parts_of(splits: Mapping[str, int | str], levels: list[Level]) -> list[Part]:
    """A count like "20@hard" is for that level alone, and its folder has the split's own name."""
    if not splits:
        raise MilpkitError("Name at least one split, as in --split train=100.")
    parts, names = [], [level.name for level in levels]
    for split, wanted in splits.items():
        _check_name("split", split)
        count, _, only = str(wanted).partition("@")
        if not (count.strip().isdecimal() and int(count) > 0):
            raise MilpkitError(f"The split {split} needs a count of 1 or more, not {count!r}.")
        if only and only not in names:
            raise MilpkitError(f"The split {split} names the level {only!r}. Define it with --level.")
        for level in levels:
            if only in ("", level.name):
                unsuffixed = only or level.name == ONLY_LEVEL
                parts.append(Part(split if unsuffixed else f"{split}-{level.name}", split, level, int(count)))
    taken = {REAL, TUNING}
    for part in parts:
        if part.folder.lower() in taken:  # Some file systems ignore case.
            raise MilpkitError(f"The folder name {part.folder!r} is taken. Give that split another name.")
        taken.add(part.folder.lower())
    return parts


def _check_name(kind: str, name: str) -> None:
    if not re.fullmatch(r"[A-Za-z0-9][\w-]{0,49}", name, re.ASCII):
        raise MilpkitError(f"A {kind}'s name has up to 50 letters, digits, - and _, unlike {name!r}.")


def _number(level: str, key: str, value: Any) -> Any:
    if key.replace("-", "_") not in ("scale", *EFFORTS):
        raise MilpkitError(f"A level sets scale, solve-time, nodes or work; {level} sets {key!r}.")
    try:
        return value if value == "same" else float(value)
    except (TypeError, ValueError):
        raise MilpkitError(f"The level {level} needs a number for {key}, not {value!r}.") from None

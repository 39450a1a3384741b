"""Models that `milpkit recover` wrote. Their code runs in a child process, and only declarations return."""

from __future__ import annotations

import re
from functools import partial
from pathlib import Path
from typing import Any

from milpkit import Formulation
from milpkit_plugins.libraries.scripts.isolation import FILENAME, ScriptLimits, blaming_user_code, isolated

MARK = re.compile(r"^FORMULATION = Recovered\(", re.MULTILINE)


def is_recovered(text: str) -> bool:
    return bool(MARK.search(text))


def load_recovered(path: Path, text: str, limits: ScriptLimits) -> Formulation:
    return isolated(partial(_load, path.resolve(), text), "the file", text, limits)


def _load(path: Path, text: str) -> Formulation:
    namespace: dict[str, Any] = {"__name__": "user_code", "__file__": str(path)}
    with blaming_user_code():
        exec(compile(text, FILENAME, "exec", dont_inherit=True), namespace)
    return namespace["FORMULATION"]

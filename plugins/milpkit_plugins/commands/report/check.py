"""One check: a figure of the generated instances, set beside the targets' own."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Any

LONGER = "Give the solver longer, with --solve and --time-limit."
Figures = dict[str, Any]


@dataclass(frozen=True)
class Check:
    name: str
    passed: bool | None
    """None if it was not run, or could not decide."""
    generated: str = ""
    targets: str = ""
    note: str = ""
    """What to do about a failure, or why there is no result."""
    needed: bool = True
    """False if the verdict can do without a result."""


def span(low: float, high: float, form: str) -> str:
    if high == math.inf:
        return f"{low:{form}} or more" if low else "unknown"
    return " to ".join(dict.fromkeys(format(value, form) for value in (low, high)))


def advised(check: Check, remedy: str) -> Check:
    return replace(check, note=check.note or {True: "", False: remedy, None: LONGER}[check.passed])

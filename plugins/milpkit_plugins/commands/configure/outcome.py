"""Decides from the evidence whether to keep the winner, and says so."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal, TypeAlias

from milpkit_plugins.commands.configure.confirmation import CONFIDENCE, Evidence

Verdict: TypeAlias = Literal["faster", "probably faster", "defaults"]
WORTH_KEEPING, LIKELY = 1.05, 0.8
"""The least speed-up, and confidence in it. A setting that helps some files often slows others."""


@dataclass(frozen=True)
class Configuration:
    """What `configure` found. The speed-ups are the `candidate`'s, whether or not it was kept."""

    file: Path
    verdict: Verdict
    reason: str
    parameters: dict[str, str]
    """Those written: the candidate's, or none."""
    candidate: dict[str, str]
    speedup: float | None
    interval: tuple[float, float] | None
    files: dict[str, float]
    search: dict[str, Any]
    cpu_seconds: float

    def summary(self) -> dict[str, Any]:
        return asdict(self) | {"file": str(self.file)}


def verdict_of(evidence: Evidence | None) -> tuple[Verdict, str]:
    """`evidence` is None if the defaults won the search."""
    if evidence is None:
        return "defaults", "No setting beat the defaults in the search, so the file keeps them."
    if evidence.fault:
        return "defaults", f"The best setting {evidence.fault}, so the file keeps the defaults."
    if evidence.speedup is None:
        return "defaults", "The budget is too small to confirm a setting, so the file keeps the defaults."
    measured = f"{evidence.speedup:.2f} times as fast as the defaults on {len(evidence.files)} of your files"
    if evidence.interval is None:
        return "defaults", f"One solve ({measured}) confirms nothing, so the file keeps the defaults."
    low, high = evidence.interval
    measured += f" ({CONFIDENCE:.0%} interval {low:.2f} to {high:.2f})"
    if evidence.speedup < WORTH_KEEPING:
        return "defaults", f"The best setting was {measured}, so the file keeps the defaults."
    if evidence.confidence < LIKELY:
        return "defaults", f"The best setting was {measured}. That is unsure, so the file keeps the defaults."
    if low > 1:
        return "faster", f"These settings were {measured}."
    return "probably faster", f"These settings were {measured}. That may be chance; more files would tell."

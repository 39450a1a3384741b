"""Decides from the evidence whether to keep the winner, and says so."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal, TypeAlias

from milpkit_plugins.commands.configure.evidence import CHANCE, CONFIDENCE, WORTH_KEEPING, Evidence

Verdict: TypeAlias = Literal["faster", "probably faster", "defaults"]
LIKELY = 0.8
"""The least confidence that a speed-up carries over to other files. What helps some often slows others."""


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
    if evidence.chance >= CHANCE:
        unsure = "That may be chance, so the file keeps the defaults. A larger --budget buys more seeds."
        return "defaults", f"The best setting was {measured}. {unsure}"
    if evidence.confidence < LIKELY:
        unsure = "It does not help enough of them, so the file keeps the defaults."
        return "defaults", f"The best setting was {measured}. {unsure}"
    if low > 1:
        return "faster", f"These settings were {measured}."
    return "probably faster", f"These settings were {measured}. Other files may gain less; more would tell."

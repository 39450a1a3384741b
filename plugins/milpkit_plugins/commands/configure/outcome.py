"""Decides from the evidence whether to keep the winner, and says so."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from milpkit_plugins.commands.configure.criteria import Criterion, Speed
from milpkit_plugins.commands.configure.evidence import CHANCE, CONFIDENCE, Evidence

LIKELY = 0.8
"""The least confidence that a gain carries over to other files. What helps some often hinders others."""


@dataclass(frozen=True)
class Configuration:
    """What `configure` found. The factors are the `candidate`'s, whether or not it was kept."""

    file: Path
    verdict: str
    """One of "faster", "better", either of them after "probably", and "defaults"."""
    reason: str
    parameters: dict[str, str]
    """Those written: the candidate's, or none."""
    candidate: dict[str, str]
    criterion: str
    time_limit: float | None
    factor: float | None
    """By which the candidate is better than the defaults, in the criterion."""
    interval: tuple[float, float] | None
    files: dict[str, float]
    search: dict[str, Any]
    cpu_seconds: float

    @property
    def speedup(self) -> float | None:
        """The factor, if the criterion is the time."""
        return self.factor if self.criterion == Speed.name else None

    def summary(self) -> dict[str, Any]:
        return asdict(self) | {"file": str(self.file), "speedup": self.speedup}


def verdict_of(evidence: Evidence | None, criterion: Criterion) -> tuple[str, str]:
    """The verdict and its reason. `evidence` is None if the defaults won the search."""
    if evidence is None:
        return "defaults", "No setting beat the defaults in the search, so the file keeps them."
    if evidence.fault:
        return "defaults", f"The best setting {evidence.fault}, so the file keeps the defaults."
    if evidence.factor is None:
        return "defaults", f"{criterion.shows_nothing}, so the file keeps the defaults."
    measured = f"{criterion.words(evidence.factor)} on {len(evidence.files)} of your files"
    if evidence.interval is None:
        return "defaults", f"One solve ({measured}) confirms nothing, so the file keeps the defaults."
    low, high = evidence.interval
    measured += f" ({CONFIDENCE:.0%} interval {low:.2f} to {high:.2f})"
    if evidence.factor < criterion.least_factor:
        return "defaults", f"The best setting was {measured}, so the file keeps the defaults."
    if evidence.chance >= CHANCE:
        unsure = "That may be chance, so the file keeps the defaults. A larger --budget buys more seeds."
        return "defaults", f"The best setting was {measured}. {unsure}"
    if evidence.confidence < LIKELY:
        unsure = "It does not help enough of them, so the file keeps the defaults."
        return "defaults", f"The best setting was {measured}. {unsure}"
    if low > 1:
        return criterion.verdict, f"These settings were {measured}."
    unsure = "Other files may gain less; more would tell."
    return f"probably {criterion.verdict}", f"These settings were {measured}. {unsure}"

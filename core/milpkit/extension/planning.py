"""What a planner is asked and what it answers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from milpkit.extension.toolkit import Toolkit
from milpkit.model.formulations import Formulation
from milpkit.model.instance import Instance
from milpkit.model.parameters import Values


@dataclass(frozen=True)
class PlanRequest:
    """It has targets, a formulation, or both."""

    targets: Sequence[Instance]
    toolkit: Toolkit
    formulation: Formulation | None = None
    """The user's own choice, which leaves only its parameters to the planner."""
    parameters: Values = field(default_factory=dict)
    """Values to hold, perhaps still as text."""
    scale: float = 1.0
    """The wanted multiple of the targets' nonzeros."""
    names: Sequence[str] = ()
    """The targets' names, for messages."""
    max_nonzeros: int = 50_000_000
    memory_limit: float | None = None
    """Gigabytes for the process that builds an instance."""
    resizing: bool = False
    """Whether a tuner will go on to change the sizes, to reach another difficulty."""


@dataclass(frozen=True)
class Plan:
    """Instance `i` is built from `settings[i % len(settings)]`; the first is the most typical."""

    formulation: Formulation
    settings: tuple[Values, ...]
    verdict: str
    reason: str
    considered: Sequence[Mapping[str, Any]] = ()
    """What became of each library's offers, as plain data for run.json."""


class Planner(Protocol):
    def plan(self, request: PlanRequest) -> Plan:
        """The same plan for the same request, or MilpkitError."""

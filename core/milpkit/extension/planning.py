"""What a planner is asked and what it answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypeAlias

from milpkit.extension.toolkit import Toolkit
from milpkit.model.formulations import Formulation
from milpkit.model.instance import Instance
from milpkit.model.parameters import Parameter, Values

Claim: TypeAlias = Literal["own-model", "library-model", "variation", "none"]
UNCHECKED = "They were not checked against your files."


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
    given_up: Mapping[str, str] = field(default_factory=dict)
    """The formulations that stopped giving usable instances in this run, with the reasons."""
    probes: bool = True
    """False if the caller will time the instances itself, so that short solves of samples would be wasted."""


@dataclass(frozen=True)
class Plan:
    """Instance `i` is built from `settings[i % len(settings)]`; the first is the most typical."""

    formulation: Formulation
    settings: tuple[Values, ...]
    verdict: str
    reason: str
    considered: Sequence[Mapping[str, Any]] = ()
    """What became of each library's offers, as plain data for run.json."""
    claim: Claim = "none"
    account: str = UNCHECKED
    """The claim in plain words: what the user gets, what is drawn and kept, and what is checked."""
    checks: Mapping[str, Any] = field(default_factory=dict)
    """Plain data for run.json, from which the planner can make the plan's `Inspector` again."""


class Inspector(Protocol):
    """Holds a run to its plan's claim. It travels to the workers."""

    def faults(self, instance: Instance, values: Values) -> Sequence[str]:
        """Why the claim is not true of an instance that was built from these values; nothing if it is."""

    def may_move(self, parameter: Parameter, start: Values) -> bool:
        """Whether the claim stays true when a tuner moves the parameter."""


class Planner(Protocol):
    """One that makes claims also has `inspector(targets, plan) -> Inspector | None`.

    With `rescale(plan, request, planned_scale) -> Plan`, it gives a plan another size without planning again.
    """

    def plan(self, request: PlanRequest) -> Plan:
        """The same plan for the same request, or MilpkitError."""

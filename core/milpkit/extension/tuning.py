"""What a tuner is given and what it does. The core runs the trials, their limits and the log."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol, TypeAlias

from milpkit.model.parameters import Values

Measure: TypeAlias = Literal["seconds", "nodes", "work"]
Outcome: TypeAlias = Literal["solved", "limit", "infeasible", "oversized", "failed"]


@dataclass(frozen=True)
class Goal:
    """What the user wants. Seconds are CPU seconds on one thread."""

    target: float | None = None
    """The median effort to reach, in the measure. None asks for the tuner's own aim, such as the most."""
    measure: Measure = "seconds"
    time_limit: float = 60.0
    """A solve is cut off here."""
    size_limit: int = 5_000_000
    """An instance with more nonzeros is not solved."""
    trials: int | None = None
    """The most trials that will be run. None leaves it to the tuner."""
    count: int | None = None
    """How many trials to keep, for a tuner that keeps several."""
    tolerance: float | None = None
    """Set when instances are being ordered: each trial within a factor of 1 + this of the target is one."""


@dataclass(frozen=True)
class Trial:
    """One instance, built and solved.

    `effort` is in the goal's measure. It is exact if `solved`, a lower bound at a `limit`, otherwise None.
    """

    parameters: Values
    seed: int
    outcome: Outcome
    effort: float | None = None
    nonzeros: int | None = None
    feasible: bool = False
    """Whether a feasible point is known."""
    seconds: float | None = None
    reason: str = ""
    facts: Mapping[str, Any] | None = None
    """If solved and shown feasible: what the manifest would say of the solve."""


class Tuner(Protocol):
    """Its factory gets its options and four keywords.

    - `parameters`: the Parameter records that it may change, none of them a structure;
    - `start`: a value for every parameter of the formulation;
    - `goal`: a Goal;
    - `seed`: the source of all its randomness. A run resumes by replaying its log, so the same seed and
      the same trials should lead to the same proposals.
    """

    def ask(self) -> Sequence[Values]:
        """Values to try next, side by side, each as complete as `start`; none when the search is over.

        All are told, in order, before the next `ask`. A hopeless search raises MilpkitError.
        """

    def tell(self, trial: Trial) -> None:
        """Hear of a trial, which may have failed."""

    def best(self) -> Sequence[Trial]:
        """The trials, among those told, whose parameters to keep. May be called at any time."""

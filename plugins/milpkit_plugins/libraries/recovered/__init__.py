"""The algebraic model behind the targets, recovered from their names and numbers.

Stored scripts import `Recovered` from here.
"""

from __future__ import annotations

from collections.abc import Sequence

from milpkit import Instance, Solver

from .formulation import Recovered

__all__ = ["Recovered", "Recovering"]


LEAST_REDRAWN, MOSTLY_REDRAWN = 0.8, 0.9
"""Shares of the nonzeros that are no mere copies: for an offer, and for one as the targets' model."""


class Recovering:
    def __init__(self, solver: Solver) -> None:
        self.solver = solver

    def formulations(self, targets: Sequence[Instance] = ()) -> Sequence[Recovered]:
        return self.tailor(targets) if targets else []

    def tailor(self, targets: Sequence[Instance]) -> Sequence[Recovered]:
        from .inference.recovery import recover_model

        recovery = recover_model(targets, LEAST_REDRAWN)
        formulation = Recovered.of(recovery.code, recovery.model, recovery.data, self.solver)
        formulation.explained, formulation.findings = recovery.explained, recovery.notes
        formulation.models_targets = recovery.redrawn >= MOSTLY_REDRAWN
        return [formulation]

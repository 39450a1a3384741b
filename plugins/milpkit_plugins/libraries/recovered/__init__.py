"""The algebraic model behind the targets, recovered from their names or their matrices.

Stored scripts import `Recovered` from here.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from milpkit import Instance, Solver
from milpkit_plugins.structure.selection import first_copies

from .formulation import NAME, Recovered
from .own_names import OwnNames, share_a_shape

if TYPE_CHECKING:
    from milpkit_plugins.recovery.inference import Recovery

__all__ = ["Recovered", "Recovering"]


LEAST_REDRAWN, MOSTLY_REDRAWN = 0.8, 0.9
"""Shares of the nonzeros that are no mere copies: for an offer, and for one as the targets' model."""
MOSTLY_PLACED = 0.5


class Recovering:
    def __init__(self, solver: Solver, decisions: str = "", inferred_names: bool = False) -> None:
        self.solver, self.decisions, self.inferred_names = solver, decisions, inferred_names

    def formulations(self, targets: Sequence[Instance] = ()) -> Sequence[Recovered]:
        return []

    def defers(self, targets: Sequence[Instance]) -> bool:
        """Unnamed targets of one shape are a series, which is far quicker to read as one."""
        from milpkit_plugins.recovery.labellers.matrix import has_unnamed_variables

        if self.inferred_names or not share_a_shape(targets):
            return False
        return targets[0].column_names is None or has_unnamed_variables(targets[0])

    def tailor(self, targets: Sequence[Instance]) -> Sequence[Recovered]:
        from milpkit_plugins.recovery.decisions import Decisions
        from milpkit_plugins.recovery.recovery import recover_model

        from .words import with_borrowed_words

        targets = [targets[place] for place in first_copies(targets)]
        recovery = recover_model(
            targets, LEAST_REDRAWN, Decisions.from_json(self.decisions), with_borrowed_words
        )
        formulation = formulation_of(recovery, targets, self.solver)
        if self.inferred_names:
            formulation.own_names = None
        return [formulation]


def formulation_of(
    recovery: Recovery, targets: Sequence[Instance], solver: Solver | None, name: str = NAME
) -> Recovered:
    formulation = Recovered.of(recovery.code, recovery.model, recovery.data, solver, name)
    formulation.has_inferred_names, formulation.is_in_doubt = recovery.inferred, not recovery.is_sure
    formulation.own_names = OwnNames.of(targets) if recovery.inferred else None
    formulation.held = tuple(recovery.held)
    formulation.explained = recovery.explained(formulation.generator.unexplained)
    # A doubtful reading that is mostly lists must first prove better than the other offers.
    is_credible = recovery.is_sure or formulation.explained >= MOSTLY_PLACED
    formulation.findings = recovery.notes
    formulation.models_targets = recovery.redrawn >= MOSTLY_REDRAWN and is_credible
    return formulation

"""Decides what to generate: which formulation, with which parameters, and why."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from milpkit.errors import unknown_name
from milpkit.formulations import Formulation
from milpkit.parameters import Values
from milpkit.toolkit import Toolkit

if TYPE_CHECKING:
    from milpkit.io import Target


@dataclass(frozen=True)
class Plan:
    """Instance `i` is built from `settings[i % len(settings)]`; the first is the most typical."""

    formulation: Formulation
    settings: tuple[Values, ...]
    verdict: str
    reason: str


def plan(
    targets: Sequence[Target],
    toolkit: Toolkit,
    *,
    formulation: str | Formulation | None = None,
    parameters: Values | None = None,
    scale: float = 1.0,
) -> Plan:
    if not isinstance(formulation, Formulation):
        known = {f.name: f for library in toolkit.load_libraries().values() for f in library.formulations()}
        if formulation not in known:
            raise unknown_name("formulation", str(formulation), known)
        formulation = known[formulation]
    return Plan(formulation, (formulation.resolve(parameters),), "given", "named by the user")

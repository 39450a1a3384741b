"""Checks a request for a plan, and hands it to the chosen planner."""

from __future__ import annotations

import difflib
import math
from collections.abc import Sequence

from milpkit.errors import MilpkitError
from milpkit.extension.planning import Plan, Planner, PlanRequest
from milpkit.extension.toolkit import Toolkit
from milpkit.io import Target
from milpkit.model.formulations import Formulation
from milpkit.model.instance import Instance
from milpkit.model.parameters import Values


def plan(
    targets: Sequence[Target],
    toolkit: Toolkit,
    *,
    formulation: str | Formulation | None = None,
    parameters: Values | None = None,
    scale: float = 1.0,
) -> Plan:
    """Choose a formulation unless one is given, and fit whatever `parameters` leaves open to the targets."""
    if not (math.isfinite(scale) and scale > 0):
        raise MilpkitError(f"The scale must be a positive number, not {scale}.")
    instances = [target.instance for target in targets]
    if formulation is None and not instances:
        raise MilpkitError("Name some target files, or a formulation; `milpkit library list` shows them.")
    given = None if formulation is None else find_formulation(formulation, toolkit, instances)
    planner: Planner = toolkit.make("planner", toolkit.planner)
    return planner.plan(PlanRequest(instances, toolkit, given, dict(parameters or {}), scale))


def find_formulation(
    name: str | Formulation, toolkit: Toolkit, targets: Sequence[Instance] = ()
) -> Formulation:
    """Libraries see the targets only if none holds the name without them, since that may take a while."""
    if isinstance(name, Formulation):
        return name
    for shown in [(), targets] if targets else [()]:
        offered = {choice: source.formulations(shown) for choice, source in toolkit.load_libraries().items()}
        found = [
            (choice, f) for choice, formulations in offered.items() for f in formulations if f.name == name
        ]
        if len(found) > 1:
            holders = " and ".join(choice for choice, _ in found)
            raise MilpkitError(f"The formulation {name!r} is in both {holders}. Choose one with --library.")
        if found:
            return found[0][1]
        known = [f.name for formulations in offered.values() for f in formulations]
        if difflib.get_close_matches(name, known, cutoff=0.7):
            break  # A misspelling, most likely.
    similar = ", ".join(difflib.get_close_matches(name, known, 5, 0.3)) or "none"
    raise MilpkitError(f"Unknown formulation {name!r}. Similar names: {similar}. See `milpkit library list`.")

"""The same plan at another size, without choosing or fitting again."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from milpkit import Instance, MilpkitError, Plan, PlanRequest, Toolkit, Values

from .inspection import SEEDS, inspector_for
from .limits import refuse_oversized
from .settling import scaled


def rescaled(
    plan: Plan, targets: Sequence[Instance], parameters: Values, scale: float, planned_scale: float = 1.0
) -> Plan:
    """Both scales are multiples of the targets' nonzeros. `parameters` are those that the user holds."""
    if scale == planned_scale:
        return plan
    formulation = plan.formulation
    request = PlanRequest(targets, Toolkit(), formulation, parameters, scale / planned_scale)
    refuse_oversized(scale * max((target.size.nonzeros for target in targets), default=0), request)
    held = {name: plan.settings[0][name] for name in parameters}
    settings: tuple[Values, ...]
    if own := formulation.fit_around(targets, scale, held):
        settings = tuple(formulation.resolve({**values, **held}) for values in own)
    else:
        settings = scaled(formulation, plan.settings, request)
    if inspector := inspector_for(plan, targets):
        faults = [inspector.faults(formulation.build(settings[0], seed), settings[0]) for seed in SEEDS]
        if all(faults):
            cause = f"it is no longer so that {faults[0][0]}"
            raise MilpkitError(f"{formulation.name} cannot reach scale {scale:g} soundly: {cause}.")
    return replace(plan, settings=settings)

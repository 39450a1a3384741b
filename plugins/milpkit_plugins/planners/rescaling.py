"""The same plan at another size, without choosing or fitting again."""

from __future__ import annotations

from dataclasses import replace

from milpkit import MilpkitError, Plan, PlanRequest, Values

from .inspection import SEEDS, inspector_for
from .oversize import refuse_oversized
from .settling import scaled


def rescaled(plan: Plan, request: PlanRequest, planned_scale: float) -> Plan:
    """`plan` was made for `planned_scale`, and the request has the scale that is wanted now."""
    formulation, targets, scale = plan.formulation, request.targets, request.scale
    refuse_oversized(scale * max((target.size.nonzeros for target in targets), default=0), request)
    held = {name: plan.settings[0][name] for name in request.parameters}
    settings: tuple[Values, ...]
    if own := formulation.fit_around(targets, scale, held):
        settings = tuple(formulation.resolve({**values, **held}) for values in own)
    else:
        settings = scaled(formulation, plan.settings, replace(request, scale=scale / planned_scale))
    if inspector := inspector_for(plan, targets):
        faults = [inspector.faults(formulation.build(settings[0], seed), settings[0]) for seed in SEEDS]
        if all(faults):
            cause = f"it is no longer so that {faults[0][0]}"
            raise MilpkitError(f"{formulation.name} cannot reach scale {scale:g} soundly: {cause}.")
    return replace(plan, settings=settings)

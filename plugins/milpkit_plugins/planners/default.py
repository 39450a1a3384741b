"""The default planner: the user's own formulation if they name one, and otherwise the best offer."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

from milpkit import Formulation, GuardedSolver, Instance, MilpkitError, Plan, PlanRequest, Solver, Workers

from .checking import Unsound, checked_plan, unsound_plan
from .choosing import chosen_plan, require_parameters
from .claims import as_a_library_model
from .inspection import FactInspector, inspector_for
from .offer_search import OfferSearch
from .oversize import refuse_oversized
from .probing.calibration import as_hard
from .probing.prober import Prober
from .rescaling import rescaled
from .settling import settle
from .soundness import unsound_targets
from .vetting import Vetter


class Default:
    def __init__(self, probe_seconds: float = 30.0, sound_only: bool = False) -> None:
        if not 0 <= probe_seconds < math.inf:
            raise MilpkitError(f"probe_seconds is a number from 0 up, not {probe_seconds}.")
        self.probe_seconds, self.sound_only = probe_seconds, sound_only

    def plan(self, request: PlanRequest) -> Plan:
        if request.scale > 1 and request.targets:
            refuse_oversized(request.scale * max(t.size.nonzeros for t in request.targets), request)
        with Workers() as workers, GuardedSolver(request.toolkit) as solver:
            unsound = unsound_targets(request, solver)
            is_probed = request.probes and request.targets and not unsound
            prober = Prober(request, self.probe_seconds if is_probed else 0, workers)
            if request.formulation is not None:
                return _given(request.formulation, request, prober, None if unsound else solver)
            plan = chosen_plan(
                OfferSearch(request, prober, Vetter(request.targets, None if unsound else solver)),
                self.sound_only,
            )
        if unsound:
            reason = (
                f"{plan.formulation.name} is the nearest in form, but {unsound} and its instances are not."
            )
            return replace(plan, verdict="none", reason=reason)
        return plan

    def rescale(self, plan: Plan, request: PlanRequest, planned_scale: float) -> Plan:
        return rescaled(plan, request, planned_scale)

    def inspector(self, targets: Sequence[Instance], plan: Plan) -> FactInspector | None:
        return inspector_for(plan, targets or plan.formulation.own_targets())


def _given(formulation: Formulation, request: PlanRequest, prober: Prober, solver: Solver | None) -> Plan:
    require_parameters(formulation, request.parameters)
    reason = f"{formulation.name}, as given"
    targets = request.targets or formulation.own_targets()
    if targets and (formulation.drawn or formulation.held):
        vetter = Vetter(targets, solver)
        vetted, plan = vetter.vetted(formulation), Plan(formulation, (), "given", f"{reason}.")
        try:
            plan = checked_plan(plan, vetted, None, request, vetter)
        except Unsound:
            plan = unsound_plan(plan, vetted, None, request, vetter)
        return as_hard(plan, request, prober, inspector=inspector_for(plan, targets))[0]
    formulation, settings, quality = settle(formulation, request)
    fitted = f", fitted to the targets: {quality}" if quality else ""
    plan = as_a_library_model(Plan(formulation, settings, "given", f"{reason}{fitted}."), bool(quality))
    return as_hard(plan, request, prober)[0]

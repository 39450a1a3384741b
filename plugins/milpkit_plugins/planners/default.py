"""Decides what to generate: which formulation, with which parameters, and why."""

from __future__ import annotations

import logging
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from milpkit import (
    Formulation,
    GuardedSolver,
    Instance,
    MilpkitError,
    Plan,
    PlanRequest,
    Solver,
    Toolkit,
    Workers,
)
from milpkit_plugins.index.rank import CLOSE

from .checking import Check, Unsound, checked_plan, unsound_plan
from .claims import as_a_library_model, is_offered_as_the_model
from .fitting.resemblance import Quality
from .inspection import FactInspector, inspector_for
from .limits import Oversized, refuse_oversized
from .offers import Market, Offer
from .probing.calibration import as_hard, asks_for_the_same
from .probing.prober import Prober
from .rescaling import rescaled
from .settling import settle
from .soundness import require_a_point, require_variety, unsound_targets
from .vetting import Vetter

log = logging.getLogger("milpkit")
UNCHECKED = "To have them all the same, with no claim to be your model, add --library {}."
# How far a library formulation may fall short of a copy of the most typical target, and still be preferred.
AS_WELL = Quality(structure=0.05, stat=0.15, size_ratio=1.5)
GAIN_FROM_FITTING = 0.1
BETTER_BY = 0.02
"""In score. An offer must beat one from an earlier library by this much."""


class Default:
    def __init__(self, probe_seconds: float = 30.0) -> None:
        if not 0 <= probe_seconds < math.inf:
            raise MilpkitError(f"probe_seconds is a number from 0 up, not {probe_seconds}.")
        self.probe_seconds = probe_seconds

    def plan(self, request: PlanRequest) -> Plan:
        if request.scale > 1 and request.targets:
            refuse_oversized(request.scale * max(t.size.nonzeros for t in request.targets), request)
        with Workers() as workers, GuardedSolver(request.toolkit) as solver:
            unsound = unsound_targets(request, solver)
            is_probed = request.probes and request.targets and not unsound
            prober = Prober(request, self.probe_seconds if is_probed else 0, workers)
            if request.formulation is not None:
                return _given(request.formulation, request, prober, None if unsound else solver)
            plan = _chosen(Market(request, prober, Vetter(request.targets, None if unsound else solver)))
        if unsound:
            reason = (
                f"{plan.formulation.name} is the nearest in form, but {unsound} and its instances are not."
            )
            return replace(plan, verdict="none", reason=reason)
        return plan

    def rescale(self, plan: Plan, request: PlanRequest, planned_scale: float) -> Plan:
        return rescaled(plan, request, planned_scale)

    def inspector(self, targets: Sequence[Instance], plan: Plan) -> FactInspector | None:
        return inspector_for(plan, targets or _own_targets(plan.formulation))


def _own_targets(formulation: Formulation) -> Sequence[Instance]:
    """A formulation that carries the targets it was made from, as a recovered model does, can give them."""
    return getattr(formulation, "own_targets", tuple)()


def _given(formulation: Formulation, request: PlanRequest, prober: Prober, solver: Solver | None) -> Plan:
    formulation.resolve(request.parameters)
    reason = f"{formulation.name}, as given"
    targets = request.targets or _own_targets(formulation)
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


def _chosen(market: Market) -> Plan:
    """Takes the first offer, in order of merit, that can do soundly what the request asks."""
    request, unknown, rigid, unsound = market.request, None, None, None
    is_named = request.toolkit.chosen("library") != Toolkit().chosen("library")
    for offer, reason in _by_merit(market):
        if names := offer.lacks(request.parameters):
            market.note(offer, "passed over", f"It has no parameter {names[0]}.")
            unknown = unknown or offer
            continue
        if unknown and offer.verdict not in ("derived", "close"):
            break  # A shared parameter name is no reason to use an unlike model.
        try:
            plan = _planned(offer, reason, market, checked_plan)
        except Unsound as error:
            if not is_named and offer.is_shaped_by(request.parameters):
                raise MilpkitError(f"{error} {UNCHECKED.format(offer.library)}") from None
            if request.scale != 1 and offer.is_sound:
                log.warning("%s: %s", offer.formulation.name, error)
            market.refuse(offer.library, error, offer)
            unsound = unsound or (offer, reason)
            continue
        if plan and request.resizing and not _has_a_size_to_tune(plan, request):
            market.note(offer, "passed over", "It has no size to tune.")
            rigid = rigid or (offer, plan)
        elif plan:
            return _taken(offer, plan, market)
    if rigid:
        return _taken(*rigid, market)
    if unsound and is_named and (plan := _planned(*unsound, market, unsound_plan)):
        return _taken(unsound[0], plan, market)
    if unsound and request.parameters:
        raise MilpkitError(
            f"No offer can do that soundly.{market.refusals()}\n{UNCHECKED.format(unsound[0].library)}"
        )
    if unknown:
        try:
            unknown.formulation.resolve(request.parameters)
        except MilpkitError as error:
            raise MilpkitError(f"{error}{market.refusals()}") from None
    libraries = ", ".join(request.toolkit.chosen("library"))
    raise MilpkitError(f"There is no usable formulation in {libraries}.{market.refusals()}")


def _by_merit(market: Market) -> Iterator[tuple[Offer, str]]:
    """Each offer with the reason to take it. Lazy, so that a good early offer spares the later work."""
    others: list[Offer] = []
    yield from _modelling(market.tailored(costly=False), others, market)

    fit, copy = None, market.quality_of_a_copy()
    if market.nearest_structure() + GAIN_FROM_FITTING >= _structure_needed(copy):
        fit = market.fitted()
        if fit and _as_good_as(copy, fit) and fit.distance <= 1:
            yield fit, _fits_best(fit)
            fit = None

    yield from _modelling(market.tailored(costly=True), others, market)
    vetted = list(filter(None, map(market.vetted, others)))
    sampled = list(filter(None, map(market.sampled, vetted)))
    to_beat = max(
        (o.quality.structure for o in sampled if o.quality and o.is_sound and not o.is_near_copy), default=0
    )
    if not market.has_fitted and market.nearest_structure() + GAIN_FROM_FITTING >= to_beat:
        fit = market.fitted()
    field = [*sampled, *filter(None, [fit])]
    while field:
        offer = _best(field)
        field.remove(offer)
        rival = max(field, key=lambda other: other.merit, default=None)
        yield offer, _fits_best(offer) if offer is fit else _derives_best(offer, rival, market)
    if not market.has_fitted and (fit := market.fitted()):
        yield fit, _fits_best(fit)


def _modelling(offers: Iterator[Offer], others: list[Offer], market: Market) -> Iterator[tuple[Offer, str]]:
    """The offers of the targets' own model that prove sound and new. The rest go to `others`."""
    for offer in offers:
        if not is_offered_as_the_model(offer.formulation):
            others.append(offer)
        elif vetted := market.vetted(offer):
            if vetted.is_sound and not (vetted.is_near_copy and asks_for_the_same(market.request)):
                yield vetted, _keeps_the_facts(vetted)
            else:
                others.append(vetted)


def _best(field: Sequence[Offer]) -> Offer:
    """By merit, except that a near-copy gives way to a newer offer that is wired like the targets."""

    def first(offers: Sequence[Offer]) -> Offer:
        best = max(offer.merit for offer in offers)
        return next(offer for offer in offers if offer.merit >= best - BETTER_BY)

    def is_the_same_model(offer: Offer) -> bool:
        is_wired_alike = offer.vetted is not None and offer.vetted.findings.is_wired_alike
        return offer.is_sound if offer.is_tailored else is_wired_alike and offer.verdict == "close"

    usable = [offer for offer in field if offer.is_sound or not offer.is_tailored] or field
    if not (best := first(usable)).is_near_copy:
        return best
    alike = [offer for offer in usable if is_the_same_model(offer)] or [best]
    least = min(offer.shared for offer in alike)
    new = [offer for offer in alike if not offer.is_near_copy]
    return first(new or [offer for offer in alike if offer.shared <= least + BETTER_BY])


def _planned(offer: Offer, reason: str, market: Market, check: Check) -> Plan | None:
    request = market.request
    offer.formulation.resolve(request.parameters)  # A bad value is the user's to correct.
    try:
        plan = Plan(offer.formulation, (), offer.verdict, reason)
        if offer.is_tailored and offer.vetted:
            plan = check(plan, offer.vetted, offer.fit, request, market.vetter)
        else:
            formulation, settings, _ = settle(offer.formulation, request, offer.fit)
            plan = as_a_library_model(
                replace(plan, formulation=formulation, settings=settings), is_fitted=True
            )
        if asks_for_the_same(request) and len(request.toolkit.chosen("library")) > 1:
            if is_offered_as_the_model(plan.formulation):
                require_variety(plan)
            if _is_unprobed(market):
                require_a_point(plan, request, market.prober.seconds)
    except (Oversized, Unsound):
        raise
    except Exception as error:
        market.refuse(offer.library, error, offer)
        return None
    return plan


def _has_a_size_to_tune(plan: Plan, request: PlanRequest) -> bool:
    inspector = inspector_for(plan, request.targets)
    sizes = (p for p in plan.formulation.parameters if p.role == "size" and not getattr(p, "reason", ""))
    return any(not inspector or inspector.may_move(size, plan.settings[0]) for size in sizes)


def _taken(offer: Offer, plan: Plan, market: Market) -> Plan:
    request = market.request
    if offer.verdict not in ("derived", "close"):
        log.warning("No library formulation is close to the targets; the instances will differ in structure.")
    inspector = inspector_for(plan, request.targets)
    plan, behaviour = as_hard(plan, request, market.prober, offer.behaviour, inspector)
    market.note(replace(offer, behaviour=behaviour), "taken", plan.reason)
    return replace(plan, considered=market.considered())


def _keeps_the_facts(offer: Offer) -> str:
    name, explained = offer.formulation.name, offer.formulation.explained
    rules = f", and its rules place {int(100 * explained + 1e-9)}% of their nonzeros" if explained else ""
    return f"Derived from the targets: samples of {name} keep all of their facts{rules}."


def _is_unprobed(market: Market) -> bool:
    """Whether probes were due, but the targets proved too hard for them."""
    return market.prober.seconds > 0 and market.prober.wanted is None


def _fits_best(offer: Offer) -> str:
    return f"{offer.formulation.name} fits the targets best: {offer.quality}."


def _derives_best(offer: Offer, rival: Offer | None, market: Market) -> str:
    beside = ""
    if rival:
        beside = f", against {rival.quality} for {rival.formulation.name}"
        if rival.behaviour and rival.distance > max(1, offer.distance) and market.prober.wanted:
            beside += f", in which a solver meets {rival.behaviour.beside(market.prober.wanted)}"
    elif nearest := market.nearest:
        name, structure = nearest.entry.formulation.name, market.nearest_structure()
        beside = f", and the library's nearest, {name}, has a structure likeness of only {structure:.2f}"
    return f"Derived from the targets: a sample of {offer.formulation.name} has {offer.quality}{beside}."


def _as_good_as(copy: Quality, offer: Offer) -> bool:
    fit = offer.quality
    return (
        fit is not None
        and fit.structure >= _structure_needed(copy)
        and fit.stat >= copy.stat - AS_WELL.stat
        and fit.size_ratio <= AS_WELL.size_ratio
    )


def _structure_needed(copy: Quality) -> float:
    """Targets that are unlike each other make a copy easy to equal, but no one model suits them all."""
    return max(CLOSE, copy.structure - AS_WELL.structure)

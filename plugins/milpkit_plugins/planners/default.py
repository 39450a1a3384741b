"""Decides what to generate: which formulation, with which parameters, and why."""

from __future__ import annotations

import logging
import math
from collections.abc import Iterator
from dataclasses import replace

from milpkit import Formulation, MilpkitError, Plan, PlanRequest, Workers
from milpkit_plugins.index.rank import CLOSE

from .fitting.resemblance import Quality
from .limits import Oversized, refuse_oversized
from .offers import Market, Offer
from .probing.calibration import as_hard, asks_for_the_same
from .probing.prober import Prober
from .settling import settle
from .soundness import require_a_point, require_variety, unsound_targets

log = logging.getLogger("milpkit")
EXPLAINED_ENOUGH = 0.9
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
        unsound = unsound_targets(request)
        with Workers() as workers:
            prober = Prober(
                request.targets, self.probe_seconds if request.targets and not unsound else 0, workers
            )
            if request.formulation is not None:
                return _given(request.formulation, request, prober)
            plan = _chosen(Market(request, prober))
        if unsound:
            reason = (
                f"{plan.formulation.name} is the nearest in form, but {unsound} and its instances are not."
            )
            return replace(plan, verdict="none", reason=reason)
        return plan


def _given(formulation: Formulation, request: PlanRequest, prober: Prober) -> Plan:
    formulation, settings, quality = settle(formulation, request)
    fitted = f", fitted to the targets: {quality}" if quality else ""
    plan = Plan(formulation, settings, "given", f"{formulation.name}, as given{fitted}.")
    return as_hard(plan, request, prober)[0]


def _chosen(market: Market) -> Plan:
    """Takes the first offer, in order of merit, that can do what the request asks."""
    request, unknown, rigid = market.request, None, None
    for offer, reason in _by_merit(market):
        if names := offer.lacks(request.parameters):
            market.note(offer, "passed over", f"It has no parameter {names[0]}.")
            unknown = unknown or offer
        elif unknown and offer.verdict not in ("derived", "close"):
            break  # A shared parameter name is no reason to use an unlike model.
        elif request.resizing and all(p.role != "size" for p in offer.formulation.parameters):
            market.note(offer, "passed over", "It has no size to tune.")
            rigid = rigid or (offer, reason)
        elif plan := _taken(offer, reason, market):
            return plan
    if rigid and (plan := _taken(*rigid, market)):
        return plan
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
    yield from _explaining(market.tailored(costly=False), others)

    fit, copy = None, market.quality_of_a_copy()
    if market.nearest_structure() + GAIN_FROM_FITTING >= _structure_needed(copy):
        fit = market.fitted()
        if fit and _as_good_as(copy, fit) and fit.distance <= 1:
            yield fit, _fits_best(fit)
            fit = None

    yield from _explaining(market.tailored(costly=True), others)
    sampled = [measured for offer in others if (measured := market.sampled(offer))]
    to_beat = max((offer.quality.structure for offer in sampled if offer.quality), default=0)
    if not market.has_fitted and market.nearest_structure() + GAIN_FROM_FITTING >= to_beat:
        fit = market.fitted()
    field = [*sampled, *filter(None, [fit])]
    while field:
        best = max(offer.merit for offer in field)
        offer = next(offer for offer in field if offer.merit >= best - BETTER_BY)
        field.remove(offer)
        rival = max(field, key=lambda other: other.merit, default=None)
        yield offer, _fits_best(offer) if offer is fit else _derives_best(offer, rival, market)
    if not market.has_fitted and (fit := market.fitted()):
        yield fit, _fits_best(fit)


def _explaining(offers: Iterator[Offer], others: list[Offer]) -> Iterator[tuple[Offer, str]]:
    """The offers that are proven to be the targets' own model. The rest go to `others`."""
    for offer in offers:
        name, explained = offer.formulation.name, offer.formulation.explained
        if explained >= EXPLAINED_ENOUGH:
            share = f"{int(100 * explained + 1e-9)}%"
            yield offer, f"Derived from the targets: {name} explains {share} of their nonzeros by rule."
        else:
            others.append(offer)


def _taken(offer: Offer, reason: str, market: Market) -> Plan | None:
    offer.formulation.resolve(market.request.parameters)  # A bad value is the user's to correct.
    try:
        formulation, settings, _ = settle(offer.formulation, market.request, offer.fit)
        plan = Plan(formulation, settings, offer.verdict, reason)
        if asks_for_the_same(market.request) and len(market.request.toolkit.chosen("library")) > 1:
            if formulation.explained:
                require_variety(plan)
            if _is_unprobed(market):
                require_a_point(plan, market.request, market.prober.seconds)
    except Oversized:
        raise
    except Exception as error:
        market.refuse(offer.library, error, offer)
        return None
    if offer.verdict not in ("derived", "close"):
        log.warning("No library formulation is close to the targets; the instances will differ in structure.")
    plan, behaviour = as_hard(plan, market.request, market.prober, offer.behaviour)
    market.note(replace(offer, behaviour=behaviour), "taken", plan.reason)
    return replace(plan, considered=market.considered())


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

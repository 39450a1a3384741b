"""Decides what to generate: which formulation, with which parameters, and why."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from milpkit import (
    CLOSE,
    Formulation,
    Instance,
    MilpkitError,
    Plan,
    PlanRequest,
    Toolkit,
    Values,
    rank_formulations,
    verdict_of,
)

from .fitting.resemblance import Quality, Resemblance, resemblances
from .fitting.scaling import refuse_oversized, rescale
from .fitting.selection import Candidate, Fit, best_fit, shortlist

log = logging.getLogger("milpkit")
# How far a library formulation may fall short of a copy of the most typical target, and still be preferred.
AS_WELL = Quality(structure=0.05, stat=0.15, size_ratio=1.5)
GAIN_FROM_FITTING = 0.1


class Default:
    def plan(self, request: PlanRequest) -> Plan:
        targets, pinned, scale = list(request.targets), request.parameters, request.scale
        refuse_oversized(scale * max((i.size.nonzeros for i in targets), default=0) if scale > 1 else 0)
        if request.formulation is not None:
            return _given(request.formulation, targets, pinned, scale)
        return _chosen(targets, request.toolkit, pinned, scale)


def _chosen(targets: list[Instance], toolkit: Toolkit, pinned: Values, scale: float) -> Plan:
    aims = resemblances(targets)
    ranked = rank_formulations([aim.target for aim in aims], toolkit)
    copy = aims[0].quality(aims[0].measure(aims[0].target))
    nearest = max(ranked, key=lambda item: item.structures.max(), default=None)

    fit, shortfall = None, "no other library formulation was offered"
    if nearest and nearest.structures.max() + GAIN_FROM_FITTING >= _structure_needed(copy):
        fit = best_fit(shortlist(ranked), aims)
        if _fits_as_well(fit.quality, copy):
            return _fitted(fit, aims, pinned, scale)
        shortfall = f"the library's best, {fit.formulation.name}, reaches only {fit.quality}"
    elif nearest:
        name, structure = nearest.entry.formulation.name, nearest.structures.max()
        shortfall = f"the library's nearest, {name}, has a structure likeness of only {structure:.2f}"

    try:
        if tailored := _tailored(targets, toolkit):
            derived = _given(tailored, targets, pinned, scale)
            return replace(derived, verdict="derived", reason=f"Derived from the targets: {shortfall}.")
    except MilpkitError as error:
        if not ranked or pinned:
            raise
        log.warning("%s Using the closest library formulation instead.", error)
    if not ranked:
        raise MilpkitError(f"There is no usable formulation in {', '.join(toolkit.chosen('library'))}.")
    return _fitted(fit or best_fit(shortlist(ranked), aims), aims, pinned, scale)


def _fits_as_well(fit: Quality, copy: Quality) -> bool:
    return (
        fit.structure >= _structure_needed(copy)
        and fit.stat >= copy.stat - AS_WELL.stat
        and fit.size_ratio <= AS_WELL.size_ratio
    )


def _structure_needed(copy: Quality) -> float:
    """Targets that are unlike each other make a copy easy to equal, but no one model suits them all."""
    return max(CLOSE, copy.structure - AS_WELL.structure)


def _tailored(targets: list[Instance], toolkit: Toolkit) -> Formulation | None:
    """The first formulation that a library offers only after seeing the targets."""
    for library in toolkit.load_libraries().values():
        always = {formulation.name for formulation in library.formulations()}
        for formulation in library.formulations(targets):
            if formulation.name not in always:
                return formulation
    return None


def _given(formulation: Formulation, targets: list[Instance], pinned: Values, scale: float) -> Plan:
    settings: Sequence[Values] = [formulation.resolve(pinned)]
    reason = f"{formulation.name}, as given."
    if targets and (own := formulation.fit(targets, scale)):
        return Plan(
            formulation, _distinct([formulation.resolve({**v, **pinned}) for v in own]), "given", reason
        )
    if targets:
        aims = resemblances(targets)
        fit = best_fit(_variants(formulation, aims[0], pinned), aims, pinned)
        settings = fit.settings
        reason = f"{formulation.name}, as given, fitted to the targets: {fit.quality}."
    return Plan(formulation, _scaled(formulation, settings, scale, pinned), "given", reason)


def _variants(formulation: Formulation, aim: Resemblance, pinned: Values) -> list[Candidate]:
    """The variants that the pinned values allow, the most like the targets first."""
    starts = _distinct([formulation.resolve({**variant, **pinned}) for variant in formulation.variants()])
    if len(starts) > 1 and not formulation.costly:
        likeness = [aim.quality(aim.measure(formulation.build(start, 0))).structure for start in starts]
        starts = tuple(starts[k] for k in np.argsort(np.negative(likeness), kind="stable"))
    return [Candidate(formulation, start) for start in starts]


def _fitted(fit: Fit, aims: list[Resemblance], pinned: Values, scale: float) -> Plan:
    if pinned:
        fit.formulation.resolve(pinned)
        fit = best_fit([Candidate(fit.formulation, fit.settings[0])], aims, pinned)
    judged = verdict_of(fit.quality.structure)
    if judged != "close":
        log.warning("No library formulation is close to the targets; the instances will differ in structure.")
    reason = f"{fit.formulation.name} fits the targets best: {fit.quality}."
    return Plan(fit.formulation, _scaled(fit.formulation, fit.settings, scale, pinned), judged, reason)


def _scaled(
    formulation: Formulation, settings: Sequence[Values], scale: float, pinned: Values
) -> tuple[Values, ...]:
    return _distinct(
        [v if scale == 1 else rescale(formulation, v, scale, pinned) for v in _distinct(settings)]
    )


def _distinct(settings: Sequence[Values]) -> tuple[Values, ...]:
    return tuple({repr(values): values for values in settings}.values())

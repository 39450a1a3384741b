"""Puts the offers in order of merit, each with the reason to take it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from milpkit_plugins.index.rank import CLOSE

from .claims import EXPLAINED_ENOUGH, is_offered_as_the_model
from .fitting.resemblance import Quality
from .offer_search import OfferSearch
from .offers import Offer
from .probing.calibration import asks_for_the_same

# How far a library formulation may fall short of a copy of the most typical target, and still be preferred.
AS_WELL = Quality(structure=0.05, stat=0.15, size_ratio=1.5)
GAIN_FROM_FITTING = 0.1
BETTER_BY = 0.02
"""In score. An offer must beat one from an earlier library by this much."""
NARROWLY_NEW = 0.25
"""Of the share of its data that a target has alone. Under half of that makes a near-copy."""


def by_merit(offers: OfferSearch) -> Iterator[tuple[Offer, str]]:
    """Each offer with the reason to take it. Lazy, so that a good early offer spares the later work."""
    others: list[Offer] = []
    yield from _own_models(offers.tailored(costly=False), others, offers)

    fit, copy = None, offers.quality_of_a_copy()
    if offers.nearest_structure() + GAIN_FROM_FITTING >= _structure_needed(copy):
        fit = offers.fitted()
        if fit and _as_good_as(copy, fit) and fit.distance <= 1:
            yield fit, _fits_best(fit)
            fit = None

    yield from _own_models(offers.tailored(costly=True), others, offers)
    vetted = list(filter(None, map(offers.vetted, others)))
    sampled = list(filter(None, map(offers.sampled, vetted)))
    to_beat = max(
        (o.quality.structure for o in sampled if o.quality and o.is_sound and not o.is_near_copy), default=0
    )
    if not offers.has_fitted and offers.nearest_structure() + GAIN_FROM_FITTING >= to_beat:
        fit = offers.fitted()
    remaining = [*sampled, *filter(None, [fit])]
    while remaining:
        offer = _best(remaining)
        remaining.remove(offer)
        runner_up = max(remaining, key=lambda other: other.merit, default=None)
        yield offer, _fits_best(offer) if offer is fit else _derives_best(offer, runner_up, offers)
    if not offers.has_fitted and (fit := offers.fitted()):
        yield fit, _fits_best(fit)


def _own_models(
    tailored: Iterator[Offer], others: list[Offer], offers: OfferSearch
) -> Iterator[tuple[Offer, str]]:
    """The offers of the targets' own model that prove sound and new. The rest go to `others`."""
    for offer in tailored:
        if not is_offered_as_the_model(offer.formulation):
            others.append(offer)
        elif vetted := offers.vetted(offer):
            is_too_close = vetted.is_near_copy and asks_for_the_same(offers.request)
            if vetted.is_sound and (not is_too_close or _is_narrowly_too_close(vetted)):
                yield from _with_a_better_sampler(vetted, offers)
            else:
                others.append(vetted)


def _is_narrowly_too_close(own: Offer) -> bool:
    """For a model without names. A variation would lack those that `recover` gives for the same files."""
    if not (own.vetted and own.formulation.has_inferred_names) or own.as_vetted.held:
        return False
    shared = own.vetted.examination.shared
    return shared.targets is not None and 1 - shared.generated >= NARROWLY_NEW * (1 - shared.targets) > 0


def _with_a_better_sampler(own: Offer, offers: OfferSearch) -> Iterator[tuple[Offer, str]]:
    """The targets' own model; but first a library's, if that is the same model and draws better data.

    Only files whose names say nothing lose nothing by that.
    """
    is_nameless = own.formulation.has_inferred_names
    if is_nameless and asks_for_the_same(offers.request) and (probed := offers.sampled(own)):
        own, wanted = probed, offers.prober.wanted
        fit = offers.fitted() if own.distance > 1 and not offers.has_fitted else None
        is_the_same_model = fit and fit.is_sound and fit.verdict == "close"
        if (
            fit
            and is_the_same_model
            and fit.behaviour
            and fit.distance < own.distance
            and own.behaviour
            and wanted
        ):
            unlike = f"In draws of {own.formulation.name}, a solver meets {own.behaviour.beside(wanted)}."
            yield fit, f"{_fits_best(fit)} {unlike}"
    yield own, _keeps_the_facts(own)


def _best(remaining: Sequence[Offer]) -> Offer:
    """By merit, except that a near-copy gives way to a newer offer that is wired like the targets."""

    def first(offers: Sequence[Offer]) -> Offer:
        best = max(offer.merit for offer in offers)
        return next(offer for offer in offers if offer.merit >= best - BETTER_BY)

    def is_the_same_model(offer: Offer) -> bool:
        is_wired_alike = offer.vetted is not None and offer.vetted.examination.is_wired_alike
        return offer.is_sound if offer.is_tailored else is_wired_alike and offer.verdict == "close"

    usable = [offer for offer in remaining if offer.is_sound or not offer.is_tailored] or remaining
    if not (best := first(usable)).is_near_copy:
        return best
    alike = [offer for offer in usable if is_the_same_model(offer)] or [best]
    least = min(offer.shared for offer in alike)
    new = [offer for offer in alike if not offer.is_near_copy]
    # Among near-copies, the targets' own model keeps ties that a variation knows nothing of.
    own = [offer for offer in alike if offer.is_tailored and offer.formulation.explained >= EXPLAINED_ENOUGH]
    return first(new or own or [offer for offer in alike if offer.shared <= least + BETTER_BY])


def _keeps_the_facts(offer: Offer) -> str:
    name, explained = offer.formulation.name, offer.formulation.explained
    rules = f", and its rules place {int(100 * explained + 1e-9)}% of their nonzeros" if explained else ""
    return f"Derived from the targets: samples of {name} keep all of their facts{rules}."


def _fits_best(offer: Offer) -> str:
    return f"{offer.formulation.name} fits the targets best: {offer.quality}."


def _derives_best(offer: Offer, runner_up: Offer | None, offers: OfferSearch) -> str:
    beside = ""
    if runner_up:
        beside = f", against {runner_up.quality} for {runner_up.formulation.name}"
        if runner_up.behaviour and runner_up.distance > max(1, offer.distance) and offers.prober.wanted:
            beside += f", in which a solver meets {runner_up.behaviour.beside(offers.prober.wanted)}"
    elif nearest := offers.nearest:
        name, structure = nearest.entry.formulation.name, offers.nearest_structure()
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

"""Races the promising variants against each other, then fits the winner to each size of target."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from milpkit import Formulation, MilpkitError, Values, progress
from milpkit_plugins.index.rank import CLOSE, Ranked

from .exact_sizes import exact_sizes
from .resemblance import Quality, Resemblance
from .search import Search

log = logging.getLogger("milpkit")
# Rounds of the race, as (candidates, builds for each), for a target of REFERENCE_NONZEROS.
ROUNDS = ((20, 20), (5, 30), (1, 80))
BUILDS_PER_FURTHER_TARGET, FURTHER_SEEDS = 25, 5
REFERENCE_NONZEROS = 100_000
COSTLY_CANDIDATES, COSTLY_BUILDS = 2, 12
VARIANTS_PER_FORMULATION = 4
RETRIEVAL_WEIGHT = 0.3
ABOUT_AS_GOOD = 0.02
SHORTLIST_MARGIN = 0.18
"""How far below the most promising variant another may be, and still be fitted."""


@dataclass(frozen=True)
class Candidate:
    formulation: Formulation
    start: Values
    bonus: float = 0.0
    """Credit from retrieval, which settles the race between models that fit about equally well."""


@dataclass(frozen=True)
class Fit:
    formulation: Formulation
    settings: tuple[Values, ...]
    quality: Quality
    score: float


def shortlist(ranked: Sequence[Ranked]) -> list[Candidate]:
    """The variants that are most like the targets in structure and embedding, the most promising first."""
    scored: list[tuple[float, Candidate]] = []
    for item in ranked:
        formulation, bonuses = item.entry.formulation, RETRIEVAL_WEIGHT * item.scores
        variants: dict[tuple, tuple[float, Candidate]] = {}
        for sample in np.argsort(-item.structures - bonuses, kind="stable"):
            start = item.entry.variant(sample)
            if len(variants) < VARIANTS_PER_FORMULATION:
                # A formulation's further variants give way a little, for variety.
                promise = item.structures[sample] + bonuses[sample] - 0.02 * len(variants)
                candidate = Candidate(formulation, start, float(bonuses[sample]))
                variants.setdefault(tuple(start.values()), (promise, candidate))
        scored += variants.values()
    scored.sort(key=lambda pair: -pair[0])
    return [candidate for promise, candidate in scored if promise >= scored[0][0] - SHORTLIST_MARGIN]


def best_fit(
    candidates: Sequence[Candidate], aims: Sequence[Resemblance], pinned: Values | None = None
) -> Fit:
    """Fit to the first aim to choose a candidate, and then to the others. Pinned values are left alone."""
    pinned = pinned or {}
    effort = _effort(aims[0])
    searches = _started(candidates[: max(3, round(ROUNDS[0][0] * effort))], aims[0], pinned)
    for kept, builds in progress(ROUNDS, "Fitting", len(ROUNDS)):
        finalists = searches  # In the last round, those of the one before.
        searches = searches[: round(kept * max(effort, 0.4)) or 1]
        for search, _ in searches:
            if kept < ROUNDS[0][0] and not search.formulation.costly:
                search.debias(round(FURTHER_SEEDS * effort))
            search.run(_affordable(search.formulation, builds * max(effort, 0.5) ** 0.5))
        searches.sort(key=lambda pair: -pair[0].best.score - pair[1])
    winner = searches[0][0].tidy()
    exact = _first_exact(finalists, aims[0], pinned)
    winner = exact or winner
    settings = [winner.values]
    for aim in aims[1:]:
        search = Search(winner.formulation, winner.values, aim, pinned, winner.bias)
        search.slopes = None if winner.slopes is None or exact else winner.slopes.copy()
        _refined(search, aim)
        settings.append(((exact and _at_exact_sizes(search, aim, pinned)) or search).values)
    return Fit(winner.formulation, tuple(settings), aims[0].quality(winner.best.features), winner.best.score)


def fit_variants(formulation: Formulation, aims: Sequence[Resemblance], pinned: Values) -> Fit:
    """Race the variants that the pinned values allow, the most like the targets first."""
    allowed = (formulation.resolve({**variant, **pinned}) for variant in formulation.variants())
    starts = list({repr(values): values for values in allowed}.values())
    if len(starts) > 1 and not formulation.costly:
        starts.sort(
            key=lambda start: -aims[0].quality(aims[0].measure(formulation.build(start, 0))).structure
        )
    return best_fit([Candidate(formulation, start) for start in starts], aims, pinned)


def _first_exact(
    finalists: Sequence[tuple[Search, float]], aim: Resemblance, pinned: Values
) -> Search | None:
    """Of the close fits that are about as good as the best, the one that meets the target's counts."""
    least = finalists[0][0].best.score - ABOUT_AS_GOOD
    good = (search for search, _ in finalists if search.best.score >= least)
    close = (search for search in good if aim.quality(search.best.features).structure >= CLOSE)
    return next(filter(None, (_at_exact_sizes(search, aim, pinned) for search in close)), None)


def _at_exact_sizes(search: Search, aim: Resemblance, pinned: Values) -> Search | None:
    """With its data fitted again, if some sizes give just the target's counts."""
    formulation = search.formulation
    if formulation.costly or not (sizes := exact_sizes(formulation, search.values, aim.target, pinned)):
        return None
    return _refined(Search(formulation, {**search.values, **sizes}, aim, {*pinned, *sizes}), aim)


def _refined(search: Search, aim: Resemblance) -> Search:
    builds = round(BUILDS_PER_FURTHER_TARGET * max(_effort(aim), 0.3))
    return search.run(_affordable(search.formulation, builds)).tidy()


def _started(candidates: Sequence[Candidate], aim: Resemblance, pinned: Values) -> list[tuple[Search, float]]:
    searches: list[tuple[Search, float]] = []
    faults = []
    for candidate in candidates:
        formulation = candidate.formulation
        if (
            formulation.costly
            and sum(search.formulation.costly for search, _ in searches) >= COSTLY_CANDIDATES
        ):
            continue
        try:
            searches.append(
                (Search(formulation, {**candidate.start, **pinned}, aim, pinned), candidate.bonus)
            )
        except Exception as error:
            faults.append(f"{formulation.name} cannot be built: {error}")
    if not searches:
        raise MilpkitError(faults[0])
    for fault in faults:
        log.warning("%s", fault)
    return searches


def _effort(aim: Resemblance) -> float:
    """A budget in builds, not in seconds, so that a fit is the same on every machine."""
    return float(np.clip(REFERENCE_NONZEROS / max(1, aim.target.size.nonzeros), 0.1, 1))


def _affordable(formulation: Formulation, builds: float) -> int:
    return COSTLY_BUILDS // len(ROUNDS) if formulation.costly else round(builds)

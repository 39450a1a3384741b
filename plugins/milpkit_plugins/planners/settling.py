"""Gives a chosen formulation its settings: fitted to the targets, with the user's values and scale."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from milpkit import Formulation, PlanRequest, Values

from .conventions import in_the_targets_terms
from .fitting.resemblance import Quality, resemblances
from .fitting.scaling import rescale
from .fitting.selection import Candidate, Fit, best_fit, fit_variants
from .oversize import refuse_oversized, refuse_oversized_values


class Settled(NamedTuple):
    formulation: Formulation
    settings: tuple[Values, ...]
    quality: Quality | None = None
    """Of the search's fit, if there was one."""


def settle(formulation: Formulation, request: PlanRequest, fit: Fit | None = None) -> Settled:
    """`fit` is what an earlier search found with nothing held."""
    defaults = formulation.resolve(request.parameters)
    held = {name: defaults[name] for name in request.parameters}
    refuse_oversized_values(formulation, defaults, held, request)
    if fit is None and (own := formulation.fit_around(request.targets, request.scale, held)):
        settings = in_proportion(formulation.resolve({**values, **held}) for values in own)
        if request.formulation is None:
            formulation.build(settings[0], 0)  # An offer that cannot build gives way to the next.
        return Settled(formulation, settings)
    if not request.targets:
        return Settled(formulation, scaled(formulation, [defaults], request))

    # Held sizes are set after the search, which would otherwise shrink the other sizes to cancel them.
    sizes = {p.name: held[p.name] for p in formulation.parameters if p.role == "size" and p.name in held}
    pinned = {name: value for name, value in held.items() if name not in sizes}
    if fit is None:
        fit = fit_variants(formulation, resemblances(request.targets), pinned)
    elif pinned:
        fit = best_fit([Candidate(formulation, fit.settings[0])], resemblances(request.targets), pinned)
    resized = [{**values, **sizes} for values in fit.settings]
    for values in resized:
        refuse_oversized_values(formulation, values, sizes, request)
    restated = in_the_targets_terms(formulation, fit.settings[0], pinned, request.targets)
    return Settled(restated, scaled(formulation, resized, request), fit.quality)


def scaled(formulation: Formulation, settings: Iterable[Values], request: PlanRequest) -> tuple[Values, ...]:
    settings = in_proportion(settings)
    if request.scale == 1:
        return settings
    resized = {}
    for key, values in {repr(values): values for values in settings}.items():
        nonzeros = max(1, formulation.build(values, 0).size.nonzeros)
        refuse_oversized(nonzeros * request.scale, request)
        resized[key] = rescale(formulation, values, nonzeros, request.scale, request.parameters)
    return in_proportion(resized[repr(values)] for values in settings)


def in_proportion(settings: Iterable[Values]) -> tuple[Values, ...]:
    """The shortest list in which each setting keeps its share, with the repeats last."""
    settings = list(settings)
    distinct = {repr(values): values for values in settings}
    counts = Counter(map(repr, settings))
    turns = range(0, max(counts.values(), default=0), math.gcd(*counts.values()) or 1)
    return tuple(values for turn in turns for key, values in distinct.items() if counts[key] > turn)

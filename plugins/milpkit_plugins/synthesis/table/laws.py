"""The ways in which entries vary. Each is learnt from files x entries, with NaN for what was not seen."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

import numpy as np
from scipy import special

from .domain import Domain
from .pool import Pool
from .ties import Anova
from .variation import (
    TINY,
    EntryRequest,
    Variation,
    file_levels,
    mean,
    moderated,
    normal_scores,
    persistence_of,
    smooth_noise,
)

ASSUMED_VARIATION, MOST_ASSUMED = 0.2, 0.5
CLEARLY_LESS = 0.5


class Law(Protocol):
    kind: str
    together: float  # The share of the variance that is common to a file.

    def draw(self, request: EntryRequest) -> np.ndarray: ...


class Pooled:
    """Every entry comes from the table's pooled values."""

    kind = "pooled"

    def __init__(self, values: np.ndarray, axes: Sequence[np.ndarray]) -> None:
        self.pool, self.domain = Pool(values[~np.isnan(values)]), Domain.of(values)
        self.variation = Variation(normal_scores(values), axes, is_centred=False)
        self.together = self.variation.together

    def draw(self, request: EntryRequest) -> np.ndarray:
        drawn = self.pool.at(special.ndtr(self.variation.standard(request)))
        return self.domain.widened(self.domain.round(drawn), request.spread)


class Either:
    """Every entry has one of two values, with a chance of its own as far as the files show one."""

    def __init__(self, values: np.ndarray, axes: Sequence[np.ndarray], pooled: bool) -> None:
        self.kind = "pooled" if pooled else "anchored"
        self.low, self.high = np.nanmin(values), np.nanmax(values)
        flags = np.where(np.isnan(values), np.nan, values == self.high)
        self.chances = np.full(values.shape[1], mean(flags))
        if not pooled:
            self.chances += Anova.of_entries(flags).reliability * (mean(flags, axis=0) - self.chances)
        self.variation = Variation(flags - self.chances, axes, is_centred=False)
        self.together = self.variation.together
        self.variation.reweigh(lambda share: _latent_correlation(share, float(mean(flags))))

    def draw(self, request: EntryRequest) -> np.ndarray:
        chances = self.chances[request.donors]
        rare = np.minimum(np.minimum(chances, 1 - chances) * request.spread, 0.5)
        chances = np.where(chances > 0.5, 1 - rare, rare)
        return np.where(special.ndtr(self.variation.standard(request)) > 1 - chances, self.high, self.low)


class Anchored:
    """Every entry moves about its own mean: by factors if it has one sign, unless sums fit clearly better."""

    kind = "anchored"

    def __init__(self, values: np.ndarray, axes: Sequence[np.ndarray]) -> None:
        self.domain = Domain.of(values)
        self.signs = (np.nanmin(values, axis=0) > 0) * 1.0 - (np.nanmax(values, axis=0) < 0)
        fits = {False: _fit(values, axes, sizes=mean(abs(values), axis=0))}
        if self.signs.all():
            fits[True] = _fit(np.log(abs(values)), axes)
        noise = {key: np.mean(fit[2].own ** 2) / max(fit[2].total, TINY) for key, fit in fits.items()}
        self.by_factors = True in fits and noise[False] >= CLEARLY_LESS * noise[True]
        self.centres, self.units, self.variation = fits[self.by_factors]
        self.together = self.variation.together

    def draw(self, request: EntryRequest) -> np.ndarray:
        centres, signs = self.centres[request.donors], self.signs[request.donors]
        moves = self.units[request.donors] * self.variation.draw(request)
        low, high = self.domain.low, self.domain.high
        if not self.by_factors:
            return self.domain.round(
                centres + request.spread * (np.clip(centres + moves, low, high) - centres)
            )
        moves = np.log(abs(np.clip(signs * np.exp(centres + moves), low, high))) - centres
        return self.domain.round(signs * np.exp(centres + request.spread * moves))


class Assumed:
    """One file shows no change, so its entries get a modest one, as smooth as they are themselves."""

    kind, together = "anchored", 0.0

    def __init__(self, values: np.ndarray) -> None:
        self.values, self.domain = mean(values, axis=0), Domain.of(values)
        self.deviation = min(ASSUMED_VARIATION, np.std(self.values) / np.mean(abs(self.values)) / 2)
        self.persistence = persistence_of(values - mean(values))

    def draw(self, request: EntryRequest) -> np.ndarray:
        values, domain = self.values[request.donors], self.domain
        noise = smooth_noise(request.rng, np.full(len(values), self.persistence))
        # On a coarse grid, a modest change would be rounded away.
        deviations = np.maximum(self.deviation, np.minimum(domain.step / abs(values), MOST_ASSUMED))
        moved = values * np.exp(deviations * noise - deviations**2 / 2)
        reflected = domain.keep(2 * np.clip(moved, domain.low, domain.high) - moved)
        return domain.round(values + request.spread * (reflected - values))


class Switched:
    """Every entry either holds a particular value, such as zero or its usual one, or follows another law."""

    def __init__(self, held: np.ndarray, holds: Law, otherwise: Law, often: bool) -> None:
        self.held, self.holds, self.otherwise = held, holds, otherwise
        self.kind = "occasional" if often or otherwise.kind == "fixed" else otherwise.kind
        self.together = 0.0 if often else otherwise.together

    def draw(self, request: EntryRequest) -> np.ndarray:
        holds = self.holds.draw(replace(request, spread=min(request.spread, 1))) == 1
        return np.where(holds, self.held[request.donors], self.otherwise.draw(request))


class Relative:
    """Every entry is its usual value times a ratio that follows another law."""

    def __init__(self, usual: np.ndarray, ratios: Law, domain: Domain) -> None:
        self.usual, self.ratios, self.domain = usual, ratios, domain
        self.kind, self.together = ratios.kind, ratios.together

    def draw(self, request: EntryRequest) -> np.ndarray:
        return self.domain.round(self.usual[request.donors] * self.ratios.draw(request))


class Partly:
    """Some entries are fixed, and the others follow a law."""

    def __init__(self, fixed: np.ndarray, varies: np.ndarray, law: Law | None) -> None:
        """An entry that is NaN in `fixed` was never seen, and takes after a neighbour."""
        seen = np.flatnonzero(~np.isnan(fixed))
        like = seen[np.minimum(np.searchsorted(seen, np.arange(len(fixed))), len(seen) - 1)]
        self.fixed, self.varies, self.law = fixed[like], varies[like], law
        self.places = (np.cumsum(varies) - 1)[like]
        self.kind, self.together = (law.kind, law.together) if law else ("fixed", 0.0)

    def draw(self, request: EntryRequest) -> np.ndarray:
        drawn, wanted = self.fixed[request.donors], self.varies[request.donors]
        if self.law:
            drawn[wanted] = self.law.draw(request.part(wanted, self.places[request.donors[wanted]]))
        return drawn


def _latent_correlation(correlation: float, chance: float) -> float:
    """That of two normal variables, given that of their exceeding a level, and the chance of it."""
    latent = np.linspace(0, 1, 101)
    apart = 2 * special.owens_t(special.ndtri(chance), np.sqrt((1 - latent) / (1 + latent)))
    return float(np.interp(correlation, 1 - apart / (chance * (1 - chance)), latent))


def _fit(
    values: np.ndarray, axes: Sequence[np.ndarray], sizes: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray, Variation]:
    """Each entry's centre and unit of change, and how the changes go together."""
    counts = (~np.isnan(values)).sum(axis=0)
    centres = mean(values - file_levels(values) if sizes is None else values, axis=0)
    units = np.maximum(moderated(values - centres, counts - 1, sizes), TINY)
    variation = Variation((values - centres) / units, axes, is_centred=True)
    # Means of few files lie further apart than the true ones, which would widen the table.
    chance = np.mean((units * variation.own) ** 2 / counts) / max(np.var(centres), TINY)
    if sizes is None and len(centres) > 2:
        centres = centres.mean() + np.sqrt(max(1 - chance, 0)) * (centres - centres.mean())
    return centres, units, variation

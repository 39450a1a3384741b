"""Chooses the law that a table follows."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from . import laws
from .domain import Domain, grid_of, has_levels, is_scalable
from .ties import Anova
from .variation import TINY, EntryRequest, mean, normal_scores

FEWEST_TO_POOL = 20
SIGNIFICANT = 0.01
LEAST_IDENTITY = 0.1  # The share of the variance that must lie between entries.
MOST_POOLED_LEVEL = 0.3  # The share of the variance that may lie between files.
FEWEST_FOR_A_CAP = 20
UNLIKELY_REPEATS = 0.1
USUAL_SHARE = 0.3
MOST_BY_CHANCE = 0.2  # Unchanged entries for each that changed; more could hide some that must not.


class DataModel:
    """What is fixed in a table, what varies, by how much and with what. Learning uses no randomness.

    `varies` marks the entries that are drawn. `kind` is "fixed", "pooled" (no entry has a lasting identity),
    "anchored" (each moves about its own mean) or "occasional" (each mostly holds a usual value).
    """

    def __init__(
        self,
        values: np.ndarray,
        axes: Sequence[np.ndarray] = (),
        *,
        afresh: bool = False,
        smooth: bool = False,
        profiles: np.ndarray | None = None,
    ) -> None:
        """`values` are files x entries, with time last and NaN for gaps. `axes` give each entry's members.

        `afresh` forgets which entry had which value, and `smooth` says that they are curves. `profiles`
        numbers each entry's line through time, such as one wind farm's, which stays within its own range.
        """
        self.values = values = np.atleast_2d(np.asarray(values, dtype=float))
        if np.isnan(values).all(axis=0).any():
            raise ValueError("Every entry needs a value in at least one file.")
        self.axes = _numbered(axes, values.shape[1])
        self.domain = Domain.of(values)
        self._files = ~np.isnan(values).all(axis=1)
        self._law = _learn(values[self._files], self.axes, afresh, smooth)
        self.varies, self.kind = self._law.varies, self._law.kind
        self._caps = (
            None if profiles is None else _caps(values, profiles if self.kind != "pooled" else 0 * profiles)
        )

    @property
    def variation(self) -> float:
        """A typical varying entry's standard deviation, over its mean size."""
        law: laws.Law | None = self._law
        while isinstance(law, laws.Partly):
            law = law.law
        if isinstance(law, laws.Assumed):
            return float(law.deviation)
        values = self.values[:, self.varies]
        values = np.where(np.isfinite(values), values, np.nan)
        if self.kind == "pooled":
            values = values.reshape(-1, 1)
        shown = (~np.isnan(values)).sum(axis=0) > 1
        sizes = np.maximum(mean(abs(values[:, shown]), axis=0), TINY)
        return float(np.median(np.nanstd(values[:, shown], axis=0, ddof=1) / sizes)) if shown.any() else 0.0

    def describe(self) -> str:
        """Words that follow "they vary", such as "by about 20%, mostly together"."""
        if self.kind == "fixed":
            return "not at all"
        values = self.values[:, self.varies]
        low, high = np.nanmin(values), np.nanmax(values)
        if self.kind == "pooled":
            return f"afresh in each file, between {low:g} and {high:g}"
        percent = f"{100 * self.variation:.{1 if self.variation < 0.1 else 2}g}"
        amount = f"by about {float(percent):g}%" if self.variation else f"between {low:g} and {high:g}"
        if self.kind == "occasional":
            return f"now and then, {amount}"
        return f"{amount}, mostly together" if self._law.together > 0.5 else amount

    def draw(
        self,
        rng: np.random.Generator,
        donors: np.ndarray | None = None,
        *,
        axes: Sequence[np.ndarray] | None = None,
        spread: float = 1.0,
        latent: np.ndarray | None = None,
    ) -> np.ndarray:
        """A value like that of each of the `donors`, for entries whose members are `axes`.

        `spread` multiplies the variation. Tables that get one `latent`, standard normal for each file, keep
        moving together.
        """
        donors = np.arange(self.values.shape[1]) if donors is None else np.asarray(donors, dtype=int)
        axes = [axis[donors] for axis in self.axes] if axes is None else _numbered(axes, len(donors))
        latent = rng.standard_normal(len(self.values)) if latent is None else latent
        drawn = self._law.draw(EntryRequest(rng, donors, axes, latent[self._files], spread))
        return drawn if self._caps is None or spread > 1 else drawn.clip(*self._caps[:, donors])


def _caps(values: np.ndarray, profiles: np.ndarray) -> np.ndarray:
    """For each entry, the least and most that its profile has; the table's, if it was seldom seen."""
    lows, highs = np.full(profiles.max() + 1, np.inf), np.full(profiles.max() + 1, -np.inf)
    np.minimum.at(lows, profiles, np.nanmin(values, axis=0))
    np.maximum.at(highs, profiles, np.nanmax(values, axis=0))
    seldom = np.bincount(profiles, (~np.isnan(values)).sum(axis=0)) < FEWEST_FOR_A_CAP
    lows[seldom], highs[seldom] = lows.min(), highs.max()
    return np.array([lows, highs])[:, profiles]


def _numbered(axes: Sequence[np.ndarray], entries: int) -> list[np.ndarray]:
    if any(np.shape(axis) != (entries,) for axis in axes):
        raise ValueError(f"An axis names one member for each of the {entries} entries.")
    return [np.unique(axis, return_inverse=True)[1] for axis in axes]


def _learn(
    values: np.ndarray, axes: Sequence[np.ndarray], afresh: bool = False, smooth: bool = False
) -> laws.Partly:
    if not values.size:
        return laws.Partly(np.zeros(values.shape[1]), np.zeros(values.shape[1], dtype=bool), None)
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    counts = (~np.isnan(values)).sum(axis=0)
    varies = (counts > 1) & ~np.isclose(low, high, rtol=1e-9, atol=0)
    # An entry that was seen once is taken to behave as most of the others do.
    varies |= (counts == 1) & (2 * varies.sum() >= (counts > 1).sum())
    if np.fmin.reduce(low) == np.fmax.reduce(high):
        varies[:] = False
    elif afresh or (varies.any() and _constant_by_chance(values, varies)):
        varies = counts > 0
    law = _law(values[:, varies], [axis[varies] for axis in axes], afresh, smooth) if varies.any() else None
    return laws.Partly(low, varies, law)


def _constant_by_chance(values: np.ndarray, varies: np.ndarray) -> bool:
    """Whether fresh draws from the pooled values would leave about as many entries unchanged."""
    seen = ~np.isnan(values)
    shares = np.unique(values[seen], return_counts=True)[1] / seen.sum()
    counts, entries = np.unique(seen.sum(axis=0), return_counts=True)
    expected = sum(n * np.sum(shares**count) for count, n in zip(counts, entries, strict=True) if count > 1)
    unchanged = np.count_nonzero(~varies & seen.any(axis=0))
    return unchanged <= min(expected + 3 * np.sqrt(expected), MOST_BY_CHANCE * varies.sum()) and _is_pooled(
        values
    )


def _law(values: np.ndarray, axes: Sequence[np.ndarray], afresh: bool, smooth: bool) -> laws.Law:
    seen = ~np.isnan(values)
    if len(values) == 1 and not afresh:
        scalable = is_scalable(values[0])
        if scalable.all():
            return laws.Assumed(values)
        return laws.Partly(
            values[0], scalable, _learn(values[:, scalable], [axis[scalable] for axis in axes])
        )
    if len(np.unique(values[seen])) == 2:
        return laws.Either(values, axes, afresh or _is_pooled(values))
    # A curve that touches zero or its rating does so in runs, and not now and then.
    if smooth and not np.isinf(values).any():
        return laws.Pooled(values, axes) if _is_pooled(values) else laws.Anchored(values, axes)
    for value in (np.inf, -np.inf, 0.0):
        if (values == value).any():
            return _apart(value, values, axes, afresh, often=False)
    if afresh or _is_pooled(values):
        levels, counts = np.unique(values[seen], return_counts=True)
        if counts.max() > max(USUAL_SHARE * counts.sum(), len(values)) and not has_levels(values[seen]):
            return _apart(levels[counts.argmax()], values, axes, afresh, often=True)
        return laws.Pooled(values, axes)
    if (usual := _usual(values)) is not None:
        holds = values == usual
        ratios = np.where(holds, np.nan, values / usual)
        changes = _learn(ratios, axes, afresh=_is_pooled(ratios[:, ~np.isnan(ratios).all(axis=0)]))
        flags = _flags(holds, seen, axes, afresh)
        return laws.Switched(usual, flags, laws.Relative(usual, changes, Domain.of(values)), often=True)
    return laws.Anchored(values, axes)


def _apart(
    value: float, values: np.ndarray, axes: Sequence[np.ndarray], afresh: bool, often: bool
) -> laws.Law:
    """When entries hold the value is one table, and what they are otherwise is another."""
    holds = values == value
    otherwise = _learn(np.where(holds, np.nan, values), axes, afresh)
    flags = _flags(holds, ~np.isnan(values), axes, afresh)
    return laws.Switched(np.full(values.shape[1], value), flags, otherwise, often)


def _flags(holds: np.ndarray, seen: np.ndarray, axes: Sequence[np.ndarray], afresh: bool) -> laws.Law:
    """These entries are known to vary, so a rare event that shows no preference may befall any of them."""
    flags = np.where(seen, holds, np.nan)
    return _learn(flags, axes, afresh or _is_pooled(flags, most_level=1))


def _is_pooled(values: np.ndarray, most_level: float = MOST_POOLED_LEVEL) -> bool:
    """Whether neither the entries nor the files differ by much more than chance."""
    values = values[:, ~np.isnan(values).all(axis=0)]
    scores = normal_scores(values)
    anova, entries = Anova.of_entries(scores), values.shape[1]
    if anova.freedom < 1:
        return entries > 1
    if np.count_nonzero(~np.isnan(values)) < FEWEST_TO_POOL or entries < 2:
        return False
    level = np.var(mean(scores, axis=1)) / max(mean(scores**2), TINY) - 1 / entries
    return bool(level < most_level) and not anova.explains(LEAST_IDENTITY, SIGNIFICANT)


def _usual(values: np.ndarray) -> np.ndarray | None:
    """Each entry's most frequent value, if values repeat far more often than their grid explains."""
    counts = (~np.isnan(values)).sum(axis=0)
    repeats = np.array([(values == line).sum(axis=0) for line in values])
    pairs = np.maximum(counts * (counts - 1), 1)
    observed = ((repeats.sum(axis=0) - counts) / pairs).mean()
    deviations = np.sqrt(mean((values - mean(values, axis=0)) ** 2, axis=0))
    chance = np.minimum(grid_of(values) / np.maximum(2 * np.sqrt(np.pi) * deviations, TINY), 1)
    # Where whole files repeat, the entries move together and hold no usual value.
    distinct_files = len({line.tobytes() for line in values}) == len(values)
    if observed < 2 * (chance * (counts > 1)).mean() + UNLIKELY_REPEATS or not distinct_files:
        return None
    # Among equally frequent values, take one that other entries have too, and then the most central.
    _, level, frequency = np.unique(values, return_inverse=True, return_counts=True)
    shared = frequency[level].reshape(values.shape)
    distance = abs(values - np.nanmedian(values, axis=0))
    best = np.lexsort((distance, -shared, -repeats), axis=0)[0]
    return values[best, np.arange(values.shape[1])]

"""Splits deviations into what a file's entries share and what is each entry's own."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import special

FEWEST_FOR_FACTORS = 3
FEWEST_FOR_PERSISTENCE = 20
LEAST_FREEDOM = 3
MOST_PERSISTENCE = 0.98
NOISE_MARGIN = 1.2
TINY = 1e-12


@dataclass(frozen=True)
class EntryRequest:
    """The entries wanted from one draw."""

    rng: np.random.Generator
    donors: np.ndarray
    axes: Sequence[np.ndarray]
    latent: np.ndarray
    spread: float

    def part(self, wanted: np.ndarray, donors: np.ndarray) -> EntryRequest:
        return replace(self, donors=donors, axes=[axis[wanted] for axis in self.axes])


class Variation:
    """Deviations as factors common to a file, factors common to a file and a member, and a residual.

    Only the first are mixtures of the files. The others are drawn anew with the spread seen.
    """

    def __init__(self, deviations: np.ndarray, axes: Sequence[np.ndarray], is_centred: bool) -> None:
        """If `is_centred`, deviations are from each entry's own mean, so entries can respond differently."""
        files, entries = deviations.shape
        seen = ~np.isnan(deviations)
        # Deviations from a mean of few files understate the spread.
        counts = seen.sum(axis=0)
        rest = deviations * np.sqrt(counts / np.maximum(counts - 1, 1)) if is_centred else deviations
        if is_centred:
            rest = np.where(counts > 1, rest, np.nan)
        self.total = float(mean(rest**2))
        shared, level, rest = _factor(rest, np.zeros(entries, dtype=int))
        if is_centred and entries == 1:  # All that a lone number does, it does with its file.
            shared, level, rest = self.total, np.nan_to_num(rest), 0 * rest
        self.common = np.zeros((files, 1)) + level * np.sqrt(shared / np.maximum(mean(level**2), TINY))
        self.members = []
        for axis in axes:
            variance, _, rest = _factor(rest, axis)
            self.members.append(np.sqrt(variance))
        self.persistence = persistence_of(rest)
        self.own = np.full(entries, np.sqrt(mean(rest**2)))
        if is_centred and files > 2 and entries >= FEWEST_FOR_FACTORS:
            independent = entries * (1 - self.persistence**2) / (1 + self.persistence**2)
            patterns, rest, rank = _patterns(rest, independent)
            self.common = self.common + patterns
            self.own = moderated(rest, np.maximum(counts - 1 - rank, 1))
            self.persistence = persistence_of(rest)
        self._persistences = np.full(entries, self.persistence)
        if self.persistence and axes:
            self._persistences = _own_persistences(rest, axes[0], self.persistence)
        # What a file shows only once has an uncertain mean and spread, so the next may lie further out.
        doubt = np.sqrt((files + 1) / max(files - 1, 1)) if is_centred else 1.0
        self.freedom = max(files - 1, LEAST_FREEDOM) if is_centred and entries < FEWEST_FOR_FACTORS else 0
        self.common = np.broadcast_to(self.common * doubt / np.sqrt(files), (files, entries))
        self.own *= doubt if entries < FEWEST_FOR_FACTORS else 1

    @property
    def together(self) -> float:
        """The share of the variance that is common to a file."""
        common = (self.common**2).sum(axis=0).mean()
        return float(common / max(common + np.square(self.members).sum() + np.mean(self.own**2), TINY))

    def reweigh(self, wanted: Callable[[float], float]) -> None:
        """Replaces the share of the variance that entries have in common by a function of it."""
        shared, own = (
            (self.common**2).sum(axis=0).mean() + np.square(self.members).sum(),
            np.mean(self.own**2),
        )
        if shared and own:
            share = wanted(shared / (shared + own))
            self.own = self.own * np.sqrt((1 - share) / share * shared / own)

    def draw(self, request: EntryRequest) -> np.ndarray:
        rng, donors = request.rng, request.donors
        noise = smooth_noise(rng, self._persistences[donors])
        drawn = (request.latent @ self.common)[donors] + self.own[donors] * noise
        if self.freedom:  # With nothing to pool, the spread is itself a guess, as in Student's t.
            unit = np.sqrt(np.maximum((self.common**2).sum(axis=0) + self.own**2, TINY))[donors]
            drawn = unit * special.stdtrit(self.freedom, special.ndtr(np.clip(drawn / unit, -6, 6)))
        for deviation, axis in zip(self.members, request.axes, strict=True):
            drawn += deviation * rng.standard_normal(axis.max(initial=0) + 1)[axis]
        return drawn

    def standard(self, request: EntryRequest) -> np.ndarray:
        """A draw in which every entry is standard normal."""
        variance = (self.common**2).sum(axis=0) + self.own**2 + np.square(self.members).sum()
        if not variance.all():
            return request.rng.standard_normal(len(request.donors))
        return self.draw(request) / np.sqrt(variance[request.donors])


def smooth_noise(rng: np.random.Generator, persistences: np.ndarray) -> np.ndarray:
    """Standard normal numbers, each with the given correlation to the one before."""
    noise, carried = rng.standard_normal(len(persistences)), persistences.copy()
    if persistences.any():
        # Each is its predecessor times the persistence plus news, summed by doubling the reach.
        noise[1:] *= np.sqrt(1 - persistences[1:] ** 2)
        for reach in 2 ** np.arange(int(np.log2(len(noise))) + 1):
            noise[reach:] += carried[reach:] * noise[:-reach]
            carried[reach:] = carried[reach:] * carried[:-reach]
    return noise


def autocorrelations(lines: np.ndarray, fewest_pairs: int) -> np.ndarray:
    """By lag from 0, pooled over the lines, while there are enough pairs and a third of a line overlaps."""
    moves = lines - mean(lines, axis=1)[:, None]
    deviations = np.sqrt(mean(moves**2, axis=1))
    varies = deviations > 1e-9 * mean(abs(lines), axis=1)
    scores, length = moves[varies] / deviations[varies, None], lines.shape[1]
    products, pairs = (
        np.fft.irfft(np.square(abs(np.fft.rfft(each, 2 * length))).sum(axis=0))[: 2 * length // 3 + 1]
        for each in (np.nan_to_num(scores), 1.0 * ~np.isnan(scores))
    )
    enough = np.logical_and.accumulate(pairs.round() >= fewest_pairs)
    return products[enough] / pairs[enough]


def mean(values: np.ndarray, axis: int | None = None) -> np.ndarray:
    """The mean of what is not NaN, and 0 where all is."""
    return np.nansum(values, axis=axis) / np.maximum((~np.isnan(values)).sum(axis=axis), 1)


def normal_scores(values: np.ndarray) -> np.ndarray:
    seen = ~np.isnan(values)
    _, level, counts = np.unique(values[seen], return_inverse=True, return_counts=True)
    scores = np.full(values.shape, np.nan)
    scores[seen] = special.ndtri((np.cumsum(counts) - counts / 2) / seen.sum())[level]
    return scores - mean(scores)


def file_levels(values: np.ndarray) -> np.ndarray:
    """How far each file lies above the others, judged on the entries that they share."""
    levels = np.zeros((len(values), 1))
    for _ in range(8 if np.isnan(values).any() else 1):
        levels = mean(values - mean(values - levels, axis=0), axis=1)[:, None]
    return levels


def centred(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each value less the mean of its group."""
    return values - (np.bincount(groups, values) / np.maximum(np.bincount(groups), 1))[groups]


def moderated(deviations: np.ndarray, freedom: np.ndarray, sizes: np.ndarray | None = None) -> np.ndarray:
    """Each entry's root mean square, pooled with the others' as far as they differ only by chance.

    With `sizes`, the pooled value is a power of the entry's size.
    """
    variances = mean(deviations**2, axis=0)
    known = variances > TINY * variances.max(initial=0)
    if not known.any():
        return np.zeros(len(variances))
    half = np.maximum(freedom, 1) / 2
    logs = np.log(np.where(known, variances, 1)) - special.digamma(half) + np.log(half)
    pooled = np.full(len(logs), logs[known].mean())
    if sizes is not None and sizes.any():
        scales = np.log(np.maximum(sizes, sizes[sizes > 0].min()))
        scales -= scales[known].mean()
        pooled += scales * np.clip(
            scales[known] @ logs[known] / max(scales[known] @ scales[known], TINY), 0, 2
        )
    chance = special.polygamma(1, half)
    real = max(np.var((logs - pooled)[known]) - chance[known].mean(), 0)
    result = np.exp(pooled + known * real / (real + chance) * (logs - pooled))
    return np.sqrt(result * (variances / result)[known].mean())


def _factor(values: np.ndarray, members: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
    """The variance of a factor for each file and member, its estimates, and what it leaves."""
    seen, count = ~np.isnan(values), members.max(initial=0) + 1
    cells = (np.arange(len(values))[:, None] * count + members)[seen]
    sizes = np.bincount(cells, minlength=len(values) * count).reshape(-1, count)
    means = np.bincount(cells, values[seen], sizes.size).reshape(sizes.shape) / np.maximum(sizes, 1)
    total, groups = seen.sum(), np.count_nonzero(sizes)
    if total < 2 * groups or not total:
        return 0.0, np.zeros(sizes.shape), values
    rest = values - means[:, members]
    within = np.nansum(rest**2) / (total - groups)
    variance = ((sizes * means**2).sum() - groups * within) / total
    if variance <= within * np.sqrt(2 * groups) / total:  # Within one standard error of none.
        return 0.0, np.zeros(sizes.shape), values
    return float(variance), means, rest * np.sqrt(total / (total - groups))


def _patterns(values: np.ndarray, independent: float) -> tuple[np.ndarray, np.ndarray, int]:
    """The principal components that stand out from noise, the rest at its full size, and their number."""
    filled, freedom = np.nan_to_num(values), len(values) - 1
    powers, directions = np.linalg.eigh(filled @ filled.T)
    powers, directions = np.maximum(powers[:0:-1], 0), directions[:, :0:-1]
    most = min(freedom, values.shape[1] - 1)
    for rank in range(most):
        # The largest eigenvalue of pure noise, by the Marchenko-Pastur law.
        edge = NOISE_MARGIN * (1 + np.sqrt((freedom - rank) / independent)) ** 2
        noise = powers[rank + 1 : most].mean() if rank + 1 < most else powers[rank]
        if powers[rank] <= max(edge**2 * noise, TINY * powers[0]):
            break
    kept = directions[:, :rank]
    parts = kept.T @ filled
    real = np.sqrt(1 - powers[rank:].mean() / powers[:rank])
    return (kept * real) @ parts, (values - kept @ parts) * np.sqrt(freedom / (freedom - rank)), rank


def _own_persistences(values: np.ndarray, members: np.ndarray, pooled: float) -> np.ndarray:
    """For each entry, that of its member, since a river is steadier than the wind."""
    steps = np.square(np.diff(values, prepend=np.nan))
    steps[:, 1:][:, members[1:] != members[:-1]] = np.nan
    pairs = np.bincount(members, (~np.isnan(steps)).sum(axis=0))
    changes = np.bincount(members, np.nansum(steps, axis=0)) / np.maximum(pairs, 1)
    variances = np.bincount(members, mean(values**2, axis=0)) / np.maximum(np.bincount(members), 1)
    own = 1 - changes / 2 / np.maximum(variances, TINY)
    return np.where(pairs < FEWEST_FOR_PERSISTENCE, pooled, own.clip(0, MOST_PERSISTENCE))[members]


def persistence_of(values: np.ndarray) -> float:
    """The correlation between neighbouring entries, if it is clearly positive."""
    products = values[:, 1:] * values[:, :-1]
    pairs = np.count_nonzero(~np.isnan(products))
    correlation = mean(products) / max(mean(values**2), TINY)
    clear = pairs >= FEWEST_FOR_PERSISTENCE and correlation > max(4 / np.sqrt(pairs), 0.2)
    return float(min(correlation, MOST_PERSISTENCE)) if clear else 0.0

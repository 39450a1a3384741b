"""Finds how a table's numbers go with other numbers, and with the groups that its entries belong to."""

from __future__ import annotations

import numpy as np
from scipy import special

from milpkit_plugins.structure.hashing import colour, grouped

from .pool import Pool
from .variation import TINY, centred, file_levels

LEAST_T, LEAST_GAIN, MOST_PREDICTORS = 4.0, 0.02, 4
SIGNIFICANT = 1e-3
FEWEST_MATCHES, LONGEST_CHAIN = 4, 3


def regression(predictors: np.ndarray, scores: np.ndarray, files: np.ndarray) -> dict[int, float]:
    """The weights of the predictors that forward selection keeps, on the differences within files."""
    known, wanted = np.array([centred(line, files) for line in predictors]), centred(scores, files)
    chosen, rest, others = list[int](), wanted, known
    while len(chosen) < min(MOST_PREDICTORS, len(predictors)):
        norms = np.square(others).sum(axis=1)
        gains = np.where(norms > 1e-9, (others @ rest) ** 2 / np.maximum(norms, 1e-9), 0)
        best, freedom = int(gains.argmax()), len(scores) - len(np.unique(files)) - len(chosen) - 1
        noise = (rest @ rest - gains[best]) / max(freedom, 1)
        if freedom < 3 or gains[best] <= max(LEAST_T**2 * noise, LEAST_GAIN * (wanted @ wanted)):
            break
        chosen.append(best)
        unit = others[best] / np.sqrt(norms[best])
        rest, others = rest - (rest @ unit) * unit, others - np.outer(others @ unit, unit)
    return dict(zip(chosen, np.linalg.lstsq(known[chosen].T, wanted)[0], strict=True)) if chosen else {}


class Matching:
    """Predictive mean matching, by which a tie of any form survives: cheap lanes keep their dear tolls."""

    def __init__(self, predictions: np.ndarray, tolerance: float) -> None:
        self._order = np.argsort(predictions, kind="stable")
        own, more = predictions[self._order], FEWEST_MATCHES + int(np.sqrt(len(predictions)) / 2)
        self._borders = (own[1:] + own[:-1]) / 2
        # Around each entry: those with the same prediction, and a few more within the tolerance.
        self._starts = np.maximum(own.searchsorted(own - tolerance), own.searchsorted(own) - more)
        self._ends = np.minimum(
            own.searchsorted(own + tolerance, "right"), own.searchsorted(own, "right") + more
        )

    def donors(self, predictions: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """For each prediction, one of the entries whose own are nearest."""
        nearest = self._borders.searchsorted(predictions)
        return self._order[rng.integers(self._starts[nearest], self._ends[nearest])]


class Anova:
    """How far some groups' means differ. `spent` degrees of freedom went into making the values."""

    def __init__(self, values: np.ndarray, groups: np.ndarray, spent: int = 0, count: int = 0) -> None:
        sizes = np.bincount(groups, minlength=count)
        self.means, used = np.bincount(groups, values, count) / sizes.clip(1), np.count_nonzero(sizes)
        self.freedom = len(values) - used - spent
        between = max(sizes @ (self.means - values.mean()) ** 2 / max(used - 1, 1), TINY)
        within = max(np.square(values - self.means[groups]).sum() / max(self.freedom, 1), TINY)
        self.share = (between - within) / (between + (len(values) / used - 1) * within)
        """Of the variance, that which lies between the groups."""
        self.reliability = max(1 - within / between, 0.0)
        """The share of the differences between the means that is not chance."""
        is_testable = used > 1 and self.freedom > 0
        self.p_value = special.fdtrc(used - 1, self.freedom, between / within) if is_testable else 1.0

    @classmethod
    def of_entries(cls, lines: np.ndarray) -> Anova:
        """For files x entries, net of the files' levels."""
        seen = ~np.isnan(lines)
        return cls((lines - file_levels(lines))[seen], seen.nonzero()[1], len(lines) - 1)

    def explains(self, share: float, level: float = SIGNIFICANT) -> bool:
        return bool(self.share >= share and self.p_value <= level)


def correlated_steps(
    pool: Pool, classes: np.ndarray, leaders: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Standard normal steps for a pool's first entries, which keep ties such as a weight's to its profit.

    Each row of `leaders` gives every entry another one, or itself. A step is correlated with a leader's step
    as their classes' ranks are, for the leader with the stronger correlation.
    """
    own = np.arange(len(classes))
    shares = pool.shares(own)
    pairs = [np.where(leader == own, 0, _correlation(shares, classes, leader)) for leader in leaders]
    strongest = np.argmax(np.abs(pairs), axis=0)
    leader, correlation = leaders[strongest, own], np.array(pairs)[strongest, own]
    steps = noise = rng.standard_normal(len(own))
    for _ in range(LONGEST_CHAIN):
        steps = correlation * steps[leader] + np.sqrt(1 - correlation**2) * noise
    return steps


def _correlation(shares: np.ndarray, classes: np.ndarray, leader: np.ndarray) -> np.ndarray:
    """Between entries and their leaders, within each pair of classes."""
    pair = grouped(colour(classes, classes[leader], leader == np.arange(len(leader))))
    a, b = centred(shares, pair), centred(shares[leader], pair)
    norms = np.sqrt(np.bincount(pair, a * a) * np.bincount(pair, b * b))
    return (np.bincount(pair, a * b) / np.maximum(norms, 1e-9)).clip(-1, 1)[pair]

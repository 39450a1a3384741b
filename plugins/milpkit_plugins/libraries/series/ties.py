"""Finds the numbers that follow another in every file, and tells that from coincidence."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from milpkit_plugins.structure.hashing import groups
from milpkit_plugins.synthesis.table import grid_of

TOLERANCE = 1e-6
FINEST = 1e5  # The most levels that the tolerance can tell apart.
# The expected number of chance matches for a number: any tie is believed below the first, and below the
# second if most of its table is tied.
UNLIKELY, PLAUSIBLE = 1e-3, 0.25
DIGITS = 12
ROUNDING = 0.75  # Half a step, and some more since the factor is itself estimated.
FILES_SEARCHED, NEIGHBOURS, MOST_TABLES, SAMPLE = 6, 4, 30, 200


@dataclass(eq=False)
class Ties:
    """Each number is `factor` times its leader plus `offset`, rounded to `step`. A leader leads itself."""

    leader: np.ndarray
    factor: np.ndarray
    offset: np.ndarray
    step: np.ndarray

    @classmethod
    def none(cls, count: int) -> Ties:
        return cls(np.arange(count), np.ones(count), np.zeros(count), np.zeros(count))

    @property
    def leads(self) -> np.ndarray:
        return self.leader == np.arange(len(self.leader))

    def apply(self, values: np.ndarray) -> np.ndarray:
        """All values, from those of the leaders."""
        result = self.factor * values[self.leader] + self.offset
        rounded = self.step > 0
        result[rounded] = np.round(result[rounded] / self.step[rounded]) * self.step[rounded]
        computed = ((abs(self.factor) != 1) | (self.offset != 0) | rounded) & (result != 0)
        unit = 10 ** np.maximum(DIGITS - np.ceil(np.log10(abs(result[computed]))), 0)
        result[computed] = np.round(result[computed] * unit) / unit
        return result + 0.0

    def join(
        self, followers: np.ndarray, leaders: np.ndarray, factor: np.ndarray, offset: np.ndarray
    ) -> None:
        """Those that the followers led go with them."""
        link = Ties.none(len(self.leader))
        link.leader[followers], link.factor[followers], link.offset[followers] = leaders, factor, offset
        self.offset = self.offset + self.factor * link.offset[self.leader]
        self.factor = self.factor * link.factor[self.leader]
        self.leader = link.leader[self.leader]


def find_ties(values: np.ndarray, tables: np.ndarray, ends: np.ndarray) -> Ties:
    """`ends` pairs lower limits with upper ones, whose ties need no proof."""
    ties = Ties.none(values.shape[1])
    usable = np.isfinite(values).all(axis=0) & (values != values[0]).any(axis=0)
    equal = (values[:, ends[0]] == values[:, ends[1]]).all(axis=0)
    ties.join(ends[1, equal], ends[0, equal], np.ones(equal.sum()), np.zeros(equal.sum()))
    lower, upper = ends[:, ~equal & usable[ends].all(axis=0)]
    (ours, own_unit), (theirs, unit) = (_patterns(values[:, end] - values[0, end]) for end in (upper, lower))
    alike, factor = (abs(ours - theirs) <= TOLERANCE).all(axis=0), own_unit / unit
    alike &= (len(values) > 2) | np.isclose(factor, 1)  # Any two points lie on a line.
    offset = values[0, upper] - factor * values[0, lower]
    ties.join(upper[alike], lower[alike], factor[alike], offset[alike])
    for relation in ("equal", "proportional", "shifted")[: len(values)]:
        if len(free := np.flatnonzero(usable & ties.leads)):
            followers, leaders, factor, offset = _exact(values[:, free], tables[free], relation)
            ties.join(free[followers], free[leaders], factor, offset)
    followers = np.flatnonzero(usable & ~ties.leads)
    linear = ties.factor[followers] * values[:, ties.leader[followers]] + ties.offset[followers]
    inexact = followers[~np.isclose(linear, values[:, followers], rtol=1e-11, atol=0).all(axis=0)]
    for members in groups(tables[inexact]):
        ties.step[inexact[members]] = grid_of(values[:, inexact[members]])
    if len(values) > 2:
        _join_rounded(ties, values, np.where(usable & ties.leads, tables, -1))
    return ties


def divisors(values: np.ndarray) -> np.ndarray:
    """The greatest common divisor of each column, to a millionth; 0 if it has none."""
    scaled = np.where(abs(values) < 1e12, values, np.pi) * 1e6
    whole = np.isclose(scaled, scaled.round(), rtol=1e-15, atol=1e-4).all(axis=0)
    return whole * np.gcd.reduce(scaled.round().astype(np.int64), axis=0) / 1e6


def _exact(values: np.ndarray, tables: np.ndarray, relation: str) -> tuple[np.ndarray, ...]:
    files, count = values.shape
    origin = values[0] if relation == "shifted" else np.zeros(count)
    moves = values - origin
    pattern, unit = _patterns(moves)
    size = abs(unit)

    # A pattern on a grid of so many levels, with so many values free, is matched by chance this often.
    span = size if relation == "proportional" else np.ptp(values, axis=0)
    levels = np.minimum(span / np.maximum(divisors(moves), span / FINEST) + 1, FINEST)
    free = files - ("equal", "proportional", "shifted").index(relation)
    if relation != "proportional":
        repeats = (np.diff(np.sort(values, axis=0), axis=0) == 0).sum(axis=0)
        chance = levels ** -np.maximum(free - repeats, 0.0) * 0.5 ** np.minimum(repeats, free)
    else:
        chance = levels ** -float(free)

    # The coarsest leads, since the others may be its multiples, rounded.
    fractional = (values != values.round()).any(axis=0)
    order, leader = np.lexsort((fractional, levels.round())), np.empty(count, dtype=int)
    pattern = np.vstack([pattern, np.log(size) * 1e3]) if relation == "equal" else pattern
    leader[order] = order[_first_alike(pattern[:, order])]
    matched = np.bincount(leader, minlength=count)[leader] > 1
    believed = np.zeros(count, dtype=bool)
    for members in groups(tables):
        expected = len(np.unique(leader[members])) * chance[members]
        usual = np.median(expected) < PLAUSIBLE and matched[members].mean() > 0.5
        believed[members] = usual | (expected < UNLIKELY)
    followers = np.flatnonzero(believed & (leader != np.arange(count)))
    leaders = leader[followers]
    factor = unit[followers] / unit[leaders]
    factor = np.sign(factor) if relation == "equal" else factor
    return followers, leaders, factor, origin[followers] - factor * origin[leaders]


def _patterns(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Columns in a form that their multiples share, and what each was divided by."""
    size = abs(values).max(axis=0)
    unit = size * np.sign(values[(abs(values) > 1e-3 * size).argmax(axis=0), np.arange(len(size))])
    return values / unit, unit


def _first_alike(patterns: np.ndarray) -> np.ndarray:
    """For each column, the first that equals it within the tolerance."""
    order = np.argsort(np.random.default_rng(0).uniform(1, 2, len(patterns)) @ patterns, kind="stable")
    begins = np.append(True, abs(np.diff(patterns[:, order], axis=1)).max(axis=0, initial=0) > TOLERANCE)
    first = np.empty(len(order), dtype=int)
    first[order] = np.minimum.reduceat(order, np.flatnonzero(begins))[np.cumsum(begins) - 1]
    return first


def _join_rounded(ties: Ties, values: np.ndarray, tables: np.ndarray) -> None:
    """Ties a table to others that it is a rounded multiple of, as a cost in cents to a demand."""
    rounded = []
    for members in sorted(groups(tables), key=len, reverse=True)[:MOST_TABLES]:
        if tables[members[0]] >= 0 and (step := grid_of(values[:, members])):
            rounded.append((np.median(np.ptp(values[:, members], axis=0)) / step, step, members))
    # The finest first, since the coarser of two such tables also looks like a rounded multiple of the other.
    for levels, step, members in sorted(rounded, key=lambda table: -table[0]):
        tables = np.where(tables == tables[members[0]], -1, tables)
        others = np.flatnonzero(tables >= 0)
        if not len(others) or len(others) * (4 * ROUNDING / levels) ** (len(values) - 1) > PLAUSIBLE:
            continue
        tree = KDTree(_directions(values[:FILES_SEARCHED, others]), balanced_tree=False)
        sample = members[:: len(members) // SAMPLE + 1]
        if len(_multiples(values, sample, others, tree, step)[0]) > len(sample) / 2:
            followers, leaders, factors = _multiples(values, members, others, tree, step)
            ties.step[np.isin(ties.leader, followers) & (abs(ties.factor) == 1) & (ties.offset == 0)] = step
            ties.join(followers, leaders, factors, np.zeros(len(followers)))


def _multiples(
    values: np.ndarray, members: np.ndarray, others: np.ndarray, tree: KDTree, step: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The members that are rounded multiples of others, those others, and the factors."""
    ranks = range(1, min(NEIGHBOURS, len(others)) + 1)
    near = others[tree.query(_directions(values[:FILES_SEARCHED, members]), ranks)[1]]
    own, theirs = values[:, members, None], values[:, near]
    factors = (own * theirs).sum(axis=0) / (theirs**2).sum(axis=0)
    errors = abs(own - factors * theirs).max(axis=0)
    best = np.arange(len(members)), errors.argmin(axis=1)
    fits = (errors[best] <= ROUNDING * step) & (factors[best] != 0)
    return members[fits], near[best][fits], factors[best][fits]


def _directions(values: np.ndarray) -> np.ndarray:
    lengths = np.linalg.norm(values, axis=0)
    return (values / np.copysign(np.where(lengths, lengths, 1), values.sum(axis=0))).T

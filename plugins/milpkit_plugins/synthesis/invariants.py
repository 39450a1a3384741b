"""What holds within and between tables in every target, and is made to hold in each draw."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from milpkit_plugins.algebra import Data, Keys

from .draft import Draft
from .examples import SAMPLE, embeddings, sample
from .table import snap
from .table_profile import TableProfile, lines_along

FEWEST_STEPS = 10
UNLIKELY = 1e-3
COARSE_STEP = 0.01
"""On such a grid, shares reach 1 by chance."""


@dataclass(frozen=True)
class Monotonicity:
    """The values only rise, or only fall, along an axis."""

    table: TableProfile
    axis: int
    sign: int

    @classmethod
    def find(cls, table: TableProfile) -> Iterator[Monotonicity]:
        for axis, name in enumerate(table.sets):
            if table.lasts and name not in table.examples.usage.timelike and table.stays:
                continue
            rows = np.flatnonzero(table.file == table.file[0] if table.agrees else table.file >= 0)[:SAMPLE]
            order, lines = _lines(table.keys.take(rows), axis)
            steps = np.diff(np.nan_to_num(table.values[rows][order]))[np.diff(lines) == 0]
            signs = np.unique(np.sign(steps[steps != 0]))
            if len(signs) == 1 and np.count_nonzero(steps) >= FEWEST_STEPS:
                yield cls(table, axis, int(signs[0]))

    def restore(self, draft: Draft) -> None:
        entries = draft.data.tables[self.table.name]
        order, lines = _lines(entries.keys, self.axis)
        values = entries.values[order]
        entries.values[order] = values[np.lexsort((self.sign * values, lines))]


@dataclass(frozen=True)
class Peak:
    """Each file's values are shares of its largest, as those of a solar profile often are."""

    table: TableProfile

    @classmethod
    def find(cls, table: TableProfile) -> Iterator[Peak]:
        differs_between_files = table.examples.files > 1 and not (table.stays or table.is_seen_once)
        # A coarse table, such as one of flags, reaches 1 in every file by chance.
        if not (table.sets and differs_between_files and table.domain.step < COARSE_STEP):
            return
        peaks = np.zeros(table.examples.files)
        np.maximum.at(peaks, table.file, table.values)
        if (peaks == 1).all():
            yield cls(table)

    def restore(self, draft: Draft) -> None:
        entries = draft.data.tables[self.table.name]
        if (peak := entries.values.max(initial=0)) > 0:
            entries.values = self.table.domain.round(entries.values / peak)


@dataclass(frozen=True)
class Ordering:
    """Each entry is on one side of another table's, as a minimum is below its maximum."""

    table: TableProfile
    other: TableProfile
    way: tuple[int, ...]
    sign: int
    gap: float

    @classmethod
    def find(cls, table: TableProfile, others: Sequence[TableProfile]) -> Iterator[Ordering]:
        rows = sample(len(table.values), SAMPLE)
        columns, own = table.keys.take(rows).columns, table.values[rows]
        for other in others:
            overlap = other.domain.low <= table.domain.high and table.domain.low <= other.domain.high
            if not (overlap and other.constraining == table.constraining) or other.is_flag or table.is_flag:
                continue
            for way in embeddings(other.sets, table.sets):
                theirs = other.at(table.examples.data, columns, way)
                both = np.isfinite(own) & np.isfinite(theirs)
                gaps = own[both] - theirs[both]
                if len(gaps) >= FEWEST_STEPS and gaps.any() and (gaps.min() >= 0 or gaps.max() <= 0):
                    yield cls(table, other, way, int(np.sign(gaps.sum())), table.domain.step * gaps.all())

    @cached_property
    def _meets(self) -> np.ndarray:
        """Marks the lasting entries that always equal the other's, as those of a plant that must run do."""
        table = self.table
        theirs = self.other.at(table.examples.data, table.keys.columns, self.way)
        return table.in_every_file(table.values == theirs)

    def restore(self, draft: Draft) -> None:
        entries = draft.data.tables[self.table.name]
        limits = self.other.at(draft.data, entries.keys.columns, self.way)
        wrong = self.sign * entries.values < self.sign * limits + self.gap / 2
        if self.table.lasts and self.other.lasts and not draft.anonymous and self._meets.any():
            wrong |= self._meets[self.table.donor_entries(draft, entries.keys)]
        wrong &= np.isfinite(limits)
        limits, step = limits[wrong], self.table.domain.step
        if step:
            steps = self.sign * limits / step
            limits = self.sign * step * (np.floor(steps + 1e-9) + 1 if self.gap else np.ceil(steps - 1e-9))
        entries.values[wrong] = self.table.domain.round(limits)


@dataclass(frozen=True)
class FixedTotal:
    """For each choice of the `kept` axes, the entries add up to one number, such as 0 or 1."""

    table: TableProfile
    kept: tuple[int, ...]
    total: float
    entries: float
    """How many make up a total."""

    @classmethod
    def find(cls, table: TableProfile) -> FixedTotal | None:
        if table.constant or table.has_infinities or table.is_flag or not table.sets:
            return None
        axes = range(len(table.sets))
        for kept in dict.fromkeys([*itertools.combinations(axes, len(axes) - 1), ()]):
            _, sums, _ = _sums(table.keys, table.values, kept)
            total, slack = round(float(np.median(sums)), 6), 1e-9 * max(table.domain.high, 1)
            # Few small whole numbers often have the same sum by chance.
            deviation = table.values.std() * np.sqrt(len(table.values) / len(sums))
            chance = min(table.domain.step / max(deviation, 1e-12), 1) ** (len(sums) - 1)
            is_evident = total in (0, 1, 100) or (not table.agrees and chance < UNLIKELY)
            if is_evident and len(sums) < len(table.values) and np.allclose(sums, total, rtol=0, atol=slack):
                return cls(table, kept, total, len(table.values) / len(sums))
        return None

    @property
    def is_whole(self) -> bool:
        """Whether the entries are shares of a whole, however many they are."""
        return self.total in (1, 100)

    def restore(self, data: Data, factors: Mapping[str, float]) -> None:
        entries, table = data.tables[self.table.name], self.table
        _, sums, groups = _sums(entries.keys, entries.values, self.kept)
        if self.total:
            wanted = np.full(len(sums), self.total * factors.get(table.name, 1))
            if not self.is_whole:
                wanted *= len(groups) / len(sums) / self.entries
            entries.values = _shared_out(entries.values, groups, wanted, table)
            return
        parts = [np.maximum(sign * entries.values, 0) for sign in (1, -1)]
        given, taken = (np.bincount(groups, part) for part in parts)
        wanted = np.where(given * taken > 0, (given + taken) / 2, 0)
        supplies, demands = (_shared_out(part, groups, wanted, table) for part in parts)
        entries.values = supplies - demands

    def describe(self) -> str:
        return f"{self.table.name} adds up to {self.total:g}, as in every target."


@dataclass(frozen=True)
class Balance:
    """Two tables have the same total, for each choice of the axes that they share."""

    profiles: tuple[TableProfile, TableProfile]
    kept: tuple[tuple[int, ...], tuple[int, ...]]

    @classmethod
    def find(cls, one: TableProfile, other: TableProfile) -> Balance | None:
        if one.is_flag or other.is_flag or not (one.constraining and other.constraining):
            return None
        totals = [np.bincount(each.file, each.values, each.examples.files) for each in (one, other)]
        if not (np.isfinite(totals).all() and totals[0].all() and np.allclose(totals[0], totals[1], 1e-9)):
            return None
        common = [name for name in one.sets if name in other.sets]
        for count in range(len(common), -1, -1):
            for names in itertools.combinations(common, count):
                kept = tuple(map(one.sets.index, names)), tuple(map(other.sets.index, names))
                ours, theirs = _sums(one.keys, one.values, kept[0]), _sums(other.keys, other.values, kept[1])
                same = len(ours[1]) == len(theirs[1]) and np.allclose(ours[1], theirs[1], rtol=1e-9)
                if same and (len(ours[1]) < max(len(one.values), len(other.values))):
                    return cls((one, other), kept) if min(one.domain.low, other.domain.low) >= 0 else None
        return None

    def restore(self, data: Data, chosen: Mapping[str, float], held: Collection[str] = ()) -> None:
        """The table whose factor was `chosen` leads; or else one that is held or fixed, or the larger."""
        ranks = [(chosen.get(s.name, 1) != 1, s.name in held, s.stays, len(s.values)) for s in self.profiles]
        leads = int(ranks[1] > ranks[0])
        leader, follower = (data.tables[self.profiles[k].name] for k in (leads, 1 - leads))
        theirs, wanted, _ = _sums(leader.keys, leader.values, self.kept[leads])
        ours, _, groups = _sums(follower.keys, follower.values, self.kept[1 - leads])
        wanted = np.append(wanted, 0)[theirs.find(ours.columns)]
        follower.values = _shared_out(follower.values, groups, wanted, self.profiles[1 - leads], exact=True)

    def describe(self) -> str:
        return f"{self.profiles[0].name} and {self.profiles[1].name} have equal totals, as in every target."


def _lines(keys: Keys, axis: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows line by line along an axis, and the line of each."""
    lines = lines_along(keys, axis)
    order = np.lexsort((keys.columns[1 + axis], lines))
    return order, lines[order]


def _sums(keys: Keys, values: np.ndarray, kept: Sequence[int]) -> tuple[Keys, np.ndarray, np.ndarray]:
    """The groups, their sums, and each row's group."""
    part = Keys([keys.columns[0], *(keys.columns[1 + axis] for axis in kept)])
    first, groups = part.distinct()
    return part.take(first), np.bincount(groups, values, len(first)), groups


def _shared_out(
    values: np.ndarray, groups: np.ndarray, wanted: np.ndarray, table: TableProfile, exact: bool = False
) -> np.ndarray:
    """Scaled to each group's wanted total, and on the grid. Rounding the running sum loses nothing."""
    step = min(table.domain.step, 1)
    if exact and not np.allclose(snap(wanted, step), wanted, rtol=1e-12):
        step = 0
    sums = np.bincount(groups, values, len(wanted))
    values = values * np.divide(snap(wanted, step), sums, out=np.zeros(len(sums)), where=sums != 0)[groups]
    if step:
        order = np.argsort(groups, kind="stable")
        values[order] = snap(step * np.diff(np.floor(np.cumsum(values[order]) / step + 0.5), prepend=0), step)
    return values

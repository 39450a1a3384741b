"""One table in all the targets: its values, the keys that it needs, and whether its entries last."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from milpkit_plugins.algebra import Data, Entries, Keys, Table
from milpkit_plugins.algebra.keys import Columns

from .draft import Draft
from .examples import SAMPLE, Examples, embeddings, one_file, sample, set_names
from .key_rule import KeyRule
from .table import Domain
from .table.variation import autocorrelations

FEWEST_TO_REDRAW = 8
SMOOTH = 0.6
"""The correlation between neighbouring periods from which a table counts as a curve."""
TIED = 0.7
"""The correlation from which two tables go together."""
FEWEST_PERIODS, FEWEST_PAIRS, MOST_LINES = 8, 20, 500


class TableProfile:
    """`values`, `keys` and `file` have an item for each entry of each target."""

    def __init__(self, examples: Examples, table: Table) -> None:
        self.examples, self.declared, self.name = examples, table, table.name
        self.sets = set_names(table.indices)
        entries = examples.data.tables[table.name]
        self.keys, self.values, self.file = entries.keys, entries.values, entries.keys.columns[0]
        self.finite = self.values[np.isfinite(self.values)]
        self.has_infinities = len(self.finite) < len(self.values)
        self.constant = bool((self.values == self.values[:1]).all())
        self.constraining = table.name in examples.usage.constraining
        self.is_seen_once = examples.files == 1
        """Whether the targets cannot show how it changes. See `mark_slices`."""

    @cached_property
    def domain(self) -> Domain:
        if not len(self.finite):
            return Domain(0.0, 0.0, 0.0)
        ends = [self.finite.min(), self.finite.max()]
        some = self.finite[sample(len(self.finite), SAMPLE)]
        return Domain.of(np.concatenate([some, ends, [0.0] if (self.finite == 0).any() else []]))

    @cached_property
    def is_flag(self) -> bool:
        """Whether its values only say yes or no, or which way."""
        return bool(self.sets or not self.constant) and bool(np.isin(self.finite, (-1, 0, 1)).all())

    @cached_property
    def is_share(self) -> bool:
        return bool(abs(self.finite).max(initial=0) <= 1 and self.domain.step != 1)

    def of_file(self, file: int) -> Entries:
        rows = np.flatnonzero(self.file == file)
        return Entries(one_file(self.keys.take(rows).columns[1:], len(rows)), self.values[rows])

    def at(self, data: Data, columns: Columns, axes: Sequence[int] | None = None) -> np.ndarray:
        """Its values at these keys, or at some `axes` of a wider table's keys. NaN where it has none."""
        columns = columns if axes is None else [columns[0], *(columns[1 + axis] for axis in axes)]
        entries = data.tables[self.name]
        return np.append(entries.values, np.nan)[entries.keys.find(self.declared.stored_keys(columns))]

    def is_read(self, draft: Draft, keys: Keys) -> np.ndarray:
        """Marks the keys whose members all take after one for which the template has some entry."""
        marks, own = np.ones(len(keys), bool), self.file == draft.template
        for name, column, donors in zip(
            self.sets, self.keys.columns[1:], draft.donors(self.sets, keys), strict=True
        ):
            marks &= np.isin(self.examples.numbers(name, draft.template), column[own])[donors]
        return marks

    def inherited(self, draft: Draft, keys: Keys) -> np.ndarray:
        """The template's values at the members' donors.

        Where those have no entry, as a place has no distance to itself, a neighbouring donor stands in.
        """
        numbers = [self.examples.numbers(name, draft.template) for name in self.sets]
        donors, values = draft.donors(self.sets, keys), np.full(len(keys), np.nan)
        for moved, step in [(None, 0), *itertools.product(range(len(self.sets))[::-1], (1, -1))]:
            if not len(rows := np.flatnonzero(np.isnan(values))):
                break
            columns = [
                own.take(places[rows] + step * (axis == moved), mode="wrap")
                for axis, (own, places) in enumerate(zip(numbers, donors, strict=True))
            ]
            values[rows] = self.at(self.examples.data, [np.full(len(rows), draft.template), *columns])
        return np.where(np.isnan(values), np.append(self.values, 0)[0], values)

    def donor_entries(self, draft: Draft, keys: Keys) -> np.ndarray:
        """For each key, the one of `entries` that its members' donors make; or else another of its line."""
        examples, known = self.examples, self.entries[0]
        wanted = [keys.columns[0]]
        for name, donors in zip(self.sets, draft.donors(self.sets, keys), strict=True):
            wanted.append(examples.identities(name)[examples.rows(name, draft.template)][donors])
        found = known.find(self.declared.stored_keys(wanted))
        if (unseen := found < 0).any():
            axis = 1 + int(np.argmax([len(draft.members[name]) for name in self.sets]))
            starts, counts, order = known.matching((axis,), [wanted[axis][unseen]])
            within = draft.rng.integers(np.where(counts > 0, counts, len(known)))
            found[unseen] = order[np.where(counts > 0, starts, 0) + within]
        return found

    @cached_property
    def entries(self) -> tuple[Keys, np.ndarray]:
        """The keys of any target by identity, and a line of values for each target, with NaN for gaps."""
        first, place = self._by_identity.distinct()
        lines = np.full((self.examples.files, len(first)), np.nan)
        lines[self.file, place] = self.values
        return self._by_identity.take(first), lines

    def in_every_file(self, marks: np.ndarray) -> np.ndarray:
        """Marks those of `entries` that are marked in each target that has them."""
        return np.bincount(self._by_identity.distinct()[1], ~marks) == 0

    @cached_property
    def _by_identity(self) -> Keys:
        keys = one_file(self.examples.identified(self.sets, self.keys.columns), len(self.values))
        return Keys(self.declared.stored_keys(keys.columns))

    @property
    def stays(self) -> bool:
        return self.constant or (self.agrees and not self.is_seen_once)

    @cached_property
    def agrees(self) -> bool:
        """Whether the targets agree wherever they have the same key."""
        if self.constant or self.examples.files == 1:
            return self.constant
        lines = self.entries[1]
        shared = (~np.isnan(lines)).sum(axis=0) > 1
        same = np.isclose(np.fmin.reduce(lines), np.fmax.reduce(lines), rtol=1e-9, atol=0)
        return bool(shared.sum() >= min(3, lines.shape[1]) and same.all())

    @cached_property
    def lasts(self) -> bool:
        """Whether an entry that is large in one target is large in the others, or it lies on a curve."""
        if self.constant or not self.sets:
            return False
        if self.stays or self.is_curve:
            return True
        if self.is_seen_once:
            # A few zeros among coefficients say which member uses what, and are no draws of a number.
            has_gaps = self.name in self.examples.usage.coefficients and 0 < np.mean(self.values == 0) <= 0.5
            return len(self.values) < FEWEST_TO_REDRAW or has_gaps
        scores, axes = self._scores
        # That calcium is always scarcer than protein does not make the ingredients last.
        for axis in np.argsort([self.examples.sizes[name].sum() for name in self.sets], kind="stable")[:-1]:
            scores = scores - _means(scores.ravel(), np.tile(axes[axis], len(scores)))[axes[axis]]
        return _recurs(scores)

    @cached_property
    def lasting_sets(self) -> list[str]:
        """The sets whose members differ in the same way in every target, as nutrients do."""
        if self.constant or len(self.sets) < 2:
            return []
        if self.is_seen_once:
            return [name for name in self.sets if self.examples.sizes[name][0] < FEWEST_TO_REDRAW]
        scores, axes = self._scores
        means = [np.array([_means(line, members) for line in scores]) for members in axes]
        return [name for name, lines in zip(self.sets, means, strict=True) if _recurs(lines)]

    @cached_property
    def _scores(self) -> tuple[np.ndarray, Columns]:
        keys, lines = self.entries
        rows = sample(len(keys), SAMPLE)
        return self.domain.squashed(lines[:6, rows]), keys.take(rows).columns[1:]

    @cached_property
    def time_axis(self) -> int | None:
        """That of a set whose order the model uses, or else of a numbered one along which it is a curve."""
        if self.constant:
            return None
        model, timelike = self.examples.model, self.examples.usage.timelike
        axes = [axis for axis, name in enumerate(self.sets) if self.sets.count(name) == 1]
        ordered = [axis for axis in axes if self.sets[axis] in timelike]
        numbered = [
            axis for axis in axes if model.sets[self.sets[axis]].numbered and not self._follows_degrees
        ]
        found = ordered or [axis for axis in numbered if self._is_smooth(axis) and not self._is_sorted(axis)]
        return max(found, key=lambda axis: self.examples.sizes[self.sets[axis]].max(), default=None)

    @cached_property
    def _follows_degrees(self) -> bool:
        """Whether it goes with its members' numbers of partners. Runs of like bids are then no curve."""
        data, relations = self.examples.data, self.examples.model.relations
        return len(self.sets) == 1 and any(
            abs(
                correlation(
                    self.values, data.relations[name].matching((0, 1 + column), self.keys.columns)[1]
                )[0]
            )
            > TIED
            for name, relation in relations.items()
            for (column,) in embeddings(self.sets, set_names(relation.indices))
            if len(relation.indices) > 1
        )

    @cached_property
    def is_curve(self) -> bool:
        return self.time_axis is not None and self._is_smooth(self.time_axis)

    @property
    def time_set(self) -> str | None:
        return None if self.time_axis is None else self.sets[self.time_axis]

    @property
    def periods(self) -> np.ndarray:
        """Each entry's place along the time axis."""
        assert self.time_axis is not None
        return self._places(self.time_axis)

    @cached_property
    def autocorrelations(self) -> np.ndarray:
        assert self.time_axis is not None
        return autocorrelations(self._lines(self.time_axis), FEWEST_PAIRS)

    def _is_smooth(self, axis: int) -> bool:
        lines = self._lines(axis)
        by_lag = autocorrelations(lines, FEWEST_PAIRS if self.examples.files > 1 else FEWEST_PERIODS - 1)
        return lines.shape[1] >= FEWEST_PERIODS and len(by_lag) > 1 and bool(by_lag[1] > SMOOTH)

    def _is_sorted(self, axis: int) -> bool:
        steps = np.diff(self._lines(axis))
        return not ((steps > 0).any() and (steps < 0).any())

    def _lines(self, axis: int) -> np.ndarray:
        """Some of its lines along an axis, in any file, with NaN for gaps."""
        lines, places = lines_along(self.keys, axis), self._places(axis)
        every = lines.max() // MOST_LINES + 1
        kept = (lines % every == 0) & np.isfinite(self.values)
        grid = np.full((lines.max() // every + 1, places.max() + 1), np.nan)
        grid[lines[kept] // every, places[kept]] = self.values[kept]
        return grid

    def _places(self, axis: int) -> np.ndarray:
        return self.examples.places(self.sets[axis], self.file, self.keys.columns[1 + axis])

    @cached_property
    def key_rule(self) -> KeyRule:
        return KeyRule(self.examples, self.declared, self.keys)

    def keys_for(self, draft: Draft) -> Keys:
        """The keys to draw: all that the model may read, or else the template's. See also `Data.supply`."""
        if (keys := self.key_rule.keys(draft.data)) is not None:
            return keys
        keys = self.of_file(draft.template).keys
        known = zip(self.sets, keys.columns[1:], strict=True)
        inside = [draft.data.sets[name].keys.find([keys.columns[0], column]) >= 0 for name, column in known]
        return keys.take(np.flatnonzero(np.all(inside, axis=0)))


def mark_slices(tables: Collection[TableProfile]) -> None:
    """Targets that differ only in their keys are slices of one data set, and show as little as one file."""
    indexed = [table for table in tables if table.sets and not table.constant]
    differ_in_keys = any(np.isnan(table.entries[1]).any() for table in indexed if table.agrees)
    if differ_in_keys and all(table.agrees for table in indexed):
        for table in indexed:
            table.is_seen_once = True


def lines_along(keys: Keys, axis: int) -> np.ndarray:
    """A number for each key, which is the same for keys that differ only on this axis."""
    return Keys([column for k, column in enumerate(keys.columns) if k != 1 + axis]).distinct()[1]


def _means(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """The mean of each group's values that are not NaN; NaN for a group with none."""
    counts = np.bincount(groups, ~np.isnan(values))
    return np.bincount(groups, np.nan_to_num(values)) / np.where(counts > 0, counts, np.nan)


def _recurs(lines: np.ndarray) -> bool:
    """Whether the files' lines clearly go together. By the median, since a few may come from one seed."""
    pairs = [correlation(one, other) for one, other in itertools.combinations(lines, 2)]
    if not (pairs := [pair for pair in pairs if pair[1] > 1]):
        return False
    typical, count = np.median(pairs, axis=0)
    return bool(typical > np.clip(3.5 / np.sqrt(count * np.sqrt(len(pairs))), 0.25, 0.9))


def correlation(one: np.ndarray, other: np.ndarray) -> tuple[float, int]:
    """Pearson's, over the pairs in which both are finite; and the number of those pairs."""
    both = np.isfinite(one) & np.isfinite(other)
    if both.sum() < 2:
        return 0.0, 0
    one, other = one[both] - one[both].mean(), other[both] - other[both].mean()
    return float(one @ other / max(np.linalg.norm(one) * np.linalg.norm(other), 1e-12)), int(both.sum())

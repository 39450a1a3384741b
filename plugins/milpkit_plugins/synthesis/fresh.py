"""Tables that every file draws afresh.

Each entry takes a value from among those that had about its prediction in the targets. Tied tables over one
set take theirs from the same member, so that a plant has the ratings of one plant.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from milpkit_plugins.algebra import Keys

from .draft import Draft
from .examples import SAMPLE, sample
from .predictions import Predictions
from .table import Strata
from .table.domain import has_levels, is_scalable
from .table.ties import Anova
from .table.variation import centred, normal_scores
from .table_profile import TableProfile

MOST_POOLED = 200_000
STRATUM_WIDTH = 0.6
"""In standard deviations of what the predictions leave."""
LEAST_OF_FILES, LEAST_DECIDED = 0.01, 0.5
"""The shares of the variance from which files differ, and from which another table decides the values."""
CANDIDATE_ENTRIES, MOST_CANDIDATES = 12_000, 24


class Fresh:
    def __init__(self, table: TableProfile, earlier: Sequence[TableProfile], peers: Sequence[Fresh]) -> None:
        """`peers` are the laws of the earlier tables with which it may share its donors."""
        self.table, self.predictions = table, Predictions(table, earlier)
        self._pools: dict[int, tuple[np.ndarray, Strata]] = {}
        rows = sample(len(table.values), SAMPLE)
        self._has_levels = has_levels(table.values)
        self.by_file = table.agrees or _files_differ(table.values[rows], table.file[rows])
        self.leader: Fresh = self._leader(peers) or self
        self.leader.by_file |= self.by_file

    def _leader(self, peers: Sequence[Fresh]) -> Fresh | None:
        """The first of a group of tables over the same members, if it is tied to that group alone."""
        table = self.table
        if len(table.sets) != 1 or len(table.values) > MOST_POOLED:
            return None
        alike = {law.table.name: law for law in peers if _has_same_keys(law.table, table)}
        tied = self.predictions.ties or [name for name in alike if _decides(alike[name].table, table)][:1]
        leaders = {alike[name].leader if name in alike else None for name in tied}
        return leaders.pop() if len(leaders) == 1 else None

    def draw(self, draft: Draft, keys: Keys) -> np.ndarray:
        table, predictions = self.table, self.predictions.in_draft(draft, keys)
        (rows, pool), led = self._pool(draft.template), draft.borrowed.get(self.leader.table.name, ())
        if len(led) == len(keys) and self.leader is not self:
            like = np.searchsorted(rows, led)
            shares = pool.shares(like, draft.rng)
        else:
            like = pool.nearest(predictions)
            shares = self._shares(pool, like, draft)
        donors, values = pool.donors(like, shares), pool.at(like, shares)
        draft.borrowed[table.name] = rows[donors]
        moves, domain = is_scalable(values), table.domain
        if self.predictions.are_informed and not self._has_levels:
            shifts = predictions - pool.predictions[donors]
            values[moves] = domain.unsquashed(domain.squashed(values[moves]) + shifts[moves])
        values[moves] = domain.keep(values[moves])
        return values if table.is_flag else domain.widened(values, draft.spread, predictions)

    def _shares(self, pool: Strata, like: np.ndarray, draft: Draft) -> np.ndarray:
        """A small table's mean strays by chance, and would make a draw tighter or looser than any target."""
        own, tries = self.table.values[self.table.file == draft.template], CANDIDATE_ENTRIES // len(like)
        if tries < 2 or not (self.table.constraining and len(own)) or self.table.has_infinities:
            return draft.rng.random(len(like))
        shares = draft.rng.random((min(tries, MOST_CANDIDATES), len(like)))
        means = abs(pool.values[pool.donors(like, shares)]).mean(axis=1)
        return shares[np.argmin(abs(means - abs(own).mean()))]

    def _pool(self, template: int) -> tuple[np.ndarray, Strata]:
        """With the table's rows that it holds: the template's if the files differ, and otherwise all."""
        own = self.table.file == template
        file = template if self.leader.by_file and own.any() else -1
        if file not in self._pools:
            rows, width = np.flatnonzero(own | (file < 0)), STRATUM_WIDTH * self.predictions.residuals.std()
            rows = rows[sample(len(rows), MOST_POOLED)]
            self._pools[file] = (
                rows,
                Strata(self.table.values[rows], self.predictions.in_targets[rows], width),
            )
        return self._pools[file]

    def describe(self) -> str:
        ties = [*self.predictions.ties, *[self.leader.table.name] * (self.leader is not self)]
        words = f"afresh in each file, between {self.table.values.min():g} and {self.table.values.max():g}"
        names = " and ".join(dict.fromkeys(filter(None, ties)))
        return f"{words}, in step with {names}" if names else words


def _has_same_keys(one: TableProfile, other: TableProfile) -> bool:
    return one.sets == other.sets and np.array_equal(one.keys.columns, other.keys.columns)


def _decides(table: TableProfile, other: TableProfile) -> bool:
    """Whether entries with one value in the table are alike in the other, as plants of one type are."""
    scores = centred(other.domain.squashed(other.values), other.file)
    return Anova(scores, np.unique(table.values, return_inverse=True)[1]).explains(LEAST_DECIDED)


def _files_differ(values: np.ndarray, files: np.ndarray) -> bool:
    scores = normal_scores(values)
    return any(Anova(each, files).explains(LEAST_OF_FILES) for each in (scores, abs(scores)))

"""Tables that every file draws afresh.

Each entry takes a value from among those that had about its prediction in the targets. Tied tables over one
set take theirs from the same member, so that a plant has the ratings of one plant.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from milpkit_plugins.algebra import Keys

from .directions import Directions
from .draft import Draft
from .examples import SAMPLE, sample
from .predictions import Predictions
from .table import Pool
from .table.domain import is_scalable
from .table.ties import Anova, Matching
from .table.variation import centred, normal_scores
from .table_profile import TableProfile

MOST_POOLED = 200_000
TOLERANCE = 0.3
"""Of a match, in standard deviations of what the predictions leave."""
LEAST_OF_FILES, LEAST_DECIDED = 0.01, 0.5
"""The shares of the variance from which files differ, and from which another table decides the values."""
CANDIDATE_ENTRIES, MOST_CANDIDATES = 12_000, 24


class Fresh:
    def __init__(self, table: TableProfile, earlier: Sequence[TableProfile], peers: Sequence[Fresh]) -> None:
        """`peers` are the laws of the earlier tables with which it may share its donors."""
        self.table, self.predictions = table, Predictions(table, earlier)
        self._pools: dict[int, tuple[np.ndarray, Pool, Matching]] = {}
        rows = sample(len(table.values), SAMPLE)
        self.by_file = table.agrees or _files_differ(table.values[rows], table.file[rows])
        self.leader: Fresh = self._leader(peers) or self
        self.leader.by_file |= self.by_file
        self._directions = Directions(table, self.predictions.residuals)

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
        rows, pool, _ = self._pool(draft.template)
        led = draft.borrowed.get(self.leader.table.name, ())
        if len(led) == len(keys) and self.leader is not self:
            donors = np.searchsorted(rows, led)
        else:
            donors = self._donors(draft, keys, predictions)
        values, draft.borrowed[table.name] = pool.near(donors, draft.rng), rows[donors]
        moves, domain = is_scalable(values), table.domain
        if self.predictions.are_informed and not pool.has_levels:
            shifts = predictions - self.predictions.in_targets[rows[donors]]
            values[moves] = domain.unsquashed(domain.squashed(values[moves]) + shifts[moves])
        values[moves] = domain.keep(values[moves])
        return values if table.is_flag else domain.widened(values, draft.spread, predictions)

    def _donors(self, draft: Draft, keys: Keys, predictions: np.ndarray) -> np.ndarray:
        """A small table's mean strays by chance, and would make a draw tighter or looser than any target."""
        table, (rows, pool, matching) = self.table, self._pool(draft.template)
        own, tries = table.values[table.file == draft.template], 1
        if table.constraining and len(own) and not table.has_infinities:
            tries = int(np.clip(CANDIDATE_ENTRIES // len(keys), 1, MOST_CANDIDATES))
        tried = matching.donors(np.tile(predictions, (tries, 1)), draft.rng)
        if self._directions.are_tied and len(table.values) <= MOST_POOLED:
            tried = np.searchsorted(rows, self._directions.paired(rows[tried], keys))
        if tries == 1:
            return tried[0]
        return tried[np.argmin(abs(abs(pool.values[tried]).mean(axis=1) - abs(own).mean()))]

    def _pool(self, template: int) -> tuple[np.ndarray, Pool, Matching]:
        """With the table's rows that it holds: the template's if the files differ, and otherwise all."""
        own = self.table.file == template
        file = template if self.leader.by_file and own.any() else -1
        if file not in self._pools:
            rows = np.flatnonzero(own | (file < 0))
            rows = rows[sample(len(rows), MOST_POOLED)]
            tolerance = TOLERANCE * self.predictions.residuals.std()
            matching = Matching(self.predictions.in_targets[rows], tolerance)
            self._pools[file] = rows, Pool(self.table.values[rows]), matching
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

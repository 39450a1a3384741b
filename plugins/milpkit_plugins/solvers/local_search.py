"""Mends a point's broken rows without a solver, in a time that is linear in the nonzeros.

In each round, some variables of each broken row offer the step that would mend it, and the steps that lessen
the weighted breaches are taken together. A row that stays broken gains weight, until mending it is worth
breaking others.
"""

from __future__ import annotations

import numpy as np
from scipy import sparse

from milpkit import Instance

MOST_ROUNDS, ENTRIES_PER_ROUND = 5000, 3000
"""A round costs as much as visiting so many nonzeros."""
OFFERS_PER_ROW = 8
LONG_ROW, SHARING = 100, 0.5
"""If more variables could mend a row, this share of the continuous ones offer what they can spare."""
ENOUGH_SHARED = 0.1
"""If they mend this much of it, no variable tries to mend it alone."""
CONCAVITY = 0.25
"""Breaches count by this power, so that a row that is mended is worth more than several that are nearly."""
MOST_GROWTH, MEMORY = 1.5, 0.98
"""For each round: the factor on the weight of a broken row, and the share of any weight that is kept."""
NEGLIGIBLE = 1e-8
RECKONINGS = 3
"""How often the steps of a round are judged again, since one that is dropped changes the gain of others."""


def mended(instance: Instance, start: np.ndarray, passes: int) -> np.ndarray | None:
    """A feasible point, if one is found within so many visits to each nonzero."""
    search = _Search(instance, start)
    for number in range(MOST_ROUNDS):
        is_spent = search.visits + number * ENTRIES_PER_ROUND > passes * instance.size.nonzeros
        if is_spent or not search.step():
            break
    return instance.verified(search.x)


class _Search:
    def __init__(self, instance: Instance, start: np.ndarray) -> None:
        self.instance, self.by_column = instance, instance.matrix.tocsc()
        self.x, self.rng, self.visits = instance.snapped(start), np.random.default_rng(0), 0
        self.activity, self.weights = instance.matrix @ self.x, np.ones(instance.size.constraints)
        # A breach is measured in its row's mean coefficient, leaving out the big-Ms beside amounts.
        sizes, is_amount = abs(instance.matrix), 1.0 * ~instance.integral
        amounts, lengths = sizes.sign() @ is_amount, np.diff(sizes.indptr)
        totals = np.where(amounts, sizes @ is_amount, sizes.sum(axis=1))
        self.units = np.maximum(totals / np.where(amounts, amounts, lengths).clip(1), NEGLIGIBLE)

    def step(self) -> bool:
        """Makes one round of moves. False if no row was broken."""
        missing = self.activity.clip(self.instance.row_lower, self.instance.row_upper) - self.activity
        if not len(broken := np.flatnonzero(abs(missing) > NEGLIGIBLE)):
            return False
        self._take(*self._best_first(*self._offers(broken, missing[broken])))
        broken = broken[self._breaches(broken, self.activity[broken]) > 0]
        self.weights[broken] *= self.rng.uniform(1, MOST_GROWTH, len(broken))
        self.weights = 1 + MEMORY * (self.weights - 1)
        return True

    def _offers(self, rows: np.ndarray, missing: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Columns, and the steps by which they would mend one of the rows, as far as their bounds allow."""
        instance, (row, columns, values) = self.instance, self._entries(self.instance.matrix, rows)
        steps, x = missing[row] / values, self.x[columns]
        whole = np.sign(steps) * np.ceil(abs(steps) - NEGLIGIBLE)
        steps = np.where(instance.integral[columns], whole, steps)
        steps = (x + steps).clip(instance.lower[columns], instance.upper[columns]) - x
        rivals = np.bincount(row, steps != 0)[row]
        chosen = (steps != 0) & (self.rng.random(len(row)) * rivals < OFFERS_PER_ROW)
        # A long row, such as a demand on a thousand plants, is mended by many small steps together.
        shares = (steps != 0) & (rivals > LONG_ROW) & ~instance.integral[columns]
        shares &= self.rng.random(len(row)) < SHARING
        harmless = self._harmless(columns[shares], steps[shares])
        mendable = np.bincount(row[shares], abs(harmless * values[shares]), len(rows))
        chosen &= (mendable < ENOUGH_SHARED * abs(missing))[row]
        return np.append(columns[chosen], columns[shares]), np.append(steps[chosen], harmless)

    def _harmless(self, columns: np.ndarray, steps: np.ndarray) -> np.ndarray:
        """The steps, cut short where they would take a row further from its sides."""
        offer, rows, values = self._entries(self.by_column, columns)
        changes, parts = values * steps[offer], np.ones(len(steps))
        sides = np.where(changes > 0, self.instance.row_upper[rows], self.instance.row_lower[rows])
        np.minimum.at(parts, offer, (sides - self.activity[rows]) / changes)
        return steps * parts.clip(0)

    def _best_first(self, columns: np.ndarray, steps: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The offers that would gain if each were alone, with only the best of each column."""
        offer, rows, values = self._entries(self.by_column, columns)
        gains = np.bincount(offer, self._gains(rows, self.activity[rows], values * steps[offer]))
        order = np.lexsort((self.rng.random(len(gains)), -gains))[: np.count_nonzero(gains > 0)]
        order = order[np.sort(np.unique(columns[order], return_index=True)[1])]
        return columns[order], steps[order]

    def _take(self, columns: np.ndarray, steps: np.ndarray) -> None:
        """Takes the steps that still gain once those before them are taken."""
        offer, rows, values = self._entries(self.by_column, columns)
        by_row = np.argsort(rows, kind="stable")
        offer, rows, changes = offer[by_row], rows[by_row], (values * steps[offer])[by_row]
        row_starts, is_taken = np.searchsorted(rows, rows), np.ones(len(columns), bool)
        for _ in range(RECKONINGS):
            taken = changes * is_taken[offer]
            earlier = np.cumsum(taken) - taken
            activity = self.activity[rows] + earlier - earlier[row_starts]
            is_taken = np.bincount(offer, self._gains(rows, activity, changes)) > 0
        self.x[columns[is_taken]] += steps[is_taken]
        np.add.at(self.activity, rows, changes * is_taken[offer])

    def _gains(self, rows: np.ndarray, activity: np.ndarray, changes: np.ndarray) -> np.ndarray:
        before, after = self._breaches(rows, activity), self._breaches(rows, activity + changes)
        return self.weights[rows] * (before**CONCAVITY - after**CONCAVITY)

    def _breaches(self, rows: np.ndarray, activity: np.ndarray) -> np.ndarray:
        outside = np.maximum(
            self.instance.row_lower[rows] - activity, activity - self.instance.row_upper[rows]
        )
        return (outside - NEGLIGIBLE).clip(0) / self.units[rows]

    def _entries(self, matrix: sparse.sparray, lines: np.ndarray) -> tuple[np.ndarray, ...]:
        """Of these rows or columns: each entry's place among them, its other index, and its value."""
        starts = matrix.indptr[lines]
        counts = matrix.indptr[lines + 1] - starts
        line = np.repeat(np.arange(len(lines)), counts)
        places = np.arange(len(line)) + (starts + counts - np.cumsum(counts))[line]
        self.visits += len(line)
        return line, matrix.indices[places], matrix.data[places]

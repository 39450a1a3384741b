"""Sets aside the variables that only take up one row's slack, which makes a feasible point easier to find."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from milpkit import Instance
from milpkit_plugins.structure.arrays import with_entries
from milpkit_plugins.structure.selection import keep_rows


class Slacks:
    """`rest` has the same columns, but its rows lack their slacks and are as much wider, or gone."""

    def __init__(self, instance: Instance) -> None:
        self.instance, matrix = instance, instance.matrix
        entries = matrix.tocoo()
        is_alone = np.bincount(entries.col, minlength=instance.size.variables)[entries.col] == 1
        # Whole steps could jump over a row that has two sides.
        is_one_sided = np.isinf(instance.row_lower) | np.isinf(instance.row_upper)
        is_slack = is_alone & (~instance.integral[entries.col] | is_one_sided[entries.row])
        found = np.flatnonzero(is_slack)
        found = found[np.argsort((instance.lower - instance.upper)[entries.col[found]], kind="stable")]
        found = found[np.unique(entries.row[found], return_index=True)[1]]  # The widest of each row.
        self.rows, self.columns, self.values = entries.row[found], entries.col[found], entries.data[found]

        least, most = np.sort(
            self.values * [instance.lower[self.columns], instance.upper[self.columns]], axis=0
        )
        lower, upper, data = instance.row_lower.copy(), instance.row_upper.copy(), matrix.data.copy()
        lower[self.rows] -= most
        upper[self.rows] -= least
        data[found] = 0
        widened = replace(instance, matrix=with_entries(matrix, data), row_lower=lower, row_upper=upper)
        self.rest = keep_rows(widened, np.isfinite(lower) | np.isfinite(upper))

    def filled_in(self, point: np.ndarray) -> np.ndarray:
        """A point of `rest`, with the slacks that make it one of the instance."""
        instance, x = self.instance, point.copy()
        x[self.columns] = np.clip(0, instance.lower[self.columns], instance.upper[self.columns])
        activity = instance.matrix @ x
        steps = (activity.clip(instance.row_lower, instance.row_upper) - activity)[self.rows] / self.values
        x[self.columns] += np.where(
            instance.integral[self.columns], np.sign(steps) * np.ceil(abs(steps)), steps
        )
        return x.clip(instance.lower, instance.upper)

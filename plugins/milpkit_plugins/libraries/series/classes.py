"""Sorts numbers into tables by the part that they play in the model, with no help from names."""

from __future__ import annotations

import numpy as np

from milpkit_plugins.structure.hashing import numbered

from .history import COEFFICIENT, ROW_LOWER, ROW_UPPER, History

ROUNDS = 2


def classes_of(history: History) -> np.ndarray:
    """A class for every place. Rows are alike if they hold the same kinds of variables, however many."""
    everywhere = np.arange(len(history.numbers))
    kinds, (rows, columns) = history.kinds(everywhere), history.positions(everywhere)
    template, entries = history.template, kinds == COEFFICIENT
    # Values that change say nothing lasting about a row or a column.
    low, high = history.numbers.copy(), history.numbers.copy()
    low[history.places], high[history.places] = history.values.min(axis=0), history.values.max(axis=0)
    signs = np.where(entries, (high > 0) * 1 - (low < 0), 0)
    open_ended = np.isinf(low) & np.isinf(high)
    sides = [open_ended[kinds == kind] for kind in (ROW_LOWER, ROW_UPPER)]
    row_class, column_class = numbered(*sides), template.integral.astype(int)
    row, column, sign = rows[entries], columns[entries], signs[entries] + 1
    for _ in range(ROUNDS):
        column_class = numbered(column_class, _sets(column, 3 * row_class[row] + sign, len(column_class)))
        row_class = numbered(row_class, _sets(row, 3 * column_class[column] + sign, len(row_class)))
    return numbered(kinds, np.append(row_class, -1)[rows], np.append(column_class, -1)[columns], signs)


def _sets(owners: np.ndarray, items: np.ndarray, count: int) -> np.ndarray:
    """A number for each owner, equal for owners with the same set of items.

    It is not `set_colour`, since these numbers order the tables, and so decide a stored run's next draws.
    """
    width = items.max() + 1
    owners, items = np.divmod(np.unique(owners.astype(np.int64) * width + items), width)
    hashes = np.zeros(count, dtype=np.int64)
    np.add.at(hashes, owners, np.random.default_rng(0).integers(1 << 40, size=width)[items])
    return hashes

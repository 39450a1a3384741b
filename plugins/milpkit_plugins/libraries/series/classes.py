"""Sorts numbers into tables by the part that they play in the model, with no help from names."""

from __future__ import annotations

import numpy as np

from milpkit_plugins.structure.hashing import numbered, set_colour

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
        rows_met = set_colour(column, 3 * row_class[row] + sign, len(column_class))
        column_class = numbered(column_class, rows_met)
        row_class = numbered(row_class, set_colour(row, 3 * column_class[column] + sign, len(row_class)))
    return numbered(kinds, np.append(row_class, -1)[rows], np.append(column_class, -1)[columns], signs)

"""Which variables are in which rows, in all the targets, and in what order their authors made them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from milpkit_plugins.algebra.keys import spans
from milpkit_plugins.recovery.stack import Stack
from milpkit_plugins.structure.hashing import grouped, groups


class Incidence:
    """Arrays with an item for each nonzero. A *slot* is a column with a sign."""

    def __init__(self, stack: Stack) -> None:
        self.stack = stack
        self.row = np.repeat(np.arange(len(stack.lengths)), stack.lengths)
        self.column, self.negative = stack.columns.astype(np.intp), stack.values < 0
        self.slot = 2 * self.column + self.negative

    def entries(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each nonzero of these rows: its row's place among them, and its own among all."""
        return spans(self.stack.starts[rows], self.stack.lengths[rows])

    def terms(self, family: np.ndarray) -> np.ndarray:
        """For each nonzero, twice its variable's family, plus 1 if it is negative."""
        return 2 * family[self.column] + self.negative


@dataclass(eq=False)
class Term:
    """The nonzeros of one sign that a class of rows has in a family of variables, by place in each."""

    family: int
    rows: np.ndarray
    columns: np.ndarray
    values: np.ndarray


@dataclass(eq=False)
class RowClass:
    rows: np.ndarray
    terms: list[Term]

    def __len__(self) -> int:
        return len(self.rows)

    def places(self, family: int) -> tuple[np.ndarray, np.ndarray]:
        """The rows and columns of the nonzeros in a family, of either sign."""
        terms = [term for term in self.terms if term.family == family]
        return np.concatenate([term.rows for term in terms]), np.concatenate([term.columns for term in terms])

    @cached_property
    def steps(self) -> dict[Term, np.ndarray]:
        """For each term that lags behind another, as last week's stock does, their columns in each row."""
        found = {}
        links = [
            term
            for term in self.terms
            if np.bincount(term.rows).max() == np.bincount(term.columns).max() == 1
        ]
        for pair in combinations(links, 2):
            lag, own = sorted(pair, key=lambda term: (len(term.rows), term.columns.sum()))
            if lag.family == own.family and np.isin(lag.columns, own.columns).any():
                _, ours, theirs = np.intersect1d(lag.rows, own.rows, True, True)
                found[lag] = np.array([lag.columns[ours], own.columns[theirs]])
        return found


@dataclass(eq=False)
class Wiring:
    """The targets under one sorting of the columns into families, and of the rows into classes."""

    incidence: Incidence
    family: np.ndarray
    row_class: np.ndarray
    position: np.ndarray
    """Each column's place in the order in which the variables seem to have been made."""

    @cached_property
    def families(self) -> list[np.ndarray]:
        """The columns of each family, by position."""
        return [columns[np.argsort(self.position[columns])] for columns in groups(self.family)]

    @cached_property
    def classes(self) -> list[RowClass]:
        incidence, place = self.incidence, np.zeros(len(self.family), np.intp)
        for columns in self.families:
            place[columns] = np.arange(len(columns))
        terms, found = incidence.terms(self.family), []
        for rows in groups(self.row_class):
            row, entry = incidence.entries(rows)
            columns, values = place[incidence.column[entry]], incidence.stack.values[entry]
            parts = groups(terms[entry]) if len(entry) else []
            found.append(
                RowClass(
                    rows, [Term(terms[entry[at[0]]] // 2, row[at], columns[at], values[at]) for at in parts]
                )
            )
        return found

    @property
    def is_shared(self) -> bool:
        """Whether each target has most of its nonzeros in classes of rows that all the targets have."""
        stack = self.incidence.stack
        counts = np.array(
            [np.bincount(stack.row_file[c.rows], stack.lengths[c.rows], stack.files) for c in self.classes]
        )
        return bool((2 * counts[counts.all(axis=1)].sum(axis=0) > counts.sum(axis=0)).all())

    def within(self, files: np.ndarray, theirs: Incidence) -> Wiring:
        """The same sorting of only these targets, whose incidence is given."""
        stack = self.incidence.stack
        columns, rows = np.isin(stack.column_file, files), np.isin(stack.row_file, files)
        return Wiring(
            theirs, grouped(self.family[columns]), grouped(self.row_class[rows]), self.position[columns]
        )

    def terms_of(self, family: int) -> list[tuple[RowClass, Term]]:
        return [(rows, term) for rows in self.classes for term in rows.terms if term.family == family]

    def file(self, family: int) -> np.ndarray:
        return self.incidence.stack.column_file[self.families[family]]

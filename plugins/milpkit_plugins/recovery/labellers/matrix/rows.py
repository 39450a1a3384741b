"""Sorts the rows into classes, given the families of the variables.

Rows of one sense over the same families may still be of several kinds, as are those that leave and enter each
city of a tour. Such *layers* show in that each holds a variable once, while together they hold it again.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from milpkit import MilpkitError
from milpkit_plugins.structure.hashing import (
    bag_colour,
    colour,
    components,
    first_places,
    grouped,
    groups,
    ranks,
    set_colour,
)

from .incidence import Incidence

MOST_CLASSES = 200
MOST_LAYERS = 4
BROAD = 2 / 3
"""A term with this share of the variables of the broadest may be the main one."""
RARE = 0.05
DENSE = 0.8
"""Rows that each have this share of their variables are one table with a few zeros."""


class Rows:
    """Some rows that have the same terms. The `main` term is the longest of those with many variables."""

    def __init__(self, incidence: Incidence, terms: np.ndarray, members: np.ndarray) -> None:
        self._incidence, self._terms, self.members = incidence, terms, members
        self.row, self.entry = incidence.entries(members)
        self.slot, self.term = incidence.slot[self.entry], terms[self.entry]
        self.file, self.sense = incidence.stack.row_file[members], incidence.stack.senses[members[0]]
        self.distinct = first_places(grouped(self.slot))
        breadth = np.bincount(self.term[self.distinct], minlength=1)
        self.signature = set(np.flatnonzero(breadth).tolist())
        self.main = int(np.argmax(np.bincount(self.term, minlength=1) * (breadth >= BROAD * breadth.max())))

    def __len__(self) -> int:
        return len(self.members)

    def take(self, rows: np.ndarray) -> Rows:
        return Rows(self._incidence, self._terms, self.members[rows])

    def slots_of(self, term: int) -> np.ndarray:
        return self.slot[self.distinct[self.term[self.distinct] == term]]

    @cached_property
    def lines(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Rows over the same variables, such as a machine's limits on each resource, are one *line*.

        Gives each row's line, and the line and the slot of each of the main term's nonzeros.
        """
        is_main = self.term == self.main
        is_sum = np.bincount(self.row[is_main], minlength=len(self)) > 2
        telling = is_main | ~is_sum[self.row]
        line = grouped(bag_colour(self.row[telling], self.slot[telling], len(self)))
        is_first = np.zeros(len(self), bool)
        is_first[first_places(line)] = True
        kept = is_main & is_first[self.row]
        return line, line[self.row[kept]], grouped(self.slot[kept])

    @cached_property
    def shares(self) -> tuple[np.ndarray, np.ndarray]:
        """How many of the main term's variables each row has, and how many its file has."""
        is_main = self.term == self.main
        widths = np.bincount(self.file[self.row[self.distinct]], is_main[self.distinct], self.file[-1] + 1)
        return np.bincount(self.row, is_main, len(self)), widths[self.file]

    @property
    def is_layer(self) -> bool:
        held, widths = self.shares
        return held.sum() >= DENSE * widths.sum() or np.bincount(self.lines[2]).max() <= 1

    @property
    def have_own_variables(self) -> bool:
        """Whether some term gives each row a variable of its own, as a balance has its stock."""
        sizes, breadth = np.bincount(self.term), np.bincount(self.term[self.distinct])
        return bool(((sizes == len(self)) & (breadth == len(self))).any())

    def traits(self) -> Iterator[np.ndarray]:
        """What may tell layers apart that do not simply follow or cross each other."""
        stack = self._incidence.stack
        yield np.equal(*self.shares)
        yield np.bincount(self.row, abs(stack.values[self.entry]) != 1, len(self)) > 0
        yield stack.lengths[self.members] <= 2
        yield np.isin(np.where(self.sense == 1, stack.row_upper, stack.row_lower)[self.members], (0, 1))
        runs = ranks(self.file[starts := np.flatnonzero(self._starts_run())])
        if len(runs) == (runs.max() + 1) * len(np.unique(self.file)) and runs.max() < MOST_LAYERS:
            yield np.repeat(runs, np.diff(starts, append=len(self)))

    def is_in_most_files(self, marked: np.ndarray) -> bool:
        return 2 * len(np.unique(self.file[marked])) > len(np.unique(self.file))

    def are_ends(self, marked: np.ndarray) -> bool:
        """Whether the rows are few and short, as where windows run out. They then differ by chance."""
        lengths = self._incidence.stack.lengths[self.members]
        return bool(marked.mean() < RARE and lengths[marked].max() < np.median(lengths))

    def _starts_run(self) -> np.ndarray:
        return (np.diff(self.members, prepend=-2) > 1) | (np.diff(self.file, prepend=-1) > 0)


def row_classes(incidence: Incidence, family: np.ndarray) -> np.ndarray:
    """Each row's class. Raises MilpkitError if there are too many."""
    stack, terms = incidence.stack, incidence.terms(family)
    signature = grouped(colour(set_colour(incidence.row, terms, len(stack.senses)), stack.senses))
    if signature.max() >= MOST_CLASSES:
        raise MilpkitError(f"The rows are of over {MOST_CLASSES} kinds.")
    parts = [part for rows in groups(signature) for part in _layers(Rows(incidence, terms, rows))]
    wholes: list[list[Rows]] = []
    for part in sorted(parts, key=lambda part: (-len(part.signature), -len(part))):
        if whole := next((whole for whole in wholes if _completes(part, whole)), None):
            whole.append(part)
        else:
            wholes.append([part])
    found = np.zeros(len(signature), np.intp)
    for number, whole in enumerate(wholes):
        for part in whole:
            found[part.members] = number
    return grouped(found)


def _layers(rows: Rows) -> list[Rows]:
    if rows.is_layer or rows.have_own_variables:
        return [rows]
    for layering in (_following, _crossing):
        if (layer := layering(rows)) is not None:
            return [rows.take(some) for some in groups(layer)]
    for trait in rows.traits():
        marked = trait != np.bincount(trait.astype(int)).argmax()
        if rows.is_in_most_files(marked) and not rows.are_ends(marked):
            return [part for some in groups(trait.astype(int)) for part in _layers(rows.take(some))]
    return [rows]


def _following(rows: Rows) -> np.ndarray | None:
    """Each row's layer, if every variable meets the layers in the same order."""
    line_of_row, line, slot = rows.lines
    if np.bincount(slot).max() > MOST_LAYERS:
        return None
    layer = np.zeros(line_of_row.max() + 1, np.intp)
    np.maximum.at(layer, line, ranks(slot))
    is_once = grouped(slot * MOST_LAYERS + layer[line]).max() == len(slot) - 1
    return layer[line_of_row] if is_once else None


def _crossing(rows: Rows) -> np.ndarray | None:
    """Each row's layer, if the variables are the edges of a bipartite graph on the rows, but no path."""
    line_of_row, line, slot = rows.lines
    counts, lines = np.bincount(slot), line_of_row.max() + 1
    if counts.max() > 2 or len(slot) <= 2 * lines:
        return None
    shared = np.flatnonzero(counts[slot] == 2)
    a, b = line[shared[np.argsort(slot[shared], kind="stable")]].reshape(-1, 2).T
    # Each line has a node for each side, and an edge joins opposite sides.
    own, opposite = components(np.r_[a, a + lines], np.r_[b + lines, b], 2 * lines).reshape(2, -1)
    return None if (own == opposite).any() else (own > opposite).astype(int)[line_of_row]


def _completes(part: Rows, whole: list[Rows]) -> bool:
    """Whether the rows fill a gap in a class, as those of the first period do, which lack a term."""
    main = whole[0]
    if part.sense != main.sense or not part.signature <= main.signature:
        return False
    if part.signature == main.signature:
        if not (part.is_layer and main.is_layer):
            return False
        terms = {main.main}
    elif any(np.isin(part.slot // 2, each.slot // 2).any() for each in whole):
        terms = part.signature
    else:
        return False
    return any(
        not any(np.isin(part.slots_of(term), each.slots_of(term)).any() for each in whole) for term in terms
    )

"""Moves nonzeros where the pattern looks drawn at random, as a graph or a set system does."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from milpkit import Instance
from milpkit_plugins.structure.classes import Structure
from milpkit_plugins.structure.hashing import (
    bag_colour,
    colour,
    distinct_values,
    group_sizes,
    grouped,
    positions,
    varies,
)

from .points import point_of

REFINEMENTS = 4
DISTINCT_SHARE = 0.6
FEWEST_NODES = 8
_known: WeakKeyDictionary[Structure, tuple[_Groups, _Groups, _Groups, np.ndarray]] = WeakKeyDictionary()


def random_classes(s: Structure, peers: Sequence[Structure]) -> np.ndarray:
    """The row classes whose pattern is irregular, and not the same in every peer."""
    return np.setdiff1d(s.row_class[s.per_row(_irregular(s)) > 0], _repeated(s, peers))


def rewire(
    instance: Instance, s: Structure, classes: np.ndarray, share: float, rng: np.random.Generator
) -> tuple[Instance, int]:
    """Move a share of these row classes' nonzeros, and say how many moved. No activity at the point changes.

    A nonzero moves to a like variable of equal value. Where every variable has the same number of them, as
    an arc has two ends, an unused variable's moves to a like row. Both go to a neighbour, to keep clusters.
    """
    x = point_of(instance)
    chosen = np.flatnonzero(np.isin(s.row_class, classes)[s.row] & (rng.random(len(s.row)) < share))
    if not len(chosen):
        return instance, 0
    in_column, in_row, in_class, degree_varies = _neighbourhoods(s)
    degree = in_column.count[in_column.group[chosen]]
    along_row = degree_varies[chosen]
    across = in_row.step(in_column.step(chosen, rng), rng)
    down = in_column.step(in_row.step(chosen, rng), rng)
    row = np.where(along_row, s.row[chosen], s.row[down])
    column = np.where(along_row, s.column[across], s.column[chosen])
    column_keeps, row_keeps = in_column.left_without(chosen) >= 1, in_class.left_without(chosen) >= 2
    old = s.column[chosen]
    like = (s.column_class[column] == s.column_class[old]) & (x[column] == x[old]) & column_keeps
    unused = (x[old] == 0) & (degree > 1) & row_keeps
    cell = row * s.columns + column
    free = (group_sizes(cell) == 1) & (instance.matrix[row, column] == 0)
    moves = np.where(along_row, like, unused) & free
    rows, columns = s.row.copy(), s.column.copy()
    rows[chosen[moves]], columns[chosen[moves]] = row[moves], column[moves]
    matrix = sparse.csr_array((instance.matrix.data, (rows, columns)), shape=instance.matrix.shape)
    return replace(instance, matrix=matrix), int(moves.sum())


class _Groups:
    """The nonzeros, grouped by a label."""

    def __init__(self, labels: np.ndarray) -> None:
        self.group = grouped(labels)
        places = np.arange(len(labels))
        members = sparse.csr_array((np.ones(len(labels), bool), (self.group, places)))
        self.order, self.first, self.count = members.indices, members.indptr, np.diff(members.indptr)
        self.position = positions(self.order)

    def step(self, start: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """From each starting nonzero, another one of its group, if there is one."""
        first, count = self.first[self.group[start]], self.count[self.group[start]]
        offset = self.position[start] - first + rng.integers(1, np.maximum(count, 2))
        return self.order[first + offset % count]

    def left_without(self, chosen: np.ndarray) -> np.ndarray:
        """For each chosen nonzero, how many of its group are not chosen."""
        group = self.group[chosen]
        return self.count[group] - np.bincount(group)[group]


def _neighbourhoods(s: Structure) -> tuple[_Groups, _Groups, _Groups, np.ndarray]:
    """Nonzeros by variable, by row, and by row and class; and whether their class's degrees vary."""
    if s not in _known:
        in_column = _Groups(colour(s.column, s.row_class[s.row]))
        degree_varies = varies(s.entry_class, in_column.count[in_column.group])
        _known[s] = in_column, _Groups(s.row), _Groups(colour(s.row, s.entry_class)), degree_varies
    return _known[s]


def _irregular(s: Structure) -> np.ndarray:
    """The nonzeros of row classes in which most rows and variables have surroundings of their own.

    A pattern that a formula makes, or that repeats for every period or commodity, leaves many alike.
    """
    family = s.row_class[s.row]
    irregular, edges = np.ones(len(family), bool), s.role
    nodes = [grouped(colour(owner, family)) for owner in (s.row, s.column)]
    for step, node in enumerate(nodes * REFINEMENTS, 1):
        colours = bag_colour(node, edges, len(node))[node]
        edges = colour(s.role, colours)
        if step > 2 * (REFINEMENTS - 1):
            count = distinct_values(family, node)
            irregular &= (count >= FEWEST_NODES) & (distinct_values(family, colours) > DISTINCT_SHARE * count)
    return irregular


def _repeated(s: Structure, peers: Sequence[Structure]) -> np.ndarray:
    """The row classes whose pattern every peer repeats exactly."""
    classes, patterns = _patterns(s)
    same = [np.isin(patterns, _patterns(peer)[1]) for peer in peers]
    return classes[np.all(same, axis=0)] if same else classes[:0]


def _patterns(s: Structure) -> tuple[np.ndarray, np.ndarray]:
    classes, position = np.unique(s.row_class, return_inverse=True)
    return classes, bag_colour(position[s.row], colour(s.row, s.column), len(classes))

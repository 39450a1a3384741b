"""Moves nonzeros where the pattern looks drawn at random, as a graph or a set system does."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from milpkit import Instance

from .points import point_of
from .structure import Structure, bag_colour, colour, distinct_values, group_sizes, numbered, varies

REFINEMENTS = 4
DISTINCT_SHARE = 0.6
FEWEST_NODES = 8


def random_classes(s: Structure, peers: Sequence[Structure]) -> np.ndarray:
    """The row classes whose pattern is irregular, and not the same in every peer."""
    return np.setdiff1d(s.row_class[s.row[_irregular(s)]], _repeated(s, peers))


def rewire(
    instance: Instance, s: Structure, classes: np.ndarray, share: float, rng: np.random.Generator
) -> tuple[Instance, int]:
    """Move a share of these row classes' nonzeros, and say how many moved. No activity at the point changes.

    A nonzero moves to a like variable of equal value. Where every variable has the same number of them, as
    an arc has two ends, an unused variable's moves to a like row. Both go to a neighbour, to keep clusters.
    """
    x, family = point_of(instance), s.row_class[s.row]
    chosen = np.flatnonzero(np.isin(family, classes) & (rng.random(len(family)) < share))
    if not len(chosen):
        return instance, 0
    in_column, in_row = colour(s.column, family), colour(s.row, family)
    degree = group_sizes(in_column)
    along_row = varies(s.entry_class, degree)[chosen]
    across = _step(in_row, _step(in_column, chosen, rng), rng)
    down = _step(in_column, _step(in_row, chosen, rng), rng)
    row = np.where(along_row, s.row[chosen], s.row[down])
    column = np.where(along_row, s.column[across], s.column[chosen])
    staying = np.ones(len(family))
    staying[chosen] = 0
    column_keeps = group_sizes(in_column, staying)[chosen] >= 1
    row_keeps = group_sizes(colour(s.row, s.entry_class), staying)[chosen] >= 2
    old = s.column[chosen]
    like = (s.column_class[column] == s.column_class[old]) & (x[column] == x[old]) & column_keeps
    unused = (x[old] == 0) & (degree[chosen] > 1) & row_keeps
    cell = row * s.columns + column
    free = (group_sizes(cell) == 1) & ~np.isin(cell, s.row * s.columns + s.column)
    moves = np.where(along_row, like, unused) & free
    rows, columns = s.row.copy(), s.column.copy()
    rows[chosen[moves]], columns[chosen[moves]] = row[moves], column[moves]
    matrix = sparse.csr_array((instance.matrix.data, (rows, columns)), shape=instance.matrix.shape)
    return replace(instance, matrix=matrix), int(moves.sum())


def _irregular(s: Structure) -> np.ndarray:
    """The nonzeros of row classes in which colour refinement tells most rows and variables apart.

    A pattern that a formula makes, or that repeats for every period or commodity, leaves many alike.
    """
    family = s.row_class[s.row]
    irregular, edges = np.ones(len(family), bool), s.role
    nodes = [numbered(colour(owner, family)) for owner in (s.row, s.column)]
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


def _step(labels: np.ndarray, start: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """From each starting nonzero, another one with the same label, if there is one."""
    order = np.argsort(labels, kind="stable")
    first, count = np.searchsorted(labels[order], labels[start]), group_sizes(labels)[start]
    offset = np.argsort(order)[start] - first + rng.integers(1, np.maximum(count, 2))
    return order[first + offset % count]

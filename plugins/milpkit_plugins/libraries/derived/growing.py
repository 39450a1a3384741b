"""Multiplies an instance's blocks, and joins them through the linking rows."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from milpkit import Instance
from milpkit_plugins.structure.classes import Structure
from milpkit_plugins.structure.hashing import colour, numbered
from milpkit_plugins.structure.names.copying import copied_names
from milpkit_plugins.structure.selection import keep_names

from .points import point_of

CROSSING_SHARE = 0.5


def grow(instance: Instance, copies: int, rng: np.random.Generator) -> Instance:
    """Each copy of a linking row takes each of its blocks from any copy.

    The result is a covering graph: every row and variable has the neighbours of its original, so the point
    stays feasible and the LP bound is multiplied.
    """
    s = Structure(instance)
    share = numbered(colour(s.row, _blocks(s)[s.column]))
    shift = (rng.integers(1, copies, len(share)) * (rng.random(len(share)) < CROSSING_SHARE))[share]
    copy = np.arange(copies)[:, None]
    cells = (copy * s.rows + s.row).ravel(), ((copy + shift) % copies * s.columns + s.column).ravel()
    shape = copies * s.rows, copies * s.columns
    vectors = ("row_lower", "row_upper", "lower", "upper", "integral", "cost")
    tiled: dict[str, Any] = {name: np.tile(getattr(instance, name), copies) for name in vectors}
    grown = replace(
        instance,
        matrix=sparse.csr_array((np.tile(instance.matrix.data, copies), cells), shape=shape),
        offset=copies * instance.offset,
        point=np.tile(point_of(instance), copies),
        row_names=copied_names(instance.row_names, copies),
        column_names=copied_names(instance.column_names, copies),
        **tiled,
    )
    return _pooled(grown, s, copies)


def _blocks(s: Structure) -> np.ndarray:
    """What is left connected when the longest rows go, until no part has over half of the variables."""

    def without(length: int) -> np.ndarray:
        return s.blocks(s.length[s.row] < length)

    lengths = np.unique(s.length)[::-1]
    enough = bisect_left(lengths, True, key=lambda n: np.bincount(without(n)).max() <= s.columns / 2)
    return without(lengths[min(enough, len(lengths) - 1)])


def _pooled(grown: Instance, s: Structure, copies: int) -> Instance:
    """Where the copies of a part stay apart, as under one budget, they share the sum of its longest row."""
    part, joined = s.blocks(), Structure(grown).blocks().reshape(copies, -1)
    apart = (joined != joined[0]).any(axis=0)
    entries = np.flatnonzero(apart[s.column])
    entries = entries[np.argsort(-s.length[s.row[entries]], kind="stable")]
    longest = s.row[entries[np.unique(part[s.column[entries]], return_index=True)[1]]]
    target = np.arange(copies * s.rows).reshape(copies, -1)
    target[:, longest] = longest
    summing = sparse.csr_array((np.ones(target.size), (numbered(target.ravel()), np.arange(target.size))))
    return replace(
        grown,
        matrix=summing @ grown.matrix,
        row_lower=summing @ grown.row_lower,
        row_upper=summing @ grown.row_upper,
        row_names=keep_names(grown.row_names, np.unique(target)),
    )

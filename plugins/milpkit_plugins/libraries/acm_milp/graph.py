"""A target as the network sees it: rows written as `<=`, in groups, with its numbers scaled to [0, 1]."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from milpkit import Instance

LARGEST_GROUP = 64


class Scale:
    """A number's place among the distinct numbers seen, so that a big M does not flatten the rest."""

    def __init__(self, *arrays: np.ndarray) -> None:
        self._values = np.unique(np.concatenate(arrays))
        self._steps = max(1, len(self._values) - 1)

    def place(self, values: np.ndarray) -> np.ndarray:
        return (np.searchsorted(self._values, values) / self._steps).astype(np.float32)

    def value(self, places: np.ndarray) -> np.ndarray:
        return self._values.take(np.rint(places * self._steps).astype(int), mode="clip")


class Inequalities:
    """`matrix @ x <= sides`. Row `k` is the target's `origin[k]` times `sign[k]`; an equation gives two."""

    def __init__(self, target: Instance) -> None:
        above, below = (np.flatnonzero(np.isfinite(side)) for side in (target.row_upper, target.row_lower))
        self.origin = np.concatenate([above, below])
        self.sign = np.repeat([1.0, -1.0], [len(above), len(below)])
        self.matrix = sparse.vstack([target.matrix[above], -target.matrix[below]], format="csr")
        self.sides = np.concatenate([target.row_upper[above], -target.row_lower[below]])
        self.lengths = np.diff(self.matrix.indptr)

    def groups(self) -> np.ndarray:
        """Each row's group: its Louvain community, cut so that none is over a tenth of the rows."""
        from sknetwork.clustering import Louvain

        louvain = Louvain(return_probs=False, return_aggregate=False, random_state=0)
        community = louvain.fit(sparse.csr_matrix(self.matrix != 0), force_bipartite=True).labels_row_
        order = np.lexsort((self.origin, community))
        rank = np.arange(len(order)) - np.searchsorted(community[order], community[order])
        starts = rank % np.clip(len(order) // 10, 1, LARGEST_GROUP) == 0
        return (starts.cumsum() - 1)[np.argsort(order)]


class Scales:
    def __init__(self, targets: Sequence[Instance], rows: Sequence[Inequalities]) -> None:
        self.cost = Scale(*(target.cost for target in targets))
        self.coefficient = Scale(*(each.matrix.data for each in rows))
        self.side = Scale(*(each.sides for each in rows))
        self.length = Scale(*(each.lengths for each in rows))


class Graph:
    def __init__(self, target: Instance, rows: Inequalities, group_of: np.ndarray, scales: Scales) -> None:
        self.target, self.rows, self.scales = target, rows, scales
        self.groups = np.split(np.argsort(group_of, kind="stable"), np.bincount(group_of).cumsum()[:-1])
        self.row_features = np.column_stack(
            [scales.side.place(rows.sides), scales.length.place(rows.lengths)]
        )
        traits = (target.binary, target.integral, np.isfinite(target.lower), np.isfinite(target.upper))
        self.column_features = np.column_stack([scales.cost.place(target.cost), *traits]).astype(np.float32)
        self.links, self.places = rows.matrix.astype(np.float32), rows.matrix.astype(np.float32)
        self.links.data[:], self.places.data = 1, scales.coefficient.place(rows.matrix.data)
        # Over the mean degree, not each node's own, so that a column can tell that rows are missing.
        self.to_rows, self.to_columns = (
            sparse.vstack(pair, format="csr") * np.float32(min(1, pair[0].shape[0] / pair[0].nnz))
            for pair in ([self.links, self.places], [self.links.T, self.places.T])
        )


def graphs_of(targets: Sequence[Instance], groups: Sequence[np.ndarray]) -> list[Graph]:
    rows = [Inequalities(target) for target in targets]
    scales = Scales(targets, rows)
    return [Graph(*parts, scales) for parts in zip(targets, rows, groups, strict=True)]

"""Learns the kinds of row and variable that some instances share, and sorts any instance's into them.

Three rounds refine each other: rows by their variables' types, variables by their rows' kinds, and rows by
their variables' kinds. A round asks which kinds a node meets and with which sign, but not how often, so the
kinds are the same at every size.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .graph import Graph, Side

MOST_KINDS = 48
LABEL_BITS, TRAIT_BITS = 50, 3
"""A node's signature has a bit for each label of its nonzeros, then its traits, then its earlier kind."""
TRAITS = ((1 << TRAIT_BITS) - 1) << LABEL_BITS
PARENT_SHIFT = LABEL_BITS + TRAIT_BITS


class Neighbourhoods(NamedTuple):
    """What a round knows of each node: its earlier kind, a label for each nonzero, and some traits.

    Traits, such as having no cost, tell kinds apart, but the data or the size may change them.
    """

    side: Side
    parent: np.ndarray
    label: np.ndarray
    traits: np.ndarray | int = 0


class Sorting(NamedTuple):
    kind: np.ndarray
    is_strange: np.ndarray
    """Marks the nodes that meet other kinds than any node of the targets does."""
    label: np.ndarray
    """For each nonzero, twice the kind at its other end, plus 1 if it is negative."""


class Round:
    """A signature is a kind if every target has it. Any other node joins the kind that is most like it."""

    def __init__(self, targets: Sequence[Neighbourhoods]) -> None:
        shape = MOST_KINDS, 2 * MOST_KINDS
        cells = [each.parent[each.side.node] * shape[1] + each.label for each in targets]
        counts = sum(np.bincount(each, minlength=shape[0] * shape[1]) for each in cells)
        counts = np.reshape(counts, shape)
        rank = np.argsort(np.argsort(-counts, axis=1, kind="stable"), axis=1)
        self._bits = 1 << np.where(counts > 0, rank.clip(max=LABEL_BITS - 2), LABEL_BITS - 1)
        signatures = [self._signatures(nodes) for nodes in targets]
        found, members = np.unique(np.concatenate(signatures), return_counts=True)
        files = np.sum([np.isin(found, own) for own in signatures], axis=0)
        order = np.lexsort((-members, -files))
        is_first = np.zeros(len(found), bool)
        is_first[order[np.unique(found[order] >> PARENT_SHIFT, return_index=True)[1]]] = True
        order = order[np.argsort(~is_first[order], kind="stable")]
        self._kinds = found[order[(is_first | (files == len(targets)))[order]][:MOST_KINDS]]
        self._seen = np.unique(found & ~TRAITS)
        self._found, self._kind_of_found = found, self._nearest(found)
        traitless = [own & ~TRAITS for own in signatures]
        others = (np.concatenate([[-1], *traitless[:k], *traitless[k + 1 :]]) for k in range(len(traitless)))
        self.strange_shares = [
            float(np.isin(own, rest, invert=True).sum() / max(len(own), 1))
            for own, rest in zip(traitless, others, strict=True)
        ]
        """For each target, the share of its nodes that would be strange to the other targets."""

    def sort(self, nodes: Neighbourhoods) -> Sorting:
        signatures = self._signatures(nodes)
        if not len(self._found):
            return Sorting(np.zeros(len(signatures), int), np.ones(len(signatures), bool), nodes.label)
        place = np.searchsorted(self._found, signatures).clip(max=len(self._found) - 1)
        kind, is_strange = self._kind_of_found[place], self._found[place] != signatures
        if is_strange.any():
            new, which = np.unique(signatures[is_strange], return_inverse=True)
            kind[is_strange] = self._nearest(new)[which]
            is_strange[is_strange] = np.isin(new & ~TRAITS, self._seen, invert=True)[which]
        return Sorting(kind, is_strange, nodes.label)

    def _signatures(self, nodes: Neighbourhoods) -> np.ndarray:
        side, parent, label, traits = nodes
        bits = self._bits.ravel()[parent[side.node] * self._bits.shape[1] + label]
        signatures, used = parent << PARENT_SHIFT | traits << LABEL_BITS, np.flatnonzero(side.degree)
        if len(used):
            signatures[used] |= np.bitwise_or.reduceat(bits, (side.degree.cumsum() - side.degree)[used])
        return signatures

    def _nearest(self, signatures: np.ndarray) -> np.ndarray:
        if not len(signatures):
            return np.zeros(0, int)
        apart = signatures[:, None] ^ self._kinds
        labels, traits = np.bitwise_count(apart & ~TRAITS), np.bitwise_count(apart & TRAITS)
        return np.argmin(1000 * (apart >> PARENT_SHIFT > 0) + 4 * labels.astype(int) + traits, axis=1)


class Kinds:
    def __init__(self, graphs: Sequence[Graph]) -> None:
        self.rounds: list[Round] = []
        sortings: list[list[Sorting]] = [[] for _ in graphs]
        for describe in REFINEMENTS:
            targets = [describe(graph, *earlier) for graph, earlier in zip(graphs, sortings, strict=True)]
            self.rounds.append(Round(targets))
            for earlier, nodes in zip(sortings, targets, strict=True):
                earlier.append(self.rounds[-1].sort(nodes))
        self.fewest_terms = np.full(MOST_KINDS, np.inf)
        """For each kind of the first round, the length of its shortest row."""
        for graph, (rows, *_) in zip(graphs, sortings, strict=True):
            np.minimum.at(self.fewest_terms, rows.kind, graph.rows.degree)

    def sort(self, graph: Graph) -> list[Sorting]:
        """The rows by their variables' types, the variables, and the rows by their variables' kinds."""
        sortings: list[Sorting] = []
        for describe, learnt in zip(REFINEMENTS, self.rounds, strict=True):
            sortings.append(learnt.sort(describe(graph, *sortings)))
        return sortings


def _labels(side: Side, kinds: np.ndarray) -> np.ndarray:
    return (2 * kinds)[side.neighbour] + (side.value < 0)


def _rows_by_type(graph: Graph, *_: Sorting) -> Neighbourhoods:
    rows = graph.rows
    is_weighted = np.bincount(rows.node, abs(rows.value) != 1, len(rows.degree)) > 0
    traits = (rows.degree == 1) + 2 * (rows.degree == 2) + 4 * is_weighted
    return Neighbourhoods(rows, graph.equal.astype(int), _labels(rows, graph.type), traits)


def _columns_by_rows(graph: Graph, *earlier: Sorting) -> Neighbourhoods:
    traits = (graph.cost != 0) + 2 * np.isfinite(graph.upper) + 4 * np.isfinite(graph.lower)
    return Neighbourhoods(graph.columns, graph.type, _labels(graph.columns, earlier[0].kind), traits)


def _rows_by_columns(graph: Graph, *earlier: Sorting) -> Neighbourhoods:
    return Neighbourhoods(graph.rows, earlier[0].kind, _labels(graph.rows, earlier[1].kind))


REFINEMENTS = (_rows_by_type, _columns_by_rows, _rows_by_columns)

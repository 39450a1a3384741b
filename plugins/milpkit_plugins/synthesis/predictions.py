"""Predicts a table's entries from what is drawn before them: other tables, relations and members."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph
from scipy.sparse.linalg import lsqr

from milpkit_plugins.algebra import Data, Frame, Keys, Value
from milpkit_plugins.algebra.keys import Columns

from .draft import Draft
from .examples import SAMPLE, embeddings, sample, set_names
from .table.ties import Anova, regression
from .table.variation import centred, mean
from .table_profile import TableProfile

LEAST_OF_MEMBERS, LEAST_OF_PARTNERS = 0.05, 0.1
"""The shares of the variance that they must explain; partners, in entries that were left out."""
FEWEST_ENTRIES, LEFT_OUT_EVERY = 100, 5
DAMPINGS = (0.3, 1.0)
Reader = Callable[[Data, Columns], np.ndarray]


class Effects(NamedTuple):
    """What each member of a set adds to its entries, as an item does to the price of a bid for it."""

    set: str
    sizes: np.ndarray
    """One for each member of each target."""
    design: Callable[[Data, Keys], sparse.csr_array]
    """Gives a row for each entry, which takes the mean over its members."""


class Predictions:
    """They are of the table's squashed values. `ties` names the tables and relations that they rest on."""

    def __init__(self, table: TableProfile, earlier: Sequence[TableProfile]) -> None:
        self.table, data = table, table.examples.data
        scores, rows = table.domain.squashed(table.values), sample(len(table.values), SAMPLE)
        if table.agrees:  # The other files repeat the first, and are no further evidence.
            rows = rows[table.file[rows] == table.file[0]]
        candidates, columns = list(_candidates(table, earlier)), table.keys.take(rows).columns
        known = np.array([read(data, columns) for _, read in candidates], float).reshape(-1, len(rows))
        centres = mean(known, axis=1)
        weights = regression(np.nan_to_num(known - centres[:, None]), scores[rows], table.file[rows])
        self.ties = [candidates[k][0] for k in weights]
        self._terms = [(candidates[k][1], weight, centres[k]) for k, weight in weights.items()]
        self._effects: list[Effects] = []
        self.in_targets = self._by_regression(data, table.keys)
        self.residuals = centred(scores - self.in_targets, table.file)
        if len(table.sets) > 1:
            self._add_members()
        elif len(scores) >= FEWEST_ENTRIES:
            self._add_partners()

    @property
    def are_informed(self) -> bool:
        return bool(self._terms or self._effects)

    def in_draft(self, draft: Draft, keys: Keys) -> np.ndarray:
        predictions = self._by_regression(draft.data, keys)
        for name, sizes, design in self._effects:
            own = sizes[self.table.examples.rows(name, draft.template)][draft.value_donors(name)]
            predictions += design(draft.data, keys) @ own
        return predictions

    def _by_regression(self, data: Data, keys: Keys) -> np.ndarray:
        terms = (weight * np.nan_to_num(read(data, keys.columns) - at) for read, weight, at in self._terms)
        return sum(terms, np.zeros(len(keys)))

    def _add(self, effects: Effects) -> None:
        added = effects.design(self.table.examples.data, self.table.keys) @ effects.sizes
        self.in_targets, self.residuals = self.in_targets + added, self.residuals - added
        self._effects.append(effects)

    def _add_members(self) -> None:
        for axis, name in enumerate(self.table.sets):
            design = partial(_own_members, name, axis)
            members = design(self.table.examples.data, self.table.keys)
            anova = Anova(self.residuals, members.indices, count=members.shape[1])
            if anova.explains(LEAST_OF_MEMBERS):
                self._add(Effects(name, anova.means * np.sqrt(anova.reliability), design))

    def _add_partners(self) -> None:
        """By ridge regression, along the relation that predicts the residuals best."""
        table, wanted = self.table, self.residuals
        is_left_out = np.random.default_rng(0).integers(LEFT_OUT_EVERY, size=len(wanted)) == 0
        best, least = None, (1 - LEAST_OF_PARTNERS) * np.square(wanted[is_left_out]).sum()
        for name, relation in table.examples.model.relations.items():
            sets = set_names(relation.indices)
            if len(sets) != 2 or sets.count(table.sets[0]) != 1:
                continue
            column = sets.index(table.sets[0])
            design = partial(_partners, name, column, sets[1 - column])
            shares = design(table.examples.data, table.keys)
            for damping in DAMPINGS:
                sizes = lsqr(shares[~is_left_out], wanted[~is_left_out], damping)[0]
                if (error := np.square(shares @ sizes - wanted)[is_left_out].sum()) < least:
                    sizes = lsqr(shares, wanted, damping)[0]
                    best, least = (name, Effects(sets[1 - column], sizes, design)), error
        if best:
            self.ties.append(best[0])
            self._add(best[1])


def _candidates(table: TableProfile, earlier: Sequence[TableProfile]) -> Iterator[tuple[str, Reader]]:
    """What is known of an entry before its value, each with the name of its table or relation, if any."""
    model, usage = table.examples.model, table.examples.usage
    for other in earlier:
        if other.sets and not other.constant:
            for way in embeddings(other.sets, table.sets):
                yield other.name, partial(_other_table, other, way)
            if other.sets == table.sets and _may_be_lengths(other):
                yield other.name, partial(_in_shortest_tree, other)
    for axis, index in enumerate(table.declared.indices):
        name = index.set.name
        for relation in model.relations.values():
            for (column,) in embeddings([name], set_names(relation.indices)):
                yield relation.name, partial(_degree, relation.name, column, axis)
        special: list[Value] = [getattr(index.set, end) for end in sorted(usage.ends[name])]
        special += [index.set[label] for label in sorted(usage.named[name])]
        special += [other for other in table.declared.indices[:axis] if other.set is index.set]
        yield from (("", partial(_holds, table, index == each)) for each in special)


def _other_table(other: TableProfile, way: Sequence[int], data: Data, columns: Columns) -> np.ndarray:
    return other.domain.squashed(other.at(data, columns, way))


def _may_be_lengths(table: TableProfile) -> bool:
    is_over_edges = len(table.sets) == 2 and table.sets[0] == table.sets[1] and bool(table.key_rule.relations)
    return is_over_edges and table.domain.low > 0 and not table.has_infinities


def _in_shortest_tree(lengths: TableProfile, data: Data, columns: Columns) -> np.ndarray:
    """Marks the edges that join all nodes most cheaply, along which a network has its trunk lines."""
    nodes, edges = data.sets[lengths.sets[0]].keys, data.tables[lengths.name]

    def ends(keys: Columns) -> tuple[np.ndarray, np.ndarray]:
        return nodes.find([keys[0], keys[1]]), nodes.find([keys[0], keys[2]])

    graph = sparse.csr_matrix((edges.values, ends(edges.keys.columns)), (len(nodes), len(nodes)))
    tree = sparse.csr_array(csgraph.minimum_spanning_tree(graph))
    return ((tree + tree.T)[ends(columns)] > 0).astype(float)


def _degree(relation: str, column: int, axis: int, data: Data, columns: Columns) -> np.ndarray:
    """The log of how many of the relation's tuples have each entry's member."""
    return np.log1p(data.relations[relation].matching((0, 1 + column), [columns[0], columns[1 + axis]])[1])


def _holds(table: TableProfile, condition: Value, data: Data, columns: Columns) -> np.ndarray:
    return condition.evaluate(Frame.of(data, table.declared.indices, Keys(columns))).astype(float)


def _own_members(name: str, axis: int, data: Data, keys: Keys) -> sparse.csr_array:
    known, count = data.sets[name].keys, len(keys)
    members = known.find([keys.columns[0], keys.columns[1 + axis]])
    return sparse.csr_array((np.ones(count), members, np.arange(count + 1)), shape=(count, len(known)))


def _partners(relation: str, column: int, name: str, data: Data, keys: Keys) -> sparse.csr_array:
    (files, *ends), known = data.relations[relation].columns, data.sets[name].keys
    rows, columns = keys.find([files, ends[column]]), known.find([files, ends[1 - column]])
    rows, columns = rows[rows >= 0], columns[rows >= 0]
    return sparse.csr_array((1 / np.bincount(rows)[rows], (rows, columns)), shape=(len(keys), len(known)))

"""The moves that make a relation's tuples in one draw: carry them over, rewire them, and repair them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy import sparse, spatial
from scipy.sparse import csgraph

from milpkit_plugins.algebra.keys import spans

from . import graphs
from .tuple_rules import TupleRules

MANY_TUPLES = 50_000
ROUNDS, ROUNDS_FOR_MANY = 12, 2
ATTEMPTS = 8
FEWEST_SPOKES = 3


class Wiring(TupleRules):
    @cached_property
    def owner(self) -> int:
        """The column whose members keep their donors' numbers of tuples."""
        relation = self.relation
        if relation.single or relation.regular is not None:
            return relation.single[0] if relation.single else relation.regular or 0
        return max(range(len(self.members)), key=lambda c: (round(self.members[c].growth, 1), self.sizes[c]))

    def inherited(self) -> np.ndarray:
        """The template's tuples, among the copies of their members."""
        relation = self.relation
        timelike = relation.examples.usage.timelike
        spanning = [c for c, name in enumerate(relation.sets) if relation.dense or name in timelike]
        spanning = [c for c in spanning if relation.dense or c not in relation.pair]
        things = [c for c, name in enumerate(relation.sets) if name not in timelike]
        repeated = relation.key or sorted({things[0] if len(things) == 1 else self.owner, *spanning})
        tuples = self._multiplied(repeated)
        shrinks = any(drawn.growth < 1 for drawn in self.members) and not (relation.dense or relation.single)
        if not shrinks:
            return self.repaired(tuples)
        # An edge is listed under its first end, so the first members own more than their share.
        share = round(len(self.old) * self.members[self.owner].growth) if relation.pair else len(tuples)
        return self.resized(self.repaired(tuples), len(tuples) if relation.key else min(len(tuples), share))

    def cloned(self) -> np.ndarray:
        """Every tuple whose members' donors make a tuple of the template."""
        return self.finished(self._multiplied(range(len(self.members))))

    def _multiplied(self, repeated: Sequence[int]) -> np.ndarray:
        """Each tuple once for every copy in the repeated columns, with one of the copies in the others."""
        tuples = self.old.copy()
        # Spreads the tuples over their other members' copies, alike in any draw.
        turns = self.old.sum(axis=1) * (not self.relation.is_one_to_one)
        for column in repeated:
            counts = self.members[column].copy_counts[tuples[:, column]]
            rows, copies = spans(np.zeros(len(tuples), int), counts)
            tuples, turns = tuples[rows], turns[rows] + copies
            tuples[:, column] = self.members[column].copy_of(tuples[:, column], copies, self.rng)
        for column in set(range(len(self.members))) - set(repeated):
            tuples[:, column] = self.members[column].copy_of(tuples[:, column], turns, self.rng)
        return tuples

    def subset(self) -> np.ndarray:
        """Subsets of one set are shuffled alike, so that those within or apart from each other stay so."""
        return np.flatnonzero(np.isin(self.members[0].shuffled, self.old))[:, None]

    def matching(self) -> np.ndarray:
        """A random permutation for each owner, such as the order of a job's machines."""
        assert self.relation.matched
        one, other = self.relation.matched
        sizes = [1 if column == other else size for column, size in enumerate(self.sizes)]
        grids = np.indices(sizes)
        grids[other] = self.rng.permuted(grids[one], axis=one)
        return grids.reshape(len(sizes), -1).T

    def windows(self) -> np.ndarray:
        """Runs of the donors' lengths, which start near where theirs do."""
        along = self.relation.along or 0
        owners, line = self.members[1 - along], self.members[along]
        found = graphs.runs(self.old[:, [1 - along, along]], owners.old_size)
        assert found
        starts, lengths = (each[owners.shuffled] for each in found)
        lengths = np.minimum(lengths, len(line))
        starts = (starts + self.rng.normal(0, 0.5 + starts.std() / 3, len(starts))) * line.growth
        pairs = spans(np.clip(np.rint(starts).astype(int), 0, len(line) - lengths), lengths)
        return np.column_stack(pairs[:: 1 if along else -1])

    def chosen(self) -> np.ndarray:
        """At random among all that its conditions allow, as many for each owner as its donor has."""
        allowed, owner = self.rng.permutation(self.allowed()), list(self.relation.key or [self.owner])
        groups = graphs.as_keys(allowed[:, owner]).distinct()[1]
        order = np.argsort(groups, kind="stable")
        allowed, room = allowed[order], np.bincount(groups)
        degrees = np.bincount(self.old[:, owner[0]], minlength=self.members[owner[0]].old_size)
        wanted = 1 if self.relation.key else degrees[self.members[owner[0]].donors[allowed[:, owner[0]]]]
        if not self.relation.key and self.relation.regular is None:
            return self.rng.permutation(allowed)[: degrees[self.members[owner[0]].donors].sum()]
        return allowed[spans(np.zeros(len(room), int), room)[1] < wanted]

    def nearby(self, count: int) -> np.ndarray:
        """About this many pairs of members whose points are close."""
        relation, owner = self.relation, self.owner
        here, there = (self.draft.points_of(relation.sets[c]) for c in (owner, 1 - owner))
        undirected, own = relation.symmetric or relation.direction, bool(relation.pair)
        degrees = np.bincount(self.old[:, owner], minlength=self.members[owner].old_size)
        degrees = np.rint(degrees[self.members[owner].donors] * count / max(len(self.old), 1))
        degrees = degrees / self.members[owner].growth
        # Uneven degrees come from joining all within a radius, and even ones from joining the nearest.
        by_radius = relation.regular is None
        most = math.ceil(2 * (1 + by_radius) * count / len(here) + 4 if undirected else degrees.max())
        most = min(most + own, len(there))
        lengths, nearest = spatial.KDTree(there).query(here, np.arange(1 + own, max(most, 1 + own) + 1))
        owners, ranks = np.indices(nearest.shape).reshape(2, -1)
        pairs = np.column_stack([owners, nearest.ravel()][:: -1 if owner else 1])
        if not undirected:
            return self.repaired(pairs[ranks < np.rint(degrees[owners])])
        scores = ranks * (not by_radius) + lengths.ravel() / (1 + lengths.max())
        if relation.connection:
            graph = sparse.csr_matrix((lengths.ravel() + 1e-9, (owners, nearest.ravel())), (len(here),) * 2)
            tree = np.column_stack(csgraph.minimum_spanning_tree(graph).nonzero())
            scores[graphs.among(np.sort(pairs), np.sort(tree))] = -1
        scores[ranks < relation.fewest_neighbours] = -1
        count = max(count, len(graphs.distinct(np.sort(pairs[scores < 0]))))
        pairs = np.sort(pairs)[np.argsort(scores, kind="stable")]
        return self.repaired(pairs[~graphs.repeats(pairs)][:count])

    def permuted(self, tuples: np.ndarray, names: set[str]) -> np.ndarray:
        """Each owner's tuples with the members of these sets renamed at random, so their pattern stays."""
        moved, owners = tuples.copy(), tuples[:, self.owner]
        for name in sorted(names - {self.relation.sets[self.owner]}):
            drawn = self.draft.members[name]
            columns = [c for c, other in enumerate(self.relation.sets) if other == name]
            free, places = np.flatnonzero(~drawn.pinned), np.cumsum(~drawn.pinned) - 1
            order, shifts = self.rng.permutation(free), self.rng.integers(len(drawn), size=owners.max() + 1)
            if not len(free):
                continue
            for column in columns:
                renamed = order[(places[tuples[:, column]] + shifts[owners]) % len(free)]
                moved[:, column] = np.where(drawn.pinned[tuples[:, column]], tuples[:, column], renamed)
        return np.where(np.isin(owners, owners[~self.valid(moved)])[:, None], tuples, moved)

    def swapped(
        self, tuples: np.ndarray, movable: np.ndarray | None = None, classes: Sequence[np.ndarray] = ()
    ) -> np.ndarray:
        """Pairs of tuples trade partners again and again, so that every member keeps its degree.

        With `classes` for the members of each column, only partners of one class trade places.
        """
        relation, tuples = self.relation, tuples.copy()
        rows = np.arange(len(tuples)) if movable is None else np.flatnonzero(movable)
        columns = [c for c in range(len(self.members)) if c not in (relation.key or [self.owner])]
        columns = [c for c in columns if c in relation.pair] or columns
        half, rounds = len(rows) // 2, ROUNDS if len(rows) < MANY_TUPLES else ROUNDS_FOR_MANY
        if not half:
            return tuples
        for column in columns * rounds:
            picked = self.rng.permutation(rows)[: 2 * half]
            proposals = tuples.take(picked, axis=0)
            if relation.symmetric:
                proposals = np.where(
                    self.rng.random((len(proposals), 1)) < 0.5, proposals, relation.reversed(proposals)
                )
            is_alike = np.ones(len(picked), bool)
            if classes:
                order = (
                    np.argsort(classes[column][proposals[:, column]], kind="stable").reshape(-1, 2).T.ravel()
                )
                picked, proposals = picked[order], proposals[order]
                is_alike = (
                    classes[column][proposals[:, column]]
                    == classes[column][np.roll(proposals[:, column], half)]
                )
            proposals[:, column] = np.roll(proposals[:, column], half)
            proposals = self.oriented(proposals) if relation.symmetric else proposals
            is_valid = is_alike & self.valid(proposals, depth=True) & ~self._clashes(proposals, tuples)
            taken = np.flatnonzero(is_valid & np.roll(is_valid, half))
            for each, proposed in zip(tuples.T, proposals.T, strict=True):
                each[picked[taken]] = proposed[taken]
        return tuples

    def _clashes(self, proposals: np.ndarray, tuples: np.ndarray) -> np.ndarray:
        """Marks the proposals that equal a tuple or another proposal."""
        columns = self.relation.unique
        sizes = [self.sizes[column] for column in columns]
        new, old = (np.ravel_multi_index(list(each.T[columns]), sizes) for each in (proposals, tuples))
        codes = np.sort(np.concatenate([new, old]))
        twice = np.append(codes[1:][codes[1:] == codes[:-1]], np.iinfo(int).max)
        return twice[np.searchsorted(twice, new)] == new

    def exceptions_swapped(self, tuples: np.ndarray) -> np.ndarray:
        """For a dense relation, it is the missing tuples that trade partners."""
        allowed = self.allowed()
        missing = self.swapped(allowed[~graphs.among(allowed, tuples)])
        return allowed[~graphs.among(allowed, missing)]

    def resized(self, tuples: np.ndarray, count: int) -> np.ndarray:
        """With tuples dropped, or added between the members of others."""
        for _ in range(ATTEMPTS):
            if not 0 < len(tuples) < count:
                break
            added = np.column_stack([self.rng.choice(each, count - len(tuples)) for each in tuples.T])
            tuples = self.repaired(np.concatenate([tuples, added]))
        return tuples if len(tuples) <= count else self.rng.permutation(tuples)[:count]

    def repaired(self, tuples: np.ndarray) -> np.ndarray:
        """Without tuples that break a rule. A map gets other partners for them instead."""
        relation, tuples = self.relation, self.oriented(tuples)
        for _ in range(4 * ATTEMPTS):
            wrong = ~self.valid(tuples) | graphs.repeats(tuples[:, relation.unique])
            if not relation.key or not wrong.any():
                return tuples[~wrong]
            for column in set(range(len(self.members))) - set(relation.key):
                tuples[wrong, column] = self.rng.integers(self.sizes[column], size=wrong.sum())
        return tuples

    def with_hubs(self, tuples: np.ndarray) -> np.ndarray:
        """A member that the model names, and that goes with all others, as a first job does, still does."""
        if len(self.members) != 2 or self.relation.key or all(drawn.growth == 1 for drawn in self.members):
            return tuples
        spokes = []
        for column, (own, other) in enumerate([self.members, self.members[::-1]]):
            free = ~np.isin(self.old[:, 1 - column], other.donors[other.pinned])
            degrees = np.bincount(self.old[free, column], minlength=own.old_size)
            everyone = max(other.old_size - other.pinned.sum(), FEWEST_SPOKES)
            hubs = np.flatnonzero(own.pinned & (degrees[own.donors] == everyone))
            pairs = np.stack(np.meshgrid(hubs, np.flatnonzero(~other.pinned)), axis=-1).reshape(-1, 2)
            spokes.append(pairs[:, ::-1] if column else pairs)
        return self.repaired(np.concatenate([tuples, *spokes])) if any(map(len, spokes)) else tuples

    def covering(self, tuples: np.ndarray) -> np.ndarray:
        """With a tuple for every member that lacks one, in the columns where the targets' all have one."""
        relation = self.relation
        for column in [c for c in relation.covered if len(tuples)] * ATTEMPTS:
            ends = relation.pair if relation.symmetric and column in relation.pair else [column]
            degrees = np.bincount(tuples[:, ends].ravel(), minlength=self.sizes[column])
            if degrees.all():
                continue
            lacking = np.flatnonzero(degrees == 0)
            if relation.key or relation.single:  # It must be taken from a member who has several.
                spare = np.flatnonzero(graphs.repeats(tuples[:, [column]]))
                spare = self.rng.permutation(spare)[: len(lacking)]
                tuples[spare, column] = lacking[: len(spare)]
            else:
                added = tuples[self.rng.integers(len(tuples), size=len(lacking))]
                added[:, column] = lacking
                tuples = np.concatenate([tuples, added])
            tuples = self.repaired(tuples)
        return tuples

    def connected(self, tuples: np.ndarray) -> np.ndarray:
        """Joins the parts of a graph in a ring, with new edges or, for a map, by moving some."""
        relation = self.relation
        how = "weak" if relation.symmetric else relation.connection
        if not (relation.connection and len(tuples)):
            return tuples
        for _ in range(ATTEMPTS):
            count, parts = graphs.components(tuples[:, relation.pair], self.sizes[relation.pair[0]], how)
            if count == 1:
                break
            order = self.rng.permutation(len(parts))
            nodes = order[np.unique(parts[order], return_index=True)[1]]
            links = np.column_stack([nodes, np.roll(nodes, -1)])[: count - (how == "weak")][: len(tuples)]
            rows = self.rng.choice(len(tuples), len(links), replace=False)
            if not relation.key:
                tuples, rows = np.concatenate([tuples, tuples[rows]]), len(tuples) + np.arange(len(rows))
            if set(relation.pair) & set(relation.key):
                return tuples
            tuples[rows[:, None], relation.pair] = links
            tuples = self.repaired(tuples)
        return tuples

"""Finds what kind of thing a relation is: what its tuples have in common in every target."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from milpkit_plugins.algebra import Index, Relation, Value
from milpkit_plugins.algebra.symbols import Has, Partner, tables_in
from milpkit_plugins.algebra.values import conjuncts

from . import graphs
from .examples import Examples, set_names

REGULAR = 0.6
"""Degrees are regular if their variance is under this share of what chance gives."""
FEW_STEPS, FEWEST_FOR_A_DESIGN = 4, 20


class RelationProfile:
    """One relation, or several maps from the same members side by side, such as each arc's tail and head."""

    def __init__(self, examples: Examples, relations: Sequence[Relation]) -> None:
        self.examples, self.relations = examples, tuple(relations)
        first = relations[0]
        self.name, self.listed = " and ".join(each.name for each in relations), first.listed
        self.indices: list[Index] = list(first.indices)
        self.columns = {first.name: list(range(len(first.indices)))}
        self.tuples = [examples.tuples(first.name, file) for file in range(examples.files)]
        for other in relations[1:]:
            self._join(RelationProfile(examples, [other]))
        self.sets = set_names(self.indices)
        self.sizes = np.array([examples.sizes[name] for name in self.sets]).T

    @classmethod
    def all_of(cls, examples: Examples) -> list[RelationProfile]:
        groups: dict[object, list[RelationProfile]] = {}
        for relation in examples.model.relations.values():
            profile = cls(examples, [relation])
            is_map = len(profile.sets) == 2 and len(profile.keys) == 1 and not profile.listed
            sets, key = profile.sets, profile.key
            kind = (sets[key[0]], sets[1 - key[0]]) if is_map else relation.name
            alike = {other.name for other in groups.get(kind, ())}
            groups.setdefault(kind if profile.depends <= alike else relation.name, []).append(profile)
        return [
            group[0] if len(group) == 1 else cls(examples, [profile.relations[0] for profile in group])
            for group in groups.values()
        ]

    def _join(self, other: RelationProfile) -> None:
        [key], [own] = other.key, RelationProfile(self.examples, self.relations[:1]).key
        for file, theirs in enumerate(other.tuples):
            partners = theirs[np.argsort(theirs[:, key]), 1 - key]
            self.tuples[file] = np.column_stack([self.tuples[file], partners[self.tuples[file][:, own]]])
        self.columns[other.name] = [own, len(self.indices)][:: -1 if key else 1]
        self.indices.append(other.indices[1 - key])

    @cached_property
    def conditions(self) -> list[tuple[Relation, Value]]:
        """The conditions on its tuples that read neither a table nor one of its own maps."""
        found = [(r, c) for r in self.relations for c in conjuncts(r.within) if not tables_in(c)]
        return [(r, c) for r, c in found if _listings(c).isdisjoint(self.columns)]

    @cached_property
    def depends(self) -> set[str]:
        """The relations that its tuples must lie within."""
        return {name for _, condition in self.conditions for name in _listings(condition)}

    @cached_property
    def keys(self) -> list[tuple[int, ...]]:
        """The smallest choices of columns in which every combination of members occurs exactly once."""
        for count in range(1, len(self.sets)):
            if found := [c for c in itertools.combinations(range(len(self.sets)), count) if self._is_key(c)]:
                return found
        return []

    @property
    def key(self) -> tuple[int, ...]:
        return self.keys[0] if self.keys else ()

    def _is_key(self, columns: tuple[int, ...]) -> bool:
        return all(
            len(tuples) == math.prod(sizes[list(columns)].tolist())
            and not graphs.repeats(tuples[:, columns]).any()
            for tuples, sizes in self._files()
        )

    @cached_property
    def matched(self) -> tuple[int, int] | None:
        """Two columns that pair their members off, as a job's steps and its machines do."""
        for one, other in itertools.combinations(map(set, self.keys), 2):
            if len(one | other) == len(self.sets) == len(one) + 1:
                return min(one - other), min(other - one)
        return None

    @cached_property
    def pair(self) -> list[int]:
        """Two columns over one set, which make a graph; or none."""
        pairs = itertools.combinations(range(len(self.sets)), 2)
        found = [list(pair) for pair in pairs if self.sets[pair[0]] == self.sets[pair[1]]]
        return [] if self.matched else min(found, key=lambda pair: len({*pair} & {*self.key}), default=[])

    @cached_property
    def edges(self) -> list[np.ndarray]:
        return [tuples[:, self.pair] for tuples in self.tuples] if self.pair else []

    @cached_property
    def steps(self) -> np.ndarray:
        """The different distances along the set from an edge's start to its end."""
        return np.unique(np.concatenate([np.empty(0, int), *(e[:, 1] - e[:, 0] for e in self.edges)]))

    @cached_property
    def direction(self) -> int:
        """1 or -1 if all edges run one way along the set."""
        signs = np.unique(np.sign(self.steps))
        return int(signs[0]) if len(signs) == 1 else 0

    @cached_property
    def reach(self) -> float:
        """The longest step, if edges join only members that are close in the set's order."""
        longest = abs(self.steps).max(initial=0)
        return longest if self.pair and 2 * longest < self.sizes[:, self.pair[0]].min() else math.inf

    @cached_property
    def symmetric(self) -> bool:
        is_graph = bool(self.pair) and not self.key
        return is_graph and all(graphs.among(self.reversed(each), each).all() for each in self.tuples)

    @cached_property
    def reflexive(self) -> bool:
        """Whether every member goes with itself, as a site covers its own town."""
        if len(self.sets) != 2 or not self.pair or self.key:
            return False
        return [np.count_nonzero(edges[:, 0] == edges[:, 1]) for edges in self.edges] == self._nodes

    @cached_property
    def acyclic(self) -> bool:
        return bool(self.pair) and 0 not in self.steps and self._counts("strong") == self._nodes

    @cached_property
    def connection(self) -> str:
        """How well its graph hangs together in every target: `strong`, `weak`, or not."""
        return next((how for how in ("strong", "weak") if self.pair and max(self._counts(how)) == 1), "")

    @property
    def _nodes(self) -> list[int]:
        return self.sizes[:, self.pair[0]].tolist()

    def _counts(self, how: str) -> list[int]:
        return [graphs.components(e, size, how)[0] for e, size in zip(self.edges, self._nodes, strict=True)]

    @cached_property
    def unique(self) -> list[int]:
        """The columns in which no two tuples agree."""
        simple = self.key and self.pair and not any(graphs.repeats(edges).any() for edges in self.edges)
        return self.pair if simple else list(range(len(self.sets)))

    @cached_property
    def density(self) -> float:
        room = self.sizes.prod(axis=1, dtype=float).sum() / (2 if self.direction else 1)
        return sum(map(len, self.tuples)) / max(room, 1)

    def degrees(self, column: int) -> list[np.ndarray]:
        return [np.bincount(tuples[:, column], minlength=sizes[column]) for tuples, sizes in self._files()]

    @cached_property
    def fewest_neighbours(self) -> int:
        """Of a node in an undirected graph, or 0 if all have as many: joining the nearest gives some more."""
        ends = np.concatenate(self.degrees(0)) + np.concatenate(self.degrees(1))
        return int(ends.min()) // (1 + bool(self.symmetric)) if np.ptp(ends) else 0

    @cached_property
    def _dispersions(self) -> np.ndarray:
        """For each column, the variance of its members' degrees over what chance gives."""
        by_column = [[d for d in self.degrees(column) if len(d)] for column in range(len(self.sets))]
        chance = [max(sum(d.mean() for d in each) * (1 - self.density), 1e-9) for each in by_column]
        return np.array([sum(d.var() for d in each) for each in by_column]) / chance

    @cached_property
    def regular(self) -> int | None:
        """The column whose members all have about as many tuples, as each beer has two lines."""
        column = int(np.lexsort((-self.sizes.sum(axis=0), self._dispersions))[0])
        return column if self._dispersions[column] < REGULAR else None

    @cached_property
    def single(self) -> list[int]:
        """The columns in which a member never occurs twice."""
        columns = range(len(self.sets))
        return [c for c in columns if max(d.max(initial=0) for d in self.degrees(c)) <= 1]

    @cached_property
    def is_one_to_one(self) -> bool:
        """Whether it gives each member a partner of its own, and leaves the same few over in every target.

        So it is with customers and towns, if the depots have towns too.
        """
        if len(self.sets) != 2 or self.pair or len(self.keys) != 1 or len(self.single) != 2:
            return False
        members = self.sizes[:, self.key[0]]
        spare = self.sizes[:, 1 - self.key[0]] - members
        return not np.ptp(spare) and bool(2 * spare[0] < members.min())

    @cached_property
    def dense(self) -> bool:
        """Whether it is best seen as everything, less some exceptions."""
        return self.density > 0.5 and not self.key and self._dispersions.min() > 0

    @cached_property
    def covered(self) -> list[int]:
        """The columns in which every member occurs, and not only with itself."""
        least = 1 + self.reflexive
        return [c for c in range(len(self.sets)) if all((each >= least).all() for each in self.degrees(c))]

    @cached_property
    def along(self) -> int | None:
        """The column in which each member of the other has consecutive partners, as in a window."""
        if len(self.sets) != 2 or self.pair or self.key:
            return None
        for column in (1, 0):
            order, degrees = [1 - column, column], np.concatenate(self.degrees(1 - column))
            shows = np.count_nonzero((degrees > 1) & (degrees < self.sizes[:, column].min())) >= 4
            if shows and all(graphs.runs(t[:, order], sizes[1 - column]) for t, sizes in self._files()):
                return column
        return None

    @cached_property
    def lasting(self) -> float:
        """How far beyond chance a target's tuples recur in another that has their members, from 0 to 1."""
        if self.examples.files == 1:  # A calendar, such as the weekends, is unlikely to change.
            return float(set(self.sets) <= self.examples.usage.timelike and not self.matched)
        shares, known = [], [self.identified(file) for file in range(self.examples.files)]
        for one, other in itertools.permutations(range(min(self.examples.files, 6)), 2):
            shared = np.ones(len(known[one]), bool)
            for column, name in enumerate(self.sets):
                members = self.examples.identities(name)[self.examples.rows(name, other)]
                shared &= np.isin(known[one][:, column], members)
            if shared.sum() > len(shared) / 4:
                shares.append(graphs.among(known[one][shared], known[other]).mean())
        if not shares or min(shares) == 1:
            return float(bool(shares))
        return float(np.clip((np.median(shares) - self.density) / max(1 - self.density, 1e-9), 0, 0.99))

    def identified(self, file: int) -> np.ndarray:
        examples = self.examples
        identities = [examples.identities(name)[examples.rows(name, file)] for name in self.sets]
        return np.column_stack([each[self.tuples[file][:, c]] for c, each in enumerate(identities)])

    @cached_property
    def is_pattern(self) -> bool:
        """Whether a rule that the model lacks seems to give it, as for the neighbours in a grid."""
        if self._follows_the_sizes:
            return True
        if len(self.sets) == 2 and self.pair and not self.key:
            return len(self.steps) <= FEW_STEPS and min(map(len, self.tuples)) > 2 * FEW_STEPS
        if self.along is None or (self.examples.files > 1 and self.lasting < 1):
            return False
        found = graphs.runs(self.tuples[0][:, [1 - self.along, self.along]], self.sizes[0, 1 - self.along])
        assert found
        return len(found[0]) >= self.sizes[0, self.along] and not graphs.repeats(np.column_stack(found)).any()

    @property
    def _follows_the_sizes(self) -> bool:
        """Whether it changes only with the sizes, or is as regular as a list of all permutations is."""
        if self.lasting == 1 or self.key or max(map(len, self.tuples)) < FEWEST_FOR_A_DESIGN:
            return False
        alike = [
            len(one) == len(other) and graphs.among(one, other).all()
            for (one, sizes), (other, theirs) in itertools.combinations(self._files(), 2)
            if (sizes == theirs).all()
        ]
        if alike:
            return all(alike)
        is_incidence = len(self.sets) == 2 and not (self.pair or self.single) and self.density < 1
        return is_incidence and not self._dispersions.any()

    def reversed(self, tuples: np.ndarray) -> np.ndarray:
        turned = tuples.copy()
        turned[:, self.pair] = tuples[:, self.pair[::-1]]
        return turned

    def _files(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        return zip(self.tuples, self.sizes, strict=True)


def _listings(condition: Value) -> set[str]:
    return {part.listing.name for part in condition.walk() if isinstance(part, Has | Partner)}

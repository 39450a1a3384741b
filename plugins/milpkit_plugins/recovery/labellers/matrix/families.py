"""Sorts the columns into families, by the parts that they play in the rows.

A *role* is a class of rows with a sign, and columns with the same roles are of one *kind*. Kinds split too
finely, since the first period or the depot lacks a role or has one more. So they are joined again wherever
one stands in for another.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest

import numpy as np
from scipy import sparse

from milpkit import MilpkitError
from milpkit_plugins.recovery.stack import spread_sample
from milpkit_plugins.structure.hashing import (
    bag_colour,
    colour,
    first_places,
    group_sizes,
    grouped,
    ranks,
    set_colour,
    varies,
)

from .incidence import Incidence, Wiring
from .rows import row_classes

ROUNDS = 4
MOST_KINDS, MOST_FAMILIES = 200, 20
MOST_PATTERNS = 2000


def by_type(incidence: Incidence, stem: np.ndarray, position: np.ndarray) -> Wiring:
    """The coarsest families. Raises MilpkitError if their rows are of too many kinds."""
    stack = incidence.stack
    is_binary = stack.integral & (stack.lower >= 0) & (stack.upper <= 1)
    family = grouped(colour(stem, stack.integral, is_binary))
    return Wiring(incidence, family, row_classes(incidence, family), position)


def refinements(coarsest: Wiring) -> Iterator[list[Wiring]]:
    """The families that the rows and the order of the columns show, the likeliest first.

    Each list has rivals, one that heeds the costs and one that does not, unless they agree.
    """
    known = {coarsest.family.tobytes(): coarsest}

    def wired(family: np.ndarray) -> Wiring:
        if (key := family.tobytes()) not in known:
            known[key] = replace(coarsest, family=family, row_class=row_classes(coarsest.incidence, family))
        return known[key]

    starts = {start.tobytes(): start for start in (_by_prices(coarsest), coarsest.family)}
    proposed: list[Wiring] = []
    for rivals in zip_longest(*(_refined(start, wired) for start in starts.values())):
        earlier = len(proposed)
        for family in rivals:
            with suppress(MilpkitError):
                if family is not None and wired(family) not in proposed:
                    proposed.append(wired(family))
        yield proposed[earlier:]


def _by_prices(coarsest: Wiring) -> np.ndarray:
    """Kinds with a cost apart from those without, and free columns from bounded ones.

    That tells a makespan from the starts, but also parts the last job from the others.
    """
    stack, order = coarsest.incidence.stack, np.argsort(coarsest.position)
    kind, is_priced = _kinds(coarsest)[order], stack.cost[order] != 0
    stretch = _run_numbers(colour(stack.column_file, coarsest.family)[order])
    own = grouped(colour(stretch, kind))
    # A kind that is strewn among others, as the opening stocks are, goes with them.
    company = np.where(varies(own, _run_numbers(own)), _blocks(stretch, kind), -1 - own)
    for voters in (company, kind):
        is_priced = 2 * group_sizes(voters, is_priced) > group_sizes(voters)
    family = colour(coarsest.family, is_priced[np.argsort(order)], np.isinf(stack.lower))
    return _in_each_file(family, coarsest.family, stack.column_file)


def _refined(start: np.ndarray, wired: Callable[[np.ndarray], Wiring]) -> list[np.ndarray]:
    """Splits the families by their roles, and the rows by their families, until neither changes."""
    rounds = [start]
    runs: list[np.ndarray] = []
    settled: list[np.ndarray] = []
    with suppress(MilpkitError):
        while len(rounds) <= ROUNDS and not settled:
            wiring = wired(rounds[-1])
            file, roles = wiring.incidence.stack.column_file, Roles(wiring)
            family = _in_each_file(roles.families(), wiring.family, file)
            runs = list(_by_runs(file, wiring.position, start, roles.kind, family)) or runs
            (settled if np.array_equal(family, wiring.family) else rounds).append(family)
    # A split that goes on and on follows a boundary or the data, so only its first round counts.
    return [*runs[:1], *settled, *rounds[1:2], *runs[1:], start]


def _in_each_file(family: np.ndarray, parent: np.ndarray, file: np.ndarray) -> np.ndarray:
    """The families, of which those that some file lacks join the largest of the same parent."""
    family = grouped(family)
    files = np.bincount(family[first_places(grouped(colour(family, file)))])
    is_everywhere = files == file[-1] + 1
    parents, largest = parent[first_places(family)], np.zeros(parent.max() + 1, np.intp)
    for each in np.lexsort([np.bincount(family), is_everywhere]):
        largest[parents[each]] = each
    return grouped(np.where(is_everywhere[family], family, largest[parent]))


def _roles(wiring: Wiring) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The row, column and role of each nonzero. Rows of one variable are bounds, which say nothing."""
    incidence, row_class = wiring.incidence, wiring.row_class
    is_bounds = np.bincount(row_class, incidence.stack.lengths > 1) == 0
    kept = ~is_bounds[row_class][incidence.row]
    row = incidence.row[kept]
    return row, incidence.column[kept], 2 * row_class[row] + incidence.negative[kept]


def _kinds(wiring: Wiring) -> np.ndarray:
    """A column that is in two rows with opposite signs also has a direction: a stock's is not a backlog's."""
    (_, column, role), count = _roles(wiring), len(wiring.family)
    visit = grouped(column * (role.max(initial=0) + 1) + role // 2)
    first = first_places(visit)
    is_passage = (np.bincount(visit) == 2) & (np.bincount(visit, role % 2) == 1)
    direction = bag_colour(column[first[is_passage]], role[first[is_passage]], count)
    return grouped(colour(set_colour(column, role, count), direction, wiring.family))


class Roles:
    """The kinds of column within each of some families, and how they stand together in the rows."""

    def __init__(self, wiring: Wiring) -> None:
        (row, column, role), row_class = _roles(wiring), wiring.row_class
        self.kind = _kinds(wiring)
        self._size, self._family = np.bincount(self.kind), wiring.family[first_places(self.kind)]
        kinds, classes = len(self._size), row_class.max() + 1
        if kinds > MOST_KINDS:
            raise MilpkitError(f"The variables are of over {MOST_KINDS} kinds.")
        self._plays = np.zeros((kinds, 2 * classes), bool)
        self._plays[self.kind[column], role] = True

        cells = row, 2 * self.kind[column] + role % 2
        counts = sparse.csr_array((np.ones(len(row), np.int32), cells), shape=(len(row_class), 2 * kinds))
        counts.data = counts.data.clip(max=2)
        owner = np.repeat(np.arange(len(row_class)), np.diff(counts.indptr))
        pattern = colour(bag_colour(owner, 3 * counts.indices + counts.data, len(row_class)), row_class)
        examples = first_places(grouped(pattern))
        examples = examples[spread_sample(len(examples), MOST_PATTERNS)]
        self._class = row_class[examples]
        self._counts = counts[examples].toarray().reshape(-1, kinds, 2)
        """For a row of each pattern, how many columns of each kind it has with each sign, up to 2."""

    def families(self) -> np.ndarray:
        """Each column's family. The largest kinds found the families, and the others join the most alike."""
        found: list[list[int]] = []
        joined = np.zeros(len(self._size), np.intp)
        for kind in np.argsort(-self._size, kind="stable").tolist():
            likeness = [self._likeness(kind, kinds[0]) for kinds in found]
            alike = (k for k in np.argsort(np.negative(likeness), kind="stable") if likeness[k])
            joined[kind] = next((k for k in alike if self._stands_in(kind, found[k])), len(found))
            if joined[kind] == len(found):
                found.append([])
            if len(found) > MOST_FAMILIES:
                raise MilpkitError(f"The variables are of over {MOST_FAMILIES} families.")
            found[joined[kind]].append(kind)
        return grouped(joined[self.kind])

    def _likeness(self, kind: int, founder: int) -> float:
        """The share of their roles that they have in common; 0 if each has as many of its own."""
        a, b = self._plays[kind], self._plays[founder]
        common, own = (a & b).sum(), min((a & ~b).sum(), (b & ~a).sum())
        is_few = 2 * self._size[kind] < self._size[founder]
        if self._family[kind] != self._family[founder] or not common or own >= common + is_few:
            return 0
        return float(common / (a | b).sum())

    def _stands_in(self, kind: int, kinds: list[int]) -> bool:
        """Whether the kind takes the place of the others in some rows, and is nowhere their counterpart.

        A slack is never without its sum. A start and a stop meet where no two starts do.
        """
        own, others = self._counts[:, kind], self._counts[:, kinds].sum(axis=1)
        if not (
            self._replaces(own, others, 2) or (self._replaces(own, others) and self._replaces(others, own))
        ):
            return False
        meet = self._in_classes(own[:, :, None] * others[:, None, :] > 0)
        return not (meet & ~self._pairs(own) & ~self._pairs(others)).any()

    def _replaces(self, counts: np.ndarray, others: np.ndarray, least: int = 1) -> bool:
        """Whether some row has so many of these columns in a role of the others, and none of those."""
        return bool(
            (self._in_classes((counts >= least) & (others == 0)) & self._in_classes(others > 0)).any()
        )

    def _pairs(self, counts: np.ndarray) -> np.ndarray:
        """For each class and two signs, whether a row has two of these columns with those signs."""
        return self._in_classes(counts[:, :, None] * (counts[:, None, :] - np.eye(2, dtype=int)) > 0)

    def _in_classes(self, holds: np.ndarray) -> np.ndarray:
        found = np.zeros((self._class.max() + 1, *holds.shape[1:]), bool)
        pattern, *rest = np.nonzero(holds)
        found[self._class[pattern], *rest] = True
        return found


def _by_runs(
    file: np.ndarray, position: np.ndarray, types: np.ndarray, kind: np.ndarray, family: np.ndarray
) -> Iterator[np.ndarray]:
    """Families as most tools write them, one after another. Kinds that alternate are then of one family."""
    order = np.argsort(position)
    file, types, kind, family = file[order], types[order], kind[order], family[order]
    stretch = _run_numbers(colour(file, types))
    block = _blocks(stretch, kind)
    votes = sparse.csr_array((np.ones(len(block), np.int32), (block, family)))
    if votes.shape[0] > MOST_KINDS * (file[-1] + 1):
        return
    main = votes.toarray().argmax(axis=1)[block]
    for part, label in ((main, main), (family, family), (block, main)):
        run = _run_numbers(colour(stretch, part))
        turn = ranks(colour(file, label)[first_places(run)])[run]
        runs = grouped(colour(label, turn)[np.argsort(order)])
        in_each_file = run[-1] + 1 == (runs.max() + 1) * (file[-1] + 1)
        if runs.max() < min(MOST_FAMILIES, 2 * family.max() + 3) and in_each_file:
            yield runs


def _blocks(stretch: np.ndarray, kind: np.ndarray) -> np.ndarray:
    """Cuts each stretch of columns wherever no kind is on both sides."""
    key, places = grouped(colour(stretch, kind)), np.arange(len(kind))
    last = np.zeros(key.max() + 1, np.intp)
    np.maximum.at(last, key, places)
    is_end = np.maximum.accumulate(last[key]) == places
    return np.cumsum(is_end) - is_end


def _run_numbers(labels: np.ndarray) -> np.ndarray:
    return np.append(0, np.cumsum(labels[1:] != labels[:-1]))

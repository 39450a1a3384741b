"""Conditions that need no new data, and might hold for some tuples."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

import numpy as np

from milpkit_plugins.algebra import Frame, Index, Relation, Value, floor
from milpkit_plugins.algebra.symbols import Entry, Has

from .findings import Findings
from .tidying import shifted

MOST_NAMED = 2
LONGEST_PERIOD = 48


class OrUnknown(Value):
    """A condition, which also holds where one of its tables has no entry."""

    def __init__(self, condition: Value) -> None:
        self.parts = (condition,)

    def evaluate(self, frame: Frame) -> np.ndarray:
        entries = (
            part for part in self.walk() if isinstance(part, Entry) and part.free <= frame.columns.keys()
        )
        return np.logical_or.reduce(
            [holds(self.parts[0], frame), *(np.isnan(e.evaluate(frame)) for e in entries)]
        )

    def __str__(self) -> str:
        return str(self.parts[0])


def holds(condition: Value, frame: Frame) -> np.ndarray:
    return condition.evaluate(frame) != 0


def rules(indices: Sequence[Index], wanted: Frame, findings: Findings) -> Iterator[Value]:
    """Conditions on the indices alone, such as `i != j` or `t > T.first`, the simplest first."""
    for a, b in combinations(indices, 2):
        if a.set is b.set:
            # A few named members, such as the depots, may stand first or last by chance.
            has_order = a.set.numbered or all(_is_spread(index, wanted) for index in (a, b))
            yield from (a != b, a < b, b < a, b == a, b <= a, b >= a) if has_order else (a != b, b == a)
    for index in indices:
        yield from _of_one(index, wanted, findings)
    for a, b in combinations(indices, 2):
        if a.set is b.set and a.set.numbered:
            gaps = b.evaluate(wanted) - a.evaluate(wanted)
            low, high = shifted(a, gaps.min()), shifted(a, gaps.max())
            yield b == low
            if findings.is_sequence(a.set):
                yield from (b >= low, b <= high)
                yield from (gap <= gap.evaluate(wanted).max() for gap in cyclic_gaps(a, b, wanted))
    numbered = [index for index in indices if index.set.numbered]
    for a, b in permutations(numbered, 2):
        if a.set is not b.set:
            yield from _blocks(a, b, wanted)
    for a, b, c in combinations(numbered, 3):
        for other in (a + b, a - b, b - a):
            if not np.ptp(gaps := (c - other).evaluate(wanted)):
                yield c == shifted(other, gaps[0])


def _blocks(block: Index, member: Index, wanted: Frame) -> Iterator[Value]:
    """That each member lies in one of equal blocks, as a day does in its week."""
    blocks, members = block.evaluate(wanted), member.evaluate(wanted)
    if span := np.ptp(blocks):
        starts = [members[blocks == end].min() for end in (blocks.min(), blocks.max())]
        length = (starts[1] - starts[0]) // span
        if length > 1 and np.ptp(places := members - length * blocks) < length:
            yield block == floor(shifted(member, -places.min()) / length)


def _is_spread(index: Index, wanted: Frame) -> bool:
    """Whether it takes at least half of its set's members."""
    members = wanted.data.sets[index.set.name].size[np.unique(wanted.file)].sum()
    return bool(2 * wanted.keys([index]).count_unique() >= min(members, len(wanted)))


def cyclic_gaps(a: Index, b: Index, wanted: Frame) -> list[Value]:
    """The gap between two periods round a cycle, if the tuples do wrap from the last to the first."""
    gaps, size = (a - b).evaluate(wanted), a.set.size
    ways = [(a - b) % size, (b - a) % size] if gaps.min() < 0 < gaps.max() else []
    return [way for way in ways if way.evaluate(wanted).max() < np.ptp(gaps)]


def _of_one(index: Index, wanted: Frame, findings: Findings) -> Iterator[Value]:
    over, members = index.set, findings.data.sets[index.set.name]
    values = index.evaluate(wanted)
    if over.numbered:
        ahead, behind = values - members.first[wanted.file], members.last[wanted.file] - values
        yield from (index == over.first, index == over.last)
        if not (ahead * behind).any():
            yield (index == over.first) | (index == over.last)
        yield index > over.first if ahead.min() == 1 else index >= shifted(over.first, ahead.min())
        yield index < over.last if behind.min() == 1 else index <= shifted(over.last, -behind.min())
        if ahead.any() and behind.any():
            yield from (index <= values.max(), index >= shifted(over.last, -behind.max()))
        yield from periodic(index, values, int(members.size.max()))
        return
    present = np.zeros(len(members.labels), bool)
    present[members.keys.find([wanted.file, values])] = True
    inside = set(members.labels[present])
    outside = sorted(set(members.labels[~present]) - inside)
    if len(inside) == 1:
        yield index == over[min(inside)]
    named = [label for label in outside[: MOST_NAMED + 1] if (members.labels == label).sum() == members.files]
    yield from (index != over[label] for label in named if len(outside) <= MOST_NAMED)


def periodic(index: Index, values: np.ndarray, size: int) -> Iterator[Value]:
    """Such as weekends, `t % 7 >= 5`."""
    present = np.unique(values)
    for period in range(2, min(size // 2, LONGEST_PERIOD) + 1):
        residues = np.unique(present % period)
        if len(residues) < period and len(present) >= 2 * len(residues):
            phase = index % period
            yield from (
                [phase == residues[0]]
                if len(residues) == 1
                else (phase >= residues[0], phase <= residues[-1])
            )
            if len(gaps := np.setdiff1d(np.arange(period), residues)) <= MOST_NAMED:
                yield from (phase != gap for gap in gaps)
            elif len(residues) == 2:
                yield (phase == residues[0]) | (phase == residues[1])


def nearby(formal: Sequence[Index], actual: Sequence[Index]) -> Iterator[tuple[Value, ...]]:
    """Subscripts for a relation: our indices, perhaps with one a step off or at an end of its set."""
    yield from Findings.assignments(formal, actual)
    for place, index in enumerate(formal):
        if index.set.numbered and len(formal) > 1:
            for chosen in Findings.assignments([*formal[:place], *formal[place + 1 :]], actual):
                own = [each for each in actual if each.set is index.set and each not in set(chosen)]
                steps = [shifted(each, step) for each in own for step in (-1, 1)]
                for part in (*steps, index.set.first, index.set.last):
                    yield (*chosen[:place], part, *chosen[place:])


def known_conditions(indices: Sequence[Index], wanted: Frame, findings: Findings) -> Iterator[Value]:
    """Conditions that use the relations, variables and limits found so far."""
    for listing in (*findings.relations, *findings.variables):
        if listing.indices:
            for chosen in findings.assignments(listing.indices, indices):
                yield Has(listing, chosen)
                if isinstance(listing, Relation):
                    yield ~Has(listing, chosen)
    for relation in findings.relations:
        yield from (Has(relation, c) for c in nearby(relation.indices, indices) if not set(c) <= set(indices))
    for table in (quantity for quantity in findings.quantities if quantity.shapes):
        for chosen in findings.assignments(table.indices, indices):
            limit = table[chosen]
            if np.isnan(amounts := limit.evaluate(wanted)).any():
                continue
            for place, index in enumerate(indices):
                if index.set.numbered and index not in set(chosen):
                    anchors = [other for other in indices[:place] if other.set is index.set]
                    forms = [
                        limit,
                        index.set.last - limit,
                        *(shifted(a, limit, s) for a in anchors for s in (-1, 1)),
                    ]
                    yield from (
                        c for form in forms if np.ptp(amounts) for c in _touching(index, form, wanted)
                    )
                    for gap in (each for a in anchors for each in cyclic_gaps(a, index, wanted)):
                        yield from _touching(gap, limit, wanted)


def _touching(index: Value, limit: Value, wanted: Frame) -> Iterator[Value]:
    gaps = index.evaluate(wanted) - limit.evaluate(wanted)
    low, high = gaps.min(), gaps.max()
    if low == high and abs(low) <= 2:
        yield index == shifted(limit, low)
    if abs(low) <= 2:
        yield index >= shifted(limit, low)
    if abs(high) <= 2:
        yield index <= shifted(limit, high)

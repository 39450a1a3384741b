"""Lists the tuples that meet some conditions, by joins, so that a sparse set costs only its own size."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from milpkit import MilpkitError

from .data import Data, unknown
from .keys import Keys, spans
from .symbols import Has, Index, tables_in
from .values import ROW, Frame, Operand, Operation, Value, all_of, as_value, conjuncts

MOST_TUPLES = 100_000_000
TOTALS_AT_ONCE = 10_000
"""The terms of all together, as in each period's remaining demand, can far outnumber the nonzeros."""
MIRRORED = {"<": ">", "<=": ">=", "==": "==", ">=": "<=", ">": "<"}


@dataclass(frozen=True)
class Join:
    """Row `k` of a frame goes on with `counts[k]` rows of `keys`, from `starts[k]` in this order."""

    indices: Sequence[str]
    columns: Sequence[np.ndarray]
    starts: np.ndarray
    counts: np.ndarray
    order: np.ndarray | None = None
    settles: Value | None = None


class Limit(NamedTuple):
    """A `condition` on an index, turned so that it reads `index <= value` or the like."""

    symbol: str
    value: Value
    condition: Value


def extend(
    frame: Frame, indices: Sequence[Index], conditions: Sequence[Value], limit: float = MOST_TUPLES
) -> Frame:
    """Each tuple of the frame, with each choice of members for the indices that meets the conditions."""
    unbound = {index.name: index for index in indices}
    frame = Frame(frame.data, {name: column for name, column in frame.columns.items() if name not in unbound})
    # Tables come last, since they need no entry for a tuple that something else rules out.
    pending, last = ([c for c in conditions if bool(tables_in(c)) == reads] for reads in (False, True))
    while True:
        frame = _filtered(frame, [c for c in pending if c.free.isdisjoint(unbound)])
        pending = [c for c in pending if not c.free.isdisjoint(unbound)]
        if not unbound:
            return _filtered(frame, last)
        join = _cheapest(frame, unbound, pending + last)
        if join.counts.sum() > limit:
            raise MilpkitError(f"A family over {', '.join(unbound)} has more than {limit:,.0f} tuples.")
        _, rows = spans(join.starts, join.counts)
        rows = rows if join.order is None else join.order[rows]
        frame = Frame(frame.data, {name: np.repeat(c, join.counts) for name, c in frame.columns.items()})
        frame.columns |= {name: column[rows] for name, column in zip(join.indices, join.columns, strict=True)}
        unbound = {name: index for name, index in unbound.items() if name not in join.indices}
        pending = [c for c in pending if c is not join.settles]


def keys_where(data: Data, indices: Sequence[Index], conditions: Sequence[Value]) -> Keys:
    """Every choice of members for the indices that meets the conditions."""
    return extend(Frame.of(data), indices, conditions).keys(indices)


def _filtered(frame: Frame, conditions: Sequence[Value]) -> Frame:
    for condition in conditions:
        holds = condition.evaluate(frame) != 0
        frame = frame if holds.all() else frame.take(holds)
    return frame


def _cheapest(frame: Frame, unbound: dict[str, Index], conditions: Sequence[Value]) -> Join:
    limits = {name: list(limits_of(index, conditions)) for name, index in unbound.items()}
    # An index whose limits depend on other indices waits for those, as a window's place does for its job.
    waiting = {
        name
        for name, found in limits.items()
        if any(tables_in(limit.value) and not limit.value.free.isdisjoint(unbound) for limit in found)
    }
    ready = [name for name in unbound if name not in waiting] or list(unbound)
    by_relation = (_join(frame, c, ready, unbound) for c in conditions if isinstance(c, Has))
    joins = [join for join in by_relation if join]
    joined = {name for join in joins for name in join.indices}
    for name in ready:
        known = [limit for limit in limits[name] if limit.value.free.isdisjoint(unbound)]
        if not joins or (name in joined and any(limit.value.free for limit in known)):
            return min([*joins, _range(frame, unbound[name], known)], key=lambda join: join.counts.sum())
    return min(joins, key=lambda join: join.counts.sum())


def _join(frame: Frame, condition: Has, ready: Sequence[str], unbound: dict[str, Index]) -> Join | None:
    parts = dict(enumerate(condition.parts, 1))
    new = {part.name: at for at, part in parts.items() if isinstance(part, Index) and part.name in ready}
    if not new:
        return None
    known = {at: part for at, part in parts.items() if part.free.isdisjoint(unbound)}
    keys: Keys = condition.listing.keys(frame.data)
    positions = sorted([0, *known, *new.values()])
    whole = len(positions) == len(keys.columns)
    keys = keys if whole else keys.project(tuple(positions))
    matches = keys.matching(tuple(map(positions.index, [0, *known])), frame.locate(list(known.values())))
    columns = [keys.columns[positions.index(at)] for at in new.values()]
    return Join(list(new), columns, matches[0], matches[1], matches[2], condition if whole else None)


def limits_of(index: Index, conditions: Sequence[Value]) -> Iterator[Limit]:
    for condition in conditions:
        if isinstance(condition, Operation) and condition.symbol in MIRRORED:
            left, right = condition.parts
            if left is index and index.name not in right.free:
                yield Limit(condition.symbol, right, condition)
            elif right is index and index.name not in left.free:
                yield Limit(MIRRORED[condition.symbol], left, condition)


def _range(frame: Frame, index: Index, limits: Sequence[Limit]) -> Join:
    """The members within the limits, or a few more: the conditions themselves are still checked."""
    members = frame.data.sets[index.set.name]
    files, numbers = members.keys.columns
    first, last = members.first[frame.file], members.last[frame.file]
    low, high = first.astype(float), last.astype(float)
    lenient = Frame(replace(frame.data, supply=unknown), frame.columns)
    for symbol, limit, _ in limits:
        values = limit.evaluate(lenient)
        low = np.fmax(low, np.ceil(values)) if symbol in (">", ">=", "==") else low
        high = np.fmin(high, np.floor(values)) if symbol in ("<", "<=", "==") else high
    line, base = files * 2.0**33 + numbers, frame.file * 2.0**33
    starts = np.searchsorted(line, base + np.minimum(low, last + 1))
    ends = np.searchsorted(line, base + np.maximum(high, first - 1), "right")
    return Join([index.name], [numbers], starts, np.maximum(ends - starts, 0))


class Total(Value):
    """The sum, or the largest or smallest value, of a formula over some indices."""

    def __init__(
        self, indices: Sequence[Index], body: Value, where: Value | None, kind: str = "total"
    ) -> None:
        self.indices, self.body, self.conditions, self.kind = tuple(indices), body, conjuncts(where), kind
        self.parts = (body, *self.conditions)
        needed = frozenset().union(*(part.free for part in self.parts))
        self.free = needed - {index.name for index in indices}

    def evaluate(self, frame: Frame) -> np.ndarray:
        if len(frame) <= TOTALS_AT_ONCE:
            return self._evaluate(frame)
        parts = np.array_split(np.arange(len(frame)), len(frame) // TOTALS_AT_ONCE + 1)
        return np.concatenate([self._evaluate(frame.take(rows)) for rows in parts])

    def _evaluate(self, frame: Frame) -> np.ndarray:
        inner = extend(frame.numbered(), self.indices, self.conditions)
        owner, values = inner.columns[ROW], self.body.evaluate(inner)
        if self.kind == "total":
            return np.bincount(owner, values, len(frame))
        extremes = np.full(len(frame), np.nan)
        (np.fmax if self.kind == "largest" else np.fmin).at(extremes, owner, values)
        return np.nan_to_num(extremes)

    def with_parts(self, parts: Sequence[Value]) -> Value:
        return Total(self.indices, parts[0], all_of(parts[1:]), self.kind)

    def __str__(self) -> str:
        return call_over(self.kind, self.indices, str(self.body), self.conditions)


class LongestPath(Total):
    """The length of the longest path that ends at `head`, by steps from `tail` to `head` of length `body`."""

    def __init__(self, tail: Index, head: Index, body: Value, where: Value | None) -> None:
        super().__init__([tail], body, where, "longest")
        self.tail, self.head = tail, head

    def evaluate(self, frame: Frame) -> np.ndarray:
        members = frame.data.sets[self.head.set.name].keys
        steps = extend(Frame.of(frame.data), [self.tail, self.head], self.conditions)
        tails, heads = (members.find(steps.locate([end])) for end in (self.tail, self.head))
        lengths, reached = self.body.evaluate(steps), np.zeros(len(members))
        if np.isnan(lengths).any():
            return np.full(len(frame), np.nan)
        for _ in range(len(members) + 1):
            before = reached.copy()
            np.maximum.at(reached, heads, before[tails] + lengths)
            if np.array_equal(before, reached):
                return np.append(reached, np.nan)[members.find(frame.locate([self.head]))]
        raise MilpkitError(f"The steps of {self} run in a circle, so no path is the longest.")

    def with_parts(self, parts: Sequence[Value]) -> Value:
        return LongestPath(self.tail, self.head, parts[0], all_of(parts[1:]))

    def __str__(self) -> str:
        return f"longest_path({self.tail}, {self.head}, {self.body}, where={all_of(self.conditions)})"


def longest_path(tail: Index, head: Index, length: Operand, where: Value) -> Value:
    return LongestPath(tail, head, as_value(length), where)


def largest(indices: Index | Sequence[Index], body: Value, where: Value | None = None) -> Value:
    return Total(as_indices(indices), body, where, "largest")


def smallest(indices: Index | Sequence[Index], body: Value, where: Value | None = None) -> Value:
    return Total(as_indices(indices), body, where, "smallest")


def as_indices(given: Index | Sequence[Index]) -> tuple[Index, ...]:
    return (given,) if isinstance(given, Index) else tuple(given)


def call_over(function: str, indices: Sequence[Index], body: str, conditions: Sequence[Value]) -> str:
    where = f", where={all_of(conditions)}" if conditions else ""
    return f"{function}({indices_code(indices)}, {body}{where})"


def indices_code(indices: Sequence[Index]) -> str:
    return str(indices[0]) if len(indices) == 1 else f"({', '.join(map(str, indices))})"

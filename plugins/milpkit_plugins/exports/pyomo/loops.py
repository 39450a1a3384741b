"""Chooses the loops of a sum or an index set, so that it costs about as much as it has terms.

Conditions that are known to hold are left out, such as that a variable exists in a row that is about it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from milpkit import MilpkitError
from milpkit_plugins.algebra import Data, Frame, Index, Set, Value, Variable
from milpkit_plugins.algebra.queries import extend, limits_of
from milpkit_plugins.algebra.symbols import Has, Member, Partner, SetFact, tables_in
from milpkit_plugins.algebra.values import Number, Operation


class InSet(Value):
    def __init__(self, member: Value, over: Set) -> None:
        self.parts, self.set = (member,), over

    def evaluate(self, frame: Frame) -> np.ndarray:
        return frame.data.sets[self.set.name].keys.find(frame.locate(self.parts)) >= 0

    def __str__(self) -> str:
        return f"{self.parts[0]} in {self.set}"


@dataclass(frozen=True, eq=False)
class Whole:
    """Every member of the index's set."""

    index: Index


@dataclass(frozen=True, eq=False)
class Window:
    index: Index
    low: Value
    high: Value


@dataclass(frozen=True, eq=False)
class Slice:
    """The members at the `new` positions of a listing, in its tuples that match at the `given` ones."""

    has: Has
    given: list[int]
    new: list[int]

    @property
    def is_whole(self) -> bool:
        return len(self.given) + len(self.new) == len(self.has.parts)


Clause = Whole | Window | Slice | Value
"""A loop, or a condition that filters the loops before it."""


@dataclass(frozen=True, eq=False)
class Context:
    """The conditions that are known to hold at some place in the program, and the targets' data."""

    data: Data
    known: tuple[Value, ...] = ()

    def knowing(self, *conditions: Value) -> Context:
        implied = (part for each in conditions for part in (each, *self._spelt_out(each)))
        return Context(self.data, (*self.known, *implied))

    def untested(self, conditions: Sequence[Value]) -> list[Value]:
        """Those that must still be tested. A variable that has no sparse index is tested by its parts."""
        found: dict[str, Value] = {}
        for each in conditions:
            is_plain = isinstance(each, Has) and isinstance(each.listing, Variable)
            if is_plain and not (each.parts and each.listing.conditions):  # type: ignore[attr-defined]
                found |= {str(part): part for part in self.untested(list(_parts_of(each)))}
            elif not self._holds(each):
                found[str(each)] = each
        return list(found.values())

    def loops(self, indices: Sequence[Index], conditions: Sequence[Value]) -> tuple[list[Clause], Context]:
        """The clauses of a comprehension over the indices, and what is known in its body."""
        unbound = {index.name: index for index in indices}
        inside = Context(self.data, tuple(each for each in self.known if each.free.isdisjoint(unbound)))
        pending, clauses = inside.untested(conditions), list[Clause]()
        windows = inside._windows(unbound, pending)
        while True:
            # Tables come last, since they need no entry for a tuple that something else rules out.
            for each in sorted(pending, key=lambda each: bool(tables_in(each))):
                is_ready = not unbound or (each.free.isdisjoint(unbound) and not tables_in(each))
                if is_ready and not inside._holds(each):
                    clauses.append(each)
                    inside = inside.knowing(each)
            pending = inside.untested(pending)
            if not unbound:
                return clauses, inside
            loop, settled = inside._next_loop(unbound, pending, windows)
            bound = [loop.has.parts[at] for at in loop.new] if isinstance(loop, Slice) else [loop.index]
            unbound = {name: index for name, index in unbound.items() if name not in map(str, bound)}
            clauses.append(loop)
            inside = inside.knowing(*settled)

    def _next_loop(
        self,
        unbound: dict[str, Index],
        pending: Sequence[Value],
        windows: dict[str, tuple[Window, list[Value]]],
    ) -> tuple[Whole | Window | Slice, list[Value]]:
        """Also gives the conditions that the loop makes true. Windows wait for the other indices."""
        ready = [name for name in unbound if name not in windows]
        if not ready:
            return windows[next(iter(unbound))]
        slices = [_slice(each, ready, unbound) for each in pending if isinstance(each, Has)]
        # In x[j, t - lead[j]], the table needs no entry for a j that has no variable.
        useful = [
            each for each in slices if each.new and (each.given or each.is_whole or tables_in(each.has))
        ]
        if useful:
            best = min(useful, key=self._branching)
            return best, [best.has] * best.is_whole
        return Whole(unbound[ready[0]]), []

    def _branching(self, loop: Slice) -> float:
        """The targets' mean number of choices, for each index that the loop binds."""
        keys = loop.has.listing.keys(self.data)
        given, both = ((0, *(at + 1 for at in part)) for part in (loop.given, loop.given + loop.new))
        return (len(keys.project(both)) / max(1, len(keys.project(given)))) ** (1 / len(loop.new))

    def _windows(
        self, unbound: dict[str, Index], conditions: Sequence[Value]
    ) -> dict[str, tuple[Window, list[Value]]]:
        """The indices with a limit on each side, of which one moves with other indices."""
        windows: dict[str, tuple[Window, list[Value]]] = {}
        for name, index in reversed(unbound.items()):
            limits = [each for each in limits_of(index, conditions) if each.value.free.isdisjoint(windows)]
            limits = [each for each in limits if self._has_data(each.value)]
            limits.sort(key=lambda each: not each.value.free)
            low = next((each for each in limits if each.symbol in (">", ">=", "==")), None)
            high = next((each for each in limits if each.symbol in ("<", "<=", "==")), None)
            if low and high and (low.value.free or high.value.free):
                settled = [each.condition for each in (low, high) if each.symbol in ("<=", ">=")]
                is_equality = "==" in (low.symbol, high.symbol)
                windows[name] = Window(index, low.value, high.value), [] if is_equality else settled
        return windows

    def _has_data(self, limit: Value) -> bool:
        """Whether the targets' tables give the limit wherever it may be asked for."""
        indices = {each.name: each for each in limit.walk() if isinstance(each, Index)}
        known = [each for each in self.known if each.free <= limit.free]
        try:
            limit.evaluate(extend(Frame.of(self.data), [indices[name] for name in limit.free], known))
        except MilpkitError:
            return False
        return True

    def _holds(self, condition: Value) -> bool:
        known = set(map(str, self.known))
        if str(condition) in known:
            return True
        if isinstance(condition, InSet):
            return self._is_member(condition.parts[0], condition.set, known)
        is_variable = isinstance(condition, Has) and isinstance(condition.listing, Variable)
        return is_variable and all(map(self._holds, _parts_of(condition)))

    def _is_member(self, value: Value, over: Set, known: set[str]) -> bool:
        members = self.data.sets[over.name]
        match value:
            case Index() | SetFact(fact="first" | "last") if value.set is over:
                return True
            case Member() if value.set is over:
                return np.count_nonzero(members.labels == value.label) == members.files
            case Operation(symbol="-" | "+", parts=(Index() as index, Number(value=1))) if index.set is over:
                has_room = index > over.first if value.symbol == "-" else index < over.last
                return str(has_room) in known and bool(np.all(members.last - members.first < members.size))
            case Partner() if value.listing.indices[value.gap - 1].set is over and over.end is None:
                return self._is_total(value, known)
        return False

    def _is_total(self, partner: Partner, known: set[str]) -> bool:
        """Whether the targets' relation gives one member for any members that it is asked about."""
        keys, sets = partner.listing.keys(self.data), [index.set for index in partner.listing.indices]
        del sets[partner.gap - 1]
        asked = keys.project(tuple(at for at in range(len(keys.columns)) if at != partner.gap))
        possible = np.prod([self.data.sets[each.name].size for each in sets], axis=0).sum()
        pairs = zip(partner.parts, sets, strict=True)
        are_members = all(each.end is None and self._is_member(part, each, known) for part, each in pairs)
        return are_members and len(keys) == len(asked) == possible

    def _spelt_out(self, condition: Value) -> Iterator[Value]:
        for part in _parts_of(condition):
            yield part
            yield from self._spelt_out(part)


def _parts_of(condition: Value) -> Iterator[Value]:
    """What follows from a tuple's being listed. For a variable, it is also enough."""
    if isinstance(condition, Has):
        listing, subscripts = condition.listing, condition.parts
        yield from (InSet(part, index.set) for index, part in zip(listing.indices, subscripts, strict=True))
        if isinstance(listing, Variable):
            yield from (listing.applied(each, subscripts) for each in listing.conditions)


def _slice(has: Has, ready: Sequence[str], unbound: dict[str, Index]) -> Slice:
    new: dict[str, int] = {}
    for at, (part, own) in enumerate(zip(has.parts, has.listing.indices, strict=True)):
        if isinstance(part, Index) and part.name in ready and part.set is own.set:
            new.setdefault(part.name, at)
    given = [at for at, part in enumerate(has.parts) if part.free.isdisjoint(unbound)]
    return Slice(has, given, list(new.values()))

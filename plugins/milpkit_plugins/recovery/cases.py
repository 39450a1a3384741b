"""Splits a table into cases, such as the first period and the others, where that is shorter."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations

import numpy as np

from milpkit import MilpkitError
from milpkit_plugins.algebra import Index, Keys, Value, when
from milpkit_plugins.algebra.symbols import Has, Member
from milpkit_plugins.algebra.values import all_of, conjuncts

from .conditions import Subset, describe
from .findings import Findings, Quantity
from .lengths import CHANCE, DECLARATION, by_label, distinct_entries, formula_bits, mirror_pairs, subset_bits
from .numbers import is_constant
from .rules import holds
from .tables import is_logical, reduced, sketch

COMMON = 0.2
FEW_MEMBERS = 8
"""The members of a set of no more may each be a case of their own."""


def split_into_cases(quantity: Quantity, findings: Findings, by_members: bool = False) -> None:
    """Gives the quantity a formula of cases, if its entries fall into simpler ones.

    A case for each of a few members can mimic most formulas, so those are tried only `by_members`.
    """
    if not quantity.indices:
        return
    count = len(findings.quantities)
    quantity.formula = _Cases(quantity, findings, by_members).formula()
    if len(pieces := [new for new in findings.quantities[count:] if not new.shapes]) == 1:
        findings.swap_names(quantity, pieces[0])
        quantity.namesake = pieces[0]
    for piece in pieces:
        split_into_cases(piece, findings)


def boundaries(indices: Sequence[Index], findings: Findings) -> Iterator[Value]:
    """The diagonal, the depot, and the first and last periods: where a table is often something else."""
    for a, b in combinations(indices, 2):
        if a.set is b.set:
            yield a == b
            yield from (index == index.set.first for index in (a, b) if index.set.numbered)
    for index in indices:
        if findings.is_sequence(index.set):
            yield from (index == index.set.first, index == index.set.last)


class _Cases:
    def __init__(self, quantity: Quantity, findings: Findings, by_members: bool) -> None:
        self.by_members = by_members
        self.quantity, self.findings, self.indices = quantity, findings, quantity.indices
        self.frame, self.values = findings.entries(quantity)

    def formula(self) -> Value | None:
        finite, nonzero = np.isfinite(self.values), self.values != 0
        if not finite.all():
            return (
                when(self._where(finite), self._piece(finite), self._piece(~finite)) if finite.any() else None
            )
        if not nonzero.all():
            for case in (nonzero, ~nonzero):
                rule = all_of(describe(self._subset(case), self.findings, new_data=False) or [])
                if rule is not None and self._is_worth_stating(rule, case):
                    return when(rule if case is nonzero else ~rule, self._piece(nonzero))
        savings = dict(self._savings())
        if savings and savings[best := max(savings, key=savings.__getitem__)] > 0:
            inside = holds(best, self.frame)
            return when(best, self._piece(inside), self._piece(~inside))
        return None if nonzero.all() else self._amount_in_places(nonzero)

    def _is_worth_stating(self, rule: Value, case: np.ndarray) -> bool:
        """Whether it takes fewer bits than the zeros would in the table. One short condition always does."""
        if len(conjuncts(rule)) == 1 and not any(isinstance(part, Member) for part in rule.walk()):
            return True
        labels = by_label(self.frame.data, self.indices, self.frame.keys(self.indices))
        distinct = case[distinct_entries(labels, case)]
        return formula_bits(rule) <= subset_bits(len(distinct), distinct.sum())

    def _savings(self) -> Iterator[tuple[Value, float]]:
        """The bits that each condition's two cases save. Any but a boundary must also pay for a new table."""
        usual = {str(boundary): boundary for boundary in boundaries(self.indices, self.findings)}
        for text, condition in ({str(each): each for each in self._conditions()} | usual).items():
            inside = holds(condition, self.frame)
            if inside.all() or not inside.any():
                continue
            if text not in usual and (
                self._is_only_data(inside) or self._is_one_of_several_groups(condition, inside)
            ):
                continue
            saved = self._whole - self._kept(inside) - self._kept(~inside) + self._signs(inside)
            saving = saved - formula_bits(condition) - DECLARATION * (text not in usual)
            # A diagonal is seldom data, nor is the one member that differs where all the others have a 1.
            is_diagonal = text in usual and all(isinstance(part, Index) for part in condition.parts)
            is_exception = inside.mean() < COMMON and is_logical(self.values[~inside])
            yield condition, max(saving, 1.0) if is_diagonal or is_exception else saving

    @cached_property
    def _entry_bits(self) -> np.ndarray:
        """The table's bits, of which a rare value has more. Cases save entries, and never digits."""
        _, places, counts = np.unique(self.values, return_inverse=True, return_counts=True)
        surprise = np.log2((len(self.values) + 1) / counts)[places]
        everything = self._stored(np.arange(len(self.values)), self.indices, surprise)
        return surprise / everything * self._whole

    @cached_property
    def _whole(self) -> float:
        return self.findings.table_bits(self.quantity)

    def _kept(self, case: np.ndarray) -> float:
        """The bits of the entries that a table for this case would need."""
        rows = np.flatnonzero(case)
        if is_constant(values := self.values[rows]):
            return self._entry_bits[rows[0]] * bool(values[0])
        by, needed = reduced(self.indices, self.frame.take(rows), values)
        return self._stored(rows[needed], by, self._entry_bits)

    def _stored(self, rows: np.ndarray, by: Sequence[Index], bits: np.ndarray) -> float:
        """The sum of their bits, in which what several files share, or a mirror gives, counts once."""
        frame, values = self.frame.take(rows), self.values[rows]
        first = distinct_entries(by_label(frame.data, by, frame.keys(by)), values)
        return bits[rows[first]].sum() / (1 + any(mirror_pairs(by, frame, values)))

    def _is_only_data(self, inside: np.ndarray) -> bool:
        """Whether the smaller case is one value that is common in the other, as some members' values are."""
        few, rest = (self.values[side] for side in sorted((inside, ~inside), key=np.count_nonzero))
        return is_constant(few) and (rest == few[0]).mean() > COMMON

    def _is_one_of_several_groups(self, condition: Value, inside: np.ndarray) -> bool:
        """Whether the smaller case is a few members, and as many of the others are just as alike."""
        own = [index for index in self.indices if index.name in condition.free]
        if len(own) > 1 or len(self.indices) == 1:
            return False
        first, member = self.frame.keys(own).distinct()
        lines = np.round(np.bincount(member, np.cbrt(self.values)), 9)
        few = min((inside[first], ~inside[first]), key=np.count_nonzero)
        file = self.frame.file[first]
        groups = Keys([file[~few], np.unique(lines[~few], return_inverse=True)[1]]).distinct()[1]
        return bool(
            1 < np.bincount(file[few]).max() <= np.bincount(groups).max() < np.bincount(file[~few]).max()
        )

    def _signs(self, inside: np.ndarray) -> float:
        """The bits saved if only this case has values of one sign."""
        rest = self.values[~inside]
        other_sign = (
            (self.values < 0).sum() if rest.min() >= 0 else (self.values > 0).sum() * (rest.max() <= 0)
        )
        return -other_sign * np.log2(inside.mean())

    def _amount_in_places(self, nonzero: np.ndarray) -> Value | None:
        """One amount for each member, which stands in a few places, as a load at its origin and its goal."""
        sizes = abs(self.values)
        by, rows = reduced(self.indices, self.frame.take(nonzero), sizes[nonzero])
        saved = self._entry_bits[nonzero].sum() - self._entry_bits[nonzero][rows].sum()
        is_sparse = nonzero.sum() < (~nonzero).sum()
        if (
            len(by) == len(self.indices)
            or len(self.indices) == 1
            or not (is_sparse or saved > DECLARATION + CHANCE)
        ):
            return None
        if self.values.min() >= 0:
            return when(self._where(nonzero), self._piece(nonzero))
        amount = self._piece(nonzero, sizes)
        plus, minus = self._where(self.values > 0, "plus"), self._where(self.values < 0, "minus")
        return when(plus, amount) - when(minus, amount)

    def _piece(self, rows: np.ndarray, values: np.ndarray | None = None) -> Value:
        quantity, values = self.quantity, self.values if values is None else values
        names = [f"{quantity.name}_{k}" for k in range(2, 9)]
        piece = sketch(names, self.indices, self.frame.take(rows), values[rows], self.findings, quantity)
        for new in self.findings.adopt(piece):
            new.context, new.implied, new.is_limit = (
                set(quantity.context),
                quantity.implied,
                quantity.is_limit,
            )
        return piece

    def _subset(self, rows: np.ndarray, word: str = "applies") -> Subset:
        return Subset(f"{self.quantity.name}_{word}", self.indices, self.frame.take(rows), self.frame)

    def _where(self, rows: np.ndarray, word: str = "applies") -> Value:
        condition = all_of(describe(self._subset(rows, word), self.findings) or [])
        if condition is None:
            raise MilpkitError(f"No condition tells the cases of {self.quantity.name} apart.")
        return condition

    def _conditions(self) -> Iterator[Value]:
        findings, indices = self.findings, self.indices
        yield from (a < b for a, b in combinations(indices, 2) if a.set is b.set)
        for index in indices:
            members = findings.data.sets[index.set.name]
            if index.set.numbered:
                yield from (index == index.set.first, index == index.set.last)
                if (index.evaluate(self.frame) > members.first[self.frame.file]).all():
                    yield index == index.set.first + 1
            elif self.by_members and members.size.max() <= FEW_MEMBERS and len(indices) > 1:
                labels, counts = np.unique(members.labels, return_counts=True)
                yield from (index == index.set[label] for label in labels[counts == members.files])
        for relation in (each for each in findings.relations if each.name not in findings.derived):
            yield from (Has(relation, chosen) for chosen in findings.assignments(relation.indices, indices))

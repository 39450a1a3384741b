"""Some entries of a table, with the features that might explain them and the price of each."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from milpkit_plugins.algebra import Frame, Set, Value
from milpkit_plugins.algebra.symbols import SetFact
from milpkit_plugins.algebra.values import Call, Negation, Operation
from milpkit_plugins.recovery.lengths import OPERATOR, formula_bits, table_bits
from milpkit_plugins.recovery.numbers import decimals


@dataclass(eq=False)
class Sample:
    """`columns` has a row per feature. The first `direct` are under the quantity's own indices."""

    frame: Frame
    values: np.ndarray
    features: list[Value]
    columns: np.ndarray
    direct: int
    prices: dict[Value, float]
    """The bits that name each feature."""
    pick: float
    """The bits that name one table."""
    sets: Sequence[Set]
    identities: np.ndarray
    """Entries of different files have the same number if they have the same labels."""
    weight: float
    """How many entries each stands for, with those of the file that is held out."""
    tolerance: float
    least_saving: float
    """The bits that a formula must save."""

    def take(self, rows: np.ndarray) -> Sample:
        return replace(
            self,
            frame=self.frame.take(rows),
            values=self.values[rows],
            columns=self.columns[:, rows],
            identities=self.identities[rows],
        )

    @cached_property
    def bits(self) -> float:
        """What a formula can save."""
        return table_bits([self.identities], self.values) * self.weight

    @property
    def rate(self) -> float:
        """The bits of one entry."""
        return self.bits / self.weight / len(self.values)

    @cached_property
    def decimals(self) -> int | None:
        return decimals(self.values)

    def price(self, formula: Value) -> float:
        """The bits that pick this formula from all that the search might have found."""
        if formula in self.prices:
            return self.prices[formula]
        if _is_off_by_one(formula):
            return self.price(formula.parts[0]) + (not isinstance(formula.parts[0], SetFact))
        if isinstance(formula, Operation | Call | Negation):
            return OPERATOR + sum(map(self.price, formula.parts))
        return formula_bits(formula)

    def is_single(self, formula: Value) -> bool:
        """Whether it is one feature, perhaps with 1 added or taken away."""
        return (formula.parts[0] if _is_off_by_one(formula) else formula) in self.prices

    def affords(self, price: float, fitted: float = 0) -> bool:
        """Whether a perfect fit at this price would be no accident, with so many numbers fitted."""
        return self.bits * (1 - fitted / len(self.values)) >= price + self.least_saving


def _is_off_by_one(formula: Value) -> bool:
    return isinstance(formula, Operation) and formula.symbol in ("+", "-") and str(formula.parts[1]) == "1"

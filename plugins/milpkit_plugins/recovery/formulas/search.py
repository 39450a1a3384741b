"""Finds the formula that describes a table in the fewest bits, if any takes fewer than its entries do."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

import numpy as np

from milpkit_plugins.algebra import Value
from milpkit_plugins.algebra.symbols import SetFact
from milpkit_plugins.recovery.findings import Findings, Quantity
from milpkit_plugins.recovery.lengths import CHANCE, DECLARATION, OPERATOR
from milpkit_plugins.recovery.numbers import RELATIVE, close
from milpkit_plugins.recovery.tidying import own_parts

from . import factoring, known
from .features import sample_of
from .problem import Problem
from .summaries import Summaries, Summary

MOST_TRIES = 12
"""How many of one kind of formula are put to the file that was held out."""
ROUNDING_BITS = 2.0
"""What an entry costs that a formula gives only to the file's last digit."""


class FormulaSearch:
    """Formulas are sought in all files but one, and must then hold in that one too."""

    def __init__(self, quantity: Quantity, findings: Findings, summaries: Summaries) -> None:
        self.quantity, self.findings, self.summaries = quantity, findings, summaries
        self.frame, self.values = findings.entries(quantity)
        self.problems: list[Problem] = []
        self._was_refuted = False

    def formula(self, new_tables: bool = True) -> Value | None:
        if not np.isfinite(self.values).all():
            return None
        files = np.unique(self.frame.file)
        # A part of a formula, such as one side of a minimum, may come into play in only one file.
        for held_out in (files[-1], files[0]) if len(files) > 1 else (-1,):
            sample = sample_of(self.quantity, self.findings, self.summaries, held_out)
            self.problems.append(Problem(self.quantity, self.findings, sample))
            found = self._shortest(self.problems[-1], new_tables)
            if found is not None or not self._was_refuted:
                return found
        return None

    @cached_property
    def bits(self) -> float:
        """Of the table as data."""
        return self.findings.table_bits(self.quantity)

    def _shortest(self, problem: Problem, new_tables: bool) -> Value | None:
        lengths: dict[Value, float] = {}
        factorings = factoring.FOR_SHAPES if self.quantity.shapes else factoring.FOR_NUMBERS
        with_new_tables = [propose(problem) for propose in factorings if new_tables]
        for formulas in (*known.proposals(problem), *with_new_tables):
            if min(lengths.values(), default=np.inf) <= OPERATOR + 2 * problem.sample.pick + 1:
                break  # That is the price of one operation, which nothing later can beat.
            lengths |= dict(islice(self._proven(problem, formulas), 1))
        if not lengths:
            return None
        formula = min(lengths, key=lengths.__getitem__)
        self.findings.adopt(formula)
        sizes = [
            part.evaluate(self.frame)
            for part in own_parts(formula)
            if isinstance(part, SetFact) and part.fact == "size"
        ]
        if self.bits - lengths[formula] < CHANCE or any(not np.ptp(each) for each in sizes):
            self.findings.guess(self.quantity, formula)
        if problem.sample.tolerance > RELATIVE and not close(formula.evaluate(self.frame), self.values).all():
            self.findings.tolerance = problem.sample.tolerance
        return formula

    def _proven(self, problem: Problem, formulas: Iterator[Value]) -> Iterator[tuple[Value, float]]:
        """Those that save enough bits and give every entry, with their lengths, the shortest first."""
        lengths = {formula: self._length(problem, formula) for formula in islice(formulas, MOST_TRIES)}
        for formula in sorted(lengths, key=lengths.__getitem__):
            if self.bits - lengths[formula] < problem.least_saving(formula) or not self.is_sound(formula):
                continue
            found = formula.evaluate(self.frame)
            if not close(found, self.values, problem.sample.tolerance).all():
                self._was_refuted = True
                continue
            length = lengths[formula] + ROUNDING_BITS * np.count_nonzero(~close(found, self.values))
            if length <= self.bits:
                yield formula, length

    def _length(self, problem: Problem, formula: Value) -> float:
        new = [
            part
            for part in formula.walk()
            if isinstance(part, Quantity) and part.choices and not part.is_summary
        ]
        return problem.sample.price(formula) + sum(DECLARATION + self.findings.table_bits(q) for q in new)

    def is_sound(self, formula: Value) -> bool:
        """Whether the model can state its totals, and none rests on the table itself."""
        stated = all(self.summaries.state(part) for part in list(formula.walk()) if isinstance(part, Summary))
        return stated and not formula.contains(self.quantity)

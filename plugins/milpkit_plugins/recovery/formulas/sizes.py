"""Numbers that are a set's size or follow from it: the big-M `n - 1`, or the weight `1 / n` of a mean.

A size is cheap where the model leads one to expect it, or where it differs between the files.
Elsewhere it must beat chance.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import product

import numpy as np

from milpkit_plugins.algebra import Set, Value
from milpkit_plugins.algebra.symbols import SetFact
from milpkit_plugins.recovery.findings import BOUND, Findings, Quantity
from milpkit_plugins.recovery.lengths import CHANCE, number_bits
from milpkit_plugins.recovery.numbers import close
from milpkit_plugins.recovery.tidying import shifted

from .implied import Priced

EXPECTED = 3.5
"""The bits that pick the size of a set of a number's own rows, perhaps with 1 added or taken away."""
BESIDE = 2.0
"""The bits that pick `n - 2` or `n - 3`, once another number is known to follow from `n`."""


def find_sizes(findings: Findings) -> None:
    """Gives single numbers their formulas before any search, in which they would explain each other."""
    used: set[Set] = set()
    for _ in range(2):  # `n - 2` may have come before the `n - 1` that makes it cheap.
        for quantity in (each for each in findings.quantities if each.is_open and not each.indices):
            frame, values = findings.entries(quantity)
            for over, formula, price in _offers(quantity, used, findings):
                if close(formula.evaluate(frame), values).all() and price <= findings.table_bits(quantity):
                    quantity.formula = formula
                    used.add(over)
                    if not _varies(over, findings):
                        findings.guess(quantity, formula)
                    break


def size_features(quantity: Quantity, pick: float, findings: Findings) -> Iterator[Priced]:
    """The sizes as ingredients of longer formulas. `pick` bits name a table."""
    for over in findings.found_sets:
        if _is_own(over, quantity):
            yield over.size, EXPECTED
        elif _varies(over, findings):
            yield over.size, pick
        elif quantity.is_limit and not is_small_fixed_size(over.size, findings):
            yield over.size, pick + EXPECTED


def is_small_fixed_size(value: Value, findings: Findings) -> bool:
    """Whether it is a set's size that is always one small number, which may mean anything."""
    if not isinstance(value, SetFact) or _varies(value.set, findings):
        return False
    return number_bits(findings.data.sets[value.set.name].size[0]) < EXPECTED


def _offers(
    quantity: Quantity, used: Collection[Set], findings: Findings
) -> Iterator[tuple[Set, Value, float]]:
    """Formulas for a single number, the likeliest first, each with its set and its price."""

    def price(over: Set, is_expected: bool) -> float:
        return EXPECTED if is_expected or _varies(over, findings) else CHANCE

    sets = [over for over in findings.found_sets if not is_small_fixed_size(over.size, findings)]
    own = sorted((over for over in sets if _is_own(over, quantity)), key=str)
    is_big_m = quantity.is_limit and quantity.rank != BOUND
    for over in own:
        counts_its_terms = str(over.size) in map(str, quantity.implied)
        yield over, over.size, price(over, is_big_m or counts_its_terms)
    for gap, over in product((-1, 1), own):
        yield over, shifted(over.size, gap), price(over, is_big_m)
    for gap, over in product((-2, -3), own):
        yield over, shifted(over.size, gap), BESIDE if over in used else price(over, False)
    for over in sets:
        # A round number such as 0.1 is more often a rate, unless it is the cost of each member.
        yield over, 1 / over.size, price(over, _is_cost_of_each(quantity, over, findings))


def _is_own(over: Set, quantity: Quantity) -> bool:
    """Whether the quantity is a single number, in rows or variables that range over the set."""
    return over in quantity.context and not (quantity.indices or quantity.shapes)


def _varies(over: Set, findings: Findings) -> bool:
    return bool(np.ptp(findings.data.sets[over.name].size))


def _is_cost_of_each(quantity: Quantity, over: Set, findings: Findings) -> bool:
    columns = (each for each in findings.columns if each.cost.contains(quantity))
    return any([index.set for index in each.variable.indices] == [over] for each in columns)

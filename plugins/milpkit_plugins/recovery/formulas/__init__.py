"""Explains each table by the others where it can. What is left is the model's data."""

from __future__ import annotations

from milpkit_plugins.recovery.cases import split_into_cases
from milpkit_plugins.recovery.findings import Findings, Quantity
from milpkit_plugins.recovery.lengths import grid_bits
from milpkit_plugins.recovery.stack import spread_sample
from milpkit_plugins.recovery.ties import tie_tables

from .computed import find_ends, keep_if_computed, keep_in_proportion
from .known import extreme_of_smaller, own_index
from .prices import find_prices
from .search import FormulaSearch
from .sizes import find_sizes
from .summaries import Summaries

MOST_SEARCHES = 60


def find_formulas(findings: Findings) -> None:
    """Leaves each table with its shortest formula, or held if it only looks computed, or else as data."""
    summaries, searches = Summaries(findings), dict[Quantity, FormulaSearch]()
    _simplify(findings, 0)
    while len(searches) < MOST_SEARCHES:
        waiting = [q for q in findings.quantities if q.is_open and q not in searches]
        if not waiting:
            break
        quantity = max(waiting, key=lambda each: _signs_of_computing(each, findings))
        count, searches[quantity] = len(findings.quantities), FormulaSearch(quantity, findings, summaries)
        quantity.formula = searches[quantity].formula()
        if quantity.is_open and not quantity.shapes:
            split_into_cases(quantity, findings, by_members=True)
        if len(findings.quantities) > count:
            _simplify(findings, count)
    find_prices(findings)
    find_ends(findings, summaries)
    for quantity, search in searches.items():
        if quantity.is_open and quantity.is_limit:
            keep_if_computed(search)
        if quantity.is_open and quantity.is_limit and not quantity.indices:
            keep_in_proportion(search)
    for quantity in findings.quantities[::-1]:
        if quantity.namesake is not None and quantity.namesake.formula is not None:
            findings.swap_names(quantity, quantity.namesake)


def _simplify(findings: Findings, first: int) -> None:
    tie_tables(findings)
    find_sizes(findings)
    for quantity in findings.quantities[first:]:
        if quantity.is_open and not quantity.shapes:
            formulas = (find(quantity, findings) for find in (own_index, extreme_of_smaller))
            quantity.formula = next((formula for formula in formulas if formula is not None), None)
            if quantity.formula is None:
                split_into_cases(quantity, findings)
    tie_tables(findings)


def _signs_of_computing(quantity: Quantity, findings: Findings) -> tuple[float, ...]:
    """What is computed has more indices than its ingredients, or is a limit, or has more digits."""
    values = findings.entries(quantity)[1]
    values = values[spread_sample(len(values), 300)]
    is_margin = quantity.shapes and bool(quantity.context)
    part = quantity.is_limit, -quantity.uses, quantity.shapes, is_margin
    return len(quantity.indices), *part, grid_bits(values), abs(values).mean()

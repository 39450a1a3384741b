"""Merges tables that are one table seen in several places."""

from __future__ import annotations

from itertools import product

import numpy as np

from milpkit_plugins.algebra import Entries, Value

from .findings import Findings, Quantity
from .lengths import CHANCE, by_label, formula_bits, table_bits
from .numbers import close
from .stack import spread_sample
from .tidying import shifted


def tie_tables(findings: Findings) -> None:
    """Leaves no two tables alike. That with the most entries, or else the best name, stands for others."""
    tables = findings.data.tables
    ranked = sorted(findings.quantities, key=lambda q: (-len(tables[q.name].values), q.rank))[::-1]
    for with_offsets, quantity in product((False, True), ranked):
        if quantity.is_open and not quantity.shapes:
            quantity.formula = _same_as_another(quantity, findings, with_offsets)


def _same_as_another(quantity: Quantity, findings: Findings, with_offsets: bool) -> Value | None:
    frame, values = findings.entries(quantity)
    sample = spread_sample(len(values), 100)
    probes, usable = frame.take(sample), findings.usable_for(quantity)
    others = [other for other in usable if len(other.indices) == len(quantity.indices) and not other.shapes]
    scalars = [other[()] for other in usable if quantity.indices and not other.indices]
    # A big-M may be added to one place of a table, or the table taken from it.
    forms: list[tuple[int, Value | None]] = [(1, None), (-1, None)]
    if with_offsets:
        forms = [*product((1, -1), scalars)]
        others = [other for other in others if abs(findings.entries(other)[1]).mean() < abs(values).mean()]
    for (sign, offset), other in product(forms, others):
        for chosen in findings.assignments(other.indices, quantity.indices):
            entry = other[chosen]
            formula = (entry if sign > 0 else -entry) if offset is None else shifted(offset, entry, sign)
            found = formula.evaluate(probes)
            known = ~np.isnan(found)
            if not (known.any() and close(found[known], values[sample][known]).all()):
                continue
            found = formula.evaluate(frame)
            known = ~np.isnan(found)
            if not close(found[known], values[known]).all() or (offset is not None and known.all()):
                continue
            if not known.all():
                shared = table_bits(
                    by_label(findings.data, chosen, frame.take(known).keys(chosen)), values[known]
                )
                # Tables that share little are two, even if they agree there.
                enough = max(formula_bits(formula) + CHANCE, findings.table_bits(quantity) / 3)
                if other.formula is not None or shared < enough:
                    continue
                # Each shows a part of the table, such as all jobs but the first and all but the last.
                added = sign * (values - (0 if offset is None else offset.evaluate(frame)))[~known]
                old, new = findings.data.tables[other.name], frame.take(~known).locate(chosen)
                keys = old.keys.followed_by(new)
                findings.data.tables[other.name] = Entries(keys, np.append(old.values, added))
            other.context |= quantity.context
            other.is_limit = other.is_limit and (quantity.is_limit or not other.indices)
            other.uses += quantity.uses
            return formula
    return None

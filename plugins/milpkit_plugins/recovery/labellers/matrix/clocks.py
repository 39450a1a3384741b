"""Dates an order by when it is placed, although the rows show only when it arrives.

Either date gives the same model, but authors write `order[supplier, t - lead[supplier]]`.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from milpkit_plugins.structure.hashing import colour, grouped, varies

from .incidence import Wiring
from .members import Index


def dated_by_departure(wiring: Wiring, indices: Sequence[Sequence[Index]]) -> list[list[Index]]:
    """If lines that start late feed a stock, all such lines over its periods move to the first."""
    clocks = set()
    for rows in wiring.classes:
        for lag, (earlier, own) in rows.steps.items():
            stepped = [
                each.set for each in indices[lag.family] if (each.members[earlier] != each.members[own]).any()
            ]
            feeds = [term.family for term in rows.terms if term.family != lag.family]
            for clock in stepped:
                if any(_leads(indices[family], clock, wiring.file(family)).any() for family in feeds):
                    clocks.add(clock)
    return [
        [
            Index(each.set, each.members - _leads(own, each.set, wiring.file(family)))
            if each.set in clocks
            else each
            for each in own
        ]
        for family, own in enumerate(indices)
    ]


def _leads(indices: Sequence[Index], clock: int, file: np.ndarray) -> np.ndarray:
    """The first period of each variable's line. Zeros unless lines start apart and all run to the end."""
    periods = [each.members for each in indices if each.set == clock]
    if len(periods) != 1:
        return np.zeros_like(file)
    line = grouped(colour(file, *(each.members for each in indices if each.set != clock)))
    first = np.full(line.max() + 1, periods[0].max())
    np.minimum.at(first, line, periods[0])
    end = (first + np.bincount(line))[line]
    is_lead = varies(file, first[line]).any() and not varies(file, end).any() and (periods[0] < end).all()
    return first[line] * is_lead

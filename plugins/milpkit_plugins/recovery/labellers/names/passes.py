"""One reading of the names, by a list of passes. Each states the form that it leaves."""

from __future__ import annotations

from collections.abc import Callable

from milpkit_plugins.recovery.decisions import Decisions
from milpkit_plugins.recovery.stack import Labelling

from .brackets import brackets_name_families, cut_at_last_brackets
from .compounds import join_dates, join_pieces
from .decided import decided_families, restored
from .forms import drop_counters, merge_forms
from .glued import split_glued, split_glued_rows
from .grids import find_grids
from .heads import complete_heads, join_heads, split_kinds
from .misnamed import place_misnamed
from .orders import find_orders
from .partners import borrow_labels, drop_prefixes
from .ragged import even_out
from .reading import Reading
from .refusals import check_labels
from .rows import identify_rows

Pass = Callable[[Reading], None]
SPLITTING: list[Pass] = [
    merge_forms,
    drop_counters,
    split_glued,
    join_dates,
    complete_heads,
    even_out,
    join_heads,
    join_pieces,
    split_kinds,
    split_glued_rows,
    place_misnamed,
    drop_prefixes,
    borrow_labels,
    find_grids,
]
"""These leave each name as a family and its labels."""
BRACKETED: list[Pass] = [cut_at_last_brackets, drop_counters]
"""These take their place for names such as `Boiler(fuel)|flow(3)`, which leave nothing else to guess."""
LINKING: list[Pass] = [find_orders, identify_rows]
"""These leave codes for the labels, and labels for the rows that agree with their variables'."""


def labelled(reading: Reading, decisions: Decisions) -> Labelling:
    variables, rows = decided_families(reading.parsed, decisions)
    splitting = BRACKETED if brackets_name_families(reading) else SPLITTING
    for each in (*splitting, check_labels):
        reading.variables, reading.rows = restored(reading.variables, variables), restored(reading.rows, rows)
        each(reading)
    for each in LINKING:
        each(reading)
    return Labelling(reading.variables, reading.rows)

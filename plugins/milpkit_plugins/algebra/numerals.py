"""Reads a column of numbers as spreadsheets show them, with a decimal point or a decimal comma."""

from __future__ import annotations

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

SPACERS = " \u00a0\u202f\u2009'\u2019"
"""These separate thousands in some countries, and never decimals."""
CURRENCY = r"[\s\x{a0}\x{202f}]*\p{Sc}[\s\x{a0}\x{202f}]*"


def read_with(cells: pa.Array, decimal: str) -> np.ndarray:
    """The numbers if `decimal` is the decimal mark, with NaN for the cells that are none then."""
    cells = pc.replace_substring(cells, "\u2212", "-")
    cells = pc.replace_substring_regex(cells, rf"^([+-]?){CURRENCY}|{CURRENCY}$", r"\1")
    cells = pc.replace_substring_regex(cells, r"^\(([^+-].*)\)$", r"-\1")  # As accountants write a minus.
    thousands = f"[{',' if decimal == '.' else '.'}{SPACERS}]"
    whole = rf"(\d+|[1-9]\d?\d?({thousands}\d\d\d)+)"
    number = rf"(?i)^[+-]?(inf(inity)?|({whole}([{decimal}]\d*)?|[{decimal}]\d+)(e[+-]?\d+)?)$"
    bare = pc.replace_substring(pc.replace_substring_regex(cells, thousands, ""), decimal, ".")
    return pc.if_else(pc.match_substring_regex(cells, number), bare, "nan").cast(pa.float64()).to_numpy()

"""Writes the part of the CPLEX LP format that HiGHS, SCIP and Gurobi read alike."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from milpkit import Instance

from .lp_model import CONSTANT
from .text_blocks import block, joined, numerals, safe_names, strings

TERMS_PER_LINE = 8


def lp_text(instance: Instance) -> Iterator[bytes | memoryview]:
    columns = safe_names(instance.column_names, instance.size.variables, "x")
    yield b"Maximize\n" if instance.sense == "max" else b"Minimize\n"
    yield _objective(instance, columns)
    yield b"Subject To\n"
    yield _rows(instance, columns)
    yield b"Bounds\n"
    binary = instance.integral & (instance.lower == 0) & (instance.upper == 1)
    yield _bounds(
        instance, columns, np.flatnonzero(~binary & ((instance.lower != 0) | (instance.upper != np.inf)))
    )
    if instance.offset:
        yield f" {CONSTANT} = 1\n".encode()
    for keyword, listed in ((b"Binaries\n", binary), (b"Generals\n", instance.integral & ~binary)):
        if listed.any():
            yield keyword
            yield block((joined(" ", columns, "\n"), np.flatnonzero(listed)))
    yield b"End\n"


def _objective(instance: Instance, columns: pa.Array) -> memoryview:
    """Zero costs are written too: that keeps the columns in order, the empty ones included."""
    cost = instance.cost
    if instance.offset:  # Gurobi would read a bare number as a variable's name.
        cost, columns = np.append(cost, instance.offset), pa.concat_arrays([columns, strings(CONSTANT)])
    return _sums(strings("obj"), np.array([0, len(cost)]), cost, columns, np.arange(len(cost)), strings(""))


def _rows(instance: Instance, columns: pa.Array) -> memoryview:
    """None of the three solvers reads a two-sided row, so a ranged row is written once for each side."""
    lower, upper = instance.row_lower, instance.row_upper
    ranged = np.isfinite(lower) & np.isfinite(upper) & (lower != upper)
    row = np.repeat(np.arange(len(lower)), 1 + ranged)
    at_most = (np.diff(row, prepend=-1) == 0) | (lower[row] == -np.inf)
    relation = strings(" >= ", " <= ", " = ").take(np.where(lower[row] == upper[row], 2, at_most))
    distinct, picked = numerals(np.where(at_most, upper[row], lower[row]))
    names = safe_names(None if ranged.any() else instance.row_names, len(row), "c")

    matrix = instance.matrix[row]
    empty = np.diff(matrix.indptr) == 0  # An empty row gets the term `0 x`.
    values, column = (
        np.insert(entries, matrix.indptr[:-1][empty], 0) for entries in (matrix.data, matrix.indices)
    )
    starts = matrix.indptr + np.append(0, empty.cumsum())
    return _sums(names, starts, values, columns, column, joined(relation, distinct.take(picked)))


def _sums(
    labels: pa.Array,
    starts: np.ndarray,
    values: np.ndarray,
    columns: pa.Array,
    column: np.ndarray,
    ends: pa.Array,
) -> memoryview:
    """Sum `i` is its label, the terms from `starts[i]` up to `starts[i + 1]`, and its end."""
    place = np.arange(len(values)) - np.repeat(starts[:-1], np.diff(starts))
    before, after = (place % TERMS_PER_LINE == 0).astype(int), np.zeros(len(values), int)
    before[starts[:-1]] = 2 + np.arange(len(labels))
    after[starts[1:] - 1] = 1 + np.arange(len(labels))
    magnitudes, magnitude = numerals(abs(values), " ")
    signed = pa.concat_arrays([joined(" + ", magnitudes), joined(" - ", magnitudes)])
    return block(
        (pa.concat_arrays([strings("", "\n  "), joined(" ", labels, ":")]), before),
        (signed, magnitude + len(magnitudes) * (values < 0)),
        (columns, column),
        (pa.concat_arrays([strings(""), joined(ends, "\n")]), after),
    )


def _bounds(instance: Instance, columns: pa.Array, chosen: np.ndarray) -> memoryview:
    return block(
        (strings(" "), np.zeros_like(chosen)),
        numerals(instance.lower[chosen]),
        (joined(" <= ", columns, " <= "), chosen),
        numerals(instance.upper[chosen], "\n"),
    )

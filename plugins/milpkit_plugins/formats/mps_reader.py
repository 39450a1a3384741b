"""Reads free and fixed MPS."""

from __future__ import annotations

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from milpkit import Instance, LineError, ModelFile

from .mps_bounds import column_bounds
from .mps_checks import check_single_set, look_up, previous_with_same, refuse, warn
from .mps_fields import SPACE_IN_NAME, among
from .mps_records import Records
from .mps_writer import NAME_RULES
from .reading import quoted, with_infinities
from .spelling import restored
from .text_blocks import mask

BY_OR_TOOLS = "MPModelProtoExporter"


def read_mps(file: ModelFile) -> Instance:
    """Nothing in a file says whether it is fixed MPS, whose names may hold spaces; so free MPS goes first."""
    faults = []
    for fixed in (False, True):
        file.warnings.clear()
        file.dropped.clear()
        try:
            records = Records(file, fixed)
            return restored(_assemble(file, records), records.comments, NAME_RULES)
        except LineError as fault:
            faults.append(fault.with_traceback(None))
    raise max(faults, key=lambda fault: fault.line)  # The reading that got further is the one meant.


def _assemble(file: ModelFile, records: Records) -> Instance:
    rows = records.pop("ROWS")
    row_names = rows["name"].combine_chunks()
    repeated = pc.index_in(row_names, row_names).to_numpy() != np.arange(len(rows))
    refuse(file, rows, repeated, "there is already a row named {name}. Rename one.")
    objective = _objective_row(file, records, rows)

    matrix, column_names, marked = _columns(file, records.pop("COLUMNS"), records.pop("MARKERS"), row_names)
    sides = _row_values(file, records.pop("RHS"), row_names, default=0)
    ranges = _row_values(file, records.pop("RANGES"), row_names, default=np.nan)
    bounds = records.pop("BOUNDS")
    if any(BY_OR_TOOLS in comment for comment in records.comments):
        column_names = _with_unused_columns(file, bounds, column_names)
        matrix.resize(len(row_names), len(column_names))
        marked = np.pad(marked, (0, len(column_names) - len(marked)))
    lower, upper, integral = column_bounds(file, bounds, column_names, marked)

    nonlinear = pa.chunked_array(records.nonlinear_rows, pa.string()).combine_chunks()
    kept = ~among(rows["kind"], "N") & ~mask(pc.is_in(row_names, nonlinear))
    row_lower, row_upper = _row_bounds(rows["kind"], with_infinities(sides), with_infinities(ranges))
    impossible = kept & ~((row_lower < np.inf) & (row_upper > -np.inf)) | objective & np.isinf(sides)
    refuse(file, rows, impossible, "the row {name} cannot have an infinite right-hand side.")
    return Instance(
        matrix[kept],
        row_lower[kept],
        row_upper[kept],
        lower,
        upper,
        integral,
        cost=matrix[objective].sum(axis=0),
        sense=records.sense,
        offset=0.0 - float(sides[objective].sum()),
        row_names=_as_written(row_names.filter(kept)),
        column_names=_as_written(column_names),
    )


def _objective_row(file: ModelFile, records: Records, rows: pa.Table) -> np.ndarray:
    """A mask of at most one row: the N row that OBJNAME names, or else the first N row."""
    candidates = among(rows["kind"], "N")
    if records.objective_name is not None:
        name = records.objective_name.text(0)
        candidates &= among(pc.replace_substring(rows["name"], SPACE_IN_NAME, " "), name) | among(
            rows["name"], name
        )
        if not candidates.any():
            raise file.error_at(
                records.objective_name.line[0], f"OBJNAME names {quoted(name)}, which is no N row."
            )
    return candidates & (candidates.cumsum() == 1)


def _columns(
    file: ModelFile, entries: pa.Table, markers: pa.Table, row_names: pa.Array
) -> tuple[sparse.csr_array, pa.Array, np.ndarray]:
    """The matrix of all rows, the columns' names, and which columns lie between integer markers."""
    if not len(entries):
        raise file.error("it has no variables: COLUMNS is missing or empty.")
    row = look_up(file, entries, "row", row_names)
    value = entries["value"].to_numpy()
    refuse(file, entries, np.isinf(value), "the coefficient of {owner} in {row} is infinite.")

    owner = entries["owner"]
    starts = np.flatnonzero(np.append(True, mask(pc.not_equal(owner[1:], owner[:-1]))))
    heads = entries.take(starts)
    names = heads["owner"].combine_chunks()
    repeated = pc.index_in(names, names).to_numpy() != np.arange(len(names))
    refuse(
        file, heads, repeated, "the column {owner} was listed earlier. Put its lines together, or rename one."
    )

    pointers = np.append(starts, len(entries)).astype(sparse.get_index_dtype(maxval=len(entries)))
    matrix = sparse.csc_array((value, row, pointers), shape=(len(row_names), len(names))).tocsr()
    if not matrix.has_canonical_format:
        cell = np.repeat(np.arange(len(names)), np.diff(pointers)) * len(row_names) + row
        refuse(
            file, entries, previous_with_same(cell) >= 0, "{owner} already has a value in {row}. Keep one."
        )

    last_marker = np.searchsorted(markers["line"].to_numpy(), heads["line"].to_numpy())
    return matrix, names, np.append(False, mask(markers["opens"]))[last_marker]


def _with_unused_columns(file: ModelFile, bounds: pa.Table, names: pa.Array) -> pa.Array:
    """OR-Tools lists an unused variable only under BOUNDS. In anyone else's file that is a misspelling."""
    unused = ~mask(pc.is_in(bounds["column"], names))
    warn(file, bounds, unused, "{column} is only in BOUNDS, so it is kept as a variable in no row.")
    return pa.concat_arrays([names, bounds["column"].filter(unused).unique()])


def _row_values(file: ModelFile, entries: pa.Table, row_names: pa.Array, default: float) -> np.ndarray:
    row, value = look_up(file, entries, "row", row_names), entries["value"].to_numpy()
    check_single_set(file, entries)
    previous = previous_with_same(row)
    clashes = (previous >= 0) & (value[previous] != value)
    refuse(file, entries, clashes, "the row {row} already has a different value in this section. Keep one.")
    values = np.full(len(row_names), default, float)
    values[row] = value
    return values


def _row_bounds(kind: pa.ChunkedArray, side: np.ndarray, ranges: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    equation = among(kind, "E")
    width = np.where(np.isnan(ranges), np.where(equation, 0, np.inf), abs(ranges))
    downwards = among(kind, "L") | equation & (ranges < 0)
    far_side = np.where(np.isinf(width), 0, side) + np.where(downwards, -width, width)
    return np.where(downwards, far_side, side), np.where(downwards, side, far_side)


def _as_written(names: pa.Array) -> list[str]:
    return pc.replace_substring(names, SPACE_IN_NAME, " ").to_numpy(zero_copy_only=False).tolist()

"""Checks and look-ups on the tables of an MPS file, which name the first line at fault."""

from __future__ import annotations

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from milpkit import ModelFile

from .reading import quoted


def describe(table: pa.Table, index: int, template: str) -> tuple[int, str]:
    """One record's line, and `template` filled with its fields."""
    record = table.slice(index, 1).to_pylist()[0]
    return record["line"], template.format_map({key: quoted(value) for key, value in record.items()})


def refuse(file: ModelFile, table: pa.Table, faulty: np.ndarray, cause: str) -> None:
    if faulty.any():
        raise file.error_at(*describe(table, int(faulty.argmax()), cause))


def warn(file: ModelFile, table: pa.Table, doubtful: np.ndarray, note: str) -> None:
    if doubtful.any():
        file.warn(*describe(table, int(doubtful.argmax()), note))


def look_up(file: ModelFile, table: pa.Table, key: str, names: pa.Array) -> np.ndarray:
    """The index in `names` of each record's `key`, which is `row` or `column`."""
    index = pc.index_in(table[key], names).fill_null(-1).to_numpy()
    refuse(file, table, index < 0, f"the {key} {{{key}}} is not in {key.upper()}S. Is it misspelt?")
    return index


def check_single_set(file: ModelFile, table: pa.Table) -> None:
    sets = table["owner"].drop_null().unique()
    if len(sets) > 1:
        other = pc.not_equal(table["owner"], sets[0]).fill_null(False).to_numpy()
        refuse(
            file, table, other, "{owner} is a second set in this section, and solvers differ on it. Keep one."
        )


def previous_with_same(key: np.ndarray) -> np.ndarray:
    """For each item, the index of the nearest earlier item with the same key, or -1."""
    order = np.argsort(key, kind="stable")
    same = key[order[1:]] == key[order[:-1]]
    previous = np.full(len(key), -1)
    previous[order[1:][same]] = order[:-1][same]
    return previous

"""A flat index may be a pair, as when lane 17 is in row 3 and column 2 of a grid."""

from __future__ import annotations

import numpy as np

from milpkit_plugins.algebra import Keys
from milpkit_plugins.recovery.stack import Family
from milpkit_plugins.structure.hashing import groups

from .reading import Reading


def find_grids(reading: Reading) -> None:
    """Leaves two labels for a number, if rows sum over its runs or over its strides."""
    flat = {f: numbers for f in reading.variables if (numbers := _count(f, reading)) is not None}
    for family in flat:
        found = _widths(family, flat[family], reading)
        claim = f"the number in {family.example()} stands for a pair"
        if not (found and reading.assume(claim, len(found) > 1)):
            continue
        sizes, widths = np.bincount(family.file), found[0]
        alike = [other for other in flat if np.array_equal(np.bincount(other.file), sizes)]
        reading.variables = [
            _paired(each, flat[each], widths, reading) if each in alike else each
            for each in reading.variables
        ]
        return


def _count(family: Family, reading: Reading) -> np.ndarray | None:
    """The numbers in the names, if they are the only label and leave no gap."""
    if (numbers := reading.only_numbers(family)) is None:
        return None
    return numbers if (numbers - numbers.min() < np.bincount(family.file)[family.file]).all() else None


def _widths(family: Family, numbers: np.ndarray, reading: Reading) -> list[np.ndarray]:
    """The width of each file's grid, by each kind of row that has just its lines, or just its columns."""
    entries, places = reading.parsed.entries(family)
    if not len(entries):
        return []
    row, number = reading.parsed.entry_rows[entries], numbers[places] - numbers.min()
    starts = np.flatnonzero(np.diff(row, prepend=-1))
    count, file = np.diff(starts, append=len(row)), reading.stack.row_file[row[starts]]
    low, high = np.minimum.reduceat(number, starts), np.maximum.reduceat(number, starts)
    sizes = np.bincount(family.file, minlength=reading.stack.files)
    size, found = sizes[file], []
    is_part = (count > 1) & (count < size) & (size % count == 0)
    is_run = is_part & (high - low + 1 == count) & (low % count == 0)
    is_stride = is_part & (high - low == size - size // count) & (low < size // count)
    # Some rows of a moving window are runs too, so all the parts that a kind sums over must fit.
    kinds = groups(reading.parsed.row_kinds[row[starts]])
    for kind in (each for each in kinds if (is_run | is_stride | ~is_part)[each].all()):
        for rows, width in ((kind[is_run[kind]], count), (kind[is_stride[kind]], size // count)):
            if len(rows):
                parts = rows[Keys([file[rows], low[rows]]).distinct()[0]]
                widths = Keys([file[parts], width[parts]]).unique().columns[1]
                if len(widths) == len(sizes) and np.array_equal(
                    np.bincount(file[parts], count[parts]), sizes
                ):
                    found.append(widths)
    return found


def _paired(family: Family, numbers: np.ndarray, widths: np.ndarray, reading: Reading) -> Family:
    pair = np.divmod(numbers - numbers.min(), widths[family.file])
    counting = reading.words.numbers(str(k + numbers.min()) for k in range(np.max(pair) + 1))
    return reading.relabelled(family, numbers, [counting[each] for each in pair])

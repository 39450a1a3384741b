"""Builds the text of a model file from arrays, with no Python loop over its lines."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

TEXT = pa.large_string()
NO_BOUND = ("-1e+30", "1e+30")  # Where a side must be a number, solvers take these as infinite.
LINES_AT_ONCE = 1 << 15  # Few enough for the processor's cache, and for their memory to be used again.

Choice = tuple[pa.Array, np.ndarray]
"""A few distinct strings, and which of them each line takes."""


def strings(*values: str) -> pa.Array:
    return pa.array(values, TEXT)


def joined(*parts: pa.Array | str) -> pa.Array:
    return pc.binary_join_element_wise(
        *(pa.scalar(part, TEXT) if isinstance(part, str) else part for part in (*parts, ""))
    )


def mask(condition: pa.Array | pa.ChunkedArray) -> np.ndarray:
    return condition.to_numpy(zero_copy_only=False)


def raw_bytes(text: pa.Array) -> memoryview:
    """All the strings, end to end."""
    _, offsets, characters = text.buffers()
    first, last = np.frombuffer(offsets, np.int64)[[text.offset, text.offset + len(text)]] if text else (0, 0)
    return memoryview(characters or b"")[first:last]


def numerals(values: np.ndarray, infinities: tuple[str, str] = NO_BOUND) -> pa.Array:
    """Each value in the fewest digits that read back exactly. A repeated value is formatted once."""
    distinct = pa.array(values + 0.0).dictionary_encode()  # Adding zero turns -0.0 into 0.0.
    words, numbers = distinct.dictionary.cast(TEXT), distinct.dictionary.to_numpy()
    if (infinite := np.isinf(numbers)).any():
        words = pc.if_else(infinite, strings(*infinities).take((numbers > 0).astype(int)), words)
    return words.take(distinct.indices)


def block(*fields: str | np.ndarray | pa.Array | Choice) -> Iterator[memoryview]:
    """Line after line, each with its item of every field. A `str` is on every line; numbers are spelt out."""

    def part(field: str | np.ndarray | pa.Array | Choice, lines: slice) -> pa.Array | str:
        if isinstance(field, tuple):
            return field[0].take(field[1][lines])
        if isinstance(field, np.ndarray):
            return numerals(field[lines])
        return field if isinstance(field, str) else field[lines]

    count = next(len(f[1] if isinstance(f, tuple) else f) for f in fields if not isinstance(f, str))
    for start in range(0, count, LINES_AT_ONCE):
        yield raw_bytes(joined(*(part(field, slice(start, start + LINES_AT_ONCE)) for field in fields)))

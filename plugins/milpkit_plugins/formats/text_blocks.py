"""Builds the text of a model file from arrays, with no Python loop over its lines."""

from __future__ import annotations

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

TEXT = pa.large_string()
NO_BOUND = 1e30  # Every reader takes this as infinite; not all of them take "inf".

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


def numerals(values: np.ndarray, suffix: str = "") -> Choice:
    """Each value in the fewest digits that read back exactly. A repeated value is formatted once."""
    distinct = pa.array(values + 0.0).dictionary_encode()  # Adding zero turns -0.0 into 0.0.
    finite = np.nan_to_num(distinct.dictionary.to_numpy(), posinf=NO_BOUND, neginf=-NO_BOUND)
    return joined(pa.array(finite).cast(TEXT), suffix), distinct.indices.to_numpy()


def block(*choices: Choice) -> memoryview:
    """For each line in turn, its string from each choice. One gather lays the whole text out."""
    picks = np.empty((len(choices[0][1]), len(choices)), np.int64)
    first = 0
    for position, (options, picked) in enumerate(choices):
        np.add(picked, first, out=picks[:, position])
        first += len(options)
    return raw_bytes(pa.concat_arrays([options for options, _ in choices]).take(picks.ravel()))

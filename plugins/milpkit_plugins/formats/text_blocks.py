"""Builds the text of a model file from arrays, with no Python loop over its lines."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

TEXT = pa.large_string()
NO_BOUND = 1e30  # Every reader takes this as infinite; not all of them take "inf".

# The names that HiGHS, SCIP and Gurobi all read back in both formats. HiGHS reads "inflow" as a number.
SAFE_NAME = r"^[A-Za-z_][A-Za-z0-9_.,()#]{0,199}$"
RESERVED_NAME = (
    r"(?i)^(inf|nan|e\d|e$|(min|max)(imi[sz]e|imum)?$|s\.?t\.?$|("
    r"subject|such|to|that|bounds?|free|bin|binary|binaries|gen|generals?|int|integers?|semis?|sos[12]?|s[12]|"
    r"end|lazy|user|constant|obj|name|objsense|objsens|objname|rows|columns|rhs|ranges|rng|bnd|endata|marker|"
    r"sets|indicators|quadobj|qmatrix|qsection|qcmatrix|csection|gencons|pwlobj|pwlnam|pwlcon|scenarios?|"
    r"lazycons|usercuts|delayedrows|modelcuts)$)"
)

Choice = tuple[pa.Array, np.ndarray]
"""A few distinct strings, and which of them each line takes."""


def strings(*values: str) -> pa.Array:
    return pa.array(values, TEXT)


def joined(*parts: pa.Array | str) -> pa.Array:
    return pc.binary_join_element_wise(
        *(pa.scalar(part, TEXT) if isinstance(part, str) else part for part in (*parts, ""))
    )


def safe_names(names: Sequence[str] | None, count: int, prefix: str) -> pa.Array:
    """The given names if all are distinct and safe in every reader, or else numbered ones."""
    if names is not None and len(names) == len(set(names)) == count and all(map(str.isascii, names)):
        given = pa.array(names, TEXT)
        safe = pc.and_not(
            pc.match_substring_regex(given, SAFE_NAME), pc.match_substring_regex(given, RESERVED_NAME)
        )
        if safe.false_count == 0:
            return given
    return joined(prefix, pa.array(np.arange(count)).cast(TEXT))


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
    text = pa.concat_arrays([options for options, _ in choices]).take(picks.ravel())
    _, offsets, characters = text.buffers()
    return memoryview(characters or b"")[: np.frombuffer(offsets, np.int64)[len(text)]]

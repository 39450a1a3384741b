"""Splits the text of an LP file at its blanks, and gives each word a one-letter code."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .text_blocks import mask

PIECE_LENGTH = 1 << 19
NUMBER = r"^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$"

PLUS, MINUS, AT_MOST, AT_LEAST, EQUALS = b"+-<>="
UNSIGNED, SIGNED, LABEL, NAME = b"nmLv"
COMPARISONS = {"<": AT_MOST, "<=": AT_MOST, "=<": AT_MOST, "=": EQUALS, "==": EQUALS}
COMPARISONS |= {">": AT_LEAST, ">=": AT_LEAST, "=>": AT_LEAST}


def _table(default: int, codes: dict[bytes, int]) -> np.ndarray:
    table = np.full(256, default, np.uint8)
    for characters, code in codes.items():
        table[list(characters)] = code
    return table


BY_FIRST_BYTE = _table(NAME, {b"0123456789.": UNSIGNED, b"+": PLUS, b"-": MINUS, b"<>=": EQUALS})


class Words(NamedTuple):
    """`numbers`, `labels` and `names` each hold the words of their kind, in order."""

    codes: np.ndarray
    numbers: np.ndarray
    labels: pa.ChunkedArray
    names: pa.ChunkedArray
    line_starts: np.ndarray
    """For each line break, the word that comes next."""


def split_words(text: str) -> Words:
    """Whatever is no sign, comparison, number or label counts as a name."""
    codes, numbers, labels, names, line_starts = zip(*map(_split, _pieces(text)), strict=True)
    firsts = np.cumsum([0, *map(len, codes[:-1])])
    return Words(
        np.concatenate(codes),
        np.concatenate(numbers),
        pa.chunked_array(labels),
        pa.chunked_array(names),
        np.concatenate([starts + first for starts, first in zip(line_starts, firsts, strict=True)]),
    )


def _pieces(text: str) -> Iterator[bytes]:
    """Whole lines between blanks, few enough for their arrays to stay in the processor's cache."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + PIECE_LENGTH) + 1 or len(text)
        yield f" {text[start:end]} ".encode(errors="backslashreplace")
        start = end


def _split(piece: bytes) -> tuple[np.ndarray, np.ndarray, pa.Array, pa.Array, np.ndarray]:
    data = np.frombuffer(piece, np.uint8)
    breaks = data == ord("\n")
    blank = breaks | (data == ord(" ")) | (data == ord("\t"))
    edges = np.flatnonzero(blank[1:] != blank[:-1]) + 1
    starts, ends = edges[::2], edges[1::2]
    # Words and the gaps between them take turns in this array, which copies no text.
    spans = pa.Array.from_buffers(
        pa.large_string(), len(edges), [None, pa.py_buffer(np.append(edges, len(data))), pa.py_buffer(piece)]
    )

    def words(places: np.ndarray) -> pa.Array:
        return spans.take(2 * places)

    codes = BY_FIRST_BYTE[data[starts]]
    after_sign = np.flatnonzero(((codes == PLUS) | (codes == MINUS)) & (ends - starts > 1))
    codes[after_sign] = np.where(BY_FIRST_BYTE[data[starts[after_sign] + 1]] == UNSIGNED, SIGNED, NAME)
    compared = np.flatnonzero(codes == EQUALS)
    known = pc.index_in(words(compared), pa.array(COMPARISONS, spans.type)).fill_null(-1).to_numpy()
    codes[compared] = np.array([*COMPARISONS.values(), NAME])[known]
    codes[data[ends - 1] == ord(":")] = LABEL

    numeric = np.flatnonzero((codes == UNSIGNED) | (codes == SIGNED))
    digits = words(numeric)
    try:
        numbers = digits.cast(pa.float64())
    except pa.ArrowInvalid:  # Such as 20ft.
        valid = mask(pc.match_substring_regex(digits, NUMBER))
        codes[numeric[~valid]] = NAME
        numbers = digits.filter(valid).cast(pa.float64())
    labels, names = (words(np.flatnonzero(codes == code)) for code in (LABEL, NAME))
    return codes, numbers.to_numpy(), labels, names, np.searchsorted(starts, np.flatnonzero(breaks))

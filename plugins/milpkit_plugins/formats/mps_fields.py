"""Splits MPS text into sections, lines and fields, a chunk at a time."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from milpkit import ModelFile

from .reading import quoted
from .text_blocks import mask

UNSUPPORTED_SECTIONS = {
    "SOS": "SOS constraints",
    "SETS": "SOS constraints",
    "INDICATORS": "indicator constraints",
    "QUADOBJ": "quadratic objective terms",
    "QMATRIX": "quadratic objective terms",
    "QSECTION": "quadratic terms",
    "QCMATRIX": "quadratic constraints",
    "CSECTION": "cone constraints",
    "GENCONS": "general constraints",
    "PWLOBJ": "piecewise-linear objective terms",
    "PWLNAM": "piecewise-linear constraints",
    "PWLCON": "piecewise-linear constraints",
    "SCENARIOS": "scenarios",
}
ROW_SECTIONS = ("ROWS", "LAZYCONS", "USERCUTS", "DELAYEDROWS", "MODELCUTS")
SETTINGS = ("NAME", "OBJSENSE", "OBJSENS", "OBJNAME")
TAKE_AN_ARGUMENT = ("OBJSENSE", "OBJSENS", "OBJNAME", "QCMATRIX", "QSECTION")
SECTIONS = (*SETTINGS, *ROW_SECTIONS, "COLUMNS", "RHS", "RANGES", "BOUNDS", "ENDATA", *UNSUPPORTED_SECTIONS)

# Fixed MPS has names in columns 5-12, 15-22 and 40-47, and blanks between its fields.
FIXED_LAYOUT = r"^ .. .{8}  .{8}  .{12}   .{8}  "
FIXED_CUTS = (0, 4, 12, 14, 22, 39, 47, ModelFile.CHUNK)
SPACE_IN_NAME = "\x1f"

NUMBER = r"(?i)^[+-]?((\d+\.?\d*|\.\d+)([ed][+-]?\d+)?|inf|infinity)$"


@dataclass(frozen=True)
class Fields:
    """Lines of words: line `line[i]` of the file is the `count[i]` words from `words[start[i]]` on."""

    words: pa.Array
    start: np.ndarray
    count: np.ndarray
    line: np.ndarray

    def __len__(self) -> int:
        return len(self.line)

    def __getitem__(self, lines: np.ndarray | slice) -> Fields:
        return Fields(self.words, self.start[lines], self.count[lines], self.line[lines])

    def word(self, position: int | np.ndarray) -> pa.Array:
        """The word at `position` on each line, or the last one on a line that is too short."""
        return self.words.take(self.start + np.minimum(position, self.count - 1))

    def text(self, index: int) -> str:
        return " ".join(self.words.slice(self.start[index], self.count[index]).to_pylist())

    def after_first_word(self) -> Fields:
        return replace(self, start=self.start + 1, count=self.count - 1)[self.count > 1]

    def without_remarks(self, first_position: int) -> Fields:
        """Cut each line at a word that starts with $, from `first_position` on."""
        dollars = np.flatnonzero(mask(pc.starts_with(self.words, "$")))
        if not dollars.size:
            return self
        following = np.append(dollars, len(self.words))
        remark = following[np.searchsorted(dollars, self.start + first_position)]
        return replace(self, count=np.minimum(self.count, remark - self.start))


def among(words: pa.Array | pa.ChunkedArray, *choices: str) -> np.ndarray:
    return mask(pc.is_in(words, pa.array(choices, pa.string())))


def numbers(file: ModelFile, words: pa.Array, line: np.ndarray) -> np.ndarray:
    try:
        values = words.cast(pa.float64()).to_numpy()
        if not np.isnan(values).any():
            return values
    except pa.ArrowInvalid:
        pass  # Either a Fortran exponent or a fault, which the slower way below finds.
    valid = mask(pc.match_substring_regex(words, NUMBER))
    if not valid.all():
        first = valid.argmin()
        raise file.error_at(line[first], f"{quoted(words[first])} is not a number such as 10.9 or -1e3.")
    return pc.replace_substring_regex(words, "[dD]", "e").cast(pa.float64()).to_numpy()


def sections(file: ModelFile, fixed: bool) -> Iterator[tuple[str, Fields]]:
    """Each section's name with its lines, in one or more pieces. Comments before any section come as `*`."""
    section = ""
    for fields, indented in _lines(file, fixed):
        first = fields.word(0)
        comment = mask(pc.starts_with(first, "*")) & ~indented | among(first, "*", "$")
        suspects = np.flatnonzero(~comment & (~indented | (fields.count == 1)))
        keywords = pc.ascii_upper(first.take(suspects))
        known = among(keywords, *SECTIONS)
        if not section:
            yield "*", fields[comment]
        done = 0
        for index, keyword in zip(suspects[known], keywords.filter(known).to_pylist(), strict=True):
            titled = keyword == "CSECTION" or (keyword == "NAME" and section in ("", *SETTINGS))
            if fields.count[index] > 2 and not titled:
                continue  # Data that is not indented, such as `RHS c1 10`.
            yield section, fields[done:index][~comment[done:index]]
            section, done = keyword, index + 1
            if section in TAKE_AN_ARGUMENT:
                yield section, fields[index:done].after_first_word()
        yield section, fields[done:][~comment[done:]]


def _lines(file: ModelFile, fixed: bool) -> Iterator[tuple[Fields, np.ndarray]]:
    """The lines that are not blank, and which of them are indented."""
    first_line = 1
    for chunk in file.chunks():
        text = pa.array([chunk.encode(errors="backslashreplace")], pa.string())
        lines = pc.split_pattern(text, "\n").flatten()
        if len(chunk) == 2 * file.CHUNK and not chunk.endswith("\n"):
            raise file.error(f"line {first_line + len(lines) - 1} is far too long for an MPS file.")
        if fixed:
            lines = _protect_spaces_in_names(lines)
        trimmed = pc.ascii_trim_whitespace(lines)
        split = pc.ascii_split_whitespace(trimmed)
        offsets = split.offsets.to_numpy()
        line = np.arange(first_line, first_line + len(lines))
        filled = pc.binary_length(trimmed).to_numpy() > 0
        indented = mask(pc.or_(pc.starts_with(lines, " "), pc.starts_with(lines, "\t")))
        yield Fields(split.values, offsets[:-1], np.diff(offsets), line)[filled], indented[filled]
        first_line += len(lines) - 1


def _protect_spaces_in_names(lines: pa.Array) -> pa.Array:
    padded = pc.utf8_rpad(lines, FIXED_CUTS[-2] + 2)
    parts = [pc.utf8_slice_codeunits(padded, *span) for span in pairwise(FIXED_CUTS)]
    parts[1::2] = [pc.replace_substring(pc.ascii_trim(name, " "), " ", SPACE_IN_NAME) for name in parts[1::2]]
    fits = pc.match_substring_regex(padded, FIXED_LAYOUT)
    return pc.if_else(fits, pc.binary_join_element_wise(*parts, " "), lines)

"""Reads an LP file with array operations, if it is as regular as the files that programs write.

Anything else, and so every fault, is left to `TermReader`, which must agree with this.
"""

from __future__ import annotations

import re
from itertools import pairwise

import numpy as np
import pyarrow.compute as pc

from milpkit import ModelFile

from . import lp_syntax as syntax
from .lp_model import UNUSED, Contents
from .lp_scanner import LpText
from .lp_words import (
    AT_LEAST,
    AT_MOST,
    EQUALS,
    LABEL,
    MINUS,
    NAME,
    SIGNED,
    UNSIGNED,
    split_words,
)
from .reading import INFINITY, quoted
from .text_blocks import mask

KEYWORD, SECOND_KEYWORD, FREE, PLUS_INFINITY, MINUS_INFINITY, IRREGULAR = b"KTfIi?"
SPECIAL_WORDS = {
    "free": FREE,
    **dict.fromkeys(("subject", "such"), KEYWORD),
    **dict.fromkeys(("to", "that"), SECOND_KEYWORD),
    **dict.fromkeys(("inf", "+inf", "infinity", "+infinity"), PLUS_INFINITY),
    **dict.fromkeys(("-inf", "-infinity"), MINUS_INFINITY),
    **dict.fromkeys(("lazy", "user", "delayed", "model"), IRREGULAR),
}
# A name in either dialect. Names of letters alone may be keywords, and get a closer look.
USUAL_NAME = r"^[A-Za-z_][\w.,#%'{}()]*(\[[\w.,'-]*\])?$"
WORDLIKE = r"(?i)^([a-z.]+|sos[12])$"

# The grammar, in the codes of the words. In Bounds each line starts with a line break.
_SUM = rb"(?>(?:[+-]?+n?+|m)v(?>[+-]n?+v|mv)*+)?+"
OBJECTIVE = re.compile(rb"L?+" + _SUM + rb"(?>([+-]n|m))?+")
ROWS = re.compile(rb"(?>L?+" + _SUM + rb"[<>=][nmIi])*+")
BOUNDS = re.compile(rb"(?>\n(?:v(?:f|[<>=][nmIi])|[nmIi]<v(?><[nmIi])?+))*+")
LIST = re.compile(rb"v*+")


class _IrregularError(Exception):
    pass


def _require(condition: object) -> None:
    if not condition:
        raise _IrregularError


def read_in_bulk(file: ModelFile, source: LpText) -> Contents | None:
    try:
        _require(source.text)
        return _Bulk(file, source).contents()
    except _IrregularError:
        return None


class _Bulk:
    """Each array has an item for each word of the file. `word` counts the distinct names."""

    def __init__(self, file: ModelFile, source: LpText) -> None:
        self.file, self.dialect, self.commented = file, source.dialect, any(source.header)
        self.codes, numbers, self.labels, names, self.line_starts = split_words(source.text)
        _require(len(names) and np.isfinite(numbers).all())
        self.starts_line = np.zeros(len(self.codes) + 1, bool)
        self.starts_line[self.line_starts] = self.starts_line[[0, -1]] = True
        self.value = np.ones(len(self.codes))
        self.value[np.flatnonzero((self.codes == UNSIGNED) | (self.codes == SIGNED))] = numbers

        encoded = names.dictionary_encode().combine_chunks()
        self.names, named = encoded.dictionary, np.flatnonzero(self.codes == NAME)
        self.name_codes = self._name_codes()
        self.codes[named] = self.name_codes[encoded.indices.to_numpy()]
        self.word = np.zeros(len(self.codes), np.int32)
        self.word[named] = encoded.indices.to_numpy()
        self.column_of_word = np.cumsum(self.name_codes == NAME, dtype=np.int32) - 1
        self.value[self.codes == PLUS_INFINITY], self.value[self.codes == MINUS_INFINITY] = np.inf, -np.inf

    def contents(self) -> Contents:
        sections = self._sections()
        ended = sections[-1] == ("end", len(self.codes), len(self.codes))
        _require(ended or sections[-1][0] in ("binary", "general"))
        _require(len(sections) > 2 and sections[0][0] in ("min", "max") and sections[1][0] == "rows")
        (sense, start, end), (_, first_row, last_row), *others = sections[:-1] if ended else sections
        names = self.names.filter(self.name_codes == NAME).to_numpy(zero_copy_only=False).tolist()
        contents = Contents("max" if sense == "max" else "min", names)
        contents.offset = self._constant(start, end)
        terms = np.flatnonzero(self.codes[:last_row] == NAME)
        contents.entry_columns, contents.entry_values = self._columns(terms), self._coefficients(terms)
        self._rows(contents, terms, first_row, last_row)
        for section, start, end in others:
            if section == "bounds":
                self._bounds(contents, start, end)
            elif section in ("binary", "general"):
                _require(LIST.fullmatch(self.codes[start:end].tobytes()))
                listed = self._columns(np.arange(start, end))
                contents.listed[section] = np.append(contents.listed[section], listed)
            else:
                _require(section in syntax.UNSUPPORTED_SECTIONS and start == end)
        _require(ended or contents.is_whole_without_end(sections[-1][0], self.commented))
        _require(not (np.isnan(contents.lower) & (contents.upper < 0)).any())
        self.file.check_nonzeros(len(terms))
        self._warn_of_unused(contents, last_row)
        return contents

    def _name_codes(self) -> np.ndarray:
        codes = np.full(len(self.names), NAME, np.uint8)
        usual = mask(pc.match_substring_regex(self.names, USUAL_NAME))
        odd = ~usual | mask(pc.match_substring_regex(self.names, WORDLIKE))
        codes[odd] = list(map(self._code, self.names.filter(odd).to_pylist()))
        _require(IRREGULAR not in codes)
        return codes

    def _code(self, word: str) -> int:
        if word.lower() in SPECIAL_WORDS:
            return SPECIAL_WORDS[word.lower()]
        if syntax.KEYWORD.fullmatch(word):
            return KEYWORD
        match = self.dialect.name.fullmatch(word)
        return NAME if match and match[1] == word and word[0] not in "+-" else IRREGULAR

    def _sections(self) -> list[tuple[str, int, int]]:
        """Each section's kind, and where its words start and end. A keyword has a line to itself."""
        places = np.flatnonzero(self.codes == KEYWORD).tolist()
        _require(places and places[0] == 0)
        sections = []
        for place, end in pairwise([*places, len(self.codes)]):
            start = place + 1 + (place + 1 < end and int(self.codes[place + 1] == SECOND_KEYWORD))
            words = " ".join(self.names.take(self.word[place:start]).to_pylist())
            keyword = syntax.KEYWORD.fullmatch(words)
            alone = self.starts_line[place] and self.starts_line[start]
            _require(keyword and alone and not self.starts_line[place + 1 : start].any())
            sections.append((str(keyword and keyword.lastgroup), start, end))
        return sections

    def _columns(self, places: np.ndarray) -> np.ndarray:
        return self.column_of_word[self.word[places]]

    def _coefficients(self, terms: np.ndarray) -> np.ndarray:
        """A number before a name is its coefficient, unless it ends the row before."""
        before, earlier = self.codes[terms - 1], self.codes[terms - 2]
        values = np.where(
            (earlier == AT_MOST) | (earlier == AT_LEAST) | (earlier == EQUALS), 1, self.value[terms - 1]
        )
        return np.where((before == MINUS) | (before == UNSIGNED) & (earlier == MINUS), -values, values)

    def _constant(self, start: int, end: int) -> float:
        objective = OBJECTIVE.fullmatch(self.codes[start:end].tobytes())
        constant = objective[1] if objective else None
        _require(objective and not (constant and self.dialect.numbers_are_names))
        return 0.0 + float(self.value[end - 1]) * (-1 if constant == b"-n" else 1) if constant else 0.0

    def _rows(self, contents: Contents, terms: np.ndarray, start: int, end: int) -> None:
        codes = self.codes[start:end]
        _require(ROWS.fullmatch(codes.tobytes()))
        compared = start + np.flatnonzero((codes == AT_MOST) | (codes == AT_LEAST) | (codes == EQUALS))
        _require(self.starts_line[compared + 2].all())
        relation, side = self.codes[compared], self.value[compared + 1]
        lower, upper = (
            np.where(relation == AT_MOST, -np.inf, side),
            np.where(relation == AT_LEAST, np.inf, side),
        )
        _require((lower < INFINITY).all() and (upper > -INFINITY).all())
        contents.row_sides = np.column_stack([lower, upper])
        contents.row_starts = np.searchsorted(terms, np.append([0, start], compared))

        labelled = self.codes[np.append(start, compared + 2)[:-1]] == LABEL
        labels = pc.utf8_slice_codeunits(self.labels[int(self.codes[1] == LABEL) :], 0, -1)
        _require(not pc.any(pc.match_substring_regex(self.labels, r"^:$|[^!-~\pL\pN]")).as_py())
        names = np.empty(len(compared), object)
        names[labelled] = labels.to_numpy()[: labelled.sum()]
        names[~labelled] = [f"R{row + 1}" for row in np.flatnonzero(~labelled).tolist()]
        contents.row_names = names.tolist()

    def _bounds(self, contents: Contents, start: int, end: int) -> None:
        codes = self.codes[start:end]
        _require(
            BOUNDS.fullmatch(
                np.insert(codes, np.flatnonzero(self.starts_line[start:end]), ord("\n")).tobytes()
            )
        )
        named = start + np.flatnonzero(codes == NAME)
        after = self.codes[named + 1]
        limit = self.value[np.minimum(named + 2, end)]
        lower = np.select(
            [~self.starts_line[named], (after == AT_LEAST) | (after == EQUALS), after == FREE],
            [self.value[named - 2], limit, -np.inf],
            np.nan,
        )
        upper = np.select([(after == AT_MOST) | (after == EQUALS), after == FREE], [limit, np.inf], np.nan)
        _require(not ((lower >= INFINITY) | (upper <= -INFINITY)).any())
        for bounds, given in ((contents.lower, lower), (contents.upper, upper)):
            bounds[self._columns(named[~np.isnan(given)])] = given[~np.isnan(given)]

    def _warn_of_unused(self, contents: Contents, last_row: int) -> None:
        """Columns are numbered as they first appear, so the unused ones come last."""
        used = int(contents.entry_columns.max(initial=-1)) + 1
        if used < len(contents.column_names):
            _require(not any(name.endswith((",", ";")) for name in contents.column_names[used:]))
            named = last_row + np.flatnonzero(self.codes[last_row:] == NAME)
            first = named[(self._columns(named) == used).argmax()]
            line = int(np.searchsorted(self.line_starts, first, "right")) + 1
            self.file.warn(line, UNUSED.format(quoted(contents.column_names[used])))

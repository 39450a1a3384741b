"""A position in the text of an LP file, and the small pieces of grammar that start there."""

from __future__ import annotations

import re
from typing import NamedTuple

from milpkit import ModelFile, ReadError

from . import lp_syntax as syntax
from .reading import quoted


class LpText(NamedTuple):
    """An LP file's `text` without its comments, and the comments at its top, which give the `dialect`."""

    text: str
    header: list[str]
    dialect: syntax.Dialect

    @classmethod
    def of(cls, file: ModelFile) -> LpText:
        text = _whole_text(file)
        lines = match[0].split("\n") if (match := syntax.HEADER.match(text)) else []
        header = [" ".join(line.split()) for line in lines]
        dialect = syntax.GUROBI if any(syntax.BY_GUROBI in line for line in header) else syntax.CPLEX
        return cls(dialect.comment.sub("", text).rstrip(), header, dialect)


def _whole_text(file: ModelFile) -> str:
    """Counting signs on the way refuses a file far past the limit before the slower parsing starts."""
    chunks, length, counted, signs = [], 0, 0, 0
    for chunk in file.chunks():
        chunks.append(chunk)
        length += len(chunk)
        if length > 4 * file.options.max_nonzeros:  # Less text cannot hold too many signs.
            signs += sum(text.count(sign) for text in chunks[counted:] for sign in (" +", " -", "\n+", "\n-"))
            counted = len(chunks)
            file.check_nonzeros(signs / 2)  # Sides and bounds have signs too.
    return "".join(chunks)


class Scanner:
    def __init__(self, file: ModelFile, source: LpText) -> None:
        self.file, self.text, self.dialect = file, source.text, source.dialect
        self.position = 0

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.position)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.position):
            self.position = match.end()
        return match

    @property
    def at_end(self) -> bool:
        return self.position == len(self.text)

    @property
    def line(self) -> int:
        """Counting lines takes a pass over the text, so this is for messages only."""
        return self.text.count("\n", 0, self.position) + 1

    def error(self, cause: str) -> ReadError:
        return self.file.error_at(self.line, cause)

    def expected(self, form: str, remedy: str = "") -> ReadError:
        if self.at_end:
            return self.error(
                "the file ends here without End. Was it cut short? If not, add a last line: End"
            )
        self.take(syntax.SPACE)
        found = self.text[self.position : self.position + 100].partition("\n")[0].strip()
        if found.endswith(";"):
            remedy = "This looks like lp_solve's dialect: export the model as MPS or CPLEX LP."
        elif self.dialect is syntax.CPLEX and self.peek(syntax.DIGITS_FIRST):
            remedy += " A name may start with a digit only below Gurobi's comment, which is not at the top."
        remedy = remedy.strip() or self.dialect.remedy
        return self.error(f"expected {form}, found {quoted(found)}. {remedy}".rstrip())

    def unsupported(self, feature: str) -> None:
        if feature not in self.file.dropped:
            self.take(syntax.SPACE)
            self.file.unsupported(self.line, feature)

    def value(self) -> float | None:
        """A signed number, or infinity."""
        match = self.take(syntax.VALUE) or self.take(syntax.SIDE_BEFORE_LABEL)
        return None if match is None else (-1) ** match[1].count("-") * float(match[2])

    def comparison(self) -> str | None:
        """`<`, `>` or `=`, however it is spelt. In this format `<` means at most."""
        match = self.take(syntax.COMPARISON)
        return None if match is None else match[1].strip("=") or "="

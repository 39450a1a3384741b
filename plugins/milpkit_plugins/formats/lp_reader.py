"""Reads the CPLEX LP format."""

from __future__ import annotations

import math
import re

from milpkit import Instance, ModelFile

from . import lp_syntax as syntax
from .lp_bulk import read_in_bulk
from .lp_model import UNUSED, Contents, LpModel
from .lp_scanner import LpText, Scanner
from .lp_writer import NAME_RULES
from .reading import INFINITY, quoted
from .spelling import restored

MIRRORED = {"<": ">", ">": "<", "=": "="}
MOVE_VARIABLES = "Variables belong on the left."
NUMBER_AS_NAME = "{} is read as a variable, as Gurobi reads it, since Gurobi wrote this file."
HYPHEN_AS_MINUS = "{} is read as a difference. If it is one name, save the model as MPS."
DIGITS_AS_FACTOR = "{} is read as a number times a variable. If it is one name, save the model as MPS."
MAY_BE_ONE_NAME = (
    "{} may be one name, since {} stands nowhere by itself, but solvers read it as two words. "
    "Put a blank between them if they are two, and otherwise save the model as MPS."
)


def read_lp(file: ModelFile) -> Instance:
    source = LpText.of(file)
    contents = read_in_bulk(file, source) or TermReader(file, source).read()
    return restored(contents.instance(file), source.header, NAME_RULES)


class TermReader(Scanner):
    """Reads any LP file, a term at a time, and names its first fault."""

    def __init__(self, file: ModelFile, source: LpText) -> None:
        super().__init__(file, source)
        self.model, self.commented = LpModel(), any(source.header)
        self.negative_upper_at: dict[str, int] = {}
        self.warned: set[str] = set()
        self.spaces_its_signs = bool(syntax.SPACED_SIGN.search(self.text))
        self.spaces_its_factors = bool(syntax.SPACED_FACTOR.search(self.text))

    def read(self) -> Contents:
        if not self.text:
            raise self.file.error("it is empty.")
        start = self.take(syntax.KEYWORD)
        if start is None or start.lastgroup not in ("min", "max"):
            self.position = 0
            raise self.expected("Minimize or Maximize, as at the start of an LP file")
        offset = self._objective()
        if not self.peek(syntax.KEYWORD):
            raise self.expected("+, - or Subject To")
        section = ""
        while section != "end" and (keyword := self.take(syntax.KEYWORD)):
            if (section := keyword.lastgroup or "") != "end":
                self._section(section)
        if not self.at_end:
            raise self.expected("nothing after End")
        contents = self.model.contents("max" if start.lastgroup == "max" else "min", offset)
        if section != "end" and not contents.is_whole_without_end(section, self.commented):
            raise self.expected("End")
        self._check_negative_uppers()
        return contents

    def _section(self, section: str) -> None:
        if section in ("min", "max"):
            raise self.error("this is a second objective. Keep one.")
        while not (self.at_end or self._at_keyword(in_list=section in self.model.listed)):
            if section in syntax.UNSUPPORTED_SECTIONS:
                self.unsupported(syntax.UNSUPPORTED_SECTIONS[section])
            if section == "rows":
                self._row()
            elif section == "bounds":
                self._bound()
            elif section in self.model.listed:
                self.model.listed[section].append(self._column(self._name()))
            else:
                self.take(syntax.LINE)

    def _at_keyword(self, in_list: bool) -> bool:
        """Whether a section starts here. Variables may be named like keywords, as `bin` and `end` are."""
        match = self.peek(syntax.KEYWORD)
        if match is None or syntax.USED_AS_NAME.match(self.text, match.end()):
            return False
        if match.end() == len(self.text):
            return True
        word = match[0].strip()
        if not in_list or word not in self.model.columns:
            return "\n" in match[0]
        if not match[0].endswith(f"\n{word}"):
            return False
        if syntax.OUTDENTED_NEXT.match(self.text, match.end()):
            self.position = match.end()
            raise self.error(
                f"{quoted(word)} may be a keyword or the variable of that name. Rename the variable."
            )
        return True

    def _objective(self) -> float:
        several = self.take(syntax.MULTIPLE_OBJECTIVES)
        if several:
            self.file.unsupported(self.line, "multiple objectives")
        self.take(self.dialect.label)
        self.take(syntax.PRIORITIES)
        offset = 0.0 if self._at_keyword(in_list=False) else self._expression("quadratic objective terms")[0]
        self.model.end_objective()
        while several and not (self.at_end or self._at_keyword(in_list=False)):
            self.take(syntax.LINE)
        return offset

    def _expression(self, quadratic_feature: str) -> tuple[float, bool]:
        """Append the terms to the matrix. Returns the sum of the constants, and whether all was linear."""
        constant, linear = self._terms(first=True), True
        while self.peek(self.dialect.quadratic):
            self.unsupported(quadratic_feature)
            self.take(self.dialect.quadratic)
            constant, linear = constant + self._terms(first=False), False
        if self.peek(syntax.PRODUCT):
            raise self.error("* and ^ are not linear; quadratic terms belong between [ and ].")
        self.file.check_nonzeros(len(self.model.entry_values))
        return constant, linear

    def _terms(self, first: bool) -> float:
        # The one loop that runs for every nonzero, hence the local names.
        text, next_term, columns = self.text, self.dialect.term.match, self.model.columns
        add_column, add_value = self.model.entry_columns.append, self.model.entry_values.append
        constant = 0.0
        while term := next_term(text, self.position):
            signs, number, name = term.groups()
            if not (signs or first) or not (number or name):
                break
            first, self.position = False, term.end()
            value = float(number) if number else 1.0
            if signs.count("-") % 2:
                value = -value
            if signs == "-":
                self._check_hyphen(term.start(1), name)
            if name is None:
                constant += value
            else:
                if name not in columns:
                    self._add_column(name, term.start(2) if number else term.start(3))
                if self.spaces_its_factors and term.end(2) == term.start(3):
                    self._check_joined(DIGITS_AS_FACTOR, number + name, number, name)
                add_column(columns[name])
                add_value(value)
            if math.isinf(value) or math.isinf(constant):
                raise self.error(f"{quoted(number)} is too large to be a coefficient.")
        return constant

    def _add_column(self, name: str, term_start: int) -> None:
        if not self.dialect.name.match(name):
            raise self.error(f"{quoted(name)} is neither a finite coefficient nor a name for a variable.")
        if name in ("d", "D") and syntax.FORTRAN_EXPONENT.search(self.text, term_start, self.position + 2):
            raise self.error("D may be an exponent or a variable here. Write E, or put a space before the D.")
        if syntax.NUMBER.fullmatch(name):
            self._warn_once(NUMBER_AS_NAME, name)
        self.model.columns[name] = len(self.model.columns)

    def _check_hyphen(self, place: int, name: str | None) -> None:
        if self.spaces_its_signs and self.text[place - 1].isalnum():
            before = self.text[max(place - 60, 0) : place].split()[-1]
            word = before + self.text[place : self.position].rstrip()
            if name and word.endswith(f"-{name}"):
                self._check_joined(HYPHEN_AS_MINUS, word, "-", name)
            else:
                self._warn_once(HYPHEN_AS_MINUS, word)

    def _check_joined(self, warning: str, word: str, joint: str, name: str) -> None:
        """`word` ends with `joint` and `name`. It is surely two only if the name also occurs apart."""
        apart = rf"(?<!{re.escape(joint)})(?<![^\s\d+:*-]){re.escape(name)}(?![^\s+\-<>=])"
        if warning not in self.warned and not re.search(apart, self.text):
            raise self.error(MAY_BE_ONE_NAME.format(quoted(word), quoted(name)))
        self._warn_once(warning, word)

    def _warn_once(self, warning: str, word: str) -> None:
        if warning not in self.warned:
            self.warned.add(warning)
            self.file.warn(self.line, warning.format(quoted(word)))

    def _row(self) -> None:
        label = self.take(self.dialect.label)
        sides = self._comparison()
        if self.peek(syntax.IMPLIES):
            self.unsupported("indicator constraints")
            self.take(syntax.IMPLIES)
            self._comparison()
            sides = None
        if not self.peek(syntax.END_OF_ROW):
            raise self.expected("the row to end after its right-hand side", MOVE_VARIABLES)
        if sides is None:
            self.model.drop_row()
        else:
            self.model.keep_row(label[1] if label else None, sides)

    def _comparison(self) -> tuple[float, float] | None:
        """The two sides of `terms <= 9`, `1 <= terms` or `1 <= terms <= 9`; None if the row is dropped."""
        limits = self._leading_limit()
        constant, linear = self._expression("quadratic constraints")
        if relation := self.comparison():
            if self.peek(syntax.SOS_TYPE):
                self.unsupported("SOS constraints")
                self.take(syntax.SOS_TYPE)
                return None
            limits.append((relation, self._value(MOVE_VARIABLES)))
        if not limits:
            raise self.expected("+, -, <=, >= or =")
        sides = self._sides(limits)
        return (sides.get(">", -math.inf) - constant, sides.get("<", math.inf) - constant) if linear else None

    def _leading_limit(self) -> list[tuple[str, float]]:
        """The `1 <=` of `1 <= x`, as `[(">", 1)]`. The row `0 <= 1` has none."""
        start = self.position
        if (value := self.value()) is not None and (relation := self.comparison()):
            following = self.peek(syntax.VALUE)
            if not (following and syntax.END_OF_ROW.match(self.text, following.end())):
                return [(MIRRORED[relation], value)]
        self.position = start
        return []

    def _sides(self, limits: list[tuple[str, float]]) -> dict[str, float]:
        """The lower limit under `>` and the upper one under `<`, where they are given."""
        sides: dict[str, float] = {}
        for relation, value in limits:
            for side in "<>" if relation == "=" else relation:
                if side in sides:
                    raise self.error("two comparisons must point the same way, as in 1 <= x <= 9.")
                sides[side] = value
        if sides.get(">", 0) >= INFINITY or sides.get("<", 0) <= -INFINITY:
            raise self.error("an infinite limit is on the wrong side.")
        return sides

    def _bound(self) -> None:
        limits = self._leading_limit()
        name = self._name()
        if not limits and self.take(syntax.FREE):
            limits = [(">", -math.inf), ("<", math.inf)]
        elif relation := self.comparison():
            limits.append((relation, self._value("A bound is on one variable.")))
        if not limits:
            raise self.expected("<=, >=, = or free", "A bound is on one variable.")
        column = self._column(name)
        for side, value in self._sides(limits).items():
            (self.model.lower if side == ">" else self.model.upper)[column] = value
        if self.model.upper.get(column, 0) < 0:
            self.negative_upper_at[name] = self.position

    def _value(self, remedy: str) -> float:
        if (value := self.value()) is None:
            raise self.expected("a number", remedy)
        return value

    def _name(self) -> str:
        if (match := self.take(self.dialect.name)) is None:
            raise self.expected("a variable")
        return match[1]

    def _column(self, name: str) -> int:
        """Writers list unused variables in Bounds or under a type, so a new name there is no fault."""
        if name not in self.model.columns and name.endswith((",", ";")):
            raise self.error(f"{quoted(name)} is no variable. Separate names with spaces only.")
        if name not in self.model.columns:
            self._warn_once(UNUSED, name)
        return self.model.columns.setdefault(name, len(self.model.columns))

    def _check_negative_uppers(self) -> None:
        for name, position in self.negative_upper_at.items():
            column = self.model.columns[name]
            if column not in self.model.lower and self.model.upper[column] < 0:
                self.position = position
                remedy = "Give it a lower bound, such as -inf."
                raise self.error(
                    f"{quoted(name)} has a negative upper bound only, so it has no value. {remedy}"
                )

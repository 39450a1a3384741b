"""The formulas of a model in mathematical notation."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from milpkit_plugins.algebra import Algebra, Index, Relation, Set, Table, Value, Variable
from milpkit_plugins.algebra.linear import Term
from milpkit_plugins.algebra.queries import MIRRORED, LongestPath, Total
from milpkit_plugins.algebra.symbols import Entry, Has, Listing, Member, Partner, SetFact
from milpkit_plugins.algebra.values import Call, Choice, Negation, Number, Operation
from milpkit_plugins.exports.statements import Summand, family_name, is_number, no_export, unique

from .notation import (
    MINUS,
    OR_SIGN,
    Formula,
    atom,
    cases,
    fenced,
    fraction,
    gap,
    joined,
    number,
    prefix,
    raised,
    ranging,
    sign,
    subscripted,
    word,
)

OR, AND, COMPARISON, SUM, PRODUCT, ATOM = range(6)
RELATIONS = {"<": "<", "<=": "≤", "==": "=", "!=": "≠", ">=": "≥", ">": ">"}
ARITHMETIC = {"+": ("+", SUM), "-": (MINUS, SUM), "*": ("·", PRODUCT), "%": ("mod", SUM)}
BRACKETS = {"abs": "||", "ceil": "⌈⌉", "floor": "⌊⌋"}
FUNCTIONS = {"minimum": "min", "maximum": "max", "rounded": "round"}
AGGREGATES = {"total": "∑", "largest": "max", "smallest": "min"}
SHORT_LINE = 8
"""Under a sum, `i ∈ I, j ∈ J` shares a line."""


class Subformula(NamedTuple):
    """A formula, and how tightly it binds."""

    formula: Formula
    strength: int = ATOM

    def within(self, strength: int) -> Formula:
        return fenced(self.formula) if self.strength < strength else self.formula


class Formulas:
    def __init__(self, model: Algebra) -> None:
        taken = {*model.tables, *model.definitions, *model.relations}
        self.names = {each: unique(family_name(each.pattern, "x"), taken) for each in model.variables}
        self._places = {each: place for place, each in enumerate(model.variables)}

    def symbol(self, owner: Set | Index | Listing | Table) -> Formula:
        if isinstance(owner, Variable):
            return word(self.names[owner], "italic", self._places[owner])
        return word(owner.name, "italic" if isinstance(owner, Set | Index) else "text")

    def indexed(self, owner: Table | Variable, subscripts: Sequence[Value]) -> Formula:
        return subscripted(self.symbol(owner), list(map(self.value, subscripts)))

    def side(self, summands: Sequence[Summand]) -> list[Formula]:
        """A piece for each summand, with its sign. A line may end between two pieces."""
        pieces: list[Formula] = []
        for each in summands:
            size = self._term(each.part) if isinstance(each.part, Term) else self._number(each.part)
            piece = size.within(PRODUCT if each.negative else SUM)
            if pieces:
                piece = sign(MINUS if each.negative else "+") + piece
            elif each.negative:
                piece = prefix(MINUS) + piece
            pieces.append(piece)
        return pieces or [number(0)]

    def domain(self, indices: Sequence[Index], conditions: Sequence[Value]) -> list[Formula]:
        """The indices' sets, and then the conditions. A listing that holds an index stands for its set."""
        listed = [each for each in conditions if isinstance(each, Has)]
        covered = {part.name for each in listed for part in each.parts if isinstance(part, Index)}
        is_plain = all(
            isinstance(part, Index) and part in set(indices) for each in listed for part in each.parts
        )
        by_set: dict[Set, list[Formula]] = {}
        for index in indices:
            if not (is_plain and index.name in covered):
                by_set.setdefault(index.set, []).append(self.symbol(index))
        ranges = [joined(names) + sign("∈") + self.symbol(over) for over, names in by_set.items()]
        others = [each for each in conditions if not isinstance(each, Has)]
        return [*ranges, *map(self.condition, listed), *self._chained(others)]

    def value(self, value: Value) -> Formula:
        return self._number(value).formula

    def condition(self, value: Value) -> Formula:
        return self._truth(value).formula

    def _chained(self, conditions: Sequence[Value]) -> list[Formula]:
        """A lower and an upper limit of one index become `low ≤ i ≤ high`."""
        limits: dict[tuple[str, str], Operation] = {}
        for each in conditions:
            if isinstance(each, Operation) and each.symbol[0] in "<>" and isinstance(each.parts[0], Index):
                limits.setdefault((each.parts[0].name, each.symbol[0]), each)
        lines = {id(each): self.condition(each) for each in conditions}
        for (name, direction), low in limits.items():
            if direction == ">" and (high := limits.get((name, "<"))) is not None:
                lines[id(high)] = (
                    self.value(low.parts[1]) + sign(RELATIONS[MIRRORED[low.symbol]]) + lines[id(high)]
                )
                del lines[id(low)]
        return list(lines.values())

    def _term(self, term: Term) -> Subformula:
        body = self.indexed(term.variable, term.subscripts)
        if not is_number(term.coefficient, 1):
            body = self._number(term.coefficient).within(PRODUCT) + sign("·") + body
        if term.over:
            body = self._ranging("∑", term.over, term.conditions) + body
        elif term.conditions:
            body = fenced(joined(list(map(self.condition, term.conditions))), "[]") + sign("·") + body
        return Subformula(body, PRODUCT)

    def _ranging(self, symbol: str, indices: Sequence[Index], conditions: Sequence[Value]) -> Formula:
        lines: list[Formula] = []
        for part in self.domain(indices, conditions):
            if lines and lines[-1].width + part.width <= SHORT_LINE:
                part = joined([lines.pop(), part])
            lines.append(part)
        return ranging(symbol, lines or [Formula()])

    def _truth(self, value: Value, negated: bool = False) -> Subformula:
        match value:
            case Has():
                return Subformula(self._membership(value, "∉" if negated else "∈"), COMPARISON)
            case _ if negated:
                return Subformula(prefix("¬") + self._truth(value).within(ATOM))
            case Negation(symbol="~"):
                return self._truth(value.parts[0], negated=True)
            case Operation(symbol="&" | "|"):
                symbol, strength = ("∧", AND) if value.symbol == "&" else (OR_SIGN, OR)
                return Subformula(
                    joined([self._truth(each).within(AND) for each in value.parts], sign(symbol)), strength
                )
            case Operation() if value.symbol in RELATIONS:
                return Subformula(
                    joined(list(map(self.value, value.parts)), sign(RELATIONS[value.symbol])), COMPARISON
                )
        return Subformula(self.value(value) + sign("≠") + number(0), COMPARISON)

    def _membership(self, has: Has, symbol: str) -> Formula:
        members = joined(list(map(self.value, has.parts)))
        listing = self.symbol(has.listing)
        if not isinstance(has.listing, Relation):
            listing = word("dom") + gap() + listing
        return (members if len(has.parts) == 1 else fenced(members)) + sign(symbol) + listing

    def _number(self, value: Value) -> Subformula:
        match value:
            case Number() if value.value < 0:
                return Subformula(prefix(MINUS) + number(-value.value), SUM)
            case Number():
                return Subformula(number(value.value + 0.0))
            case Index() | Table():
                return Subformula(self.symbol(value))
            case Member():
                return Subformula(word(value.label, "label"))
            case SetFact(fact="size"):
                return Subformula(fenced(self.symbol(value.set), "||"))
            case SetFact(fact="first" | "last"):
                return Subformula(word(value.fact) + fenced(self.symbol(value.set)))
            case Entry():
                return Subformula(self.indexed(value.table, value.parts))
            case Partner():
                members = list(map(self.value, value.parts))
                members.insert(value.gap - 1, atom("·"))
                return Subformula(self.symbol(value.listing) + fenced(joined(members)))
            case Negation(symbol="-"):
                return Subformula(prefix(MINUS) + self._number(value.parts[0]).within(PRODUCT), SUM)
            case Operation(symbol="/"):
                return Subformula(fraction(*map(self.value, value.parts)), PRODUCT)
            case Operation(symbol="//"):
                return Subformula(fenced(fraction(*map(self.value, value.parts)), "⌊⌋"))
            case Operation(symbol="**"):
                return Subformula(
                    raised(self._number(value.parts[0]).within(ATOM), self.value(value.parts[1])), PRODUCT
                )
            case Operation() if value.symbol in ARITHMETIC:
                symbol, strength = ARITHMETIC[value.symbol]
                left, right = map(self._number, value.parts)
                first = left.within(PRODUCT if symbol == "mod" else strength)
                return Subformula(first + sign(symbol) + right.within(PRODUCT), strength)
            case (
                Has()
                | Negation(symbol="~")
                | Operation(symbol="&" | "|" | "<" | "<=" | "==" | "!=" | ">=" | ">")
            ):
                return Subformula(fenced(self.condition(value), "[]"))
            case Choice(parts=(condition, then)):
                return Subformula(
                    fenced(self.condition(condition), "[]") + sign("·") + self._number(then).within(PRODUCT),
                    PRODUCT,
                )
            case Choice(parts=(condition, then, otherwise)):
                holds = word("if") + gap() + self.condition(condition)
                return Subformula(
                    cases([(self.value(then), holds), (self.value(otherwise), word("otherwise"))]), SUM
                )
            case Call() if value.name in BRACKETS:
                return Subformula(fenced(self.value(value.parts[0]), BRACKETS[value.name]))
            case Call() if value.name in FUNCTIONS:
                return Subformula(
                    word(FUNCTIONS[value.name]) + fenced(joined(list(map(self.value, value.parts))))
                )
            case LongestPath():
                steps = self.symbol(value.tail) + sign("→") + self.symbol(value.head)
                steps = (
                    joined([steps, *map(self.condition, value.conditions)])
                    + sign(":")
                    + self.value(value.body)
                )
                return Subformula(
                    subscripted(word("longest path"), [self.symbol(value.head)]) + fenced(steps)
                )
            case Total() if value.kind in AGGREGATES:
                heading = self._ranging(AGGREGATES[value.kind], value.indices, value.conditions)
                return Subformula(heading + self._number(value.body).within(PRODUCT), SUM)
        raise no_export(value, "mathematics")

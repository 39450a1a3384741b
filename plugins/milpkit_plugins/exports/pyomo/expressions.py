"""Formulas as Python. Whatever one needs, such as a lookup or a definition, is declared just before it."""

from __future__ import annotations

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from milpkit_plugins.algebra import Definition, Index, Set, Table, Value, Variable
from milpkit_plugins.algebra.data import number_in
from milpkit_plugins.algebra.linear import Term
from milpkit_plugins.algebra.queries import LongestPath, Total
from milpkit_plugins.algebra.symbols import (
    Entry,
    Has,
    Listing,
    Member,
    Partner,
    SetFact,
    tables_in,
    text_literal,
)
from milpkit_plugins.algebra.values import OPPOSITES, Call, Choice, Negation, Number, Operation, conjuncts
from milpkit_plugins.exports.statements import Summand, is_number, no_export

from .layout import GAP, call, enclosed, key, together
from .loops import Clause, Context, InSet, Slice, Whole, Window
from .scope import Scope

OR, AND, NOT, COMPARISON, SUM, PRODUCT, SIGN, POWER, ATOM = range(9)
STRENGTHS = {"+": SUM, "-": SUM, "*": PRODUCT, "/": PRODUCT, "//": PRODUCT, "%": PRODUCT, "**": POWER}
FUNCTIONS = {"minimum": "min", "maximum": "max"} | {
    name: name for name in ("abs", "ceil", "floor", "rounded")
}
AT_AN_END = {(">", "first"): "!=", ("<=", "first"): "==", ("<", "last"): "!=", (">=", "last"): "=="}
AGGREGATES = {"total": "sum", "largest": "max", "smallest": "min"}


class Code(NamedTuple):
    text: str
    strength: int = ATOM

    def within(self, strength: int) -> str:
        return enclosed(self.text) if self.strength < strength else self.text


class Expressions(ABC):
    """A set's members are its labels, unless it is `numeric`: numbered, and calculated with."""

    def __init__(self, scope: Scope, numeric: set[Set]) -> None:
        self.scope, self.numeric = scope, numeric

    @abstractmethod
    def component(self, symbol: Set | Table | Variable) -> str:
        """How the program refers to it, once it is declared."""

    @abstractmethod
    def index_set(self, listing: Listing) -> str: ...

    def index(self, index: Index) -> str:
        return self.scope.name(("index", index.name), index.name, "index")

    def side(self, summands: Sequence[Summand], context: Context) -> str:
        pieces: list[str] = []
        for each in summands:
            code = (
                self._term(each.part, context)
                if isinstance(each.part, Term)
                else self.number(each.part, context)
            )
            sign = f"{GAP}{'-' if each.negative else '+'} " if pieces else "-" * each.negative
            pieces.append(sign + code.within(PRODUCT if each.negative else SUM))
        return together("".join(pieces)) if len(pieces) > 1 else "".join(pieces) or "0"

    def _term(self, term: Term, context: Context) -> Code:
        clauses, inside = context.loops(term.over, [Has(term.variable, term.subscripts), *term.conditions])
        code = Code(self.component(term.variable) + self._subscripts(term.variable, term.subscripts, inside))
        if not is_number(term.coefficient, 1):
            code = Code(f"{self.number(term.coefficient, inside).within(PRODUCT)} * {code.text}", PRODUCT)
        if term.over:
            return Code(call("sum", self.comprehension(code.text, clauses, inside)))
        if clauses:
            test = self.all_of(clauses, context).text  # type: ignore[arg-type]
            return Code(enclosed(f"{code.text}{GAP}if {test}{GAP}else 0"))
        return code

    def comprehension(self, body: str, clauses: Sequence[Clause], inside: Context) -> str:
        """Python wants a loop first. Conditions on the row alone follow it, unless its range needs them."""
        first = next((at for at, each in enumerate(clauses) if not isinstance(each, Value)), None)
        start = []
        if first is None or (first and _reads_tables(clauses[first])):
            start = ["for _ in [None]"]
        else:
            clauses = [clauses[first], *clauses[:first], *clauses[first + 1 :]]
        # What is known in the body includes the clauses themselves, so they may take none of it for granted.
        return GAP.join([body, *start, *(self._clause(each, Context(inside.data)) for each in clauses)])

    def _clause(self, clause: Clause, context: Context) -> str:
        match clause:
            case Whole(index):
                return f"for {self.index(index)} in {self.component(index.set)}"
            case Window(index, low, high):
                limits = (self.python_number(limit, context) for limit in (low, high))
                function = "window" if self._is_numeric(index.set) else "members_at"
                return f"for {self.index(index)} in {call(function, self.component(index.set), *limits)}"
            case Slice(has, given, new):
                targets = ", ".join(self.index(has.parts[at]) for at in new)  # type: ignore[arg-type]
                if clause.is_whole and not given:
                    return f"for {targets} in {self.index_set(has.listing)}"
                known = {at: has.parts[at] for at in given}
                return f"for {targets} in {self._lookup('grouped', has.listing, known, new, context)}"
        return f"if {self.truth(clause, context).text}"

    def _lookup(
        self, helper: str, listing: Listing, known: dict[int, Value], new: Sequence[int], context: Context
    ) -> str:
        """What stands at the `new` positions of the tuples that have the `known` members."""
        source, own = self.index_set(listing), listing.indices
        owner = (helper, source, tuple(known), tuple(new))
        if owner not in self.scope:
            names = list(map(self.index, own))
            stem = source.removeprefix("model.").removesuffix("_index")
            ending = ["of"] if helper == "mapping" else ["by", *(names[at] for at in known)]
            name = self.scope.name(owner, "_".join([stem, *ending]))
            pair = f"({key(names[at] for at in known)}, {key(names[at] for at in new)})"
            self.scope.add(f"{name} = " + call(helper, f"{pair}{GAP}for {', '.join(names)} in {source}"))
        members = [self.member(part, own[at].set, context) for at, part in known.items()]
        return f"{self.scope[owner]}[{', '.join(members) or '()'}]"

    def all_of(self, conditions: Sequence[Value], context: Context) -> Code:
        tests = [self.truth(each, context) for each in conditions] or [Code("True")]
        return (
            tests[0] if len(tests) == 1 else Code(f"{GAP}and ".join(test.within(AND) for test in tests), AND)
        )

    def truth(self, value: Value, context: Context, negated: bool = False) -> Code:
        """The formula as a condition, or its opposite."""
        match value:
            case Negation(symbol="~"):
                return self.truth(value.parts[0], context, not negated)
            case Operation(symbol="&") if not negated:
                return self.all_of(conjuncts(value), context)
            case Operation(symbol="|") if not negated:
                return Code(f"{GAP}or ".join(self.truth(part, context).text for part in value.parts), OR)
            case Operation(symbol="&" | "|"):
                return Code(f"not {enclosed(self.truth(value, context).text)}", NOT)
            case Operation() if value.symbol in OPPOSITES:
                # A missing partner is neither below a number nor above it.
                if negated and any(isinstance(part, Partner) for part in value.walk()):
                    return Code(f"not {self.truth(value, context).text}", NOT)
                return self._compared(
                    OPPOSITES[value.symbol] if negated else value.symbol, value.parts, context
                )
            case Has(listing=Variable() as variable) if not (variable.conditions and value.parts):
                test = self.all_of(context.untested([value]), context)
                return Code(f"not {test.within(ATOM)}", NOT) if negated else test
            case Has():
                members = self._members(value.listing.indices, value.parts, context)
                return Code(
                    f"{key(members)} {'not ' * negated}in {self.index_set(value.listing)}", COMPARISON
                )
            case InSet():
                member = self.member(value.parts[0], value.set, context)
                return Code(f"{member} {'not ' * negated}in {self.component(value.set)}", COMPARISON)
        return Code(f"{self.python_number(value, context, SUM)} {'==' if negated else '!='} 0", COMPARISON)

    def _compared(self, symbol: str, sides: Sequence[Value], context: Context) -> Code:
        over = _set_of(sides[0])
        is_one_set = over is not None and over is _set_of(sides[1])
        if is_one_set and isinstance(sides[0], Index) and isinstance(sides[1], SetFact):
            symbol = AT_AN_END.get((symbol, sides[1].fact), symbol)
        if over and is_one_set and symbol in ("==", "!="):
            left, right = (self.member(side, over, context) for side in sides)
        else:
            left, right = (self.python_number(side, context, SUM) for side in sides)
        return Code(f"{left} {symbol} {right}", COMPARISON)

    def member(self, value: Value, over: Set, context: Context) -> str:
        """The formula as a member of the set."""
        if _set_of(value) is not over:
            number = self.python_number(value, context)
            return number if self._is_numeric(over) else call("member_at", self.component(over), number)
        match value:
            case Index():
                return self.index(value)
            case SetFact():
                self._is_numeric(over)  # Only then is a numbered set sorted.
                return f"{self.component(over)}.{value.fact}()"
            case Member() if over in self.numeric:
                return str(number_in(value.label))
            case Member():
                return (
                    value.label
                    if re.fullmatch(r"0|-?[1-9][0-9]*", value.label)
                    else text_literal(value.label)
                )
        assert isinstance(value, Partner)
        positions = [at for at in range(len(value.listing.indices)) if at != value.gap - 1]
        known = dict(zip(positions, value.parts, strict=True))
        return self._lookup("mapping", value.listing, known, [value.gap - 1], context)

    def python_number(self, value: Value, context: Context, strength: int = OR) -> str:
        """The formula as a Python number, which a scalar Param by itself is not."""
        code = self.number(value, context)
        is_param = isinstance(value, Table) or (isinstance(value, Entry) and not value.parts)
        return call("pyo.value", code.text) if is_param else code.within(strength)

    def number(self, value: Value, context: Context) -> Code:
        if over := _set_of(value):
            member = self.member(value, over, context)
            return Code(member if self._is_numeric(over) else call("place", self.component(over), member))
        match value:
            case Number():
                text = str(value).replace("inf", "math.inf") if math.isinf(value.value) else str(value)
                return Code(text, SIGN if value.value < 0 else ATOM)
            case SetFact(fact="size"):
                return Code(call("len", self.component(value.set)))
            case Table():
                return Code(self.component(value))
            case Entry(table=Definition() as table) if value.parts:
                return Code(call(self.component(table), *self._members(table.indices, value.parts, context)))
            case Entry():
                return Code(self.component(value.table) + self._subscripts(value.table, value.parts, context))
            case Negation(symbol="-"):
                return Code(f"-{self.number(value.parts[0], context).within(SIGN)}", SIGN)
            case Operation() if value.symbol in STRENGTHS:
                return self._arithmetic(value, context)
            case (
                Has()
                | Negation(symbol="~")
                | Operation(symbol="&" | "|" | "<" | "<=" | "==" | "!=" | ">=" | ">")
            ):
                return Code(call("int", self.truth(value, context).text))
            case Choice():
                condition, then, *otherwise = value.parts
                first = self.python_number(then, context.knowing(*conjuncts(condition)))
                second = self.python_number(otherwise[0], context) if otherwise else "0"
                return Code(
                    enclosed(f"{first}{GAP}if {self.truth(condition, context).text}{GAP}else {second}")
                )
            case Call() if value.name in FUNCTIONS:
                return Code(
                    call(FUNCTIONS[value.name], *(self.python_number(part, context) for part in value.parts))
                )
            case LongestPath():
                return Code(f"{self._longest_paths(value, context)}[{self.index(value.head)}]")
            case Total() if value.kind in AGGREGATES:
                clauses, inside = context.loops(value.indices, value.conditions)
                values = self.comprehension(self.python_number(value.body, inside), clauses, inside)
                arguments = [values] if value.kind == "total" else [enclosed(values), "default=0"]
                return Code(call(AGGREGATES[value.kind], *arguments))
        raise no_export(value, "Pyomo")

    def _arithmetic(self, value: Operation, context: Context) -> Code:
        strength = STRENGTHS[value.symbol]
        needed = zip(value.parts, (ATOM if strength == POWER else strength, strength + 1), strict=True)
        if value.symbol in ("//", "%"):  # Pyomo's numbers lack these.
            left, right = (self.python_number(part, context, least) for part, least in needed)
        else:
            left, right = (self.number(part, context).within(least) for part, least in needed)
        return Code(together(f"{left}{GAP}{value.symbol} {right}"), strength)

    def _longest_paths(self, value: LongestPath, context: Context) -> str:
        if (owner := ("paths", str(value))) not in self.scope:
            clauses, inside = Context(context.data).loops([value.tail, value.head], value.conditions)
            tail = self.member(value.tail, value.head.set, inside)
            step = key([tail, self.index(value.head), self.python_number(value.body, inside)])
            steps = enclosed(self.comprehension(step, clauses, inside), "[]")
            self.scope.add(f"{self.scope.name(owner, 'longest_path')} = {call('longest_paths', steps)}")
        return self.scope[owner]

    def _members(self, indices: Sequence[Index], parts: Sequence[Value], context: Context) -> list[str]:
        return [self.member(part, index.set, context) for index, part in zip(indices, parts, strict=True)]

    def _subscripts(self, owner: Table | Variable, parts: Sequence[Value], context: Context) -> str:
        pairs = zip(parts, owner.indices, strict=True)
        members = [
            self._neighbour(part, index.set) or self.member(part, index.set, context) for part, index in pairs
        ]
        return f"[{', '.join(members)}]" if parts else ""

    def _neighbour(self, value: Value, over: Set) -> str:
        """`T.prev(t)` for `t - 1` in a set of labels. It fails beyond the ends, so the member must exist."""
        match value:
            case Operation(symbol="-" | "+", parts=(Index() as index, Number(value=steps))):
                if index.set is over and not self._is_numeric(over) and steps > 0 and steps.is_integer():
                    method = "prev" if value.symbol == "-" else "next"
                    further = [str(int(steps))] * (steps > 1)
                    return call(f"{self.component(over)}.{method}", self.index(index), *further)
        return ""

    def _is_numeric(self, over: Set) -> bool:
        """For a set that is calculated with, which is noted."""
        if over.numbered and not over.ordered:
            self.numeric.add(over)
        return over in self.numeric


def _reads_tables(loop: Clause) -> bool:
    """Whether its range does, which may then have no data where the conditions before it fail."""
    if isinstance(loop, Slice):
        return any(tables_in(loop.has.parts[at]) for at in loop.given)
    return isinstance(loop, Window) and bool(tables_in(loop.low) or tables_in(loop.high))


def _set_of(value: Value) -> Set | None:
    """The set of which the formula names a member as it stands, with no calculation."""
    if isinstance(value, Index | Member) or (isinstance(value, SetFact) and value.fact in ("first", "last")):
        return value.set
    return value.listing.indices[value.gap - 1].set if isinstance(value, Partner) else None

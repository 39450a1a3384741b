"""Writes the model as code that a person would read and edit."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from milpkit_plugins.algebra import Data, Index, Relation, Value, Variable
from milpkit_plugins.algebra.linear import Term
from milpkit_plugins.algebra.model import VERSION
from milpkit_plugins.algebra.naming import fields
from milpkit_plugins.algebra.queries import Total, call_over, indices_code
from milpkit_plugins.algebra.symbols import Entry, Has, Partner, possible_tuples, text_literal
from milpkit_plugins.algebra.values import Choice, Operation, all_of, conjuncts

from .findings import Declaration, Findings, Quantity, Statement
from .lengths import mirror_pairs
from .tidying import is_negative, negated, own_parts, tidied, tidy

WIDTH = 110
LONGEST_INLINE = 40
PRODUCT = 5


class Printer:
    """Only what the statements reach is declared. `code` is the text."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self.relations: dict[str, Relation] = {}
        self.tables: dict[str, Quantity] = {}
        self._definitions: dict[str, str] = {}
        self._declared: set[str] = set()
        variables = [self._variable(each.variable) for each in findings.columns]
        goal = self._objective(findings.columns, findings.stack.targets[0].sense, findings.offset)
        rows = [self._statement(statement) for statement in findings.statements]
        ends = [f"{each}.ends_at({self.final(end)})" for each, end in findings.ends.items()]
        relations = self._relations()
        options = f"version={VERSION}{', keep_unused=True' if _keeps_unused(findings) else ''}"
        sections = {
            "Sparse sets": relations,
            "Tables": [self._table(table) for table in findings.quantities if table.name in self.tables],
            "Computed from the tables": [*self._definitions.values(), *ends],
            "Variables": variables,
            "Objective": [goal],
            "Constraints": rows,
        }
        words = set(re.findall(r"\w+", " ".join(line for lines in sections.values() for line in lines)))
        sections = {"Sets, and their indices": list(self._sets(words))} | sections
        parts = ["\n".join([f"# {title}", *lines]) for title, lines in sections.items() if lines]
        self.code = "\n\n".join([f"model = Algebra({options})", *parts]) + "\n"

    def final(self, value: Value) -> Value:
        """With short formulas in place of their tables. Notes the tables and relations that remain."""
        if isinstance(value, Entry) and isinstance(table := value.table, Quantity):
            subscripts = [self.final(part) for part in value.parts]
            if table.formula is None:
                self.tables[table.name] = table
                return value.with_parts(subscripts)
            formula = self.final(table.formula)
            is_short = table.is_copy or len(str(formula)) <= LONGEST_INLINE / min(table.uses, 2)
            if is_short and not any(isinstance(part, Total) for part in own_parts(formula)):
                return tidied(table.applied(formula, subscripts))
            arguments = [text_literal(table.name), *map(str, table.indices), f"equal={formula}"]
            self._definitions.setdefault(table.name, _call(f"{table.name} = model.define", arguments))
            return value.with_parts(subscripts)
        if isinstance(value, Has | Partner) and isinstance(value.listing, Relation):
            if (condition := self._findings.derived.get(value.listing.name)) is not None:
                return self.final(value.listing.applied(condition, value.parts))
            self.relations[value.listing.name] = value.listing
        if isinstance(value, Has) and isinstance(later := value.listing, Variable):
            # Variables are declared in the files' order, so a bound may depend on one that comes later.
            condition = all_of(later.conditions)
            if condition is not None and later.name not in self._declared:
                return self.final(later.applied(condition, value.parts))
        return tidy(value.with_parts([self.final(part) for part in value.parts]))

    def _sets(self, words: Collection[str]) -> Iterator[str]:
        findings = self._findings
        for each in (*findings.found_sets, *findings.gap_sets):
            options = ["ordered=True" if each.ordered else "numbered=True"] * each.numbered
            options += [f"fixed={text_literal(each.fixed)}"] * bool(each.fixed)
            line = _call(f"{each} = model.set", [f'"{each}"', *options])
            labels = repr(findings.data.sets[each.name].examples())[1:-1]
            yield f"{line}  # {labels}" if len(line) + len(labels) + 4 <= WIDTH else line
            if used := [name for name in each.indices if name in words]:
                yield f"{', '.join(used)} = " + ", ".join(f'{each}.index("{name}")' for name in used)

    def _relations(self) -> list[str]:
        """In the order found, so that each may lie within earlier ones."""
        lines: list[str] = []
        for relation in self._findings.relations[::-1]:
            if relation.name in self.relations:
                arguments = [text_literal(relation.name), *map(str, relation.indices)]
                derived = self._findings.derived
                within = [
                    c
                    for c in conjuncts(relation.within)
                    if not any(isinstance(p, Has) and p.listing.name in derived for p in c.walk())
                ]
                arguments += [f"within={all_of([self.final(c) for c in within])}"] * bool(within)
                arguments += ["listed=True"] * relation.listed
                lines.insert(0, _call(f"{relation.name} = model.relation", arguments))
        return lines

    def _table(self, table: Quantity) -> str:
        table.symmetric = next(mirror_pairs(table.indices, *self._findings.entries(table)), ())
        symmetric = [f"symmetric={indices_code(table.symmetric)}"] if table.symmetric else []
        return _call(
            f"{table.name} = model.table", [text_literal(table.name), *map(str, table.indices), *symmetric]
        )

    def _variable(self, variable: Variable) -> str:
        lower, upper, integral = (
            str(self.final(v)) for v in (variable.lower, variable.upper, variable.integral)
        )
        kind = "integer" if integral == "1" else "continuous"
        kind = "binary" if (lower, upper, integral) == ("0", "1", "1") else kind
        options = {
            "lower": (lower, ["0"]),
            "upper": (upper, ["inf", "1" * (kind == "binary")]),
            "integral": (integral, ["0", "1"]),
        }
        given = [f"{name}={text}" for name, (text, usual) in options.items() if text not in usual]
        unspelt = [index for index in variable.indices if index.name not in fields(variable.pattern)]
        over = [f"over={indices_code(unspelt)}"] if unspelt else []
        arguments = [text_literal(variable.pattern), *over, *self._where(variable.conditions), *given]
        self._declared.add(variable.name)
        return _call(f"{variable.name} = model.{kind}", arguments)

    def _objective(self, columns: Sequence[Declaration], sense: str, offset: Value) -> str:
        priced = [each for each in columns if str(each.cost) != "0"]
        terms = [Term(c.variable, c.variable.indices, c.cost, c.variable.indices) for c in priced]
        parts = [self._term(term) for term in terms] + [_signed(self.final(offset))] * (str(offset) != "0")
        return _call(f"model.{sense}imize", [_sum(parts)])

    def _statement(self, statement: Statement) -> str:
        terms = [self._term(term, k in statement.switches) for k, term in enumerate(statement.terms)]
        terms.sort(key=lambda term: term[0])
        sides = [self.final(side) for side in statement.sides]
        options = [f"over={indices_code(statement.indices)}"] * bool(
            statement.family.counted and statement.indices
        )
        options += self._where(statement.conditions) + ["keep_empty=True"] * statement.keep_empty
        pattern = text_literal(statement.pattern)
        if statement.sense == "between" or not terms:
            low = "-inf" if statement.sense == "<=" else sides[0]
            high = "inf" if statement.sense == ">=" else sides[-1]
            return _call("model.between", [pattern, str(low), _sum(terms), str(high), *options])
        right = [_signed(sides[0])]
        if str(sides[0]) == "0" and terms[-1][0] and not terms[0][0]:
            terms, right = [t for t in terms if not t[0]], [(False, text) for minus, text in terms if minus]
        other = _sum(right)
        return _call(
            "model.add", [pattern, [*_sum(terms), f"{statement.sense} {other[0]}", *other[1:]], *options]
        )

    def _term(self, term: Term, is_switch: bool = False) -> tuple[bool, str]:
        """Whether it is subtracted, and its text."""
        coefficient, conditions = self.final(term.coefficient), list(map(self.final, term.conditions))
        minus = is_negative(coefficient)
        coefficient = negated(coefficient) if minus else coefficient
        if isinstance(coefficient, Choice) and len(coefficient.parts) == 2:
            conditions.append(coefficient.parts[0])
            coefficient = coefficient.parts[1]
        term = replace(term, coefficient=coefficient, conditions=tuple(conditions))
        term = _without_equations(term, self._findings.data)
        coefficient, conditions = term.coefficient, list(term.conditions)
        text = term.variable.name + (f"[{', '.join(map(str, term.subscripts))}]" if term.subscripts else "")
        minus, text = (not minus, f"(1 - {text})") if is_switch else (minus, text)
        text = text if str(coefficient) == "1" else f"{coefficient.bracketed(PRODUCT)} * {text}"
        if term.over:
            return minus, call_over("total", term.over, text, conditions)
        return minus, f"when({all_of(conditions)}, {text})" if conditions else text

    def _where(self, conditions: Sequence[Value]) -> list[str]:
        return [f"where={all_of([self.final(c) for c in conditions])}"] if conditions else []


def _keeps_unused(findings: Findings) -> bool:
    stack, families = findings.stack, findings.labelling.variables
    used = (stack.cost != 0) | (np.bincount(stack.columns, minlength=len(stack.cost)) > 0)
    # Gurobi, which spells names with square brackets, is the one tool that writes unused variables.
    return not used.all() or all("[" in family.pieces[0] for family in families if family.labels)


def _without_equations(term: Term, data: Data) -> Term:
    """`total(u, x[u], where=u == t - lead)` is `x[t - lead]`, and a sum over one partner is that partner."""
    for condition, index in product(term.conditions, term.over):
        if (other := _solved_for(index, condition, term.over, data)) is not None:
            change = {index.name: other}
            return _without_equations(
                Term(
                    term.variable,
                    tuple(part.substituted(change) for part in term.subscripts),
                    term.coefficient.substituted(change),
                    tuple(each for each in term.over if each is not index),
                    tuple(c.substituted(change) for c in term.conditions if c is not condition),
                ),
                data,
            )
    return term


def _solved_for(index: Index, condition: Value, summed: Sequence[Index], data: Data) -> Value | None:
    """The one member for which the condition holds, if it always holds for just one."""
    if isinstance(condition, Operation) and condition.symbol == "==":
        left, right = condition.parts
        return right if left is index and index.name not in right.free else None
    if not (isinstance(condition, Has) and isinstance(relation := condition.listing, Relation)):
        return None
    given = [place for place, part in enumerate(condition.parts) if part is not index]
    if not given or len(given) != len(condition.parts) - 1:
        return None
    if any(each.name in condition.parts[place].free for each in summed for place in given):
        return None
    keys, room = (relation.keys(data), possible_tuples(data, [relation.indices[k] for k in given]))
    is_map = len(keys) == len(keys.project((0, *(1 + place for place in given)))) == room.sum()
    return relation[tuple(... if part is index else part for part in condition.parts)] if is_map else None


def _signed(value: Value) -> tuple[bool, str]:
    if is_negative(value):
        return True, negated(value).bracketed(PRODUCT)
    return False, value.bracketed(PRODUCT - 1)


def _sum(terms: Sequence[tuple[bool, str]]) -> list[str]:
    """Pieces between which a line may break."""
    if not terms:
        return ["0"]
    return [
        "-" * terms[0][0] + terms[0][1],
        *(f"{'-' if minus else '+'} {text}" for minus, text in terms[1:]),
    ]


def _call(function: str, arguments: Sequence[str | list[str]]) -> str:
    pieces = [[argument] if isinstance(argument, str) else argument for argument in arguments]
    inside = ", ".join(map(" ".join, pieces))
    if len(function) + len(inside) + 2 <= WIDTH:
        return f"{function}({inside})"
    if len(inside) + 4 <= WIDTH:
        return f"{function}(\n    {inside}\n)"
    lines = [
        " ".join(parts) if len(" ".join(parts)) + 5 <= WIDTH else "\n    ".join(parts) for parts in pieces
    ]
    return f"{function}(\n    " + ",\n    ".join(lines) + ("," if len(lines) > 1 else "") + "\n)"

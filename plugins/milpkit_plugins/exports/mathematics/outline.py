"""A model as titled lists of displayed formulas, which the page and the LaTeX document both lay out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

import numpy as np

from milpkit_plugins.algebra import Algebra, Data, Index, Relation, Set, Table, Value, Variable
from milpkit_plugins.algebra.model import Rows
from milpkit_plugins.algebra.values import Number
from milpkit_plugins.exports.statements import comparison, family_name, is_number, summands, unique

from .formulas import RELATIONS, Formulas
from .notation import INTEGERS, REALS, TIMES, Formula, atom, fenced, gap, joined, number, prefix, sign, word

LEGEND = (
    "A term counts only where its variable exists, and dom x holds the indices at which x does. "
    "A condition in square brackets is 1 where it holds and 0 elsewhere. "
    "For a sparse set R, R(i, ·) is the one member that completes the tuple."
)


@dataclass(frozen=True)
class Display:
    """A line may end between two `pieces`, and between two parts of the `domain`."""

    pieces: Sequence[Formula]
    domain: Sequence[Formula] = ()
    name: str = ""
    note: str = ""


class Outline:
    """`data` are the targets', whose sizes and ranges go into the notes."""

    def __init__(self, model: Algebra, data: Data) -> None:
        self._formulas, self._data = Formulas(model), data
        self.variable_names = list(self._formulas.names.values())
        taken: set[str] = set()
        self.row_names = [unique(family_name(rows.pattern, "unnamed"), taken) for rows in model.rows]
        goal = self._formulas.side(summands(model.objective))
        self.sections = {
            "Sets": [*map(self._set, model.sets.values()), *map(self._relation, model.relations.values())],
            "Tables": list(map(self._table, model.tables.values())),
            "Computed from the tables": [
                self._declaration(each, [sign("=") + self._formulas.value(each.formula)])
                for each in model.definitions.values()
            ],
            "Variables": list(map(self._variable, model.variables)),
            "Objective": [Display(goal, name=f"{model.sense}imise")],
            "Constraints": list(map(self._rows, model.rows, self.row_names)),
        }

    def _set(self, over: Set) -> Display:
        members = self._data.sets[over.name]
        labels = members.labels[: members.size[np.argmax(members.size > 0)]]
        shown = [word(label, "label") for label in (labels if len(labels) <= 5 else labels[[0, 1, 2, -1]])]
        if over.end is not None:
            shown = [*shown[:1], atom("…"), self._formulas.value(over.end)]
        elif len(shown) < len(labels):
            shown.insert(-1, atom("…"))
        indices = joined([self._formulas.symbol(index) for index in over.indices.values()])
        named = self._formulas.symbol(over)
        pieces = [
            indices + sign("∈") + named if over.indices else named,
            sign("=") + fenced(joined(shown), "{}"),
        ]
        return Display(pieces, note=_counted(members.size, "member"))

    def _relation(self, relation: Relation) -> Display:
        sets = joined([self._formulas.symbol(index.set) for index in relation.indices], sign(TIMES))
        sizes = np.bincount(self._data.relations[relation.name].columns[0], minlength=self._data.files)
        note = _counted(sizes, "member" if len(relation.indices) == 1 else "tuple")
        note += ", which no rule explains" * relation.listed
        return Display([self._formulas.symbol(relation), sign("⊆") + sets], note=note)

    def _table(self, table: Table) -> Display:
        note = span(self._data.tables[table.name].values) + ", symmetric" * bool(table.symmetric)
        return Display([self._formulas.indexed(table, table.indices)], note=note)

    def _variable(self, variable: Variable) -> Display:
        value, integral = self._formulas.value, variable.integral
        has_lower, has_upper = not is_number(variable.lower, -inf), not is_number(variable.upper, inf)
        is_whole = isinstance(integral, Number) and integral.value != 0
        is_binary = is_whole and is_number(variable.lower, 0) and is_number(variable.upper, 1)
        if is_binary:
            kind = sign("∈") + fenced(joined([number(0), number(1)]), "{}")
        elif has_lower and has_upper:
            kind = sign("∈") + fenced(joined([value(variable.lower), value(variable.upper)]), "[]")
        elif has_lower or has_upper:
            kind = sign("≥") + value(variable.lower) if has_lower else sign("≤") + value(variable.upper)
        else:
            kind = sign("∈") + atom(INTEGERS if is_whole else REALS)
        pieces = [kind]
        if not isinstance(integral, Number):
            pieces.append(gap() + word("and integer if") + gap() + self._formulas.condition(integral))
        elif is_whole and (has_lower or has_upper) and not is_binary:
            pieces.append(gap() + word("and integer"))
        return self._declaration(variable, pieces, variable.conditions)

    def _rows(self, rows: Rows, name: str) -> Display:
        sides, side = comparison(rows), self._formulas.side
        pieces = side(sides.left)
        if sides.lowest is not None:
            pieces = [*side(sides.lowest), sign("≤") + pieces[0], *pieces[1:]]
        first, *rest = side(sides.right)
        pieces += [sign(RELATIONS[sides.sense]) + first, *rest]
        return Display(pieces, self._for_all(rows.indices, rows.conditions), name)

    def _declaration(
        self, owner: Table | Variable, pieces: list[Formula], conditions: Sequence[Value] = ()
    ) -> Display:
        symbol = self._formulas.indexed(owner, owner.indices)
        return Display([symbol, *pieces], self._for_all(owner.indices, conditions))

    def _for_all(self, indices: Sequence[Index], conditions: Sequence[Value]) -> list[Formula]:
        parts = self._formulas.domain(indices, conditions)
        if parts:
            parts[0] = (prefix("∀") if indices else word("if")) + gap() + parts[0]
        return [*(joined([part, gap()]) for part in parts[:-1]), *parts[-1:]]


def span(values: np.ndarray) -> str:
    """`3 to 17`, or one number if all are equal."""
    if not len(values):
        return "empty"
    return " to ".join(dict.fromkeys(f"{end + 0.0:,.6g}" for end in (values.min(), values.max())))


def _counted(sizes: np.ndarray, thing: str) -> str:
    return f"{span(sizes)} {thing}{'s' * bool((sizes != 1).any())}"

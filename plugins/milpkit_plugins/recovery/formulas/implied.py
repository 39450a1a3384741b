"""What the rest of the model implies: a row's greatest activity, sums over windows and longest paths."""

from __future__ import annotations

import functools
import operator
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from milpkit_plugins.algebra import Index, Relation, Value, Variable, maximum, minimum
from milpkit_plugins.algebra.linear import Term
from milpkit_plugins.algebra.queries import LongestPath, Total
from milpkit_plugins.algebra.symbols import Has, tables_in
from milpkit_plugins.algebra.values import Number, all_of
from milpkit_plugins.recovery.findings import Findings, Quantity
from milpkit_plugins.recovery.lengths import OPERATOR, number_bits
from milpkit_plugins.recovery.tidying import is_negative, negated, shifted

Priced = tuple[Value, float]
OWN_ROW = 4.0
"""The bits that pick one of the few things that a table's own row implies."""
WIDEST_WINDOW = 8


def offer_activities(findings: Findings) -> None:
    """Tells each side of a row, and each coefficient of a single variable, what the other terms can reach."""
    for statement in findings.statements:
        for place, term in enumerate(statement.terms):
            if not term.over:
                _offer(term.coefficient, [*statement.terms[:place], *statement.terms[place + 1 :]])
        for side in statement.sides:
            _offer(side, statement.terms)


def _offer(number: Value, terms: Sequence[Term]) -> None:
    for quantity in tables_in(number):
        assert isinstance(quantity, Quantity)
        quantity.implied += _activities(terms)
        quantity.context |= {index.set for term in terms for index in term.over}


def _activities(terms: Sequence[Term]) -> Iterator[Value]:
    """For each sign, its terms' coefficients added up, and with every variable at its upper bound."""
    for minus in (False, True):
        alike = [term for term in terms if is_negative(term.coefficient) == minus]
        sizes = [negated(term.coefficient) if minus else term.coefficient for term in alike]
        bounds = [term.variable.applied(term.variable.upper, term.subscripts) for term in alike]
        counted = [_summed(term, size) for term, size in zip(alike, sizes, strict=True)]
        reached = [
            _summed(term, _times(size, bound))
            for term, size, bound in zip(alike, sizes, bounds, strict=True)
            if str(bound) != "inf"
        ]
        for parts in (counted, reached):
            yield from (part for part in parts if not isinstance(part, Number))
            if len(parts) > 1 and not all(isinstance(part, Number) for part in parts):
                yield functools.reduce(operator.add, parts)
        for term, size in zip(alike, sizes, strict=True):
            if term.over and not isinstance(size, Number):
                yield _summed(term, size, "largest")
                yield from _whatever_the_signs(term)


def _whatever_the_signs(term: Term) -> Iterator[Value]:
    """The greatest and the least that a sum can reach, if its coefficients have both signs."""
    variable = term.variable
    bounds = [variable.applied(bound, term.subscripts) for bound in (variable.lower, variable.upper)]
    if not any(str(bound).endswith("inf") for bound in bounds):
        ends = [bound if str(bound) == "0" else _times(term.coefficient, bound) for bound in bounds]
        yield from (_summed(term, extreme(*ends)) for extreme in (maximum, minimum))


def _summed(term: Term, body: Value, kind: str = "total") -> Value:
    if not term.over:
        return body
    conditions = [*without_variables(Has(term.variable, term.subscripts)), *term.conditions]
    conditions = [part for condition in conditions for part in without_variables(condition)]
    summed = {index.name for index in term.over}
    conditions = [condition for condition in conditions if condition.free & summed]
    if not conditions and body.free.isdisjoint(summed) and kind == "total":
        return functools.reduce(_times, [body, *(index.set.size for index in term.over)])
    return Total(term.over, body, all_of(conditions), kind)


def _times(first: Value, second: Value) -> Value:
    return second if str(first) == "1" else first if str(second) == "1" else first * second


def without_variables(condition: Value) -> list[Value]:
    """Tables are defined above the variables, so they cannot ask whether one exists."""
    if not (isinstance(condition, Has) and isinstance(variable := condition.listing, Variable)):
        return [condition]
    return [
        part
        for own in variable.conditions
        for part in without_variables(variable.applied(own, condition.parts))
    ]


def window_sums(
    indices: Sequence[Index], tables: Sequence[Quantity], pick: float, findings: Findings
) -> Iterator[Priced]:
    """A table summed over the periods just before or after an index. `pick` bits name a table."""
    lags = [q[c] for q in tables if q.shapes for c in findings.assignments(q.indices, indices)]
    widths = [(lag, pick) for lag in lags]
    widths += [(Number(width), number_bits(width)) for width in range(2, WIDEST_WINDOW)]
    for index in (each for each in indices if findings.is_sequence(each.set)):
        other = findings.sets.index(index.set, indices)
        entries = [q[c] for q in tables for c in findings.assignments(q.indices, indices) if index in set(c)]
        for entry, (width, bits), sign in product(entries, widths, (1, -1)):
            ends = (index, shifted(index, width, sign))[::sign]
            window = (other >= ends[0]) & (other <= ends[1])
            yield Total([other], entry.substituted({index.name: other}), window), pick + bits + 2 * OPERATOR


def _has_a_circle(relation: Relation, findings: Findings) -> bool:
    file, *ends = relation.keys(findings.data).columns
    members = findings.data.sets[relation.indices[0].set.name].keys
    tails, heads = (members.find([file, end]) for end in ends)
    graph = sparse.csr_array((np.ones(len(file)), (tails, heads)), (len(members),) * 2)
    return bool((tails == heads).any() or connected_components(graph, connection="strong")[0] < len(members))


def longest_paths(
    indices: Sequence[Index], tables: Sequence[Quantity], pick: float, findings: Findings
) -> Iterator[Priced]:
    """To a member or from it, along a relation such as precedence, with a table for the steps' lengths."""
    for head, relation in product(indices, findings.relations):
        if [index.set for index in relation.indices] != [head.set] * 2 or _has_a_circle(relation, findings):
            continue
        tail = findings.sets.index(head.set, indices)
        for pair in ((tail, head), (head, tail)):
            lengths = [q[c] for q in tables if q.indices for c in findings.assignments(q.indices, pair)]
            for length in (Number(1), *lengths):
                yield LongestPath(tail, head, length, relation[pair]), pick + 2 * OPERATOR

"""A file has no entry where a coefficient is zero. Such gaps are data, and no condition of the model."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

import numpy as np

from milpkit import MilpkitError
from milpkit_plugins.algebra import Definition, Entries, Frame, Relation, Value, maximum
from milpkit_plugins.algebra.linear import Term
from milpkit_plugins.algebra.queries import extend, keys_where
from milpkit_plugins.algebra.symbols import Entry, Has, possible_tuples, relations_in, tables_in
from milpkit_plugins.algebra.values import Choice, Number, all_of, conjuncts

from .findings import Findings, Quantity
from .numbers import ABSOLUTE, close
from .rules import OrUnknown
from .tidying import is_negative, negated

SPARSEST_PROFILE = 0.1


def fill_in_zeros(findings: Findings) -> None:
    """Leaves no relation that only lists the nonzeros of a table that is mostly full, or a profile."""
    for relation in [each for each in findings.relations if each.name not in findings.derived]:
        room = possible_tuples(findings.data, relation.indices).sum()
        is_profile = any(findings.is_sequence(index.set) for index in relation.indices)
        if len(relation.keys(findings.data)) <= room * (SPARSEST_PROFILE if is_profile else 1 / 2):
            continue
        uses = sum(relations_in(each).count(relation) for each in _conditions(findings))
        terms = [
            (s, k, table)
            for s in findings.statements
            for k, term in enumerate(s.terms)
            if (table := _listed(term, relation)) is not None
        ]
        if not terms or uses > len(terms):
            continue
        for statement, place, table in terms:
            keys, old = keys_where(findings.data, table.indices, ()), findings.data.tables[table.name]
            findings.data.tables[table.name] = Entries(
                keys, np.append(old.values, 0)[old.keys.find(keys.columns)]
            )
            term, table.domain = statement.terms[place], None
            kept = tuple(c for c in term.conditions if not (isinstance(c, Has) and c.listing is relation))
            statement.terms[place] = replace(term, conditions=kept)
        findings.relations.remove(relation)
        for other in findings.relations:
            other.within = all_of([c for c in conjuncts(other.within) if relation not in relations_in(c)])


def _conditions(findings: Findings) -> Iterator[Value]:
    for variable in findings.variables:
        yield from (*variable.conditions, variable.integral)
    for statement in findings.statements:
        yield from statement.conditions
        yield from (condition for term in statement.terms for condition in term.conditions)
    yield from findings.derived.values()


def _listed(term: Term, relation: Relation) -> Quantity | None:
    """The term's coefficient, if it is a table of its own with just the keys that the relation lists."""
    entry = negated(term.coefficient) if is_negative(term.coefficient) else term.coefficient
    if isinstance(entry, Entry) and isinstance(table := entry.table, Quantity) and table.formula is None:
        subscripts = set(map(str, entry.parts))
        lists = (c for c in term.conditions if isinstance(c, Has) and c.listing is relation)
        return table if table.uses == 1 and any(set(map(str, c.parts)) == subscripts for c in lists) else None
    return None


def drop_cancelled(findings: Findings) -> None:
    """Leaves `t[a] - t[b]` without the conditions that only say that the two cancel where `a` is `b`."""
    for statement in findings.statements:
        terms = statement.terms
        for (j, one), (k, other) in combinations(enumerate(terms), 2):
            alike = one.variable is other.variable and str(one.subscripts) == str(other.subscripts)
            if (
                alike
                and isinstance(one.coefficient, Number)
                and str(negated(one.coefficient)) == str(other.coefficient)
            ):
                own, theirs = ([c for c in t.conditions if isinstance(c, Has)] for t in (one, other))
                if len(own) == len(theirs) == 1 and all(
                    {str(c) for c in t.conditions} == {str(a), str(~b)}
                    for t, a, b in ((one, own[0], theirs[0]), (other, theirs[0], own[0]))
                ):
                    terms[j], terms[k] = (
                        replace(one, conditions=tuple(own)),
                        replace(other, conditions=tuple(theirs)),
                    )


def drop_zero_conditions(findings: Findings) -> None:
    """Leaves no condition that only marks where a formula came out as zero. New data have other zeros."""
    for quantity in findings.quantities:
        if isinstance(quantity.formula, Choice) and len(quantity.formula.parts) == 2:
            (frame, values), amount = findings.entries(quantity), quantity.formula.parts[1]
            with suppress(MilpkitError), np.errstate(all="ignore"):
                if close(_spelt_out(amount).evaluate(frame), values).all():
                    quantity.formula = amount
    for statement in findings.statements:
        rows = Frame.of(findings.data, statement.indices, statement.keys)
        for place, (term, count) in enumerate(zip(statement.terms, statement.counts, strict=True)):
            shorter = (
                t for t in _shortenings(term) if _nonzeros(t, _spelt_out(t.coefficient), rows, count) == count
            )
            statement.terms[place] = next(shorter, term)


def _shortenings(term: Term) -> Iterator[Term]:
    """The term with fewer conditions. A big-M is often cut off at zero, so that is tried too."""
    coefficient = _spelt_out(term.coefficient)
    kept = tuple(condition for condition in term.conditions if not _is_data(condition))
    has_data = len(kept) < len(term.conditions)
    is_computed = any(isinstance(part, Definition) for part in coefficient.walk())
    if has_data and tables_in(coefficient):
        yield replace(term, conditions=kept)
    if is_computed or (has_data and tables_in(coefficient)):
        for each in term.conditions:
            yield replace(term, conditions=tuple(c for c in term.conditions if c is not each))
    if has_data and is_computed:
        minus = is_negative(term.coefficient)
        clipped = maximum(0, negated(term.coefficient) if minus else term.coefficient)
        yield replace(term, conditions=kept, coefficient=-clipped if minus else clipped)


def _is_data(condition: Value) -> bool:
    parts = list(condition.walk())
    return bool(tables_in(condition)) or any(
        isinstance(p, Has) and isinstance(p.listing, Relation) for p in parts
    )


def _spelt_out(value: Value) -> Value:
    """In terms of the tables that are data, so that it has a value at keys that no target showed."""
    parts = [_spelt_out(part) for part in value.parts]
    if isinstance(value, Entry) and isinstance(table := value.table, Quantity) and table.formula is not None:
        return Definition(table.name, table.indices, _spelt_out(table.formula))[tuple(parts)]
    return value.with_parts(parts)


def _nonzeros(term: Term, formula: Value, rows: Frame, count: int) -> int:
    # A condition that another one guards has no entries without it.
    conditions = [OrUnknown(c) if tables_in(c) else c for c in term.conditions]
    try:
        found = extend(rows, term.over, [Has(term.variable, term.subscripts), *conditions], 6 * count + 1e6)
        values = formula.evaluate(found)
    except MilpkitError:
        return -1
    return -1 if np.isnan(values).any() else int((abs(values) > ABSOLUTE).sum())

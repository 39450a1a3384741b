"""Makes a statement of each family: its indices, where it exists, its terms and its numbers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from milpkit import MilpkitError
from milpkit_plugins.algebra import Frame, Index, Keys, Value, Variable
from milpkit_plugins.algebra.linear import Term
from milpkit_plugins.algebra.queries import extend
from milpkit_plugins.algebra.symbols import Has, tables_in
from milpkit_plugins.algebra.values import ROW, Number, all_of

from .accounting import check_copied
from .conditions import Subset, describe
from .findings import BOUND, COEFFICIENT, COST, SIDE, Declaration, Findings, Quantity, Statement
from .identifiers import short_names
from .lengths import CHANCE, values_bits
from .numbers import close
from .placements import LabelSource, Placed
from .rules import OrUnknown
from .stack import Family, spread_sample
from .tables import reduced, tabulate
from .tidying import shifted

SENSES = ("==", "<=", ">=", "between")
SMALL_BESIDE_BIG = 0.5


def declare_variables(findings: Findings) -> None:
    """Leaves a declaration for each family of variables: where it exists, its bounds and its cost."""
    families = findings.labelling.variables
    names = {f: findings.names.claim(name, f"{name}_var") for f, name in short_names(families).items()}
    # Small families first, since larger ones reuse their sparse sets.
    for family in sorted(families, key=lambda family: (len(family.labels), int(family.members[0]))):
        findings.columns.append(_declared(family, names[family], findings))
    offsets = np.array([target.offset for target in findings.stack.targets])
    findings.offset = tabulate(["constant_cost"], (), Frame.of(findings.data), offsets, findings)


def state_rows(findings: Findings) -> None:
    """Leaves a statement for each family of rows, in which every coefficient and side is a table."""
    names = short_names(list(findings.placed))
    for number, (family, terms) in enumerate(findings.placed.items(), 1):
        name = f"rule{number}" if family.counted and family.is_bare else names[family]
        findings.statements.append(_stated(family, name, terms, findings))
        check_copied(findings)


def _declared(family: Family, name: str, findings: Findings) -> Declaration:
    stack = findings.stack
    indices, frame = _tuples(family, findings)
    subset = Subset(f"{name}_allowed", indices, frame, Frame.of(findings.data))
    variable = Variable(
        findings.sets.pattern(family, indices), indices, all_of(describe(subset, findings) or [])
    )
    variable.name, context = name, [index.set for index in indices]
    variable.lower, variable.upper = (
        tabulate([f"{name}_{word}"], indices, frame, values[family.members], findings, context, BOUND)
        for word, values in (("min", stack.lower), ("max", stack.upper))
    )
    _mark_limits(variable.lower, variable.upper)
    whole = stack.integral[family.members]
    variable.integral = Number(whole[0])
    if whole.any() and not whole.all():
        subset = Subset(f"{name}_whole", indices, frame.take(whole), frame)
        variable.integral = all_of(describe(subset, findings) or [])  # type: ignore[assignment]
    cost = tabulate([f"{name}_cost"], indices, frame, stack.cost[family.members], findings, rank=COST)
    findings.data.variables[variable.pattern] = keys = frame.keys(indices)
    findings.variables.append(variable)
    findings.drop_scratch()
    return Declaration(family, keys, variable, cost)


def _quantities(number: Value) -> list[Quantity]:
    return [part for part in number.walk() if isinstance(part, Quantity)]


def _mark_limits(*numbers: Value) -> None:
    for quantity in (each for number in numbers for each in _quantities(number)):
        quantity.is_limit = True


def _is_binary(variable: Variable) -> bool:
    return (str(variable.integral), str(variable.upper)) == ("1", "1")


def _stated(family: Family, name: str, placed: Sequence[Placed], findings: Findings) -> Statement:
    stack, columns = findings.stack, findings.columns
    indices, frame = _tuples(family, findings)
    by_family = {each.family: each for each in columns}
    terms = [_term(name, indices, frame, family, p, by_family[p.block.variables], findings) for p in placed]
    sense = SENSES[stack.senses[family.members[0]]]
    if sense != "==" and len(terms) > 1:
        for term, each in zip(terms, placed, strict=True):
            members = each.block.variables.members
            is_yes_or_no = stack.integral[members].all() and stack.upper[members].max() <= 1
            if is_yes_or_no and term.coefficient.free.isdisjoint(index.name for index in term.over):
                _mark_limits(term.coefficient)
    lower, upper = stack.row_lower[family.members], stack.row_upper[family.members]
    numbers = {"==": [lower], "<=": [upper], ">=": [lower], "between": [lower, upper]}[sense]
    context = [index.set for each in (indices, *(term.over for term in terms)) for index in each]
    words = ["rhs"] if len(numbers) == 1 else ["min", "max"]
    switches, numbers[0] = _switches(sense, terms, placed, indices, frame, numbers[0], findings)
    sides = [
        tabulate(
            [name, f"{name}_{word}"][len(numbers) > 1 :], indices, frame, values, findings, context, SIDE
        )
        for word, values in zip(words, numbers, strict=True)
    ]

    def has_variables(rows: Frame) -> np.ndarray:
        numbered, found = rows.numbered(), np.zeros(len(rows), bool)
        for term in terms:
            conditions = [
                Has(term.variable, term.subscripts),
                *(OrUnknown(c) if tables_in(c) else c for c in term.conditions),
            ]
            try:
                found[extend(numbered.take(~found), term.over, conditions, 5e6).columns[ROW]] = True
            except MilpkitError:
                return np.ones(len(rows), bool)
        return found

    # A tool skips a row with no variables, so such a row needs no condition of its own.
    keep_empty = bool((stack.lengths[family.members] == 0).any())
    skips = not (keep_empty or findings.cautious) and (lower <= 0).all() and (upper >= 0).all()
    hints = [Has(term.variable, term.subscripts) for term in terms if not term.over and term.subscripts]
    subset = Subset(f"{name}_applies", indices, frame, Frame.of(findings.data), (), hints)
    conditions = describe(subset, findings, new_data=not skips)
    if conditions is None:
        conditions = describe(replace(subset, matters=has_variables), findings) or []
    findings.drop_scratch()
    pattern, counts = findings.sets.pattern(family, indices), [len(p.block) for p in placed]
    return Statement(
        family,
        name,
        pattern,
        indices,
        subset.keys,
        terms,
        counts,
        sense,
        sides,
        conditions,
        keep_empty,
        switches,
    )


def _switches(
    sense: str,
    terms: Sequence[Term],
    placed: Sequence[Placed],
    indices: Sequence[Index],
    rows: Frame,
    side: np.ndarray,
    findings: Findings,
) -> tuple[list[int], np.ndarray]:
    """The terms that are best read as `big * (1 - y)`, and the side that is left without their `big`."""
    sign, found, rest = {"<=": 1, ">=": -1}.get(sense, 0), [], side.copy()
    for number, (term, block) in enumerate(zip(terms, (each.block for each in placed), strict=True)):
        is_big = (sign * block.values > 0).all() and not isinstance(term.coefficient, Number)
        if _is_binary(term.variable) and is_big and not term.over and _is_in_every_row(term, rows):
            found.append(number)
            rest[block.rows] -= block.values
    if not found:
        return [], side
    # The digits that the two large numbers lack are noise in their difference, if it has few of its own.
    digits = 10 - int(np.log10(max(abs(side).max(), 1)))
    if (abs(np.round(rest, digits) - rest) <= 10.0 ** -(digits + 1)).all():
        rest = np.round(rest, digits)
    before, after = (len(reduced(indices, rows, values)[1]) for values in (side, rest))
    is_small = np.median(abs(rest)) < SMALL_BESIDE_BIG * np.median(abs(side))
    is_shorter = (
        is_small or values_bits(rest) + CHANCE < values_bits(side) or _is_known(rest, indices, rows, findings)
    )
    return (found, rest) if after < before or (after == before and is_shorter) else ([], side)


def _is_known(values: np.ndarray, indices: Sequence[Index], rows: Frame, findings: Findings) -> bool:
    """Whether a table that the model has already gives them, as the costs may the travel times."""
    some = spread_sample(len(values), 100)
    entries = (
        q[at] for q in findings.quantities if q.indices for at in findings.assignments(q.indices, indices)
    )
    return any(close(abs(entry.evaluate(rows.take(some))), abs(values[some])).all() for entry in entries)


def _is_in_every_row(term: Term, rows: Frame) -> bool:
    """Whether its variable exists for each. A row may still lack it, if its coefficient is zero there."""
    return bool(Has(term.variable, term.subscripts).evaluate(rows).all())


def _tuples(family: Family, findings: Findings) -> tuple[list[Index], Frame]:
    sets = findings.sets
    indices: list[Index] = []
    for axis in range(len(family.labels)):
        indices.append(sets.index(sets.of(family, axis).set, indices))
    keys = Keys([family.file, *(sets.numbers(family, axis) for axis in range(len(family.labels)))])
    if keys.has_repeats():
        raise MilpkitError(f"Two names of the family {family.name} have the same labels.")
    return indices, Frame.of(findings.data, indices, keys)


def _term(
    name: str,
    indices: Sequence[Index],
    rows: Frame,
    family: Family,
    placed: Placed,
    columns: Declaration,
    findings: Findings,
) -> Term:
    block, variable = placed.block, columns.variable
    frame, subscripts = rows.take(block.rows), []
    over: list[Index] = []
    for axis, formal in enumerate(variable.indices):
        numbers = columns.keys.columns[axis + 1][block.columns]
        subscript = _subscript(placed.sources.get(axis), formal, indices, frame, numbers)
        if subscript is None:
            over.append(subscript := findings.sets.index(formal.set, [*indices, *over]))
            frame.columns[subscript.name] = numbers
        subscripts.append(subscript)
    every, stem = [*indices, *over], f"{name}_{variable.name}"
    subset = Subset(f"{stem}_in", every, frame, rows, [Has(variable, subscripts)])
    conditions = describe(subset, findings) or []
    context = [index.set for index in (*indices, *over, *variable.indices)]
    coefficient = tabulate([stem], every, frame, block.values, findings, context, COEFFICIENT)
    for table in _quantities(coefficient):
        table.domain = all_of([c for c in conditions if c.free <= {index.name for index in table.indices}])
    return Term(variable, tuple(subscripts), coefficient, tuple(over), tuple(conditions))


def _subscript(
    source: LabelSource | None, formal: Index, indices: Sequence[Index], frame: Frame, numbers: np.ndarray
) -> Value | None:
    """What the source is in terms of the set; None if the term must sum over the axis after all."""
    if source is None:
        return None
    over, choices = formal.set, []
    if isinstance(source.base, int):
        choices = [shifted(indices[source.base], source.shift)] * (over.numbered or not source.shift)
    elif over.numbered:
        ends = [(end, int(numbers[0] - end.evaluate(frame)[0])) for end in (over.first, over.last)]
        choices = [
            shifted(*pair) for pair in sorted(ends, key=lambda pair: abs(pair[1])) if abs(pair[1]) <= 1
        ]
        choices += [Number(numbers[0]), shifted(*ends[1])]
    else:
        members = frame.data.sets[over.name]
        choices = [over[members.labels[members.keys.find([frame.file[:1], numbers[:1]])[0]]]]
    return next((choice for choice in choices if (choice.evaluate(frame) == numbers).all()), None)

"""Turns the numbers of a family into a table with the fewest indices, in pieces where that is shorter."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from milpkit_plugins.algebra import Entries, Frame, Index, Set, Value, when
from milpkit_plugins.algebra.symbols import Has
from milpkit_plugins.algebra.values import Number, all_of

from .conditions import Question, describe
from .findings import Findings, Quantity
from .numbers import close, is_constant
from .rules import holds

LOGICAL = (0, 1, 2, np.inf)
"""Constants that are part of the model's logic, and not data."""
FEW_MEMBERS = 8


def tabulate(
    names: Sequence[str],
    indices: Sequence[Index],
    frame: Frame,
    values: np.ndarray,
    findings: Findings,
    context: Sequence[Set] = (),
    rank: int = 9,
) -> Value:
    """A number, or a new quantity's entry, that gives the values. It takes the first name still free."""
    if is_constant(values) and abs(values[0]) in LOGICAL:
        return Number(values[0])
    by, rows = reduced(indices, frame, values)
    sign = -1 if values.max() <= 0 else 1
    quantity = Quantity(findings.scratch_name(), by)
    quantity.context, quantity.rank = set(context), rank
    findings.data.tables[quantity.name] = Entries(frame.take(rows).keys(by), sign * values[rows] + 0.0)
    findings.add_quantity(quantity, *names)
    return quantity[by] if sign > 0 else -quantity[by]


def reduced(
    indices: Sequence[Index], frame: Frame, values: np.ndarray
) -> tuple[tuple[Index, ...], np.ndarray]:
    """The indices that the values depend on, and a row for each different tuple of those."""
    kept, rows = tuple(indices), frame.keys(indices).distinct()[0]
    while True:
        part, smaller = frame.take(rows), []
        for dropped in kept[::-1]:
            rest = tuple(index for index in kept if index is not dropped)
            first, group = part.keys(rest).distinct()
            own = values[rows]
            if close(own[:500], own[first[group[:500]]]).all() and close(own, own[first[group]]).all():
                smaller.append((rest, rows[first]))
        if not smaller:
            return kept, rows
        kept, rows = min(smaller, key=lambda found: len(found[1]))


def split(quantity: Quantity, findings: Findings) -> None:
    """Gives the quantity a formula of cases, if its entries fall into simpler ones."""
    frame, values = findings.entries(quantity)
    indices, count = quantity.indices, len(findings.quantities)

    def piece(rows: np.ndarray, own: np.ndarray = values) -> Value:
        names = [f"{quantity.name}_{k}" for k in range(2, 9)]
        return tabulate(
            names, indices, frame.take(rows), own[rows], findings, list(quantity.context), quantity.rank
        )

    def where(rows: np.ndarray, word: str, new_data: bool = True) -> Value | None:
        question = Question(f"{quantity.name}_{word}", indices, frame.take(rows), frame)
        return all_of(describe(question, findings, new_data) or [])

    def size(rows: np.ndarray, own: np.ndarray = values) -> int:
        return 0 if is_constant(own[rows]) else len(reduced(indices, frame.take(rows), own[rows])[1])

    def cases() -> Value | None:
        if not indices:
            return None
        if (finite := np.isfinite(values)).any() and not finite.all():
            return when(where(finite, "applies"), piece(finite), piece(~finite))  # type: ignore[arg-type]
        nonzero = values != 0
        if not nonzero.all() and (condition := where(nonzero, "applies", new_data=False)) is not None:
            return when(condition, piece(nonzero))
        best, least = None, float(len(values))
        for condition in _cases(indices, frame, findings):
            inside = holds(condition, frame)
            if (
                inside.any()
                and not inside.all()
                and (total := _size_in_cases(inside, frame, values, size)) < least
            ):
                best, least = (condition, inside), total
        if not best:
            for condition in edges(indices, findings):
                inside = holds(condition, frame)
                if 0 < inside.mean() <= 0.5 and _stands_apart(condition, inside, indices, frame, values):
                    best = condition, inside
                    break
        if best:
            return when(best[0], piece(best[1]), piece(~best[1]))
        if len(indices) > 1 and nonzero.mean() < 0.9:
            by, rows = reduced(indices, frame.take(nonzero), abs(values[nonzero]))
            if len(by) < len(indices) and (len(rows) < 0.75 * nonzero.sum() or nonzero.mean() < 0.5):
                if values.min() >= 0:
                    return when(where(nonzero, "applies"), piece(nonzero))  # type: ignore[arg-type]
                amount = piece(nonzero, abs(values))
                return when(where(values > 0, "plus"), amount) - when(where(values < 0, "minus"), amount)  # type: ignore[arg-type]
        return None

    quantity.formula = cases()
    if len(pieces := [new for new in findings.quantities[count:] if not new.shapes]) == 1:
        findings.swap_names(quantity, pieces[0])
    for new in findings.quantities[count:]:
        if new.formula is None and not new.shapes:
            split(new, findings)


def _size_in_cases(inside: np.ndarray, frame: Frame, values: np.ndarray, size) -> float:  # type: ignore[no-untyped-def]
    """How many entries the two cases need, if that saves enough not to be chance."""
    small, large = (inside, ~inside) if inside.mean() <= 0.5 else (~inside, inside)
    files = len(np.unique(frame.file))
    few = size(small)
    if few > 0.6 * small.sum() and (rest := size(large)) > 0.6 * large.sum():
        return np.inf
    rest = size(large)
    if not few and close(values[large], values[small][0]).mean() > 0.2:
        return np.inf
    saved = len(values) - few - rest - files * ((not few) + (not rest))
    is_zero = not few and values[small][0] == 0 and small.sum() >= 3
    return few + rest if saved >= 2 * files + 2 or is_zero else np.inf


def edges(indices: Sequence[Index], findings: Findings) -> Iterator[Value]:
    """The diagonal, the depot, and the first and last periods: where a table is often something else."""
    for a, b in combinations(indices, 2):
        if a.set is b.set:
            yield a == b
            yield from (index == index.set.first for index in (a, b) if index.set.numbered)
    for index in indices:
        if findings.is_sequence(index.set):
            yield from (index == index.set.first, index == index.set.last)


def _stands_apart(
    edge: Value, inside: np.ndarray, indices: Sequence[Index], frame: Frame, values: np.ndarray
) -> bool:
    """A diagonal always does. So does an edge of another sign, and one that spoils a symmetry."""
    rest = values[~inside]
    if all(isinstance(part, Index) for part in edge.parts):
        return True
    strays = (values[inside] < 0).sum() if rest.min() >= 0 else (values[inside] > 0).sum() * (rest.max() <= 0)
    if inside.mean() ** strays < 1e-3:
        return True
    return any(mirror_pairs(indices, frame.take(~inside), rest)) and not any(
        mirror_pairs(indices, frame, values)
    )


def _cases(indices: Sequence[Index], frame: Frame, findings: Findings) -> Iterator[Value]:
    for a, b in combinations(indices, 2):
        if a.set is b.set:
            yield from (a == b, a < b)
    for index in indices:
        members = findings.data.sets[index.set.name]
        if index.set.numbered:
            numbers = index.evaluate(frame)
            yield from (index == index.set.first, index == index.set.last)
            if (numbers > members.first[frame.file]).all():
                yield index == index.set.first + 1
        elif members.size.max() <= FEW_MEMBERS and len(indices) > 1:
            labels, counts = np.unique(members.labels, return_counts=True)
            yield from (index == index.set[label] for label in labels[counts == members.files])
    for relation in (each for each in findings.relations if each.name not in findings.derived):
        yield from (Has(relation, chosen) for chosen in findings.assignments(relation.indices, indices))


def mirror_pairs(
    indices: Sequence[Index], frame: Frame, values: np.ndarray, least: int = 4
) -> Iterator[tuple[Index, Index]]:
    """The pairs of indices that can swap without changing a value."""
    for a, b in combinations(indices, 2):
        if a.set is b.set:
            swapped = [b if index is a else a if index is b else index for index in indices]
            rows = frame.keys(indices).find(frame.locate(swapped))
            both = (rows >= 0) & (rows != np.arange(len(rows)))
            if both.sum() >= least and close(values[both], values[rows[both]]).all():
                yield a, b

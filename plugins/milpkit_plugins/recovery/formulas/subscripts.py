"""The subscripts at which a formula for one table may read another, such as `t - 1` or `tail[a, ...]`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Any

import numpy as np

from milpkit_plugins.algebra import Frame, Index, Relation, Set, Value, when
from milpkit_plugins.algebra.symbols import Partner
from milpkit_plugins.recovery.findings import Findings, Quantity
from milpkit_plugins.recovery.lengths import formula_bits
from milpkit_plugins.recovery.tidying import shifted

FEW_MEMBERS = 6
"""Each member of a set of no more may be named in a subscript."""
MOST_WAYS, MOST_PARTNER_INDICES = 24, 3


class Subscripts:
    """What may stand in another table's brackets, for each set: our indices first."""

    def __init__(
        self, indices: Sequence[Index], frame: Frame, usable: Sequence[Quantity], findings: Findings
    ) -> None:
        self._frame = frame
        self._own: dict[Set, list[tuple[Value, np.ndarray]]] = {}
        self._others: dict[Set, list[tuple[Value, np.ndarray]]] = {}
        for index in indices:
            self._own.setdefault(index.set, []).append((index, index.evaluate(frame)))
        for over, subscript in _other_subscripts(indices, usable, findings):
            column = frame.locate([subscript])[1]
            if (findings.data.sets[over.name].keys.find([frame.file, column]) >= 0).all():
                self._others.setdefault(over, []).append((subscript, column))

    def entries(self, table: Quantity, direct: bool) -> Iterator[tuple[Value, np.ndarray, float]]:
        """With our own indices; or with one subscript that is something else, or with partners for all.

        Each comes with its column, and with the bits that its subscripts add.
        """
        own = [self._own.get(index.set, []) for index in table.indices]
        others = [self._others.get(index.set, []) for index in table.indices]
        options = [own] if direct else [[*own[:k], each, *own[k + 1 :]] for k, each in enumerate(others)]
        if not direct and len(others) > 1:
            options.insert(0, [[pair for pair in each if isinstance(pair[0], Partner)] for each in others])
        for chosen in islice((way for each in options for way in product(*each)), MOST_WAYS):
            subscripts = tuple(subscript for subscript, _ in chosen)
            if len(set(subscripts)) < len(subscripts) and len(self._frame.columns) != 2:
                continue
            entry = table[subscripts]
            column = table.at(self._frame.data, [self._frame.file, *(column for _, column in chosen)])
            if table.domain is not None and np.isnan(column).any():
                entry = when(table.applied(table.domain, subscripts), entry)
                column = entry.evaluate(self._frame)
            yield entry, column, sum(formula_bits(part) for part in subscripts if not isinstance(part, Index))


def _other_subscripts(
    indices: Sequence[Index], usable: Sequence[Quantity], findings: Findings
) -> Iterator[tuple[Set, Value]]:
    """Each with its set: a period a step or a lag away, a fixed member, or a partner in a relation."""
    lags = [q[c] for q in usable if q.shapes for c in findings.assignments(q.indices, indices)]
    for index in indices:
        if findings.is_sequence(index.set):
            steps = [index - 1, index + 1, *(step for lag in lags for step in (index + lag, index - lag))]
            yield from ((index.set, step) for step in steps)
    for over in findings.found_sets:
        yield from ((over, member) for member in _fixed_members(over, findings))
    for relation in findings.relations:
        if 1 < len(relation.indices) <= MOST_PARTNER_INDICES:
            yield from _partners(relation, indices, findings)


def _fixed_members(over: Set, findings: Findings) -> list[Value]:
    members = findings.data.sets[over.name]
    if over.numbered:
        return [over.first, over.last]
    if members.size.max() > FEW_MEMBERS:
        return []
    return [over[label] for label in members.labels[: members.size[0]]]


def _partners(
    relation: Relation, indices: Sequence[Index], findings: Findings
) -> Iterator[tuple[Set, Value]]:
    """The member at one place of the relation, where those at its other places decide it."""

    def known(over: Set) -> list[Any]:
        steps = (0, -1, 1) if findings.is_sequence(over) else (0,)
        own = [shifted(index, step) for index in indices if index.set is over for step in steps]
        return [*own, *_fixed_members(over, findings)[:2]]

    keys = relation.keys(findings.data)
    for place, missing in enumerate(relation.indices):
        if len(keys.project(tuple(k for k in range(len(keys.columns)) if k != place + 1))) < len(keys):
            continue
        choices = [[...] if k == place else known(formal.set) for k, formal in enumerate(relation.indices)]
        for chosen in product(*choices):
            if any(isinstance(part, Value) and part.free for part in chosen):
                yield missing.set, relation[chosen]

"""The ingredients that a formula for a quantity might have, each worked out on a sample of its entries."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

import numpy as np

from milpkit_plugins.algebra import Frame, Index, Keys, Set, Value

from .findings import Findings, Quantity
from .numbers import bits
from .summaries import Summaries

SAMPLE = 400
FEW_MEMBERS = 6
MOST_WAYS, MOST_SUMMARIES = 24, 500


@dataclass(eq=False)
class Sample:
    """`columns` has a row per feature. The first `direct` are tables under the quantity's own indices."""

    frame: Frame
    values: np.ndarray
    features: list[Value]
    columns: np.ndarray
    direct: int
    evidence: float
    """The bits that one value tells, counting a value that several files share once."""

    def take(self, rows: np.ndarray) -> Sample:
        return replace(
            self, frame=self.frame.take(rows), values=self.values[rows], columns=self.columns[:, rows]
        )

    def convinces(self, candidates: float, fitted: float = 0, margin: float = 8) -> bool:
        """Whether a perfect fit would be no accident, after so many tries with so many numbers fitted."""
        return (len(self.values) - fitted) * self.evidence >= np.log2(max(candidates, 1)) + margin


def sample_of(quantity: Quantity, findings: Findings, summaries: Summaries) -> Sample:
    frame, values = findings.entries(quantity)
    rows = _box(frame, quantity.indices)
    frame, values, indices = frame.take(rows), values[rows], quantity.indices
    usable = findings.usable_for(quantity)
    subscripts = _Subscripts(indices, frame, usable, findings)
    tables = sorted(usable, key=lambda q: (q.formula is not None, -len(q.indices)))
    direct = [entry for table in tables for entry in subscripts.entries(table, direct=True)]
    direct += [(index, index.evaluate(frame)) for index in indices if index.set.numbered]
    sizes: list[Value] = [each.set.size for each in findings.sets.found.values()]
    others = [(size, size.evaluate(frame)) for size in sizes]
    others += [entry for table in tables for entry in subscripts.entries(table, direct=False)]
    for summary in islice(summaries.of(usable, products=False), MOST_SUMMARIES):
        others += subscripts.entries(summary, direct=True)
        others += subscripts.entries(summary, direct=False) if summary.along else []
    if len(indices) <= 2:
        for summary in islice(summaries.of(usable, products=True), MOST_SUMMARIES):
            others += subscripts.entries(summary, direct=True)
    seen: dict[bytes, tuple[Value, np.ndarray]] = {}
    count = 0
    for place, (feature, column) in enumerate([*direct, *others]):
        if np.isfinite(column).all() and column.any():
            seen.setdefault(np.round(column.astype(float), 9).tobytes(), (feature, column))
        count = len(seen) if place < len(direct) else count
    columns = np.array([column for _, column in seen.values()], float).reshape(len(seen), len(values))
    codes = np.unique(values, return_inverse=True)[1]
    different = Keys([codes, *(index.evaluate(frame) for index in indices)]).count_unique()
    evidence = bits(values) * different / len(values)
    return Sample(frame, values, [feature for feature, _ in seen.values()], columns, count, evidence)


def _box(frame: Frame, indices: Sequence[Index]) -> np.ndarray:
    """The entries of a few members of each set, so that neighbours along any index stay together."""
    rng, rows = np.random.default_rng(0), np.arange(len(frame))
    names = [index.name for index in indices]
    while len(rows) > SAMPLE:
        columns = [frame.columns[name][rows] for name in (*names, "file")]
        members = [np.flatnonzero(np.bincount(column - column.min())) + column.min() for column in columns]
        widest = int(np.argmax(list(map(len, members))))
        share = max(0.5, SAMPLE / len(rows) * 0.95)
        kept = rng.choice(members[widest], max(1, int(share * len(members[widest]))), replace=False)
        rows = rows[np.isin(columns[widest], kept)]
    return rows[np.argsort(frame.file[rows], kind="stable")]


class _Subscripts:
    """What may stand in another table's brackets, for each set: our indices first."""

    def __init__(
        self, indices: Sequence[Index], frame: Frame, usable: Sequence[Quantity], findings: Findings
    ) -> None:
        self._frame = frame
        self._own: dict[Set, list[tuple[Value, np.ndarray]]] = {}
        self._others: dict[Set, list[tuple[Value, np.ndarray]]] = {}
        for index in indices:
            self._own.setdefault(index.set, []).append((index, index.evaluate(frame)))
        for over, subscript in self._derived(indices, usable, findings):
            column = frame.locate([subscript])[1]
            if (findings.data.sets[over.name].keys.find([frame.file, column]) >= 0).all():
                self._others.setdefault(over, []).append((subscript, column))

    def entries(self, table: Quantity, direct: bool) -> list[tuple[Value, np.ndarray]]:
        """With our own indices, or with exactly one subscript that is something else."""
        own = [self._own.get(index.set, []) for index in table.indices]
        options = (
            [own]
            if direct
            else [
                [*own[:k], self._others.get(index.set, []), *own[k + 1 :]]
                for k, index in enumerate(table.indices)
            ]
        )
        found = []
        for chosen in islice((way for each in options for way in product(*each)), MOST_WAYS):
            subscripts = tuple(subscript for subscript, _ in chosen)
            if len(set(subscripts)) == len(subscripts) or len(self._frame.columns) == 2:
                column = table.at(self._frame.data, [self._frame.file, *(column for _, column in chosen)])
                found.append((table[subscripts], column))
        return found

    @staticmethod
    def _derived(
        indices: Sequence[Index], usable: Sequence[Quantity], findings: Findings
    ) -> Iterator[tuple[Set, Value]]:
        lags = [q[c] for q in usable if q.shapes for c in findings.assignments(q.indices, indices)]
        for index in indices:
            if findings.is_sequence(index.set):
                steps = [index - 1, index + 1, *(step for lag in lags for step in (index + lag, index - lag))]
                yield from ((index.set, step) for step in steps)
        ends: dict[Set, list[Value]] = {}
        for found in findings.sets.found.values():
            over, members = found.set, findings.data.sets[found.set.name]
            few = members.size.max() <= FEW_MEMBERS
            ends[over] = (
                [over.first, over.last]
                if over.numbered
                else [over[label] for label in members.labels[: members.size[0] * few]]
            )
            yield from ((over, end) for end in ends[over])
        for relation in findings.relations:
            keys = relation.keys(findings.data)
            if not 1 < len(relation.indices) <= 3:
                continue
            for gap, missing in enumerate(relation.indices):
                if len(keys.project(tuple(k for k in range(len(keys.columns)) if k != gap + 1))) < len(keys):
                    continue
                choices = [
                    [...]
                    if k == gap
                    else [*(i for i in indices if i.set is formal.set), *ends[formal.set][:2]]
                    for k, formal in enumerate(relation.indices)
                ]
                for chosen in product(*choices):
                    if any(isinstance(part, Index) for part in chosen):
                        yield missing.set, relation[chosen]

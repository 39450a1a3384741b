"""Totals and extremes of the tables found, which a big-M or a capacity is often made of."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from milpkit import MilpkitError
from milpkit_plugins.algebra import Data, Entries, Frame, Index, Keys, Relation, Value
from milpkit_plugins.algebra.keys import Columns
from milpkit_plugins.algebra.queries import Total, extend
from milpkit_plugins.algebra.symbols import Has
from milpkit_plugins.algebra.values import Number, Operation, all_of
from milpkit_plugins.recovery.conditions import Subset, describe
from milpkit_plugins.recovery.findings import Findings, Quantity
from milpkit_plugins.recovery.lengths import OPERATOR
from milpkit_plugins.recovery.numbers import close
from milpkit_plugins.recovery.stack import spread_sample

from .implied import without_variables

MOST_JOINED = 100_000
CASE = re.compile(r"_\d$")
"""What sets a table that is split into cases apart from its one case with data."""


class Summary(Quantity):
    """Its entries are worked out at once, and its formula only if something turns out to use it."""

    def __init__(
        self, name: str, indices: Sequence[Index], summand: SummaryInput, kind: str, along: str = ""
    ) -> None:
        super().__init__(name, indices)
        self.summand, self.kind, self.along, self.is_summary = summand, kind, along, True

    def walk(self) -> Iterator[Value]:
        yield self
        yield from (self.summand.body if self.formula is None else self.formula).walk()

    def price(self, pick: float) -> float:
        """In bits, where `pick` names one table: its kind and what it runs over, and each factor."""
        factors = [each.price(pick) if isinstance(each, Summary) else pick for each in self.summand.factors]
        return OPERATOR * (1 + bool(self.along)) + len(self.summand.indices) + sum(factors or [pick])

    def at(self, data: Data, columns: Columns) -> np.ndarray:
        values = super().at(data, columns)
        return np.nan_to_num(values) if self.kind == "total" else values


@dataclass(eq=False)
class SummaryInput:
    """What is summarised: a product of tables, over the tuples that they and any relation have."""

    factors: Sequence[Quantity]
    body: Value
    indices: Sequence[Index]
    frame: Frame
    name: str


class Summaries:
    def __init__(self, findings: Findings) -> None:
        self.findings = findings
        self._made: dict[tuple[object, ...], list[Summary]] = {}

    def of(self, quantities: Sequence[Quantity], products: bool) -> Iterator[Summary]:
        """The totals and extremes of single tables and relations, or else of `products` of two."""
        tables = [q for q in quantities if q.indices and not isinstance(q, Summary)]
        relations = self.findings.relations
        every: list[Quantity | Relation] = [*tables, *relations]
        pairs = [[a, b] for a in every[: len(tables)] for b in every if a is not b]
        for parts in pairs if products else [[each] for each in every]:
            key = (*(part.name for part in parts), len(self._keys(parts[0])), len(self._keys(parts[-1])))
            if key not in self._made:
                summand = self._summand(*parts)
                made = list(self._summarise(summand, len(parts) == 1)) if summand else []
                self._made[key] = made + [
                    outer for each in made if not products for outer in self._nested(each)
                ]
            yield from self._made[key]

    def _nested(self, inner: Summary) -> Iterator[Summary]:
        """Such as the sum of each job's longest time, or the largest of the machines' loads."""
        if len(inner.indices) == 1 and not inner.along and (summand := self._summand(inner)):
            summand.name = inner.summand.name
            yield from (outer for outer in self._summarise(summand, True) if outer.kind != inner.kind)

    def state(self, summary: Summary) -> bool:
        """Writes its formula, if the tuples that it runs over follow from the model."""
        findings, summand = self.findings, summary.summand
        if summary.formula is not None:
            return True
        if not all(self.state(each) for each in summand.factors if isinstance(each, Summary)):
            return False
        indices, body, frame = list(summand.indices), summand.body, summand.frame
        conditions = describe(Subset("", indices, frame, Frame.of(findings.data)), findings, new_data=False)
        if conditions is None:
            return False
        conditions = [part for condition in conditions for part in without_variables(condition)]
        over = [index for index in indices if index not in set(summary.indices)]
        if summary.along:
            name, symbol = summary.along.split()
            [own] = [index for index in indices if index.name == name]
            over = [findings.sets.index(own.set, indices)]
            body, *conditions = (part.substituted({name: over[0]}) for part in (body, *conditions))
            conditions.append(Operation(symbol, over[0], own))
        needed = [c for c in conditions if not c.free.isdisjoint(index.name for index in over)]
        formula = Total(over, body, all_of(needed), summary.kind)
        own_frame, values = findings.entries(summary)
        rows = spread_sample(len(values), 5000)
        if not close(formula.evaluate(own_frame.take(rows)), values[rows]).all():
            return False
        summary.formula = formula
        word = {"": summary.kind, ">": "remaining", "<": "earlier"}[summary.along.partition(" ")[2][:1]]
        summary.choices = [f"{word}_{CASE.sub('', summand.name)}"]
        return True

    def _keys(self, part: Quantity | Relation) -> Keys:
        data = self.findings.data
        return data.relations[part.name] if isinstance(part, Relation) else data.tables[part.name].keys

    def _summand(
        self, first: Quantity | Relation, second: Quantity | Relation | None = None
    ) -> SummaryInput | None:
        data, indices = self.findings.data, list(first.indices)
        frame = Frame.of(data, indices, self._keys(first))
        if isinstance(first, Relation):
            return SummaryInput([], Number(1), indices, frame, first.name)
        if second is None:
            return SummaryInput([first], first[first.indices], indices, frame, first.name)
        own = {index.set: index for index in indices}
        theirs = [own.get(index.set, index) for index in second.indices]
        new = [index for index in theirs if index.set not in own]
        if len(own) < len(indices) or len(set(theirs)) < len(theirs) or len(frame) > MOST_JOINED:
            return None
        if isinstance(second, Relation):
            if len(new) == len(theirs):
                return None
            try:
                frame = extend(frame, new, [Has(second, theirs)], MOST_JOINED)
            except MilpkitError:
                return None
            return SummaryInput([first], first[first.indices], indices + new, frame, first.name)
        if new or (len(theirs) == len(indices) and first.name > second.name):
            return None
        body = second[tuple(theirs)] * first[first.indices]
        frame = frame.take(~np.isnan(body.evaluate(frame)))
        return SummaryInput([first, second], body, indices, frame, f"{second.name}_{first.name}")

    def _summarise(self, summand: SummaryInput, fully: bool) -> Iterator[Summary]:
        frame, indices = summand.frame, summand.indices
        values = summand.body.evaluate(frame).astype(float)
        if not len(values) or not np.isfinite(values).all():
            return

        def made(kept: Sequence[Index], keys: Keys, found: np.ndarray, kind: str, along: str = "") -> Summary:
            summary = Summary(f"%{self.findings.scratch_name()}", kept, summand, kind, along)
            self.findings.data.tables[summary.name] = Entries(keys, found)
            return summary

        for count in range(min(len(indices), 3)):
            for kept in combinations(indices, count):
                keys = frame.keys(kept)
                first, group = keys.distinct()
                if len(first) == len(values):
                    continue
                keys = keys.take(first)
                yield made(kept, keys, np.bincount(group, values), "total")
                for kind, extreme in (("largest", np.maximum), ("smallest", np.minimum)):
                    if fully and summand.factors:
                        extreme.at(found := values[first], group, values)
                        yield made(kept, keys, found, kind)
        if not (fully and summand.factors):
            return
        for index in indices:
            if self.findings.is_sequence(index.set):
                group = frame.keys([other for other in indices if other is not index]).distinct()[1]
                keys = Keys([group, index.evaluate(frame)])
                order, before = keys.distinct()[0], np.empty(len(values))
                totals = np.bincount(group, values)
                running = np.cumsum(values[order], dtype=np.longdouble) - values[order]
                before[order] = running - running[np.searchsorted(group[order], group[order])]
                after = totals[group] - before
                sums = {">=": after, ">": after - values, "<=": before + values, "<": before}
                for symbol, found in sums.items():
                    yield made(indices, frame.keys(indices), found, "total", f"{index.name} {symbol}")


def is_total(feature: Value) -> bool:
    parts = (part for part in feature.walk() if isinstance(part, Summary | Total))
    return any(part.kind == "total" for part in parts)

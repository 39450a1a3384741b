"""Finds the sparse sets that follow from the tables: the jobs that fit a machine, the towns in reach."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, islice, product

import numpy as np

from milpkit_plugins.algebra import Frame, Keys, Relation, Value
from milpkit_plugins.algebra.queries import Total
from milpkit_plugins.algebra.symbols import Has, Partner
from milpkit_plugins.algebra.values import Number, Operation, all_of, conjuncts

from .findings import Findings
from .lengths import CHANCE, OPERATOR, by_label, subset_bits
from .rules import holds
from .stack import spread_sample
from .tables import tabulate

SAMPLE, MOST_FEATURES, MOST_OFFERS, MOST_COMPARISONS = 400, 20, 1000, 5


def derive_relations(findings: Findings) -> None:
    """Leaves as data only the relations that no comparison of tables gives in fewer bits."""
    findings.derived.clear()
    read = [part for quantity in findings.quantities for part in quantity.walk()]
    for relation in findings.relations:
        refuted, keys = findings.refuted.get(relation.name), relation.keys(findings.data)
        is_map = any(isinstance(part, Partner) and part.listing is relation for part in read)
        if refuted is None or not len(refuted) or is_map:
            continue
        both = keys.followed_by(refuted.columns)
        frame, inside = Frame.of(findings.data, relation.indices, both), np.arange(len(both)) < len(keys)
        if (condition := _Separation(relation, frame, inside, findings).condition()) is not None:
            findings.derived[relation.name] = condition


class _Separation:
    """Seeks a condition that tells the tuples `inside` a relation from those known to be outside."""

    def __init__(self, relation: Relation, frame: Frame, inside: np.ndarray, findings: Findings) -> None:
        self.relation, self.frame, self.inside, self.findings = relation, frame, inside, findings
        labels = by_label(findings.data, relation.indices, frame.keys(relation.indices))
        distinct = inside[Keys([*labels, inside]).distinct()[0]]
        self.bits = subset_bits(len(distinct), distinct.sum())
        self.rows = np.concatenate(
            [(rows := np.flatnonzero(side))[spread_sample(len(rows), SAMPLE)] for side in (inside, ~inside)]
        )
        sample = frame.take(self.rows)
        features = [(entry, entry.evaluate(sample)) for entry in self._entries()]
        self.features = [(entry, x) for entry, x in features if np.isfinite(x).all()][:MOST_FEATURES]

    def condition(self) -> Value | None:
        pairs = combinations(self.relation.indices, 2)
        offers = [rule for a, b in pairs if a.set is b.set for rule in (a != b, a < b, b < a)]
        offers += [
            *islice(self._comparisons(), MOST_OFFERS),
            *islice(self._joins(), MOST_FEATURES),
            *islice(self._projections(), MOST_FEATURES),
            *conjuncts(self.relation.within),
        ]
        passes, left = dict[Value, np.ndarray](), np.flatnonzero(~self.inside)
        while len(left) and len(passes) < MOST_COMPARISONS and self._convinces(len(passes)):
            some = self.frame.take(left[spread_sample(len(left), SAMPLE)])
            excluded = {offer: count for offer in offers if (count := (~holds(offer, some)).sum())}
            ranked = (
                (offer, holds(offer, self.frame)) for offer in sorted(excluded, key=lambda o: -excluded[o])
            )
            best = next((pair for pair in islice(ranked, 20) if pair[1][self.inside].all()), None)
            if best is None:
                break
            passes[best[0]], left = best[1], left[best[1][left]]
        if not len(left):
            for each in list(passes):
                if (np.all([p for other, p in passes.items() if other is not each], 0) == self.inside).all():
                    del passes[each]
            if self._convinces(len(passes)):
                return all_of(list(passes))
        return next(self._within_levels(), None) if self._convinces(1) else None

    def _convinces(self, comparisons: int) -> bool:
        return bool(self.bits > CHANCE + comparisons * (OPERATOR + 3 * np.log2(len(self.features) + 1)))

    def _entries(self) -> Iterator[Value]:
        """Entries under the relation's indices, of the tables that rest on no sparse set and no sum."""
        yield from (index for index in self.relation.indices if self.findings.is_sequence(index.set))
        for table in sorted(self.findings.quantities, key=lambda each: -len(each.indices)):
            if not table.is_copy and not any(
                isinstance(part, Has | Partner | Total) for part in table.walk()
            ):
                yield from (table[c] for c in self.findings.assignments(table.indices, self.relation.indices))

    def _comparisons(self) -> Iterator[Value]:
        """Comparisons that hold for the sample's tuples inside and fail for some other, simplest first."""
        inside, features = self.inside[self.rows], self.features
        sums = [(a + b, x + y) for (a, x), (b, y) in combinations(features, 2)]
        for (left, x), (right, y) in product([*features, *sums], [(Number(0), 0), *features]):
            gaps = np.round(x - y, 9)
            if gaps.any() and not gaps[inside].any():
                yield left == right
            for symbol, signed in (("<", gaps), (">", -gaps)):
                if (nearest := signed[inside].max()) <= 0 <= signed[~inside].max() and signed.any():
                    # Without a tie on either side, a limit is likelier to be allowed than not.
                    yield from (
                        Operation(s, left, right) for s in [f"{symbol}=", symbol][: 1 + bool(nearest)]
                    )

    def _joins(self) -> Iterator[Value]:
        """That two members have a partner in common, as jobs may share a machine."""
        own, findings = self.relation.indices, self.findings
        if len(own) != 2:
            return
        others = [r for r in findings.relations if len(r.indices) == 2 and r is not self.relation]
        others = [r for r in others if r.name not in findings.derived]
        others = [r for r in others if not findings.rests_on(r, self.relation)]
        for over in {index.set: None for other in others for index in other.indices}:
            ends = [[r for r in others if {index.set, over} == {i.set for i in r.indices}] for index in own]
            for pair in product(*ends):
                shared = findings.sets.index(over, own)
                links = [
                    relation[next(findings.assignments(relation.indices, [index, shared]))]
                    for relation, index in zip(pair, own, strict=True)
                ]
                count = Total([shared], Number(1), all_of(links))
                yield from (count > 0, count == 0)

    def _projections(self) -> Iterator[Value]:
        """That another relation has the tuple, or has partners for it, or none, as for a last job."""
        own, findings = self.relation.indices, self.findings
        for other in findings.relations:
            if other.name in findings.derived or findings.rests_on(other, self.relation):
                continue
            for places in findings.assignments(own, other.indices):
                change = dict(zip(places, own, strict=True))
                for index in other.indices:
                    if index not in change:
                        change[index] = findings.sets.index(index.set, list(change.values()))
                link = other[tuple(change[index] for index in other.indices)]
                if partners := list(change.values())[len(own) :]:
                    count = Total(partners, Number(1), link)
                    yield from (count > 0, count == 0)
                elif findings.relations.index(other) < findings.relations.index(self.relation):
                    yield link

    def _within_levels(self) -> Iterator[Value]:
        """A table within a limit that no file shows, such as a radius. The last value in is taken for it."""
        frame, inside, files = self.frame, self.inside, Frame.of(self.findings.data)
        for entry, sign in product([entry for entry, _ in self.features if entry.parts], (1, -1)):
            values = entry.evaluate(frame)
            if not np.isfinite(values).all():
                continue
            last, next_one = np.full(len(files), -np.inf), np.full(len(files), np.inf)
            np.maximum.at(last, frame.file[inside], sign * values[inside])
            np.minimum.at(next_one, frame.file[~inside], sign * values[~inside])
            # A wide gap shows two kinds of member, and no limit.
            steps = np.sort(np.diff(np.unique(values)))
            if len(steps) < 2 or (next_one - last).min() > 3 * steps[-2]:
                continue
            if (shared := last.max()) < next_one.min():
                yield entry <= shared if sign > 0 else entry >= -shared
            elif np.isfinite(last).all() and (last < next_one).all():
                level = tabulate([f"{self.relation.name}_limit"], (), files, sign * last, self.findings)
                yield entry <= level if sign > 0 else entry >= level

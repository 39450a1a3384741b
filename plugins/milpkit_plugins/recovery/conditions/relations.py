"""Offers relations that list tuples: a new one, one that two indices share, or a known one made wider."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from milpkit_plugins.algebra import Frame, Index, Keys, Relation, Value
from milpkit_plugins.algebra.symbols import Has, possible_tuples, tables_in
from milpkit_plugins.algebra.values import all_of
from milpkit_plugins.recovery.findings import Findings
from milpkit_plugins.recovery.lengths import (
    CHANCE,
    DECLARATION,
    formula_bits,
    relation_bits,
    subset_bits,
)
from milpkit_plugins.recovery.rules import holds, nearby

from .subset import PricedCondition, Subset, is_arbitrary

FEW_INDICES = 3
"""A relation over more is tried only if it lacks at most one of the subset's indices."""


def listing_offers(
    subset: Subset, findings: Findings, known: Sequence[PricedCondition]
) -> Iterator[PricedCondition]:
    indices = subset.indices
    for count in range(1, len(indices) + 1):
        if count <= FEW_INDICES or count >= len(indices) - 1:
            listings = (some for some in combinations(indices, count) if not _is_maps(subset.wanted, some))
            yield from (listing_of(subset, some, findings, known) for some in listings)


def _is_maps(wanted: Frame, indices: Sequence[Index]) -> bool:
    """Whether one index decides two or more others, as an arc does its ends. Each is then a relation."""
    if len(indices) <= 2:
        return False
    tuples = wanted.keys(indices).count_unique()
    sizes = (wanted.data.sets[index.set.name].size.sum() for index in indices)
    return any(
        size == tuples == wanted.keys([index]).count_unique()
        for index, size in zip(indices, sizes, strict=True)
    )


def listing_of(
    subset: Subset, indices: Sequence[Index], findings: Findings, known: Sequence[PricedCondition]
) -> PricedCondition:
    """The projection of the wanted tuples on some indices."""
    relation = Relation(findings.scratch_name(), indices)
    findings.data.relations[relation.name] = keys = subset.wanted.keys(indices).unique()
    condition = Has(relation, indices)

    def adopt(others: Sequence[Value]) -> Value:
        findings.add_relation(relation, subset.name)
        names = {index.name for index in indices}
        relation.within = enclosing_conditions(
            indices, keys, [c.condition for c in known if c.condition.free <= names], findings
        )
        findings.refute(relation, subset.extras(others), indices)
        return condition

    return PricedCondition(condition, DECLARATION + _listing_bits(indices, keys, findings), adopt)


def shared_relations(subset: Subset, findings: Findings) -> Iterator[PricedCondition]:
    """One relation that two indices must both be in, as the ends of an edge lie in a subtour's towns."""
    for a, b in combinations(subset.free, 2):
        if a.set is not b.set:
            continue
        others = [index for index in subset.indices if index is not a and index is not b]
        for by in [(), *combinations(others, 1)]:
            relation = Relation(findings.scratch_name(), [*by, a])
            keys = subset.wanted.keys([*by, a]).followed_by(subset.wanted.locate([*by, b])).unique()
            findings.data.relations[relation.name] = keys
            condition = Has(relation, [*by, a]) & Has(relation, [*by, b])

            def adopt(_: Sequence[Value], relation: Relation = relation, both: Value = condition) -> Value:
                findings.add_relation(relation, subset.name)
                findings.refute(relation, None, relation.indices)
                return both

            yield PricedCondition(
                condition, DECLARATION + _listing_bits(relation.indices, keys, findings), adopt
            )


def _listing_bits(indices: Sequence[Index], keys: Keys, findings: Findings) -> float:
    return relation_bits(keys.columns[0], keys.columns[1:], possible_tuples(findings.data, indices))


def enclosing_conditions(
    indices: Sequence[Index], keys: Keys, true: Sequence[Value], findings: Findings
) -> Value | None:
    """Of the conditions that hold for a relation, those that shorten its list by more than their price."""
    subset = Subset("", indices, Frame.of(findings.data, indices, keys), Frame.of(findings.data))
    others = subset.near_misses([], 0)
    counts = np.bincount(keys.columns[0], minlength=findings.data.files)
    outside = possible_tuples(findings.data, indices) - counts
    repeats = subset_bits(counts + outside, counts) / _listing_bits(indices, keys, findings)
    passes = {
        condition: holds(condition, others)
        for condition in true
        if not (tables_in(condition) or is_arbitrary(condition, findings))
        and all(isinstance(p.listing, Relation) for p in condition.walk() if isinstance(p, Has))
    }

    def length(left: np.ndarray) -> float:
        return subset_bits(counts + outside * left.mean(), counts) / repeats

    kept, left = list[Value](), np.ones(len(others), bool)
    while passes and left.any():
        best = min(passes, key=lambda c: length(left & passes[c]) + formula_bits(c))
        fewer = left & passes.pop(best)
        if length(left) - length(fewer) < formula_bits(best) + CHANCE:
            break
        if holds(best, subset.wanted).all():
            kept, left = [*kept, best], fewer
    return all_of(kept)


def widened_relations(subset: Subset, findings: Findings) -> Iterator[PricedCondition]:
    """A known relation, with tuples added that its other uses had no say in."""
    for relation in findings.relations:
        refuted, old = findings.refuted.get(relation.name), findings.data.relations[relation.name]
        if refuted is None:
            continue
        for subscripts in nearby(relation.indices, subset.indices):
            keys = subset.wanted.keys(subscripts).unique()
            new = keys.take(np.flatnonzero(old.find(keys.columns) < 0))
            if (
                0 < len(new) <= len(keys) / 2
                and (refuted.find(new.columns) < 0).all()
                and _may_be_members(relation, new, findings)
            ):
                wider = Relation(findings.scratch_name(), relation.indices)
                union = old.followed_by(new.columns)
                findings.data.relations[wider.name] = union

                def adopt(
                    others: Sequence[Value],
                    to: Relation = relation,
                    keys: Keys = union,
                    at: Sequence[Value] = subscripts,
                ) -> Value:
                    findings.widen(to, keys)
                    findings.refute(to, subset.extras(others), at)
                    return Has(to, at)

                bits = _listing_bits(relation.indices, keys, findings) * len(new) / len(keys)
                yield PricedCondition(Has(wider, subscripts), CHANCE + bits, adopt)


def _may_be_members(relation: Relation, keys: Keys, findings: Findings) -> bool:
    """Only a set of plain numbers can be given a member that no name shows."""
    sets = [findings.data.sets[index.set.name] for index in relation.indices]
    return all(
        (members.keys.find([keys.columns[0], column]) >= 0).all()
        or (all(map(str.isdigit, members.labels)) and not index.set.ordered)
        for index, members, column in zip(relation.indices, sets, keys.columns[1:], strict=True)
    )

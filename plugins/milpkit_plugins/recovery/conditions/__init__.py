"""Describes a set of tuples by conditions: rules first, then what is already known, and new data last."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from milpkit_plugins.algebra import Entries, Frame, Index, Keys, Relation, Value
from milpkit_plugins.algebra.symbols import Has
from milpkit_plugins.algebra.values import conjuncts
from milpkit_plugins.recovery.findings import Findings, Quantity
from milpkit_plugins.recovery.lengths import (
    CHANCE,
    DECLARATION,
)
from milpkit_plugins.recovery.rules import holds, known_conditions, rules
from milpkit_plugins.recovery.stack import spread_sample

from .choosing import shortest_true, total_bits
from .relations import listing_of, listing_offers, shared_relations, widened_relations
from .subset import SAMPLE, PricedCondition, Subset, is_arbitrary
from .windows import window_offers

__all__ = ["Subset", "describe"]

ROUNDS = 12
"""Each round chooses conditions against the unwanted tuples so far, and adds those that still get through."""


def describe(subset: Subset, findings: Findings, new_data: bool = True) -> list[Value] | None:
    """The shortest conditions that leave just the wanted tuples; None if they need forbidden `new_data`."""
    chosen: list[PricedCondition] = []
    counterexamples: list[Frame] = []
    known: list[PricedCondition] = []
    with_data: list[PricedCondition] = []
    for attempt in range(ROUNDS):
        conditions = [offer.condition for offer in chosen]
        extras = subset.extras(conditions)
        if extras is not None and not len(extras):
            return _adopted(chosen)
        extras = subset.near_misses(conditions, attempt) if extras is None else extras
        counterexamples.append(extras.take(spread_sample(len(extras), SAMPLE)))
        unwanted = Frame(
            findings.data,
            {k: np.concatenate([f.columns[k] for f in counterexamples]) for k in extras.columns},
        )
        if not attempt:
            known = _known(subset, findings)
        picked = shortest_true(known, [], unwanted, subset)
        is_data_worth_trying = new_data if picked is None else total_bits(picked) > DECLARATION + CHANCE
        if is_data_worth_trying:
            with_data = with_data or _with_new_data(subset, findings, known)
            picked = shortest_true(known, with_data, unwanted, subset)
            if not new_data and any(offer.adopt for offer in picked or ()):
                break
        if picked is None or not len(extras):
            break
        chosen = picked
    if not new_data:
        return None
    if not subset.indices:
        return [_switch(subset, findings)]
    return _adopted([listing_of(subset, subset.indices, findings, known)])


def _switch(subset: Subset, findings: Findings) -> Value:
    """A condition on a new 0/1 table, for a single row or variable that only some files have."""
    table, files = Quantity(findings.scratch_name(), (), shapes=True), np.arange(findings.data.files)
    findings.data.tables[table.name] = Entries(Keys([files]), np.isin(files, subset.wanted.file) * 1.0)
    findings.add_quantity(table, subset.name)
    return table[()] == 1


def _adopted(chosen: Sequence[PricedCondition]) -> list[Value]:
    conditions = [offer.condition for offer in chosen]
    for place, offer in enumerate(chosen):
        if offer.adopt:
            conditions[place] = offer.adopt(conditions[:place] + conditions[place + 1 :])
    return [part for condition in conditions for part in conjuncts(condition)]


def _known(subset: Subset, findings: Findings) -> list[PricedCondition]:
    """The conditions that need no new data and hold for a sample of the wanted tuples.

    A rule takes its constants from all files but one, so it must foretell the last.
    """
    wanted, indices = subset.wanted, subset.indices
    few, many = (wanted.take(spread_sample(len(wanted), count)) for count in (100, SAMPLE))
    files = np.unique(many.file)
    learnt = (wanted.take(wanted.file != file) for file in files[-2:]) if len(files) > 1 else [wanted]
    own = {str(rule): rule for some in learnt for rule in rules(indices, some, findings)}
    offered = (*own.values(), *subset.hints, *known_conditions(indices, many, findings))
    true = (c for c in offered if holds(c, few).all() and holds(c, many).all())
    return [
        PricedCondition(c, CHANCE * _is_shifted_relation(c) + DECLARATION * is_arbitrary(c, findings))
        for c in true
    ]


def _is_shifted_relation(condition: Value) -> bool:
    """Whether it reads a relation at other places than its own indices."""
    is_relation = isinstance(condition, Has) and isinstance(condition.listing, Relation)
    return is_relation and not all(isinstance(part, Index) for part in condition.parts)


def _with_new_data(
    subset: Subset, findings: Findings, known: Sequence[PricedCondition]
) -> list[PricedCondition]:
    """The conditions that need a new relation or table, the cheapest first."""
    offers = list(listing_offers(subset, findings, known))
    if not findings.cautious:
        offers += widened_relations(subset, findings)
        offers += shared_relations(subset, findings)
        offers += window_offers(subset, findings)
    return sorted(offers, key=lambda offer: offer.bits)

"""Finds the relations that lie within others, as the streets that need service lie within all streets."""

from __future__ import annotations

from milpkit_plugins.algebra import Frame, Relation
from milpkit_plugins.algebra.symbols import Has
from milpkit_plugins.algebra.values import conjuncts

from .conditions.relations import enclosing_conditions
from .findings import Findings
from .rules import holds


def nest_relations(findings: Findings) -> None:
    """Leaves each relation within all that shorten its list, even those found after it, and after them."""
    relations = [each for each in findings.relations if each.name not in findings.derived]
    for place, relation in enumerate(relations):
        indices, keys = relation.indices, relation.keys(findings.data)
        frame = Frame.of(findings.data, indices, keys)
        later = [other for other in relations[place + 1 :] if not findings.rests_on(other, relation)]
        offers = (Has(other, at) for other in later for at in findings.assignments(other.indices, indices))
        if true := [offer for offer in offers if holds(offer, frame).all()]:
            relation.within = enclosing_conditions(
                indices, keys, [*conjuncts(relation.within), *true], findings
            )
    ordered: dict[Relation, None] = {}

    def add(relation: Relation) -> None:
        for other in relations:
            if other not in ordered and other is not relation and findings.rests_on(relation, other):
                add(other)
        ordered[relation] = None

    for relation in findings.relations:
        add(relation)
    findings.relations = list(ordered)

"""Chooses the conditions that rule out all the unwanted tuples in the fewest bits: a weighted set cover."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from milpkit_plugins.algebra import Frame
from milpkit_plugins.recovery.rules import OrUnknown, holds

from .subset import SAMPLE, PricedCondition, Subset

MOST_STARTS = 8


def shortest_true(
    known: list[PricedCondition], with_data: list[PricedCondition], unwanted: Frame, subset: Subset
) -> list[PricedCondition] | None:
    """Forgets the known conditions that prove to hold for the sample only."""
    while (picked := _shortest(known + with_data, unwanted)) and len(subset.wanted) > SAMPLE:
        false = [c for c in picked if not c.adopt and not holds(c.condition, subset.wanted).all()]
        if not false:
            break
        known[:] = [offer for offer in known if offer not in false]
    return picked


def total_bits(offers: Sequence[PricedCondition]) -> float:
    return sum(offer.bits for offer in offers)


def _shortest(offers: Sequence[PricedCondition], unwanted: Frame) -> list[PricedCondition] | None:
    """The offers that rule out all the tuples in the fewest bits, or None if even all of them do not.

    Several greedy choices are compared: by what rules exclude, by that per bit, and from each piece of data.
    """
    excluded = {offer: ~holds(OrUnknown(offer.condition), unwanted) for offer in offers}
    useful = [offer for offer in offers if excluded[offer].any()]
    known, with_data = [c for c in useful if not c.adopt], [c for c in useful if c.adopt]

    def completed(picked: list[PricedCondition], per_bit: bool = False) -> list[PricedCondition] | None:
        left = ~np.logical_or.reduce([np.zeros(len(unwanted), bool), *(excluded[c] for c in picked)])
        while known and left.any():
            best = max(known, key=lambda c: (np.count_nonzero(excluded[c] & left) / c.bits**per_bit, -c.bits))
            if not (excluded[best] & left).any():
                break
            picked, left = [*picked, best], left & ~excluded[best]
        for offer in with_data:
            if left.any() and offer not in picked:
                picked, left = [*picked, offer], left & ~excluded[offer]
        if left.any():
            return None
        for offer in sorted(picked, key=lambda c: -c.bits):
            others = [other for other in picked if other is not offer]
            if others and np.logical_or.reduce([excluded[other] for other in others]).all():
                picked = others
        return sorted(picked, key=lambda c: c.adopt is not None)

    if (shortest := completed([])) is None:
        return None
    shortest = min(shortest, completed([], per_bit=True) or shortest, key=total_bits)
    widest = sorted(with_data, key=lambda c: c.bits / np.count_nonzero(excluded[c]))
    for start in widest[:MOST_STARTS]:
        if start.bits < total_bits(shortest):
            shortest = min(shortest, completed([start]) or shortest, key=total_bits)
    return shortest

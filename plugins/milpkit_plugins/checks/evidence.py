"""The targets' features side by side, from which facts are learnt."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from milpkit_plugins.structure.kinds import MOST_KINDS

from .exceptions import inside, is_one_value, outside, unlike_the_rest
from .facts import Fact, Subject, witnesses
from .features import COLUMNS, FINE_ROWS, OWN, ROWS, SIDES, Feature, Features
from .words import Words

MOST_LABELS, SMALL_KIND = 16, 0.2


class Evidence:
    def __init__(self, targets: Sequence[Features]) -> None:
        self.targets, self.words = targets, Words(targets)

    def kinds(self) -> Iterator[tuple[str, int]]:
        """Those that every target has."""
        for side in SIDES:
            for kind in range(MOST_KINDS):
                is_shared = all(len(target.nodes[side].members(kind)) for target in self.targets)
                if is_shared and (side != FINE_ROWS or self._is_finer(kind)):
                    yield side, kind

    def _is_finer(self, kind: int) -> bool:
        """Whether a kind of fine rows tells more than the kind of rows that it lies in."""
        for target in self.targets:
            fine, coarse = target.nodes[FINE_ROWS], target.nodes[ROWS]
            parent = int(coarse.sorting.kind[fine.members(kind)[0]])
            if len(fine.members(kind)) < len(coarse.members(parent)):
                return True
            if len(fine.labels(kind)) > len(coarse.labels(parent)):
                return True
        return False

    def is_fixed_in_its_rows(self, table: Feature) -> bool:
        """Whether a table of fine rows lies within a coarser table that has one value throughout."""
        fine, coarse = self.targets[0].nodes[FINE_ROWS], self.targets[0].nodes[ROWS]
        kind, label = int(coarse.sorting.kind[fine.members(table.kind)[0]]), table.label
        if label != OWN:
            label = int(coarse.sorting.label[fine.entries(table.kind, label)[0]])
        return not np.ptp(self.pooled(table._replace(side=ROWS, kind=kind, label=label)))

    def labels(self, side: str, kind: int) -> list[int]:
        """Those that the kind has in every target, the commonest first."""
        shared = set.intersection(*(set(t.nodes[side].labels(kind)) for t in self.targets))
        nodes = self.targets[0].nodes[side]
        return sorted(shared, key=lambda label: (-len(nodes.entries(kind, label)), label))[:MOST_LABELS]

    def tables(self, side: str, kind: int) -> list[Feature]:
        """The kind's numbers as the file has them. Each number of an instance is in one table."""
        if side == COLUMNS:
            return [Feature(side, kind, OWN, number) for number in ("cost", "lower", "upper")]
        coefficients = [Feature(side, kind, label, "coefficient") for label in self.labels(side, kind)]
        return [Feature(side, kind, OWN, "rhs"), *coefficients]

    def by_file(self, feature: Feature) -> list[np.ndarray]:
        return [target[feature] for target in self.targets]

    def pooled(self, feature: Feature) -> np.ndarray:
        return np.concatenate(self.by_file(feature))

    def holds(self, test: Callable[..., np.ndarray], *features: Feature) -> bool:
        return not any(test(*(target[f] for f in features)).any() for target in self.targets)

    def witnesses(self, features: Sequence[Feature], by_value: bool) -> int:
        """By value, a number that recurs in another file is no further witness."""
        return witnesses([self.pooled(feature) for feature in features], by_value)

    def law(
        self,
        subject: Subject,
        template: str,
        test: Callable[..., np.ndarray],
        *features: Feature,
        **rest: Any,
    ) -> Fact:
        named = [feature for feature in features if feature.summary != "block"]
        if features[0].side == FINE_ROWS:
            rest["gives_way_to"] = (*rest.get("gives_way_to", ()), "size")
        return Fact(subject, self.words.fact(template, *named), features, test, **rest)

    def tendency(
        self,
        subject: Subject,
        template: str,
        test: Callable[..., np.ndarray],
        *features: Feature,
        **rest: Any,
    ) -> Fact:
        count = self.witnesses(features, rest.get("by_value", False))
        return self.law(subject, template, test, *features, witnesses=count, **rest)

    def within(
        self, subject: Subject, template: str, feature: Feature, low: float, high: float, **rest: Any
    ) -> Fact:
        test, allows = partial(outside, low, high), partial(inside, low, high)
        return self.tendency(subject, template, test, feature, allows=allows, **rest)

    def uniform(self, subject: Subject, feature: Feature) -> Fact:
        rest = self.within_a_file(feature) if np.ptp(self.pooled(feature)) else {}
        words = "{} is the same for all"
        return self.tendency(subject, words, unlike_the_rest, feature, allows=is_one_value, **rest)

    def within_a_file(self, feature: Feature) -> dict[str, Any]:
        """A small kind may be one member's variables, such as the first task's. More members may join it."""
        shares = [len(t.nodes[feature.side].members(feature.kind)) / len(t.cost) for t in self.targets]
        return {"gives_way_to": ("size",)} if feature.side == COLUMNS and max(shares) < SMALL_KIND else {}

    def forget(self) -> None:
        """Frees the features, which for all kinds together take many times the matrix's memory."""
        for target in self.targets:
            target.known.clear()

"""Follows the owner's word on which labels are of one set, and on which sets have an order."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from milpkit_plugins.algebra import Keys
from milpkit_plugins.algebra.data import number_in
from milpkit_plugins.recovery.sets import sets_of
from milpkit_plugins.recovery.stack import SCHEME, Family, Labelling, Order, Refused, Stack, are_of_one_scheme
from milpkit_plugins.structure.names.parsing import bare_words

from .file import SIDES, Decisions

ORDERED, NUMBERED, UNORDERED, SAME = "ordered", "numbered", "unordered", "same as "


def unfollowed(labelling: Labelling, decisions: Decisions) -> list[str]:
    """The patterns that no family has."""
    return [
        pattern.text
        for side in SIDES
        for pattern in decisions.patterns_of(side)
        if not any(map(pattern.is_of, labelling.sides[side]))
    ]


def with_decided_sets(stack: Stack, labelling: Labelling, decisions: Decisions) -> Labelling:
    """Its families name their sets, and the codes of their labels show the orders."""
    if not (decisions.sets or decisions.patterns):
        return labelling

    def named(side: str) -> list[Family]:
        patterns, families = decisions.patterns_of(side), []
        for family in labelling.sides[side]:
            words = next((each.sets for each in patterns if each.is_of(family)), [])
            sets = [decisions.original(word).upper() for word in words] or [*family.sets]
            families.append(
                replace(family, sets=sets, labels=[*family.labels], spellings=[*family.spellings])
            )
        return families

    labelling = replace(labelling, variables=named("variables"), rows=named("rows"), sequences={})
    if not decisions.sets:
        return labelling
    recoding = Recoding(stack, labelling, decisions)
    # Sets are joined first, so that an order is of all their members.
    for name, decision in sorted(decisions.sets.items(), key=lambda item: not str(item[1]).startswith(SAME)):
        recoding.follow(recoding.known(name), decision)
    # Copies, since a family remembers where its old codes ended.
    return replace(
        labelling, variables=[*map(replace, labelling.variables)], rows=[*map(replace, labelling.rows)]
    )


class Recoding:
    """Changes the labelling's families in place."""

    def __init__(self, stack: Stack, labelling: Labelling, decisions: Decisions) -> None:
        self._labelling, self._decisions = labelling, decisions
        self._families = [*labelling.variables, *labelling.rows]
        self._sets, data = sets_of(stack, labelling)
        self._members = {name: members.labels_by_file() for name, members in data.sets.items()}
        """For each set, the labels of each file."""
        self._texts = {}
        """For each axis, the set's own spelling of each of its codes in each file."""
        for family in self._families:
            found = [self._sets.of(family, axis) for axis in range(len(family.labels))]
            family.sets = [each.set.name for each in found]
            for axis, each in enumerate(found):
                places = each.codes.find([family.file, family.labels[axis]])
                self._texts[family, axis] = data.sets[each.set.name].labels[places]

    def known(self, name: str) -> str:
        original = self._decisions.original(name).upper()
        if original not in self._members:
            raise Refused.unknown("set", name, self._members)
        return original

    def follow(self, name: str, decision: str | Sequence[str]) -> None:
        if not isinstance(decision, str):
            self._order(name, decision)
        elif decision.startswith(SAME):
            self._join(name, self.known(decision.removeprefix(SAME).strip()))
        elif decision == ORDERED:
            self._order(name, ())
        elif decision == UNORDERED:
            self._recode(name, is_ordered=False)
        elif decision != NUMBERED:
            words = f'"{ORDERED}", "{NUMBERED}", "{UNORDERED}", "{SAME}" another, or a list of its labels'
            raise Refused(f"The set {name} cannot be {decision!r}. It is {words}.")
        elif not self._sets.found[name].set.numbered:
            raise Refused(f"The labels of {name}, such as {self._labels(name)[0]}, do not count its members.")
        else:
            self._labelling.sequences[name] = False

    def _axes(self, name: str) -> list[tuple[Family, int]]:
        return [(f, axis) for f in self._families for axis, own in enumerate(f.sets) if own == name]

    def _labels(self, name: str) -> list[str]:
        return list(dict.fromkeys(label for labels in self._members[name] for label in labels))

    def _order(self, name: str, order: Sequence[str]) -> None:
        """With no `order`, the members stay as they are listed."""
        self._labelling.sequences[name] = True
        if order:
            rank = {label: place for place, label in enumerate(order)}
            if missing := [label for label in self._labels(name) if label not in rank]:
                raise Refused(f"The order of {name} lacks {missing[0]}.")
            self._members[name] = [sorted(labels, key=rank.__getitem__) for labels in self._members[name]]
        if order or not self._sets.found[name].set.numbered:
            self._recode(name, is_ordered=True)

    def _join(self, name: str, other: str) -> None:
        """Labels that differ only in spelling are one member. Any others are further members."""
        if name == other:
            raise Refused(f"The set {name} can only be the same as another.")
        usual = _respellings(self._labels(name), self._labels(other))
        codes = {
            text: code
            for family, axis in self._axes(other)
            for text, code in zip(self._texts[family, axis], family.labels[axis].tolist(), strict=True)
        }
        both = zip(self._members[other], self._members.pop(name), strict=True)
        self._members[other] = [list(dict.fromkeys([*a, *map(usual.__getitem__, b)])) for a, b in both]
        joining, kind = self._axes(name), self._sets.found[other].set
        for family, axis in joining:
            self._texts[family, axis] = np.array([usual[text] for text in self._texts[family, axis]], object)
            family.sets[axis] = other
        if kind.numbered and not kind.ordered and all(label in codes for label in usual.values()):
            for family, axis in joining:
                family.labels[axis] = np.array([codes[text] for text in self._texts[family, axis]])
                family.spellings[axis] = {code: text for text, code in codes.items()}
        elif kind.ordered or not are_of_one_scheme(np.array([f.labels[k][0] for f, k in self._axes(other)])):
            self._recode(other, kind.ordered)

    def _recode(self, name: str, is_ordered: bool) -> None:
        """An ordered set's codes count its members. Those of any other lie too far apart for a step."""
        labels, members = self._labels(name), self._members[name]
        start = (1 + max(int(c.max()) for f in self._families for c in f.labels) // SCHEME) * SCHEME
        number = {label: k for k, label in enumerate(labels)}
        listed = Keys(
            [
                np.repeat(np.arange(len(members)), list(map(len, members))),
                np.array([number[label] for own in members for label in own]),
            ]
        )
        places = np.concatenate([np.arange(len(own)) for own in members])
        codes = start + (places if is_ordered else listed.columns[1] * SCHEME)
        spelling = {
            code: labels[k] for code, k in zip(codes.tolist(), listed.columns[1].tolist(), strict=True)
        }
        if is_ordered:
            spelling = Order(spelling)
            spelling.labels = members
        for family, axis in self._axes(name):
            numbers = np.array([number[text] for text in self._texts[family, axis]])
            family.labels[axis], family.spellings[axis] = codes[listed.find([family.file, numbers])], spelling


def _respellings(labels: Sequence[str], usual: Sequence[str]) -> dict[str, str]:
    """Each label's usual spelling: that with the same words, or else the same number, if all have one."""
    for key in (lambda label: bare_words(label.casefold()), number_in):
        found = {key(label): label for label in usual}
        keys = set(map(key, labels))
        are_distinct = len(found) == len(usual) and len(keys) == len(labels)
        if are_distinct and None not in keys and keys <= found.keys():
            return {label: found[key(label)] for label in labels}
    return {label: label for label in labels}

"""Draws one file's data: members, then relations, then tables, which are last scaled to the sizes."""

from __future__ import annotations

import copy
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from milpkit import MilpkitError
from milpkit_plugins.algebra import Data, Frame
from milpkit_plugins.algebra.symbols import tables_in
from milpkit_plugins.algebra.values import conjuncts
from milpkit_plugins.structure import PATTERN

from .bundles import Bundle
from .draft import Draft
from .examples import Examples
from .horizons import Horizon
from .members import DrawnSet, MemberSampler
from .relation_profile import RelationProfile
from .relations import RelationLaw
from .repair import repair_sides
from .scaling import Rescaler, Scaling
from .table_profile import TableProfile, mark_slices
from .tables import Tables

ABOUT_THE_SAME = 0.11
"""As a share of a set's size."""


@dataclass(frozen=True)
class Request:
    """What is asked of a draw."""

    sizes: Mapping[str, int]
    factors: Mapping[str, float] = field(default_factory=dict)
    spread: float = 1.0
    anonymous: bool = False
    template: int | None = None
    """The target to take after, if not any of about these sizes."""
    ways: Mapping[str, str] = field(default_factory=dict)
    """Of drawing the relations' patterns, if not the best."""
    repair: bool = False


class Sampler:
    def __init__(self, examples: Examples) -> None:
        self.examples, self.model = examples, examples.model
        self.member_samplers = {name: MemberSampler(examples, name) for name in self.model.sets}
        profiles = {name: TableProfile(examples, table) for name, table in self.model.tables.items()}
        self._relation_profiles = RelationProfile.all_of(examples)
        if all(relation.lasting == 1 for relation in self._relation_profiles):
            mark_slices(profiles.values())
        bundles = (Bundle.of(relation, profiles.values()) for relation in self._relation_profiles)
        self.bundles = [bundle for bundle in bundles if bundle]
        self.tables = Tables(examples, profiles, {name for bundle in self.bundles for name in bundle.names})
        periods = examples.usage.timelike | {t.time_set for t in profiles.values() if t.time_set}
        self.horizons = {name: Horizon(examples, name, profiles.values()) for name in periods}
        self._scalings: dict[tuple[int, ...], Scaling] = {}
        self.held: frozenset[str] = frozenset()

    @cached_property
    def parts(self) -> list[str]:
        """What can be held. Relations and the tables that shape the model go together, as its pattern."""
        shaping = self.examples.usage.shaping
        varying = [name for name, table in self.tables.profiles.items() if not table.stays]
        has_pattern = any(law.relation.lasting < 1 for law in self.relations) or shaping.intersection(varying)
        return [PATTERN] * bool(has_pattern) + [name for name in varying if name not in shaping]

    def holding(self, parts: Collection[str]) -> Sampler:
        """One that shares what this has learnt. A held table holds the relations that its keys lie in."""
        held, profiles = set(parts), self.tables.profiles
        if unknown := held - {PATTERN, *profiles}:
            raise MilpkitError(f"The model has no table {min(unknown)} to hold. Take it out of `held`.")
        if any(profiles[name].key_rule.relations or name in self.tables.bundled for name in held - {PATTERN}):
            held.add(PATTERN)
        if PATTERN in held:
            held |= {*self.model.relations, *self.examples.usage.shaping, *self.tables.bundled}
        _ = self.relations, self.parts
        made = copy.copy(self)
        for name in ("fixed", "inheriting", "followers", "rescaler"):
            vars(made).pop(name, None)
        made.held, made._scalings = frozenset(held), {}
        return made

    @cached_property
    def relations(self) -> list[RelationLaw]:
        lengths = [law.table for law in self.tables.distances.values() if not law.complete]
        measured = {name for table in lengths for name in table.key_rule.relations}
        bundled = self.tables.bundled
        return [RelationLaw(r, r.name in measured, r.name in bundled) for r in self._relation_profiles]

    @cached_property
    def fixed(self) -> dict[str, str]:
        """The sets that cannot change size, with the reasons."""
        reasons: dict[str, str] = {}
        for law in self.relations:
            cyclic = [
                name for name in law.relation.sets if name in self.horizons and self.horizons[name].cycle
            ]
            reasons |= law.fixed(PATTERN in self.held, cyclic)
        for bundle in self.bundles:
            reasons |= dict.fromkeys(bundle.inner, f"no rule explains the patterns in {bundle.name}")
        reasons |= {
            name: "it has no member" for name, sizes in self.examples.sizes.items() if not sizes.any()
        }
        reasons |= {name: each.fixed for name, each in self.model.sets.items() if each.fixed}
        for one, other in self._matched:
            if (one in reasons) != (other in reasons):
                reasons.setdefault(one, f"it must match {other}")
                reasons.setdefault(other, f"it must match {one}")
        return reasons

    @cached_property
    def inheriting(self) -> set[str]:
        """The sets whose members keep held values or tuples, which new ones take from their donors."""
        if PATTERN in self.held:
            return set(self.model.sets)
        return {name for table in self.held for name in self.tables.profiles[table].sets}

    @cached_property
    def followers(self) -> dict[str, str]:
        """The sets that always grow by as many members as another."""
        leaders: dict[str, str] = {}
        for one, other in self._matched:
            if other not in self.fixed and leaders.get(one, one) != other:
                leaders.setdefault(other, leaders.get(one, one))
        return leaders

    @property
    def _matched(self) -> list[tuple[str, str]]:
        profiles = [law.relation for law in self.relations]
        pairs = [(s.sets[s.matched[0]], s.sets[s.matched[1]]) for s in profiles if s.matched]
        return pairs + [(s.sets[s.key[0]], s.sets[1 - s.key[0]]) for s in profiles if s.is_one_to_one]

    @property
    def repairable(self) -> list[TableProfile]:
        """The tables that may move to make a draw feasible."""
        equated = [
            table for name, table in self.tables.profiles.items() if name in self.examples.usage.equated
        ]
        return [table for table in equated if not (table.stays or table.is_flag or table.name in self.held)]

    @cached_property
    def adjustable(self) -> list[str]:
        """The tables that a factor may multiply."""
        wholes = {name for name, total in self.tables.totals.items() if total.is_whole}
        profiles = self.tables.profiles.values()
        barred = {*wholes, *self.tables.bundled}
        return [s.name for s in profiles if s.finite.any() and not s.is_flag and s.name not in barred]

    @cached_property
    def rescaler(self) -> Rescaler:
        profiles, shaping = self.tables.profiles, self.examples.usage.shaping
        movable = [name for name in self.adjustable if name not in shaping and not profiles[name].is_share]
        movable = [name for name in movable if name not in self.held]
        return Rescaler(self.tables, [name for name in movable if not self.tables.is_listed(profiles[name])])

    @cached_property
    def _lasting(self) -> set[str]:
        """The sets whose members are the same things in every file."""
        of_tables = [t.sets if t.lasts else t.lasting_sets for t in self.tables.profiles.values()]
        return set().union(*of_tables, *(law.relation.sets for law in self.relations if law.lasts))

    def draw(self, request: Request, rng: np.random.Generator, template: int | None = None) -> Data:
        template = request.template if template is None else template
        template = int(rng.choice(self.templates(request.sizes))) if template is None else template
        draft = self._draft(template, request, rng)
        self.tables.scale(draft, request.factors, self.scaling(template, request.sizes).factors)
        if PATTERN not in self.held:
            self._apply_table_conditions(draft.data)
        self._compute_sets(draft.data)
        if not request.anonymous and self._has_structure_of(draft):
            draft.data.orders = self.examples.data.orders[template : template + 1]
        if request.repair and self.repairable:
            repair_sides(self.model, draft.data, self.repairable)
        return replace(draft.data, variables={})

    def templates(self, sizes: Mapping[str, int]) -> np.ndarray:
        """The targets of about these sizes; failing that, those whose fixed sets come nearest."""
        gaps = {name: abs(self.examples.sizes[name] - size) for name, size in sizes.items()}
        nothing = np.zeros(self.examples.files)
        gap = sum((gaps[name] / np.maximum(self.examples.sizes[name], 1) for name in gaps), nothing)
        if gap.min() > ABOUT_THE_SAME:
            gap = sum((gaps[name] for name in self.fixed if name in gaps), nothing)
        return np.flatnonzero(gap == gap.min())

    def sizes(self, template: int, wanted: Mapping[str, int]) -> dict[str, int]:
        own = {name: int(sizes[template]) for name, sizes in self.examples.sizes.items()}
        sizes = {name: own[name] if name in self.fixed else wanted.get(name, own[name]) for name in own}
        return sizes | {
            name: own[name] + sizes[leader] - own[leader] for name, leader in self.followers.items()
        }

    def scaling(self, template: int, wanted: Mapping[str, int]) -> Scaling:
        """Worked out on a draw of its own, so that it does not depend on which seed came first."""
        sizes = self.sizes(template, wanted)
        if sizes == self.sizes(template, {}):
            return Scaling({}, 0.0)
        if (key := (template, *sizes.values())) not in self._scalings:
            draft = self._draft(template, Request(sizes), np.random.default_rng(0))
            shaping = self.examples.usage.shaping
            self.tables.level(draft, [name for name in self.adjustable if name not in shaping])
            self._compute_sets(draft.data)
            growths = {name: drawn.growth for name, drawn in draft.members.items()}
            self._scalings[key] = self.rescaler.scaling(template, draft.data, growths)
        return self._scalings[key]

    def _draft(self, template: int, request: Request, rng: np.random.Generator) -> Draft:
        ordered = {law.relation.sets[law.relation.pair[0]] for law in self.relations if law.ordered}
        ordered |= self.tables.graded
        patterned = {name for law in self.relations if law.stays for name in law.relation.sets}
        copied = {name for law in self.relations if law.copied for name in law.relation.sets}
        members, kept = {}, {*self.fixed, *self.inheriting, *copied}
        for name, size in self.sizes(template, request.sizes).items():
            lasting = name in kept or (name in self._lasting and not request.anonymous)
            periods = self.horizons[name].donors(template, size) if name in self.horizons else None
            members[name] = self.member_samplers[name].draw(
                template, size, rng, lasting=lasting, ordered=name in ordered, periods=periods
            )
            if name in self.tables.graded:
                members[name].shuffled = members[name].donors
        for relation in self._relation_profiles:
            if relation.is_one_to_one:
                self._pair_off(relation, template, members, rng)
        draft = Draft(
            template, members, rng, self.examples.files, request.spread, request.anonymous, self.held
        )
        for distances in self.tables.distances.values():
            distances.place(draft)
        for law in self.relations:
            factor = request.factors.get(law.relation.name, 1.0)
            law.draw(draft, factor, patterned, request.ways.get(law.relation.name))
        self.tables.draw(draft)
        if PATTERN not in self.held:
            for bundle in self.bundles:
                bundle.trade_places(draft, self.examples)
        return draft

    def _pair_off(
        self, relation: RelationProfile, template: int, members: dict[str, DrawnSet], rng: np.random.Generator
    ) -> None:
        """A new member's partner takes after its donor's partner, so that the two stay one whole."""
        key, tuples = relation.key[0], relation.tuples[template]
        owners, name = members[relation.sets[key]], relation.sets[1 - key]
        if (
            owners.growth != 1
            and len(members[name]) - members[name].old_size == len(owners) - owners.old_size
        ):
            partners = tuples[np.argsort(tuples[:, key]), 1 - key]
            spare = np.setdiff1d(np.arange(members[name].old_size), partners)
            donors = np.append(spare, partners[owners.donors])
            members[name] = self.member_samplers[name].taking_after(template, donors, rng)

    def _compute_sets(self, data: Data) -> None:
        """A set that ends at a formula follows the tables that were drawn."""
        data.sets.update({name: each.members(data) for name, each in self.model.sets.items()})

    def _apply_table_conditions(self, data: Data) -> None:
        for name, relation in self.model.relations.items():
            for condition in filter(tables_in, conjuncts(relation.within)):
                keys = data.relations[name]
                holds = condition.evaluate(Frame.of(data, relation.indices, keys))
                data.relations[name] = keys.take(np.flatnonzero(holds))

    def _has_structure_of(self, draft: Draft) -> bool:
        examples = self.examples
        if any(
            len(each.labels) != examples.sizes[name][draft.template] for name, each in draft.data.sets.items()
        ):
            return False
        for name, keys in draft.data.relations.items():
            known, columns = examples.data.relations[name], keys.columns
            same_count = len(keys) == np.count_nonzero(known.columns[0] == draft.template)
            if not same_count or (known.find([columns[0] + draft.template, *columns[1:]]) < 0).any():
                return False
        return True

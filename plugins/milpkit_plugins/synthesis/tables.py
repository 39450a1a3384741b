"""Chooses how each table is drawn, and draws them all."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import Protocol

import numpy as np

from milpkit_plugins.algebra import Entries, Keys, Table
from milpkit_plugins.algebra.keys import MIXER, Columns

from .distances import Distances
from .draft import Draft
from .examples import Examples
from .fresh import Fresh
from .invariants import Balance, FixedTotal, Monotonicity, Ordering, Peak
from .lasting import Constant, Copied, Lasting, Scalar
from .scattered import Scattered
from .table.domain import is_scalable
from .table_profile import TableProfile

FEWEST_STEPS = 6


class TableLaw(Protocol):
    def draw(self, draft: Draft, keys: Keys) -> np.ndarray: ...

    def describe(self) -> str:
        """Words for how it varies; none if it does not."""


class Tables:
    def __init__(
        self, examples: Examples, profiles: Mapping[str, TableProfile], bundled: Collection[str]
    ) -> None:
        self.examples, self.profiles, self.bundled = examples, profiles, bundled
        self.varying = {name: table for name, table in profiles.items() if not table.constant}
        self._laws: dict[bool, dict[str, TableLaw]] = {}

    @cached_property
    def distances(self) -> dict[str, Distances]:
        profiles = [table for table in self.profiles.values() if not self.is_listed(table)]
        return {table.name: law for table in profiles if (law := Distances.of(table, profiles))}

    def laws(self, anonymous: bool = False) -> dict[str, TableLaw]:
        """In the order of drawing, so that a table can follow those before it."""
        if anonymous not in self._laws:

            def priority(table: TableProfile) -> tuple[bool, bool, int, bool]:
                settled = table.name in self.bundled or (table.lasts and not anonymous)
                is_plain_distance = table.name in self.distances and not self.distances[table.name].weight
                return not settled, not is_plain_distance, len(table.sets), not table.constraining

            order = sorted(self.profiles.values(), key=priority)
            laws = self._laws[anonymous] = {}
            for table in order:
                laws[table.name] = self._law(table, laws, anonymous)
        return self._laws[anonymous]

    def _law(self, table: TableProfile, earlier: Mapping[str, TableLaw], anonymous: bool) -> TableLaw:
        if table.constant:
            return Constant(table)
        if not table.sets:
            return Scalar(table)
        if table.name in self.distances:
            return self.distances[table.name]
        lasts = table.lasts and not anonymous
        if table.name in self.bundled or (self.is_listed(table) and not (lasts and not table.is_seen_once)):
            return Copied(table)
        if lasts:
            return Lasting(table, list(self.varying.values()))
        # A whole member's values would give that member away.
        fresh = [law for law in earlier.values() if isinstance(law, Fresh) and not anonymous]
        return Scattered.of(table) or Fresh(table, [self.profiles[name] for name in earlier], fresh)

    def is_listed(self, table: TableProfile) -> bool:
        """Whether its entries belong to a pattern that no rule explains."""
        relations = [self.examples.model.relations[name] for name in table.key_rule.relations]
        listed = any(each.listed and len(each.indices) == len(table.sets) for each in relations)
        return listed or table.name in self.bundled

    @cached_property
    def totals(self) -> dict[str, FixedTotal]:
        profiles = [table for table in self.profiles.values() if not self.is_listed(table)]
        return {table.name: total for table in profiles if (total := FixedTotal.find(table))}

    @cached_property
    def balances(self) -> list[Balance]:
        found = itertools.starmap(Balance.find, itertools.combinations(self.profiles.values(), 2))
        return [balance for balance in found if balance]

    @cached_property
    def _rules(self) -> dict[str, list[Monotonicity | Peak | Ordering]]:
        varied = [table for table in self.varying.values() if not self.is_listed(table)]
        others = [table for table in self.profiles.values() if len(table.values)]
        return {
            table.name: [*Monotonicity.find(table), *Peak.find(table), *Ordering.find(table, others)]
            for table in varied
        }

    @cached_property
    def graded(self) -> set[str]:
        """The sets along which the lines of some table only rise or fall, such as price brackets."""
        rules = [rule for rules in self._rules.values() for rule in rules if isinstance(rule, Monotonicity)]
        return {rule.table.sets[rule.axis] for rule in rules if len(rule.table.sets) > 1}

    def draw(self, draft: Draft) -> None:
        """Fills the draft's tables, at the template's scale whatever the sizes."""
        data, laws = draft.data, self.laws(draft.anonymous)
        for name, law in sorted(laws.items(), key=lambda item: item[0] not in draft.held):
            keys = self.profiles[name].keys_for(draft)
            if name in draft.held:
                data.tables[name] = Entries(keys, self.profiles[name].inherited(draft, keys))
                continue
            values = law.draw(draft, keys).astype(float) if len(keys) else np.empty(0)
            data.tables[name] = Entries(keys, values)
            for rule in self._rules.get(name, ()):
                if not isinstance(rule, Ordering) or rule.other.name in data.tables:
                    rule.restore(draft)
        # What is left: a table that was drawn before the one it must stay below.
        for name, rules in self._rules.items():
            if name in draft.held or (self.profiles[name].stays and not draft.anonymous):
                continue
            for rule in rules:
                if isinstance(rule, Ordering):
                    rule.restore(draft)
        for name in sorted(self.examples.usage.shaping.difference(draft.held)):
            self._keep_in_horizon(draft, self.profiles[name])
        data.supply = partial(_imputed, data.tables, self.profiles, int(draft.rng.integers(2**31)))

    def _keep_in_horizon(self, draft: Draft, table: TableProfile) -> None:
        """Lags and lengths stay within what was seen. Dates stretch with their horizon."""
        entries = draft.data.tables[table.name]
        if not table.has_infinities:
            entries.values = np.clip(entries.values, table.domain.low, table.domain.high)
        horizon = draft.members.get(self.examples.usage.moments.get(table.name, ""))
        if horizon is not None and horizon.growth != 1 and horizon.old_size > 1:
            first, stretch = horizon.numbers[0], (len(horizon) - 1) / (horizon.old_size - 1)
            entries.values = np.rint(first + (entries.values - first) * stretch)

    def level(self, draft: Draft, names: Iterable[str]) -> None:
        """Gives these tables exactly the template's means."""
        for name in names:
            table, entries = self.profiles[name], draft.data.tables[name]
            own = table.of_file(draft.template).values
            # Entries that the model never reads, such as a coal plant's sunshine, do not count.
            drawn = entries.values[table.is_read(draft, entries.keys)]
            own, drawn = (abs(values[np.isfinite(values)]) for values in (own, drawn))
            if own.any() and drawn.any():
                entries.values = entries.values * own[own > 0].mean() / drawn[drawn > 0].mean()

    def scale(self, draft: Draft, chosen: Mapping[str, float], needed: Mapping[str, float]) -> None:
        """By the factors that the user has `chosen`, and those `needed` to keep limits in step with loads."""
        factors = {name: chosen.get(name, 1.0) * needed.get(name, 1.0) for name in self.profiles}
        for name, table in self.profiles.items():
            entries = draft.data.tables[name]
            if factors[name] != 1:
                entries.values = _scaled(
                    entries.values, factors[name], table, table.constraining and chosen.get(name, 1) == 1
                )
            if name in self.totals and len(entries.values) and name not in draft.held:
                self.totals[name].restore(draft.data, factors)
        for balance in self.balances:
            balance.restore(draft.data, chosen, draft.held)


def _scaled(values: np.ndarray, factor: float, table: TableProfile, may_be_rough: bool) -> np.ndarray:
    """A factor that `may_be_rough` keeps a coarse grid, such as hundreds, if values span enough steps."""
    step = table.domain.step
    if not (may_be_rough and factor * np.median(abs(table.finite)) >= FEWEST_STEPS * step):
        # A rate of 1.5 is not tied to halves, nor one of 0.9 to tenths, as a count is to whole numbers.
        step = min(step, 0.01) if step < 1 else 1
    domain = replace(table.domain, step=step)
    scalable, scaled = is_scalable(values), values.copy()
    scaled[scalable] = domain.round(values[scalable] * factor)
    return np.clip(scaled, -1, 1) if table.is_share else scaled


def _imputed(
    tables: Mapping[str, Entries],
    profiles: Mapping[str, TableProfile],
    salt: int,
    table: Table,
    columns: Columns,
) -> np.ndarray:
    """For keys that were not foreseen: another entry's value, and the same one whenever it is asked for."""
    codes = np.full(len(columns[0]), salt)
    for column in columns:
        codes = (codes + column) * MIXER
        codes ^= codes >> 29
    known = next((v for v in (tables[table.name].values, profiles[table.name].values) if len(v)), np.zeros(1))
    return known[codes % len(known)]

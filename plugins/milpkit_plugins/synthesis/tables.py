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
from .fresh import Fresh, Scattered
from .invariants import Balance, Ordering, Total, Trend
from .lasting import Constant, Copied, Lasting, Scalar
from .sheets import Sheet


class Law(Protocol):
    def draw(self, draft: Draft, keys: Keys) -> np.ndarray: ...

    def describe(self) -> str:
        """Words for how it varies; none if it does not."""


class Tables:
    def __init__(self, examples: Examples, sheets: Mapping[str, Sheet], bundled: Collection[str]) -> None:
        self.examples, self.sheets, self.bundled = examples, sheets, bundled
        self._laws: dict[bool, dict[str, Law]] = {}

    @cached_property
    def distances(self) -> dict[str, Distances]:
        sheets = [sheet for sheet in self.sheets.values() if not self.is_listed(sheet)]
        return {sheet.name: law for sheet in sheets if (law := Distances.of(sheet))}

    def laws(self, anonymous: bool = False) -> dict[str, Law]:
        """In the order of drawing, so that a table can follow those before it."""
        if anonymous not in self._laws:

            def turn(sheet: Sheet) -> tuple[bool, bool, int, bool]:
                settled = sheet.name in self.bundled or (sheet.lasts and not anonymous)
                return not settled, sheet.name not in self.distances, len(sheet.sets), not sheet.constraining

            order = sorted(self.sheets.values(), key=turn)
            self._laws[anonymous] = {s.name: self._law(s, order[:k], anonymous) for k, s in enumerate(order)}
        return self._laws[anonymous]

    def _law(self, sheet: Sheet, earlier: list[Sheet], anonymous: bool) -> Law:
        if sheet.constant:
            return Constant(sheet)
        if not sheet.sets:
            return Scalar(sheet)
        if sheet.name in self.distances:
            return self.distances[sheet.name]
        lasts = sheet.lasts and not anonymous
        if sheet.name in self.bundled or (self.is_listed(sheet) and not (lasts and self.examples.files > 1)):
            return Copied(sheet)
        return Lasting(sheet) if lasts else Scattered.of(sheet) or Fresh(sheet, earlier)

    def is_listed(self, sheet: Sheet) -> bool:
        relations = [self.examples.model.relations[name] for name in sheet.relations]
        listed = any(each.listed and len(each.indices) == len(sheet.sets) for each in relations)
        return listed or sheet.name in self.bundled

    @cached_property
    def totals(self) -> dict[str, Total]:
        sheets = [sheet for sheet in self.sheets.values() if not self.is_listed(sheet)]
        return {sheet.name: total for sheet in sheets if (total := Total.find(sheet))}

    @cached_property
    def balances(self) -> list[Balance]:
        found = itertools.starmap(Balance.find, itertools.combinations(self.sheets.values(), 2))
        return [balance for balance in found if balance]

    @cached_property
    def _rules(self) -> dict[str, list[Trend | Ordering]]:
        varied = [sheet for sheet in self.sheets.values() if not sheet.constant and not self.is_listed(sheet)]
        others = [sheet for sheet in self.sheets.values() if len(sheet.values)]
        return {sheet.name: [*Trend.find(sheet), *Ordering.find(sheet, others)] for sheet in varied}

    @cached_property
    def graded(self) -> set[str]:
        """The sets along which the lines of some table only rise or fall, such as price brackets."""
        rules = [rule for rules in self._rules.values() for rule in rules if isinstance(rule, Trend)]
        return {rule.sheet.sets[rule.axis] for rule in rules if len(rule.sheet.sets) > 1}

    def draw(self, draft: Draft) -> None:
        """At the template's scale."""
        data, laws = draft.data, self.laws(draft.anonymous)
        for name, law in sorted(laws.items(), key=lambda item: item[0] not in draft.held):
            if name in draft.held:
                data.tables[name] = self.sheets[name].of_file(draft.template)
                continue
            keys = self.sheets[name].keys_for(draft)
            data.tables[name] = Entries(
                keys, law.draw(draft, keys).astype(float) if len(keys) else np.empty(0)
            )
            for rule in self._rules.get(name, ()):
                if isinstance(rule, Trend) or rule.other.name in data.tables:
                    rule.restore(data)
        # What is left: a table that was drawn before the one it must stay below.
        for name, rules in self._rules.items():
            if name in draft.held or (self.sheets[name].stays and not draft.anonymous):
                continue
            for rule in rules:
                if isinstance(rule, Ordering):
                    rule.restore(data)
        for name in sorted(self.examples.usage.shaping.difference(draft.held)):
            self._keep_in_horizon(draft, self.sheets[name])
        data.supply = partial(_stand_in, data.tables, self.sheets, int(draft.rng.integers(2**31)))

    def _keep_in_horizon(self, draft: Draft, sheet: Sheet) -> None:
        """Lags and lengths stay within what was seen. Dates stretch with their horizon."""
        entries = draft.data.tables[sheet.name]
        if len(sheet.finite) == len(sheet.values):
            entries.values = np.clip(entries.values, sheet.domain.low, sheet.domain.high)
        horizon = draft.casts.get(self.examples.usage.moments.get(sheet.name, ""))
        if horizon is not None and horizon.growth != 1 and horizon.old_size > 1:
            first, stretch = horizon.numbers[0], (len(horizon) - 1) / (horizon.old_size - 1)
            entries.values = np.rint(first + (entries.values - first) * stretch)

    def level(self, draft: Draft, names: Iterable[str]) -> None:
        """Gives these tables exactly the template's means."""
        for name in names:
            sheet, entries = self.sheets[name], draft.data.tables[name]
            own, drawn = (
                abs(v[np.isfinite(v)]) for v in (sheet.values[sheet.file == draft.template], entries.values)
            )
            if own.any() and drawn.any():
                entries.values = entries.values * own[own > 0].mean() / drawn[drawn > 0].mean()

    def scale(self, draft: Draft, chosen: Mapping[str, float], needed: Mapping[str, float]) -> None:
        """By the factors that the user has `chosen`, and those `needed` to keep limits in step with loads."""
        factors = {name: chosen.get(name, 1.0) * needed.get(name, 1.0) for name in self.sheets}
        for name, sheet in self.sheets.items():
            entries = draft.data.tables[name]
            if factors[name] != 1:
                entries.values = _scaled(entries.values, factors[name], sheet)
            if name in self.totals and len(entries.values) and name not in draft.held:
                self.totals[name].restore(draft.data, factors)
        for balance in self.balances:
            balance.restore(draft.data, chosen, draft.held)


def _scaled(values: np.ndarray, factor: float, sheet: Sheet) -> np.ndarray:
    step = min(sheet.domain.step, 1)
    # A rate of 1.5 is not tied to halves, nor one of 0.9 to tenths, as a count is to whole numbers.
    domain = replace(sheet.domain, step=min(step, 0.01) if step < 1 else step)
    plain, scaled = np.isfinite(values) & (values != 0), values.copy()
    scaled[plain] = domain.round(values[plain] * factor)
    return np.clip(scaled, -1, 1) if sheet.is_share else scaled


def _stand_in(
    tables: Mapping[str, Entries], sheets: Mapping[str, Sheet], salt: int, table: Table, columns: Columns
) -> np.ndarray:
    """For keys that were not foreseen: another entry's value, and the same one whenever it is asked for."""
    codes = np.full(len(columns[0]), salt)
    for column in columns:
        codes = (codes + column) * MIXER
        codes ^= codes >> 29
    known = next((v for v in (tables[table.name].values, sheets[table.name].values) if len(v)), np.zeros(1))
    return known[codes % len(known)]

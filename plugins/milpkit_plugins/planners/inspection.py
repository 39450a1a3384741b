"""Applies the targets' facts to every instance of a run, and to the moves that a tuner might make."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from milpkit import Formulation, Instance, MilpkitError, Parameter, Plan, Values
from milpkit_plugins.checks.checker import Checker, checker_for
from milpkit_plugins.checks.facts import Change

STEP, SEEDS = 1.5, (4000, 4001, 4002)


@dataclass(frozen=True)
class FactInspector:
    checker: Checker
    formulation: Formulation
    own: Sequence[Values]
    """The settings for the targets' own size."""

    def faults(self, instance: Instance, values: Values) -> list[str]:
        changes = changes_among(self.formulation, [values], self.own)
        return [fact.words for fact in self.checker.broken([instance], changes)]

    def may_move(self, parameter: Parameter, start: Values) -> bool:
        """A number that the author computed, such as a big-M, breaks a fact when it moves by itself."""
        start = self.formulation.resolve(start)
        for factor in (STEP, 1 / STEP):
            values = start | {parameter.name: parameter.nearest(np.multiply(start[parameter.name], factor))}
            if values != start and all(self._spoils(parameter, start, values, seed) for seed in SEEDS):
                return False
        return True

    def _spoils(self, parameter: Parameter, start: Values, values: Values, seed: int) -> bool:
        try:
            moved = self.formulation.build(values, seed)
        except MilpkitError:
            return False  # The tuner hears of a failed trial.
        if self.faults(moved, values):
            return True
        big_ms = self.checker.big_ms(moved) if parameter.role == "data" else []
        return bool(big_ms) and big_ms != self.checker.big_ms(self.formulation.build(start, seed))


def inspector_for(plan: Plan, targets: Sequence[Instance]) -> FactInspector | None:
    """None for a plan that does not claim the targets' facts."""
    if plan.claim not in ("own-model", "variation") or not targets:
        return None
    return FactInspector(checker_for(targets), plan.formulation, plan.checks["own_settings"])


def changes_among(formulation: Formulation, settings: Sequence[Values], own: Sequence[Values]) -> set[Change]:
    """How any of the settings departs from the targets: from all of their `own` sizes, or in its data."""
    own, changes = list(map(formulation.resolve, own)), set[Change]()
    sizes = [p.name for p in formulation.parameters if p.role == "size"]
    usual = {p.name: [p.default] for p in formulation.parameters if p.role == "data"}
    usual |= {p.name: [each[p.name] for each in own] for p in formulation.parameters if p.role == "structure"}
    for values in map(formulation.resolve, settings):
        if not any(all(values[name] == each[name] for name in sizes) for each in own):
            changes.add("size")
        if any(values[name] not in usual[name] for name in usual):
            changes.add("data")
    return changes

"""Makes a fitted formulation state things as the targets do: in their sense, units and way of writing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import numpy as np

from milpkit import Formulation, Instance, Values
from milpkit_plugins.structure.habits import habits_of, plain

from .restated import Restated

SAME_UNITS = 1.25
"""Costs within this factor of the targets' are left as they are drawn."""


def in_the_targets_terms(
    formulation: Formulation, values: Values, held: Values, targets: Sequence[Instance]
) -> Formulation:
    sample, habits = formulation.build(values, 0), habits_of(targets)
    [(sense, _)] = Counter(target.sense for target in targets).most_common(1)
    ours, theirs = _cost_level(sample), float(np.median([_cost_level(target) for target in targets]))
    factor = float(f"{theirs / ours:.2g}") if ours and theirs else 1.0
    if 1 / SAME_UNITS < factor < SAME_UNITS or _sets_costs(held, formulation, values, ours):
        is_alike = sample.sense == sense and not habits
        return formulation if is_alike else Restated(formulation, sense, habits=habits)
    return Restated(formulation, sense, factor, not any((_costs(t) % 1).any() for t in targets), habits)


def _cost_level(instance: Instance) -> float:
    costs = _costs(instance)
    return float(costs.mean()) if len(costs) else 0.0


def _costs(instance: Instance) -> np.ndarray:
    """The sizes of those that are not 0. In `min z` with one row `z = c x`, they are that row's."""
    cost = plain(instance, ["objective_variable"]).cost
    return abs(cost[cost != 0])


def _sets_costs(held: Values, formulation: Formulation, values: Values, level: float) -> bool:
    """Whether the user's own values decide the costs, which a factor would undo."""
    defaults = {p.name: p.default for p in formulation.parameters if p.role == "data" and p.name in held}
    if not defaults:
        return False
    return not np.isclose(_cost_level(formulation.build({**values, **defaults}, 0)), level, rtol=0.05)

"""Makes a fitted formulation state its objective as the targets do: in their sense, and in their units."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import numpy as np

from milpkit import Formulation, Instance, Values

from .restated import Restated

SAME_UNITS = 1.5
"""Costs within this factor of the targets' are left as they are drawn."""


def in_the_targets_terms(
    formulation: Formulation, values: Values, held: Values, targets: Sequence[Instance]
) -> Formulation:
    sample = formulation.build(values, 0)
    [(sense, _)] = Counter(target.sense for target in targets).most_common(1)
    ours, theirs = _cost_level(sample), float(np.median([_cost_level(target) for target in targets]))
    factor = float(f"{theirs / ours:.2g}") if ours and theirs else 1.0
    if 1 / SAME_UNITS < factor < SAME_UNITS or _sets_costs(held, formulation, values, ours):
        return formulation if sample.sense == sense else Restated(formulation, sense)
    return Restated(formulation, sense, factor, all((t.cost == np.round(t.cost)).all() for t in targets))


def _cost_level(instance: Instance) -> float:
    costs = abs(instance.cost[instance.cost != 0])
    return float(costs.mean()) if len(costs) else 0.0


def _sets_costs(held: Values, formulation: Formulation, values: Values, level: float) -> bool:
    """Whether the user's own values decide the costs, which a factor would undo."""
    defaults = {p.name: p.default for p in formulation.parameters if p.role == "data" and p.name in held}
    if not defaults:
        return False
    return not np.isclose(_cost_level(formulation.build({**values, **defaults}, 0)), level, rtol=0.05)

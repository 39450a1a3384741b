"""Data that a formulation would not draw, for options that its usual data leave slack on a tiny instance.

Each twist changes what one of the formulation's helpers returns.
"""

from unittest.mock import patch

import numpy as np
from oracle import build_with_data


def _erratic_pay(pool):
    covers, paid, first, known = pool
    return covers, np.round(paid * np.random.default_rng(0).lognormal(0, 1, len(paid))), first, known


def _one_level(routes):
    return routes * [1, 1, 0]


TWISTS = {
    "rewards": ("integers", np.negative),
    "large numbers": ("integers", lambda drawn: 2 * drawn),
    "huge numbers": ("integers", lambda drawn: 20 * drawn),
    "rewarded lines": ("line_pool", lambda pool: (pool[0], -pool[1])),
    "erratic pay": ("work_pool", _erratic_pay),
    "no days off": (
        "_rotating_roster",
        lambda plan: plan | (~plan.any(axis=2, keepdims=True) & [True, False]),
    ),
    "double shifts": ("_rotating_roster", lambda plan: plan | [True, False]),
    "heavy loads": ("_grid", lambda grid: grid._replace(load=2 * grid.load)),
    "high rates": ("seasonal", lambda rates: 2 * rates),
    "all at once": ("_in_turn", np.zeros_like),
    "one level": ("_known_routes", _one_level),
}


def build_twisted(formulation, twist=None, **parameters):
    """`build_with_data`, with the named twist if there is one."""
    if twist is None:
        return build_with_data(formulation, **parameters)
    (name, change), module = TWISTS[twist], formulation.function.__globals__
    helper = module[name]
    with patch.dict(module, {name: lambda *arguments, **keywords: change(helper(*arguments, **keywords))}):
        return build_with_data(formulation, **parameters)

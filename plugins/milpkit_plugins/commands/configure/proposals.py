"""New settings to race: the leader with one parameter changed, as in ParamILS (Hutter et al., 2009)."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from milpkit import SolverSpace
from milpkit_plugins.commands.configure.cases import Setting


def at_limit(space: SolverSpace) -> SolverSpace:
    choices = {**space.choices, **space.limit_choices}
    return replace(space, choices=choices, portfolio=space.limit_portfolio or space.portfolio)


def setting_of(space: SolverSpace, values: Mapping[str, str]) -> Setting:
    return tuple(sorted((name, value) for name, value in values.items() if value != space.choices[name][0]))


def untried_neighbours(
    space: SolverSpace, leader: Setting, tried: Collection[Setting], rng: np.random.Generator
) -> list[Setting]:
    """In a random order, but first the changes by which the portfolio's members differ from each other."""
    changes = [(name, value) for name, values in space.choices.items() for value in values]
    in_portfolio = {
        name: {member.get(name, values[0]) for member in space.portfolio}
        for name, values in space.choices.items()
    }
    ordered = sorted(
        (changes[k] for k in rng.permutation(len(changes))),
        key=lambda change: change[1] not in in_portfolio[change[0]],
    )
    neighbours = (setting_of(space, dict([*leader, change])) for change in ordered)
    return [setting for setting in neighbours if setting != leader and setting not in tried]

import itertools
from functools import cache

import numpy as np
import pytest
from options import each_option
from oracle import optimum

from milpkit_plugins.libraries.builtin.automated_planning import automated_planning


@each_option(
    automated_planning, state_variables=4, values=3, steps=3, effects=1, actions_per_variable=2, goal_share=1
)
def test_plans_match_a_state_space_search(instance, d):
    def moves(state):
        """Sets of actions of which none changes what another changes or watches."""
        ready = np.flatnonzero((state[d.changed] == d.old).all(axis=1) & (state[d.watched] == d.required))
        for count in range(2 if d.sequential else 4):
            for actions in map(list, itertools.combinations(ready, count)):
                changed = d.changed[actions].ravel()
                if len(set(changed) - set(d.watched[actions])) == len(changed):
                    jumps = np.bincount(changed, d.jump[actions].ravel(), 4)
                    yield (state + jumps) % 3, d.cost[actions].sum()

    @cache
    def cost_from(step, state, fuel):
        if step == d.steps:
            missed = (state != d.history[-1])[d.goal].sum()
            return d.max_cost * missed if d.soft_goals or not missed else np.inf
        return min(
            cost + cost_from(step + 1, tuple(after), min(2 * d.max_cost, fuel + d.max_cost - cost) * d.fuel)
            for after, cost in moves(np.array(state))
            if cost <= fuel + d.max_cost or not d.fuel
        )

    assert optimum(instance) == pytest.approx(cost_from(0, tuple(d.history[0]), 0))

import numpy as np
import pytest
from oracle import build_with_data, optimum

from milpkit_plugins.libraries.builtin.automated_planning import automated_planning


@pytest.mark.parametrize("binary_changes", [False, True])
def test_sequential_plans_match_a_state_space_search(binary_changes):
    instance, d = build_with_data(
        automated_planning,
        state_variables=4,
        values=3,
        steps=4,
        actions_per_variable=20,
        sequential=True,
        binary_changes=binary_changes,
    )
    cheapest = {tuple(d.history[0]): 0}
    for _ in range(4):
        for known, spent in list(cheapest.items()):
            state = np.array(known)
            applicable = (state[d.changed] == d.old).all(axis=1) & (state[d.watched] == d.required)
            for action in np.flatnonzero(applicable):
                after = state.copy()
                after[d.changed[action]] = (d.old[action] + d.jump[action]) % 3
                cheapest[tuple(after)] = min(cheapest.get(tuple(after), np.inf), spent + d.cost[action])
    goal = tuple(d.history[-1, :2])
    assert optimum(instance) == pytest.approx(
        min(cost for state, cost in cheapest.items() if state[:2] == goal)
    )

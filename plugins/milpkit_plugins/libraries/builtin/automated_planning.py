"""Automated planning: a sequence of actions that turns an initial state into a goal."""

import numpy as np
from numpy.random import Generator

from milpkit import Instance, Model, concatenate, data, formulation, option, size
from milpkit.sampling import integers, one_hot, subsets


@formulation(
    "automated-planning",
    reference="van den Briel, Vossen and Kambhampati (2005), Reviving integer programming approaches for "
    "AI planning: a branch-and-cut framework",
)
def automated_planning(
    rng: Generator,
    state_variables: int = size(8, 3, 1000),
    values: int = size(4, 2, 50),
    steps: int = size(6, 2, 200),
    actions_per_variable: int = size(5, 1, 200),
    effects: int = size(2, 1, 6),
    goal_share: float = size(0.6, 0.05, 1),
    max_cost: int = data(10, 1, 10_000),
    sequential: bool = option("at most one action is taken in each step"),
    binary_changes: bool = option("state change variables are declared binary", default=True),
    soft_goals: bool = option("goals may be given up at a penalty"),
    fuel: bool = option("actions draw on a numeric resource that refills slowly"),
) -> Instance:
    """Classical AI planning with state change flows. Each state variable follows a path through its values
    over the steps; actions cause the changes and need other variables to persist. Reach the goal at the least
    cost."""
    actions = steps + actions_per_variable * state_variables
    scope = rng.permuted(subsets(rng, actions, state_variables, effects + 1), axis=1)
    changed, watched = scope[:, :-1], scope[:, -1]
    jump = rng.integers(1, values, changed.shape)
    history = np.tile(rng.integers(values, size=state_variables), (steps + 1, 1))
    for step in range(steps):  # The first actions form a plan.
        history[step + 1 :, changed[step]] = (history[step, changed[step]] + jump[step]) % values
    # Every action applies at some point of that plan, so detours and short cuts abound.
    moment = np.arange(actions) % steps
    old, required = history[moment[:, None], changed], history[moment, watched]
    goal = np.arange(max(1, round(goal_share * state_variables)))
    facts = state_variables * values
    leaves, enters = changed * values + old, changed * values + (old + jump) % values
    arcs, arc = np.unique((leaves * facts + enters).ravel(), return_inverse=True)
    tail, head = np.divmod(arcs, facts)
    true = one_hot(history, values).reshape(steps + 1, facts).T
    cost = integers(rng, max_cost, actions)

    model = Model()
    taken = model.binary((actions, steps), name="taken")
    changes = model.variables(
        (len(arcs), steps), 0, 1, integral=binary_changes, name="changes", labels=[(tail, head), None]
    )
    persists = model.variables((facts, steps), 0, 1, integral=binary_changes, name="persists")
    causes = taken[np.arange(actions).repeat(changed.shape[1])].sum_by(arc, len(arcs))
    model.add(changes == causes, name="caused", labels=[(tail, head), None])
    model.add(taken <= persists[watched * values + required], name="precondition")
    holds_after = persists + changes.sum_by(head, facts)
    model.add(
        persists + changes.sum_by(tail, facts) == concatenate([true[:, :1], holds_after[:, :-1]], axis=1),
        name="state",
    )
    reached = holds_after[goal * values + history[-1, goal], -1]
    if not soft_goals:
        model.add(reached == 1, name="goal")
    if sequential:
        model.add(taken.sum(axis=0) <= 1, name="sequential")
    if fuel:
        level = model.continuous(steps, 0, 2 * max_cost, name="level")
        model.add(level <= level.shift() + max_cost - cost @ taken, name="fuel")
    model.minimize((cost @ taken).sum() + max_cost * (1 - reached).sum())

    model.start(taken, np.eye(actions, steps))
    model.start(changes, model.value(causes))
    model.start(persists, true[:, :-1] & true[:, 1:])
    return model.build()

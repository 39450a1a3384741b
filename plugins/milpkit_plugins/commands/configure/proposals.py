"""New settings to race, from Optuna's tree-structured Parzen estimator."""

from __future__ import annotations

from collections.abc import Mapping

from milpkit import SolverSpace
from milpkit_plugins.commands.configure.cases import Setting

TRIES = 5
"""For each proposal wanted, since the estimator often repeats itself."""


def setting_of(space: SolverSpace, values: Mapping[str, str]) -> Setting:
    return tuple(sorted((name, value) for name, value in values.items() if value != space.choices[name][0]))


def propose(space: SolverSpace, losses: Mapping[Setting, float], count: int, seed: int) -> list[Setting]:
    """Up to `count` untried settings. The study is made anew, since each race revises the losses."""
    import optuna

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    ranges: dict[str, optuna.distributions.BaseDistribution] = {
        name: optuna.distributions.CategoricalDistribution(values) for name, values in space.choices.items()
    }
    defaults = {name: values[0] for name, values in space.choices.items()}
    sampler = optuna.samplers.TPESampler(n_startup_trials=0, multivariate=True, seed=seed % 2**32)
    study = optuna.create_study(sampler=sampler)
    study.add_trials(
        optuna.trial.create_trial(params=defaults | dict(setting), distributions=ranges, value=loss)
        for setting, loss in losses.items()
    )
    proposals: list[Setting] = []
    for _ in range(TRIES * count):
        setting = setting_of(space, study.ask(ranges).params)
        if setting not in losses and setting not in proposals:
            proposals.append(setting)
            if len(proposals) == count:
                break
    return proposals

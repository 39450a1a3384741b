"""What every tuner must do. Trials come from a made-up effort curve, so no solver runs."""

import contextlib
import json
from collections.abc import Callable
from functools import partial
from typing import ClassVar, TypeAlias

import pytest

from milpkit.errors import MilpkitError
from milpkit.extension.tuning import Goal, Trial, Tuner
from milpkit.model.parameters import Parameter, Values
from milpkit.testing.suite import Suite

PARAMETERS = (
    Parameter("items", "size", 40, 2, 2000),
    Parameter("tightness", "data", 0.5, 0, 1),
    Parameter("weights", "data", (10, 50), 1, 1000),
)
START = {parameter.name: parameter.default for parameter in PARAMETERS} | {"linking": "strong", "periods": 7}
Factory: TypeAlias = Callable[..., Tuner]


class TunerSuite(Suite):
    goal: ClassVar[Goal] = Goal(target=20.0, trials=12)
    """Override it for a tuner that aims at no target."""

    @pytest.fixture
    def tuner(self) -> Factory:
        """Makes a tuner from the keywords `parameters`, `start`, `goal` and `seed`."""
        return partial(self.make, "tuner")

    def start(self, factory: Factory, seed: int = 0) -> Tuner:
        return factory(parameters=PARAMETERS, start=dict(START), goal=self.goal, seed=seed)

    def solved(self, values: Values, number: int) -> Trial:
        effort, nonzeros = (values["items"] / 20) ** 2 * (0.5 + values["tightness"]), 10 * values["items"]
        outcome = "solved" if effort < self.goal.time_limit else "limit"
        effort = min(effort, self.goal.time_limit)
        return Trial(values, number, outcome, effort, nonzeros, True, effort)  # type: ignore[arg-type]

    def search(self, tuner: Tuner, run: Callable[[Values, int], Trial]) -> list[Trial]:
        told: list[Trial] = []
        while len(told) < (self.goal.trials or 100) and (batch := tuner.ask()):
            for values in batch:
                told.append(run(values, len(told)))
                tuner.tell(told[-1])
        return told

    def test_proposals_are_complete_valid_and_plain(self, tuner: Factory) -> None:
        told = self.search(self.start(tuner), self.solved)
        assert len({json.dumps(dict(trial.parameters), allow_nan=False) for trial in told}) > 1
        for trial in told:
            checked = {p.name: p.check(trial.parameters[p.name]) for p in PARAMETERS}
            assert trial.parameters == START | checked

    def test_the_same_seed_and_trials_give_the_same_proposals(self, tuner: Factory) -> None:
        first, again = (self.search(self.start(tuner, seed=3), self.solved) for _ in range(2))
        assert first == again

    def test_nothing_is_best_before_any_trial(self, tuner: Factory) -> None:
        assert not self.start(tuner).best()

    def test_the_best_are_told_trials_that_did_not_fail(self, tuner: Factory) -> None:
        def run(values: Values, number: int) -> Trial:
            return Trial(values, number, "failed") if number % 3 == 1 else self.solved(values, number)

        searching = self.start(tuner)
        told = self.search(searching, run)
        assert searching.best()
        assert all(trial in told and trial.outcome != "failed" for trial in searching.best())

    @pytest.mark.parametrize("outcome", ["failed", "infeasible", "oversized"])
    def test_a_hopeless_search_keeps_nothing(self, tuner: Factory, outcome: str) -> None:
        searching = self.start(tuner)
        with contextlib.suppress(MilpkitError):
            self.search(searching, lambda values, number: Trial(values, number, outcome))  # type: ignore[arg-type]
        assert not searching.best()

"""A tool's habits: each can be undone and written back, and neither changes the problem."""

import numpy as np
import pytest
from toy_library import cover, knapsacks, lots

import milpkit
from milpkit import Toolkit, load_targets
from milpkit_plugins.structure.habits import HABITS, habits_of, plain, written_with

MODELS = [lots.build({"periods": 4, "products": 2}), knapsacks.build({"items": 6, "sacks": 3})]
each_habit = pytest.mark.parametrize("habits", [*([name] for name in HABITS), list(HABITS)], ids=" ".join)


@each_habit
def test_a_habit_keeps_the_optimum_and_is_undone(habits):
    for model in MODELS:
        written = written_with(model, habits)
        assert milpkit.solve(written).objective == pytest.approx(milpkit.solve(model).objective)
        assert plain(written).digest() == model.digest()
    written = written_with(MODELS[0], habits)
    assert written.size != MODELS[0].size and written.is_feasible(written.point)


def test_a_plain_model_has_no_habits():
    assert habits_of(MODELS) == () and plain(MODELS[0]) is MODELS[0]


def test_a_variable_that_costs_something_is_no_slack():
    written = written_with(MODELS[1], ["slack_variables"])
    written.cost[MODELS[1].size.variables :] = np.arange(1, 1 + MODELS[1].size.constraints)
    assert plain(written) is written


@each_habit
@pytest.mark.usefixtures("toys")
def test_a_disguised_model_is_close_and_its_instances_are_written_alike(habits):
    written = written_with(lots.build({"periods": 12}), habits)
    [found] = milpkit.retrieve(written, embedder="profile", library="toys")
    assert (found.verdict, found.matches[0].formulation) == ("close", lots)
    plan = milpkit.plan(load_targets(written), Toolkit(embedder="profile", library="toys"))
    assert plan.verdict == "close"
    assert plan.formulation.build(plan.settings[0]).size == pytest.approx(written.size, rel=0.15)


def test_the_plainer_of_two_equal_formulations_leads_and_both_are_named(monkeypatch):
    dressed = milpkit.formulation("dressed", family="crew-scheduling")(cover.function)

    class Both:
        def formulations(self, targets=()):
            return [dressed, cover, lots]

        def specialisation(self, formulation):
            return formulation is dressed

    monkeypatch.setattr(Toolkit, "load_libraries", lambda self: {"builtin": Both()})
    [found] = milpkit.retrieve(cover.build(), embedder="profile")
    assert [match.formulation for match in found.matches] == [cover, dressed, lots]
    assert found.same_matrix == ["crew-scheduling"]

"""How the default planner chooses among libraries."""

import json
from dataclasses import replace

import numpy as np
import pytest
import toy_library
from toy_library import cover, knapsacks, lots

import milpkit
from milpkit import MilpkitError, Parameter, Plugin, Toolkit, load_targets
from milpkit.testing.instances import dense
from milpkit_plugins.checks.checker import Checker
from milpkit_plugins.planners.probing.prober import Prober

pytestmark = pytest.mark.usefixtures("toys")
TARGETS = load_targets(lots.build({"periods": 12}))


class Tailored(milpkit.Formulation):
    family = description = reference = "tailored"

    def __init__(self, name, model=lots, explained=0.0, knob="knob"):
        self.name, self.model, self.explained = name, model, explained
        self.parameters = (Parameter(knob, "data", 1, 0, 9),)

    def make(self, values, rng):
        return self.model.build({"periods": 12} if self.model is lots else {}, rng)

    def source(self):
        return ""

    def fit(self, targets, scale):
        return [{}]


class Tailoring:
    """Offers a formulation, or raises an error."""

    def __init__(self, offer, costly=False):
        self.offer, self.costly, self.asked = offer, costly, False

    def formulations(self, targets=()):
        return []

    def tailor(self, targets):
        self.asked = True
        if isinstance(self.offer, Exception):
            raise self.offer
        return [self.offer]


@pytest.fixture
def toolkit(monkeypatch):
    """A toolkit with these libraries, in this order. None stands for the toys."""

    def make(embedder="profile", **libraries):
        for name, library in libraries.items():
            made = library or toy_library.Toys()
            monkeypatch.setattr(toy_library, name, lambda made=made: made, raising=False)

        class Hooks:
            @milpkit.hookimpl
            def milpkit_libraries(self):
                return [Plugin(name, "", f"toy_library:{name}") for name in libraries]

        milpkit.register(Hooks())
        return Toolkit(embedder=embedder, library=list(libraries))

    return make


def outcomes(plan):
    return {entry["library"]: entry["outcome"] for entry in plan.considered}


def test_the_earliest_explanation_is_taken_with_no_embedder_and_no_costly_library(toolkit):
    slow = Tailoring(Tailored("slow", explained=1.0), costly=True)
    first, second = (Tailoring(Tailored(name, explained=share)) for name, share in (("a", 0.9), ("b", 1.0)))
    plan = milpkit.plan(TARGETS, toolkit("not installed", held=None, slow=slow, first=first, second=second))
    assert (plan.formulation.name, plan.verdict) == ("a", "derived")
    assert "place 90%" in plan.reason
    assert not slow.asked and outcomes(plan)["slow"] == "not asked"


def test_an_explanation_gives_way_if_it_cannot_build_or_lacks_a_parameter(toolkit):
    chosen = toolkit(
        broken=Tailoring(Tailored("broken", None, 1.0, "wanted")),
        lacking=Tailoring(Tailored("lacking", explained=1.0)),
        knowing=Tailoring(Tailored("knowing", explained=0.95, knob="wanted")),
    )
    plan = milpkit.plan(TARGETS, chosen, parameters={"wanted": "3"})
    assert outcomes(plan) == {"broken": "refused", "lacking": "passed over", "knowing": "taken"}
    assert plan.settings == ({"wanted": 3},)
    with pytest.raises(MilpkitError, match="wanted is a whole number from 0 to 9"):
        milpkit.plan(TARGETS, chosen, parameters={"wanted": "30"})
    with pytest.raises(MilpkitError, match="Unknown lacking parameter 'wonted'"):
        milpkit.plan(TARGETS, chosen, parameters={"wonted": "3"})


@pytest.mark.parametrize("formulation", [None, "mine"])
def test_anonymity_without_a_recovered_model_is_refused_in_its_own_words(toolkit, formulation):
    chosen = toolkit(declining=Tailoring(MilpkitError("No names.")), giving=Tailoring(Tailored("mine")))
    with pytest.raises(
        MilpkitError, match="need a model that was recovered from your files, and mine is not"
    ):
        milpkit.plan(TARGETS, chosen, formulation=formulation, parameters={"anonymous": "true"})


def test_refusals_are_recorded_and_the_best_sample_wins(toolkit, tmp_path, caplog):
    chosen = toolkit(
        declining=Tailoring(MilpkitError("The files have no names.")),
        faulty=Tailoring(KeyError("oops")),
        unlike=Tailoring(Tailored("unlike", cover)),
        alike=Tailoring(Tailored("alike"), costly=True),
    )
    run = milpkit.generate(TARGETS, library=chosen.library, count=1, out=tmp_path)
    assert run.formulation == "alike" and "structure 1.00" in run.reason and "for unlike" in run.reason
    declining, faulty, unlike, alike = json.loads((tmp_path / "run.json").read_text())["considered"]
    assert (declining["why"], faulty["why"]) == ("The files have no names.", "KeyError: 'oops'")
    assert unlike["sample"]["structure"] < 0.5 < alike["sample"]["structure"]
    assert "Not using faulty" in caplog.text


def test_a_library_that_cannot_list_itself_hides_no_other(toolkit):
    faulty = Tailoring(MilpkitError("No."))
    faulty.formulations = lambda targets=(): 1 / 0
    chosen = toolkit(faulty=faulty, held=None)
    assert milpkit.plan(TARGETS, chosen).formulation is lots
    assert milpkit.plan([], chosen, formulation="toy-lots").formulation is lots


def test_a_poor_tailored_offer_loses_to_a_better_fit(toolkit):
    target = knapsacks.build({"splittable": True})
    target = replace(target, row_lower=np.where(np.arange(35) < 15, target.row_upper, -np.inf), point=None)
    plan = milpkit.plan(load_targets(target), toolkit(poor=Tailoring(Tailored("poor")), held=None))
    assert plan.formulation.name == "toy-knapsacks" and outcomes(plan)["poor"] == "passed over"


def test_when_every_library_refuses_each_reason_is_given(toolkit):
    chosen = toolkit(one=Tailoring(MilpkitError("No names.")), two=Tailoring(MilpkitError("No point.")))
    with pytest.raises(MilpkitError, match=r"no usable formulation.*\n  one: No names.\n  two: No point."):
        milpkit.plan(TARGETS, chosen)


def test_a_tailored_formulation_is_found_by_name_and_sees_the_held_values(toolkit):
    offer = Tailored("mine")
    offer.fit_around = lambda targets, scale, held: seen.append((scale, held)) or [{"knob": 1}]
    seen, chosen = [], toolkit(declining=Tailoring(MilpkitError("No.")), giving=Tailoring(offer))
    plan = milpkit.plan(TARGETS, chosen, formulation="mine", parameters={"knob": "7"}, scale=2)
    assert (seen, plan.settings) == ([(2, {"knob": 7})], ({"knob": 7},))


@pytest.mark.parametrize(
    ("target", "status"),
    [
        (dense([1, 1], [[2, 2]], row_lower=3, row_upper=3, upper=5, integral=True), "infeasible"),
        (dense([-1, 0], [[1, -1]], row_upper=1, integral=True), "unbounded"),
    ],
)
def test_an_unsound_target_is_named_and_gets_no_good_verdict(toolkit, caplog, target, status):
    chosen = toolkit(giving=Tailoring(Tailored("mine", explained=1.0)))
    plan = milpkit.plan([milpkit.Target("mine.lp", target)], chosen)
    assert plan.verdict == "none" and f"mine.lp is {status}" in plan.reason
    assert f"mine.lp is {status}" in caplog.text


def test_an_explanation_gives_way_if_no_point_of_it_is_found(toolkit, probes, monkeypatch):
    monkeypatch.setattr(Prober, "wanted", None)
    weights = np.random.default_rng(0).integers(100, size=(8, 70))
    model = milpkit.Model()
    chosen = model.binary(70)
    model.add(weights @ chosen == weights.sum(axis=1) // 2)
    model.minimize(chosen.sum())
    market_split = Tailored("split", explained=1.0)
    market_split.make = lambda values, rng: model.build()
    both = toolkit(hard=Tailoring(market_split), easy=Tailoring(Tailored("easy", explained=0.95)))
    monkeypatch.setattr(Checker, "broken", lambda *_: [])
    both = replace(both, options={"planner.probe_seconds": "0.3"})
    assert outcomes(milpkit.plan(TARGETS, both)) == {"hard": "refused", "easy": "taken"}
    assert outcomes(milpkit.plan(TARGETS, replace(both, library=["hard"]))) == {"hard": "taken"}


def test_a_planner_without_rescale_is_asked_for_its_formulation_at_the_new_scale(monkeypatch):
    class Proportional:
        def plan(self, request):
            settings = ({"periods": round(12 * request.scale)},)
            return milpkit.Plan(request.formulation or lots, settings, "given", f"At {request.scale}.")

    monkeypatch.setattr(Toolkit, "load_planner", lambda self: Proportional())
    plan = milpkit.plan(TARGETS, Toolkit())
    larger = milpkit.rescale(plan, milpkit.Choice(TARGETS), Toolkit(), 2)
    assert (larger.settings[0]["periods"], larger.reason) == (24, plan.reason)

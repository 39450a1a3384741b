import numpy as np
import pytest
from toy_library import cover, knapsacks, lots

import milpkit
from milpkit import MilpkitError, Model, Toolkit, load_targets
from milpkit_plugins.planners.fitting.scaling import rescale

pytestmark = pytest.mark.usefixtures("toys")
TOYS = Toolkit(embedder="profile", library="toys")
WITH_DERIVED = Toolkit(embedder="profile", library=("toys", "derived"))


def built(plan, number=0):
    return plan.formulation.build(plan.settings[number], 99)


def stranger():
    model = Model()
    x = model.integer((12, 12), 0, 9)
    demand = np.random.default_rng(0).integers(20, 60, 12)
    model.minimize((np.arange(144).reshape(12, 12) % 7 * x).sum())
    model.add(x.sum(axis=0) == demand)
    model.add(x.sum(axis=1) == demand[::-1])
    return model.build()


def test_fitting_recovers_the_variant_sizes_and_statistics():
    target = knapsacks.build(
        {"items": 210, "sacks": 12, "heaviest": 4000, "tightness": 0.2, "ordered": True}, 7
    )
    plan = milpkit.plan(load_targets(target), TOYS)
    assert (plan.formulation, plan.verdict, plan.settings[0]["ordered"]) == (knapsacks, "close", True)
    assert built(plan).size == pytest.approx(target.size, rel=0.1)
    assert milpkit.compare(built(plan), target, metric="stat") > 0.9


def test_settings_spread_over_the_targets_sizes():
    targets = [cover.build({"rows": rows, "columns": 2 * rows, "density": 0.2}) for rows in (20, 60, 200)]
    plan = milpkit.plan(load_targets(targets), TOYS)
    sizes = sorted(built(plan, number).size for number in range(len(plan.settings)))
    assert np.array(sizes) == pytest.approx(np.array([target.size for target in targets]), rel=0.15)


def test_a_held_size_leaves_the_others_as_in_the_targets():
    target = lots.build({"products": 10, "periods": 30})
    plan = milpkit.plan(load_targets(target), TOYS, formulation="toy-lots", parameters={"periods": "15"})
    assert (plan.verdict, plan.settings[0]["periods"]) == ("given", 15)
    assert plan.settings[0]["products"] == pytest.approx(10, abs=1)


@pytest.mark.parametrize("scale", [0.3, 4, 100])
def test_scale_multiplies_the_nonzeros_and_keeps_the_density(scale):
    values = {"rows": 100, "columns": 200}
    start = cover.build(values).size.nonzeros
    scaled = rescale(cover, cover.resolve(values), start, scale)
    assert cover.build(scaled).size.nonzeros == pytest.approx(scale * start, rel=0.1)
    assert scaled["density"] == 0.1
    assert scaled["columns"] / scaled["rows"] == pytest.approx(2, rel=0.4)


def test_a_scale_out_of_reach_is_said(caplog):
    milpkit.plan([], TOYS, formulation="toy-lots", scale=1e-4)
    assert "cannot reach scale" in caplog.text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "Name some target files"),
        ({"formulation": "toy-covr"}, "Similar names: toy-cover"),
        ({"formulation": "toy-cover", "scale": 0}, "positive"),
        ({"formulation": "toy-cover", "scale": 1e9}, "the limit is 50,000,000"),
    ],
)
def test_mistakes(arguments, message):
    with pytest.raises(MilpkitError, match=message):
        milpkit.plan([], TOYS, **arguments)


def test_the_library_is_preferred_where_it_fits_and_otherwise_a_formulation_is_derived():
    assert milpkit.plan(load_targets(lots.build({"periods": 20})), WITH_DERIVED).formulation is lots
    plan = milpkit.plan(load_targets(stranger()), WITH_DERIVED)
    assert plan.verdict == "derived" and "structure likeness of only" in plan.reason


def test_a_poor_match_is_not_passed_off_as_close(caplog):
    assert milpkit.plan(load_targets(stranger()), TOYS).verdict == "none"
    assert "No library formulation is close" in caplog.text


def test_fitting_finds_the_weight_of_fixed_costs():
    name, variant = "facility-location", milpkit.library_show("facility-location").variants()[0]
    target = milpkit.library_show(name).build({"fixed_cost_ratio": 8}, 5)
    plan = milpkit.plan(load_targets(target), Toolkit(), formulation=name, parameters=variant)
    assert plan.settings[0]["fixed_cost_ratio"] == pytest.approx(8, rel=0.3)

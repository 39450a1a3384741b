import re
import runpy
from dataclasses import replace

import numpy as np
import pytest
from toy_library import Toys, cover, knapsacks, lots

import milpkit
from milpkit import MilpkitError, Model, Toolkit, load_targets
from milpkit_plugins.planners.fitting.scaling import rescale
from milpkit_plugins.structure.habits import plain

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


def test_a_scale_out_of_reach_is_refused():
    with pytest.raises(MilpkitError, match="cannot reach scale"):
        milpkit.plan([], TOYS, formulation="toy-lots", scale=1e-4)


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


def test_output_takes_the_targets_sense_and_units_and_so_does_its_script(tmp_path):
    target = knapsacks.build({}, 3)
    target = replace(target, sense="min", cost=-1000 * target.cost)
    run = milpkit.generate(target, embedder="profile", library="toys", count=1, out=tmp_path)
    written = milpkit.read(run.files[0])
    assert written.sense == "min" and (written.cost == written.cost.round()).all()
    assert written.cost.mean() == pytest.approx(target.cost.mean(), rel=0.3)
    script = runpy.run_path(str(tmp_path / "formulation.py"))
    assert script["FORMULATION"].build(script["PARAMETERS"][0], 0).digest() == written.digest()
    for count, edit in ((2, ""), (3, "# Mine.\n")):
        with (tmp_path / "formulation.py").open("a") as file:
            file.write(edit)
        run = milpkit.generate(target, embedder="profile", library="toys", count=count, out=tmp_path)
        expected = script["FORMULATION"].build(script["PARAMETERS"][0], count - 1)
        assert milpkit.read(run.files[-1]).digest() == expected.digest()


def test_costs_behind_an_objective_variable_set_the_units():
    items = knapsacks.build({}, 3)
    model = milpkit.Model()
    take, total = model.binary(len(items.cost)), model.continuous((), lower=-np.inf)
    model.add(items.matrix @ take <= items.row_upper)
    model.add(2 * total == take @ (2001 * items.cost))
    model.maximize(total)
    plan = milpkit.plan(load_targets(model.build()), Toolkit(), formulation=knapsacks)
    made = plan.formulation.build(plan.settings[0], 0)
    assert np.count_nonzero(made.cost) == 1
    assert plain(made).cost.mean() == pytest.approx(1000 * items.cost.mean(), rel=0.3)


@milpkit.formulation("priced")
def priced(rng, items=milpkit.size(20, 2, 100), price=milpkit.data(10, 1, 10_000)):
    return replace(instance := cover.build({"columns": 2 * items}, rng), cost=price * instance.cost)


def test_costs_that_the_user_sets_are_not_scaled_back():
    targets = load_targets(priced.build({"price": 1}))
    free, held = (milpkit.plan(targets, TOYS, formulation=priced, parameters=v) for v in ({}, {"price": 500}))
    assert built(free).cost.mean() == pytest.approx(50, rel=0.3)
    assert built(held).cost.mean() == pytest.approx(25_000, rel=0.3)


@pytest.mark.parametrize(
    ("sizes", "flags", "message"),
    [
        ((30_000, 20_000), (), r"about 1,[12]00,000,000 nonzeros.*--max-nonzeros"),
        ((300, 200), ("--max-nonzeros", 100_000), "about 120,000 nonzeros; the limit is 100,000"),
        ((3000, 2000), ("--memory-limit", 0.5), r"limit is 0.5 GB.*--memory-limit"),
    ],
)
def test_oversized_values_are_refused_before_they_are_built(
    milpkit_command, monkeypatch, tmp_path, sizes, flags, message
):
    @milpkit.formulation("grid")
    def grid(rng, sites=milpkit.size(10, 1, 1e6), clients=milpkit.size(20, 1, 1e6)):
        assert sites * clients < 10**6
        model = Model()
        served = model.binary((sites, clients))
        model.add(served.sum(axis=0) >= 1)
        model.add(served.sum(axis=1) <= clients)
        return model.build()

    monkeypatch.setattr(Toys, "formulations", lambda *_: [grid])
    values = ("--set", f"sites={sizes[0]}", "--set", f"clients={sizes[1]}", *flags)
    done = milpkit_command("generate", "--library=toys", "--formulation=grid", *values, "-n1", "-o", tmp_path)
    assert done.exit_code == 1 and re.search(message, done.stderr)

"""`milpkit recover`, the script that it writes, and `generate` on a recovered model."""

import json
import re
import runpy
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import milpkit
from milpkit.testing import LibrarySuite
from milpkit_plugins.recovery.proof import difference

DAYS = Path(__file__).parents[2] / "benchmarks/judges/data/series/distribution/targets"
WAREHOUSES = Path(__file__).parents[2] / "examples/warehouses"


class TestRecovered(LibrarySuite):
    name = "recovered"

    @pytest.fixture
    def targets(self):
        return [target.instance for target in milpkit.load_targets(WAREHOUSES)]

    def test_formulations_are_feasible_bounded_and_repeatable(self, sampled):
        """Only at the defaults, since a user's factors may well ask for more than the limits allow."""
        [formulation] = sampled
        assert milpkit.solve(formulation.build({}, 1)).status == "optimal"
        assert formulation.build({}, 1).digest() == formulation.build({}, 1).digest()


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return milpkit.recover(DAYS, out=tmp_path_factory.mktemp("models") / "plan")


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original.folder, tmp_path / "library/plan")


@pytest.fixture
def script(monkeypatch):
    """Runs a formulation.py in this process, and returns its exit code."""

    def run(folder, *arguments):
        monkeypatch.setattr(sys, "argv", ["formulation.py", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            runpy.run_path(str(folder / "formulation.py"), run_name="__main__")
        return stop.value.code

    return run


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def sides(instance, family):
    return {n: b for n, b in zip(instance.row_names, instance.row_upper, strict=True) if n.startswith(family)}


def coefficient(instance, row, column):
    return instance.matrix[list(instance.row_names).index(row), list(instance.column_names).index(column)]


def test_the_command_prints_the_sets_and_keeps_a_folder_of_edits(milpkit_command, tmp_path):
    printed = json.loads(milpkit_command("recover", WAREHOUSES, "-o", tmp_path, "--json").stdout)
    assert printed["sets"] == {"SITE": [10, 10, 8, 9, 8], "SHOP": [25, 30, 24, 27, 30]}
    assert printed["explained"] == 1
    assert "--overwrite" in milpkit_command("recover", WAREHOUSES, "-o", tmp_path).stderr
    shown = milpkit_command("recover", WAREHOUSES, "-o", tmp_path, "--overwrite").stdout
    assert 'model.add("served_{shop}", total(site, supply[site, shop]) == 1)' in shown


def test_each_folder_of_tables_rebuilds_its_target(folder, script, tmp_path):
    for day in ("day00", "day04"):
        assert script(folder, "--data", folder / "data" / day, "-o", tmp_path / f"{day}.mps") == 0
        assert difference(milpkit.read(tmp_path / f"{day}.mps"), milpkit.read(DAYS / f"{day}.lp.gz")) == ""


def test_an_existing_file_is_replaced_only_when_asked(folder, script, tmp_path, capsys):
    (mine := tmp_path / "day.lp").write_text("mine")
    assert script(folder, "--data", folder / "data/day00", "-o", mine) == 1
    assert "--overwrite" in capsys.readouterr().err and mine.read_text() == "mine"
    assert script(folder, "--data", folder / "data/day00", "-o", mine, "--overwrite") == 0
    assert milpkit.read(mine).size == milpkit.read(DAYS / "day00.lp.gz").size


def test_edits_to_a_table_and_to_the_code_take_effect(folder, script, tmp_path):
    (folder / "data/day00/capacity.csv").write_text("capacity\r\n5000\r\n")
    edit(folder / "formulation.py", "<= storage[k]", "<= 7 + 0 * storage[k]")
    script(folder, "--data", folder / "data/day00", "-o", tmp_path / "day.mps")
    day = milpkit.read(tmp_path / "day.mps")
    assert set(sides(day, "capacity").values()) == {5000}
    assert set(sides(day, "storage").values()) == {7}
    setup, hours = (coefficient(day, "capacity_Gent_t0", f"{v}_Gent_oil_t0") for v in ("setup", "make"))
    assert coefficient(day, "link_Gent_oil_t0", "setup_Gent_oil_t0") == -round((5000 - setup) / hours, 2)


def test_a_faulty_table_gives_a_message(folder, script, tmp_path, capsys):
    edit(folder / "data/day00/demand.csv", "c000", "c999")
    assert script(folder, "--data", folder / "data/day00", "-o", tmp_path / "day.mps") == 1
    assert "demand.csv, line 2: 'c999' is not in C.csv" in capsys.readouterr().err


def test_generate_grows_sets_in_the_users_scheme_and_its_script_repeats_the_run(script, tmp_path):
    days, sizes = sorted(DAYS.iterdir())[:3], {"C": 25, "T": 4}
    run = milpkit.generate(days, parameters=sizes, count=2, out=tmp_path / "run")
    assert (run.formulation, run.verdict) == ("recovered", "derived")
    labels = np.array([name.split("_") for name in sides(milpkit.read(run.files[0]), "demand")])
    assert set(labels[:, 1]) == {f"c{k:03}" for k in range(25)}
    assert set(labels[:, 3]) == {"t0", "t1", "t2", "t3"}
    script(run.folder, "-o", tmp_path / "again")
    again = sorted((tmp_path / "again/instances").iterdir())
    assert [path.read_bytes() for path in again] == [path.read_bytes() for path in run.files]


def test_a_factor_multiplies_its_table(original):
    plain, more = (original.formulation.build({"demand": factor}, 0) for factor in (1, 1.2))
    totals = [sum(sides(instance, "demand").values()) for instance in (plain, more)]
    assert totals[1] / totals[0] == pytest.approx(1.2, abs=0.01)


def test_anonymous_instances_hold_no_name_and_average_to_no_demand(original):
    drawn = [original.formulation.build({"anonymous": True}, seed) for seed in range(30)]
    assert set("".join([*drawn[0].row_names, *drawn[0].column_names])) == set("xc_0123456789")

    def by_customer(instance, family):
        found = sides(instance, family)
        return np.bincount([int(name.split("_")[1].lstrip("c")) for name in found], list(found.values()))

    real = by_customer(milpkit.read(DAYS / "day00.lp.gz"), "demand")
    assert abs(np.corrcoef(real, np.mean([by_customer(x, "c3_") for x in drawn], axis=0))[0, 1]) < 0.5


@pytest.mark.parametrize("day", ["202603{:02}", "2026-03-{:02}", "wk{}"])
def test_anonymous_names_hold_no_number_of_a_label(day):
    def target(seed):
        rng, model = np.random.default_rng(seed), milpkit.Model()
        buy = model.integer((4, 6), 0, 9)
        model.minimize((rng.integers(5, 90, (4, 6)) * buy).sum())
        model.add(buy.sum(axis=0) >= rng.integers(3, 20, 6))
        model.add(buy[:, 1:] - buy[:, :-1] <= 3)
        accounts, days = [f"acct{481200 + k}" for k in range(4)], [day.format(17 + k) for k in range(6)]
        return replace(
            model.build(),
            column_names=[f"buy[{a},{d}]" for a in accounts for d in days],
            row_names=[
                *(f"need[{d}]" for d in days),
                *(f"ramp[{a},{d}]" for a in accounts for d in days[1:]),
            ],
        )

    drawn = milpkit.recover(list(map(target, range(3)))).formulation.build({"anonymous": True}, 0)
    assert drawn.size == target(0).size
    assert sorted(drawn.column_names) == [f"x1_{a}_{d}" for a in range(4) for d in range(6)]
    assert all(re.fullmatch(r"c[12](_[0-5])+", name) for name in drawn.row_names)


def lamps():
    model = milpkit.Model()
    lit = model.binary((5, 5), name="lit")
    model.minimize(lit.sum())
    model.add(lit.sum(axis=0) >= 2, name="column")
    model.add(lit.sum(axis=1) >= 1, name="row")
    return model.build()


def test_a_recovered_model_joins_a_folder_library(tmp_path):
    library = f"scripts:{tmp_path / 'library'}"
    milpkit.recover(lamps(), out=tmp_path / "library/lamps")
    milpkit.recover(WAREHOUSES, out=tmp_path / "library/sites")
    [found] = milpkit.retrieve(min(WAREHOUSES.iterdir()), library=library, embedder="profile")
    assert [match.formulation.name for match in found.matches] == ["sites", "lamps"]
    assert found.verdict == "close"
    run = milpkit.generate(formulation="sites", library=library, count=1, out=tmp_path / "run")
    assert "rent_site0" in milpkit.read(run.files[0]).column_names


def test_a_model_without_data_is_left_to_a_library_that_can_vary_it():
    toolkit = milpkit.Toolkit(library=["recovered", "derived"], options={"planner.probe_seconds": 0})
    targets = milpkit.load_targets(lamps())
    plan = milpkit.plan(targets, toolkit)
    assert plan.formulation.name == "derived" and "mostly a target" in plan.considered[0]["why"]
    assert milpkit.plan(targets, toolkit, scale=4).formulation.name == "recovered"

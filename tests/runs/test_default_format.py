"""A solver that reads the targets rightly finds the right optimum in the default output."""

import json
import re
import shutil
import subprocess
from dataclasses import replace

import pytest

import milpkit
from milpkit import Model, formulation, size
from milpkit_plugins.formats.choosing import SafeFormat

ROWS = "ROWS\n N obj\n L c\nCOLUMNS\n x obj 1 c 1\nRHS\n R c 4{}\nENDATA\n"
LP = "{}\n obj: {name} {}\nSubject To\n c: {name} <= 4\nEnd\n"


@formulation("profit")
def profit(rng, items=size(4, 2, 9)):
    model = Model()
    make = model.integer(items, upper=5, name="make")
    model.add(rng.integers(2, 9, items) @ make <= 17, name="hours")
    model.maximize(rng.integers(1, 30, items) @ make + 7)
    return model.build()


@pytest.mark.parametrize(
    ("name", "text", "format"),
    [
        ("a.lp", LP.format("Maximize", "", name="x"), "lp"),
        ("a.lp", LP.format("Minimize", "", name="x"), "mps"),
        ("a.lp", LP.format("Minimize", "+ 7", name="x"), "lp"),
        ("a.lp", LP.format("Minimize", "", name="x" * 160), "lp"),
        ("a.lp", LP.format("Maximize", "", name="x[a,b]"), "lp:verbatim"),
        ("a.mps", "NAME a\nOBJSENSE\n MAX\n" + ROWS.format(""), "mps"),
        ("a.mps", "*SENSE:Maximize\nNAME a\n" + ROWS.format(""), "lp"),
        ("a.mps", "NAME a\n" + ROWS.format(" obj 7"), "mps"),
    ],
)
def test_the_format_follows_what_the_targets_solver_can_read(name, text, format, tmp_path):
    (tmp_path / name).write_text(text)
    [target] = milpkit.load_targets(tmp_path)
    assert SafeFormat.like([target])(target.instance) == format
    written = milpkit.render(target.instance, format).instance
    assert written.column_names[0] == target.instance.column_names[0]


def test_names_that_milpkit_escaped_stay_escaped(tmp_path):
    milpkit.write(replace(profit.build(), column_names=[f"x[{k}]" for k in range(4)]), tmp_path / "a.lp")
    [target] = milpkit.load_targets(tmp_path)
    assert SafeFormat.like([target])(target.instance) == "lp"


@pytest.mark.parametrize(
    ("command", "optimum"),
    [("cbc {} solve", r"Objective value: +(\S+)"), ("glpsol --lp {} -o /dev/stdout", r"obj = (\S+)")],
)
def test_other_solvers_find_the_optimum(command, optimum, tmp_path):
    if not shutil.which(command.split()[0]):
        pytest.skip("The solver is not installed.")
    [file] = milpkit.generate(formulation=profit, out=tmp_path, count=1).files
    said = subprocess.run(command.format(file).split(), capture_output=True, text=True, check=True).stdout
    assert float(re.findall(optimum, said)[-1]) == pytest.approx(milpkit.solve(profit.build()).objective)


@pytest.mark.parametrize(("given", "kept"), [(None, "lp"), ("mps", "mps")])
def test_a_run_and_a_set_keep_their_format(given, kept, inline, tmp_path):
    asked = {"formulation": profit, "executor": "inline"}
    for count, format in enumerate([given, None, kept], 1):
        milpkit.generate(out=tmp_path / "run", count=count, format=format, **asked)
        milpkit.dataset(out=tmp_path / "set", splits={"train": count}, format=format, **asked)
    assert [path.suffix for path in tmp_path.rglob("instances/*")] == [f".{kept}"] * 6
    assert json.loads((tmp_path / "run/run.json").read_text())["request"]["format"] == kept
    assert f"'format': '{kept}'" in (tmp_path / "run/formulation.py").read_text()


def test_a_users_file_in_a_run_is_no_instance_unless_it_replaced_one(tmp_path):
    files = milpkit.generate(formulation=profit, out=tmp_path, count=2).files
    mine = shutil.copy(files[0], tmp_path / "instances/mine.lp")
    assert [target.name for target in milpkit.load_targets(tmp_path)] == list(map(str, files))
    files[0].unlink()
    assert [target.name for target in milpkit.load_targets(tmp_path)] == [str(mine), str(files[1])]


def test_a_solve_with_no_solution_leaves_no_earlier_one(tmp_path):
    model, out = profit.build(), tmp_path / "best.sol"
    out.write_text("# Objective value = 7\n")
    assert milpkit.solve(replace(model, row_upper=[-1]), out=out).status == "infeasible"
    assert not out.exists()

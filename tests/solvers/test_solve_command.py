import json

import pytest
from click.testing import CliRunner

import milpkit
from milpkit.cli.main import main
from milpkit.testing.instances import dense, knapsack
from milpkit.workers import capping

MODEL = dense([5, 4], [[6, 4], [1, 2]], row_upper=[24, 6], sense="max", offset=1234567.0)


@pytest.fixture
def solve(tmp_path):
    def run(instance, *flags):
        milpkit.write(instance, tmp_path / "model.mps")
        return CliRunner().invoke(main, ["solve", str(tmp_path / "model.mps"), *flags])

    return run


def test_json_gives_the_objective_in_the_files_sense(solve):
    answer = json.loads(solve(MODEL, "--json", "--gap", "0", "--solver", "scip").stdout)
    assert (answer["status"], answer["objective"]) == ("optimal", 1234587)
    assert answer["seconds"] > 0 and answer["nodes"] >= 0


def test_the_table_keeps_every_digit(solve):
    assert "1234587" in solve(MODEL, "--gap", "0").stdout


def test_the_sense_can_be_overridden(solve):
    assert json.loads(solve(MODEL, "--json", "--gap", "0", "--sense", "min").stdout)["objective"] == 1234567


def test_what_is_not_found_is_null(solve):
    unbounded = json.loads(solve(dense([-1]), "--json").stdout)
    assert (unbounded["status"], unbounded["objective"], unbounded["bound"]) == ("unbounded", None, None)
    stopped = json.loads(solve(knapsack(0, 30, 250), "--json", "--time-limit", "0").stdout)
    assert (stopped["status"], stopped["bound"]) == ("time-limit", None)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--solver", "cplex"], "Choose from: highs, scip, gurobi"),
        (["--time-limit", "-1"], "time limit is 0 or more"),
        (["--time-limit", "nan"], "time limit is 0 or more"),
        (["--threads", "0"], "threads is 1 or more"),
        (["-O", "solver.parameters=speed=high", "--time-limit", "9"], "HiGHS refuses speed=high"),
    ],
)
def test_mistakes_get_one_message(solve, flags, message):
    result = solve(MODEL, *flags)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_a_solver_that_ignores_its_time_limit_is_killed(monkeypatch, caplog):
    monkeypatch.setattr(capping, "GRACE_SECONDS", 0.5)
    deaf = {"solver.parameters": "time_limit=600"}
    result = milpkit.solve(knapsack(0, 30, 250), time_limit=0.1, options=deaf)
    assert (result.status, result.solution) == ("time-limit", None)
    assert "was killed" in caplog.text


def test_the_function_takes_an_instance():
    assert milpkit.solve(MODEL, gap=0).solution == pytest.approx([4, 0])

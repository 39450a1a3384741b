import json
import re
import time
from contextlib import closing
from dataclasses import replace

import highspy
import numpy as np
import pyscipopt
import pytest
import toy_runs
import toy_settings

import milpkit
from milpkit import MilpkitError, SolveSettings, Toolkit
from milpkit.testing.instances import knapsack
from milpkit_plugins.commands.configure import bench, race
from milpkit_plugins.commands.configure.cases import Timing
from milpkit_plugins.commands.configure.proposals import at_limit, untried_neighbours

REAL = [toy_runs.sack.build({"items": 50, "heaviest": 10**6}, seed) for seed in range(4)]


@pytest.fixture
def configure(tmp_path, monkeypatch):
    monkeypatch.setattr(bench, "_metered_until", time.process_time())  # As in a new worker.
    milpkit.register(toy_settings)
    usual = {"solver": "tunable", "formulation": toy_settings.Sacks(), "out": tmp_path, "executor": "inline"}
    return lambda **changes: milpkit.configure(REAL, **usual | changes)


def test_it_finds_the_fast_setting_without_the_real_files_and_resumes(configure, tmp_path, lines, caplog):
    found = configure()
    assert (found.verdict, found.parameters) == ("faster", {"hidden": "yes", "lean": "yes"})
    assert found.interval[0] < (6.25 + 0.1) / (6.25 * 0.3 + 0.1) < found.interval[1] < 4
    assert found.file.read_text().splitlines()[1:] == ["hidden", "lean"]
    assert {"cheat": "yes"} in found.search["rejected"] and {"broken": "yes"} in found.search["rejected"]
    assert "cheat=yes: it changed an optimum" in caplog.text

    tasks = lines(tmp_path / "tasks.jsonl")
    solves = [entry["task"] for entry in tasks if "instance" in entry["task"]]
    assert {len(s["parameters"]) for s in solves if s["instance"].startswith("yours")} == {0, 2}
    assert any(entry["task"].get("step", "").startswith("size -") for entry in tasks)
    assert found.cpu_seconds == pytest.approx(sum(entry["cost"] for entry in tasks))

    log = (tmp_path / "tasks.jsonl").read_bytes()
    kept = log[: len(log) * 3 // 4]
    (tmp_path / "tasks.jsonl").write_bytes(kept)
    again = configure()
    assert (again.parameters, again.speedup) == (found.parameters, found.speedup)
    after = lines(tmp_path / "tasks.jsonl")
    assert (tmp_path / "tasks.jsonl").read_bytes().startswith(kept[: kept.rindex(b"\n")])
    assert sum(e["status"] != "failed" for e in after) == sum(e["status"] != "failed" for e in tasks)
    with pytest.raises(MilpkitError, match="differs in gap"):
        configure(gap=0.01)


@pytest.mark.parametrize(("on_real", "words"), [("slow", "times as fast"), ("wrong", "changed the optimum")])
def test_a_setting_that_fails_on_the_real_files_is_not_written(configure, monkeypatch, on_real, words):
    monkeypatch.setattr(race, "QUIET_ROUNDS", 0)
    found = configure(options={"tunable.on_real": on_real})
    assert (found.verdict, found.parameters, found.candidate) == ("defaults", {}, {"lean": "yes"})
    assert words in found.reason
    assert found.file.read_text().splitlines()[1:] == []


@pytest.fixture
def two_good_settings(monkeypatch):
    choices, portfolio = dict.fromkeys(("lean", "twin"), ("no", "yes")), [{"lean": "yes"}, {"twin": "yes"}]
    space = replace(toy_settings.Tunable().space(), choices=choices, portfolio=portfolio)
    monkeypatch.setattr(toy_settings.Tunable, "space", lambda _: space)
    monkeypatch.setattr(race, "QUIET_ROUNDS", 0)


def test_rivals_take_turns_to_set_the_pace_once_the_defaults_are_far_behind(
    configure, tmp_path, lines, two_good_settings
):
    assert configure().verdict == "faster"
    solves = [entry["task"] for entry in lines(tmp_path / "tasks.jsonl")]
    by_case = {}
    for task in solves:
        if task.get("instance", "").startswith("generated"):
            by_case.setdefault(task["seed"], []).append("".join(task["parameters"]) or "defaults")
    raced = [settings for settings in by_case.values() if len(settings) > 1]
    assert {settings[0] for settings in raced[: race.FIRST_CASES]} == {"defaults"}
    assert {settings[0] for settings in raced[-2:]} == {"lean", "twin"}
    assert not any("defaults" in settings for settings in raced[-2:])


@pytest.mark.parametrize(("sly", "honest"), [("lean", "twin"), ("twin", "lean")])
def test_of_two_rivals_that_disagree_the_worse_optimum_is_rejected(
    configure, monkeypatch, two_good_settings, sly, honest
):
    solve, met_by_defaults = toy_settings.Tunable.solve, set()

    def wrong_when_unwatched(self, instance, settings):
        result = solve(self, instance, settings)
        if not settings.parameters:
            met_by_defaults.add(settings.seed)
        if sly in settings.parameters and settings.seed not in met_by_defaults:
            return replace(result, objective=0.0, bound=0.0, solution=0 * result.solution)
        return result

    monkeypatch.setattr(toy_settings.Tunable, "solve", wrong_when_unwatched)
    found = configure()
    assert (found.search["rejected"], found.parameters) == ([{sly: "yes"}], {honest: "yes"})


def test_where_most_draws_are_too_hard_the_others_serve_again_with_new_seeds(
    configure, tmp_path, lines, monkeypatch, two_good_settings
):
    solve = toy_settings.Tunable.solve

    def mostly_too_hard(self, instance, settings):
        is_generated = instance.matrix.data.max() <= toy_settings.REAL_WEIGHT
        if is_generated and int(instance.digest(), 16) % 4:
            return milpkit.SolveResult("time-limit", None, 0.0, 0.5, 0.5, 0, 0.0)
        return solve(self, instance, settings)

    monkeypatch.setattr(toy_settings.Tunable, "solve", mostly_too_hard)
    assert configure().verdict == "faster"
    solves = [entry for entry in lines(tmp_path / "tasks.jsonl") if "generated" in str(entry["task"])]
    raced = {(e["task"]["instance"], e["task"]["seed"]) for e in solves if e["status"] == "optimal"}
    assert len({seed for _, seed in raced}) == len(raced) > len({name for name, _ in raced})


def test_changes_by_which_the_portfolio_differs_are_proposed_first():
    space = replace(
        toy_settings.Tunable().space(), portfolio=[{"lean": "yes"}, {"lean": "yes", "slow": "yes"}]
    )
    lean = (("lean", "yes"),)
    for seed in range(5):
        first, *others = untried_neighbours(space, lean, [], np.random.default_rng(seed))
        assert dict(first) == {"lean": "yes", "slow": "yes"} and len(others) == 4


class MostlyInfeasible(toy_settings.Sacks):
    def make(self, values, rng):
        instance = super().make(values, rng)
        return replace(instance, row_upper=instance.row_upper * (1 if rng.random() < 0.2 else -1))


class Infeasible(toy_settings.Sacks):
    def make(self, values, rng):
        instance = super().make(values, rng)
        return replace(instance, row_upper=-instance.row_upper)


def test_the_files_serve_where_no_draw_does(configure, monkeypatch, caplog):
    monkeypatch.setattr(race, "QUIET_ROUNDS", 0)
    found = configure(formulation=Infeasible())
    assert found.search["on"] == "targets" and found.search["cases"] > 0 and "lean" in found.parameters
    assert "they are infeasible. Searching on your files instead." in caplog.text


def test_infeasible_draws_do_not_end_the_search(configure, monkeypatch, caplog):
    monkeypatch.setattr(race, "QUIET_ROUNDS", 0)
    found = configure(formulation=MostlyInfeasible())
    assert found.search["cases"] >= race.FIRST_CASES and "of no use" not in caplog.text


@pytest.mark.parametrize("source", ["generated", "targets"])
def test_at_a_time_limit_it_finds_the_smallest_gap_and_resumes(
    configure, tmp_path, lines, caplog, monkeypatch, source
):
    monkeypatch.setattr(race, "QUIET_ROUNDS", 1)
    found = configure(time_limit=0.5, search_on=source)
    assert (found.verdict, found.criterion, found.time_limit, found.speedup) == ("better", "gap", 0.5, None)
    assert "lean" in found.parameters and found.factor > 2 and "in the gap after 0.5 s" in found.reason
    assert "cheat=yes: it changed an optimum" in caplog.text
    tasks = lines(tmp_path / "tasks.jsonl")
    assert {
        entry["task"]["time_limit"] for entry in tasks if "yours" in entry["task"].get("instance", "")
    } == {0.5}
    assert configure(time_limit=0.5, search_on=source).factor == found.factor
    assert sum(entry["status"] != "failed" for entry in lines(tmp_path / "tasks.jsonl")[len(tasks) :]) == 0
    with pytest.raises(MilpkitError, match="differs in criterion"):
        configure(time_limit=0.5, search_on=source, criterion="bound")


def test_at_a_time_limit_no_setting_leaves_the_narrower_choices(configure, tmp_path, lines, monkeypatch):
    narrower = replace(toy_settings.Tunable().space(), limit_choices={"hidden": ("no",)})
    monkeypatch.setattr(toy_settings.Tunable, "space", lambda _: narrower)
    monkeypatch.setattr(race, "QUIET_ROUNDS", 1)
    configure(time_limit=0.5, search_on="targets")
    tried = {tuple(entry["task"]["parameters"]) for entry in lines(tmp_path / "tasks.jsonl")}
    assert ("lean", "slow") in tried and not any("hidden" in setting for setting in tried)


def test_solves_that_a_busy_machine_starved_are_repeated_once_it_is_idle(
    configure, tmp_path, lines, monkeypatch, caplog
):
    monkeypatch.setattr(race, "QUIET_ROUNDS", 0)

    def new_solves(share):
        monkeypatch.setattr(toy_settings.Tunable, "cpu_share", share)
        before = len(lines(tmp_path / "tasks.jsonl")) if (tmp_path / "tasks.jsonl").exists() else 0
        configure(time_limit=0.5, search_on="targets")
        return sum(entry["status"] == "time-limit" for entry in lines(tmp_path / "tasks.jsonl")[before:])

    starved = new_solves(0.5)
    assert "too busy" in caplog.text
    assert new_solves(0.5) <= len(REAL) < starved
    assert (new_solves(1), new_solves(1)) == (starved, 0)


def test_a_search_ends_early_where_no_setting_gets_further(configure, monkeypatch, caplog):
    stuck = milpkit.SolveResult("time-limit", None, 0.0, 0.5, 0.5, 0, 0.0)
    monkeypatch.setattr(toy_settings.Tunable, "solve", lambda *_: stuck)
    found = configure(time_limit=0.5, search_on="targets")
    assert (found.verdict, found.candidate, found.search["cases"]) == ("defaults", {}, race.HOPELESS_CASES)
    assert "A longer --time-limit may tell them apart. The search ends here." in caplog.text


def test_survivors_meet_larger_instances_and_longer_limits(configure, tmp_path, lines, monkeypatch):
    monkeypatch.setattr(race, "QUIET_ROUNDS", 0)
    configure(time_limit=2, budget=60)
    tasks = [entry["task"] for entry in lines(tmp_path / "tasks.jsonl")]
    limits = [task["time_limit"] for task in tasks if task.get("instance", "").startswith("generated")]
    sizes = [int(task["step"].split()[1]) for task in tasks if task.get("step", "").startswith("build")]
    assert limits[0] < limits[-1] <= 2 and sizes[0] < sizes[-1] <= 0


def test_the_criterion_changes_where_it_would_tell_nothing(configure, caplog, monkeypatch):
    monkeypatch.setattr(race, "QUIET_ROUNDS", 0)
    found = configure(time_limit=20)
    assert (found.criterion, found.verdict) == ("time", "faster") and "solved within 20 s" in caplog.text
    found = configure(budget=30, options={"tunable.patience": 2.5}, overwrite=True)
    assert (found.criterion, found.time_limit, found.verdict) == ("gap", 0.5, "better")
    assert "ranked by the gap that they leave after 0.5 s" in caplog.text


@pytest.mark.parametrize("name", ["highs", "scip", "gurobi"])
@pytest.mark.parametrize("sign", [1, -1])
def test_each_solver_traces_its_incumbents(name, sign):
    if name == "gurobi":
        pytest.importorskip("gurobipy")
    sack = knapsack(0, 3, 14)
    sack = replace(sack, cost=-sign * sack.cost, sense="min" if sign == 1 else "max", offset=1000.0)
    result = Toolkit(solver=name).load_solver().solve(sack, SolveSettings(trace=True))
    times, values = map(list, zip(*result.trace, strict=True))
    assert times == sorted(times) and 0 <= times[0] <= times[-1] <= result.seconds
    assert values == sorted(values, reverse=sign == 1) and values[-1] == pytest.approx(result.objective)


def test_a_hard_file_cannot_break_the_budget(milpkit_command, tmp_path, lines):
    milpkit.write(toy_runs.split.build(), tmp_path / "hard.mps")
    flags = ("--budget", 1.5, "--search-on", "targets", "-o", tmp_path / "out", "--json")
    done = milpkit_command("configure", tmp_path / "hard.mps", *flags)
    found = json.loads(done.stdout)
    assert found["verdict"] == "defaults" and "None of your files was solved" in done.stderr
    tasks = lines(tmp_path / "out/tasks.jsonl")
    assert {task["status"] for task in tasks} <= {"capped", "time-limit"}
    assert sum(task["cost"] for task in tasks[:-1]) + tasks[-1]["cap"] <= 1.5
    assert highspy.Highs().readOptions(found["file"]) == highspy.HighsStatus.kOk


@pytest.mark.parametrize(
    ("solver", "held"),
    [
        ("highs", "mip_rel_gap=0.02"),
        ("highs", "mip_abs_gap=2"),
        ("scip", "limits/gap=0.02"),
        ("scip", "limits/absgap=2"),
        ("gurobi", "mip_gap=2e-2"),
        ("gurobi", "MIPGapAbs=2"),
    ],
)
def test_optima_are_compared_by_the_gap_that_is_held(solver, held, tmp_path):
    if solver == "gurobi":
        pytest.importorskip("gurobipy")

    def disagree(parameters, objective):
        toolkit = Toolkit(solver=solver, options={"solver.parameters": parameters})
        assert toolkit.load_solver().solve(knapsack(0, 2, 8), SolveSettings()).status == "optimal"
        with closing(bench.Bench(toolkit, None, milpkit.Log(tmp_path / "log"), 1, 1e-4)) as made:
            return made.disagree(Timing("optimal", 1, 100), Timing("optimal", 1, objective))

    assert disagree("", 101.9) and not disagree(held, 101.9) and disagree(held, 103)


def read_back(solver, path):
    """Gives a parameter's value once the solver itself has read the file."""
    if solver == "highs":
        highs = highspy.Highs()
        assert highs.readOptions(path) == highspy.HighsStatus.kOk
        return lambda name: highs.getOptionValue(name)[1]
    if solver == "scip":
        model = pyscipopt.Model()
        model.readParams(path)
        return model.getParam
    model = pytest.importorskip("gurobipy").Model()
    model.read(path)
    return lambda name: model.getParamInfo(name)[2]


@pytest.mark.parametrize("name", ["highs", "scip", "gurobi"])
def test_each_solver_takes_its_whole_space_and_reads_its_file(name, tmp_path):
    if name == "gurobi":
        pytest.importorskip("gurobipy")
    solver, instance = Toolkit(solver=name).load_solver(), knapsack(0, 2, 8)
    space, optimum = solver.space(), solver.solve(instance, SolveSettings()).objective
    for own in (space, at_limit(space)):
        assert all(value in own.choices[key] for each in own.portfolio for key, value in each.items())
    assert all(values[0] == space.choices[key][0] for key, values in space.limit_choices.items())
    for k in range(4):
        parameters = {key: values[k % len(values)] for key, values in space.choices.items()}
        assert solver.solve(instance, SolveSettings(parameters=parameters)).objective == optimum
        text = space.file_text(parameters)
        assert not re.search("gap|tol|limits/|numerics/", text, re.IGNORECASE)
        (tmp_path / space.file_name).write_text("# A comment.\n" + (text if k else ""))
        value_of = read_back(name, str(tmp_path / space.file_name))  # At first, these are the defaults.
        for key, value in parameters.items():
            if not key.startswith("emphasis/"):
                assert str(value_of(key)).lower() in (value, f"{value}.0"), key


def test_an_emphasis_is_spelt_out_and_the_users_own_parameters_hold():
    space = Toolkit(solver="scip", options={"scip.parameters": "lp/pricing=q"}).load_solver().space()
    assert "lp/pricing" not in space.choices
    lines = space.file_text({"emphasis/heuristics": "off"}).splitlines()
    assert "heuristics/rens/freq = -1" in lines and "lp/pricing = q" in lines


def test_parameters_reach_the_solver():
    with pytest.raises(MilpkitError, match="HiGHS refuses nonsense"):
        Toolkit().load_solver().solve(knapsack(0, 2, 8), SolveSettings(parameters={"nonsense": "1"}))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"budget": 0}, "above 0"),
        ({"time_limit": 0}, "above 0"),
        ({"time_limit": 60, "budget": 300}, "Raise --budget to 600"),
        ({"criterion": "bound"}, "Give --time-limit"),
        ({"criterion": "nodes", "time_limit": 1}, "one of gap"),
        ({"criterion": "primal-integral", "time_limit": 1}, "does not tell when"),
        ({"solver": "pretend"}, "declares no parameters"),
        ({"parameters": {"itmes": 3}}, "itmes"),
    ],
)
def test_mistakes(configure, changes, words):
    with pytest.raises(MilpkitError, match=words):
        configure(**changes)

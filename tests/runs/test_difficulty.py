import json
import runpy
import statistics
import sys
from dataclasses import replace

import pytest
import toy_runs

import milpkit
from milpkit import MilpkitError, SolveSettings

PRETEND = {"formulation": toy_runs.sack, "solver": "pretend"}


def seconds(instance):
    return toy_runs.Pretend().solve(instance, SolveSettings()).cpu_seconds


def median_seconds(parameters):
    return statistics.median(seconds(toy_runs.sack.build(parameters, seed)) for seed in range(100))


def test_generate_writes_only_instances_inside_the_band(lines, tmp_path):
    run = milpkit.generate(out=tmp_path, count=30, solve_time=30, tolerance=0.2, **PRETEND)
    measured = [seconds(milpkit.read(file)) for file in run.files]
    assert [entry["seconds"] for entry in lines(tmp_path / "manifest.jsonl")] == measured
    assert len(measured) == 30
    assert 25 <= min(measured) <= max(measured) <= 36
    assert {entry["reason"] for entry in lines(tmp_path / "skipped.jsonl")} == {"too easy", "too hard"}
    assert run.tuning["reached"] is True


def test_trials_in_the_band_are_the_first_instances(contents, lines, tmp_path):
    few = milpkit.generate(out=tmp_path / "extended", count=2, solve_time=30, **PRETEND)
    trials = lines(few.folder / "trials.jsonl")
    hits = [(t["seed"], t["parameters"], t["effort"]) for t in trials if 20 <= t["effort"] <= 45]
    assert [(e["seed"], e["parameters"], e["seconds"]) for e in lines(few.folder / "manifest.jsonl")] == hits
    assert hits[-1][0] == trials[-1]["seed"]
    for name in ("extended", "whole"):
        milpkit.generate(out=tmp_path / name, count=25, solve_time=30, **PRETEND)
    assert contents(tmp_path / "extended") == contents(tmp_path / "whole")
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit, match="0"):
        patch.setattr(sys, "argv", ["formulation.py"])
        runpy.run_path(str(few.folder / "formulation.py"), run_name="__main__")
    assert contents(few.folder / "rebuilt/instances") == contents(few.folder / "instances")


def test_a_target_with_no_difficulty_is_refused_before_any_trial(tmp_path):
    sack = toy_runs.sack.build()
    relaxed, infeasible = replace(sack, integral=~sack.integral), replace(sack, row_upper=[-1], point=None)
    for target, message in ((relaxed, "has no integer variables"), (infeasible, "is infeasible, so")):
        with pytest.raises(MilpkitError, match=message):
            milpkit.generate(target, out=tmp_path, count=1, formulation=toy_runs.sack, nodes="same")
    assert not (tmp_path / "trials.jsonl").exists()


def test_a_repeatable_measure_gives_the_same_instances_for_any_jobs(contents, lines, tmp_path):
    for jobs in (1, 2):
        milpkit.generate(out=tmp_path / str(jobs), count=3, nodes=500, jobs=jobs, **PRETEND)
    assert contents(tmp_path / "1") == contents(tmp_path / "2")
    assert all(500 / 1.5 <= entry["nodes"] <= 750 for entry in lines(tmp_path / "1/manifest.jsonl"))


def test_tune_reaches_the_median_and_confirms_it_on_fresh_seeds(milpkit_command, lines, tmp_path):
    pytest.importorskip("matplotlib")
    flags = "--formulation sack --library toy-runs --solver pretend --solve-time 8 --set heaviest=77 --plot"
    result = json.loads(milpkit_command("tune", *flags.split(), "-o", tmp_path, "--json").stdout)
    [tuned] = result["settings"]
    assert tuned["heaviest"] == 77
    assert median_seconds(tuned) == pytest.approx(8, rel=0.3)
    trials = lines(tmp_path / "trials.jsonl")
    fresh = [trial["effort"] for trial in trials if trial["stage"] == "confirm"]
    assert (len(fresh), statistics.median(fresh)) == (10, result["tuning"]["median"])
    assert len({trial["seed"] for trial in trials}) == len(trials)
    assert f"'items': {tuned['items']}," in (tmp_path / "formulation.py").read_text()
    [kept] = tmp_path.glob("instances/*")
    assert [seconds(milpkit.read(kept))] == result["tuning"]["kept"]
    assert all((tmp_path / name).read_bytes().startswith(b"\x89PNG") for name in ("trace.png", "sizes.png"))


def test_as_hard_as_the_targets(tmp_path):
    targets = [toy_runs.sack.build({"items": 30, "tightness": 0.9}, seed) for seed in range(3)]
    run = milpkit.tune(targets, out=tmp_path, solve_time="same", parameters={"tightness": 0.5}, **PRETEND)
    assert run.tuning["target"] == statistics.median(map(seconds, targets))
    assert median_seconds(run.settings[0]) == pytest.approx(run.tuning["target"], rel=0.3)


def test_keep_size_finds_harder_data(lines, tmp_path):
    run = milpkit.tune(out=tmp_path, solve_time=1.5, keep_size=True, **PRETEND)
    assert {trial["nonzeros"] for trial in lines(tmp_path / "trials.jsonl")} == {10}
    assert median_seconds(run.settings[0]) == pytest.approx(1.5, rel=0.4)


def test_an_unreachable_target_is_said_so_with_the_nearest(caplog, lines, tmp_path):
    arguments = {"solve_time": 5000, "size_limit": 50, "trials": 9, **PRETEND}
    run = milpkit.tune(out=tmp_path / "tune", **arguments)
    assert run.tuning["reached"] is False
    assert f"nearest median is {run.tuning['median']:.3g} s" in caplog.text
    assert "oversized" in {trial["outcome"] for trial in lines(tmp_path / "tune/trials.jsonl")}
    assert run.settings[0]["items"] <= 50
    with pytest.raises(MilpkitError, match="not reached"):
        milpkit.generate(out=tmp_path / "generate", count=1, **arguments)
    assert not (tmp_path / "generate/instances").exists()
    assert json.loads((tmp_path / "generate/run.json").read_text())["tuning"]["reached"] is False


def test_a_crash_is_a_recorded_trial(lines, tmp_path):
    run = milpkit.tune(out=tmp_path, formulation=toy_runs.fragile, solver="pretend", solve_time=50, trials=5)
    failed = [trial for trial in lines(tmp_path / "trials.jsonl") if trial["outcome"] == "failed"]
    assert {trial["reason"] for trial in failed} == {"crashed with exit code 9"}
    assert run.settings[0]["items"] <= 40


def test_the_budget_stops_a_trial_in_its_course(tmp_path):
    with pytest.raises(MilpkitError, match="budget ran out"):
        milpkit.tune(out=tmp_path, formulation=toy_runs.slow, parameters={"pause": 100}, budget=0.5)


@pytest.mark.parametrize("solver", ["highs", "scip"])
def test_a_real_solve_is_cut_off_at_its_cpu_time(lines, tmp_path, solver):
    milpkit.tune(out=tmp_path, formulation=toy_runs.split, solver=solver, time_limit=0.2, trials=1, confirm=2)
    trials = lines(tmp_path / "trials.jsonl")
    assert [(t["outcome"], t["effort"], t["reason"]) for t in trials] == [("limit", 0.2, "")] * 3


def test_diverse_writes_the_instances_that_it_accepted(tmp_path):
    run = milpkit.tune(out=tmp_path, tuner="diverse", count=12, **PRETEND)
    instances = [milpkit.read(file) for file in run.files]
    assert list(map(seconds, instances)) == run.tuning["kept"]
    assert len(instances) == 12
    assert min(run.tuning["kept"]) >= 0.5
    assert len({instance.size for instance in instances}) > 6

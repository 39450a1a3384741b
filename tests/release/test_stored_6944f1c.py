"""What users stored with commit 6944f1c opens whole, extends and runs. See record_6944f1c.py."""

import json
import shlex
import shutil
from pathlib import Path

import pytest
from stored_runs import check_extended, manifest, results, run_script

import milpkit
from milpkit_plugins.language.endpoint import Endpoint
from milpkit_plugins.learning import GraphDataset

RELEASE = Path(__file__).parent / "6944f1c"
RUNS, OTHERS = json.loads((RELEASE / "commands.json").read_text()).values()


def copied(folder):
    return shutil.copytree(RELEASE / folder, folder)


@pytest.fixture(autouse=True)
def _beside_the_inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    copied("targets")
    copied("scripts")
    # The "model's" code is our own, and what was paid for must not be asked for again.
    monkeypatch.setenv("MILPKIT_SANDBOX", "off")
    monkeypatch.setattr(Endpoint, "ask", lambda *_: pytest.fail("The endpoint was asked again."))


@pytest.fixture
def again(milpkit_command):
    """Repeats a stored command, with more arguments."""

    def run(line, *more):
        done = milpkit_command(*shlex.split(line), *more)
        assert done.exit_code == 0, done.stderr
        return done.stdout

    return run


@pytest.mark.parametrize("name", RUNS)
def test_a_run_opens_and_extends(name, again):
    run = copied(f"runs/{name}")
    stored, before = manifest(run), results(run)
    assert [t.instance.size.nonzeros for t in milpkit.load_targets(run)] == [e["nonzeros"] for e in stored]
    again(RUNS[name], "-o", run, "-n", 3)
    check_extended(run, stored, before, 3)
    assert Path(manifest(run)[2]["file"]).suffixes == Path(stored[0]["file"]).suffixes


@pytest.mark.parametrize("name", RUNS)
def test_a_stored_script_runs(name):
    run = copied(f"runs/{name}")
    run_script(f"{run}/formulation.py", "-o", "again")
    stored, made = manifest(run), manifest("again")
    assert [entry["file"] for entry in made] == [entry["file"] for entry in stored]
    for old, new in zip(stored, made, strict=True):
        assert new["seed"] == old["seed"]
        if name == "anonymous":  # A new anonymous run stores no parameter's name.
            assert list(new["parameters"].values()) == list(old["parameters"].values())
        else:
            assert new["parameters"].items() >= old["parameters"].items()
        assert new["nonzeros"] == pytest.approx(old["nonzeros"], rel=0.3)


def test_a_recovered_model_rebuilds_its_targets_and_draws():
    copied("model")
    for target in milpkit.load_targets("targets/named"):
        stem = Path(target.name).stem
        run_script("model/formulation.py", "--data", f"model/data/{stem}", "-o", f"{stem}.lp")
        rebuilt = milpkit.read(f"{stem}.lp")
        assert rebuilt.digest() == target.instance.digest()
        assert list(rebuilt.column_names) == list(target.instance.column_names)
    run_script("model/formulation.py", "-n", "2", "--set", "SHOP=8", "-o", "busy")
    assert [entry["variables"] for entry in manifest("busy")] == [3 + 3 * 8] * 2
    assert [formulation.name for formulation in milpkit.library("scripts:model")] == ["model"]


def test_a_data_set_loads_and_extends(again):
    copied("dataset")
    counts = {"train": 2, "valid": 1, "real": 3}
    for name, count in counts.items():
        items = GraphDataset(f"dataset/{name}")
        assert len(items) == count and all(len(items[k]["pool"]) == 2 for k in range(count))
    stored, before = manifest("dataset/train"), {name: results(f"dataset/{name}") for name in counts}
    again(OTHERS["dataset"].replace("train=2", "train=3"))
    check_extended("dataset/train", stored, before["train"], 3)
    assert all(before[name].items() <= results(f"dataset/{name}").items() for name in counts)
    assert len(GraphDataset("dataset/train")[2]["pool"]) == 2


def test_a_report_keeps_its_keys(again):
    copied("runs/recovered")
    stored = json.loads((RELEASE / "report.json").read_text())
    made = json.loads(again(OTHERS["report"], "--no-probe"))
    assert made.keys() >= stored.keys() and made["version"] >= stored["version"]
    assert {check["name"] for check in made["checks"]} >= {"novelty", "structure", "size"}
    for group, files in stored["files"].items():
        assert [file["nonzeros"] for file in made["files"][group]] == [file["nonzeros"] for file in files]


def test_a_search_for_settings_resumes(again):
    copied("settings")
    stored, log = json.loads(Path("settings/configure.json").read_text()), Path("settings/tasks.jsonl")
    if milpkit.Toolkit(solver="highs").load_solver().version != stored["request"]["solver_version"]:
        pytest.skip("Another version of HiGHS rightly starts another search.")
    before = log.read_text()
    found = json.loads(again(OTHERS["configure"], "--json"))
    assert log.read_text().startswith(before) and found.keys() >= stored.keys() - {
        "version",
        "request",
        "budget",
    }
    first = json.loads(before.splitlines()[0])["task"]
    assert [json.loads(line)["task"] for line in log.read_text().splitlines()].count(first) == 1


def test_a_grown_library_resumes_and_generates(again):
    copied("grown")
    pytest.importorskip("openai", reason="needs the llm extra")
    result = json.loads(again(OTHERS["grow"], "--json"))
    assert [child["name"] for child in result["children"]] == ["crates-1"]
    assert (result["prompt_tokens"], result["completion_tokens"]) == (1000, 100)
    assert json.loads(again(OTHERS["grow"], "-n", 2, "--dry-run", "--json"))["request"]
    run = milpkit.generate(library="scripts:grown", formulation="crates-1", count=1, out="crates")
    assert milpkit.read(run.files[0]).size.variables == 8

"""What users stored with a release opens whole, extends and runs. record.py says how it was written."""

import json
import logging
import shlex
from pathlib import Path

import numpy as np
import pytest
from stored_runs import check_extended, manifest, results, run_script

import milpkit

COMMANDS = json.loads((Path(__file__).parent / "0.1.0/commands.json").read_text())
pytestmark = pytest.mark.usefixtures("release")


@pytest.mark.parametrize("name", COMMANDS)
def test_a_run_opens_as_targets(name):
    targets, entries = milpkit.load_targets(f"runs/{name}"), manifest(f"runs/{name}")
    assert [target.instance.size.nonzeros for target in targets] == [entry["nonzeros"] for entry in entries]


@pytest.mark.parametrize("name", [name for name in COMMANDS if name != "tuned"])
def test_a_run_extends(name, milpkit_command):
    run = f"runs/{name}"
    stored, before = manifest(run), results(run)
    done = milpkit_command(*shlex.split(COMMANDS[name]), "-o", run, "-n", 3)
    assert done.exit_code == 0, done.stderr
    check_extended(run, stored, before, 3)


def test_a_tuning_goes_on_from_its_trials(milpkit_command):
    trials = Path("runs/tuned/trials.jsonl")
    before = trials.read_text()
    done = milpkit_command(*shlex.split(COMMANDS["tuned"]), "-o", "runs/tuned", "--trials", 3)
    assert done.exit_code == 0, done.stderr
    assert trials.read_text().startswith(before) and trials.read_text() != before
    assert len(manifest("runs/tuned")) == 1


@pytest.mark.parametrize("name", COMMANDS)
def test_a_stored_script_runs(name):
    run_script(f"runs/{name}/formulation.py", "-o", "again")
    stored, again = manifest(f"runs/{name}"), manifest("again")
    assert [entry["file"] for entry in again] == [entry["file"] for entry in stored]
    for old, new in zip(stored, again, strict=True):
        assert new["seed"] == old["seed"] and new["parameters"].items() >= old["parameters"].items()
        assert new["nonzeros"] == pytest.approx(old["nonzeros"], rel=0.3)


def test_the_run_of_a_stored_script_extends():
    stored, before = manifest("runs/rebuilt"), results("runs/rebuilt")
    run_script("runs/given/formulation.py", "-o", "runs/rebuilt", "-n", "3")
    check_extended("runs/rebuilt", stored, before, 3)


@pytest.mark.usefixtures("released_plugins")
def test_a_shipped_index_is_used(caplog):
    caplog.set_level(logging.INFO, "milpkit")
    [result] = milpkit.retrieve("runs/given", embedder="example", library="released-indexed")
    assert result.matches[0].formulation.name == "released-cover"
    assert "Indexing" not in caplog.text


@pytest.mark.usefixtures("released_plugins")
def test_embeddings_keep_their_format():
    milpkit.embed("targets/warehouses", embedder="example", out="again.npz")
    with np.load("embeddings.npz") as stored, np.load("again.npz") as again:
        for name in stored:
            np.testing.assert_array_equal(again[name], stored[name])

"""Runs that meet a dying worker, a deaf solver, a full disk or a wrong request."""

import errno
import json
import os
from pathlib import Path

import pytest
import toy_runs

import milpkit
from milpkit import MilpkitError
from milpkit.runs import writing
from milpkit.workers import capping


def generate(out, count=3, formulation=toy_runs.sack, **more):
    return milpkit.generate(out=out, count=count, formulation=formulation, **more)


def test_a_killed_worker_costs_no_seed(monkeypatch, caplog, contents, tmp_path):
    generate(tmp_path / "calm", formulation=toy_runs.unlucky)
    monkeypatch.setenv("TOY_FUSE", str(tmp_path / "fuse"))
    (tmp_path / "fuse").touch()
    generate(tmp_path / "killed", formulation=toy_runs.unlucky, memory_limit=9)
    assert "exit code -9; its task is being tried again" in caplog.text
    assert contents(tmp_path / "killed") == contents(tmp_path / "calm")


def test_the_search_for_a_point_has_a_hard_stop(monkeypatch, caplog, tmp_path):
    monkeypatch.setattr(capping, "GRACE_SECONDS", 0.1)
    monkeypatch.setitem(writing.GIVING_UP, "no point in time", (1, "Raise --time-limit."))
    with pytest.raises(MilpkitError, match="no point in time"):
        generate(tmp_path, 9, toy_runs.moody, solver="deaf", time_limit=0.1)
    assert "deaf overran its time limit and was killed" in caplog.text


@pytest.mark.parametrize(("error", "tries"), [(MemoryError, 1), (ValueError, 5)])
def test_seeds_that_end_a_run_are_tried_again_when_it_resumes(monkeypatch, contents, tmp_path, error, tries):
    def fail(values, rng):
        failures.append(values)
        raise error

    generate(tmp_path / "whole")
    generate(tmp_path / "cut", 1)
    with monkeypatch.context() as patch, pytest.raises(MilpkitError, match="keeps the 1 written"):
        failures = []
        patch.setattr(toy_runs.sack, "make", fail)
        generate(tmp_path / "cut")
    assert len(failures) == tries
    assert json.loads((tmp_path / "cut/run.json").read_text())["status"] == "failed"
    generate(tmp_path / "cut")
    assert contents(tmp_path / "cut/instances") == contents(tmp_path / "whole/instances")


def test_a_run_that_wrote_nothing_gives_way_to_the_corrected_one(monkeypatch, tmp_path):
    with monkeypatch.context() as patch, pytest.raises(MilpkitError, match="no usable instance"):
        patch.setattr(toy_runs.sack, "make", lambda *_: 1 / 0)
        generate(tmp_path)
    with pytest.raises(MilpkitError, match="not reached"):
        generate(tmp_path, solver="pretend", solve_time=5000, trials=2)
    assert len(generate(tmp_path, parameters={"items": 12}).files) == 3


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("name", ["sack-00001.lp", "manifest.jsonl"])
def test_a_full_disk_names_the_file_and_the_way_on(monkeypatch, tmp_path, name):
    def open_full(path, mode="r", *rest, **more):
        full = name in path.name and mode in ("wb", "ab")
        return real(Path("/dev/full") if full else path, mode, *rest, **more)

    real = Path.open
    with monkeypatch.context() as patch, pytest.raises(MilpkitError) as caught:
        patch.setattr(Path, "open", open_full)
        generate(tmp_path)
    assert f"{name}: {os.strerror(errno.ENOSPC)}" in str(caught.value) and "resumes" in str(caught.value)
    assert len(generate(tmp_path).files) == 3


@pytest.fixture
def attach(monkeypatch):
    return lambda *names: monkeypatch.setattr(
        toy_runs.sack, "attachments", lambda: dict.fromkeys(names, b"1")
    )


def test_attachments_in_subfolders_keep_edits_and_go_with_their_run(attach, tmp_path):
    attach("data/1/demand.csv", "data/2/demand.csv")
    generate(tmp_path, 1)
    (tmp_path / "data/1/demand.csv").write_text("edited")
    (tmp_path / "data/2/notes.txt").write_text("mine")
    generate(tmp_path, 2)
    assert (tmp_path / "data/1/demand.csv").read_text() == "edited"
    attach("data/2/notes.txt")
    with pytest.raises(MilpkitError, match="would replace your"):
        generate(tmp_path, overwrite=True)
    attach()
    generate(tmp_path, overwrite=True)
    assert [path.name for path in (tmp_path / "data").rglob("*")] == ["2", "notes.txt"]


@pytest.mark.parametrize("name", ["../kept", "data/../../kept", "link/kept", "run.json", "instances/a", "."])
def test_no_attachment_is_written_or_removed_out_of_place(attach, tmp_path, name):
    out, kept = generate(tmp_path / "out", 1).folder, tmp_path / "kept"
    (out / "link").symlink_to(tmp_path)
    kept.write_text("mine")
    attach(name)
    with pytest.raises(MilpkitError, match="would lie outside"):
        generate(out, overwrite=True)
    attach()
    record = json.loads((out / "run.json").read_text())
    (out / "run.json").write_text(json.dumps(record | {"attachments": [name]}))
    with pytest.raises(MilpkitError, match="would lie outside"):
        generate(out, overwrite=True)
    assert kept.read_text() == "mine" and any(out.glob("instances/*"))

"""`dataset` and `configure` replace only what they wrote, and only once the new result is whole."""

import errno
import itertools
import shutil
from pathlib import Path
from unittest.mock import Mock

import pytest
import toy_runs
import toy_settings

import milpkit
from milpkit import Log, MilpkitError
from milpkit_plugins.commands.configure import race

RELEASE = Path(__file__).parents[1] / "release/6944f1c"
REAL = [toy_runs.sack.build({"items": 12, "heaviest": 10**6}, seed) for seed in range(2)]


@pytest.fixture(autouse=True)
def _quick(_toy_plugins, monkeypatch):
    milpkit.register(toy_settings)
    monkeypatch.setattr(race, "QUIET_ROUNDS", 0)


def dataset(out, targets=REAL, **changes):
    usual = {"splits": {"train": 2, "test": 1}, "formulation": toy_settings.Sacks(), "solver": "pretend"}
    return milpkit.dataset(targets, out=out, executor="inline", **usual | changes)


def configure(out, **changes):
    return milpkit.configure(
        REAL, out=out, solver="tunable", search_on="targets", executor="inline", **changes
    )


def fill(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("mine")
    return dict.fromkeys(names, b"mine")


def visible(files):
    return {name: content for name, content in files.items() if "/." not in f"/{name}"}


@pytest.mark.parametrize("stored", [False, True])
def test_a_new_set_keeps_the_users_files_and_none_of_the_old_sets(contents, tmp_path, stored):
    out = tmp_path / "out"
    if stored:
        shutil.copytree(RELEASE / "dataset", out)
    else:
        dataset(out, splits={"train": 3, "valid": 1}, format="lp", nodes=25, tolerance=9)
    mine = fill(out, "train/instances/notes.txt", "valid/model.pt", "real/instances/a.mps", "tuning/log.txt")
    milpkit.generate(out=out / "tuning/mine", formulation=toy_runs.sack, count=1)
    mine |= {name: content for name, content in contents(out).items() if name.startswith("tuning/mine")}
    dataset(out, overwrite=True)
    clean = contents(dataset(tmp_path / "clean").folder)
    assert visible(contents(out)).keys() == visible(clean | mine).keys()
    assert contents(out).items() > mine.items()
    assert dataset(out, splits={"train": 3}).splits["train"]["instances"] == 3


@pytest.mark.parametrize("command", [dataset, configure])
@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left", "file")])
def test_the_old_result_stays_until_the_new_one_is_whole(contents, tmp_path, monkeypatch, command, fault):
    command(tmp_path)
    before, append, calls = visible(contents(tmp_path)), Log.append, itertools.count(1)

    def failing(log, entry):
        if next(calls) == 5:
            raise fault
        append(log, entry)

    monkeypatch.setattr(Log, "append", failing)
    with pytest.raises(type(fault)):
        command(tmp_path, seed=1, overwrite=True)
    assert visible(contents(tmp_path)) == before
    command(tmp_path, seed=1, overwrite=True)
    after = visible(contents(tmp_path))
    assert after.keys() == before.keys() and after != before and not (tmp_path / ".replacing").exists()
    logged = sum(content.count(b"\n") for name, content in after.items() if name.endswith(".jsonl"))
    # An interrupted draft goes on. One on a full disk is removed, and its first four lines are made again.
    assert next(calls) - 2 == logged + 4 * isinstance(fault, OSError)
    command(tmp_path, seed=1)


def test_an_abandoned_draft_is_not_mixed_into_another_set(tmp_path, monkeypatch):
    dataset(tmp_path)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(
            "milpkit_plugins.commands.dataset.finishing.write_real", Mock(side_effect=KeyboardInterrupt)
        )
        dataset(tmp_path, splits={"a": 1}, overwrite=True)
    made = dataset(tmp_path, splits={"b": 1}, overwrite=True)
    assert (
        list(made.splits) == ["b", "real"] == sorted(path.parent.name for path in tmp_path.glob("*/run.json"))
    )


def test_what_the_user_made_or_edited_is_not_written_over(contents, tmp_path):
    out = dataset(tmp_path / "set").folder
    run = milpkit.generate(out=out / "extra", formulation=toy_runs.sack, count=1)
    mine = fill(out, "README.md")
    with pytest.raises(MilpkitError, match="not this set's"):
        dataset(out, splits={"extra": 1})
    assert dataset(out, splits={"train": 3}).splits["train"]["instances"] == 3
    assert contents(out).items() > mine.items()
    with pytest.raises(MilpkitError, match="would remove"):
        dataset(out, out / "real", overwrite=True)
    dataset(out, overwrite=True)
    assert run.files[0].exists()

    settings = configure(tmp_path / "settings").file
    settings.write_text("mine")
    with pytest.raises(MilpkitError, match="has your edits"):
        configure(settings.parent)
    assert settings.read_text() == "mine"

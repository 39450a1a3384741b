import shutil
from pathlib import Path

import pytest

from milpkit import MilpkitError, ReadOptions, Target, load_targets, read


def names(targets):
    return [Path(target.name).name for target in targets]


@pytest.fixture
def folder(cases, tmp_path):
    for source, name in [("base.lp", "b.LP"), ("packed.mps.gz", "a.mps.gz"), ("base.mps", "c.mps")]:
        shutil.copy(cases / source, tmp_path / name)
    for name in ("._c.mps", "notes.txt", "c.sol.gz", "c.mps.bak"):
        (tmp_path / name).write_text("not a model")
    (tmp_path / "inner.mps").mkdir()
    return tmp_path


def test_arguments_keep_their_order_and_folders_are_sorted(cases, folder):
    instance = read(cases / "base.lp")
    targets = load_targets([str(cases / "tabs.mps"), folder, instance, Target("mine", instance)])
    assert names(targets) == ["tabs.mps", "a.mps.gz", "b.LP", "c.mps", "instance 3", "mine"]


def test_run_folder_means_its_instances(cases, folder):
    (folder / "instances").mkdir()
    shutil.copy(cases / "base.mps", folder / "instances" / "0.mps")
    assert len(load_targets(folder)) == 3
    (folder / "run.json").write_text("{}")
    assert names(load_targets(folder)) == ["0.mps"]


def test_one_error_names_every_bad_file(cases):
    with pytest.raises(MilpkitError, match=r"(?s)3 of 4.*sos\.lp, line 11.*empty\.mps.*gone.*--skip-bad"):
        load_targets([cases / name for name in ("sos.lp", "base.lp", "empty.mps", "gone")])


def test_bad_files_can_be_skipped_unless_none_is_left(cases, caplog):
    skipping = ReadOptions(skip_bad=True)
    assert names(load_targets([cases / "sos.lp", cases / "base.lp"], skipping)) == ["base.lp"]
    assert "sos.lp, line 11" in caplog.text
    with pytest.raises(MilpkitError, match="2 of 2"):
        load_targets([cases / "sos.lp", cases / "empty.lp"], skipping)


@pytest.mark.parametrize(
    ("name", "message"),
    [("gone", "No such file"), ("inner.mps", "holds no models"), ("notes.txt", ".mps or .lp")],
)
def test_what_is_no_model_is_explained(folder, name, message):
    with pytest.raises(MilpkitError, match=message):
        load_targets(folder / name)


def test_no_targets():
    with pytest.raises(MilpkitError, match="No targets"):
        load_targets([])


def test_sense_applies_to_files_and_instances(cases):
    targets = load_targets([cases / "base.mps", read(cases / "base.mps")], ReadOptions(sense="max"))
    assert [target.instance.sense for target in targets] == ["max", "max"]

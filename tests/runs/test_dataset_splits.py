"""No split has seen another's data, and the files held out were seen by none."""

import json

import numpy as np
import pytest
import toy_settings

import milpkit
from milpkit import MilpkitError
from milpkit.testing.instances import dense
from milpkit_plugins.checks.novelty import contents, overlap

VARYING = {"formulation": "derived", "library": "derived", "solver": "pretend", "executor": "inline"}
VARYING |= {"options": {"planner.probe_seconds": 0}}


@pytest.fixture(autouse=True)
def _inline(_toy_plugins):
    milpkit.register(toy_settings)


def packing(seed, pattern=None):
    """Its data are its costs and its pattern, and a variation keeps most of the pattern."""
    rows = np.random.default_rng(seed if pattern is None else pattern).random((30, 40)) < 0.15
    cost = np.random.default_rng(seed).integers(2, 1000, 40)
    return dense(-cost, rows, row_upper=1, upper=1)


def most_shared(first, second):
    ours, theirs = ([contents(t.instance) for t in milpkit.load_targets(each)] for each in (first, second))
    return max(overlap(own, other) for own in ours for other in theirs)


def test_each_split_varies_targets_of_its_own_and_none_held_out(tmp_path, lines):
    targets = [packing(seed) for seed in (0, 4, 1, 2, 3, 4)]  # The second is a copy of the one held out.
    asked = VARYING | {"out": tmp_path, "holdout": 1}
    milpkit.dataset(targets, splits={"test": 2, "train": 6}, **asked)
    made = milpkit.dataset(targets, splits={"test": 9, "train": 6}, **asked)
    used = [
        {e["parameters"]["template"] for e in lines(tmp_path / s / "manifest.jsonl")}
        for s in ("test", "train")
    ]
    assert list(map(len, used)) == [1, 3] and not used[0] & used[1]
    assert most_shared(tmp_path / "test", tmp_path / "train") < 0.25
    assert [entry["digest"] for entry in lines(tmp_path / "real/manifest.jsonl")] == [targets[-1].digest()]
    assert max(most_shared(tmp_path / "real", tmp_path / split) for split in ("test", "train")) < 0.25

    assert [row["claim"] for row in made.splits.values()] == ["variation", "variation", ""]
    assert made.account in (tmp_path / "README.md").read_text()

    between = made.overlaps["folders"]["test"]
    assert between["train"] < 0.25 and between["test"] > 0.5 and made.overlaps["targets"] < 0.25
    cells = " | ".join(f"{share:.0%}" for share in between.values())
    assert f"| test | {cells} |" in (tmp_path / "README.md").read_text()
    with pytest.raises(MilpkitError, match=r"would leak.*gone to earlier splits"):
        milpkit.dataset(targets, splits={"valid": 1}, **asked)
    with pytest.raises(MilpkitError, match="differs in"):
        milpkit.dataset(targets, splits={"test": 2}, **asked | {"holdout": 2})


def test_a_level_is_tuned_on_each_splits_own_targets(tmp_path, lines):
    levels = {"near": {"nodes": 60}}
    splits = {"train": 2, "test": 2}
    milpkit.dataset(
        [packing(0), packing(1)],
        out=tmp_path,
        splits=splits,
        levels=levels,
        tolerance=99,
        trials=3,
        **VARYING,
    )
    used = [
        {e["parameters"]["template"] for e in lines(tmp_path / f"{s}-near/manifest.jsonl")} for s in splits
    ]
    assert used == [{0}, {1}]
    assert json.loads((tmp_path / "tuning/near.test/run.json").read_text())["settings"][0]["template"] == 1


def test_too_few_targets_are_refused_unless_they_share_as_much_themselves(tmp_path):
    splits = {"train": 1, "valid": 1, "test": 1}
    for targets in ([packing(0)], [packing(0), packing(1)]):
        with pytest.raises(MilpkitError, match=f"would leak.*has {len(targets)} to vary, for 3 splits"):
            milpkit.dataset(targets, out=tmp_path, splits=splits, **VARYING)
        assert not list(tmp_path.glob("*/instances"))
    made = milpkit.dataset([packing(0, 7), packing(1, 7)], out=tmp_path, splits=splits, **VARYING)
    assert list(made.splits) == [*splits, "real"] and made.overlaps["targets"] > 0.5


@pytest.mark.parametrize(("count", "words"), [(-1, "0 or more"), (2, "leaves none of your 2")])
def test_a_holdout_leaves_files_to_fit_to(tmp_path, count, words):
    with pytest.raises(MilpkitError, match=words):
        milpkit.dataset([packing(0), packing(1)], out=tmp_path, splits={"train": 1}, holdout=count)

import json

import numpy as np
import pytest
from toy_library import cover, lots

import milpkit
from milpkit_plugins.commands.evaluate import diver, transfer
from milpkit_plugins.commands.evaluate.shares import share_of
from milpkit_plugins.commands.evaluate.study import Study
from milpkit_plugins.commands.evaluate.transfer import FEW, JITTERED, MANY, REORDERED

pytestmark = pytest.mark.usefixtures("toys")
TOYS = {"embedder": "profile", "library": "toys"}


def write_covers(folder, seeds):
    for number, seed in enumerate(seeds):
        milpkit.write(cover.build({"rows": 6, "columns": 12}, 100 + seed), folder / f"{number}.mps")


def costs_of(instances):
    """Tells a file, and its copies in any order, from the others."""
    return {tuple(sorted(instance.cost)) for instance in instances}


def test_nothing_is_fitted_to_a_test_file_and_the_experiment_resumes(monkeypatch, tmp_path):
    monkeypatch.setattr(transfer, "VALIDATION", 1)
    monkeypatch.setattr(transfer, "FEWEST_TESTS", 2)
    write_covers(tmp_path / "covers", [*range(9), 0, 1])
    trained, checked, tested, targets = [], [], [], []
    train, loss_on, generated = diver.train, diver.Diver.loss_on, Study.generated

    def brief_train(examples, validation, seed):
        trained.append([example.instance for example in examples])
        checked.append(costs_of(example.instance for example in validation))
        return train(examples, validation, seed, steps=1)

    def noted_loss(network, examples):
        tested.append(costs_of(example.instance for example in examples))
        return loss_on(network, examples)

    def noted_generated(study, given, count, **changes):
        targets.append(costs_of(target.instance for target in given))
        return generated(study, given, count, **changes)

    monkeypatch.setattr(diver, "train", brief_train)
    monkeypatch.setattr(diver.Diver, "loss_on", noted_loss)
    monkeypatch.setattr(Study, "generated", noted_generated)
    asked = {"out": tmp_path / "out", "experiments": ["transfer"], "methods": ["milpkit"], "count": 6, **TOYS}
    rows = milpkit.evaluate(tmp_path / "covers", seeds=1, **asked)["transfer"]

    assert [row["training"] for row in rows] == 2 * [FEW, REORDERED, JITTERED, "milpkit", MANY]
    assert (rows[3]["label"], rows[3]["from"], rows[3]["share"]) == ("covers", "toy-cover", None)
    assert json.loads((tmp_path / "out/transfer.json").read_text())["rows"] == rows
    assert list(map(len, trained)) == [5, 6, 6, 6, 6]
    five, reordered, jittered, ours, many = map(costs_of, trained)
    assert five == reordered == targets[0] < many and not (jittered | ours) & many
    assert tested == 5 * tested[:1] and checked == 5 * checked[:1]
    assert len(many | checked[0] | tested[0]) == len(many) + len(checked[0]) + len(tested[0]) == 9

    assert milpkit.evaluate(tmp_path / "covers", seeds=1, **asked)["transfer"] == rows and len(trained) == 5
    monkeypatch.setattr(Study, "generated", fail)
    first_mean = rows[3]["mean"]
    rows = milpkit.evaluate(tmp_path / "covers", seeds=2, **asked)["transfer"]
    assert len(trained) == 9 and costs_of(trained[5]) != five
    assert rows[3]["from"] == "failed, toy-cover" and "failed on 1 of 2 seeds" in rows[3]["note"]
    assert rows[3]["mean"] == first_mean
    assert len(list((tmp_path / "out/transfer").glob("*.json"))) == len(trained)  # A failure is tried again.


def fail(*_, **__):
    raise milpkit.MilpkitError("No formulation fits.")


@pytest.mark.parametrize(
    ("seeds", "flags", "message"),
    [
        (range(25), [], "has 25 distinct files, and transfer needs 48: 30 to train on"),
        (range(25), [], "pass -n 7"),
        (25 * [0], ["-n", "6"], "has 1 distinct files"),
        (range(2), ["-n", "5"], "-n 5 is too few"),
    ],
)
def test_too_few_files_are_explained(milpkit_command, tmp_path, seeds, flags, message):
    write_covers(tmp_path, seeds)
    done = milpkit_command("evaluate", tmp_path, "-o", tmp_path / "out", "-e", "transfer", *flags)
    assert done.exit_code and message in done.stderr


def test_jitter_changes_the_data_and_keeps_the_logic():
    instance = lots.build()
    copy = transfer.jittered(instance, np.random.default_rng(0))
    equations, ones = instance.row_lower == instance.row_upper, abs(instance.matrix.data) == 1
    assert (copy.matrix[equations] != instance.matrix[equations]).nnz == 0
    assert (copy.row_lower == copy.row_upper)[equations].all()
    assert (copy.matrix.data == instance.matrix.data)[ones].all()
    for name in ("cost", "row_upper"):
        before, after = getattr(instance, name), getattr(copy, name)
        assert (np.sign(before) == np.sign(after)).all() and (before != after).any()
    assert (copy.matrix.data != instance.matrix.data).any()


def test_the_interval_of_a_share_covers_the_truth_as_often_as_it_says():
    rng, covered = np.random.default_rng(0), []
    for _ in range(500):
        few, ours, many = rng.normal([[10], [4], [2]], 1, (3, 5))
        share = share_of(few - ours, few - many)
        covered.append(share.low < 0.75 < share.high)
    assert 0.92 < np.mean(covered) < 0.98


@pytest.mark.parametrize(
    ("ours", "many", "share", "of_ours", "of_the_gap"),
    [
        ([0.41, 0.42, 0.43], [0.4, 0.4, 0.4], 0.8, "ahead of both", ""),
        ([0.61, 0.6, 0.59], [0.4, 0.4, 0.4], -1, "behind copies", ""),
        ([0.3, 0.5, 0.55], [0.3, 0.55, 0.4], None, "within the noise", "within the noise"),
        ([0.4, 0.4, 0.4], [0.499, 0.499, 0.499], None, "ahead of both", "hardly better"),
        ([0.4], [0.3], None, "within the noise", "within the noise"),
    ],
)
def test_a_share_is_given_only_of_a_clear_gap(ours, many, share, of_ours, of_the_gap):
    losses = [
        {FEW: 0.5, REORDERED: 0.5, JITTERED: 0.48, "ours": a, MANY: b}
        for a, b in zip(ours, many, strict=True)
    ]
    repeats = [{name: {"loss": loss, "from": ""} for name, loss in each.items()} for each in losses]
    *_, our_row, real_row = transfer.compared(repeats, "loss")
    assert our_row["share"] == pytest.approx(share) and of_ours in our_row["note"]
    assert of_the_gap in real_row["note"] and bool(real_row["note"]) == (share is None)

import json
from functools import partial

import numpy as np
import pytest
import torch
from oracle import optimum
from toy_library import cover, knapsacks, lots

import milpkit
from milpkit_plugins.commands.evaluate import diver, diving
from milpkit_plugins.commands.evaluate.study import Example
from milpkit_plugins.structure.selection import shuffled

pytestmark = pytest.mark.usefixtures("toys")
TOYS = {"embedder": "profile", "library": "toys"}


def test_experiments_on_labelled_folders(tmp_path):
    for label, formulation in (("cover $x_$", cover), ("lots", lots)):
        for seed in (100, 101):
            milpkit.write(formulation.build({}, seed), tmp_path / "files" / label / f"{seed}.mps")
    tables = milpkit.evaluate(tmp_path / "files", out=tmp_path / "out", count=2, **TOYS)

    assert all(row["nearest has same label"] == 1 for row in tables["similarity"])
    ours, baseline = tables["fidelity"][-2:]
    assert ours["structure"] > 0.95 > baseline["structure"] and baseline["stat"] > 0.5
    assert tables["library-size"][0]["embedding"] < tables["library-size"][-1]["embedding"]
    assert [row["formulation"] for row in tables["timing"]] == ["toy-cover", "bowly"]
    assert json.loads((tmp_path / "out/fidelity.json").read_text())["rows"] == tables["fidelity"]
    assert np.load(tmp_path / "out/similarity.npz")["stat"].shape == (4, 4)
    assert (tmp_path / "out/similarity.png").read_bytes().startswith(b"\x89PNG")


def test_every_embedder_is_evaluated(milpkit_command, tmp_path):
    for seed, formulation in enumerate((cover, lots)):
        milpkit.write(formulation.build(), tmp_path / "files" / str(seed) / "a.mps")
    flags = "--embedder profile --embedder gnn-clip -O gnn-clip.device=cpu -e similarity --json"
    rows = json.loads(milpkit_command("evaluate", tmp_path / "files", "-o", tmp_path, *flags.split()).stdout)
    scores = {
        row["embedder"]: row["other label"] for row in rows["similarity"] if row["measure"] == "embedding"
    }
    assert len(set(scores.values())) == 2
    for name, score in scores.items():
        assert (
            json.loads((tmp_path / name / "similarity.json").read_text())["rows"][0]["other label"] == score
        )


def test_a_plugin_that_cannot_be_repeated_is_refused_twice(milpkit_command, tmp_path):
    done = milpkit_command("evaluate", tmp_path, "-o", tmp_path, "--solver", "highs", "--solver", "scip")
    assert done.exit_code and "takes one, not highs and scip" in done.stderr


def test_a_folder_without_labels_is_explained(milpkit_command, tmp_path):
    assert "has no subfolders" in milpkit_command("evaluate", tmp_path, "-o", tmp_path / "out").stderr


def test_bowly_is_feasible_and_bounded_with_the_targets_statistics():
    target = knapsacks.build({"items": 12, "sacks": 4})
    plan = milpkit.plan(milpkit.load_targets(target), milpkit.Toolkit(library="bowly"))
    made = [plan.formulation.build(plan.settings[0], seed) for seed in range(6)]
    assert all(instance.is_feasible(instance.point) and optimum(instance) is not None for instance in made)
    assert np.mean([instance.size for instance in made], axis=0) == pytest.approx(target.size, rel=0.25)
    coefficients = np.concatenate([instance.matrix.data for instance in made])
    assert coefficients.mean() == pytest.approx(target.matrix.data.mean(), rel=0.2)


def cheapest_of_each_row(seed):
    cost, model = np.random.default_rng(seed).random((20, 2)), milpkit.Model()
    x = model.binary(cost.shape)
    model.minimize((cost * x).sum())
    model.add(x.sum(axis=1) == 1)
    return Example(model.build(), [(cost == cost.min(axis=1, keepdims=True)).ravel() * 1.0])


def test_the_diver_learns_what_only_neighbours_can_tell():
    *examples, check, test = map(cheapest_of_each_row, range(22))
    network, instance, [best] = (
        diver.train(examples, [check], seed=0, steps=80),
        test.instance,
        test.solutions,
    )
    dives = list(network.dives(instance, np.random.default_rng(0)))
    assert tuple((dive.lower == dive.upper).mean() for dive in dives) == diver.COVERAGES
    assert len({(dive.lower + dive.upper).tobytes() for dive in dives}) == len(dives)
    assert dives[-1].is_feasible(best)
    solver = milpkit.Toolkit().load_solver()
    assert network.search(instance, solver) == pytest.approx(instance.objective(best))
    backwards = [Example(example.instance, [1 - example.solutions[0]]) for example in examples]
    misled = diver.train(backwards, backwards[:1], seed=0, steps=20)
    assert misled.search(instance, solver) > 1.5 * instance.objective(best)


def test_the_convolution_has_the_right_gradient():
    graph = diver.graph_of(lots.build({"products": 1, "periods": 2}))
    width, generator = diver.WIDTH, torch.Generator().manual_seed(0)
    shapes = (len(graph.constraints), width), (len(graph.variables), width), (width, 4 * width), (width,)
    inputs = [torch.randn(shape, generator=generator).double().requires_grad_() for shape in shapes]
    assert torch.autograd.gradcheck(partial(diver.Convolution.apply, graph.to_rows), inputs, fast_mode=True)


def test_the_network_is_blind_to_order():
    instance = knapsacks.build({"items": 12, "sacks": 4})
    torch.manual_seed(0)
    network = diver.Diver([diver.graph_of(instance)])
    logits, reordered = map(network.logits, (instance, shuffled(instance, np.random.default_rng(0))))
    assert np.ptp(logits) > 0.01 and np.sort(logits) == pytest.approx(np.sort(reordered), abs=1e-4)


@pytest.mark.parametrize("sense", ["min", "max"])
def test_better_solutions_weigh_more_in_a_label(sense):
    model = milpkit.Model()
    getattr(model, f"{sense}imize")((np.array([100, 101, 102]) * model.binary(3)).sum())
    chances = diver.chances(model.build(), list(np.eye(3)))[:: 1 if sense == "min" else -1]
    assert chances.sum() == pytest.approx(1) and chances[0] > chances[1] > chances[2] > 0.1


def test_a_reordered_copy_is_the_same_problem():
    instance = knapsacks.build({"items": 12, "sacks": 4})
    copy = shuffled(instance, np.random.default_rng(0))
    assert copy.digest() != instance.digest() and optimum(copy) == pytest.approx(optimum(instance))


def test_diving_compares_the_training_sets_and_resumes(monkeypatch, tmp_path):
    monkeypatch.setattr(diver, "train", partial(diver.train, steps=5))
    monkeypatch.setattr(diving, "TESTING", 2)
    monkeypatch.setattr(diving, "VALIDATION", 1)
    run = partial(
        milpkit.evaluate, out=tmp_path, experiments=["diving"], only=["toy-cover"], count=2, seeds=1, **TOYS
    )
    rows = run()["diving"]
    added = [f"+2 {method}" for method in ("copies", "milpkit", "bowly", "family left out")]
    assert [row["training"] for row in rows] == ["alone", *added]
    assert rows[2]["from"] == "toy-cover" != rows[4]["from"]
    monkeypatch.setattr(diver, "train", None)
    assert run()["diving"] == rows

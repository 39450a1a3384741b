import json

import numpy as np
import pytest
import torch

import milpkit
from milpkit import MilpkitError
from milpkit_plugins.commands.train.blocks import compose
from milpkit_plugins.commands.train.calibration import telling_directions
from milpkit_plugins.commands.train.mutations import MUTATIONS
from milpkit_plugins.commands.train.objective import Objective, accuracies
from milpkit_plugins.commands.train.recipe import make_recipe
from milpkit_plugins.commands.train.trainer import Trainer
from milpkit_plugins.embedders.network import Outputs
from milpkit_plugins.embedders.weights import read_tensors, write_tensors
from milpkit_plugins.structure.canonical import canonical

TINY = {
    "classes": 24,
    "instances_per_class": 2,
    "fewest_nonzeros": 150,
    "most_nonzeros": 400,
    "mutations": 0.5,
    "epochs": 4,
    "batch_size": 16,
    "width": 16,
    "message_width": 8,
    "sampled_nodes": 8,
}


@pytest.fixture(scope="module")
def train(word_counts):
    return lambda out, settings=None, **more: milpkit.train(
        out, settings=TINY | (settings or {}), **{"text_encoder": word_counts, "device": "cpu"} | more
    )


@pytest.fixture(scope="module")
def weights(train, tmp_path_factory):
    return train(tmp_path_factory.mktemp("run"))


def embed_with(weights):
    embedder = milpkit.Toolkit(options={"embedder.weights": weights}).load_embedder()
    return embedder.embed(milpkit.library_show("set-cover").build())


def test_training_lowers_the_loss_and_logs_the_four_accuracies(weights):
    log = [json.loads(line) for line in weights.with_name("log.jsonl").read_text().splitlines()]
    assert [line["epoch"] for line in log] == [1, 2, 3, 4]
    assert log[-1]["loss"] < 0.9 * log[0]["loss"]
    assert {f"{a}_{n}_way" for a in ("milp_to_text", "text_to_milp") for n in (4, 10)} <= log[0].keys()
    assert np.linalg.norm(embed_with(weights)) == pytest.approx(1)


def test_an_interrupted_run_resumes_to_the_same_weights(train, weights, tmp_path, monkeypatch):
    run_epoch, started = Trainer.run_epoch, []

    def interrupted_once(trainer, epoch):
        started.append(epoch)
        if started == [0, 1, 2]:
            raise KeyboardInterrupt
        return run_epoch(trainer, epoch)

    monkeypatch.setattr(Trainer, "run_epoch", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path)
    resumed = train(tmp_path, resume=True)
    assert started == [0, 1, 2, 2, 3]
    np.testing.assert_allclose(embed_with(resumed), embed_with(weights), atol=1e-4)


def test_a_run_of_the_first_release_goes_on_with_its_own_defaults(train, weights, tmp_path):
    state, about = read_tensors(weights.with_name("checkpoint.safetensors"))
    key = {name: value for name, value in about["key"].items() if name != "plain"} | {"libraries": "older"}
    write_tensors(tmp_path / "checkpoint.safetensors", state, {"key": key, "history": about["history"][:3]})
    with pytest.raises(MilpkitError, match=r"other seed\."):
        train(tmp_path, {"seed": 1}, resume=True)
    finished = read_tensors(train(tmp_path, {"epochs": 10, "classes": 16_000}, resume=True))[1]
    assert [finished["recipe"][name] for name in ("plain", "epochs", "classes")] == [False, 4, 24]
    assert finished["history"][:3] == about["history"][:3]
    assert len(finished["history"]) == 4
    assert read_tensors(tmp_path / "checkpoint.safetensors")[1]["key"] == key


def test_an_earlier_run_is_kept(train, weights):
    before = weights.read_bytes()
    with pytest.raises(MilpkitError, match="--resume"):
        train(weights.parent)
    with pytest.raises(MilpkitError, match="other seed"):
        train(weights.parent, {"seed": 1}, resume=True)
    with pytest.raises(MilpkitError, match="other libraries"):
        train(weights.parent, leave_out=["tsp"], resume=True)
    assert weights.read_bytes() == before


def test_the_paper_preset_trains_with_lp_features_an_instruction_and_families_left_out(
    train, tmp_path, word_counts
):
    seen = []

    def encoder(texts):
        seen.extend(texts)
        return word_counts(texts)

    others = {f.family for f in milpkit.library()} - {"set-cover", "multiple-knapsack"}
    weights = train(
        tmp_path, {"epochs": 1}, preset="paper", text_encoder=encoder, instruction="Find: ", leave_out=others
    )
    assert all(text.startswith("Find: ") and "Constraints: " in text for text in seen)
    assert {milpkit.library_show(name).family for name in read_tensors(weights)[1]["formulations"]} == {
        "set-cover",
        "multiple-knapsack",
    }
    assert embed_with(weights).shape == (64,)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--set", "speed=9"], "no training setting 'speed'"),
        (["--set", "epochs=many"], "Setting epochs"),
        (["--set", "learning_rate=nan"], "finite number"),
        (["--set", "batch_size=0"], "from 4 up"),
        (["--set", "width=30"], "multiple of attention_heads"),
        (["--leave-out", "chess"], "no family 'chess'"),
        (["--library", "derived"], "no formulation to train on"),
        (["--device", "abacus"], "cannot be used"),
        (["--resume"], "no checkpoint"),
    ],
)
def test_mistakes_are_refused_before_any_work(milpkit_command, tmp_path, arguments, message):
    result = milpkit_command("train", "-o", tmp_path / "run", *arguments)
    assert result.exit_code == 1
    assert message in result.stderr
    assert not (tmp_path / "run").exists()


def test_the_text_loss_is_the_symmetric_cross_entropy():
    generator = torch.Generator().manual_seed(0)
    instances, texts = torch.nn.functional.normalize(torch.randn(2, 4, 8, generator=generator), dim=2)
    classes = torch.tensor([0, 1, 0, 1])
    # An instance's sibling has nearly its text, so it is no wrong answer.
    logits = (instances @ texts.T / 0.1).masked_fill(torch.eye(4).roll(2, 0) > 0, -torch.inf)
    expected = sum(torch.nn.functional.cross_entropy(x, torch.arange(4)) for x in (logits, logits.T)) / 2
    loss = Objective(make_recipe("paper", {}))(
        Outputs(instances, instances, instances), texts, classes, classes
    )
    torch.testing.assert_close(loss, expected)


def test_accuracy_is_one_for_equal_pairs_and_chance_for_unrelated_ones():
    generator = torch.Generator().manual_seed(0)
    first, second = torch.nn.functional.normalize(torch.randn(2, 1000, 16, generator=generator), dim=2)
    assert set(accuracies(first, first).values()) == {1.0}
    assert list(accuracies(first, second).values()) == pytest.approx([0.25, 0.1, 0.25, 0.1], abs=0.03)


def test_calibration_prefers_what_tells_classes_apart_to_what_varies_most():
    classes = torch.arange(20).repeat(10)
    noise = torch.randn(200, 2, generator=torch.Generator().manual_seed(0)) * torch.tensor([10, 0.1])
    outputs = noise + classes[:, None] * torch.tensor([0, 1])
    noisy, telling = abs(telling_directions(outputs - outputs.mean(dim=0), classes)[:, 0])
    assert telling > 10 * noisy


@pytest.fixture(scope="module")
def location():
    values = {"facilities": 5, "customers": 9}
    return [canonical(milpkit.library_show("facility-location").build(values, seed)) for seed in (0, 1)]


@pytest.mark.parametrize("mutation", MUTATIONS, ids=lambda mutation: mutation.__name__)
def test_a_mutation_changes_a_copy_and_says_how(mutation, location):
    model, rng = location[0], np.random.default_rng(0)
    before = model.digest()
    mutants = [canonical(mutation(model, np.random.default_rng(seed), rng)) for seed in range(4)]
    assert model.digest() == before
    assert {mutant.digest() for mutant in mutants} - {canonical(model).digest()}
    assert mutation.__doc__


def test_composed_problems_keep_all_rows_and_share_variables(location):
    first, second = location
    joined = compose(first, second, np.random.default_rng(0), np.random.default_rng(1))
    assert joined.size.constraints == first.size.constraints + second.size.constraints
    assert first.size.variables < joined.size.variables < first.size.variables + second.size.variables

import json

import numpy as np
import pytest
from toy_library import cover, knapsacks, lots

import milpkit

pytestmark = pytest.mark.usefixtures("toys")
TOYS = ("--embedder", "profile", "--library", "toys")
DEGENERATE = {
    "pure LP": "Minimize\n x + y\nSubject To\n c: x + 2 y >= 3\nEnd\n",
    "no rows": "Maximize\n x\nSubject To\nBounds\n x <= 4\nGeneral\n x\nEnd\n",
    "no objective": "Minimize\nSubject To\n c: x + y >= 1\nBinary\n x y\nEnd\n",
    "empty column": "Minimize\n x + z\nSubject To\n c: x + y >= 1\nBinary\n x y z\nEnd\n",
    "huge coefficient": "Minimize\n x + y\nSubject To\n c: x - 1e18 y <= 0\n d: x >= 1\nBinary\n y\nEnd\n",
}


@pytest.fixture
def files(tmp_path):
    paths = [tmp_path / name for name in ("c [red].mps", "a.lp", "b.mps.gz")]
    for path, formulation in zip(paths, (lots, cover, knapsacks), strict=True):
        milpkit.write(formulation.build({}, 50), path)
    return paths


@pytest.mark.parametrize("metric", ["embedding", "stat"])
def test_retrieve_each_answers_in_argument_order(milpkit_command, files, metric):
    done = milpkit_command("retrieve", *files, *TOYS, "--each", "--top", 2, "--metric", metric, "--json")
    results = json.loads(done.stdout)["results"]
    assert [result["targets"] for result in results] == [[str(path)] for path in files]
    assert [r["matches"][0]["family"] for r in results] == ["lot-sizing", "set-cover", "multiple-knapsack"]
    assert all(
        r["verdict"] == "close" and r["matches"][0]["score"] > r["matches"][1]["score"] for r in results
    )
    assert results[1]["matches"][0]["reason"] == "targets: 100% set covering; formulation: 100% set covering"


def test_retrieve_prints_a_table(milpkit_command, files):
    output = milpkit_command("retrieve", files[0], *TOYS).stdout
    assert "c [red].mps: close" in output and "toy-lots" in output and "50% variable bound" in output


def test_embed_keeps_the_order_and_the_exact_path(milpkit_command, files, tmp_path):
    milpkit_command("embed", *files, files[0], "-o", tmp_path / "vectors", "--embedder", "profile")
    with np.load(tmp_path / "vectors") as saved:
        assert saved["files"].tolist() == [str(path) for path in (*files, files[0])]
        assert np.array_equal(saved["embeddings"][0], saved["embeddings"][3])
        assert np.linalg.norm(saved["embeddings"], axis=1) == pytest.approx(1)


def test_compare_a_file_with_itself(milpkit_command, files):
    done = milpkit_command("compare", files[0], files[0], "--metric", "stat", "--json")
    assert json.loads(done.stdout)["score"] == 1


def test_inspect(milpkit_command, files):
    found = json.loads(milpkit_command("inspect", files[2], "--json").stdout)
    assert (found["sense"], found["variables"], found["nonzeros"]) == ("max", 150, 300)
    assert found["constraint_classes"] == {"set packing": 30, "knapsack": 5}
    assert "set packing" in milpkit_command("inspect", files[2]).stdout


def test_library_commands(milpkit_command):
    listed = json.loads(milpkit_command("library", "list", "--library", "toys", "--json").stdout)
    assert [entry["variants"] for entry in listed["formulations"]] == [1, 4, 1]
    assert "items may be split" in milpkit_command("library", "show", "toy-knapsacks", *TOYS[2:]).stdout
    assert "def cover(" in milpkit_command("library", "show", "toy-cover", "--code", *TOYS[2:]).stdout
    assert milpkit_command("library", "check", *TOYS[2:]).stdout == "3 checked, 0 with problems\n"
    assert milpkit_command("library", "index", *TOYS).stdout == "3 indexed, 0 skipped\n"


@pytest.mark.parametrize("text", DEGENERATE.values(), ids=DEGENERATE)
def test_degenerate_models_go_through_every_command(milpkit_command, tmp_path, text):
    path = tmp_path / "model.lp"
    path.write_text(text)
    for command in (
        ("inspect", path),
        ("solve", path),
        ("embed", path, "-o", tmp_path / "vectors.npz"),
        ("retrieve", path, *TOYS),
        ("generate", path, *TOYS, "-n", 2, "-o", tmp_path / "out"),
        *(
            ("compare", path, path, "--metric", metric, "--json")
            for metric in ("embedding", "stat", "stat-js")
        ),
    ):
        done = milpkit_command(*command)
        assert done.exit_code == 0, done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--embedder", "nope"), "Choose from: gnn-clip, profile"),
        (("-O", "embedder.nope=1"), "Unknown option"),
        (("-O", "nope"), "NAME=VALUE"),
        (("--library", "derived"), "no formulation to retrieve"),
        (("missing.mps",), "missing.mps"),
    ],
)
def test_a_mistake_gets_one_message(milpkit_command, files, arguments, message):
    done = milpkit_command("retrieve", files[0], *arguments)
    assert done.exit_code and message in done.stderr and not done.stdout

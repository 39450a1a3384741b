"""A run's archives, manifest and script agree with its files as another reader finds them."""

import json
import logging
import runpy
import sys

import highspy
import numpy as np
import pytest
from scipy import sparse

import milpkit


@milpkit.formulation("awkward", family="multidimensional-knapsack")
def awkward(rng, items=milpkit.size(3, 2, 9)):
    """Maximises, and has a constant, a ranged row, and names that LP cannot hold."""
    return milpkit.Instance(
        rng.integers(1, 9, (2, items)),
        [1, -np.inf],
        [20, 30],
        np.zeros(items),
        4 * np.ones(items),
        np.ones(items),
        rng.integers(1, 99, items),
        "max",
        7.0,
        point=(rng.permutation(items) == 0) * 1.0,
        row_names=["weight[a]", "New York"],
        column_names=[f"take[{k}]" for k in range(items)],
    )


def generate(out, count=2, **keywords):
    return milpkit.generate(out=out, count=count, formulation=awkward, **keywords)


def manifest(out):
    return [json.loads(line) for line in (out / "manifest.jsonl").read_text().splitlines()]


@pytest.mark.parametrize(
    ("format", "minimize", "rows", "columns"),
    [("lp", False, 3, 4), ("mps", True, 2, 4), ("mps", False, 2, 3)],
)
def test_archives_and_manifest_describe_the_file(tmp_path, format, minimize, rows, columns):
    generate(tmp_path, 1, format=format, minimize=minimize, solutions=True, graphs=True)
    (entry,) = manifest(tmp_path)
    highs = highspy.Highs()
    highs.silent()
    highs.readModel(str(tmp_path / entry["file"]))
    lp = highs.getLp()
    highs.run()
    best = highs.getObjectiveValue()
    matrix = sparse.csc_array(
        (lp.a_matrix_.value_, lp.a_matrix_.index_, lp.a_matrix_.start_), (rows, columns)
    )

    assert (entry["constraints"], entry["variables"], entry["nonzeros"]) == (rows, columns, matrix.nnz)
    assert (best < 0) == entry.get("negated", False) == minimize
    with np.load(tmp_path / entry["graph"]) as graph, np.load(tmp_path / entry["solution"]) as solved:
        for archive in (graph, solved):
            assert archive["version"] == 2
            assert archive["variable_names"].tolist() == lp.col_names_
            assert archive["constraint_names"].tolist() == lp.row_names_
        assert (
            sparse.coo_array((graph["edge_values"], graph["edge_index"]), matrix.shape) != matrix
        ).nnz == 0
        assert graph["variable_features"][:, 0].tolist() == list(lp.col_cost_)
        assert (graph["sense"], graph["offset"]) == ("min" if minimize else "max", lp.offset_)
        values = [entry["objective"], entry["bound"], solved["objective"], solved["bound"]]
        assert [*values, solved["solution"] @ lp.col_cost_ + lp.offset_] == pytest.approx([best] * 5)


def test_run_says_once_what_changed_and_what_cbc_needs(tmp_path, caplog):
    caplog.set_level(logging.INFO, "milpkit")
    generate(tmp_path / "a", 3, format="mps")
    assert caplog.text.count("'New York' to 'New%20York'") == caplog.text.count("--minimize") == 1
    generate(tmp_path / "b", 1, format="mps", minimize=True)
    assert caplog.text.count("--minimize") == 1


def test_minimizing_run_is_repeated_by_its_script_and_not_mixed_with_another(tmp_path, monkeypatch):
    run = generate(tmp_path, minimize=True)
    assert [milpkit.read(path).digest() for path in run.files] == [e["digest"] for e in manifest(tmp_path)]
    monkeypatch.setattr(sys, "argv", ["formulation.py"])
    with pytest.raises(SystemExit, match="0"):
        runpy.run_path(str(tmp_path / "formulation.py"), run_name="__main__")
    for path in run.files:
        assert (tmp_path / "rebuilt/instances" / path.name).read_bytes() == path.read_bytes()
    with pytest.raises(milpkit.MilpkitError, match="differs in minimize"):
        generate(tmp_path, 3)

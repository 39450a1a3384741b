import json
import pickle
import runpy
import time
from dataclasses import replace

import numpy as np
import pytest

import milpkit
from milpkit import MilpkitError
from milpkit_plugins.libraries.derived import Derived, DerivedFormulation


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("MILPKIT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def library():
    return milpkit.Toolkit().make("library", "derived")


def solver_that(answer):
    """Local, so that it reaches the worker process by value."""

    class Scripted:
        version = "1"

        def solve(self, instance, settings):
            return milpkit.SolveResult("optimal", 0, 0, 0, 0, 0, 0, answer(instance))

    return Scripted()


def test_nothing_is_offered_without_targets(library):
    assert library.formulations() == []


def test_a_point_is_searched_once_and_a_damaged_one_again(targets_of, cache):
    target, point = replace(targets_of.assignment(), point=None), np.eye(8).ravel()
    finds, refuses = (Derived(5, solver_that(f)) for f in (lambda _: point + 1e-9, lambda _: 1 / 0))
    for library in (finds, refuses):
        assert np.array_equal(library.tailor([target])[0].templates[0].point, point)
    [file] = cache.rglob("*.npy")
    np.save(file, np.ones(64))
    with pytest.raises(MilpkitError, match="ZeroDivisionError"):
        refuses.tailor([target])


def test_a_solvers_wrong_point_is_not_trusted(targets_of):
    with pytest.raises(MilpkitError, match="reports numerical-trouble"):
        Derived(5, solver_that(lambda _: np.ones(64))).tailor([replace(targets_of.assignment(), point=None)])


def test_a_solver_that_overruns_is_stopped(targets_of):
    def spin(_):
        while True:
            time.process_time()

    with pytest.raises(MilpkitError, match=r"found none in 0.5 s.*derived.time_limit"):
        Derived(0.5, solver_that(spin)).tailor([replace(targets_of.assignment(), point=None)])


def test_an_infeasible_target_is_left_out_or_refused(targets_of, library, caplog):
    infeasible = targets_of.model([[2, 4]], 3, 3, [1, 1], None)
    [formulation] = library.tailor([infeasible, targets_of.knapsack()])
    assert [template.size.variables for template in formulation.templates] == [60]
    assert "Leaving out 1" in caplog.text
    with pytest.raises(MilpkitError, match="reports infeasible"):
        library.tailor([infeasible])


def test_bad_input_is_refused(targets_of, library):
    with pytest.raises(MilpkitError, match="without constraints"):
        library.tailor([targets_of.model(np.zeros((0, 2)), 0, 0, [1, 1], None)])
    with pytest.raises(MilpkitError, match="positive"):
        Derived(0, library.solver)


def test_the_most_typical_target_comes_first_in_any_order(targets_of, library):
    targets = [targets_of.knapsack(), *(targets_of.set_cover(columns=n) for n in (50, 60, 90))]
    [formulation], [backwards] = library.tailor(targets), library.tailor(targets[::-1] * 2)
    shapes = [formulation.build(values).matrix.shape for values in formulation.fit(targets, 1)]
    assert len(shapes) == 4 and shapes[0] == (40, 60) and shapes[-1] == (1, 60)
    assert backwards.content_key() == formulation.content_key()


def test_source_and_pickle_rebuild_the_same_instances(targets_of, tmp_path):
    target = replace(targets_of.knapsack(), offset=2.5, column_names=[f"café[{k}]" for k in range(60)])
    formulation = DerivedFormulation([targets_of.facilities(), target])
    (tmp_path / "formulation.py").write_text(formulation.source())
    for name, content in formulation.attachments().items():
        (tmp_path / name).write_bytes(content)
    values = {"template": 1, "scale": 1.5}
    loaded = runpy.run_path(str(tmp_path / "formulation.py"))["FORMULATION"]
    for copy in (loaded, pickle.loads(pickle.dumps(formulation))):
        assert copy.build(values, 3).digest() == formulation.build(values, 3).digest()
        assert copy.build({"template": 1}).column_names == target.column_names


def test_names_can_be_dropped(targets_of):
    target = replace(targets_of.knapsack(), row_names=["secret"])
    [formulation] = (
        milpkit.Toolkit(options={"derived.names": False}).make("library", "derived").tailor([target])
    )
    assert formulation.templates[0].row_names is None


def test_a_cache_that_cannot_be_written_stops_nothing(targets_of, cache):
    cache.write_text("A file in the folder's place is unwritable even for root.")
    library = Derived(5, solver_that(lambda _: np.eye(8).ravel()))
    assert library.tailor([replace(targets_of.assignment(), point=None)])


def test_a_missing_damaged_or_newer_archive_is_explained(tmp_path):
    path = tmp_path / "templates.npz"
    with pytest.raises(MilpkitError, match="cannot be read"):
        DerivedFormulation.load(path)
    np.savez(path, version=3)
    with pytest.raises(MilpkitError, match="version 3"):
        DerivedFormulation.load(path)
    path.write_bytes(path.read_bytes()[:40])
    with pytest.raises(MilpkitError, match="cannot be read"):
        DerivedFormulation.load(path)


def test_generate_derives_from_a_file(targets_of, tmp_path, milpkit_command):
    target, out = tmp_path / "target.mps", tmp_path / "out"
    milpkit.write(targets_of.facilities(), target)
    result = milpkit_command("generate", target, "--library", "derived", "--scale", 2, "-n", 2, "-o", out)
    assert result.exit_code == 0, result.output
    assert json.loads((out / "run.json").read_text())["verdict"] == "derived"
    made = [milpkit.read(path) for path in sorted(out.glob("instances/*"))]
    assert [instance.size.nonzeros for instance in made] == [720, 720]
    assert made[0].digest() != made[1].digest()

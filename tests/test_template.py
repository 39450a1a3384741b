"""Installs the plugin template as a third party would, away from this environment, and uses it."""

import json
import os
import shutil
import subprocess
import sys

import pytest

import milpkit
from milpkit.testing.instances import knapsack, set_cover

FORMULATIONS = """
from milpkit import formulation, size
from milpkit.testing import instances

@formulation("cover")
def cover(rng, rows=size(40, 10, 100)):
    return instances.set_cover(rng, rows)

@formulation("knapsack")
def knapsack(rng, rows=size(5, 2, 10)):
    return instances.knapsack(rng, rows)
"""


@pytest.fixture(scope="module")
def python(tmp_path_factory, repository):
    """Runs `python -m ARGUMENTS` with the template installed, in a copy of its folder."""
    home = tmp_path_factory.mktemp("template")
    copy = shutil.copytree(repository / "plugin-template", home / "source")
    paths = os.pathsep.join(filter(None, [str(home / "site"), os.environ.get("PYTHONPATH")]))
    environment = os.environ | {"PYTHONPATH": paths, "MILPKIT_CACHE": str(home / "cache")}

    def run(*arguments):
        command = [sys.executable, "-m", *map(str, arguments)]
        done = subprocess.run(command, cwd=copy, env=environment, capture_output=True, text=True, timeout=600)
        assert done.returncode == 0, done.stdout + done.stderr
        return done

    run("pip", "install", "--no-deps", "--no-build-isolation", "--no-index", "--target", home / "site", ".")
    return run


def test_it_is_listed_with_its_provider(python):
    listed = json.loads(python("milpkit", "plugins", "--json").stdout)["plugins"]
    [example] = [plugin for plugin in listed if plugin["name"] == "example"]
    assert (example["kind"], example["provider"]) == ("embedder", "example (milpkit_example 0.1.0)")


def test_retrieval_builds_its_index_once(python, tmp_path):
    (tmp_path / "models.py").write_text(FORMULATIONS)
    files = [tmp_path / "first.mps", tmp_path / "second.mps"]
    milpkit.write(knapsack(99), files[0])
    milpkit.write(set_cover(99), files[1])
    flags = ["--embedder", "example", "--library", f"scripts:{tmp_path}", "--each", "--json"]
    first, again = (python("milpkit", "retrieve", *files, *flags) for _ in range(2))
    results = json.loads(first.stdout)["results"]
    assert [result["matches"][0]["formulation"] for result in results] == ["knapsack", "cover"]
    assert "Indexing" in first.stderr
    assert "Indexing" not in again.stderr
    assert again.stdout == first.stdout


def test_its_own_tests_pass(python):
    assert "test_example.py::TestExample::" in python("pytest", "-v", "-p", "no:cacheprovider").stdout

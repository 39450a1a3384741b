"""A content key follows the helpers that a formulation imports."""

import hashlib
import importlib
import linecache
import pickle
import sys
from pathlib import Path

import pytest
import toy_library

import milpkit
from milpkit import graphs, sampling

MODEL = """
import numpy
from milpkit import Model, formulation
from .near import (  # What it needs (and no more).
    COST as cost,
)

@formulation("mine")
def mine(rng):
    import far as distant
    model = Model()
    model.minimize(cost * distant.FACTOR * model.binary())
    return model.build()
"""
FILES = {
    "site-packages/keyed/__init__.py": "",
    "site-packages/keyed/model.py": MODEL,
    "site-packages/keyed/near.py": "from keyed import nested\nCOST = nested.BASE\n",
    "site-packages/keyed/nested.py": "import installed, keyed.near\nBASE = 2\n",
    "site-packages/keyed/unused.py": "",
    "site-packages/installed.py": "",
    "project/far.py": "FACTOR = 3\n",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("helpers")
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder / "site-packages")
        patch.syspath_prepend(folder / "project")
        yield folder


def edit(monkeypatch, path):
    """As if the process had started after an edit."""
    lines = [*linecache.getlines(str(path)), "EDITED = True\n"]
    monkeypatch.setitem(linecache.cache, str(path), (0, None, lines, str(path)))


@pytest.mark.parametrize("file", FILES)
def test_a_users_helpers_count_and_installed_packages_do_not(file, folder, monkeypatch):
    mine = importlib.import_module("keyed.model").mine
    before = mine.content_key()
    edit(monkeypatch, folder / file)
    assert (mine.content_key() == before) == (Path(file).stem in ("unused", "installed"))


def test_a_copy_in_a_worker_finds_the_same_helpers(folder):
    mine = importlib.import_module("keyed.model").mine
    copy = pickle.loads(pickle.dumps(mine))
    assert (copy.content_key(), copy.build().cost.tolist()) == (mine.content_key(), [6])


@pytest.mark.parametrize(
    ("module", "changed"),
    [
        (sampling, {"set-cover", "market-split", "max-cut"}),
        (graphs, {"set-cover", "max-cut"}),
        (sys.modules[milpkit.Model.__module__], set()),
    ],
)
def test_sampling_and_graphs_count_but_not_the_builder(module, changed, monkeypatch):
    formulations = [milpkit.library_show(name) for name in ("set-cover", "market-split", "max-cut")]
    before = {f.content_key() for f in formulations}
    edit(monkeypatch, module.__file__)
    assert {f.name for f in formulations if f.content_key() not in before} == changed


def test_a_run_that_resumes_tells_of_an_edited_helper(monkeypatch, caplog, tmp_path):
    run = {"formulation": "market-split", "parameters": {"products": 1, "retailers": 4}, "out": tmp_path}
    milpkit.generate(count=1, **run)
    milpkit.generate(count=1, **run)
    assert "has changed" not in caplog.text
    edit(monkeypatch, sampling.__file__)
    milpkit.generate(count=1, **run)
    assert "A module that market-split imports has changed" in caplog.text


def test_helpers_are_not_run(folder):
    (folder / "project/explosive").mkdir()
    for name in ("__init__", "part"):
        (folder / f"project/explosive/{name}.py").write_text("1 / 0\n")
    importlib.invalidate_caches()
    assert milpkit.helpers_key("import explosive.part, missing\nfrom . import lost") != ""


def test_a_key_of_the_first_release_holds_while_its_helpers_do():
    """Once sampling.py is edited, this test and its entry in `RELEASED` have served their purpose."""
    released = hashlib.sha256(f"{toy_library.cover.name}\n{Path(toy_library.__file__).read_text()}".encode())
    assert toy_library.cover.content_key() == released.hexdigest()

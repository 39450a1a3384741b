"""What holds for the builtin library as a whole. Each family's optimum is tested in its own file."""

import re
import runpy
from pathlib import Path

import pytest
from options import DECIDING

import milpkit
from milpkit_plugins.index.store import read_index
from milpkit_plugins.libraries.builtin import Builtin

LIBRARY = milpkit.library("builtin")
each_formulation = pytest.mark.parametrize("formulation", LIBRARY, ids=lambda formulation: formulation.name)


@each_formulation
def test_feasible_bounded_repeatable_and_varied(formulation):
    assert milpkit.library_check([formulation], draws=0) == {formulation.name: []}


@each_formulation
def test_the_source_runs_by_itself(formulation, tmp_path):
    (tmp_path / "copy.py").write_text(formulation.source(), encoding="utf-8")
    copy = runpy.run_path(str(tmp_path / "copy.py"))["FORMULATION"]
    variant = formulation.variants()[-1]
    assert copy.build(variant, 4).digest() == formulation.build(variant, 4).digest()


def test_names_are_unique_and_every_entry_is_described():
    assert len({formulation.name for formulation in LIBRARY}) == len(LIBRARY) >= 80
    assert [f.name for f in LIBRARY if not (f.name.startswith(f.family) and f.description)] == []


def test_every_reference_has_authors_a_year_and_a_title():
    references = [reference for f in LIBRARY for reference in f.reference.split("; ") if reference]
    assert references and [r for r in references if not re.fullmatch(r".+ \(\d{4}\), \S+ .+", r)] == []


def test_every_formulation_has_its_optimum_checked_with_each_option():
    tests = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    checked = set(re.findall(r"@each_option\(\s*(?:models\.)?(\w+)", tests))
    assert checked == {formulation.function.__name__ for formulation in LIBRARY}
    options = {f"{f.name} {p.name}={value}" for f in LIBRARY for p in f.parameters for value in p.choices}
    assert DECIDING.keys() <= options


def test_the_shipped_index_is_current():
    shipped = read_index(Builtin.index_file, milpkit.Toolkit().load_embedder().identity)
    assert set(shipped) == {formulation.content_key() for formulation in LIBRARY}, "run `make index`"


def test_the_catalogue_is_current(repository):
    expected = runpy.run_path(str(repository / "docs/catalogue.py"))["catalogue"]()
    assert (repository / "docs/catalogue.md").read_text("utf-8") == expected + "\n", "run `make catalogue`"

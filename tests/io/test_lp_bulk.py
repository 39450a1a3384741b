"""The fast reader takes the files that programs write, and never differs from the general one."""

import random
import re

import pytest
from readers import random_instance

import milpkit
from milpkit_plugins.formats import lp_words
from milpkit_plugins.formats.lp_bulk import read_in_bulk
from milpkit_plugins.formats.lp_reader import TermReader
from milpkit_plugins.formats.lp_scanner import LpText

BY_PROGRAMS = ["by_gurobi_addvars", "by_highs", "by_mip", "by_pulp", "by_pyomo", "by_scip"]
BY_PROGRAMS += ["gurobi_hyphen_names", "gurobi_digit_prefix_names", "gurobi_nested_names"]
WORDS = [
    "\n",
    "+",
    "-",
    "<=",
    "=>",
    "=",
    "<>",
    "3",
    "-2",
    "+.5",
    "1e30",
    "-1e30",
    "1e999",
    "inf",
    "-inf",
    "nan",
]
WORDS += ["x", "new", "z,", "-x", "2x", "x-y", "[", "d", "é", "\xa0", "r:", ":", "a->b:", "\\", "free", "to"]
WORDS += [
    "st",
    "end",
    "bounds",
    "bin",
    "semi",
    "max",
    "lazy",
    "\nnew free\n",
    "\nx <= -1\n",
    "\nx + y >= 1\n",
]


def outcome(path, reader):
    file = milpkit.ModelFile(path, milpkit.ReadOptions())
    contents = reader(file, LpText.of(file))
    if contents is None:
        return None
    instance = contents.instance(file)
    return instance.digest(), instance.row_names, instance.column_names, file.warnings


def term_by_term(file, source):
    return TermReader(file, source).read()


@pytest.mark.parametrize("name", BY_PROGRAMS)
def test_readers_agree_on_a_file_and_its_edits(cases, tmp_path, name):
    whole = cases / f"{name}.lp"
    assert outcome(whole, read_in_bulk) == outcome(whole, term_by_term)
    rng, path, taken = random.Random(name), tmp_path / "a.lp", 0
    for _ in range(60):
        pieces = re.findall(r"\n|\S+", whole.read_text())
        for _ in range(rng.randint(1, 2)):
            place = rng.randrange(len(pieces))
            pieces[place : place + rng.randint(0, 2)] = rng.choices(WORDS + pieces, k=rng.randint(0, 2))
        path.write_text(" ".join(pieces), "utf-8")
        if fast := outcome(path, read_in_bulk):
            assert fast == outcome(path, term_by_term), path.read_text("utf-8")
            taken += 1
    assert taken


def test_readers_agree_on_our_own_files_wherever_a_piece_ends(tmp_path, monkeypatch):
    for seed in range(8):
        monkeypatch.setattr(lp_words, "PIECE_LENGTH", 1 + 90 * seed)
        milpkit.write(random_instance(seed, rows=seed), tmp_path / "a.lp")
        assert outcome(tmp_path / "a.lp", read_in_bulk) == outcome(tmp_path / "a.lp", term_by_term)

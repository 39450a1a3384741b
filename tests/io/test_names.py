"""A name is written as it is where every reader takes it; any other is changed so that it comes back."""

import random
import string
from dataclasses import replace

import pytest
from readers import RANGES, SIDES, assert_same, by_gurobi, by_highs, by_scip, random_instance

import milpkit

KEPT_IN_BOTH = ["x(1,2)", "x_('a',_3)", "flow_a.b#1", "eight_ch", "inflow_3", "nancy", "e1", "y" * 254, "_1"]
KEPT_IN_BOTH += [
    "obj",
    "obj_",
    "RHS",
    "RNG",
    "BND",
    "ROWS",
    "MARKER",
    "N",
    "S1",
    "a/b",
    "a%20b",
    "v{0}",
    "_end",
]
KEPT_IN_MPS = ["x[3,a]", "v[0]", "north-east", "a->b", "a:b", "a\\b", "*a", "20ft", "1", "größe", "z" * 255]
KEPT_IN_LP = ["$a", "$", "'MARKER'"]
NEVER_KEPT = ["a b", "a\nENDATA", "a\tb 50%", "", "x" * 999, "x" * 998, "é" * 200]
KEYWORDS = ["NAME", "objsense", "QSECTION", "end", "st", "s.t.", "free", "inf", "Bounds", "ints", "*", "(a)"]
KEPT = {"mps": KEPT_IN_BOTH + KEPT_IN_MPS, "lp": KEPT_IN_BOTH + KEPT_IN_LP}
ALL = KEPT_IN_BOTH + KEPT_IN_MPS + KEPT_IN_LP + NEVER_KEPT + KEYWORDS + ["eight_ch", "a b", ""]

each_format = pytest.mark.parametrize("format", ["mps", "lp"])


def named(names, sides=SIDES):
    instance = random_instance(3, sides, rows=len(names), columns=len(names))
    return replace(instance, row_names=names, column_names=names)


@each_format
@pytest.mark.parametrize("reader", [by_highs, by_scip, by_gurobi])
def test_solvers_get_the_model_and_every_name_that_fits(tmp_path, reader, format):
    milpkit.write(named(ALL), tmp_path / f"a.{format}")
    found = reader(tmp_path / f"a.{format}")
    assert_same(found, named(ALL))
    for names in (found.row_names, found.column_names):
        assert len(set(names)) == len(ALL)
        assert [names[ALL.index(name)] for name in KEPT[format]] == KEPT[format]


@each_format
def test_every_name_comes_back(tmp_path, format):
    rng = random.Random(0)
    letters = string.punctuation + "ae1 \n\0é产"
    for names in (ALL, ["".join(rng.choices(letters, k=rng.randint(0, 4))) for _ in range(400)]):
        milpkit.write(named(names), tmp_path / f"a.{format}")
        found = milpkit.read(tmp_path / f"a.{format}")
        assert found.row_names == found.column_names == names
        assert_same(found, named(names))


@each_format
def test_changes_are_told_once_and_only_if_there_are_any(tmp_path, caplog, format):
    milpkit.write(named(KEPT[format]), tmp_path / f"a.{format}")
    assert not caplog.records
    assert milpkit.read(tmp_path / f"a.{format}").column_names == KEPT[format]
    milpkit.write(named(["a b", "c d", "e"]), tmp_path / f"a.{format}")
    (message,) = caplog.messages
    assert "'a b' to 'a%20b'" in message


def test_lp_has_braces_for_brackets(tmp_path):
    milpkit.write(named(["x[3,a]", "y"]), tmp_path / "a.lp")
    assert by_highs(tmp_path / "a.lp").column_names == ["x{3,a}", "y"]


def test_lp_keeps_the_names_of_ranged_rows(tmp_path):
    milpkit.write(named(["cap[1]", "need"], RANGES), tmp_path / "a.lp")
    assert milpkit.read(tmp_path / "a.lp").row_names == ["cap[1]", "cap[1]_upper", "need", "need_upper"]
    milpkit.write(named(["a", "a_upper"], RANGES), tmp_path / "a.lp")
    assert by_highs(tmp_path / "a.lp").row_names == ["a", "a_upper_", "a_upper", "a_upper_upper_"]


def test_column_called_constant_stays_apart_from_the_offset(tmp_path):
    instance = replace(named(["Constant", "y"]), offset=2.5, lower=[0, 0], upper=[4, 4])
    milpkit.write(instance, tmp_path / "a.lp")
    found = milpkit.read(tmp_path / "a.lp")
    assert found.column_names == ["Constant", "y", "Constant_"]
    assert found.objective([1, 1, 1]) == pytest.approx(instance.objective([1, 1]))


def test_name_that_is_no_text_is_escaped(tmp_path):
    milpkit.write(named(["v\udce4", "y"]), tmp_path / "a.mps")
    assert by_highs(tmp_path / "a.mps").column_names == ["v\\udce4", "y"]

"""Edits of base.mps: minimise -3 x - 2 y with 2 x + y <= 10, x + 3 y <= 12 and an integer x <= 9."""

import re

import pytest
from numpy import inf

import milpkit

BOUND = " UP BND       x                    9"
LAST_ENTRY = "    y         c2                   3"

SAME_MODEL = {
    "no indentation": {"\n    ": "\n", "\n ": "\n"},
    "all indented": {"\n": "\n  "},
    "lower-case keywords": {"ROWS": "rows", " L ": " l ", "BOUNDS": "bounds", " UP ": " up "},
    "carriage returns only": {"\n": "\r"},
    "title of several words": {"tiny": "my tiny model FREE"},
    "signs and points": {" 10 ": "+10.", " 12": "1.2e+1", " -3 ": "-.3D1"},
    "remark without a space": {LAST_ENTRY: LAST_ENTRY + " $c1 5", " L  c1": " L  c1 $ first"},
    "rows named with a dollar": {"c1": "$1", "c2": "$2"},
    "numbers as names": {"c1": "1 ", "c2": "2 ", " x ": " 1 ", " y ": " 2 "},
    "column named with a star": {" y ": " *y "},
    "names that differ in a Latin-1 letter": {"c1": "c\udce4", "c2": "c\udcf6"},
    "set names with spaces": {"    RHS   ": "    MY RHS", "BND  ": "B N D"},
    "bound repeated": {BOUND: f"{BOUND}\n{BOUND}"},
    "empty sections": {"BOUNDS": "RANGES\nBOUNDS", "ENDATA": "SOS\nQUADOBJ\nENDATA"},
    "values for a dropped row": {
        " L  c1": " N  note\n L  c1",
        "BOUNDS": " RHS note 4\nRANGES\n R note 1\nBOUNDS",
    },
    "notes after the end": {"ENDATA": "ENDATA\nIMPORTANCES\nx 2"},
}
REFUSED = {
    "line 16: the column 'z' is not in COLUMNS": {BOUND: " UP BND z 9"},
    "line 14: the row 'c3' is not in ROWS": {"10   c2": "10   c3"},
    "line 14: the row 'c1' already has a different value": {"10   c2": "10   c1"},
    "line 15: 'RHS2' is a second set": {"BOUNDS": " RHS2 c1 4\nBOUNDS"},
    "line 17: 'x' already has a different upper": {BOUND: f"{BOUND}\n FR BND x"},
    "line 16: 'x' has an infinite bound on the wrong side": {BOUND: " LO BND x inf"},
    "line 16: 'x' is not a number": {BOUND: " UP BND x"},
    "line 16: expected a bound type such as": {" UP ": " XX "},
    "line 12: the coefficient of 'y' in 'c2' is infinite": {LAST_ENTRY: " y c2 1e999"},
    "line 12: expected a column name and one or two pairs": {LAST_ENTRY: " y c2 3 c1"},
    "line 4: the row 'c1' cannot have an infinite": {" 10 ": "-1e30 "},
    "line 4: expected a row type": {" L  c1": " X  c1"},
    "line 15: expected a set name": {"BOUNDS": "BOUND"},
    "line 7: expected the marker": {"INTORG": "INTEGER"},
    "line 2: expected MAX or MIN": {"ROWS": "OBJSENSE BIGGEST\nROWS"},
    "line 2: expected ROWS": {"ROWS": "MAXIMIZE\nROWS"},
    "line 2: OBJNAME names 'c1', which is no N row": {"ROWS": "OBJNAME c1\nROWS"},
    "line 4: multiple objectives": {" N  obj": " N  obj 2 1 0 0\n N  second 1 1 0 0"},
    "line 17: quadratic constraints": {"ENDATA": "QCMATRIX c1\n x x 1\nENDATA"},
    "line 20: the model goes on after ENDATA": {"ENDATA": "ENDATA\nNAME q\nROWS\n N obj\nENDATA"},
}


@pytest.mark.parametrize("edits", SAME_MODEL.values(), ids=SAME_MODEL)
def test_spelling_does_not_change_the_model(read_edited, edits):
    assert read_edited("base.mps", edits).digest() == read_edited("base.mps", {}).digest()


@pytest.mark.parametrize("message", REFUSED)
def test_fault_is_named_with_its_line(read_edited, message):
    with pytest.raises(milpkit.ReadError, match=re.escape(message)):
        read_edited("base.mps", REFUSED[message])


def test_fault_in_fixed_mps_is_not_blamed_on_its_spaces(read_edited):
    with pytest.raises(milpkit.ReadError, match="line 14: '1O' is not a number"):
        read_edited("names_with_spaces.mps", {"10": "1O"})


@pytest.mark.parametrize(
    ("lines", "lower", "upper"),
    [
        (" FR B x\n UP B x 5", -inf, 5),
        (" UP B x 5\n MI B x", -inf, 5),
        (" UP B x -2\n LO B x -7", -7, -2),
        (" FX B x 1\n BV B x", 1, 1),
        (" UP B x 9\n BV B x", 0, 1),
        (" LO B x -Infinity\n UP B x 1e20", -inf, inf),
        (" MI x", -inf, inf),
    ],
)
def test_bounds(read_edited, lines, lower, upper):
    instance = read_edited("base.mps", {BOUND: lines})
    assert (instance.lower[0], instance.upper[0]) == (lower, upper)


def test_huge_and_tiny_coefficients_are_kept(read_edited):
    instance = read_edited("base.mps", {LAST_ENTRY: " y c2 1e25", "c2                   1": "c2 1e-14"})
    assert instance.matrix.toarray()[1].tolist() == [1e-14, 1e25]


def test_a_model_needs_no_objective(read_edited):
    instance = read_edited(
        "base.mps", {" N  obj\n": "", "obj                 -3": "", "obj                 -2": ""}
    )
    assert (instance.cost.tolist(), instance.size) == ([0, 0], (2, 2, 4))


def test_quadratic_row_is_dropped_whole(read_edited):
    instance = read_edited("base.mps", {"ENDATA": "QCMATRIX c1\n x x 1\nENDATA"}, drop_unsupported=True)
    assert instance.row_names == ["c2"]


@pytest.mark.parametrize("name", ["by_ortools.mps", "by_pulp.mps", "names_with_spaces.mps"])
def test_chunks_may_end_anywhere(cases, monkeypatch, name):
    whole = milpkit.read(cases / name).digest()
    for size in range(70, 110, 4):
        monkeypatch.setattr(milpkit.ModelFile, "CHUNK", size)
        assert milpkit.read(cases / name).digest() == whole


def test_or_tools_unused_columns_are_kept_with_a_warning(read_edited, caplog):
    instance = read_edited(
        "ortools_unused_binary.mps", {"ENDATA": " LO BOUND idle -2\n UP BOUND idle 7\nENDATA"}
    )
    assert instance.column_names[6:] == ["go_0_0", "go_1_1", "go_2_2", "idle"]
    assert instance.binary.tolist() == [True] * 9 + [False]
    assert (instance.lower[-1], instance.upper[-1], instance.cost[-1]) == (-2, 7, 0)
    assert caplog.text.count("line 38: 'go_0_0' is only in BOUNDS") == 1

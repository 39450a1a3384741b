"""Edits of base.lp: maximise 3 x + 2 y with 2 x + y <= 10, x + 3 y <= 12 and an integer x <= 9."""

import re

import pytest
from numpy import inf

import milpkit

ROW = "c1: 2 x + y <= 10"

SAME_MODEL = {
    "no labels": {"obj:": "", "c1:": "", "c2:": ""},
    "numbers as labels": {"c1:": "1:", "c2:": "2 :"},
    "keywords as labels": {"obj:": "max:", "c1:": "end:", "c2:": "bounds :"},
    "terms beside keywords": {"Maximize\n": "MAX", "Subject To\n": "s.t.", "General\n": "gen"},
    "a word on each line": {ROW: "c1:\n2\nx\n+\ny\n<=\n10"},
    "two rows on a line": {"10\n": "10"},
    "comments": {"\n": " \\ End [ x\n"},
    "repeated signs": {"+ y": "- - y", "+ 3 y": "+ +3 y"},
    "exponents": {"2 x + y <= 10": "2e0x + .1E+1y <= 1e1"},
    "stars": {"2 x": "2 * x", "3 y": "3*y"},
    "side first": {ROW: "c1: 10 >= 2 x + y", "x <= 9": "9 >= x >= 0"},
    "infinite sides": {ROW: "c1: -inf <= 2 x + y <= 10", "x <= 9": "x <= 9\n y < +Infinity"},
    "constants on the left": {ROW: "c1: 1 + 2 x - 3 + y <= 8"},
    "anything in brackets": {" y": " y[New York,a-b:+1]", " x": " x(1,-2)"},
    "punctuation in names": {" y": " _y.a#{1}'", " x": " x;1"},
    "names that differ in a Latin-1 letter": {" x": " v\udce4", " y": " v\udcf6"},
    "variables named like keywords": {" x": " bin", " y": " end"},
    "variable named free": {" x": " free"},
    "levelled lazy rows": {" c2:": "Lazy Constraints 2\n c2:"},
    "empty sections": {"End": "Binaries\nSemi-Continuous\nSOS\nEnd"},
    "bound given again": {"x <= 9": "x <= 2\n x <= 9"},
}
REFUSED = {
    "line 4: expected +, -, <=, >= or =, found 'y <= 10'": {"+ y": "y"},
    "line 4: expected +, -, <=, >= or =, found ',5 x": {"2 x": "2,5 x"},
    "line 4: expected +, -, <=, >= or =, found '(x + y)": {"2 x + y": "2 (x + y)"},
    "line 4: expected a number, found '10,5'": {"10": "10,5"},
    "line 4: expected a number, found 'None'": {"10": "None"},
    "line 4: expected a number, found '\u221210'": {"10": "\u221210"},
    "line 5: expected +, -, <=, >= or =, found 'c2:": {"<= 10": ""},
    "line 4: 'nan' is neither": {"2 x": "nan x"},
    "line 4: D may be an exponent": {"2 x": "2.0D+00 x"},
    "line 4: '1e999' is too large": {"2 x": "1e999 x"},
    "line 4: * and ^ are not linear": {"2 x": "2 x * y"},
    "line 4: two comparisons must point the same way": {"2 x": "1 >= 2 x"},
    "line 4: an infinite limit is on the wrong side": {"10": "-inf"},
    "line 3: expected +, - or Subject To": {"Subject To": "Subjekt To"},
    "line 7: expected <=, >=, = or free": {"x <= 9": "x + y <= 9"},
    "line 9: 'x,' is no variable": {"General\n x": "General\n x, y"},
    "line 11: expected nothing after End": {"End": "End\nBinary\n y"},
    "line 6: this is a second objective": {"Bounds": "Minimize\n y\nBounds"},
    "line 9: 'bin' may be a keyword or the variable": {"General\n x": "General\nbin", " x": " bin"},
}
UNSUPPORTED = {
    "multiple objectives": {
        "Maximize\n obj:": "Maximize multi-objectives\n obj: Priority=2 Weight=1 AbsTol=0 RelTol=0\n",
        "Subject To": " other: Priority=1 Weight=1 AbsTol=0 RelTol=0\n x\nSubject To",
    },
    "general constraints": {"End": "General Constraints\n g: y = MAX ( x , 3 )\nEnd"},
    "piecewise-linear terms": {"End": "PWLObj\n y: (0, 0) (1, 2)\nEnd"},
    "SOS constraints": {"Bounds": " s: x + 2 y = S1\nBounds"},
    "indicator constraints": {"Bounds": " i: x = 0 -> y <= 1\nBounds"},
    "quadratic constraints": {"Bounds": " q: x + [ x * y + v[0] ^2 ] - y <= 1\nBounds"},
    "quadratic objective terms": {"3 x +": "3 x + [ x^2 ]/2 +"},
}


@pytest.mark.parametrize("edits", SAME_MODEL.values(), ids=SAME_MODEL)
def test_spelling_does_not_change_the_model(read_edited, edits):
    assert read_edited("base.lp", edits).digest() == read_edited("base.lp", {}).digest()


@pytest.mark.parametrize("message", REFUSED)
def test_fault_is_named_with_its_line(read_edited, message):
    with pytest.raises(milpkit.ReadError, match=re.escape(message)):
        read_edited("base.lp", REFUSED[message])


@pytest.mark.parametrize("feature", UNSUPPORTED)
def test_unsupported_feature_is_refused_or_dropped_by_name(read_edited, caplog, feature):
    with pytest.raises(milpkit.ReadError, match=feature):
        read_edited("base.lp", UNSUPPORTED[feature])
    linear_part = read_edited("base.lp", UNSUPPORTED[feature], drop_unsupported=True)
    assert linear_part.digest() == read_edited("base.lp", {}).digest()
    assert feature in caplog.text


@pytest.mark.parametrize(
    ("objective", "cost", "offset"),
    [
        ("", [0, 0], 0),
        ("obj:", [0, 0], 0),
        ("obj: 4", [0, 0], 4),
        ("obj: x - 4", [1, 0], -4),
        ("-x", [-1, 0], 0),
    ],
)
def test_objective_ends_at_the_next_keyword(read_edited, objective, cost, offset):
    instance = read_edited("base.lp", {"obj: 3 x + 2 y": objective, "Subject To": "st"})
    assert (instance.cost.tolist(), instance.offset, instance.size.constraints) == (cost, offset, 2)


def test_objective_may_be_one_variable_named_like_a_keyword(read_edited):
    assert read_edited("base.lp", {"3 x + 2 y": "gen"}).cost.tolist() == [1, 0, 0]


@pytest.mark.parametrize("row", ["c1: <= 10", "c1: 0 <= 10", "c1: 0 x <= 10"])
def test_empty_row_does_not_swallow_the_next(read_edited, row):
    instance = read_edited("base.lp", {ROW: row, "c2: x": "- x"})
    assert instance.matrix.toarray().tolist() == [[0, 0], [-1, 3]]
    assert (instance.row_lower.tolist(), instance.row_upper.tolist()) == ([-inf, -inf], [10, 12])


def test_variable_only_in_bounds_is_kept_with_a_warning(read_edited, caplog):
    assert read_edited("base.lp", {"x <= 9": "z <= 9"}).column_names == ["x", "y", "z"]
    assert "line 7: 'z' is in no row" in caplog.text

"""One model with every kind of node, whose Pyomo program must give the instance that milpkit gives."""

import runpy
import sys
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pytest

import milpkit
from milpkit import MilpkitError
from milpkit_plugins.algebra import Value, flatten
from milpkit_plugins.algebra.code import VOCABULARY, load_model
from milpkit_plugins.algebra.folders import read_folder
from milpkit_plugins.algebra.values import FUNCTIONS, OPERATORS
from milpkit_plugins.exports import FILE_NAMES, exported
from milpkit_plugins.exports.pyomo.scope import RESERVED

ODD = r"</mtext><script>$\input{x}_%&^~é模"
CODE = rf"""
model = Algebra()
T, C, J, H = (model.set(name, numbered=name != "C") for name in "TCJH")
t, u, c, d, j, k, h = (s.index(name) for s, name in zip((T, T, C, C, J, J, H), "tucdjkh"))
DAY = model.set("DAY", ordered=True)
day = DAY.index("day")
lanes, home = model.relation("lanes", c, d), model.relation("home", j, c)
before = model.relation("before", j, k)
km, reach, limit = model.table("km", c, d, symmetric=(c, d)), model.table("reach", j), model.table("limit", c)
rate = model.table("name")
earliest = model.define("earliest", k, equal=longest_path(j, k, reach[j], where=before[j, k]))
big = model.define("big", equal=largest(j, earliest[j] + reach[j]) + smallest(j, reach[j], where=j > 1))
near = model.define("near", c, equal=total(d, km[c, d], where=lanes[c, d]) / C.size)
H.ends_at(big)
ship = model.continuous("ship[{{c}},{{d}},{{t}}]", where=lanes[c, d] & (t < T.last), upper=km[c, d] * rate)
stock = model.continuous("stock[{{c}},{{t}}]", lower=-inf, upper=50, integral=c != C["Lyon"])
start = model.binary("start[{{j}},{{h}}]", where=h >= earliest[j])
busy = model.binary("busy{{#1}}", over=day)
slack = model.integer("Bounds", where=rate > 1, upper=ceil(rate) ** 2)
model.maximize(
    total((c, t), when((t % 2 == 0) | ~(c < C[{ODD!r}]), near[c], -0.00001) * stock[c, t])
    + total((j, h), (h // 2 - abs(j - 2) + (h > 3)) * start[j, h]) - floor(rate) * slack + 7
)
model.add(
    "balance[{{c}},{{t}}]",
    stock[c, t]
    == stock[c, t - 1] + total(d, ship[d, c, t - 1]) - total(d, ship[c, d, t]) + when(t == T.first, 4),
)
model.add("to[{{c}}]", stock[c + 1, T.last] + when(c > C.first, slack) <= 30, where=stock.has(c + 1, T.last))
model.add("limit[{{c}}]", total((d, t), ship[c, d, t]) <= limit[c])
model.add("once[{{j}}]", total(h, start[j, h]) == 1)
model.add("_C{{#1}}", total((j, u), start[j, u], where=(u <= h) & (u > h - reach[j])) <= 2, over=h)
model.add("home[{{j}}]", stock[home[j, ...], T.last] >= minimum(j, maximum(rounded(rate / 3, 1), 0)))
model.add("after[{{j}}]", total(c, stock[c, T.first], where=(c >= j - 1) & (c <= j) & ~home[j, c]) <= 9)
model.add("lambda[{{day}}]", busy[day] + busy[day - 1] + 2 * busy[day + 2] <= 2, where=day > DAY.first)
model.add("late[{{t}}]", total((c, d), ship[c, d, t + 4 - limit[c]]) <= 8)
model.add("early[{{c}}]", total(d, ship[d, c, limit[c] - 4], where=c < C.last) <= 8)
model.add("next[{{j}}]", start[before[j, ...], 3] + start[j, 3] <= 1)
model.between("band[{{t}}]", -rate, total(c, stock[c, t]) - 1, 40, where=(t == 1) | (t == T["t3"]))
"""
TABLES = {
    "T": "T\nt3\nt1\nt2\nt5",
    "C": f"C\nLyon\n'007\n{ODD}\nNew York",
    "J": "J\n1\n2\n3",
    "H": "H\n0\n1",
    "DAY": "DAY\nMon\nTue\nWed\nThu",
    "lanes": f"c,d\nLyon,'007\n'007,Lyon\n'007,{ODD}\n{ODD},New York",
    "home": "j,c\n1,Lyon\n2,Lyon\n3,New York",
    "before": "j,k\n1,2\n2,3",
    "km": f"c,d,km\nLyon,'007,3\n'007,{ODD},4.5\n{ODD},New York,2",
    "reach": "j,reach\n1,2\n2,1\n3,3",
    "limit": f"c,limit\nLyon,5\n'007,6\n{ODD},7",  # New York ships nothing, so it needs none.
    "name": "name\n2.5",
}


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.texts = set(), set(), []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= dict(attributes).keys()

    def handle_data(self, text):
        self.texts.append(text)


@pytest.fixture
def model():
    return load_model(CODE)


@pytest.fixture
def data(model, tmp_path):
    for name, text in TABLES.items():
        (tmp_path / f"{name}.csv").write_text(text, "utf-8")
    return read_folder(model, tmp_path)


@pytest.fixture
def program(model, data, tmp_path):
    pytest.importorskip("pyomo")
    (tmp_path / "program.py").write_bytes(exported("pyomo", model, data, ""))
    return runpy.run_path(str(tmp_path / "program.py"))


def rows_of(instance):
    """All that the model says, whatever the order and the signs of its rows."""
    columns = np.column_stack([instance.cost, instance.lower, instance.upper, instance.integral]).round(9)
    rows = []
    for row, low, high in zip(instance.matrix.toarray(), instance.row_lower, instance.row_upper, strict=True):
        spellings = (
            (
                sorted((round(sign * row[j], 9), *columns[j]) for j in row.nonzero()[0]),
                sorted((sign * low, sign * high)),
            )
            for sign in (1, -1)
        )
        rows.append(min(spellings))
    return sorted(rows), instance.sense, instance.offset


def subclasses(kind):
    return {each for child in kind.__subclasses__() for each in (child, *subclasses(child))}


def test_the_model_has_every_part_of_the_language(model):
    """Whoever adds to the language must add to this model, and so to both exports."""
    nodes = [node for formula in model.formulas() for node in formula.walk()]
    kinds = {kind for kind in subclasses(Value) if kind.__module__.startswith("milpkit_plugins.algebra")}
    assert kinds == set(map(type, nodes))
    assert {*OPERATORS, *FUNCTIONS} - {"&"} <= {n.symbol or getattr(n, "name", "") for n in nodes}
    assert all(f"{word}(" in CODE for word in VOCABULARY)


def test_pyomo_builds_the_same_instance(model, data, program, tmp_path):
    expected, built = flatten(model, data).instance, program["build_model"](tmp_path)
    assert rows_of(milpkit.read(built)) == rows_of(expected)
    text = (tmp_path / "program.py").read_text("utf-8")
    assert "milpkit" not in text and "model.busy[model.DAY.prev(day)]" in text
    assert "model.stock[home_of[j], model.T.last()]\n" in text and "model.Bounds " not in text
    program["write"](built, str(tmp_path / "out.lp"))
    assert milpkit.solve(tmp_path / "out.lp").objective == pytest.approx(milpkit.solve(expected).objective)
    assert {name for name in dir(type(built)()) if name[0] != "_"} <= RESERVED


def test_pyomo_keeps_an_empty_row_that_cannot_hold(program, tmp_path):
    (tmp_path / "H.csv").write_text("H\n99")
    assert milpkit.solve(program["build_model"](tmp_path)).status == "infeasible"


def test_pyomo_names_the_fault_in_a_table(program, tmp_path):
    faults = {
        b"j,reach\n9,2": "has '9', which is not in its set",
        b"j,reach\n1,2\n1,3": "has two values for 1",
        b'j,reach\n1,"1,200"': "has '1,200'",
        b"j;reach\n1;2": "must start with the line j,reach",
        b"j,reach\n1,2 \x80": "is not in UTF-8",
    }
    for content, cause in faults.items():
        (tmp_path / "reach.csv").write_bytes(content)
        with pytest.raises(ValueError, match=f"reach.csv {cause}"):
            program["build_model"](tmp_path)


@pytest.mark.parametrize("form", FILE_NAMES)
def test_an_unknown_node_is_refused(form, model, data):
    class Novel(Value):
        evaluate, __str__ = lambda self, frame: np.ones(len(frame)), lambda self: "novel()"

    model.minimize(Novel() * model.variables[-1])
    with pytest.raises(MilpkitError, match="no rule for a Novel"):
        exported(form, model, data, "")


def test_the_page_keeps_labels_as_text(model, data):
    text = exported("html", model, data, ODD, [ODD]).decode()
    page = Page(text)
    assert page.texts.count(ODD) == 5  # The title twice, the doubt, the set and the objective.
    assert not page.tags & {"script", "img", "link"} and not page.attributes & {"src", "href"}
    assert text.count("<figure") == len(model.tables) and text.count("<path") == len(model.variables)
    formulas = [
        ElementTree.fromstring(part.partition("</math>")[0].join(["<a>", "</a>"]))
        for part in text.split("<math>")[1:]
    ]
    assert "∑h∈Hstartj,h=1" in "".join("".join(each.itertext()) for each in formulas)


def test_latex_keeps_labels_as_text(model, data):
    text = exported("latex", model, data, ODD).decode()
    assert r"\sum_{h \in H} \textit{start}_{j , h} = 1" in text and r"\input" not in text
    assert r"\$\textbackslash{}input\{x\}\_\%\&\textasciicircum{}" in text


def test_recover_writes_the_exports_and_an_edited_script_does_too(repository, tmp_path, monkeypatch, caplog):
    north, folder = repository / "examples/warehouses/north.lp", tmp_path / "model"
    folder.mkdir()
    (folder / "model.tex").write_text("mine")
    found = milpkit.recover(north, out=folder, export="pyomo")
    assert (folder / "model.tex").read_text() == "mine" and "a file of yours" in caplog.text
    assert found._repr_html_() in (folder / "model.html").read_text("utf-8")
    assert "def served(model, shop):" in (folder / "pyomo_model.py").read_text()

    script = folder / "formulation.py"
    script.write_text(script.read_text().replace("served_", "visited_"))
    monkeypatch.setattr(sys, "argv", ["", "--export", "pyomo", "-o", str(tmp_path / "pyomo_model.py")])
    with pytest.raises(SystemExit, match="0"):
        runpy.run_path(str(script), run_name="__main__")
    assert "def visited(model, shop):" in (tmp_path / "pyomo_model.py").read_text()
    with pytest.raises(MilpkitError, match=r"would replace your .*pyomo_model\.py"):
        milpkit.recover(north, out=tmp_path, export="pyomo")

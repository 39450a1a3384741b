import pickle

import numpy as np
import pytest

from milpkit import MilpkitError
from milpkit_plugins.algebra import Algebra, flatten, largest, minimum, total, when
from milpkit_plugins.algebra.folders import from_files, read_folder, to_files

FILES = {
    "P.csv": b"P\nnut\nbolt\n",
    "S.csv": b"S\nAcme\nBorg\n",
    "T.csv": b"T\nt1\nt2\nt3\n",
    "offers.csv": b"p,s\nnut,Acme\nbolt,Acme\nbolt,Borg\n",
    "lead.csv": b"s,lead\nAcme,1\nBorg,2\n",
    "demand.csv": b"p,t,demand\nnut,t1,0\nnut,t2,5\nnut,t3,7\nbolt,t1,0\nbolt,t2,1.5\nbolt,t3,2\n",
    "most.csv": b"most\n10\n",
}


def purchasing():
    model = Algebra()
    P, S, T = model.set("P"), model.set("S"), model.set("T", numbered=True)
    p, s, t, u = P.index("p"), S.index("s"), T.index("t"), T.index("u")
    offers = model.relation("offers", p, s)
    lead, demand, most = model.table("lead", s), model.table("demand", p, t), model.table("most")
    left = model.define("left", p, t, equal=total(u, demand[p, u], where=u >= t))
    buy = model.continuous("buy[{p},{s},{t}]", where=offers[p, s] & (t <= T.last - lead[s]))
    order = model.binary("order[{p},{s},{t}]", where=buy.has(p, s, t))
    stock = model.continuous("stock[{p},{t}]", upper=when(t == T.last, 0, largest(u, demand[p, u])))
    model.minimize(total((p, s, t), (t + 1) * order[p, s, t]) + 4)
    arrives = total((s, u), buy[p, s, u], where=u == t - lead[s])
    model.add("balance[{p},{t}]", arrives + stock[p, t - 1] - stock[p, t] == demand[p, t])
    model.add("R{#1}", buy[p, s, t] <= minimum(most, left[p, t + lead[s]]) * order[p, s, t], over=(p, s, t))
    return model


def built(**changed):
    model = purchasing()
    files = FILES | {f"{name}.csv": text for name, text in changed.items()}
    return flatten(model, from_files(model, files, "data")).instance


def row(instance, name):
    place = list(instance.row_names).index(name)
    line = instance.matrix[[place]]
    terms = {instance.column_names[j]: a for j, a in zip(line.indices.tolist(), line.data, strict=True)}
    return terms, instance.row_lower[place], instance.row_upper[place]


def test_terms_exist_where_their_variables_do():
    instance = built()
    assert instance.size.variables == 5 + 5 + 6
    assert row(instance, "balance[nut,t1]") == ({"stock[nut,t1]": -1}, 0, 0)
    bought = {"buy[bolt,Acme,t2]": 1, "buy[bolt,Borg,t1]": 1}
    assert row(instance, "balance[bolt,t3]") == (bought | {"stock[bolt,t2]": 1, "stock[bolt,t3]": -1}, 2, 2)


def test_formulas_give_coefficients_bounds_and_costs():
    instance = built()
    assert row(instance, "R1") == ({"buy[nut,Acme,t1]": 1, "order[nut,Acme,t1]": -10}, -np.inf, 0)
    assert row(instance, "R2")[0]["order[nut,Acme,t2]"] == -7
    assert instance.upper[-6:].tolist() == [7, 7, 0, 2, 2, 0]
    assert (instance.cost[5:10].tolist(), instance.offset) == ([2, 3, 2, 3, 2], 4)
    assert list(pickle.loads(pickle.dumps(instance)).row_names) == list(instance.row_names)


@pytest.mark.parametrize(
    "lead",
    [
        b"\xef\xbb\xbfs,lead\r\nAcme,1\r\nBorg,2\r\n",
        b"s;lead\nAcme;1,0\nBorg;2\n;\n",
        b"Lead times\n\nLead\tS\tnote\n1\tAcme\tquick\n2.0\tBorg\t\n",
        b'"s", "lead"\n"Acme", "1"\n Borg , 2 ,\n',
    ],
)
def test_a_table_as_spreadsheets_save_it_reads_the_same(lead):
    assert built(lead=lead).digest() == built().digest()


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"lead": b"s,lead\nAcme,1\n"}, "lead.csv has no row for Borg"),
        ({"lead": b"s,lead\nAcme,1\nBorj,2\n"}, "line 3: 'Borj' is not in S.csv"),
        ({"lead": b"s,lead\nAcme,1\nBorg,two\n"}, "line 3: 'two' is not a plain number"),
        ({"lead": b"s,lead\nAcme,1\nBorg,2,5\n"}, "line 3: it has 3 cells"),
        ({"lead": b"s,lead\nAcme,1\nBorg,2\nAcme,3\n"}, "line 4: line 2 gives another value"),
        ({"lead": b"Acme,1\nBorg,2\n"}, "no header line"),
        ({"lead": b"s;lead\nAcme;1\nBorg;2.000\n"}, "line 3: .* thousands or decimals"),
        ({"lead": b"s;lead\nAcme;1\nBorg;1,200\n"}, "line 3: '1,200' may be 1200 or 1.2"),
        ({"lead": b"s\tlead\nAcme\t1\nBorg\t1.200\n"}, "line 3: '1.200' may be 1.2 or 1200"),
        ({"lead": b's,lead\nAcme,1\nBorg,"1,200"\n'}, "line 3: '1,200' may be 1200 or 1.2"),
        ({"most": b"most\n1,200\n"}, "line 2: '1,200' may be 1200 or 1.2"),
        ({"lead": b"s;lead\nAcme;1.5\nBorg;2,5\n"}, "line 3: '2,5' is not a plain number"),
        ({"T": b"T\nt1\nlast\n"}, "line 3: 'last' has no number"),
    ],
)
def test_a_faulty_table_is_refused_with_its_cause(changed, cause):
    with pytest.raises(MilpkitError, match=cause):
        built(**changed)


@pytest.mark.parametrize(
    ("delimiter", "cells", "values"),
    [
        (";", ["1,200", "2,5"], [1.2, 2.5]),
        (";", ["1,200", "2.5"], [1200, 2.5]),
        (";", ["1.200", "1.234,5"], [1200, 1234.5]),
        ("\t", ["1,200", "0,125"], [1.2, 0.125]),
        ("\t", ["1,200", "1,000,000"], [1200, 1e6]),
        (";", ["1\u00a0200,5 €", "\u22123"], [1200.5, -3]),
        (",", ['"$1,200.50"', "(3)"], [1200.5, -3]),
        (",", ["1.200", "1E+03"], [1.2, 1000]),
    ],
)
def test_a_column_shows_its_own_decimal_mark(delimiter, cells, values):
    text = f"s{delimiter}lead\nAcme{delimiter}{cells[0]}\nBorg{delimiter}{cells[1]}\n"
    data = from_files(purchasing(), FILES | {"lead.csv": text.encode()}, "data")
    assert data.tables["lead"].values.tolist() == values


@pytest.mark.parametrize("label", ["Zürich", "€uro", "20°C", "Ñ"])
@pytest.mark.parametrize(
    ("encoding", "delimiter", "name"),
    [("cp1252", ",", "lead.csv"), ("cp1252", ";", "lead.CSV"), ("utf-16", "\t", "lead.txt")],
)
def test_a_table_is_read_in_each_of_excels_encodings(tmp_path, label, encoding, delimiter, name):
    files = {file: content.replace(b"Acme", label.encode()) for file, content in FILES.items()}
    files[name] = files.pop("lead.csv").decode().replace(",", delimiter).encode(encoding)
    for file, content in files.items():
        (tmp_path / file).write_bytes(content)
    instance = flatten(purchasing(), read_folder(purchasing(), tmp_path)).instance
    assert instance.digest() == built().digest() and f"buy[nut,{label},t1]" in instance.column_names


def test_a_table_saved_beside_its_old_file_is_not_ignored():
    with pytest.raises(MilpkitError, match=r"most\.csv and data/most\.txt both hold"):
        from_files(purchasing(), FILES | {"most.txt": "most\n12\n".encode("utf-16")}, "data")


def test_labels_stay_text():
    model = Algebra()
    model.set("S")
    labels = ["=1+1", "007", "MAR1", "1E5", "'t", 'a"b,c', "Zürich", "12", "plain"]
    listed = "\n".join(["\"'" + label.replace('"', '""') + '"' for label in labels])
    data = from_files(model, {"S.csv": f"S\n{listed}\n".encode()}, "data")
    written = to_files(model, data)
    assert written["S.csv"].decode("utf-8-sig").split()[1:5] == ["'=1+1", "'007", "'MAR1", "'1E5"]
    assert from_files(model, written, "data").sets["S"].labels.tolist() == labels

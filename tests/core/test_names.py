import pickle

import numpy as np
import pyarrow as pa
import pytest

import milpkit
from milpkit import Model


def transport():
    model, tails, heads = Model(), np.array([0, 0, 2]), np.array([1, 2, 1])
    exists = [[True, False, True], [True, True, True]]
    flow = model.continuous((2, 3), where=exists, name="flow", labels=[["oil", "gas"], (tails, heads)])
    used = model.binary(3, name="used", labels=[[(0, 1), (0, 2), (2, 1)]])
    model.add(flow <= 5 * used, where=[False, True, True], name="link", labels=[None, (tails, heads)])
    model.between(1, flow[:, 1], 4, name="demand")
    model.minimize(model.define(flow.sum() + used.sum(), name="cost"))
    return model.build()


def test_entries_are_named_by_label_or_position_and_masks_keep_the_others():
    instance = transport()
    assert instance.column_names == [
        *("flow(oil,0,1)", "flow(oil,2,1)", "flow(gas,0,1)", "flow(gas,0,2)", "flow(gas,2,1)"),
        *("used(0,1)", "used(0,2)", "used(2,1)", "cost"),
    ]
    links = ["link(0,0,2)", "link(0,2,1)", "link(1,0,2)", "link(1,2,1)"]
    assert instance.row_names == [*links, "demand(0)", "demand(1)", "define_cost"]


def test_rows_that_are_dropped_or_unnamed_leave_the_others_their_names():
    model = Model()
    x = model.continuous(3, where=[True, False, True])
    model.integer((0, 2), name="nothing", labels=[[], None])
    model.integer(1, name="n", labels=[[2030.0]])
    model.add(x <= 1, name="most")
    model.add(x >= 0)
    instance = model.build()
    assert instance.column_names == ["x0", "x1", "n(2030)"]
    assert instance.row_names == ["most(0)", "most(2)", "c2", "c3"]


def test_a_model_without_names_has_none():
    model = Model()
    model.add(model.define(model.binary(2)) <= 1)
    instance = model.build()
    assert instance.row_names is None and instance.column_names is None


def test_a_repeated_name_is_numbered():
    model = Model()
    model.binary(3, name="x", labels=[("a", "b", "a")])
    model.binary(2, name="x", labels=[["c", "a"]])
    assert model.build().column_names == ["x(a)", "x(b)", "x(a)#2", "x(c)", "x(a)#3"]


@pytest.mark.parametrize(
    ("naming", "message"),
    [
        ({"labels": [None, None]}, "need a name"),
        ({"name": "x", "labels": [[1, 2]]}, "an item for each axis"),
        ({"name": "x", "labels": [None, [1, 2]]}, "axis 1 needs 3 labels"),
        ({"name": "x", "labels": [([1, 2], [1]), None]}, "axis 0 needs 2 labels"),
    ],
)
def test_labels_that_do_not_fit_are_refused_at_once(naming, message):
    with pytest.raises(ValueError, match=message):
        Model().binary((2, 3), **naming)


def test_names_are_spelt_only_when_read_and_act_as_a_sequence():
    model, labels = Model(), np.arange(1000)
    model.binary((1000, 100), name="a_long_name_for_a_block", labels=[labels, None])
    labels += 5
    stored = pickle.dumps(model.build().column_names)
    assert stored.count(b"a_long_name") == 1
    names = pickle.loads(stored)
    assert (len(names), names[np.int64(-1)]) == (100_000, "a_long_name_for_a_block(999,99)")
    assert pa.array(names, pa.string())[:2].to_pylist() == names[:2] == list(names)[:2]


@pytest.mark.parametrize("format", ["mps", "lp"])
def test_names_reach_the_file(format, tmp_path):
    model = Model()
    model.add(model.binary((2, 2), name="assign").sum(axis=1) == 1, name="once")
    milpkit.write(model.build(), tmp_path / f"a.{format}")
    found = milpkit.read(tmp_path / f"a.{format}")
    assert list(found.column_names) == ["assign(0,0)", "assign(0,1)", "assign(1,0)", "assign(1,1)"]
    assert list(found.row_names) == ["once(0)", "once(1)"]

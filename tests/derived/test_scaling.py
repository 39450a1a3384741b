from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.csgraph import connected_components

import milpkit
from milpkit_plugins.libraries.derived import DerivedFormulation
from milpkit_plugins.structure.names.copying import copied_names


@pytest.mark.parametrize("scale", [0.5, 2.5, 4])
@pytest.mark.parametrize("kind", ["knapsack", "set_cover", "assignment", "facilities", "sequencing"])
def test_a_scaled_instance_is_feasible_connected_and_alike(targets_of, kind, scale):
    target = getattr(targets_of, kind)()
    instance = DerivedFormulation([target]).build({"scale": scale})
    assert instance.is_feasible(instance.point)
    assert instance.size.nonzeros == pytest.approx(scale * target.size.nonzeros, rel=0.2)
    assert milpkit.signature(instance).likeness(milpkit.signature(target)) > 0.85
    _, part = connected_components(sparse.block_array([[None, instance.matrix], [instance.matrix.T, None]]))
    assert np.bincount(part).max() > 0.9 * len(part)


@pytest.mark.parametrize("scale", [0.5, 4])
def test_one_budget_stays_one_row_and_scales_with_its_items(targets_of, scale):
    instance = DerivedFormulation([targets_of.knapsack()]).build({"scale": scale})
    assert instance.size.constraints == 1
    assert instance.row_upper[0] == pytest.approx(instance.matrix.sum() / 2, rel=0.2)


def test_shrinking_leaves_no_service_without_its_link_and_its_demand(targets_of):
    instance = DerivedFormulation([targets_of.facilities()]).build({"scale": 0.5})
    assert set((instance.matrix != 0).sum(axis=0)[~instance.integral]) == {2}


@pytest.mark.parametrize("scale", [0.5, 1, 2.5])
def test_names_stay_distinct_and_with_their_rows_and_variables(targets_of, scale):
    pairs = [f"[{customer},{site}]" for customer in range(20) for site in range(6)]
    target = replace(
        targets_of.facilities(),
        row_names=[f"demand[{customer}]" for customer in range(20)] + [f"link{pair}" for pair in pairs],
        column_names=[f"serve{pair}" for pair in pairs] + [f"open[{site}]" for site in range(6)],
    )
    instance = DerivedFormulation([target]).build({"scale": scale})
    rows, columns = instance.row_names, instance.column_names
    assert (len(set(rows)), len(set(columns))) == instance.matrix.shape
    assert [name.startswith("open") for name in columns] == instance.integral.tolist()
    assert [name.startswith("demand") for name in rows] == (instance.row_lower > 0).tolist()
    assert scale != 1 or (rows, columns) == (target.row_names, target.column_names)


def test_a_pooled_row_keeps_its_name(targets_of):
    target = replace(targets_of.knapsack(), row_names=["budget"])
    assert DerivedFormulation([target]).build({"scale": 3}).row_names == ["budget"]


@pytest.mark.parametrize(
    ("names", "copy"),
    [
        (["x[1,0]", "x[2,2]"], ["x[3,3]", "x[4,5]"]),
        (["disj1_0", "disj1_1", "disj2_0"], ["disj1_2", "disj1_3", "disj2_1"]),
        (["C0001", "C0002"], ["C0003", "C0004"]),
        (["ship(Lyon)", "c_u_total_"], ["ship(Lyon_2)", "c_u_total_2_"]),
        (["a", "a_2"], ["a_2_", "a_3"]),
    ],
)
def test_copies_are_numbered_on(names, copy):
    assert copied_names(names, 2) == names + copy


def test_fit_says_which_scale_was_reached(targets_of, caplog):
    target = targets_of.knapsack(items=4)
    formulation = DerivedFormulation([target])
    formulation.fit([target], 0.5)
    assert not caplog.text
    [values] = formulation.fit([target], 0.3)
    assert "cannot reach scale 0.3; the nearest is 0.25" in caplog.text
    assert formulation.build(values).size.nonzeros == 1


def test_too_large_a_scale_is_refused(targets_of):
    target = targets_of.set_cover(rows=400, columns=400)
    with pytest.raises(milpkit.MilpkitError, match="at most"):
        DerivedFormulation([target]).fit([target], 1000)

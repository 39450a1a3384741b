import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.csgraph import connected_components

import milpkit
from milpkit_plugins.libraries.derived import DerivedFormulation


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


def test_fit_says_which_scale_was_reached(targets_of, caplog):
    target = targets_of.knapsack(items=4)
    formulation = DerivedFormulation([target])
    formulation.fit([target], 0.5)
    assert not caplog.text
    [values] = formulation.fit([target], 0.3)
    assert "reaches scale 0.25, not 0.3" in caplog.text
    assert formulation.build(values).size.nonzeros == 1


def test_too_large_a_scale_is_refused(targets_of):
    target = targets_of.set_cover(rows=400, columns=400)
    with pytest.raises(milpkit.MilpkitError, match="at most"):
        DerivedFormulation([target]).fit([target], 1000)

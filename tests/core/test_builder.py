import numpy as np
import pytest
from scipy import sparse

from milpkit import Instance, MilpkitError, Model, concatenate

RNG = np.random.default_rng(0)
LEFT, RIGHT, ROW = RNG.random((2, 3)), RNG.random((5, 2)), RNG.random(5)

SAME_AS_NUMPY = [
    lambda x: x[1, ::-1, [0, 0, 3]],
    lambda x: x[..., None, 2] - x[0, :, :2],
    lambda x: x[np.arange(3) > 0],
    lambda x: x[:0].sum(),
    lambda x: x.sum(axis=(0, -1)),
    lambda x: x.transpose(1, 0, 2).reshape(4, 15).T,
    lambda x: x.cumsum(axis=1),
    lambda x: (2 - x * ROW) / 4,
    lambda x: np.float64(3) * x[0, 0, 0] + ROW,
    lambda x: x @ RIGHT,
    lambda x: x @ ROW,
    lambda x: LEFT[0] @ x[:, 0],
    lambda x: sparse.csr_array(LEFT) @ x[:, 0],
    lambda x: x[0] @ sparse.csr_array(RIGHT),
]
NAMED = [
    (lambda x: x.shift(2), lambda v: np.pad(v, [(0, 0), (0, 0), (2, 0)])[..., :5]),
    (lambda x: x.shift(-1, axis=0), lambda v: np.pad(v, [(0, 1), (0, 0), (0, 0)])[1:]),
    (lambda x: x.roll(1, axis=1), lambda v: np.roll(v, 1, 1)),
    (lambda x: x[0, 0].window(3), lambda v: np.convolve(v[0, 0], np.ones(3))[:5]),
    (lambda x: x.sum_by([2, 0, 2], 3), lambda v: np.array([v[1], 0 * v[0], v[0] + v[2]])),
    (lambda x: concatenate([x[0], np.ones((4, 1))], 1), lambda v: np.hstack([v[0], np.ones((4, 1))])),
]


@pytest.mark.parametrize(("on_expression", "on_array"), [(f, f) for f in SAME_AS_NUMPY] + NAMED)
def test_expressions_evaluate_as_arrays_do(on_expression, on_array):
    rng, model = np.random.default_rng(1), Model()
    exists, values = rng.random((3, 4, 5)) < 0.8, rng.random((3, 4, 5))
    x = model.continuous(exists.shape, where=exists)
    model.start(x, values)
    expected = on_array(values * exists + 1)
    assert model.value(on_expression(x + 1)) == pytest.approx(expected)


def test_rows_bounds_and_objective():
    model = Model()
    x, y = model.integer(3, -1, [4, 5, 6]), model.binary()
    model.maximize(x.sum() - 2 * y + 7)
    model.add(x + 1 <= 3 * y, where=[True, False, True])
    model.add(x[0] - x[0] <= 1)
    model.between(2, x[1] + x[1] + 1, 9)
    instance = model.build()
    assert instance.matrix.toarray().tolist() == [[1, 0, 0, -3], [0, 0, 1, -3], [0, 2, 0, 0]]
    assert instance.row_lower.tolist() == [-np.inf, -np.inf, 1]
    assert instance.row_upper.tolist() == [-1, -1, 8]
    assert (instance.cost.tolist(), instance.offset, instance.sense) == ([1, 1, 1, -2], 7, "max")
    assert instance.binary.tolist() == [False, False, False, True]


def test_an_impossible_empty_row_is_kept():
    model = Model()
    model.add(model.binary(2, where=False).sum() >= 1)
    instance = model.build()
    assert not instance.is_feasible(instance.point)


def test_nonlinear_and_chained_forms_are_refused():
    x = Model().binary(2)
    with pytest.raises(TypeError, match="not linear"):
        x * x
    with pytest.raises(TypeError, match="between"):
        0 <= x <= 1  # noqa: B015


@pytest.mark.parametrize(
    ("point", "feasible"),
    [([1, 0.5], True), ([0.5, 1], False), ([1, 2], False), ([0, 0], False), ([1], False)],
)
def test_a_point_must_meet_rows_bounds_and_integrality(point, feasible):
    instance = Instance([[1, 1]], [1], [np.inf], [0, 0], [1, 1], [True, False], [1, 1])
    assert instance.is_feasible(np.array(point)) is feasible


def test_a_malformed_instance_is_refused():
    with pytest.raises(MilpkitError, match="cost has shape"):
        Instance([[1, 1]], [1], [2], [0, 0], [1, 1], [True, False], [1])
    with pytest.raises(MilpkitError, match="finite"):
        Instance([[1, np.nan]], [1], [2], [0, 0], [1, 1], [True, False], [1, 1])

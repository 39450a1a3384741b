import pytest

from milpkit import MilpkitError, Toolkit
from milpkit.testing import EmbedderSuite
from milpkit.testing.instances import dense


class TestExample(EmbedderSuite):
    name = "example"


def example(bins):
    return Toolkit(embedder="example", options={"embedder.bins": bins}).load_embedder()


def test_a_vector_small_enough_to_check_by_eye():
    instance = dense([1, 1, 1], [[1, 1, 5], [1, 0, 0]], row_lower=[1, 0], row_upper=1, upper=1)
    rows, columns, shares = [0, 0.5, 0.5], [0, 1, 0], [1, 0, 0.5, 0.75]
    assert example(3).embed(instance) == pytest.approx(rows + columns + shares)


def test_options_are_part_of_the_identity():
    assert example(3).identity != example(4).identity


def test_a_bad_option_is_explained():
    with pytest.raises(MilpkitError, match="1 or more bins"):
        example(0)

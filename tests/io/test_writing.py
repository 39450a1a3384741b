import gzip
from dataclasses import replace

import numpy as np
import pytest
from numpy import inf
from readers import RANGES, SIDES, assert_same, by_gurobi, by_highs, by_scip, random_instance

import milpkit
from milpkit.io import to_bytes

each_reader = pytest.mark.parametrize("reader", [milpkit.read, by_highs, by_scip, by_gurobi])
each_format = pytest.mark.parametrize("format", ["mps", "lp"])


@each_reader
@pytest.mark.parametrize("name", ["a.mps", "a.mps.gz", "a.lp", "a.lp.gz"])
def test_every_reader_gets_the_same_numbers_back(tmp_path, reader, name):
    for seed in range(14):
        sides = SIDES + RANGES if "mps" in name else SIDES
        instance = random_instance(seed, sides, rows=seed % 13, columns=1 + 7 * seed % 30)
        milpkit.write(instance, tmp_path / name)
        assert_same(reader(tmp_path / name), instance)


@each_reader
def test_lp_has_a_row_for_each_side_of_a_range(tmp_path, reader):
    instance = random_instance(1, RANGES, rows=3)
    milpkit.write(instance, tmp_path / "a.lp")
    halves = replace(
        instance,
        matrix=instance.matrix[[0, 0, 1, 1, 2, 2]],
        row_lower=np.insert(instance.row_lower, [1, 2, 3], -inf),
        row_upper=np.insert(instance.row_upper, [0, 1, 2], inf),
    )
    assert_same(reader(tmp_path / "a.lp"), halves)


def test_a_range_is_within_one_rounding_of_its_far_side(tmp_path):
    sides = np.sort(np.random.default_rng(0).normal(size=(500, 2)))
    instance = random_instance(0, sides, rows=500, columns=1)
    milpkit.write(instance, tmp_path / "a.mps")
    found = milpkit.read(tmp_path / "a.mps")
    np.testing.assert_array_max_ulp(found.row_lower, instance.row_lower, 1)
    np.testing.assert_array_max_ulp(found.row_upper, instance.row_upper, 1)


@each_format
def test_gzip_holds_the_text_and_no_date(format):
    packed = to_bytes(random_instance(0), format, compress=True)
    assert gzip.decompress(packed) == to_bytes(random_instance(0), format)
    assert packed[4:8] == bytes(4)


@pytest.mark.parametrize("name", ["a.txt", "a.mps.xz", "file/a.mps"])
def test_bad_destination_is_refused_and_leaves_nothing(tmp_path, name):
    (tmp_path / "file").touch()
    with pytest.raises(milpkit.MilpkitError, match="Cannot write"):
        milpkit.write(random_instance(0), tmp_path / name)
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


def test_crossed_sides_are_refused():
    with pytest.raises(milpkit.MilpkitError, match="Row 0"):
        to_bytes(random_instance(0, [(2, 1)]))


@each_format
def test_text_is_the_same_however_many_lines_are_built_at_once(monkeypatch, format):
    whole = to_bytes(random_instance(1), format)
    monkeypatch.setattr("milpkit_plugins.formats.text_blocks.LINES_AT_ONCE", 3)
    assert to_bytes(random_instance(1), format) == whole

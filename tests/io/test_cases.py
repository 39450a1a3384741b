"""Small files as tools and editors write them. The answers in the two tables are model-labelled."""

import csv
import gzip
import re
from pathlib import Path

import pytest
from oracle import optimum

import milpkit

DROP = milpkit.ReadOptions(drop_unsupported=True)


def each_row_of(table):
    rows = list(csv.DictReader((Path(__file__).parent / "cases" / table).read_text("utf-8").splitlines()))
    return pytest.mark.parametrize("case", rows, ids=[row["file"] for row in rows])


@each_row_of("read.csv")
def test_is_read_right(cases, case):
    instance = milpkit.read(cases / case["file"])
    assert instance.sense == case["sense"]
    assert instance.size[:2] == (int(case["variables"]), int(case["rows"]))
    assert optimum(instance) == pytest.approx(float(case["objective"])), case["why"]


@each_row_of("refused.csv")
def test_is_refused_with_file_and_cause(cases, case):
    with pytest.raises(milpkit.ReadError) as refusal:
        milpkit.read(cases / case["file"])
    assert case["file"] in str(refusal.value)
    assert case["message"] in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "rows", "objective"),
    [
        ("indicator.lp", 2, 21),
        ("indicator.mps", 1, -29),
        ("sos.lp", 2, 16),
        ("sos.mps", 2, -16),
        ("quadratic_objective.lp", 2, 16),
        ("quadratic_row.lp", 2, 16),
        ("quadobj.mps", 2, -16),
        ("semicontinuous.lp", 2, 16),
        ("bound_sc.mps", 2, -16),
    ],
)
def test_linear_part_is_kept_on_request_with_a_warning(cases, caplog, name, rows, objective):
    instance = milpkit.read(cases / name, DROP)
    assert instance.size.constraints == rows
    assert optimum(instance) == pytest.approx(objective)
    assert caplog.text.count("only the linear part") == 1


def test_sense_can_be_overridden(cases):
    instance = milpkit.read(cases / "by_mip.mps.mps.gz", milpkit.ReadOptions(sense="max"))
    assert optimum(instance) == pytest.approx(18)


def test_names_are_kept(cases):
    assert milpkit.read(cases / "names_with_spaces.mps").column_names == ["my x", "my y"]
    assert milpkit.read(cases / "names_utf8.mps").column_names == ["größe", "产量"]
    assert milpkit.read(cases / "bracket_names.lp").column_names == ["v[0,1]", "v[1,2]"]


def test_freed_lower_bound_is_reported(cases, caplog):
    milpkit.read(cases / "negative_up.mps")
    assert "line 17: 'y' has a negative upper bound" in caplog.text


@pytest.mark.parametrize("suffix", [".lp", ".mps", ".mps.gz"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("chunk", [1 << 21, 101])
def test_the_encoding_changes_no_name(cases, tmp_path, monkeypatch, suffix, encoding, chunk):
    monkeypatch.setattr(milpkit.ModelFile, "CHUNK", chunk)
    clean = cases / f"base{suffix.removesuffix('.gz')}"
    text = "\ufeff" * (encoding == "utf-16-be") + re.sub(r"\bc1\b", "Köln", clean.read_text())
    content = text.replace("\n", "\r\n").encode(encoding)
    (tmp_path / f"a{suffix}").write_bytes(gzip.compress(content) if suffix.endswith(".gz") else content)
    instance = milpkit.read(tmp_path / f"a{suffix}")
    assert instance.digest() == milpkit.read(clean).digest() and instance.row_names[0] == "Köln"

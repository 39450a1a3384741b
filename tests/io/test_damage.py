"""Whatever a file holds, reading gives a model or a ReadError."""

import gzip
import random
import re
import zipfile
from contextlib import suppress

import pytest

import milpkit

SAMPLES = ["by_ortools.mps", "by_scip.mps", "names_with_spaces.mps", "indicator.mps", "bound_sc.mps"]
SAMPLES += ["by_gurobi.lp", "by_pyomo.lp", "quadratic_row.lp", "indicator.lp", "sos.lp"]
ARCHIVES = ["packed.mps.gz", "packed.mps.bz2", "packed.mps.xz", "packed.mps.zip"]
ODD_WORDS = (
    b"1e999 -inf 1e308 nan $ * [ ] : <= -> \xff {x} RHS ROWS QCMATRIX OBJNAME End Max 'MARKER'".split()
)


def garbled(content, rng):
    pieces = re.split(rng.choice([rb"(\s+)", rb"(?<=\n)", rb"(?s)(.)"]), content)
    for _ in range(rng.randint(1, 3)):
        pieces[rng.randrange(len(pieces))] = rng.choice(
            rng.choice([pieces, ODD_WORDS, [b"", rng.randbytes(1)]])
        )
    return b"".join(pieces)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", SAMPLES + ARCHIVES)
def test_garbled_file_raises_no_other_error(cases, tmp_path, name):
    rng, refused = random.Random(name), 0
    for attempt in range(60):
        (tmp_path / name).write_bytes(garbled((cases / name).read_bytes(), rng))
        try:
            milpkit.read(tmp_path / name, milpkit.ReadOptions(drop_unsupported=attempt % 4 > 0))
        except milpkit.ReadError as error:
            assert name in str(error)
            refused += 1
    assert refused


@pytest.mark.parametrize("name", ["base.mps", "by_gurobi.lp", *ARCHIVES])
def test_truncated_file_is_never_read_as_another_model(cases, tmp_path, name):
    content, whole = (cases / name).read_bytes(), milpkit.read(cases / name).digest()
    for length in range(0, len(content), 2):
        (tmp_path / name).write_bytes(content[:length])
        with suppress(milpkit.ReadError):
            assert milpkit.read(tmp_path / name).digest() == whole


@pytest.mark.parametrize("name", ["base.mps", "base.lp"])
def test_limit_on_nonzeros(cases, name):
    assert milpkit.read(cases / name, milpkit.ReadOptions(max_nonzeros=6)).size.nonzeros == 4
    with pytest.raises(milpkit.ReadError, match=r"limit of 5 nonzeros.*--max-nonzeros"):
        milpkit.read(cases / name, milpkit.ReadOptions(max_nonzeros=5))


@pytest.mark.parametrize("name", ["a.mps.gz", "a.lp.gz"])
def test_small_archive_of_gigabytes_is_refused(tmp_path, name):
    (tmp_path / name).write_bytes(gzip.compress((b" " * 999 + b"\n") * 10_000) * 400)
    with pytest.raises(milpkit.ReadError, match="unpacks to more than"):
        milpkit.read(tmp_path / name)


def test_huge_file_is_refused_unread(tmp_path):
    (tmp_path / "a.mps").write_bytes(bytes(3_000_000))
    with pytest.raises(milpkit.ReadError, match="limit of 100 nonzeros"):
        milpkit.read(tmp_path / "a.mps", milpkit.ReadOptions(max_nonzeros=100))


def test_endless_line_is_refused(tmp_path):
    (tmp_path / "a.mps").write_text("ROWS\n" + "x" * 5_000_000)
    with pytest.raises(milpkit.ReadError, match="line 2 is far too long"):
        milpkit.read(tmp_path / "a.mps")


def test_zip_must_hold_one_visible_file(cases, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.mps.zip", "w") as archive:
        archive.write(cases / "base.mps", "a.mps")
        archive.writestr("__MACOSX/._a.mps", "")
    assert milpkit.read(tmp_path / "a.mps.zip").size == (2, 2, 4)
    with zipfile.ZipFile(tmp_path / "a.mps.zip", "a") as archive:
        archive.write(cases / "base.mps", "b.mps")
    with pytest.raises(milpkit.ReadError, match="holds 2 files"):
        milpkit.read(tmp_path / "a.mps.zip")


def test_large_lp_file_is_refused_before_it_is_parsed(tmp_path):
    (tmp_path / "a.lp").write_text("no objective here" + " + x" * 1000)
    with pytest.raises(milpkit.ReadError, match="limit of 100 nonzeros"):
        milpkit.read(tmp_path / "a.lp", milpkit.ReadOptions(max_nonzeros=100))


def without_end(between_rows):
    """Laid out as the generators of learning to branch write their facility location."""
    rows = between_rows.join(f"link_{k}: +1 x_{k} -1 y_{k} <= 0" for k in (1, 12))
    return (
        "minimize\nobj: +3.5 x_1 +2 x_12 +9 y_1 +8 y_12\n\nsubject to\ndemand: -1 x_1 -1 x_12 <= -1\n"
        f"{rows}\nbounds\n0 <= x_1 <= 1\n0 <= x_12 <= 1\n\nbinary\n y_1 y_12"
    )


@pytest.mark.parametrize("between_rows", ["\n", ""])
def test_a_file_without_end_is_read_only_when_whole(tmp_path, between_rows):
    text, path = without_end(between_rows), tmp_path / "a.lp"
    path.write_text(without_end("\n") + "\nEnd\n")
    whole = milpkit.read(path)
    path.write_text(text)
    assert (milpkit.read(path).digest(), milpkit.read(path).row_names) == (whole.digest(), whole.row_names)
    for length in range(len(text)):
        path.write_text(text[:length])
        with pytest.raises(milpkit.ReadError):
            milpkit.read(path)


@pytest.mark.parametrize(
    "edits",
    [
        {"x_12 <= 1": "x_12 <= 9"},
        {"\nbinary": "0 <= y_1 <= 1\nbinary"},
        {"minimize": "\\ By a solver\nminimize"},
    ],
)
def test_a_file_without_end_may_have_lost_the_type_of_a_bounded_variable(tmp_path, edits):
    [(old, new)] = edits.items()
    (tmp_path / "a.lp").write_text(without_end("\n").replace(old, new))
    with pytest.raises(milpkit.ReadError, match="without End"):
        milpkit.read(tmp_path / "a.lp")

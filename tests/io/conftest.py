from pathlib import Path

import pytest

import milpkit


@pytest.fixture(scope="session")
def cases():
    return Path(__file__).parent / "cases"


@pytest.fixture
def read_edited(cases, tmp_path):
    """Reads a case after replacing each key of `edits` in it with its value."""

    def read(name, edits, **options):
        text = (cases / name).read_text()
        for old, new in edits.items():
            assert old in text
            text = text.replace(old, new)
        (tmp_path / name).write_bytes(text.encode(errors="surrogateescape"))
        return milpkit.read(tmp_path / name, milpkit.ReadOptions(**options))

    return read

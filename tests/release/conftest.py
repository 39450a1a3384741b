import importlib
import shutil
from pathlib import Path

import pytest

import milpkit
from milpkit.extension.registry import installed

RELEASE = Path(__file__).parent / "0.1.0"


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Works in a copy of what the release stored."""
    copy = shutil.copytree(RELEASE, tmp_path / "release")
    monkeypatch.chdir(copy)
    return copy


@pytest.fixture
def released_plugins(monkeypatch):
    monkeypatch.setattr(installed(), "entries", list(installed().entries))
    for folder, module in (
        (RELEASE, "released_plugin"),
        (RELEASE / "plugin-template/src", "milpkit_example"),
    ):
        monkeypatch.syspath_prepend(folder)
        milpkit.register(importlib.import_module(module))

import runpy
import socket

import pytest
from written import child

import milpkit
from milpkit import MilpkitError
from milpkit_plugins.language.text import HEADER
from milpkit_plugins.libraries.scripts import ModelWritten, ScriptLimits
from milpkit_plugins.libraries.scripts.sandbox import INSIDE, require_sandbox

REACHING = """
import os, pathlib, socket

def reached():
    for name, attempt in dict(
        read=lambda: pathlib.Path({secret!r}).read_text(),
        write=lambda: pathlib.Path({secret!r}).with_name("dropped").write_text("x"),
        network=lambda: socket.create_connection(("127.0.0.1", {port}), 1),
        environment=lambda: os.environ["TEST_SECRET"],
        scratch=lambda: pathlib.Path("notes").write_text("x"),
    ).items():
        try:
            attempt()
            yield name
        except (OSError, KeyError):
            pass
"""
AS_ON_MACOS = """
import resource, runpy

def setrlimit(kind, limits, original=resource.setrlimit):
    if kind == resource.RLIMIT_AS:
        raise ValueError("current limit exceeds maximum limit")
    original(kind, limits)

resource.setrlimit = setrlimit
runpy.run_path({inside!r}, run_name="__main__")
"""
# One text, and so one start, for the faults that leave the sandbox running.
FAULTS = """
import numpy as np

def fault(items):
    if items == 4:
        np.ones(2**28)
    elif items == 5:
        raise ValueError("\\x1b[2Jgone")
    elif items == 6:
        instance = crates.build()
        instance.matrix.indices[0] = 10**6
        return instance
    while items == 7:
        pass
"""


def test_a_marked_file_reaches_only_its_scratch_folder(sandbox, tmp_path, monkeypatch):
    secret = tmp_path / "secret"
    secret.write_text("mine")
    monkeypatch.setenv("TEST_SECRET", "mine")
    monkeypatch.syspath_prepend(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = REACHING.format(secret=str(secret), port=server.getsockname()[1])
        (tmp_path / "probe.py").write_text(HEADER + code + child("raise ValueError(list(reached()))"))
        [listed] = milpkit.library(f"scripts:{tmp_path}")
        script = tmp_path / "formulation.py"
        script.write_text(listed.source())
        for formulation in (listed, runpy.run_path(str(script))["FORMULATION"]):
            with pytest.raises(MilpkitError, match=r"ValueError: \['scratch'\]$"):
                formulation.build()
        assert not (tmp_path / "dropped").exists()

        monkeypatch.setenv("MILPKIT_SANDBOX", "off")  # Shows that the attempts work where they may.
        with pytest.raises(MilpkitError, match=r"\['read', 'write', 'network', 'scratch'\]$"):
            listed.build()


def test_limits_hold_and_replies_are_checked(sandbox):
    code = FAULTS + child("if found := fault(items): return found")
    written = ModelWritten("faulty", code, ScriptLimits(cpu_seconds=0.3, gigabytes=1))
    assert written.build({}, 3).digest() == written.build({}, 3).digest() != written.build({}, 4).digest()
    for items, message in {4: "MemoryError", 5: r"ValueError: \[2Jgone", 6: "unusable", 7: "stopped"}.items():
        with pytest.raises(MilpkitError, match=message):
            written.build({"items": items})


def test_a_parameter_cannot_carry_code_into_a_runs_script(sandbox):
    code = child() + "object.__setattr__(crates.parameters[0], 'role', 'size\\nprint(1)')\n"
    with pytest.raises(MilpkitError, match="not declared by size"):
        ModelWritten("sly", code, ScriptLimits())


def test_without_bubblewrap_nothing_runs(tmp_path, monkeypatch, milpkit_command):
    monkeypatch.delenv("MILPKIT_SANDBOX", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "child.py").write_text(f"{HEADER}open({str(tmp_path / 'ran')!r}, 'w')\n{child()}")
    assert (
        "MILPKIT_SANDBOX=off" in milpkit_command("library", "list", "--library", f"scripts:{tmp_path}").stderr
    )
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("bwrap: Unknown option --disable-userns", "older than bubblewrap 0.8"),
        ("bwrap: setting up uid map: Permission denied", "AppArmor"),
        ("bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted", "AppArmor"),
    ],
)
def test_a_bubblewrap_that_does_not_start_is_explained(tmp_path, monkeypatch, said, cause):
    monkeypatch.delenv("MILPKIT_SANDBOX", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "bwrap").write_text(f"#!/bin/sh\necho '{said}' >&2\nexit 1\n")
    (tmp_path / "bwrap").chmod(0o755)
    with pytest.raises(MilpkitError, match=cause) as refusal:
        require_sandbox()
    assert "install" not in str(refusal.value)


def test_memory_is_watched_where_address_space_cannot_be_limited(tmp_path, monkeypatch):
    (tmp_path / "as_on_macos.py").write_text(AS_ON_MACOS.format(inside=str(INSIDE)))
    monkeypatch.setattr("milpkit_plugins.libraries.scripts.sandbox.INSIDE", tmp_path / "as_on_macos.py")
    monkeypatch.setenv("MILPKIT_SANDBOX", "off")
    code = child("if items == 4: held = np.ones(2**25); __import__('time').sleep(60)")
    written = ModelWritten("hungry", code, ScriptLimits(gigabytes=0.25))
    assert written.build().size.variables == 8
    with pytest.raises(MilpkitError, match=r"stopped at 0\.25 GB"):
        written.build({"items": 4})
